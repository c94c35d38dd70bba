// A player who only watches, and notes when each block arrives. It has a thread of its own, so that its messages never
// wait behind those of the crowd.
import { parentPort, workerData } from "node:worker_threads";
import type { Node, Pose, Vec3 } from "../../client/wire/messages";
import { Replica } from "../../client/wire/replica";
import { now, seatAt, spotsOf } from "../../spec/support/crowd";
import { join, until } from "../../spec/support/server";

export interface Watch {
  link: string;
  name: string;
}

/** What a watcher must see in the end. It cannot if the host refused any commit or any move. */
export interface Outcome {
  blocks: number;
  positions: Vec3[];
}

/** By seat: when each of that player's blocks arrived. */
export type Arrivals = number[][];

class Stopwatch extends Replica {
  readonly arrivals: Arrivals = [];
  count = 0;

  override put(node: Node): void {
    const isNewBlock = node.properties.Name === "Part" && !this.committedNodes.has(node.id);
    super.put(node);
    if (!isNewBlock) return;
    const seat = seatAt((node.properties.CFrame as Pose).position);
    this.arrivals[seat] = [...(this.arrivals[seat] ?? []), now()];
    this.count++;
  }
}

const { link, name }: Watch = workerData;
const replica = new Stopwatch();
const guest = await join(link, name, { replica });
parentPort?.postMessage("joined");
parentPort?.once("message", async ({ blocks, positions }: Outcome) => {
  const roots = () => guest.named("HumanoidRootPart").map((root) => (root.properties.CFrame as Pose).position);
  await until(() => replica.count === blocks);
  await until(() => spotsOf(roots().filter((position) => seatAt(position) >= 0)) === spotsOf(positions));
  parentPort?.postMessage(replica.arrivals);
  process.exit();
});
