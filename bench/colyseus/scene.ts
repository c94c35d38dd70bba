// The world that both servers hold, and what the rows need of each.
import type { ChildProcess } from "node:child_process";
import type { Vec3 } from "../../client/wire/messages";

/** The type of Colyseus's one message. A number takes one byte. */
export const MOVE = 0;
export const PLAYERS = 50;
/** Each player moves its own blocks in turn, so no two edits of a tick fall on one block. */
export const BLOCKS_EACH = 200;
export const REACH = 500;

export type Block = Record<"x" | "y" | "z" | "qx" | "qy" | "qz" | "qw" | "sx" | "sy" | "sz" | "color", number>;

export interface Builder {
  /** One message, which moves the next of the player's blocks there. */
  move(position: Vec3): void;
  /** Where the player sees all blocks. */
  positions(): Vec3[];
  /** Calls back whenever the player may have heard of changes, with a way to look at one block. */
  watch(onChange: (positionOf: (block: number) => Vec3) => void): void;
  /** From now on the player reads changes without decoding them, so that one process can play everyone. */
  stopDecoding(): void;
  leave(): unknown;
}

export interface Host {
  child: ChildProcess;
  /** Returns as soon as the player has decoded the world. */
  join(seat: number): Promise<Builder>;
  /** Returns once those who have joined can move blocks. */
  equip(): Promise<unknown>;
  stop(): Promise<void>;
}

/** Exact, and the same in any order. */
export function fingerprint(positions: Vec3[]): number {
  return positions.reduce((sum, [x, y, z]) => sum + Math.round((x + 3 * y + 7 * z) * 1024), 0);
}

export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

export function anyPosition(random: () => number): Vec3 {
  const across = () => Math.fround((2 * random() - 1) * REACH);
  return [across(), Math.fround(50 + 128 * random()), across()];
}

/** Each has its own position, rotation, size and colour, so there is nothing for an encoder to share. */
export function blocks(): Block[] {
  const random = seededRandom(1);
  const [turn, side] = [() => random() - 0.5, () => 1 + 7 * random()];
  return Array.from({ length: PLAYERS * BLOCKS_EACH }, () => {
    const [x, y, z] = anyPosition(random);
    const [a, b, c, d] = [turn(), turn(), turn(), turn()];
    const length = Math.hypot(a, b, c, d);
    const rotation = { qx: a / length, qy: b / length, qz: c / length, qw: d / length };
    return { x, y, z, ...rotation, sx: side(), sy: side(), sz: side(), color: Math.floor(random() * 2 ** 24) };
  });
}
