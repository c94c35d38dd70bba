// The spatial index beside Embree and Bullet. Both sides run in one process, which takes their turns itself.
import { execute, succeeded } from "../../spec/support/binary";
import { parseSample, type Row, type Sample } from "../measure";

const RACE = `${process.env.BUILD}/bench/spatial/race`;
/** Our index asks for huge pages. This has malloc ask for them too, for the peers' trees and boxes. */
const env = { ...process.env, GLIBC_TUNABLES: "glibc.malloc.hugetlb=1" };
const SCENES = [100_000, 1_000_000].flatMap((count) =>
  ["scattered", "town"].map((kind) => ({ kind, count, name: `${kind}-${count}` })),
);

/** One side's lines from every scene, with each cost and answer named after its scene. */
function sampleOf(side: string, outputs: string[]): Sample {
  const own = new RegExp(`^${side} (cost|answer) `, "gm");
  return parseSample(SCENES.map(({ name }, i) => outputs[i]?.replace(own, `$1 ${name}-`)).join(""));
}

function race(name: string, work: string, peer: string, atLeast: number): Row {
  return {
    name,
    rounds: 1,
    lines: SCENES.map((scene) => ({
      work: `${work}: ${scene.count.toLocaleString("en")} boxes, ${scene.kind}`,
      cost: `${scene.name}-each`,
      unit: "ns",
      atLeast,
    })),
    sides() {
      const outputs = SCENES.map(({ kind, count }) => succeeded(execute(RACE, [name, kind, `${count}`], { env })));
      return { Blockyard: () => sampleOf("Blockyard", outputs), [peer]: () => sampleOf(peer, outputs) };
    },
  };
}

export const spatial: Row[] = [
  race("rays", "Closest hit", "Embree", 1.25),
  race("overlaps", "A turned box", "Embree", 2),
  race("edit+ray", "Move a box, then cast", "Bullet", 2),
];
