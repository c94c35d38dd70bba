// What a player does reaches the server once, and the page says truly what has, over links that fail.
import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { folder, output } from "../support/binary";
import { type LinkOptions, linkFor } from "../support/link";
import { probePack, scatter } from "../support/probe_pack";
import { type Guest, type ServerOptions, serverFor, until } from "../support/server";

/** Ana is an admin with the tool Put, behind a link. Ben is connected directly. */
async function world(t: TestContext, options: ServerOptions = {}, linkOptions: LinkOptions = {}) {
  const { server, enter } = await serverFor(t, { packs: [probePack()], ...options });
  const link = await linkFor(t, server, linkOptions);
  const [ana, ben] = [await enter("Ana", link.to(server.admin)), await enter("Ben")];
  await ana.use("Put");
  const blocks = async () => Number(await server.console('#workspace["Ana.reg"]:GetChildren()'));
  return { server, link, ana, ben, blocks };
}

const said = (guest: Guest) => guest.all("chat").flatMap((chat) => (chat.from ? [chat.text] : []));
const notices = (guest: Guest) => guest.all("chat").flatMap((chat) => (chat.from ? [] : [chat.text]));
const saveState = (guest: Guest) => guest.last("saved")?.state;
const becomes = (guest: Guest, status: string) => until(() => guest.connection.status === status);
const settles = (guest: Guest) => until(() => !guest.connection.hasUnsent && saveState(guest) === "saved");

function modelFile(): Uint8Array {
  const cwd = folder({ "make.lua": 'Instance.new("Part", Instance.new("Model", workspace)).Name = "Dropped"' });
  output(["run", `${cwd}/make.lua`, "--world", `${cwd}/world`]);
  output(["export", `${cwd}/model.rbxmx`, "--world", `${cwd}/world`]);
  return readFileSync(`${cwd}/model.rbxmx`);
}

test("edits, chat, commands, files, trust and a new name wait while the link is down, and arrive once", async (t) => {
  const { server, link, ana, ben } = await world(t);
  link.unplug();
  await becomes(ana, "offline");
  ana.clickAt(40, 0);
  assert.deepEqual([ana.named("Block").length, saveState(ana), ana.connection.hasUnsent], [1, "unsent", true]);
  ana.send(["chat", "kept"], ["console", "runs = (runs or 0) + 1"], ["trust", ben.last("welcome")?.id ?? 0, true]);
  ana.send(["aim", [80, 100, 0], [0, -1, 0]], ["upload", "model.rbxmx", modelFile()], ["rename", "Anna"]);
  ana.send(["aim", [-80, 100, 0], [0, -1, 0]]);
  link.release();
  await settles(ana);
  await until(() => ben.last("players")?.players.some((player) => player.name === "Anna"));
  assert.deepEqual([said(ben), ben.named("Block").length, ben.named("Dropped").length], [["kept"], 1, 1]);
  assert.equal(await server.console('runs, workspace:FindFirstChild("Dropped", true).Position.X'), "1\t80.0");
  assert.ok(ana.last("players")?.players.find((player) => player.name === "Ben")?.trusted);
  const states = ana.all("saved").map((saved) => saved.state);
  assert.deepEqual(states, ["unsent", "saving", "saved"]);
});

test("what was handled is not done again, and answers that went into a dead link come once", async (t) => {
  const { server, link, ana, ben, blocks } = await world(t);
  ben.send(["chat", "before"]);
  await until(() => said(ana).length === 1);
  link.hold("down");
  ana.clickAt(40, 0);
  ana.send(["console", "runs = (runs or 0) + 1 print(runs)"], ["rename", "Ben"], ["chat", "hello"]);
  await until(() => said(ben).length === 2);
  link.cut("page");
  link.release();
  await settles(ana);
  link.cut();
  await until(() => ana.all("welcome").length === 3);
  ben.send(["chat", "after"]);
  await until(() => said(ana).includes("after"));
  assert.deepEqual(said(ana), ["before", "hello", "after"]);
  assert.deepEqual([ana.all("output").map((line) => line.text), await server.console("runs")], [["1"], "1"]);
  assert.equal(ana.all("profile").filter((profile) => profile.problem).length, 1);
  assert.equal(await blocks(), 1);
});

test("over a link that is cut at random, every line and block arrives once and in order", async (t) => {
  const { link, ana, ben, blocks } = await world(t, { settings: { chat_lines_per_second: 1000 } }, { roundTripMs: 30 });
  let seed = 7;
  const random = (below: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const lines = Array.from({ length: 40 }, (_, i) => `line ${i}`);
  for (const [i, line] of lines.entries()) {
    ana.clickAt(40 + 5 * i, 0);
    ana.send(["chat", line]);
    await sleep(random(40));
    if (i % 4 < 3) continue;
    link.cut(random(2) ? "page" : "both");
    await until(() => !ana.connection.hasUnsent);
  }
  await until(() => said(ana).length >= lines.length && said(ben).length >= lines.length);
  assert.deepEqual([said(ana), said(ben), await blocks(), ana.all("refusal")], [lines, lines, lines.length, []]);
});

test("a killed server loses no edit that the page still holds, and a refused one is not tried again", async (t) => {
  const { server, ana, blocks } = await world(t);
  ana.clickAt(40, 0);
  await settles(ana);
  server.limitFiles(0);
  ana.clickAt(50, 0);
  await until(() => saveState(ana) === "failing");
  ana.clickAt(60, 0);
  await until(() => ana.last("refusal") && ana.named("Block").length === 2);
  await server.stop("SIGKILL");
  await until(() => saveState(ana) === "unsent");
  await server.start();
  await settles(ana);
  assert.deepEqual([await blocks(), ana.all("refusal").length], [2, 1]);
  await server.stop("SIGKILL");
  await server.start();
  await until(() => ana.all("welcome").length === 3 && ana.loaded);
  assert.deepEqual([await blocks(), ana.named("Block").length, saveState(ana)], [2, 2, "saved"]);
});

test("an undo that was not saved is sent again too", async (t) => {
  const { server, link, ana, blocks } = await world(t);
  ana.clickAt(40, 0);
  await settles(ana);
  server.limitFiles(0);
  link.hold();
  ana.clickAt(50, 0);
  ana.send(["undo"]);
  link.release();
  await until(() => saveState(ana) === "failing" && ana.named("Block").length === 1);
  await server.stop("SIGKILL");
  await server.start();
  await settles(ana);
  assert.deepEqual([await blocks(), ana.all("refusal")], [1, []]);
});

test("trust, a new name and a new link are not called saved until they are, and outlast a kill", async (t) => {
  const { server, ana, ben } = await world(t);
  ana.clickAt(40, 0);
  await settles(ana);
  const oldLink = await ana.personalLink();
  server.limitFiles(0);
  ana.send(["trust", ben.last("welcome")?.id ?? 0, true], ["relink"], ["rename", "Anna"]);
  await until(() => ana.last("profile")?.name === "Anna");
  assert.notEqual(saveState(ana), "saved");
  await server.stop("SIGKILL");
  await server.start();
  await until(() => ana.all("welcome").length === 2 && ana.loaded);
  await settles(ana);
  await until(() => ana.last("players")?.players.find((player) => player.name === "Ben")?.trusted);
  assert.equal(ana.last("profile")?.name, "Anna");
  assert.notEqual(await ana.personalLink(), oldLink);
});

test("a file is not placed twice if history had it saved between two ticks, and the server is then killed", async (t) => {
  const { server, link, ana } = await world(t, { settings: { save_interval: 1 } });
  link.hold("up");
  ana.send(["aim", [80, 100, 0], [0, -1, 0]], ["upload", "model.rbxmx", modelFile()], ["console", "history Ana"]);
  ana.send(["console", "for _ = 1, 1e7 do end"]);
  await sleep(2200);
  link.release();
  await until(() => ana.last("output"));
  await server.stop("SIGKILL");
  await server.start();
  await until(() => ana.all("welcome").length === 2 && ana.loaded);
  await ana.answered();
  assert.equal(ana.named("Dropped").length, 1);
});

test("a host that has forgotten the visit is sent no commit, and the player is told", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const first = await enter("Ana");
  first.close();
  await server.stop();
  cpSync(server.world, `${server.world}.backup`, { recursive: true });
  await server.start();
  const ana = await enter("Ana", server.invite, { storage: first.storage });
  await ana.use("Put");
  await server.stop();
  await becomes(ana, "offline");
  ana.clickAt(40, 0);
  ana.send(["chat", "still sent"]);
  rmSync(server.world, { recursive: true });
  cpSync(`${server.world}.backup`, server.world, { recursive: true });
  await server.start();
  await until(() => ana.loaded && said(ana).length === 1);
  assert.match(notices(ana).join(), /no longer knows of your visit, so your last edit/);
  assert.equal(ana.named("Block").length, 0);
  await ana.use("Put");
  ana.clickAt(50, 0);
  await settles(ana);
  assert.equal(await server.console('#workspace["Ana.reg"]:GetChildren()'), "1");
});

test("a backlog is neither refused as too fast nor dropped as a flood", async (t) => {
  const settings = { commits_per_second: 20, commit_burst: 6, inputs_per_second: 10 };
  const { server, link, ana, blocks } = await world(t, { settings });
  link.hold();
  for (let i = 0; i < 24; i++, await sleep(60)) ana.clickAt(40 + 5 * i, 0);
  for (let i = 0; i < 40; i++) ana.send(["console", "runs = (runs or 0) + 1"]);
  link.release();
  await settles(ana);
  assert.deepEqual([ana.all("refusal"), ana.all("welcome").length], [[], 1]);
  assert.deepEqual([await blocks(), await server.console("runs")], [24, "40"]);
});

test("what is too large or too much is turned down in words, and a commit is taken back", async (t) => {
  const { link, ana, blocks } = await world(t, { settings: { upload_mb: 1 } });
  ana.send(["console", "x".repeat(70_000)], ["upload", "big.rbxm", new Uint8Array(2 ** 20 + 1)]);
  link.unplug();
  await becomes(ana, "offline");
  for (let i = 0; i < 4000; i++) ana.send(["trust", 0, true]);
  ana.clickAt(40, 0);
  assert.deepEqual(notices(ana), [
    "A command was not sent: it is too large.",
    "big.rbxm is larger than this world's limit of 1 MB.",
    "An edit was not sent: too much is waiting already.",
  ]);
  assert.equal(ana.named("Block").length, 0);
  link.release();
  await until(() => !ana.connection.hasUnsent);
  assert.deepEqual([await blocks(), ana.all("welcome").length], [0, 2]);
});

test("silence is noticed within 5 s, and ends with no reconnect; a quiet link costs next to nothing", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const link = await linkFor(t, server);
  const [ana, ben] = [await enter("Ana", link.to(server.invite)), await enter("Ben")];
  await sleep(1500);
  const [before, { ticks_total }] = [link.sent, await server.metrics()];
  await sleep(4500);
  assert.deepEqual([ana.connection.status, link.sent.up - before.up], ["online", 0]);
  assert.ok(link.sent.down - before.down < 20 && (await server.metrics()).ticks_total - ticks_total < 5);

  await ana.use("Put");
  link.hold();
  const began = performance.now();
  ana.clickAt(40, 0);
  assert.equal(saveState(ana), "saving");
  await becomes(ana, "silent");
  assert.ok(performance.now() - began < 5000);
  assert.equal(saveState(ana), "unsent");
  ana.send(["chat", "into silence"]);
  link.release();
  await settles(ana);
  await until(() => said(ben).length === 1);
  assert.deepEqual([ana.connection.status, ana.all("welcome").length], ["online", 1]);
});

test("a long upload, a long answer and a busy page are not silence", async (t) => {
  const { server, link, ana } = await world(t, {}, { bitsPerSecond: 400_000 });
  const statuses = new Set<string>();
  const watch = setInterval(() => statuses.add(ana.connection.status), 20);
  t.after(() => clearInterval(watch));
  const before = link.sent.down;
  ana.send(["console", 'for i = 1, 70 do print(("x"):rep(4000)) end'], ["upload", "a.rbxm", new Uint8Array(280_000)]);
  await until(() => ana.last("refusal"));
  assert.ok(link.sent.down - before > 250_000);
  for (const end = performance.now() + 4600; performance.now() < end; );
  await sleep(1000);
  assert.deepEqual([...statuses], ["online"]);
  assert.doesNotMatch(server.log, /dropped/);
});

test("on a narrow link, chat overtakes a flood of changes, and the world still arrives", async (t) => {
  const { server, ana, ben } = await world(t, {}, { roundTripMs: 40, bitsPerSecond: 4e6 });
  const wanted = ana.view.count + 10_000;
  await server.console(scatter(10_000).replaceAll("\n", " "));
  await sleep(300);
  const began = performance.now();
  ben.send(["chat", "now"]);
  await until(() => said(ana).length === 1);
  assert.ok(performance.now() - began < 400 && ana.view.count < wanted);
  await until(() => ana.view.count >= wanted);
});
