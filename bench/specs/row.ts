// `blockyard spec` beside the same command at an earlier commit, which programs.mk builds.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { binary, execute, folder, succeeded } from "../../spec/support/binary";
import { endedChildrenCpuSeconds } from "../child";
import type { Row, Sample, Side } from "../measure";

const CASES = 1000;
const EARLIER = "fb38e2d";

/** A folder of that many files, which share the cases. In each case a player builds a block. */
function specsIn(files: number): string {
  const source = `for index = 1, ${CASES / files} do
    it("builds " .. index, function()
      local ana = sim.join("Ana")
      ana:press("Q")
      ana:aim(Vector3.new(20 + index % 100, 50, 0), -Vector3.yAxis)
      ana:click()
      assert.are.equal(1, ana.Commits)
    end)
  end`;
  return folder(Object.fromEntries(Array.from({ length: files }, (_, i) => [`n${i}_spec.lua`, source])));
}

function running(program: string, folders: Record<string, string>): Side {
  return () => {
    const sample: Sample = { costs: {}, answers: {} };
    for (const [name, root] of Object.entries(folders)) {
      const [began, cpu] = [performance.now(), endedChildrenCpuSeconds()];
      const printed = succeeded(execute(program, ["spec", root]));
      sample.costs[name] = (performance.now() - began) / 1000;
      sample.costs[`${name} CPU`] = endedChildrenCpuSeconds() - cpu;
      if (!printed.includes(`${CASES} passed, 0 failed`)) throw new Error(`${program} printed:\n${printed}`);
      sample.answers[name] = CASES;
    }
    return sample;
  };
}

export const specs: Row = {
  name: "specs",
  lines: [
    { work: "1,000 cases that each build a block, in 100 files: wall time", cost: "many", unit: "s", atLeast: 4 },
    { work: "Their CPU time, on all cores together", cost: "many CPU", unit: "s" },
    { work: "The same cases in one file: wall time", cost: "one", unit: "s", atLeast: 4 },
    { work: "Their CPU time", cost: "one CPU", unit: "s" },
  ],
  sides() {
    const folders = { many: specsIn(100), one: specsIn(1) };
    const earlier = join(process.env.BUILD ?? "build", "earlier/build/blockyard");
    const ours = { Blockyard: running(binary, folders) };
    if (existsSync(earlier)) return { ...ours, [`Commit ${EARLIER}`]: running(earlier, folders) };
    console.error(
      `specs: nothing is compared, since this copy's git history lacks the commit ${EARLIER}. Use a full clone.`,
    );
    return ours;
  },
};
