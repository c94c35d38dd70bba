// Serving a shared world to 50 players, beside Colyseus.
import { setTimeout as sleep } from "node:timers/promises";
import { residentMiB } from "../child";
import type { Line, Row, Sample } from "../measure";
import { Editing } from "./edits";
import { joinRows } from "./join/rows";
import { startBlockyard } from "./ours";
import { type Builder, fingerprint, type Host, PLAYERS } from "./scene";
import { startColyseus } from "./theirs";

/** A host writes to one of these two first, and to the other last. */
const isDecoding = (_: Builder, seat: number) => seat === 0 || seat === PLAYERS - 1;

function sidesOf(work: (host: Host) => Promise<Sample>): Row["sides"] {
  const on = (start: () => Promise<Host>) => async () => {
    const host = await start();
    return work(host).finally(host.stop);
  };
  return () => ({ Blockyard: on(startBlockyard), Colyseus: on(startColyseus) });
}

async function withEveryone(host: Host, work: (builders: Builder[]) => Promise<Sample["costs"]>): Promise<Sample> {
  const builders: Builder[] = [];
  for (let seat = 0; seat < PLAYERS; seat++) builders.push(await host.join(seat));
  for (const [seat, builder] of builders.entries()) if (!isDecoding(builder, seat)) builder.stopDecoding();
  await host.equip();
  const costs = await work(builders);
  const answers = { world: fingerprint(builders[0]?.positions() ?? []) };
  await Promise.all(builders.map((builder) => builder.leave()));
  return { costs, answers };
}

const waits = (rate: string): Line[] => [
  { work: "From sending until another player has it, for half of those edits", cost: `${rate} usual`, unit: "ms" },
  { work: "The same for 99% of them", cost: `${rate} worst`, unit: "ms" },
];

const edits: Row = {
  name: "edits",
  lines: [
    { work: "Host CPU for an edit, at 1,000 a second to 50 players", cost: "slow cpu", unit: "µs", atLeast: 2.5 },
    ...waits("slow"),
    { work: "Host CPU for an edit, at 10,000 a second", cost: "fast cpu", unit: "µs", atLeast: 2.5 },
    ...waits("fast"),
    { work: "Resident memory after those edits", cost: "memory", unit: "MiB" },
  ],
  sides: sidesOf((host) =>
    withEveryone(host, async (builders) => {
      const editing = new Editing(host, builders, builders.filter(isDecoding));
      const costs = async (name: string, perSecond: number, seconds: number) => {
        const { cpu, usual, worst } = await editing.run(perSecond, seconds);
        return { [`${name} cpu`]: cpu, [`${name} usual`]: usual, [`${name} worst`]: worst };
      };
      await editing.run(10_000, 1); // for a compiler to warm to it
      // Our store folds its journal about every 30,000 edits, so this run pays for that once.
      const fast = await costs("fast", 10_000, 3);
      return { ...fast, ...(await costs("slow", 1000, 1)), memory: residentMiB(host.child) };
    }),
  ),
};

const memory: Row = {
  name: "memory",
  lines: [{ work: "Resident memory with 10,000 parts and 50 players", cost: "memory", unit: "MiB", atLeast: 4 }],
  sides: sidesOf((host) => withEveryone(host, () => sleep(500).then(() => ({ memory: residentMiB(host.child) })))),
};

export const colyseusRows = [edits, ...joinRows, memory];
