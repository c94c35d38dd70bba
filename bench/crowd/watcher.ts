// A player who only watches, with a whole client. It notes when each block arrives, and where it sees the others. It has
// a thread of its own, so that its messages never wait behind those of the crowd.
import { once } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { Vec3 } from "../../client/wire/messages";
import { now, seatAt } from "../../spec/support/crowd";
import { until } from "../../spec/support/server";
import type { Watch } from "./host";
import { watchBlockyard } from "./ours";
import { watchColyseus } from "./theirs";

/** It keeps no step with a tick or a move, so the glances fall at all moments between two poses. */
const GLANCE_MS = 7;
const SEATS_IN_GLANCE = 8;

/** What a watcher must see in the end. It cannot if the host refused any block or any move. */
export interface Outcome {
  blocks: number;
  /** By seat. */
  positions: Vec3[];
}

export interface Seen {
  /** By seat: when each of that player's blocks arrived. */
  arrivals: number[][];
  glances: { time: number; seat: number; position: Vec3 }[];
}

const port = parentPort as MessagePort;
const watch: Watch = workerData;
const seen: Seen = { arrivals: [], glances: [] };
let blocks = 0;

const sight = await (watch.side === "ours" ? watchBlockyard : watchColyseus)(watch, (position) => {
  const seat = seatAt(position);
  seen.arrivals[seat] = [...(seen.arrivals[seat] ?? []), now()];
  blocks++;
});
port.postMessage("joined");

const outcome: Outcome = (await once(port, "message"))[0];
const positionOf = (seat: number): Vec3 => sight.positionOf(seat) ?? [0, 0, 0];
setInterval(() => {
  for (let i = 0; i < SEATS_IN_GLANCE; i++) {
    const seat = seen.glances.length % outcome.positions.length;
    seen.glances.push({ time: now(), seat, position: positionOf(seat) });
  }
}, GLANCE_MS);

await once(port, "message");
await until(() => blocks === outcome.blocks, 5);
const isAt = (position: Vec3, seat: number) =>
  positionOf(seat).every((seen, axis) => Math.abs(seen - Math.fround(position[axis] ?? 0)) <= (sight.tolerance ?? 0));
await until(() => outcome.positions.every(isAt), 5);
port.postMessage(seen);
process.exit();
