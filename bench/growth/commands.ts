// Whole commands at one size.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { binary, folder, output } from "../../spec/support/binary";
import { scatter } from "../../spec/support/probe_pack";
import { join as enter, startServer, until } from "../../spec/support/server";
import { cpuSeconds, endedChildrenCpuSeconds, launch, residentMiB } from "../child";
import { built, LONG_BUDGET, type Sample, type Side } from "../measure";

function microsecondsEach(count: number, work: () => void): number {
  const before = endedChildrenCpuSeconds();
  work();
  return ((endedChildrenCpuSeconds() - before) / count) * 1e6;
}

function runOn(world: string, lua: string): string {
  return output(["run", join(folder({ "main.lua": lua }), "main.lua"), "--world", world, ...LONG_BUDGET]);
}

function worldOf(parts: number): string {
  const world = join(folder(), "world");
  runOn(world, scatter(parts));
  return world;
}

export function transfers(parts: number): Side {
  const world = worldOf(parts);
  return () => {
    const [file, copy] = [join(folder(), "parts.rbxmx"), join(folder(), "world")];
    const costs = {
      export: microsecondsEach(parts, () => output(["export", file, "--world", world])),
      import: microsecondsEach(parts, () => output(["import", file, "--world", copy])),
    };
    assert.ok(Number(runOn(copy, "print(#workspace:GetDescendants())")) > parts);
    return { costs, answers: {} };
  };
}

/** Host CPU time to take back a player's making of that many parts. */
export async function rollBack(parts: number): Promise<Sample> {
  const pack = folder({
    "tools.lua": `return { name = "litter", tools = { { name = "Litter", script = "litter.lua", may = { "create" } } } }`,
    "litter.lua": `for index = 1, ${parts} do
      local part = Instance.new("Part")
      part.Position, part.Parent = Vector3.new(index % 500, 50, index // 500), workspace
      if index % 1000 == 0 then assert(tool:Commit()) task.wait() end
    end
    print("littered")`,
  });
  const server = await startServer({ packs: [pack], settings: { parts_per_player: parts } });
  const guest = await enter(server.invite, "Ben");
  await guest.use("Litter");
  await until(() => guest.last("output") && guest.last("saved")?.state === "saved");
  guest.close();
  const cpu = cpuSeconds(server.child);
  await server.console("rollback Ben 10");
  await until(() => server.stdout.includes(`${parts} changes undone`));
  const change = ((cpuSeconds(server.child) - cpu) / parts) * 1e6;
  assert.deepEqual(await server.inspect("print(workspace:FindFirstChild('Part', true))"), ["nil"]);
  return { costs: { change }, answers: {} };
}

/** The index is built for the first query, so that is timed too. */
async function serve(world: string) {
  const server = await launch({ path: binary, args: ["serve", "--port", "0", "--world", world], ready: /^Serving/m });
  const cast = `lua workspace:Raycast(Vector3.new(0, 400, 0), Vector3.new(0, -500, 0)) print("cast")\n`;
  const indexed = (await server.ask(cast, /^cast$/m)).milliseconds;
  await sleep(300);
  const [memory, cpu] = [residentMiB(server.child), cpuSeconds(server.child)];
  await sleep(1000);
  const idle = (cpuSeconds(server.child) - cpu) * 1000;
  const count = /^\d+$/m;
  const children = Number((await server.ask("lua print(#workspace:GetChildren())\n", count)).printed.match(count));
  await server.stop();
  return { loaded: server.milliseconds, indexed, memory, idle, children };
}

export async function opening(parts: number): Promise<Record<string, Side>> {
  const [empty, world] = [await serve(worldOf(0)), worldOf(parts)];
  return {
    Blockyard: async () => {
      const { memory, children, ...costs } = await serve(world);
      assert.equal(children - empty.children, parts);
      return { costs: { ...costs, bytes: ((memory - empty.memory) * 2 ** 20) / parts }, answers: {} };
    },
    SQLite: async () => {
      const reader = await launch({ path: built("growth/read_rows"), args: [join(world, "world.db")], ready: /\n/ });
      await reader.stop();
      assert.ok(Number(reader.printed) > parts);
      return { costs: { loaded: reader.milliseconds, indexed: reader.milliseconds }, answers: {} };
    },
  };
}
