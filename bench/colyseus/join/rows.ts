// Joining a world, beside Colyseus. PLACE=FILE puts the parts of a Roblox file in the town's place, and leaves out the
// other worlds.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Link } from "../../../spec/support/link";
import { type Line, LONG_BUDGET, median, type Row, type Sample } from "../../measure";
import { startBlockyard, startColyseus } from "./hosts";
import { type Host, type Scene, sceneOf } from "./scene";

const SLOW_LINK = { bitsPerSecond: 4e6, roundTripMs: 40 };
const DEFLATING = "Colyseus, deflating";

/** How many times each side is joined in a round: directly, and then over the slow link. */
interface Joins {
  direct: number;
  slow: number;
}

async function joinOnce(host: Host, port: number, isChecked: boolean) {
  const sockets: Socket[] = [];
  const note = (message: unknown) => void sockets.push((message as { socket: Socket }).socket);
  subscribe("net.client.socket", note);
  const began = performance.now();
  const visit = await host.join(port);
  const time = performance.now() - began;
  unsubscribe("net.client.socket", note);
  const kilobytes = sockets.reduce((sum, socket) => sum + socket.bytesRead, 0) / 1000;
  if (isChecked) await visit.check();
  await visit.leave();
  await sleep(20);
  return { time, kilobytes };
}

/** Returns the medians. The last player checks what it has. */
async function joinOften(host: Host, port: number, count: number) {
  const joins: Awaited<ReturnType<typeof joinOnce>>[] = [];
  while (joins.length < count) joins.push(await joinOnce(host, port, joins.length === count - 1));
  return { time: median(joins.map((one) => one.time)), kilobytes: median(joins.map((one) => one.kilobytes)) };
}

async function sample(host: Host, scene: Scene, joins: Joins): Promise<Sample> {
  const link = await Link.open(host.port, SLOW_LINK);
  try {
    const costs: Sample["costs"] = await joinOften(host, host.port, joins.direct);
    const linkPort = Number(new URL(link.to("http://127.0.0.1")).port);
    if (joins.slow) costs.slow = (await joinOften(host, linkPort, joins.slow)).time;
    return { costs, answers: { parts: scene.blocks.length } };
  } finally {
    link.close();
    await host.stop();
  }
}

/** Colyseus is quickest on loopback as it comes, and sends least when it deflates. Each line takes its better figure. */
function linesOf(world: string, hasSlowLink: boolean, atLeast?: number): Line[] {
  const slow = { work: "The same at 4 Mbit/s", cost: "slow", unit: "ms", against: DEFLATING };
  return [
    { work: `Bytes to join ${world}`, cost: "kilobytes", unit: "kB", against: DEFLATING, atLeast },
    { work: "The same", cost: "kilobytes", unit: "kB" },
    { work: "Time until it is decoded", cost: "time", unit: "ms", atLeast },
    ...(hasSlowLink ? [slow] : []),
  ];
}

function joining(world: string, make: () => Scene, joins: Joins, atLeast?: number): Row {
  return {
    name: "join",
    lines: linesOf(world, joins.slow > 0, atLeast),
    sides() {
      const scene = make();
      return {
        Blockyard: async () => sample(await startBlockyard(scene), scene, joins),
        Colyseus: async () => sample(await startColyseus(scene, "none"), scene, { ...joins, slow: 0 }),
        [DEFLATING]: async () => sample(await startColyseus(scene, "deflate"), scene, { ...joins, direct: 1 }),
      };
    },
  };
}

const builtBy = (script: string, parts: number) => () =>
  sceneOf("run", `bench/colyseus/join/${script}.lua`, ...LONG_BUDGET, "--", `${parts}`);

const { PLACE } = process.env;

export const joinRows = PLACE
  ? [joining(basename(PLACE), () => sceneOf("import", PLACE), { direct: 21, slow: 1 })]
  : [
      joining("a town of 10,000 parts", builtBy("town", 10_000), { direct: 21, slow: 1 }, 2),
      { ...joining("a town of 100,000 parts", builtBy("town", 100_000), { direct: 5, slow: 1 }, 2), rounds: 1 },
      { ...joining("10,000 random parts", builtBy("random", 10_000), { direct: 21, slow: 1 }), rounds: 1 },
    ];
