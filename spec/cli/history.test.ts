import assert from "node:assert/strict";
import { test } from "node:test";
import { griefAndFlood } from "../support/floods";
import { probePack } from "../support/probe_pack";
import { serverFor, until } from "../support/server";

for (const by of ["arrow key", "service"] as const)
  test(`a flood by ${by} hides no deletion, and the rollback survives a kill`, async (t) => {
    await griefAndFlood(t, { by, blocks: 2500, seconds: 3, settings: { history_mb: 1 } });
  });

test("clear removes all that a player built, and unclear brings it back after a restart", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const [ana, ben] = [await enter("Ana"), await enter("José Luis")];
  for (const [i, guest] of [ana, ben, ben].entries()) {
    await guest.use("Put");
    guest.clickAt(40, 20 * i);
  }
  await until(() => ana.named("Block").length === 3);
  assert.match(await server.console("clear  JOSÉ luis"), /^2 instances .* unclear José Luis$/);
  await until(() => ana.named("Block").length === 1);
  assert.match(await server.console("clear José Luis"), /Nothing to clear/);
  assert.match(await server.console("clear Nobody"), /Nobody called/);
  assert.match(await server.console("history José Luis"), /the clearing of José Luis removed/);
  await server.restart();
  assert.match(await server.console("unclear José Luis"), /^2 changes undone/);
  assert.match(await server.console("unclear José Luis"), /Nothing to bring back/);
  await until(() => ana.named("Block").length === 3);
  assert.match(await server.console("rollback , 5"), /Name a player/);
  assert.match(await server.console("rollback ana ,José Luis  5"), /^3 changes undone/);
});

test("history takes a place as people type it, and explains what it cannot find", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const root = await enter("Root", server.admin);
  await root.use("Put");
  root.clickAt(40, 0);
  await until(() => root.named("Block").length === 1);
  await server.console("workspace['Root.reg'].Block:Destroy()");
  const removal = /the operator removed Root's Block \(\d+\) at \(40, 0, 0\)/;
  for (const topic of ["40 0 0", "(40, 0.5, -1)", "40,0,0", "60 0 0 25", "player: root", "Workspace"])
    assert.match(await server.console(`history ${topic}`), removal, topic);
  for (const [topic, answer] of [
    ["60 0 0", /holds no change/],
    ["40,5 0 0", /with a point/],
    ["40 0", /X, Y and Z/],
    ["40 0 1e99", /too large/],
    ["40 0 0 0", /radius/],
    ["pack:", /Name the pack/],
    ["Root.reg.Block", /history Workspace.Root.reg$/],
  ] as const)
    assert.match(await server.console(`history ${topic}`), answer);
  root.send(["aim", [40, 100, 0], [0, -1, 0]], ["console", "history"]);
  await until(() => root.all("output").some((line) => removal.test(line.text)));
});
