// What the Colyseus room and its clients share.

/** A type that is a number takes one byte. */
export const Message = { move: 0, build: 1 } as const;

/** A walker's coordinates are rounded to 16 bits within this many studs of the origin. */
export const EXTENT = 1024;
export const STEP = (2 * EXTENT) / 2 ** 16;

export type Player = Record<"x" | "y" | "z" | "yaw", number>;
/** It has no rotation, as the crowd turns no block. */
export type Block = Record<"x" | "y" | "z" | "sx" | "sy" | "sz" | "color" | "owner", number>;

export interface State {
  players: Map<string, Player>;
  blocks: Block[];
}
