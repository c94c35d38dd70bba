// Runs the rows that are named, or all, and prints a Markdown table. A wrong answer fails; a missed target is marked.
import { cpus, loadavg } from "node:os";
import { colyseusRows } from "./colyseus/rows";
import { crowdRows } from "./crowd/row";
import { featureRows } from "./features/rows";
import { growthRows } from "./growth/rows";
import { luantiRows } from "./luanti/rows";
import { luau } from "./luau/row";
import { measure, type Result, type Row } from "./measure";
import { pageRows } from "./page/rows";
import { physics } from "./physics/row";
import { sandbox } from "./sandbox/row";
import { slowlink } from "./slowlink/row";
import { spatial } from "./spatial/rows";
import { specs } from "./specs/row";
import { vectors } from "./vectors/row";

const ROWS: Row[] = [
  ...colyseusRows,
  ...crowdRows,
  slowlink,
  ...physics,
  ...luantiRows,
  ...spatial,
  sandbox,
  luau,
  vectors,
  specs,
  ...growthRows,
  ...pageRows,
  ...featureRows,
];

function figure(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

function marked(target: string, isMet: boolean): string {
  return isMet ? target : `${target}, **missed**`;
}

/** The cells that follow our own figure. */
function comparison({ line: { unit, atLeast, atMost, limit }, against, ours, theirs }: Result): string[] {
  if (limit !== undefined) return ["", "", "", marked(`at most ${limit}`, ours <= limit)];
  if (!against) return ["", "", "", ""];
  const other = [against, `${figure(theirs)} ${unit}`];
  if (atMost)
    return [...other, `${figure(ours / theirs)}x as much`, marked(`at most ${atMost}x`, ours <= theirs * atMost)];
  const ratio = ours <= theirs ? `${figure(theirs / ours)}x less` : `${figure(ours / theirs)}x as much`;
  return [...other, ratio, atLeast ? marked(`${atLeast}x less`, ours * atLeast <= theirs) : ""];
}

function printCells(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

const names = process.argv.slice(2);
const unknown = names.find((name) => !ROWS.some((row) => row.name === name));
if (unknown) {
  console.error(`There is no row named "${unknown}". The rows are: ${ROWS.map((row) => row.name).join(", ")}.`);
  process.exit(2);
}

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}\n`);
printCells("Row", "Work", "Blockyard", "Beside", "Its figure", "Ratio", "Target");
printCells(...Array(7).fill("---"));
for (const row of ROWS.filter((row) => names.length === 0 || names.includes(row.name))) {
  for (const result of await measure(row, Number(process.env.ROUNDS) || undefined)) {
    const { work, unit } = result.line;
    printCells(row.name, work, `${figure(result.ours)} ${unit}`, ...comparison(result));
  }
}
