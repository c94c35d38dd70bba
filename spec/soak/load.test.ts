import assert from "node:assert/strict";
import { test } from "node:test";
import { runLoad } from "../support/load";

test("200 players walk and build at once among 1,000,000 parts, at 60 ticks a second", async (t) => {
  const phases = await runLoad(t, { players: 200, parts: 1_000_000, rounds: 20, roundSeconds: 0.5 });
  t.diagnostic(JSON.stringify(phases));
  assert.ok(phases.joining.ticksPerSecond > 57 && phases.building.ticksPerSecond > 57);
});
