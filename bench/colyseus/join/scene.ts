// A world that both servers hold.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, output } from "../../../spec/support/binary";
import { LONG_BUDGET } from "../../measure";
import { type Block, FIELDS } from "./block";

export const CHECKER = "bench/colyseus/join/checker";

const DEFAULTS: Block = { qx: 0, qy: 0, qz: 0, qw: 1, transparency: 0, material: 256, shape: 1, name: "Part" };

export interface Scene {
  /** A saved world, and the hash that the Checker tool must find in a page. */
  world: string;
  hash: number;
  /** The same parts, and a file that holds them as JSON. */
  blocks: Block[];
  file: string;
}

/** The matrix is given by rows. Each of the four lists is a multiple of its quaternion, and the longest is the most exact. */
function quaternionOf([a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0]: number[]): number[] {
  const multiples = [
    [1 + a - e - i, b + d, c + g, h - f],
    [b + d, 1 - a + e - i, f + h, c - g],
    [c + g, f + h, 1 - a - e + i, d - b],
    [h - f, c - g, d - b, 1 + a + e + i],
  ];
  const [best = []] = multiples.sort((first, second) => Math.hypot(...second) - Math.hypot(...first));
  return best.map((component) => Math.fround(component / Math.hypot(...best)));
}

/** Reads what `pack` of checker/parts.lua wrote. JSON has no -0, so that becomes 0. */
function blockOf(packed: Buffer): Block {
  const floats = Array.from({ length: 16 }, (_, index) => packed.readFloatLE(4 * index));
  const numbers = [...floats.slice(0, 3), ...quaternionOf(floats.slice(3, 12)), ...floats.slice(12)].map((n) => n + 0);
  const rest = [packed.readUInt32LE(64), packed.readUInt16LE(68), packed.readUInt16LE(70), packed.toString("utf8", 72)];
  const values = [...numbers, ...rest];
  const fields = FIELDS.map((field, index) => [field, values[index]] as const);
  return Object.fromEntries(fields.filter(([field, value]) => value !== DEFAULTS[field]));
}

function hashOf(before: number, packed: Buffer): number {
  const padded = Buffer.concat([packed, Buffer.alloc(3)]);
  let hash = before;
  for (let at = 0; at < packed.length; at += 4) hash = (hash * 31 + padded.readUInt32LE(at)) % 2 ** 32;
  return hash;
}

/** `command` makes the world, given `--world`. */
export function sceneOf(command: string, ...args: string[]): Scene {
  const [world, file] = [join(folder(), "world"), join(folder(), "blocks.json")];
  output([command, "--world", world, ...args]);
  const lines = output(["run", `${CHECKER}/list.lua`, "--world", world, ...LONG_BUDGET]).trimEnd();
  const parts = lines.split("\n").map((line) => Buffer.from(line, "hex"));
  const blocks = parts.map(blockOf);
  writeFileSync(file, JSON.stringify(blocks));
  return { world, hash: parts.reduce(hashOf, 0), blocks, file };
}
