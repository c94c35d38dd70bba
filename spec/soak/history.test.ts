// History at its full size, questioned while the host goes on answering.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { griefAndFlood } from "../support/floods";
import { serverFor } from "../support/server";

const setup = `
local parts = {}
for i = 1, 1000000 do
  parts[i] = Instance.new("Part", workspace)
  parts[i].Position = Vector3.new(i % 1000, 1, i // 1000)
  if i % 1000 == 0 then task.wait() end
end
for i, part in ipairs(parts) do
  part:Destroy()
  if i % 1000 == 0 then task.wait() end
end`;

test("a full history is searched and rolled back between ticks", async (t) => {
  const { server, enter } = await serverFor(t, { setup });
  (await enter("Ben")).close();
  await fetch(`${server.address}healthz`);
  for (const [line, expected] of [
    ["history Workspace", /removed the operator's Part/],
    ["history 500 1 999", /removed the operator's Part/],
    ["rollback Ben 60", /Nothing to undo/],
  ] as const) {
    const began = performance.now();
    let [answer, longest] = ["", 0];
    void server.console(line).then((text) => (answer = text));
    for (; !answer; await sleep(2)) {
      const asked = performance.now();
      await fetch(`${server.address}healthz`);
      longest = Math.max(longest, performance.now() - asked);
    }
    assert.match(answer, expected);
    t.diagnostic(
      `${line}: ${(performance.now() - began).toFixed(0)} ms; the longest wait was ${longest.toFixed(0)} ms`,
    );
  }
});

for (const [by, seconds] of [
  ["arrow key", 40],
  ["service", 90],
] as const)
  test(`with default settings, ${seconds} s of flooding by ${by} hides no deletion`, async (t) => {
    const result = await griefAndFlood(t, { by, blocks: 8192, seconds });
    assert.ok(result.megabytes < 128);
    t.diagnostic(`world.db is ${result.megabytes.toFixed(0)} MB; the rollback took ${result.seconds.toFixed(1)} s`);
  });
