// Many players walking and building at once in a large world.
import assert from "node:assert/strict";
import type { Pose } from "../../client/wire/messages";
import { FRAMES_PER_SECOND, gather, lastPositionOf, skimming, spotsOf, spotsSeenBy } from "./crowd";
import { probePack, scatter } from "./probe_pack";
import { Guest, serverFor, until } from "./server";

/** So many parts fit in the memory of one process. Further players keep only the start of the world, to build on. */
const PARTS_HELD = 3_000_000;
const SECTIONS_HELD = 3;

function startOnly() {
  let sections = 0;
  return skimming(() => sections++ < SECTIONS_HELD);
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
 * Asserts that each player who holds the world ends with the host's world, and sees where all the others are.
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

  const holders = Math.floor(PARTS_HELD / load.parts);
  const joining = await measure(async () => {
    for (let i = 0; i < load.players; i++)
      guests.push(takingTurns(new Guest(server.invite, `P${i}`, i < holders ? {} : startOnly())));
    await until(() => guests.every((guest) => guest.loaded), 900);
  });
  assert.equal(server.log.match(/.*(dropped|left).*/)?.[0], undefined);
  const walkAndClick = await gather(server, guests, "Put");
  const play = { clicksEach: load.rounds, framesPerClick: Math.ceil(load.roundSeconds * FRAMES_PER_SECOND) };
  const building = await measure(() => walkAndClick(play));

  const spots = spotsOf(guests.map((_, seat) => lastPositionOf(seat, play)));
  const witnesses = guests.slice(0, holders);
  await until(() => witnesses.every((guest) => spotsSeenBy(guest) === spots));
  await until(() => witnesses.every((guest) => guest.named("Block").length === load.players * load.rounds));
  const [sum, ...blocks] = await server.inspect(`local sum, blocks = 0, {}
    for _, part in ipairs(workspace:GetDescendants()) do
      if part.Name == "Part" then sum = sum + math.floor(part.Position.X) end
      if part.Name == "Block" then table.insert(blocks, part.Position) end
    end
    print(sum)
    for _, at in ipairs(blocks) do print(("%d %d %d"):format(at.X // 1, at.Y // 1, at.Z // 1)) end`);
  for (const guest of guests) assert.equal(guest.all("welcome").length, 1);
  for (const guest of witnesses) {
    const xs = guest.named("Part").map(({ properties }) => Math.floor((properties.CFrame as Pose).position[0]));
    assert.deepEqual([xs.length, xs.reduce((total, x) => total + x)], [load.parts, Number(sum)]);
    assert.equal(blocksOf(guest), blocks.sort().join());
  }
  return { joining, building };
}
