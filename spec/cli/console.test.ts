import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { binary, folder, output } from "../support/binary";
import { probePack, put } from "../support/probe_pack";
import { serverFor, until } from "../support/server";
import { fieldOf } from "../support/tools";

test("Lua, help and mistakes", async (t) => {
  const { server } = await serverFor(t);
  await server.console("players = 20");
  assert.equal(await server.console("lua players + 1, workspace.Name"), "21\tWorkspace");
  assert.equal(await server.console("players += 2"), "");
  assert.equal(await server.console("lua `{players} {if players > 20 then 1_0 else 0}`"), "22 10");
  assert.equal(await server.console(`print("\\27[2J")`), "\\x1B[2J");
  assert.match(await server.console("error('no')"), /console:1: no/);
  const help = await server.console("  HELP\r");
  assert.match(help, /^People\n {2}players .*\n {2}say TEXT/);
  for (const line of help.split("\n")) assert.match(line, /^([A-Z]\w+| {2}.{29} {2}[A-Z].{0,46})$/);
  assert.match(await server.console("help Kick"), /^ {2}kick NAME.*Disconnect a player$/);
  assert.match(await server.console("help names"), /^Names\n {2}rename .*\n.*\n {2}forget .*$/);
  assert.match(await server.console("help kcik"), /did you mean kick/);
  assert.match(await server.console("kcik Ana"), /did you mean kick/);
  assert.match(await server.console("ban"), /^Usage: ban NAME/);
  assert.match(await server.console("rollback Ana"), /number of minutes/);
  await server.console("task.wait(1000)");
  assert.equal((await server.console("ps")).match(/console/g)?.length, 1);
  await server.console("stop console");
  assert.doesNotMatch(await server.console("ps"), /console/);
});

test("stopping a game gives back what it took, but not what the operator has changed since", async (t) => {
  const { server, enter } = await serverFor(t, { args: ["--start", "Doors"] });
  await enter("Ana");
  const state = () =>
    server.console(
      "lua local h = workspace.Ana.Humanoid print(game.Players.Ana.ToolsEnabled, h.CanFly, game.Lighting.ClockTime)",
    );
  await until(async () => (await state()) === "false\tfalse\t0.0");
  await server.console("lua game.Lighting.ClockTime = 7");
  await server.console("stop Doors");
  await until(async () => (await state()) === "true\ttrue\t7.0");
});

test("ps, start and stop, and --start", async (t) => {
  const world = `${folder()}/world`;
  const pack = folder({
    "tools.lua": `return { name = "lamp", services = { { name = "Lamp", script = "lamp.lua", enabled = false } } }`,
    "lamp.lua": `Instance.new("Part", workspace).Name = "Lamp"`,
  });
  output(["pack", "add", pack, "--world", world]);
  output(["pack", "trust", "lamp", "--world", world]);
  const { server, enter } = await serverFor(t, { world, packs: [probePack()], args: ["--start", "lamp"] });
  const ana = await enter("Ana Li");
  await until(() => ana.named("Lamp").length === 1);
  assert.match(await server.console("start Put"), /Say for whom/);
  await server.console("start put ana li");
  assert.match(await server.console("ps"), /lamp\/Lamp +- +[\d.]+ +\d+\n.*probe\/Put +Ana Li +[\d.]+ +\d+/s);
  await server.console("stop Lamp");
  await server.console("stop Put");
  assert.doesNotMatch(await server.console("ps"), /Lamp|Put/);
  await until(() => ana.named("Lamp").length === 0 && ana.last("windows")?.windows.length === 0);
});

test("history names who, and rollback takes back only that player's work", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const [ana, root] = [await enter("Ana"), await enter("Root", server.admin)];
  for (const [i, guest] of [ana, root].entries()) {
    await guest.use("Put");
    guest.clickAt(40, 20 * i);
  }
  await until(() => root.named("Block").length === 2);
  assert.match(await server.console("history workspace.Ana.reg.Block"), /\n.*Ana \(probe\)/);
  root.send(["aim", [40, 100, 0], [0, -1, 0]], ["console", "history"], ["console", "rollback ana 5"]);
  await until(() => /undone/.test(root.last("output")?.text ?? "") && root.named("Block").length === 1);
  assert.match(
    root
      .all("output")
      .map((line) => line.text)
      .join("\n"),
    /Ana \(probe\).*\n1 changes? undone/s,
  );
  assert.equal(root.named("Block")[0].properties.Owner, root.last("welcome")?.id);
  await server.console("rollback pack:probe 5");
  await until(() => root.named("Block").length === 0);
});

test("saving a pack's file reloads it, unless it does not compile", async (t) => {
  const pack = probePack();
  const { server, enter } = await serverFor(t, { packs: [pack] });
  const [ana, root] = [await enter("Ana"), await enter("Root", server.admin)];
  await ana.use("Put");
  writeFileSync(`${pack}/put.lua`, "local x = = 1");
  const failure = await until(() => root.last("output"));
  assert.deepEqual([failure.error, /put\.lua:1/.test(failure.text), ana.last("output")], [true, true, undefined]);
  ana.clickAt(40, 0);
  await until(() => root.named("Block").length === 1);

  const oldWindow = fieldOf(ana, "Label")?.window;
  writeFileSync(`${pack}/put.lua`, put.replace("tool.Settings.Label", `"Newer"`));
  await until(() => /pack probe was reloaded/.test(server.log) && fieldOf(ana, "Label")?.window !== oldWindow);
  ana.clickAt(60, 0);
  await until(() => root.named("Newer").length === 1);
  assert.equal(ana.all("welcome").length, 1);
});

test("reload takes in packs that were added, trusted and removed while people play", async (t) => {
  const { server, enter } = await serverFor(t);
  const ana = await enter("Ana");
  const pack = folder({
    "tools.lua": `return { name = "lamp", tools = { { name = "Wick", script = "wick.lua" } },
      services = { { name = "Lamp", script = "lamp.lua" } } }`,
    "wick.lua": "",
    "lamp.lua": `Instance.new("Part", workspace).Name = "Lamp"`,
  });
  const hasWick = () => ana.last("tools")?.tools.some((tool) => tool.name === "Wick");
  const after = async (...args: string[]) => {
    output(["pack", ...args, "--world", server.world]);
    await server.console("reload");
    return server.console(`workspace:FindFirstChild("Lamp") ~= nil`);
  };
  assert.equal(await after("add", pack), "false");
  await until(hasWick);
  assert.equal(await after("trust", "lamp"), "true");
  assert.equal(await after("remove", "lamp"), "false");
  await until(() => !hasWick());
  assert.doesNotMatch(server.log, /left out/);
});

test("a terminal gets the links, and a line can be edited", async (t) => {
  const world = `${folder()}/world`;
  const terminal = spawn("script", ["-qec", `exec '${binary}' serve --port 0 --world '${world}'`, "/dev/null"], {
    env: { ...process.env, TERM: "xterm", LC_ALL: "C.UTF-8" },
  });
  t.after(() => terminal.kill());
  let screen = "";
  terminal.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
  });
  await until(() => screen.includes("> "));
  for (const [link] of readFileSync(`${world}/links.txt`, "utf8").matchAll(/http\S+/g))
    assert.ok(screen.includes(link));
  terminal.stdin.write(`'ñ' .. 6 * 7\x1b[D1\n`);
  await until(() => screen.includes("ñ102"));
  terminal.stdin.write("\x1b[A0\n");
  await until(() => screen.includes("ñ1020"));
  terminal.stdin.write("\x1b");
  assert.equal(await (await fetch(`${screen.match(/http:\S+\//)?.[0]}healthz`)).text(), "ok\n");
  terminal.stdin.write("\x03");
  assert.deepEqual(await once(terminal, "close"), [0, null]);
});
