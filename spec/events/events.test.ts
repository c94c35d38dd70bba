import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { folder, output } from "../support/binary";
import { linkFor } from "../support/link";
import { type Guest, type ServerOptions, serverFor, until } from "../support/server";
import { aimAt, type Cast, order, outputOf, steps, walk } from "./scenario";

const PACK = "spec/events/pack";

const stageFor = (t: TestContext, options: ServerOptions = {}) =>
  serverFor(t, { packs: [PACK], args: ["--trust"], ...options });

/** Does something, and returns the next `count` lines that the player's tools print. */
async function linesAfter(guest: Guest, count: number, action: () => unknown): Promise<string[]> {
  const start = outputOf(guest).length;
  await action();
  await until(() => outputOf(guest).length >= start + count).catch(() =>
    assert.fail(`Wanted ${count} lines, but got: ${outputOf(guest).slice(start).join("; ")}`),
  );
  return outputOf(guest).slice(start);
}

const answer = (guest: Guest, name: string, count = 1) => linesAfter(guest, count, () => order(guest, name));

/** Returns once the probe runs, and the server knows what it listens to. */
async function ready(guest: Guest): Promise<Guest> {
  await until(() => outputOf(guest).some((line) => line.includes("CharacterAdded")));
  await order(guest, "echo");
  await until(() => outputOf(guest).some((line) => line.startsWith("Echo")));
  return guest;
}

test("in a spec, the probe prints what the scenario says", () => {
  const lines = steps.map(
    ({ sim }) => `${sim} task.wait(1) sim.advance(100000) print("> " .. table.concat(ana:output(), "|")) ana:refusal()`,
  );
  const spec = folder({ "probe_spec.lua": `it("runs", function() local ana, bo\n${lines.join("\n")}\nend)` });
  const printed = output(["spec", join(spec, "probe_spec.lua"), "--pack", PACK]).split("\n");
  assert.deepEqual(
    printed.filter((line) => line.startsWith("> ")),
    steps.map(({ says }) => `> ${says.join("|")}`),
  );
});

test("in a page, the probe prints the same", async (t) => {
  const { server, enter } = await stageFor(t);
  const link = await linkFor(t, server, { roundTripMs: 100 });
  const cast = { enter: (name, admin) => enter(name, link.to(admin ? server.admin : server.invite)) } as Cast;
  const expected: string[] = [];
  for (const { page, says } of steps) {
    await page(cast);
    expected.push(...says);
    await until(() => outputOf(cast.ana).length >= expected.length).catch(() => {});
    assert.deepEqual(outputOf(cast.ana), expected);
  }
});

test("nothing fires for a player who was there already", async (t) => {
  const { server, enter } = await stageFor(t);
  await ready(await enter("Ana", server.admin));
  assert.deepEqual(outputOf(await ready(await enter("Bo"))), [
    "Ana admin true character Ana",
    "Bo admin false character nil",
    "Bo CharacterAdded Bo",
    "Echo 1 2.0 Bo",
  ]);
});

test("a LocalScript that a character has on arrival runs once", async (t) => {
  const guest = await ready(await (await stageFor(t)).enter("Scripted"));
  await until(() => outputOf(guest).includes("In\tScripted"));
  await answer(guest, "echo");
  assert.equal(outputOf(guest).filter((line) => line.startsWith("In")).length, 1);
});

test("pointing and the passing of time send nothing, until the hover changes", async (t) => {
  const { server, enter } = await stageFor(t);
  const link = await linkFor(t, server);
  const ana = await ready(await enter("Ana", link.to(server.invite)));
  assert.deepEqual(await linesAfter(ana, 1, () => ana.send(aimAt(10, 0))), ["ClickDetector MouseHoverEnter Ana"]);
  const before = link.sent;
  for (let i = 0; i < 100; i++) {
    ana.send(aimAt(10 + i / 1000, 0));
    await sleep(10);
  }
  const keepAliveBytes = 60;
  assert.ok(link.sent.up - before.up <= keepAliveBytes, `${link.sent.up - before.up} bytes went up`);
  assert.ok(link.sent.down - before.down <= keepAliveBytes, `${link.sent.down - before.down} bytes came down`);
  assert.deepEqual(await answer(ana, "time"), ["Time true true true"]);
  assert.deepEqual(await linesAfter(ana, 1, () => ana.send(aimAt(20, 0))), ["ClickDetector MouseHoverLeave Ana"]);
});

test("with the link held, the player's own position and the world's limits decide a commit", async (t) => {
  const { server, enter } = await stageFor(t, { settings: { reach: 40 } });
  const link = await linkFor(t, server);
  const ana = await ready(await enter("Ana", link.to(server.invite)));
  link.hold();
  walk(ana, [0, 3.5, 3]);
  assert.deepEqual(await answer(ana, "where"), ["At 0 3 0.0"]);
  assert.deepEqual(await answer(ana, "far", 2), ["Far That is more than 40 studs away from you", "Far nil"]);
  link.release();
  await until(async () => (await server.console("lua print(#workspace['Ana.reg']:GetChildren())")) === "1");
});

test("the server's late word of a stop does not show a tool its player stepping back", async (t) => {
  const { server, enter } = await stageFor(t);
  const link = await linkFor(t, server);
  const ana = await ready(await enter("Ana", link.to(server.invite)));
  await answer(ana, "follow");
  walk(ana, [0, 3.5, 2]);
  await until(async () => (await server.console("lua print(workspace.Ana.PrimaryPart.Position.Z)")) === "2.0");
  const start = outputOf(ana).length;
  link.hold();
  walk(ana, [0, 3.5, 4]);
  await sleep(600);
  link.hold("up");
  await sleep(200);
  link.release();
  assert.deepEqual(new Set(outputOf(ana).slice(start)), new Set(["Z 4.0"]));
});

test("a move that the server refuses is taken back in the page", async (t) => {
  const ana = await ready(await (await stageFor(t)).enter("Ana"));
  const places = ana.all("place").length;
  walk(ana, [900, 3.5, 0]);
  await until(() => ana.all("place").length > places);
  await answer(ana, "echo");
  assert.deepEqual(await answer(ana, "where"), ["At 0 0 0.0"]);
});

test("the page follows a lock, and an admin's loss of power", async (t) => {
  const { server, enter } = await stageFor(t);
  const [ana, bo] = [await ready(await enter("Ana")), await ready(await enter("Bo", server.admin))];
  await answer(ana, "build", 2);
  const verdicts = async () => {
    for (const guest of [ana, bo]) await answer(guest, "echo");
    return [...(await answer(ana, "canEdit")), ...(await answer(bo, "canEdit"))];
  };
  await server.console("lock");
  assert.deepEqual(await verdicts(), ["CanEdit false An admin has locked building", "CanEdit true nil"]);
  await server.console("unlock");
  await server.console("relink admin");
  assert.deepEqual(await verdicts(), ["CanEdit true nil", "CanEdit false Block belongs to Ana, and is protected"]);
  assert.deepEqual(await answer(ana, "players", 2), ["Ana Ana Ana false true 5", "Bo Bo Bo false false 5"]);
});

test("after a cut link a tool hears what it heard before, and who came and went", async (t) => {
  const { server, enter } = await stageFor(t);
  const link = await linkFor(t, server, { roundTripMs: 100 });
  const bo = await ready(await enter("Bo"));
  const ana = await ready(await enter("Ana", link.to(server.invite)));
  const missed = await linesAfter(ana, 6, async () => {
    link.unplug();
    bo.close();
    await ready(await enter("Cy"));
    link.release();
  });
  assert.deepEqual(missed.sort(), [
    "Ana CharacterAdded Ana",
    "Ana CharacterRemoving Ana",
    "Bo CharacterRemoving Bo",
    "Cy CharacterAdded Cy",
    "Cy admin false character nil",
    "Players PlayerRemoving Bo",
  ]);
  assert.deepEqual(await linesAfter(ana, 1, () => ana.send(["chat", "back"])), ["Ana Chatted back"]);
  assert.deepEqual(await answer(ana, "ring"), ["Bell rang Lever nil nil 2 1, 2, 3"]);
  assert.deepEqual(await answer(ana, "echo"), ["Echo 1 2.0 Ana"]);
});

test("a player who gets another's serial number in a restored world is not taken for that player", async (t) => {
  const { server, enter } = await stageFor(t);
  const link = await linkFor(t, server);
  const ana = await ready(await enter("Ana", link.to(server.invite)));
  link.unplug();
  await server.stop();
  cpSync(server.world, `${server.world}.backup`, { recursive: true });
  await server.start();
  const bo = await ready(await enter("Bo"));
  link.release();
  await until(() => outputOf(ana).includes("Bo CharacterAdded Bo"));
  link.unplug();
  bo.close();
  await server.stop();
  cpSync(`${server.world}.backup`, server.world, { recursive: true });
  await server.start();
  await ready(await enter("Cy"));
  link.release();
  await until(() => outputOf(ana).includes("Cy CharacterAdded Cy"), 10).catch(() => {});
  const comings = outputOf(ana).filter((line) => /^Players PlayerRemoving|^Cy admin/.test(line));
  assert.deepEqual(comings.sort(), ["Cy admin false character nil", "Players PlayerRemoving Bo"]);
});

test("a question that a tool asked while the link was down is answered", async (t) => {
  const { server, enter } = await stageFor(t);
  const link = await linkFor(t, server, { roundTripMs: 100 });
  const ana = await ready(await enter("Ana", link.to(server.invite)));
  link.unplug();
  await order(ana, "echo");
  link.release();
  await until(() => outputOf(ana).filter((line) => line.startsWith("Echo")).length === 2, 15);
});

test("world time goes back with a server that lost it", async (t) => {
  const { server, enter } = await stageFor(t);
  const ana = await ready(await enter("Ana"));
  await server.console('lua game:GetService("Clock").UnitSeconds = 0.001');
  await sleep(1500);
  await server.stop("SIGKILL");
  const places = ana.all("place").length;
  await server.start();
  await until(() => ana.all("place").length > places && ana.loaded);
  ana.send(["tool", "Probe", false], ["tool", "Probe", true]);
  await until(async () => (await answer(ana, "time")).includes("Time true true true"));
});

test("a flood of events is cut short, and the player is told", async (t) => {
  // Under the sanitizers, the service may need more than its usual time to fire 3 MB.
  const ana = await ready(await (await stageFor(t, { settings: { budget_ms: 2000 } })).enter("Ana"));
  assert.deepEqual(await answer(ana, "flood"), ["The flood ended"]);
  await until(() => ana.all("chat").some(({ text }) => text.startsWith("Your tools have missed some events")));
});

test("a block that was built, selected and downloaded while the link was down arrives as a file", async (t) => {
  const { server, enter } = await stageFor(t);
  const link = await linkFor(t, server);
  const ana = await ready(await enter("Ana", link.to(server.invite)));
  link.unplug();
  await answer(ana, "build");
  await ana.use("Move");
  ana.clickAt(20, 20);
  ana.send(["download"]);
  link.release();
  const { bytes } = await until(() => ana.last("download"));
  ana.send(aimAt(-40, 60), ["upload", "block.rbxmx", bytes]);
  await until(() => ana.named("Block").length === 2);
  const where = 'lua print(workspace["Ana.reg"]:GetChildren()[2].Position)';
  assert.equal(await server.console(where), "-40, 0.6, 60");
});
