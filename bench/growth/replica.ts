// What a large world costs a page, without the drawing itself: the page's code runs in Node, whose engine is Chromium's.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { ShaderMaterial, Vector3 } from "three";
import { type BatchStage, Chunks } from "../../client/draw/chunks";
import { Districts } from "../../client/draw/districts";
import { Scenery } from "../../client/world/scenery";
import { scatter } from "../../spec/support/probe_pack";
import { Guest, startServer, until } from "../../spec/support/server";
import type { Sample } from "../measure";

const FRAME_SECONDS = 1 / 60;
const SURFACE = new ShaderMaterial();
const noStage = (): BatchStage => ({
  surfaces: { for: () => SURFACE },
  districts: new Districts(SURFACE),
  shadows: { invalidate() {} },
});

/** What the script holds, after a collection. The module's memory is not in it. */
function scriptBytes(): number {
  setFlagsFromString("--expose-gc");
  // The second collection waits for the first to free its buffers.
  runInNewContext("gc(); gc()");
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Does what frames do until the world has come: fills the batches, and looks for the floor. */
async function load(guest: Guest, chunks: Chunks, parts: number): Promise<void> {
  const scenery = new Scenery(guest.view, (id, part) => chunks.set(id, part));
  await until(() => {
    scenery.catchUp(FRAME_SECONDS);
    scenery.obstacles.near(new Vector3(), 5);
    return guest.loaded && chunks.partCount > parts;
  }, 300);
}

export async function holdWorld(parts: number): Promise<Sample> {
  const server = await startServer({ setup: scatter(parts) });
  const before = scriptBytes();
  const guest = new Guest(server.invite, "Ana");
  try {
    const delay = monitorEventLoopDelay();
    const drawn = [new Chunks(noStage())];
    delay.enable();
    await load(guest, drawn[0] as Chunks, parts);
    delay.disable();
    const withBatches = scriptBytes();
    drawn.pop();
    const without = scriptBytes();
    const replica = (guest.view.memoryBytes + without - before) / 1e6;
    return { costs: { replica, batches: (withBatches - without) / 1e6, pause: delay.max / 1e6 }, answers: {} };
  } finally {
    guest.close();
    await server.stop();
  }
}
