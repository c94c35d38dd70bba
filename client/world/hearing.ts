// What the player hears. runtime/page/sounds.c is the other half.
import { Decoder } from "@msgpack/msgpack";
import type { Vec3 } from "../wire/messages";
import { PageBuffer } from "./buffer";

export interface Heard {
  /** It is new whenever a sound starts or jumps. */
  readonly cue: number;
  readonly soundId: string;
  /** With its distance taken into account. */
  readonly gain: number;
  /** In seconds of the file. */
  readonly position: number;
  readonly speed: number;
  readonly looped: boolean;
  /** It is empty for a sound that comes from no direction. */
  readonly place: Vec3 | readonly [];
}

interface Exports {
  hearing_open(): void;
  hearing_version(): number;
  hearing_is_silent(): number;
  hearing_take_wanted(): void;
  hearing_list(now: number, x: number, y: number, z: number): void;
}

const decoder = new Decoder();

export class Hearing {
  private readonly exports: Exports;
  private readonly buffer: PageBuffer;

  constructor(
    instance: WebAssembly.Instance,
    private readonly now: () => number,
  ) {
    this.exports = instance.exports as unknown as Exports;
    this.buffer = new PageBuffer(instance);
    this.exports.hearing_open();
  }

  /** It changes with whatever affects the lists below, other than movement. */
  get version(): number {
    return this.exports.hearing_version();
  }

  /** The loudest sounds at that point, loudest first. */
  at(ears: Vec3): Heard[] {
    if (this.exports.hearing_is_silent()) return [];
    this.exports.hearing_list(this.now(), ...ears);
    return decoder.decode(this.buffer.bytes()) as Heard[];
  }

  /** The SoundIds that have appeared since the last call, which may soon be played. */
  takeWanted(): string[] {
    this.exports.hearing_take_wanted();
    return decoder.decode(this.buffer.bytes()) as string[];
  }
}
