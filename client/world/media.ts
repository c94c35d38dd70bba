// Turns the text of a SoundId, Image or Texture into an address. runtime/page/media.c is the other half.
import { Decoder } from "@msgpack/msgpack";
import { PageBuffer } from "./buffer";

interface Exports {
  media_locate(isSound: boolean): void;
  media_stamp(): number;
}

const decoder = new Decoder();
const utf8 = new TextEncoder();

export class Media {
  /** It grows whenever `url` may have new answers: when a pack has come, gone or been reloaded. */
  version = 0;
  private readonly exports: Exports;
  private readonly buffer: PageBuffer;
  private readonly listeners: (() => void)[] = [];
  private pass = { player: "", key: "" };
  private stamp = "";

  constructor(instance: WebAssembly.Instance) {
    this.exports = instance.exports as unknown as Exports;
    this.buffer = new PageBuffer(instance);
  }

  /**
   * The address of the pack's file that the text names, or undefined if it names none of that kind. It is always on
   * the page's own host, and holds no quote, bracket or space.
   */
  url(text: string, kind: "picture" | "sound" = "picture"): string | undefined {
    this.buffer.fill(utf8.encode(text));
    this.exports.media_locate(kind === "sound");
    const bytes = this.buffer.bytes();
    if (bytes.length === 0) return undefined;
    const [pack, path, version] = decoder.decode(bytes) as [string, string, string];
    return `media?${new URLSearchParams({ name: `pack://${pack}/${path}`, version, ...this.pass })}`;
  }

  /** The listener is called when `version` grows. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Takes what the host wants to be shown with each request. */
  admit(player: number, key: string): void {
    this.pass = { player: `${player}`, key };
  }

  /** Call it after the runtime has run. */
  catchUp(): void {
    const stamp = `${this.exports.media_stamp()} ${this.pass.key}`;
    if (stamp === this.stamp) return;
    this.stamp = stamp;
    this.version++;
    for (const listener of this.listeners) listener();
  }
}
