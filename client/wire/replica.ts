// The page's copy of the world. Nodes never change: a change puts a new Node in the old one's place.
import type { Id, Node, View } from "./messages";
import { type Properties, RecordDecoder, type RecordSink, type Schema } from "./records";

/** Nodes by id and by parent. A child may arrive before its parent. */
class Tree {
  readonly nodes = new Map<Id, Node>();
  private readonly byParent = new Map<Id, Set<Id>>();

  put(node: Node): void {
    const old = this.nodes.get(node.id);
    this.nodes.set(node.id, node);
    if (old?.parent === node.parent) return;
    if (old) this.unlink(old);
    const siblings = this.byParent.get(node.parent);
    if (siblings) siblings.add(node.id);
    else this.byParent.set(node.parent, new Set([node.id]));
  }

  remove(id: Id): void {
    const old = this.nodes.get(id);
    if (old) this.unlink(old);
    this.nodes.delete(id);
  }

  children(id: Id): Iterable<Id> {
    return this.byParent.get(id) ?? [];
  }

  private unlink(node: Node): void {
    const siblings = this.byParent.get(node.parent);
    siblings?.delete(node.id);
    if (siblings?.size === 0) this.byParent.delete(node.parent);
  }
}

/** What only this player sees: whole nodes, drafted properties of committed ones, and drafted deletions. */
class Overlay extends Tree implements RecordSink {
  readonly drafted = new Map<Id, Properties>();
  readonly hidden = new Set<Id>();

  patch(id: Id, _className: string, properties: Properties): void {
    this.drafted.set(id, { ...this.drafted.get(id), ...properties });
  }

  override remove(id: Id): void {
    this.hidden.add(id);
  }

  ids(): Id[] {
    return [...this.nodes.keys(), ...this.drafted.keys(), ...this.hidden];
  }
}

function patched(node: Node, properties: Properties): Node {
  const { id, className, parent } = node;
  return { id, className, parent, properties: Object.assign({ ...node.properties }, properties) };
}

export class Replica implements View, RecordSink {
  private readonly committed = new Tree();
  private overlay = new Overlay();
  private decoder = new RecordDecoder([]);
  private changed = new Set<Id>();
  /** After a reconnect the old world stays in sight; what the host does not send again goes when loading ends. */
  private unconfirmed = new Set<Id>();

  get(id: Id): Node | undefined {
    if (this.overlay.hidden.has(id)) return undefined;
    const node = this.overlay.nodes.get(id) ?? this.committed.nodes.get(id);
    const drafted = this.overlay.drafted.get(id);
    return node && drafted ? patched(node, drafted) : node;
  }

  *children(id: Id): Iterable<Id> {
    const { hidden, nodes } = this.overlay;
    for (const child of this.committed.children(id)) if (!hidden.has(child) && !nodes.has(child)) yield child;
    for (const child of this.overlay.children(id)) if (!hidden.has(child)) yield child;
  }

  isPrivate(id: Id): boolean {
    return this.overlay.nodes.has(id) && !this.committed.nodes.has(id);
  }

  takeChanged(): Iterable<Id> {
    const changed = this.changed;
    this.changed = new Set();
    return changed;
  }

  /** The world without the player's overlay. */
  get committedNodes(): ReadonlyMap<Id, Node> {
    return this.committed.nodes;
  }

  startLoading(schema: Schema): void {
    this.decoder = new RecordDecoder(schema);
    this.unconfirmed = new Set(this.committed.nodes.keys());
    this.replaceOverlay(new Uint8Array());
  }

  finishLoading(): void {
    for (const id of this.unconfirmed) this.remove(id);
    this.unconfirmed.clear();
  }

  applyChanges(bytes: Uint8Array): void {
    this.decoder.decode(bytes, this);
  }

  replaceOverlay(bytes: Uint8Array): void {
    for (const id of this.overlay.ids()) this.changed.add(id);
    this.overlay = new Overlay();
    this.decoder.decode(bytes, this.overlay);
    for (const id of this.overlay.ids()) this.changed.add(id);
  }

  put(node: Node): void {
    this.committed.put(node);
    this.changed.add(node.id);
    if (this.unconfirmed.size > 0) this.unconfirmed.delete(node.id);
  }

  /** A patch of a node that has not arrived yet is dropped: the node will come as it is by then. */
  patch(id: Id, className: string, properties: Properties): void {
    const node = this.committed.nodes.get(id);
    if (node?.className !== className) return;
    this.committed.put(patched(node, properties));
    this.changed.add(id);
  }

  remove(id: Id): void {
    this.committed.remove(id);
    this.changed.add(id);
  }
}
