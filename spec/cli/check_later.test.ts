// What `check` finds that would otherwise fail only when a player comes to it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { binary, blockyard, folder, output } from "../support/binary.ts";
import { type Files, newWorld, packFolder } from "../support/packs.ts";
import { until } from "../support/server.ts";

const mistakesIn = (cwd: string, ...more: string[]) =>
  blockyard(["check", ...more], { cwd })
    .stderr.split("\n")
    .slice(0, -1);
const mistakes = (files: Files, rows = "") => mistakesIn(packFolder("p", rows, files));

test("the stock pack is clean", () => {
  const stock = folder();
  for (const name of ["tools.lua", "scripts", "rooms"]) cpSync(name, join(stock, name), { recursive: true });
  assert.match(output(["check", stock]), / 0 mistakes/);
});

test(".luau files are checked", () => {
  assert.deepEqual(mistakes({ "deep/a.luau": "local n: number = 1\nn += lost" }), [
    "deep/a.luau:2: unknown global 'lost'",
  ]);
});

test("a require of nothing is found, with what may have been meant", () => {
  const targets = [
    "./shapse",
    "./grid",
    "../../x",
    "lib.shapes",
    "@stock/creature",
    "@p/shapes",
    "@stok/rooms",
    "@x/y",
  ];
  const source = targets.map((target) => `require("${target}")`).join("\n");
  const found = mistakes({ "lib/a.lua": source, "lib/shapes.lua": "", "grid/init.luau": "" });
  assert.deepEqual(
    found.map((line) => line.replace(/cannot require "[^"]*": /, "")),
    [
      "lib/a.lua:1: the pack has no file lib/shapse.lua; did you mean ./shapes?",
      "lib/a.lua:2: the pack has no file lib/grid.lua; did you mean ../grid?",
      "lib/a.lua:3: that is outside the pack",
      "lib/a.lua:4: a path starts with ./ or ../, or with @ and a pack's name; did you mean ./shapes?",
      "lib/a.lua:5: the pack stock lists no such module; did you mean creatures?",
      "lib/a.lua:6: the pack p lists no such module",
      "lib/a.lua:7: no pack named stok is among its `dependencies`; did you mean stock?",
      "lib/a.lua:8: no pack named x is among its `dependencies`; add it there",
    ],
  );
});

test("what is computed, guarded, declared or someone else's function is left alone", () => {
  const source = `local Knit, name = {}, "x"
    require("./" .. name) pcall(require, "./optional") require "./b" require("@paths/any") -- require("./lost")
    Knit:GetService("Points") Knit.GetService("Points") Knit:IsA("Weapon") Instance.new("Spawn" .. name)
    game:GetService("TeleportService") workspace:IsA("WorldRoot") workspace:IsA("InputObject")
    do local require, Instance = print, { new = print }
      require("Maid") Instance.new("Thing") end`;
  assert.deepEqual(mistakes({ "a.lua": source, "b.luau": "" }, 'dependencies = { "paths" }'), []);
});

test("with --world, the modules of a dependency are known", () => {
  const world = newWorld();
  world.pack("add", packFolder("paths", 'modules = { spline = "s.lua" }'));
  const pack = packFolder("p", 'dependencies = { "paths" }', { "a.lua": 'require("@paths/splien")' });
  assert.match(mistakesIn(pack, "--world", world.path).join(), /^a.lua:1: .*did you mean spline\?$/);
});

test("in a project, a require is followed through the tree", () => {
  const source = `local Shared = game:GetService("ReplicatedStorage"):WaitForChild("Shared")
    require(Shared.Shapes) require(script.Parent.Rules) require("./Rules") require(Shared.Made)
    require(Shared.Shapse)
    require(script.Parent:WaitForChild("Rulez"))
    require("@game/ReplicatedStorage/Shared/Lost")
    Instance.new("ModuleScript", Shared).Name = "Made"`;
  const tree = {
    $className: "DataModel",
    ReplicatedStorage: { Shared: { $path: "shared" } },
    ServerScriptService: { Game: { $path: "server" } },
  };
  const project = folder({
    "default.project.json": JSON.stringify({ name: "p", tree }),
    "shared/Shapes.luau": "return 1",
    "server/Rules.luau": "return 1",
    "server/Main.server.lua": source,
  });
  assert.deepEqual(
    mistakesIn(project).map((line) => line.replace(/^server\/Main.server.lua:(\d): cannot require [^:]*/, "$1")),
    [
      "3: ReplicatedStorage.Shared has no child Shapse; did you mean Shapes?",
      "4: ServerScriptService.Game has no child Rulez; did you mean Rules?",
      "5: ReplicatedStorage.Shared has no child Lost",
    ],
  );
});

test("a mistyped class or service is found, and told from one that Blockyard lacks", () => {
  const source = `Instance.new("Prat")
    Instance.new 'BasePart'
    Instance.new(\`ViewportFrame\`, workspace)
    game:GetService("Player")
    game:GetService("TeleportServic")
    game:GetService("HapticService")
    workspace:FindFirstChildOfClass("Humaniod")`;
  assert.deepEqual(mistakes({ "a.luau": source }), [
    'a.luau:1: "Prat" is not a class that Instance.new can make; did you mean Part?',
    'a.luau:2: "BasePart" is not a class that Instance.new can make',
    "a.luau:3: Roblox has the class ViewportFrame, but Blockyard lacks it",
    'a.luau:4: "Player" is not a service; did you mean Players?',
    'a.luau:5: "TeleportServic" is not a service; did you mean TeleportService?',
    "a.luau:6: Roblox has HapticService, but Blockyard lacks it",
    'a.luau:7: "Humaniod" is not a class; did you mean Humanoid?',
  ]);
});

test("a key that the page uses, and a right that a tool cannot use, are found at their lines", () => {
  const rows = `tools = {
    { name = "A", script = "a.lua", key = "L", may = { "properties" } },
    { name = "B", script = "a.lua", key = "w",
      may = { "Color", "Locked" } },
    { name = "C", script = "a.lua", key = "Return", may = { "Owner" } } }`;
  const found = mistakes({}, rows);
  assert.equal(found.length, 4);
  assert.match(found[0], /^tools.lua:3: B: the key W also walks.*; try "K"$/);
  assert.match(found[1], /^tools.lua:4: B: `may` lists "Locked", which only an admin can change/);
  assert.match(found[2], /^tools.lua:5: C: the key Return is kept by the page.*; try "J"$/);
  assert.match(found[3], /^tools.lua:5: C: `may` lists "Owner", which no tool can change/);
});

test("a link that leads out of the pack is not read", () => {
  const pack = packFolder("p");
  symlinkSync(join(folder({ secret: "my password" }), "secret"), join(pack, "a.lua"));
  assert.deepEqual(mistakesIn(pack), []);
});

test("the packs of a world that lies inside the pack are not checked with it", () => {
  const pack = packFolder("p");
  const world = newWorld(join(pack, "world"));
  world.pack("add", packFolder("other", "", { "a.lua": "print(worksapce)" }));
  world.run();
  assert.deepEqual(mistakesIn(pack), []);
  assert.equal(blockyard(["pack", "add", pack, "--world", world.path]).stderr, "");
});

test("the search stops at 1,000 mistakes, and says so", () => {
  const found = mistakes({ "a.lua": 'require("./lost")\n'.repeat(5000) });
  assert.deepEqual([found.length, found.at(-1)], [1001, "the search stopped at 1000 mistakes"]);
});

test("Ctrl+C ends a `pack add` whose search would take minutes, and installs nothing", async (t) => {
  const pack = packFolder("p", "", { "a.lua": 'workspace:IsA("NothingLikeAnyClass")\n'.repeat(200_000) });
  const { path } = newWorld();
  const child = spawn(binary, ["pack", "add", pack, "--world", path], { stdio: "ignore" });
  t.after(() => child.kill("SIGKILL"));
  await until(() => existsSync(join(path, "packs")));
  await setTimeout(2000);
  child.kill("SIGINT");
  await until(() => child.signalCode);
  assert.deepEqual(readdirSync(join(path, "packs")), []);
});
