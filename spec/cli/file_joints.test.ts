// Loose parts and joints in Roblox files and Rojo projects: kept as they are, or anchored with a reason.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output } from "../support/binary";
import { item, xmlFile, xyz } from "../support/roblox";

const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1].map((n, i) => `<R${(i / 3) | 0}${i % 3}>${n}</R${(i / 3) | 0}${i % 3}>`);
const LOOSE = `<bool name="Anchored">false</bool>`;
const LIST_LOOSE = `local names = {}
for _, part in ipairs(workspace:GetDescendants()) do
  if part:IsA("BasePart") and not part.Anchored then table.insert(names, part.Name) end
end
table.sort(names)
print(table.concat(names, " "))`;

function part(name: string, x: number, more = LOOSE, children = "", className = "Part"): string {
  const pose = `<CoordinateFrame name="CFrame">${xyz(x, 1, 40)}${IDENTITY.join("")}</CoordinateFrame>`;
  return item(className, name, `${pose}<Vector3 name="size">${xyz(2, 2, 2)}</Vector3>${more}`, children);
}

const ref = (name: string, to: string) => `<Ref name="${name}">${to}</Ref>`;
const joint = (className: string, a: string, b: string) =>
  item(className, className, ref("Part0", a) + ref("Part1", b));
const script = (lua: string) => join(folder({ "script.lua": lua }), "script.lua");

function imported(...items: string[]) {
  const home = folder({ "model.rbxmx": xmlFile(...items) });
  const world = join(home, "world");
  const summary = output(["import", join(home, "model.rbxmx"), "--world", world]);
  return { world, summary, loose: output(["run", script(LIST_LOOSE), "--world", world]).trim() };
}

test("joints come in with their loose parts, and go out again", () => {
  const hinge = `${ref("Attachment0", "Near")}${ref("Attachment1", "Far")}<float name="MotorMaxTorque">INF</float>`;
  const off = `${ref("Part0Internal", "A")}${ref("Part1Internal", "C")}<int name="State">0</int>`;
  const first = imported(
    part("A", 20, LOOSE, item("Attachment", "Near") + joint("Weld", "A", "B") + item("WeldConstraint", "Off", off)),
    part("B", 20),
    part("C", 20, LOOSE, item("Attachment", "Far") + item("HingeConstraint", "Hinge", hinge)),
    part("Post", 30, `<bool name="Anchored">true</bool>`),
  );
  assert.equal(first.loose, "A B C");
  assert.doesNotMatch(first.summary, /anchored|left out/);

  const file = join(folder(), "out.rbxmx");
  output(["export", file, "--world", first.world]);
  assert.match(readFileSync(file, "utf8"), /<bool name="Anchored">true</);
  const world = join(folder(), "world");
  assert.doesNotMatch(output(["import", file, "--world", world]), /anchored|left out|lacks/);
  const check = `local hinge = workspace.C.Hinge
    print(workspace.A.Weld.Part1, workspace.A.Off.Enabled, hinge.Attachment0.Parent, hinge.MotorMaxTorque) ${LIST_LOOSE}`;
  assert.equal(output(["run", script(check), "--world", world]), "B\tfalse\tA\tinf\nA B C\n");
});

test("a file whose joints cannot all be kept comes in anchored, and the summary says why", () => {
  const studs = `${LOOSE}<token name="RightSurface">3</token>`;
  const welder = item(
    "Script",
    "Welder",
    `<ProtectedString name="Source">script.Parent:MakeJoints()</ProtectedString>`,
  );
  const cases: [RegExp, ...string[]][] = [
    [/has no RotateP/, part("A", 20), joint("RotateP", "A", "B")],
    [
      /motor of a RotateV/,
      part("A", 20, `${LOOSE}<token name="TopSurfaceInput">12</token>`),
      joint("RotateV", "A", "B"),
    ],
    [/has no UniversalConstraint/, part("A", 20), item("UniversalConstraint", "Joint")],
    [/holds the terrain/, part("A", 20), joint("Rotate", "A", "Terrain"), item("Terrain", "Terrain")],
    [/by their surfaces/, part("A", 20, studs)],
    [/its scripts/, part("A", 20), welder],
  ];
  for (const [reason, ...items] of cases) {
    const { summary, loose } = imported(part("B", 22), ...items);
    assert.match(summary, /2 loose parts came in anchored, since the file's joints cannot all be kept/);
    assert.match(summary, reason);
    assert.equal(loose, "");
  }
  assert.equal(imported(part("A", 20, studs), part("B", 30), welder).loose, "A B");
});

test("a weld to the terrain anchors only its own part, and joints that hold nothing anchor none", () => {
  const { summary, loose } = imported(
    item("Terrain", "Terrain"),
    part("Post", 20, LOOSE, joint("ManualWeld", "Terrain", "Post")),
    part("Wheel", 22, LOOSE, joint("RotateV", "Wheel", "Post") + joint("RotateP", "null", "null")),
  );
  assert.equal(loose, "Wheel");
  assert.match(summary, /1 loose part came in anchored, in place of welds to the terrain/);
  assert.doesNotMatch(summary, /cannot all be kept/);
});

test("terrain anchors what may have stood on it, except a vehicle", () => {
  const { loose } = imported(
    item("Terrain", "Terrain", `<BinaryString name="SmoothGrid">AQUAAAAA</BinaryString>`),
    part("Crate", 10),
    part("Seat", 20, LOOSE, "", "VehicleSeat"),
    part("Wheel", 22, LOOSE, joint("Rotate", "Wheel", "Seat")),
  );
  assert.equal(loose, "Seat Wheel");
});

test("a box that stands in for a mesh keeps its welds, and pushes nothing away", () => {
  const mesh = (name: string, x: number, more: string) => part(name, x, more, "", "MeshPart");
  const { summary, loose } = imported(
    mesh("Shelf", 20, `<bool name="Anchored">true</bool>`),
    part("Book", 20.5),
    mesh("Body", 40, LOOSE),
    part("Seat", 40.5, LOOSE, joint("WeldConstraint", "Seat", "Body")),
  );
  assert.equal(loose, "Body Seat");
  assert.match(summary, /1 loose part came in anchored, as the plain boxes/);
});

test("a part whose file says nothing of Anchored is anchored, and is no conveyor", () => {
  const { world, loose } = imported(part("Old", 20, `<Vector3 name="Velocity">${xyz(5, 0, 0)}</Vector3>`));
  assert.equal(loose, "");
  assert.equal(output(["run", script("print(workspace.Old.Velocity.X)"), "--world", world]), "0.0\n");
});

test("a place or a project that is played follows the same rule", () => {
  const played = (pack: string) => blockyard(["run", script(`task.wait() ${LIST_LOOSE}`), "--pack", pack]);
  const place = (...items: string[]) =>
    join(folder({ "game.rbxlx": xmlFile(item("Workspace", "Workspace", "", items.join(""))) }), "game.rbxlx");
  const project = (className: string) => {
    const tree = {
      $className: "DataModel",
      Workspace: { A: { $className: "Part", Joint: { $className: className } } },
    };
    return folder({ "default.project.json": JSON.stringify({ name: "game", tree }) });
  };
  for (const pack of [place(part("A", 20)), project("Weld")]) assert.equal(played(pack).stdout, "A\n");
  for (const pack of [place(part("A", 20), joint("RotateP", "A", "A")), project("RotateP")]) {
    const { stdout, stderr } = played(pack);
    assert.match(stdout + stderr, /anchored, since (its|the file's) joints cannot all be kept/);
    assert.doesNotMatch(stdout, /^A$/m);
  }
});
