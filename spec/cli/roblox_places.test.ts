// A place's ground and spawns, and what Studio needs of the files that come and go.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, output } from "../support/binary";
import * as rbx from "../support/roblox";

const { item, xmlFile, xyz, u32, string } = rbx;
const fileOf = (content: string | Uint8Array) => join(folder({ file: content }), "file");

function imported(content: string | Uint8Array, before = "") {
  const world = join(folder(), "world");
  const run = (source: string) => output(["run", fileOf(source), "--world", world]).trim();
  if (before) run(before);
  return { world, run, report: output(["import", fileOf(content), "--world", world]) };
}

type Triple = [number, number, number];
const part = (className: string, name: string, position: Triple, size: Triple, more = "") =>
  item(
    className,
    name,
    `<CoordinateFrame name="CFrame">${xyz(...position)}</CoordinateFrame><Vector3 name="size">${xyz(...size)}</Vector3>${more}`,
  );
const HOLLOW = '<bool name="CanCollide">false</bool>';
const start = (position: Triple, more = "") =>
  item("Model", "Lobby", "", part("SpawnLocation", "Start", position, [6, 1, 6], more));
const lawn = part("Part", "Lawn", [0, -1, 0], [200, 2, 200]);
const terrain = (base64: string) =>
  item("Terrain", "Terrain", `<BinaryString name="SmoothGrid">${base64}</BinaryString>`);
const HILLS = terrain("AQX/AP//AP//AP/+AP6A/w==");

/** Imports a place, and lists each part with the height of its top. */
function settled(items: string[], before = "") {
  const { run, report } = imported(xmlFile(item("Workspace", "Workspace", "", items.join(""))), before);
  const tops = run(`for _, part in ipairs(workspace:GetDescendants()) do
    if part:IsA("BasePart") then print(("%s %g"):format(part.Name, part.Position.Y + part.Size.Y / 2)) end
  end`);
  return { run, report, tops: tops.replaceAll("\n", ", ") };
}

test("a place's ground and spawns replace the world's, whatever they are called", () => {
  assert.equal(settled([lawn, start([50, 0.5, 0])]).tops, "Lawn 0, Start 1");
  assert.equal(settled([lawn]).tops, "Lawn 0");
  assert.equal(settled([lawn, terrain("AQU=")]).report.includes("Terrain cannot come"), false);
});

test("the world's pieces stay where the place lacks them, and lie under the place", () => {
  assert.equal(settled([]).tops, "Baseplate 0, SpawnLocation 1");
  assert.equal(settled([start([0, 30.5, 0])]).tops, "Baseplate 0, Start 31");
  const cellar = part("Part", "Cellar", [300, -40, 0], [90, 2, 90]);
  const off = start([300, 0.5, 0], '<bool name="Enabled">false</bool>');
  assert.equal(settled([cellar, off]).tops, "Baseplate -41, SpawnLocation -40, Cellar -39, Start 1");
  const { run } = settled([start([5000, 0.5, -70], HOLLOW)]);
  assert.equal(run("print(workspace.Baseplate.Position, workspace.Lobby.Start.CanCollide)"), "5000, -8, -70\tfalse");
});

test("what anyone has worked on stays, and earlier builds keep their ground", () => {
  const place = [lawn, start([50, 0.5, 0])];
  for (const work of ["it.Locked = false", 'Instance.new("Sign", it)', 'it:AddTag("mine")', "it.Size = it.Size / 2"]) {
    const { tops } = settled(place, `for _, it in ipairs(workspace:GetChildren()) do ${work} end`);
    assert.match(tops, /^Baseplate \S+, SpawnLocation \S+, Lawn/, work);
  }
  const hut = (x: number) => `Instance.new("Part", workspace).Position = Vector3.new(${x}, 0.4, 0)`;
  assert.equal(settled(place, hut(500)).tops, "Baseplate 0, Part 1, Lawn 0, Start 1");
  assert.equal(settled(place, hut(20)).tops, "Part 1, Lawn 0, Start 1");
});

test("a course in the sky has no ground to fall onto", () => {
  assert.equal(settled([start([300, 0.5, 0]), lawn]).tops, "Start 1, Lawn 0");
});

test("the baseplate that stands in for terrain lies under the town, not under what was sunk beside it", () => {
  const house = part("Part", "House", [100, 45, 0], [50, 10, 50]);
  const rock = part("Part", "Rock", [-100, 20, 0], [8, 4, 8]);
  const { tops, report } = settled([HILLS, house, rock, start([0, 40.5, 0])]);
  assert.equal(tops, "Baseplate 39.95, House 50, Rock 22, Start 41");
  assert.match(report, /Lower than the world's baseplate: 1 part\./);
});

test("nobody falls for ever from a spawn", () => {
  const { run, report } = settled([lawn, start([0, 0.5, 0], HOLLOW), start([900, 9, 0], HOLLOW)]);
  assert.match(report, /Made 1 spawn solid/);
  assert.equal(
    run(
      "for _, it in ipairs(workspace:GetChildren()) do if it.Name == 'Lobby' then print(it.Start.CanCollide) end end",
    ),
    "false\ntrue",
  );
});

test("the summary says what ground lost terrain leaves", () => {
  const bare = settled([HILLS, start([0, 60.5, 0])]);
  assert.match(bare.report, /Terrain cannot come, which leaves the place with no ground at all. The world's baseplate/);
  assert.equal(bare.tops, "Baseplate 59.95, Start 61");
  assert.match(settled([HILLS, lawn, start([300, 0.5, 0])]).report, /leaves no ground where players appear/);
  assert.match(settled([HILLS, lawn, start([0, 0.5, 0])]).report, /may hang in the air. The world's baseplate/);
  assert.equal(settled([HILLS, part("Part", "Plain", [0, -1, 0], [512, 2, 512])]).tops, "Plain 0");
});

test("an export has the names and types that Studio reads", () => {
  const { world } = imported(
    xmlFile(item("Folder", "Empty")),
    `local model = Instance.new("Model", workspace)
    model.Archivable, Instance.new("FileMesh", model).MeshId = false, "rbxassetid://7"
    Instance.new("TrussPart", model).Style = "NoSupports"`,
  );
  const file = join(folder(), "out.rbxlx");
  output(["export", file, "--world", world]);
  const text = readFileSync(file, "utf8");
  assert.equal(text.split('<bool name="NeedsPivotMigration">false</bool>').length - 1, 2);
  assert.match(text, /<bool name="archivable">false<.*<Content name="MeshId"><url>rbxassetid:\/\/7<.*"style">2</s);
});

test("a pivot that needs migration is worked out anew, and an endless range stays so", () => {
  const pivot = `<OptionalCoordinateFrame name="WorldPivotData"><CFrame>${xyz(5, 6, 7)}</CFrame></OptionalCoordinateFrame>`;
  const model = (name: string, stale: boolean) =>
    item("Model", name, `<bool name="NeedsPivotMigration">${stale}</bool>${pivot}`, lawn);
  const far = item("ClickDetector", "Far", '<float name="MaxActivationDistance">INF</float>');
  const { run } = imported(xmlFile(model("Old", true), model("New", false), far));
  const facts = "print(workspace.Old:GetPivot().Y, workspace.New:GetPivot().Y, workspace.Far.MaxActivationDistance)";
  assert.equal(run(facts), "-1.0\t6.0\tinf");
});

test("a mesh's address is read in each of its forms", () => {
  const addresses =
    'for _, it in ipairs(workspace:GetChildren()) do if it:IsA("FileMesh") then print(it.MeshId .. ".") end end';
  const forms = [
    '<Content name="MeshId">\n<url>a</url>\n</Content>',
    '<Content name="MeshId"><binary>AAAA</binary></Content>',
    '<Content name="MeshContent"><uri>b</uri></Content>',
  ];
  assert.equal(
    imported(xmlFile(...forms.map((form) => item("SpecialMesh", "Mesh", form)))).run(addresses),
    "a.\n.\nb.",
  );
  const contents = [rbx.planes([2, 0, 2]), u32(2), string("a"), string("b"), u32(0), u32(0)];
  const binary = rbx.binaryFile(
    rbx.chunk("INST", "plain", u32(0), string("SpecialMesh"), "\0", u32(3), rbx.referents([0, 1, 2])),
    rbx.chunk("PROP", "plain", u32(0), string("MeshContent"), Buffer.of(0x22), ...contents),
    rbx.chunk("PRNT", "plain", "\0", u32(3), rbx.referents([0, 1, 2]), rbx.referents([-1, -1, -1])),
  );
  assert.equal(imported(binary).run(addresses), "a.\n.\nb.");
});
