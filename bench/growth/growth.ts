// A row that puts Blockyard beside itself, at a larger size and a smaller.
import type { Line, Row, Side } from "../measure";

/** Ten times the size misses the processor's caches more often. Work that is quadratic would show as 10x. */
const IN_STEP = 2;

interface Growth {
  name: string;
  sizes: [large: number, small: number];
  of: string;
  at(size: number): Side | Promise<Side>;
  /** By the name of the cost. */
  works: Record<string, string | Partial<Line>>;
  atMost?: number;
  rounds?: number;
}

export function growth({ name, sizes, of, at, works, atMost = IN_STEP, rounds }: Growth): Row {
  const label = (size: number) => `${size.toLocaleString("en")} ${of}`;
  const lines = Object.entries(works).map(([cost, given]): Line => {
    const line = typeof given === "string" ? { work: given } : given;
    return { cost, unit: "µs", atMost, ...line, work: `${line.work}, with ${label(sizes[0])}` };
  });
  const sides = async () => ({ [label(sizes[0])]: await at(sizes[0]), [label(sizes[1])]: await at(sizes[1]) });
  return { name, lines, sides, rounds, isGrowth: true };
}
