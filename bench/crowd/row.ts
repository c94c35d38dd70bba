// How long an edit takes to reach other players while a crowd walks and builds, and what that costs, beside Colyseus.
// CLICKS=N changes for how many seconds they do.
import { once } from "node:events";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";
import type { Vec3 } from "../../client/wire/messages";
import {
  FRAMES_PER_SECOND,
  lastPositionOf,
  middleOfCrowd,
  now,
  secondsSince,
  Timetable,
} from "../../spec/support/crowd";
import { cpuSeconds } from "../child";
import { built, percentile, type Row, type Sample } from "../measure";
import type { Host, Walker } from "./host";
import { Line } from "./line";
import { startBlockyard } from "./ours";
import { startColyseus } from "./theirs";
import type { Outcome, Seen } from "./watcher";

const PLAY = { clicksEach: Number(process.env.CLICKS) || 12, framesPerClick: FRAMES_PER_SECOND };
/** Nothing counts until everyone walks and builds, and compilers have warmed to it. */
const WARMING_MS = 3000;
/** After this, the news of the last joins has been read. */
const QUIET_MS = 500;
const FRAMES_PER_READ = 3;
const JOINING_AT_ONCE = 50;
const NEAR_STUDS = 100;

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The walkers' clients are garbage once they have joined, and collecting that later would hold up the load. */
function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
}

async function startWatcher(host: Host, name: string): Promise<Worker> {
  const worker = new Worker(resolve(built("crowd/watcher.mjs")), { workerData: host.watch(name) });
  await once(worker, "message");
  return worker;
}

async function askWhatWasSeen(watcher: Worker): Promise<Seen> {
  watcher.postMessage("finish");
  return (await once(watcher, "message"))[0];
}

/** A host writes to its players in or against the order in which they joined, so one watcher is first and one last. */
async function joinAll(host: Host, players: number, walkers: Walker[]): Promise<Worker[]> {
  const first = await startWatcher(host, "First");
  while (walkers.length < players) {
    const length = Math.min(JOINING_AT_ONCE, players - walkers.length);
    walkers.push(...(await Promise.all(Array.from({ length }, (_, index) => host.join(walkers.length + index, PLAY)))));
  }
  const last = await startWatcher(host, "Last");
  for (const name of ["First", "Last"]) await host.place(name, middleOfCrowd(players));
  return [first, last];
}

/** The host's CPU time and the bytes that pass both ways, from the end of the warming until the first player stops. */
async function meter(host: Host, lines: Line[]) {
  const read = () => ({
    time: now(),
    cpu: cpuSeconds(host.child),
    bytes: mean(lines.map((line) => line.bytes)),
  });
  const [from, to] = await Promise.all([sleep(WARMING_MS).then(read), sleep(PLAY.clicksEach * 1000).then(read)]);
  const elapsed = to.time - from.time;
  return {
    counts: (time: number) => time >= from.time && time < to.time,
    cpu: (100 * 1000 * (to.cpu - from.cpu)) / elapsed,
    kilobytes: (to.bytes - from.bytes) / elapsed,
  };
}

interface Click {
  seat: number;
  index: number;
  due: number;
  sent: number;
}

async function replay(timetable: Timetable, walkers: Walker[], lines: Line[]): Promise<Click[]> {
  const clicks: Click[] = [];
  await timetable.run((seat, frame) => {
    const { socket, messages } = walkers[seat] as Walker;
    for (const message of messages[frame] ?? []) socket.send(message);
    if (frame % FRAMES_PER_READ === 1) lines[seat]?.read();
    if (frame > 0 && frame % PLAY.framesPerClick === 0)
      clicks.push({ seat, index: frame / PLAY.framesPerClick - 1, due: timetable.dueAt(seat, frame), sent: now() });
  });
  return clicks;
}

/** From when the click was due until the last of the watchers had its block. */
function waitOf({ seat, index, due }: Click, seen: Seen[]): number {
  const wait = Math.max(...seen.map(({ arrivals }) => arrivals[seat]?.[index] ?? Number.NaN)) - due;
  if (!(wait > 0)) throw new Error("crowd: the blocks that arrived do not match the clicks.");
  return wait;
}

/** How long before each glance the player had been where the watcher saw it. */
function agesOf(glances: Seen["glances"], timetable: Timetable, [x, , z]: Vec3) {
  const ageOf = ({ time, seat, position }: Seen["glances"][number]) =>
    1000 * secondsSince(seat, position, timetable.frameAt(seat, time));
  const near = glances.filter(({ position }) => Math.hypot(position[0] - x, position[2] - z) < NEAR_STUDS);
  const ages = glances.map(ageOf);
  return { nearAge: mean(near.map(ageOf)), age: mean(ages), oldAge: percentile(ages, 99) };
}

async function play(host: Host, players: number, walkers: Walker[]): Promise<Sample> {
  const watchers = await joinAll(host, players, walkers);
  const positions = walkers.map((_, seat) => lastPositionOf(seat, PLAY));
  for (const watcher of watchers)
    watcher.postMessage({ blocks: players * PLAY.clicksEach, positions } satisfies Outcome);

  collectGarbage();
  await sleep(QUIET_MS);
  const lines = walkers.map((walker) => new Line(walker));
  const timetable = new Timetable(players, PLAY);
  const [allClicks, { counts, ...used }] = await Promise.all([replay(timetable, walkers, lines), meter(host, lines)]);
  const seen = await Promise.all(watchers.map(askWhatWasSeen));

  const clicks = allClicks.filter(({ due }) => counts(due));
  const waits = clicks.map((click) => waitOf(click, seen));
  const delays = clicks.map(({ due, sent }) => sent - due);
  const glances = seen.flatMap((one) => one.glances).filter(({ time }) => counts(time));
  const ages = agesOf(glances, timetable, middleOfCrowd(players));
  return {
    costs: {
      slow: percentile(waits, 99),
      usual: percentile(waits, 50),
      late: percentile(delays, 99),
      ...used,
      ...ages,
    },
    answers: { blocks: seen.flatMap(({ arrivals }) => arrivals.flat()).length },
  };
}

async function sample(host: Host, players: number): Promise<Sample> {
  const walkers: Walker[] = [];
  try {
    return await play(host, players, walkers);
  } finally {
    for (const { socket } of walkers) socket.terminate();
    await host.stop();
  }
}

function crowdOf(players: number, limit: number): Row {
  return {
    name: "crowd",
    rounds: 1,
    lines: [
      {
        work: `From an edit to other players, for 99% of edits, as ${players} walk and build`,
        cost: "slow",
        unit: "ms",
        limit,
      },
      { work: "The same", cost: "slow", unit: "ms", atMost: 1 },
      { work: "The same for half of the edits", cost: "usual", unit: "ms" },
      { work: "The load's own delay in sending, for 99% of edits", cost: "late", unit: "ms" },
      { work: "Host CPU, of one core", cost: "cpu", unit: "%", atLeast: 2 },
      { work: "Bytes to and from each player", cost: "kilobytes", unit: "kB/s", atLeast: 2 },
      { work: `The mean age of a position, for players within ${NEAR_STUDS} studs`, cost: "nearAge", unit: "ms" },
      { work: "The same for all players", cost: "age", unit: "ms" },
      { work: "The age of 99% of all positions", cost: "oldAge", unit: "ms" },
    ],
    sides: () => ({
      Blockyard: async () => sample(await startBlockyard(players), players),
      Colyseus: async () => sample(await startColyseus(), players),
    }),
  };
}

export const crowdRows = [crowdOf(200, 25), crowdOf(500, 50)];
