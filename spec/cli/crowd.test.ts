// This counts the host's rests and bytes, never its time, so a busy machine cannot fail it. `make bench ROW=crowd` is timed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Section, sectionsOf } from "../../client/wire/protocol";
import { type Guest, type Server, serverFor, until } from "../support/server";

/** Stops the host while `send` runs, so that all of it is waiting. Returns the rests taken until `inputs` were read. */
async function restsToRead(server: Server, inputs: number, send: () => void): Promise<number> {
  const before = await server.metrics();
  server.child.kill("SIGSTOP");
  send();
  server.child.kill("SIGCONT");
  const after = await until(async () => {
    const metrics = await server.metrics();
    return metrics.inputs_total! >= before.inputs_total! + inputs ? metrics : undefined;
  });
  return after.rests_total! - before.rests_total!;
}

test("the host does not rest while other players' input is waiting", async (t) => {
  const { server, enter, guests } = await serverFor(t);
  while (guests.length < 60) await enter(`P${guests.length}`);
  const rests = await restsToRead(server, guests.length, () => {
    for (const guest of guests) guest.send(["move", [0, 100, 0], 0, false, 0]);
  });
  assert.ok(rests <= 3, `${rests} rests`);
});

test("a download takes few writes, as a busy host rests between them", async (t) => {
  const { server } = await serverFor(t);
  const writes = () => Number(readFileSync(`/proc/${server.child.pid}/io`, "utf8").match(/^syscw: (\d+)/m)?.[1]);
  const before = writes();
  const response = await fetch(`${server.address}runtime.wasm`);
  await response.arrayBuffer();
  const bytesEach = Number(response.headers.get("content-length")) / (writes() - before);
  assert.ok(bytesEach > 2 ** 14, `${bytesEach} bytes in a write`);
});

test("a join or a leave costs the others a few bytes for each player, and leaves their lists whole", async (t) => {
  const { enter, guests } = await serverFor(t);
  while (guests.length < 30) await enter(`Player number ${guests.length}`);
  const [ana, ben] = guests as [Guest, Guest];
  const listed = () => ana.last("players")?.players ?? [];
  ana.send(["trust", ben.last("welcome")!.id, true]);
  await until(() => listed().length === 30 && listed()[1]?.trusted);
  const before = listed();
  const lengths: number[] = [];
  ana.socket.on("message", (data: ArrayBuffer) => {
    for (const [kind, section] of sectionsOf(new Uint8Array(data)))
      if (kind === Section.control) lengths.push(section.length);
  });

  const zed = await enter("Zed");
  await until(() => listed().length === 31);
  assert.deepEqual(listed(), [...before, { id: zed.last("welcome")!.id, name: "Zed", admin: false, trusted: false }]);
  zed.close();
  await until(() => listed().length === 30);
  assert.deepEqual(listed(), before);
  assert.ok(lengths.length >= 2 && Math.max(...lengths) < 150, `sections of ${lengths} bytes`);
});
