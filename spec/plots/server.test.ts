// Plots on a real server, with the page's runtime as each player.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output } from "../support/binary";
import { linkFor } from "../support/link";
import { daysAgo } from "../support/past";
import { item, xmlFile } from "../support/roblox";
import { type Guest, type Server, serverFor, until } from "../support/server";
import { checkPagesAgainstServer, RACE_WORLD } from "../support/simulation/races";
import { fieldOf } from "../support/tools";

const press = async (guest: Guest, name: string) =>
  guest.send(["field", (await until(() => fieldOf(guest, name))).window, name, true]);
const hears = (guest: Guest, pattern: RegExp) => until(() => guest.all("chat").some(({ text }) => pattern.test(text)));
const shows = (guest: Guest, pattern: RegExp) => until(() => pattern.test(`${fieldOf(guest, "Status")?.value}`));
const listed = async (server: Server) => (await server.console("plots")).replace(/#\d+ of /g, "").split("\n");

async function pointOut(guest: Guest, x: number, z: number, status: RegExp) {
  await guest.use("Plot");
  guest.clickAt(x, z);
  await shows(guest, status);
}

async function askFor(guest: Guest, x: number, z: number) {
  await pointOut(guest, x, z, /is free/);
  await press(guest, "Claim");
}

async function claim(guest: Guest, x: number, z: number) {
  await askFor(guest, x, z);
  await shows(guest, /^Your plot/);
}

async function giveUp(guest: Guest, x: number, z: number) {
  await pointOut(guest, x, z, /^Your plot/);
  await press(guest, "Give up");
  await press(guest, "Give it up");
  await guest.answered();
}

/** Returns the refusal, if there is one. */
async function build(guest: Guest, x: number, z: number): Promise<string> {
  const before = guest.all("refusal").length;
  await guest.use("Build");
  guest.clickAt(x, z);
  await guest.answered();
  return guest.all("refusal")[before]?.message ?? "built";
}

test("a plot follows trust and a new name, stops a dropped file, and outlasts a restart and a backup", async (t) => {
  const { server, enter } = await serverFor(t, RACE_WORLD);
  const [ana, ben] = [await enter("Ana"), await enter("Ben")];
  await claim(ana, 100, 100);
  await pointOut(ben, 100, 100, /Ana's plot. You cannot/);
  ben.send(["upload", "crate.rbxmx", Buffer.from(xmlFile(item("Part", "Crate")))]);
  await until(() => ben.last("refusal")?.message.includes("Ana's plot"));
  const id = Number(await server.console("lua print(game.Players.Ben.UserId)"));
  ana.send(["trust", id, true]);
  await shows(ben, /You can build/);
  assert.equal(await build(ben, 100, 100), "built");
  ana.send(["trust", id, false]);
  await server.console("rename Ana: Anna");
  await pointOut(ben, 108, 108, /Anna's plot. You cannot/);
  await checkPagesAgainstServer(server, [ana, ben]);

  await server.restart();
  const backup = join(folder(), "backup");
  output(["backup", backup, "--world", server.world]);
  const restored = await serverFor(t, { world: backup });
  assert.deepEqual(await listed(restored.server), ["Anna: 32 x 32 at X 100, Z 100", "1 plot; plots are allowed"]);
  assert.match(await build(await restored.enter("Cy"), 108, 108), /in Anna's plot\. To build there, ask Anna/);
});

test("when claims and blocks cross, the first to arrive wins and the pages agree", async (t) => {
  const { server, enter } = await serverFor(t, RACE_WORLD);
  const link = await linkFor(t, server);
  const [ana, ben] = [await enter("Ana", link.to(server.invite)), await enter("Ben")];
  await until(() => ana.last("place"));
  link.hold();
  await askFor(ana, 108, 100);
  await askFor(ana, 200, 200);
  await ana.use("Build");
  ana.clickAt(90, 90);
  await until(() => ana.named("Part").length === 1);
  await claim(ben, 100, 100);
  assert.equal(await build(ben, 200, 200), "built");
  link.release();
  await hears(ana, /did not get that plot. That overlaps Ben's plot/);
  await hears(ana, /did not get that plot. Ben has built there/);
  await until(() => ana.last("refusal")?.message.includes("Ben's plot"));
  assert.deepEqual(await listed(server), ["Ben: 32 x 32 at X 100, Z 100", "1 plot; plots are allowed"]);
  await checkPagesAgainstServer(server, [ana, ben]);
});

test("rollback and unclear bring a plot back, unless someone else has the ground by then", async (t) => {
  const { server, enter } = await serverFor(t);
  const [ana, ben] = [await enter("Ana"), await enter("Ben")];
  for (const x of [100, 200, 300]) await claim(ana, x, 100);
  await server.console("clear Ana");
  await claim(ben, 108, 100);
  assert.equal(await build(ben, 200, 100), "built");
  assert.match(await server.console("unclear Ana"), /1 changes undone; 2 kept/);
  await giveUp(ben, 108, 100);
  await claim(ben, 400, 100);
  await server.console("rollback Ben 10");
  assert.deepEqual(await listed(server), ["Ana: 32 x 32 at X 300, Z 100", "1 plot; plots are allowed"]);
  assert.match(await server.console("history Ana"), /Ana \(stock\) added .*Plot/);
});

test("the operator lists and frees plots, and a locked world grants none", async (t) => {
  const { server, enter } = await serverFor(t);
  const ana = await enter("Ana");
  for (const x of [100, 200, 300]) await claim(ana, x, 100);
  const [number] = (await server.console("plots ana")).match(/#\d+/)!;
  assert.match(await server.console(`unplot ${number}`), /Removed plot #\d+ of Ana: 32 x 32 at X 100/);
  assert.match(await server.console(`unplot ${number}`), /There is no plot/);
  assert.match(await server.console("unplot unused"), /Plots removed: 0/);
  await server.console("lock");
  await pointOut(ana, 100, 200, /while you cannot build/);
  assert.match(await server.console("ban Ana"), /`unplot Ana` frees them/);
  await server.console("unplot ANA");
  assert.deepEqual(await listed(server), ["0 plots; plots are allowed"]);
});

test("`unplot unused` frees only the empty plots of those who have been away for a week", async (t) => {
  const { server, enter, guests } = await daysAgo(8, () => serverFor(t));
  const [idle, builder, regular] = [await enter("Idle"), await enter("Builder"), await enter("Regular")];
  for (const [index, guest] of [idle, builder, regular].entries()) await claim(guest, 100 * (index + 1), 100);
  assert.equal(await build(builder, 200, 100), "built");
  await server.console('lua Instance.new("Plot", game.PlotService):Keep()');
  for (const guest of guests) guest.close();
  await server.restart();
  (await enter("Regular", server.invite, { storage: regular.storage })).close();
  await until(async () => /^0 connected/.test(await server.console("players")));
  assert.match(await server.console("unplot unused"), /Plots removed: 1\./);
  assert.match((await listed(server)).join("|"), /^Builder: .*\|Regular: .*\|3 plots/);
});

test("the service checks all that a tool sends", async (t) => {
  const stock = readdirSync("scripts/plots").map((name) => [name, readFileSync(`scripts/plots/${name}`)]);
  const pack = folder({
    ...Object.fromEntries(stock),
    "tools.lua": `return { name = "odd", tools = { { name = "Odd", script = "odd.lua" } },
      services = { { name = "Copy", script = "service.lua" } } }`,
    "odd.lua": `local v, theirs = Vector3.new, game:GetService("PlotService").Plot
      tool:Send("ClaimPlot")
      tool:Send("ClaimPlot", v(200, 0 / 0, 200), v(232, 0, 232))
      tool:Send("ClaimPlot", v(200.5, 0, 200), v(232, 0, 232))
      tool:Send("ClaimPlot", v(200, 0, 200), v(201, 0, 232))
      tool:Send("ClaimPlot", v(200, 0, 200), v(900, 0, 232))
      tool:Send("ClaimPlot", v(2000, 0, 200), v(2032, 0, 232))
      tool:Send("ClaimPlot", v(84, 0, 84), v(116, 0, 116), theirs)
      tool:Send("GiveUpPlot", theirs)
      tool:Send("GiveUpPlot", workspace.Baseplate)`,
  });
  const { server, enter } = await serverFor(t, { packs: [pack], args: ["--trust"] });
  const [ana, ben] = [await enter("Ana"), await enter("Ben")];
  await claim(ana, 100, 100);
  await pointOut(ben, 100, 100, /Ana's plot/);
  await ben.use("Odd");
  await hears(ben, /gone already/);
  const heard = ben.all("chat").map(({ text }) => text);
  assert.match(heard.join("|"), /(whole studs.*){3}(8 to 128.*){2}too far.*(not yours.*){2}gone/);
  assert.deepEqual(await listed(server), ["Ana: 32 x 32 at X 100, Z 100", "1 plot; plots are allowed"]);
});

test("the setting is read as people type it, and reaches the page", async (t) => {
  const { server, enter } = await serverFor(t, { settings: { plots: '"Required"' } });
  assert.match(await build(await enter("Ana"), 50, 50), /only in a plot/);
  const world = folder();
  const script = join(folder({ "mode.lua": `print(game:GetService("PlotService").Mode)` }), "mode.lua");
  output(["run", script, "--world", world]);
  const read = (typed: string) => {
    writeFileSync(join(world, "settings.conf"), `plots = ${typed}\n`);
    const { stdout, stderr } = blockyard(["run", script, "--world", world]);
    return (stdout + stderr).trim();
  };
  assert.deepEqual(["OFF", "no", "on", "allowed"].map(read), ["off", "off", "allowed", "allowed"]);
  assert.match(read("requierd"), /settings.conf:1: plots must be off, allowed or required, not 'requierd'/);
  assert.match(await server.console("plots"), /plots are required/);
});
