// An .rbxl or .rbxlx file as a pack.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output } from "../support/binary";
import { item, xmlFile, xyz } from "../support/roblox";
import { serverFor, until } from "../support/server";
import { linesWith, project, runWith } from "./project";

const script = (className: string, name: string, source: string, more = "") =>
  item(className, name, `<ProtectedString name="Source">${source}</ProtectedString>${more}`);
const part = (className: string, name: string, height: number, side: number) =>
  item(
    className,
    name,
    `<CoordinateFrame name="CFrame">${xyz(0, height, 0)}</CoordinateFrame><Vector3 name="size">${xyz(side, 2, side)}</Vector3>`,
  );
const service = (className: string, ...children: string[]) => item(className, "Renamed", "", children.join(""));
const placeFile = (name: string, ...services: string[]) => join(folder({ [name]: xmlFile(...services) }), name);

const game = (word: string) => [
  service("Workspace", item("Camera", "Camera"), part("SpawnLocation", "Start", 50, 6)),
  item("Lighting", "Lighting", '<string name="TimeOfDay">06:30:00</string>'),
  service("ServerScriptService", script("Script", "Main", `print("says ${word}")`)),
  service("InsertService", item("StringValue", "InsertionHash")),
];

const CENSUS = `local names = {} for _, it in ipairs(workspace:GetChildren()) do if not it.Name:find("^Ana") then names[#names + 1] = it.Name end end table.sort(names) print(table.concat(names, " "), game.Lighting.ClockTime)`;
const [BARE, PLAYING] = ["Baseplate SpawnLocation\t14.0", "Start\t6.5"];

test("a place's services come with their contents and their own properties", () => {
  const file = placeFile(
    "game.rbxlx",
    ...game("hello"),
    service("ReplicatedFirst", script("Script", "Early", "", '<token name="RunContext">2</token>')),
    service("StarterGui", item("Folder", "Menu")),
    item(
      "StarterPlayer",
      "StarterPlayer",
      '<float name="CharacterWalkSpeed">30</float>',
      item("StarterCharacterScripts", "StarterCharacterScripts", "", script("LocalScript", "Sprint", "")),
    ),
  );
  const lines = linesWith(
    file,
    `${CENSUS} local starter = game.StarterPlayer
    print(starter.CharacterWalkSpeed, #starter:GetChildren(), starter.StarterCharacterScripts.Sprint.ClassName)
    print(game.ReplicatedFirst.Early.ClassName, game.StarterGui.Menu, game:FindFirstChild("InsertService", true))`,
  );
  assert.deepEqual(lines, ["says hello", PLAYING, "30.0\t2\tLocalScript", "LocalScript\tMenu\tnil"]);
});

test("errors and `check` name a script by its path in the tree", () => {
  const trap = item("Model", "Trap", "", script("Script", "Kill", "\nprnt(1)"));
  const file = placeFile("game.rbxlx", service("Workspace", trap));
  assert.match(runWith(file, "").stderr, /^Workspace.Trap.Kill:2: attempt to call a nil value/m);
  const { stdout, stderr } = blockyard(["check", file]);
  assert.match(stderr, /^Workspace.Trap.Kill:2: unknown global 'prnt'; did you mean print\?/);
  assert.equal(stdout, "1 script, 1 mistake\n");
});

test("a file that is no place is refused by name, once", () => {
  for (const [content, reason] of [
    [xmlFile(item("Part", "Block")), "it is not a place, as it has no Workspace"],
    ["print(1)", "it is not a Roblox model or place"],
  ]) {
    const file = join(folder({ "game.rbxl": content }), "game.rbxl");
    assert.equal(runWith(file, "").stderr, `blockyard: ${file}: ${reason}\n`);
    assert.equal(blockyard(["check", file]).stderr, `${file}: ${reason}\n`);
  }
});

test("a place has ground, whether it brings parts, terrain or nothing", () => {
  const hills = item("Terrain", "Terrain", '<BinaryString name="SmoothGrid">AQX/AP//AP//AP/+AP6A/w==</BinaryString>');
  const TOPS = `for _, it in ipairs(workspace:GetDescendants()) do
    if it:IsA("BasePart") then print(("%s %.0f"):format(it.Name, it.Position.Y + it.Size.Y / 2)) end end`;
  const tops = (...items: string[]) => linesWith(placeFile("game.rbxlx", service("Workspace", ...items)), TOPS);
  assert.deepEqual(tops(part("Part", "Lawn", -1, 200)), ["Lawn 0"]);
  assert.deepEqual(tops(hills, part("SpawnLocation", "Start", 50, 6)), ["Ground 49", "Start 51"]);
  assert.deepEqual(tops(), ["Baseplate 0", "SpawnLocation 1"]);
});

test("what a place's Scripts set on the services goes back when it stops", async (t) => {
  const source = `workspace:SetAttribute("Round", 1) workspace:SetAttribute("Round", 2) workspace:SetAttribute("Mine", nil)
    workspace:AddTag("Brief") workspace:RemoveTag("Brief") game.Lighting.ClockTime = 23`;
  const file = placeFile(
    "game.rbxlx",
    ...game("hello"),
    service("ServerScriptService", script("Script", "Night", source)),
  );
  const setup = 'workspace:SetAttribute("Mine", true)';
  const { server } = await serverFor(t, { packs: [file], args: ["--trust"], setup });
  const FIELDS = 'print(workspace:GetAttribute("Round"), workspace:GetAttribute("Mine"), game.Lighting.ClockTime)';
  await until(async () => (await server.console(FIELDS)) === "2.0\tnil\t23.0");
  await server.console("stop game/Project");
  assert.equal(await server.console(FIELDS), "nil\ttrue\t14.0");
  await server.console("start game/Project");
  await until(async () => (await server.console(FIELDS)) === "2.0\tnil\t23.0");
  await server.stop();
  assert.deepEqual(await server.inspect(FIELDS), ["nil\ttrue\t14.0"]);
});

test("a project may have a place file as its root, and add to it", () => {
  const pack = project({
    "default.project.json": { name: "more", tree: { $path: "game.rbxlx", Workspace: { Box: { $className: "Part" } } } },
    "game.rbxlx": xmlFile(...game("hello")),
  });
  assert.deepEqual(linesWith(pack, CENSUS), ["says hello", "Box Start\t6.5"]);
});

test("a served place needs trust, reloads when it is saved, and leaves no trace", async (t) => {
  const file = placeFile("Mon château (2).RBXLX", ...game("one"));
  const { server, enter } = await serverFor(t, { packs: [file] });
  const RIGHTS = "local it = game.Players.Ana print(it.ToolsEnabled, it.Character and it.Character.Humanoid.CanFly)";
  assert.equal(await server.console(CENSUS), BARE);
  assert.match(server.log, /the pack Mon-château-2 is not trusted/);
  output(["pack", "trust", file, "--world", server.world]);
  await server.console("reload");
  await enter("Ana");
  await until(async () => (await server.console(RIGHTS)) === "false\tfalse");

  writeFileSync(file, "<roblox");
  await until(() => /keeps its old code: .*RBXLX: line 1: it is cut short/.test(server.log));
  const saved = xmlFile(...game("two"));
  writeFileSync(file, saved);
  await until(() => /says two/.test(server.log));
  await until(async () => (await server.console(RIGHTS)) === "false\tfalse");
  assert.equal(await server.console(CENSUS), PLAYING);

  await server.console("stop Mon-château-2/Project");
  assert.equal(await server.console(CENSUS), BARE);
  await until(async () => (await server.console(RIGHTS)) === "true\ttrue");
  assert.equal(readFileSync(file, "utf8"), saved);
});

test("`pack add` installs a place, and the host may let players build in it", async (t) => {
  const { server, enter } = await serverFor(t, { settings: { building_in_places: 1 } });
  output(["pack", "add", placeFile("My Game.rbxlx", ...game("one")), "--world", server.world]);
  output(["pack", "trust", "My-Game", "--world", server.world]);
  await server.console("reload");
  assert.equal(await server.console(CENSUS), PLAYING);
  await enter("Ana");
  assert.equal(await server.console("print(game.Players.Ana.ToolsEnabled)"), "true");
});
