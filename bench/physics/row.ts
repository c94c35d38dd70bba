// 200 towers of five bricks ride a conveyor, which keeps them awake, in a saved world that a player watches.
import { setTimeout as sleep } from "node:timers/promises";
import { join, type Server, startServer } from "../../spec/support/server";
import { cpuSeconds } from "../child";
import { built, program, type Row, type Sample } from "../measure";

const BELT_SPEED = 2;
const MEASURED_MS = 5000;

/** The anchored parts fill a square around the belt, and stand as close to it in a large world as in a small one. */
const setup = (anchored: number) => `local function part(name, size, position, parent)
  local made = Instance.new("Part")
  made.Name, made.Size, made.Position, made.Parent = name, size, position, parent
end
local side = math.ceil(math.sqrt(${anchored}))
for i = 0, ${anchored - 1} do
  part("Post", Vector3.one, Vector3.new((i % side - side / 2) * 4, 9, (i // side - side / 2) * 4 + 60), workspace)
end
part("Belt", Vector3.new(400, 1, 400), Vector3.new(0, 0.5, 220), workspace)
local towers = Instance.new("Folder")
towers.Name, towers.Parent = "Towers", workspace
for i = 0, 999 do
  local tower = i // 5
  part("Brick", Vector3.new(4, 1, 2), Vector3.new(tower % 20 * 8 - 100, 1.5 + i % 5, tower // 20 * 6 + 30), towers)
end`;

const START = `local speed = Vector3.new(${BELT_SPEED}, 0, 0) workspace.Belt.Velocity = speed \
for _, brick in ipairs(workspace.Towers:GetChildren()) do brick.Anchored = false brick.Velocity = speed end`;
const COUNT_STANDING = `local count = 0 for _, brick in ipairs(workspace.Towers:GetChildren()) do \
if brick.Position.Y > 5.4 then count = count + 1 end end print(count)`;

/** A server that cannot keep up slows the bodies down, so ticks are counted by how far the bricks have come. */
async function tickMilliseconds(server: Server): Promise<number> {
  const place = async () => Number(await server.console("print(workspace.Towers.Brick.Position.X)"));
  const [from, cpuBefore] = [await place(), cpuSeconds(server.child)];
  await sleep(MEASURED_MS);
  const [to, cpuAfter] = [await place(), cpuSeconds(server.child)];
  return (1000 * (cpuAfter - cpuBefore)) / (((to - from) / BELT_SPEED) * 60);
}

async function ticksAtRest(server: Server): Promise<number> {
  await server.console("workspace.Belt.Velocity = Vector3.zero");
  await sleep(MEASURED_MS);
  const before = Number((await server.metrics()).ticks_total);
  await sleep(2000);
  return Number((await server.metrics()).ticks_total) - before;
}

async function sample(anchored: number): Promise<Sample> {
  const server = await startServer({ setup: setup(anchored) });
  const guest = await join(server.invite, "Watcher");
  try {
    await server.console(START);
    await sleep(2000);
    const tick = await tickMilliseconds(server);
    const standing = Number(await server.console(COUNT_STANDING));
    guest.close();
    return { costs: { tick, rest: await ticksAtRest(server) }, answers: { standing } };
  } finally {
    guest.close();
    await server.stop();
  }
}

export const physics: Row[] = [
  {
    name: "physics",
    lines: [
      { work: "CPU for a tick with 1,000 awake bricks, saved and sent", cost: "tick", unit: "ms", atMost: 1.25 },
      { work: "Ticks in 2 s, once they sleep", cost: "rest", unit: "ticks", limit: 0 },
    ],
    sides: () => ({ Blockyard: () => sample(10_000), "Bullet alone": program(built("physics/bare")) }),
  },
  {
    name: "physics",
    lines: [{ work: "The same tick among 1,000,000 anchored parts", cost: "tick", unit: "ms", atMost: 1.25 }],
    sides: () => ({ Blockyard: () => sample(1_000_000), "Among 10,000": () => sample(10_000) }),
  },
];
