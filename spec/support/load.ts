// Many players walking and building at once in a large world.
import assert from "node:assert/strict";
import type { Id, Node, Pose, Vec3 } from "../../client/wire/messages";
import type { Properties } from "../../client/wire/records";
import { Replica } from "../../client/wire/replica";
import { Crowd, FRAMES_PER_SECOND, spotsOf } from "./crowd";
import { probePack, scatter } from "./probe_pack";
import { Guest, serverFor, until } from "./server";

/**
 * Keeps only a count and a sum of the scattered parts, which never change, and only the position of what moves, so that
 * hundreds fit in one process.
 */
class Tally extends Replica {
  scattered = 0;
  sum = 0;
  readonly moved = new Map<Id, Vec3>();

  override patch(id: Id, className: string, properties: Properties): void {
    if (properties.CFrame) this.moved.set(id, (properties.CFrame as Pose).position);
    else super.patch(id, className, properties);
  }

  override put(node: Node): void {
    if (node.properties.Name !== "Part") {
      super.put(node);
      return;
    }
    this.scattered++;
    this.sum += Math.floor((node.properties.CFrame as Pose).position[0]);
  }
}

/** Left alone, Node reads megabytes from one socket while the others wait so long that they take the host for dead. */
function takingTurns(guest: Guest): Guest {
  guest.onChange = () => {
    if (guest.loaded) return;
    guest.socket.pause();
    setImmediate(() => guest.socket.resume());
  };
  return guest;
}

function blocksOf(guest: Guest): string {
  return guest
    .named("Block")
    .map((node) => (node.properties.CFrame as Pose).position.map(Math.floor).join(" "))
    .sort()
    .join();
}

export interface Load {
  players: number;
  parts: number;
  /** Each player places one block a round. */
  rounds: number;
  roundSeconds: number;
}

/**
 * Asserts that each player ends with the host's world, and sees where all the others are.
 * Returns the host's ticks a second in each phase.
 */
export async function runLoad(test: Parameters<typeof serverFor>[0], load: Load) {
  const { server, guests } = await serverFor(test, { setup: scatter(load.parts), packs: [probePack()] });
  await server.console(`_ = game:GetService("RunService").Heartbeat:Connect(function() end)`);
  const measure = async (phase: () => Promise<unknown>) => {
    const [before, start] = [await server.metrics(), performance.now()];
    await phase();
    const [after, seconds] = [await server.metrics(), (performance.now() - start) / 1000];
    const rate = (name: string) => ((after[name] ?? 0) - (before[name] ?? 0)) / seconds;
    return { seconds, ticksPerSecond: rate("ticks_total"), hostCpu: rate("cpu_seconds_total") };
  };

  const joining = await measure(async () => {
    for (let i = 0; i < load.players; i++)
      guests.push(takingTurns(new Guest(server.invite, `P${i}`, { replica: new Tally() })));
    await until(() => guests.every((guest) => guest.loaded), 900);
  });
  assert.equal(server.log.match(/.*(dropped|left).*/)?.[0], undefined);
  const crowd = await Crowd.gather(server, guests, "Put");
  const framesPerClick = Math.ceil(load.roundSeconds * FRAMES_PER_SECOND);
  const building = await measure(() => crowd.play({ clicksEach: load.rounds, framesPerClick }));

  const spots = spotsOf(crowd.positions);
  await until(() => guests.every((guest) => spotsOf((guest.view as Tally).moved.values()) === spots));
  await until(() => guests.every((guest) => guest.named("Block").length === load.players * load.rounds));
  const [sum, ...blocks] = await server.inspect(`local sum, blocks = 0, {}
    for _, part in ipairs(workspace:GetDescendants()) do
      if part.Name == "Part" then sum = sum + math.floor(part.Position.X) end
      if part.Name == "Block" then table.insert(blocks, part.Position) end
    end
    print(sum)
    for _, at in ipairs(blocks) do print(("%d %d %d"):format(at.X // 1, at.Y // 1, at.Z // 1)) end`);
  for (const guest of guests) {
    const { scattered, sum: seen } = guest.view as Tally;
    assert.deepEqual([scattered, seen, guest.all("welcome").length], [load.parts, Number(sum), 1]);
    assert.equal(blocksOf(guest), blocks.sort().join());
  }
  return { joining, building };
}
