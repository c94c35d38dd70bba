// Joining a world, beside Colyseus. PLACE=FILE puts the parts of a Roblox file in the town's place, and leaves out the
// other worlds.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Link } from "../../../spec/support/link";
import { built, type Line, LONG_BUDGET, median, program, type Row, type Sample } from "../../measure";
import { clients, type Join } from "./clients";
import { type Host, startBlockyard, startColyseus } from "./hosts";
import { type Scene, sceneOf } from "./scene";

const SLOW_LINK = { bitsPerSecond: 4e6, roundTripMs: 40 };
const DEFLATING = "Colyseus, deflating";

/** How often a side is joined in a round: directly, by a new process, and over the slow link. */
type Joins = Record<"direct" | "first" | "slow", number>;

async function joinOnce(join: Join, address: string, toCheck?: Scene) {
  const sockets: Socket[] = [];
  const note = (message: unknown) => void sockets.push((message as { socket: Socket }).socket);
  subscribe("net.client.socket", note);
  const began = performance.now();
  const visit = await join(address);
  const time = performance.now() - began;
  unsubscribe("net.client.socket", note);
  const kilobytes = sockets.reduce((sum, socket) => sum + socket.bytesRead, 0) / 1000;
  if (toCheck) await visit.check(toCheck);
  await visit.leave();
  await sleep(20);
  return { time, kilobytes };
}

/** Returns the median of each cost that was measured. The last direct join checks what it has got. */
async function costsOf(host: Host, link: Link, scene: Scene, joins: Joins): Promise<Sample["costs"]> {
  const join = await clients[host.client]();
  const newcomer = program(process.execPath, built("colyseus/join/newcomer.mjs"), host.client, host.address);
  const all: Sample["costs"][] = [];
  for (let left = joins.direct; left > 0; left--)
    all.push(await joinOnce(join, host.address, left > 1 ? undefined : scene));
  for (let left = joins.first; left > 0; left--) all.push((await newcomer()).costs);
  for (let left = joins.slow; left > 0; left--) all.push({ slow: (await joinOnce(join, link.to(host.address))).time });
  const names = new Set(all.flatMap(Object.keys));
  return Object.fromEntries([...names].map((name) => [name, median(all.flatMap((one) => one[name] ?? []))]));
}

async function sample(host: Host, scene: Scene, joins: Joins): Promise<Sample> {
  const link = await Link.open(Number(new URL(host.address).port), SLOW_LINK);
  try {
    return { costs: await costsOf(host, link, scene, joins), answers: { parts: scene.blocks.length } };
  } finally {
    link.close();
    await host.stop();
  }
}

/** Colyseus is quickest on loopback as it comes, and sends least when it deflates. Each target takes its better figure. */
function linesOf(world: string, joins: Joins, atLeast?: number): Line[] {
  const first = { work: "The same for a client that has never run", cost: "first", unit: "ms" };
  const slow = { work: "Time until it is decoded, at 4 Mbit/s", cost: "slow", unit: "ms", against: DEFLATING };
  return [
    { work: `Bytes to join ${world}`, cost: "kilobytes", unit: "kB", against: DEFLATING, atLeast },
    { work: "The same", cost: "kilobytes", unit: "kB" },
    { work: "Time until it is decoded", cost: "time", unit: "ms", atLeast },
    ...(joins.first ? [first] : []),
    ...(joins.slow ? [slow] : []),
  ];
}

function joining(world: string, make: () => Scene, joins: Joins, atLeast?: number): Row {
  return {
    name: "join",
    lines: linesOf(world, joins, atLeast),
    sides() {
      const scene = make();
      return {
        Blockyard: async () => sample(await startBlockyard(scene), scene, joins),
        Colyseus: async () => sample(await startColyseus(scene, "none"), scene, { ...joins, slow: 0 }),
        [DEFLATING]: async () =>
          sample(await startColyseus(scene, "deflate"), scene, { ...joins, direct: 1, first: 0 }),
      };
    },
  };
}

const builtBy = (script: string, parts: number) => () =>
  sceneOf("run", `bench/colyseus/join/${script}.lua`, ...LONG_BUDGET, "--", `${parts}`);

const { PLACE } = process.env;

const USUAL = { direct: 15, first: 1, slow: 1 };

function ownWorlds(): Row[] {
  const town = joining("a town of 10,000 parts", builtBy("town", 10_000), USUAL, 2);
  const large = joining("a town of 100,000 parts", builtBy("town", 100_000), { direct: 5, first: 0, slow: 0 }, 2);
  const random = joining("10,000 random parts", builtBy("random", 10_000), { ...USUAL, first: 0, slow: 0 });
  return [town, { ...large, rounds: 1 }, { ...random, rounds: 1 }];
}

export const joinRows = PLACE ? [joining(basename(PLACE), () => sceneOf("import", PLACE), USUAL)] : ownWorlds();
