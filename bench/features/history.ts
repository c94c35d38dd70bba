// How long the operator waits for history's answers about one block, in a served world where much has happened since.

import { folder, output } from "../../spec/support/binary";
import { probePack } from "../../spec/support/probe_pack";
import { join, startServer, until } from "../../spec/support/server";
import type { Sample, Side } from "../measure";

/** A quarter as many parts, each of which is then changed in three ways. */
const busyDays = (changes: number) => `local parts = {}
  for index = 1, ${changes / 4} do
    parts[index] = Instance.new("Part")
    parts[index].Position, parts[index].Parent = Vector3.new(100 + index % 500 * 4, 1, index // 500 * 2), workspace
    parts[index]:Keep()
    if index % 10 == 0 then task.wait() end
  end
  for name, value in pairs({ Color = Color3.new(1, 0, 0), Size = Vector3.one, Transparency = 0.5 }) do
    for index, part in ipairs(parts) do
      part[name] = value
      if index % 10 == 0 then task.wait() end
    end
  end
  workspace:SetAttribute("Done", true)`;

/** A service makes the changes, since those of the operator's own script would never reach the archive. */
function addChanges(world: string, changes: number): void {
  const pack = folder({
    "tools.lua": `return { name = "busy", services = { { name = "Busy", script = "busy.lua" } } }`,
    "busy.lua": busyDays(changes),
    "wait.lua": `task.wait(${changes} / 500) assert(workspace:GetAttribute("Done"))`,
  });
  output(["run", `${pack}/wait.lua`, "--world", world, "--pack", pack, "--trust"]);
}

/** Each is what the operator types, and what the answer must hold. */
const QUESTIONS: Record<string, [string, RegExp]> = {
  part: ["history Ben.reg.Block", /Ben.* added it/],
  place: ["history 20 0 20", /Ben.* added Ben's Block/],
  player: ["history Ben", /Ben.* added .*Block/],
  preview: ["preview Ben 600", /Owned by Ben: 1 removed/],
  recent: ["recent", /lately|Ben/],
};

async function ask(world: string): Promise<Sample> {
  const server = await startServer({ world });
  const costs: Sample["costs"] = {};
  for (const [name, [line, answer]] of Object.entries(QUESTIONS)) {
    const [start, began] = [server.stdout.length, performance.now()];
    server.child.stdin.write(`${line}\n`);
    await until(() => answer.test(server.stdout.slice(start)));
    costs[name] = performance.now() - began;
  }
  await server.stop();
  return { costs, answers: {} };
}

export async function historyOf(changes: number): Promise<Side> {
  const server = await startServer({ packs: [probePack()] });
  const ben = await join(server.invite, "Ben");
  await ben.use("Put");
  ben.clickAt(20, 20);
  await ben.answered();
  ben.close();
  await server.stop();
  addChanges(server.world, changes);
  return () => ask(server.world);
}
