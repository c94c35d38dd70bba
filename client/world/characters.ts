// Characters and the players' scores, as runtime/page/characters.c gives them.
import { Decoder } from "@msgpack/msgpack";
import type { Id, Vec3 } from "../wire/messages";
import { floatIndex, PageBuffer } from "./buffer";

interface Exports {
  characters_traits(model: Id): number;
  characters_outfit(model: Id): number;
  characters_head(model: Id): Id;
  characters_take_scores(): number;
}

/** What a Humanoid lets its character do. Speeds are in studs a second. */
export interface Traits {
  readonly walkSpeed: number;
  readonly jumpPower: number;
  readonly health: number;
  readonly maxHealth: number;
  readonly canFly: boolean;
  readonly isDead: boolean;
  /** A script has asked for a jump. */
  readonly jumps: boolean;
  readonly turns: boolean;
  /** What a LocalScript has given to Move. */
  readonly steering: Vec3;
  readonly steersByCamera: boolean;
  /** The Velocity that a script has just given the root part, or zero. */
  readonly push: Vec3;
  /** Humanoid.Sit, which may be on with no seat. */
  readonly sits: boolean;
  readonly hasSeat: boolean;
  /** Whether that is a VehicleSeat. */
  readonly drives: boolean;
  readonly gravity: number;
}

export const Limb = { Head: 0, Torso: 1, LeftArm: 2, RightArm: 3, LeftLeg: 4, RightLeg: 5 } as const;

export interface Cloth {
  readonly color: number;
  readonly opacity: number;
  readonly material: number;
}

export interface Outfit {
  /** By Limb. A character that is only a root part has none. */
  readonly limbs: readonly Cloth[] | undefined;
  readonly isShielded: boolean;
}

export interface Team {
  readonly id: Id;
  readonly name: string;
  readonly color: number;
}

export interface Score {
  /** A UserId. */
  readonly player: number;
  /** 0 for none. */
  readonly team: Id;
  readonly stats: readonly (readonly [name: string, value: number | string])[];
}

export interface Scores {
  readonly teams: readonly Team[];
  readonly players: readonly Score[];
}

const decoder = new Decoder();

export class Characters {
  private readonly exports: Exports;
  private readonly buffer: PageBuffer;

  constructor(instance: WebAssembly.Instance) {
    this.exports = instance.exports as unknown as Exports;
    this.buffer = new PageBuffer(instance);
  }

  traitsOf(model: Id): Traits | undefined {
    const address = this.exports.characters_traits(model);
    if (!address) return undefined;
    const at = this.readerAt(address);
    return {
      walkSpeed: at(0),
      jumpPower: at(1),
      health: at(2),
      maxHealth: at(3),
      canFly: at(4) === 1,
      isDead: at(5) === 1,
      jumps: at(6) === 1,
      turns: at(7) === 1,
      steersByCamera: at(8) === 1,
      steering: [at(9), at(10), at(11)],
      push: [at(12), at(13), at(14)],
      sits: at(15) === 1,
      hasSeat: at(16) === 1,
      drives: at(17) === 1,
      gravity: at(18),
    };
  }

  outfitOf(model: Id): Outfit {
    const at = this.readerAt(this.exports.characters_outfit(model));
    const cloth = (limb: number) => ({
      color: at(2 + 3 * limb),
      opacity: at(3 + 3 * limb),
      material: at(4 + 3 * limb),
    });
    return { limbs: at(0) === 1 ? Object.values(Limb).map(cloth) : undefined, isShielded: at(1) === 1 };
  }

  /** The Model's part named Head, or 0. */
  headOf(model: Id): Id {
    return this.exports.characters_head(model);
  }

  /** Returns nothing if they are as they were at the last call. */
  takeScores(): Scores | undefined {
    if (!this.exports.characters_take_scores()) return undefined;
    const rows = [...decoder.decodeMulti(this.buffer.bytes())] as (Team | Score)[];
    return { teams: rows.filter((row) => "id" in row), players: rows.filter((row) => "player" in row) };
  }

  private readerAt(address: number): (offset: number) => number {
    const [floats, start] = [this.buffer.floats(), floatIndex(address)];
    return (offset) => floats[start + offset] as number;
  }
}
