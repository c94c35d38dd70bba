// The world as the player sees it, read from the module's replica. runtime/page/view.c is the other half.
import { Decoder } from "@msgpack/msgpack";
import type { Id, Node } from "../wire/messages";
import { PageBuffer } from "./buffer";
import { Characters } from "./characters";
import { Controls } from "./controls";
import { Hearing } from "./hearing";
import { Looks } from "./looks";
import { Media } from "./media";
import { Obstacles } from "./obstacles";

interface Exports {
  readonly memory: WebAssembly.Memory;
  view_node(id: Id): void;
  view_children(id: Id): void;
  view_is_private(id: Id): number;
  view_take_changed(): void;
  view_glide(now: number): number;
  view_count(): number;
  view_version(): number;
  view_committed(byName: boolean): void;
}

const decoder = new Decoder();
const utf8 = new TextEncoder();

/** It shows what is committed, under the player's own drafts, plus the tools' Gui. */
export class View {
  readonly hearing: Hearing;
  readonly characters: Characters;
  readonly controls: Controls;
  readonly looks: Looks;
  readonly media: Media;
  readonly obstacles: Obstacles;
  private readonly exports: Exports;
  private readonly buffer: PageBuffer;
  private committed: { readonly version: number; readonly nodes: ReadonlyMap<Id, Node> } | undefined;

  /** `now` gives the runtime's time, in seconds. */
  constructor(instance: WebAssembly.Instance, now: () => number) {
    this.exports = instance.exports as unknown as Exports;
    this.buffer = new PageBuffer(instance);
    this.hearing = new Hearing(instance, now);
    this.characters = new Characters(instance);
    this.controls = new Controls(instance);
    this.looks = new Looks(instance);
    this.media = new Media(instance);
    this.obstacles = new Obstacles(instance);
  }

  /** Builds the Node anew at each call. */
  get(id: Id): Node | undefined {
    this.exports.view_node(id);
    const bytes = this.buffer.bytes();
    return bytes.length > 0 ? (decoder.decode(bytes) as Node) : undefined;
  }

  children(id: Id): Id[] {
    this.exports.view_children(id);
    return Array.from(this.buffer.doubles());
  }

  /** Whether it is a ghost, handle or uncommitted part: drawn, but never solid. */
  isPrivate(id: Id): boolean {
    return this.exports.view_is_private(id) !== 0;
  }

  /** The ids that were added, changed or removed since the last call, in rising order. */
  takeChanged(): Float64Array {
    this.exports.view_take_changed();
    return this.buffer.doubles().slice().sort();
  }

  /** Moves the gliding parts on to `now`, in seconds, and returns whether any has yet to arrive. */
  glide(now: number): boolean {
    return this.exports.view_glide(now) !== 0;
  }

  /** All the memory that the module has taken. It never gives any back. */
  get memoryBytes(): number {
    return this.exports.memory.buffer.byteLength;
  }

  /** The size of `committedNodes`. */
  get count(): number {
    return this.exports.view_count();
  }

  /** The world as it is now, without the player's overlay. It is built again after any change, which is slow. */
  get committedNodes(): ReadonlyMap<Id, Node> {
    const version = this.exports.view_version();
    if (this.committed?.version !== version)
      this.committed = { version, nodes: new Map(this.readCommitted(false).map((node) => [node.id, node])) };
    return this.committed.nodes;
  }

  /** Those of `committedNodes` that have this name. */
  named(name: string): Node[] {
    this.buffer.fill(utf8.encode(name));
    return this.readCommitted(true);
  }

  private readCommitted(byName: boolean): Node[] {
    this.exports.view_committed(byName);
    return [...decoder.decodeMulti(this.buffer.bytes())] as Node[];
  }
}
