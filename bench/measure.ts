// What a row is, and how its sides are run and held to the same answers.
import { join } from "node:path";
import { execute, folder, output, succeeded } from "../spec/support/binary";

/** One side's result in one round. Every cost is better when smaller. */
export interface Sample {
  costs: Record<string, number>;
  answers: Record<string, number>;
}

export type Side = () => Sample | Promise<Sample>;

/** A line of the table: one cost, on the first side and on another. */
export interface Line {
  work: string;
  cost: string;
  unit: string;
  /** The side to compare with; the second, if absent. A row with one side compares nothing. */
  against?: string;
  /** The other side's cost over ours must reach this. */
  atLeast?: number;
  /** Our cost over the other side's must stay within this. */
  atMost?: number;
  /** Our cost must stay within this, and no other side is asked. */
  limit?: number;
}

export interface Row {
  name: string;
  lines: Line[];
  /** Called once, and may prepare files. The first side is the one that is judged. */
  sides(): Record<string, Side> | Promise<Record<string, Side>>;
  rounds?: number;
  /** The share by which two sides' answers may differ, where they round differently. */
  tolerance?: number;
  /** The sides work at different sizes, so each must check its own answers. */
  isGrowth?: boolean;
}

export interface Result {
  line: Line;
  against: string;
  ours: number;
  theirs: number;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const [below, above] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  if (below === undefined || above === undefined) throw new Error("There is nothing to take a median of.");
  return (below + above) / 2;
}

export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? Number.NaN;
}

/** Reads lines of `cost NAME NUMBER` and `answer NAME NUMBER`. A cost that is printed many times gives its median. */
export function parseSample(text: string): Sample {
  const costs: Record<string, number[]> = {};
  const answers: Sample["answers"] = {};
  for (const [, kind, name = "", value] of text.matchAll(/\b(cost|answer)\s+(\S+)\s+(\S+)$/gm)) {
    if (kind === "answer") answers[name] = Number(value);
    else costs[name] = [...(costs[name] ?? []), Number(value)];
  }
  return { costs: Object.fromEntries(Object.entries(costs).map(([name, all]) => [name, median(all)])), answers };
}

/** The path of something that make has built from bench/. */
export function built(name: string): string {
  return join(process.env.BUILD ?? "build", "bench", name);
}

/** A side that is a program which prints its sample. */
export function program(path: string, ...args: string[]): Side {
  return () => parseSample(succeeded(execute(path, args)));
}

/** A side that is a Lua file which prints its sample, run in the sandbox on a new world that is saved. */
export function script(path: string, ...args: string[]): Side {
  return () => parseSample(output(["run", path, "--world", join(folder(), "world"), ...LONG_BUDGET, "--", ...args]));
}

export const LONG_BUDGET = ["--budget-ms", "120000"];

function checkAnswers(row: Row, side: string, ours: Sample, theirs: Sample): void {
  const names = Object.keys({ ...ours.answers, ...theirs.answers });
  if (names.length === 0) throw new Error(`${row.name}: ${side} gave no answer to check.`);
  for (const name of names) {
    const [a = Number.NaN, b = Number.NaN] = [ours.answers[name], theirs.answers[name]];
    if (!(Math.abs(a - b) <= (row.tolerance ?? 0) * Math.abs(a)))
      throw new Error(`${row.name}: the answer "${name}" is ${a} on the first side, but ${b} on ${side}.`);
  }
}

/** The sides take turns, in an order that alternates, so that the machine's other work falls on all alike. */
async function sampleInTurns(row: Row, rounds: number): Promise<Map<string, Sample[]>> {
  const sides = Object.entries(await row.sides());
  const samples = new Map(sides.map(([name]) => [name, [] as Sample[]]));
  for (let round = 0; round < rounds; round++)
    for (const [name, side] of round % 2 ? sides.toReversed() : sides) samples.get(name)?.push(await side());
  return samples;
}

export async function measure(row: Row, rounds = row.rounds ?? 3): Promise<Result[]> {
  const samples = await sampleInTurns(row, rounds);
  const [first = "", ...others] = samples.keys();
  for (const side of row.isGrowth ? [] : others)
    for (const ours of samples.get(first) ?? [])
      for (const theirs of samples.get(side) ?? []) checkAnswers(row, side, ours, theirs);

  const costOf = (side: string, cost: string) => {
    const value = median((samples.get(side) ?? []).map((sample) => sample.costs[cost] ?? Number.NaN));
    if (Number.isNaN(value)) throw new Error(`${row.name}: ${side} did not report the cost "${cost}".`);
    return value;
  };
  return row.lines.map((line) => {
    const against = line.limit === undefined ? (line.against ?? others[0] ?? "") : "";
    return { line, against, ours: costOf(first, line.cost), theirs: against ? costOf(against, line.cost) : Number.NaN };
  });
}
