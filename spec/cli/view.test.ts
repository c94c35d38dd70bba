// What the page reads from the module: Nodes, changes, looks, bounds and obstacles, with and without an overlay.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { type Mesh, Vector3 } from "three";
import { Outlines } from "../../client/draw/outlines";
import type { Stage } from "../../client/draw/stage";
import type { Id } from "../../client/wire/messages";
import { Material, type Part, partAt, Shape } from "../../client/world/part";
import { Scenery } from "../../client/world/scenery";
import { near } from "../browser/near";
import { folder } from "../support/binary";
import { type Guest, serverFor, until } from "../support/server";

const HOUSE = `local house = Instance.new("Model", workspace)
house.Name = "House"
for name, x in pairs({ Left = 40, Right = 60 }) do
  local wall = Instance.new("Part")
  wall.Name, wall.Size, wall.Position, wall.Parent = name, Vector3.new(2, 10, 2), Vector3.new(x, 5, 0), house
end`;

/** Each of its buttons drafts something. */
const DRAFTS = `local house, sample = workspace.House, Instance.new("Part")
local actions = {
  Raise = function() house.Left.Position = Vector3.new(40, 25, 0) end,
  Spoil = function() house.Left.Size, house.Left.Shape = "large", Enum.Material.Wood end,
  Soften = function() house.Left.CanCollide = false end,
  Remove = function() house.Parent = nil end,
  Move = function() house.Left.Parent = workspace end,
  Add = function() house.Left:Clone().Parent = house end,
  Ghost = function() house.Right:Clone().Parent = tool.Gui end,
  Paint = function() sample.Color = Color3.new(1, 0, 0) end,
  Discard = function() tool:Discard() end,
}
local fields = { { name = "Sample", type = "preview", default = sample } }
for name in pairs(actions) do table.insert(fields, { name = name, type = "button" }) end
tool:Window(fields).Edited:Connect(function(name) actions[name]() end)`;

const SHOP = `game:GetService("Players").PlayerAdded:Connect(function(player)
  local ware, secret = Instance.new("WedgePart"), Instance.new("Part", game:GetService("ServerStorage"))
  service:Window(player, {
    { name = "Ware", type = "preview", default = ware },
    { name = "Secret", type = "preview", default = secret },
    { name = "Grow", type = "button" },
  }).Edited:Connect(function() ware.Size = Vector3.new(8, 8, 8) end)
end)`;

const pack = (row: string, source: string) =>
  folder({ "tools.lua": `return { name = "sample", ${row} }`, "main.lua": source });

const windowWith = (guest: Guest, name: string) =>
  guest.last("windows")?.windows.find(({ fields }) => fields.some((field) => field.name === name));
const shownIn = (guest: Guest, name: string) =>
  windowWith(guest, name)?.fields.find((field) => field.name === name)?.value;
const previewOf = (guest: Guest, name: string) => partAt(shownIn(guest, name) as number[], 0);
const press = (guest: Guest, name: string) => guest.send(["field", windowWith(guest, name)!.id, name, true]);

async function inHouse(t: TestContext) {
  const tools = 'tools = { { name = "Drafts", script = "main.lua" } }';
  const { server, enter } = await serverFor(t, { setup: HOUSE, packs: [pack(tools, DRAFTS)] });
  const ana = await enter("Ana");
  await ana.use("Drafts");
  await until(() => windowWith(ana, "Raise") && ana.view.named("Humanoid")[0]);
  const [house, left, right] = ["House", "Left", "Right"].map((name) => ana.view.named(name)[0].id);
  let marks = 0;
  const change = async (lua: string) => {
    assert.equal(await server.console(`lua ${lua} game.Lighting.ClockTime = ${++marks}`), "");
    await until(() => ana.view.named("Lighting")[0].properties.ClockTime === marks);
  };
  return { ana, view: ana.view, house, left, right, change };
}

const isSolidAt = ({ view }: Guest, ...point: number[]) => view.obstacles.near(new Vector3(...point), 0.5).length > 0;

test("the view has the workspace and Lighting, without scripts or hidden properties", async (t) => {
  const { view, house, left, right, change } = await inHouse(t);
  await change(
    `local script = Instance.new("ModuleScript", workspace.House) script.Name = "Code"
    Instance.new("Folder", script).Name = "Inner" Instance.new("Part", game.ReplicatedStorage).Name = "Spare"`.replace(
      "\n",
      "",
    ),
  );
  const [inner] = view.named("Inner");
  assert.deepEqual([...view.named("Code"), ...view.named("Spare"), ...view.named("Players")], []);
  assert.deepEqual(new Set(view.children(house)), new Set([left, right, inner.id]));
  assert.equal(inner.parent, house);
  const { CFrame, Size, Color, Material, Layer, Position } = view.get(left)!.properties;
  const pose = { position: [40, 5, 0], rotation: [0, 0, 0, 1] };
  assert.deepEqual(
    [CFrame, Size, Color, Material, Layer, Position],
    [pose, [2, 10, 2], 0xa3a2a5, 256, undefined, undefined],
  );
  assert.equal(view.count, view.committedNodes.size);
  await change("workspace.House.Parent = game.ReplicatedStorage");
  assert.deepEqual([view.get(left), view.count], [undefined, view.committedNodes.size]);
});

test("what comes and goes while nobody takes the changes leaves nothing behind", async (t) => {
  const { view, left, change } = await inHouse(t);
  assert.deepEqual(new Set(view.takeChanged()), new Set(view.committedNodes.keys()));
  await change('for _ = 1, 100 do Instance.new("Part", workspace.House.Left) end');
  await change("workspace.House.Left:Destroy()");
  assert.deepEqual([...view.takeChanged()], [view.named("Lighting")[0].id, left]);
  assert.deepEqual([...view.takeChanged()], []);
});

test("a part or a draft that is drawn between its coming and its going is reported as gone", async (t) => {
  const { ana, view, left, change } = await inHouse(t);
  view.takeChanged();
  await change('Instance.new("Part", workspace).Name = "Brief"');
  const [{ id }] = view.named("Brief");
  press(ana, "Raise");
  view.looks.sort(Float64Array.of(id, left), { part() {}, other: assert.fail, absent: assert.fail });
  await change("workspace.Brief:Destroy()");
  press(ana, "Discard");
  const changed = view.takeChanged();
  assert.deepEqual([changed.includes(id), changed.includes(left)], [true, true]);
});

test("a draft is drawn, outlined and solid where it is drafted, and a ghost is never solid", async (t) => {
  const { ana, view, house, left, right } = await inHouse(t);
  const drawn = new Map<Id, Part | undefined>();
  const scenery = new Scenery(view, (id, part) => drawn.set(id, part));
  const draft = (name: string) => {
    press(ana, "Discard");
    press(ana, name);
    scenery.catchUp(0);
    return [...drawn.values()].filter((part) => part?.size[1] === 10).length;
  };
  const canSeeAlong = (y: number, ignored = 0) =>
    view.obstacles.canSee(new Vector3(30, y, 0), new Vector3(50, y, 0), ignored);

  assert.equal(draft("Raise"), 2);
  assert.deepEqual(drawn.get(left)?.position, [40, 25, 0]);
  assert.deepEqual(view.looks.boundsOf(house), { position: [50, 15, 0], rotation: [0, 0, 0, 1], size: [22, 30, 2] });
  assert.deepEqual([isSolidAt(ana, 40, 5, 0), isSolidAt(ana, 40, 25, 0)], [false, true]);
  assert.deepEqual([canSeeAlong(5), canSeeAlong(25), canSeeAlong(25, house)], [true, false, true]);

  assert.equal(draft("Spoil"), 2);
  assert.deepEqual([drawn.get(left)?.position, drawn.get(left)?.shape], [[40, 5, 0], Shape.Block]);
  assert.deepEqual([draft("Soften"), isSolidAt(ana, 40, 5, 0)], [2, false]);
  assert.deepEqual([draft("Remove"), isSolidAt(ana, 60, 5, 0), view.get(right)], [0, false, undefined]);
  assert.deepEqual([draft("Move"), view.children(house), isSolidAt(ana, 40, 5, 0)], [2, [right], true]);
  assert.ok(view.children(view.get(left)!.parent).includes(left));
  assert.deepEqual([draft("Add"), view.children(house).filter((id) => view.isPrivate(id)).length], [3, 1]);
  assert.deepEqual([draft("Ghost"), view.obstacles.near(new Vector3(60, 5, 0), 0.5).length], [3, 1]);
});

test("a root part is drawn and solid only while it has no Humanoid", async (t) => {
  const { ana, view, house, left, change } = await inHouse(t);
  const drawn = new Map<Id, Part | undefined>();
  const scenery = new Scenery(view, (id, part) => drawn.set(id, part));
  const isPlain = () => [scenery.catchUp(0) && drawn.get(left) !== undefined, isSolidAt(ana, 40, 5, 0)];
  await change('workspace.House.Left.Name = "HumanoidRootPart"');
  assert.deepEqual(isPlain(), [true, true]);
  await change('Instance.new("Humanoid", workspace.House)');
  assert.deepEqual([...isPlain(), view.looks.rootOf(house)], [false, false, left]);
  await change("workspace.House.Humanoid:Destroy()");
  assert.deepEqual([...isPlain(), view.looks.rootOf(house)], [true, true, 0]);
});

test("the ground has looks of its own, a ball stays round, and one sees through glass", async (t) => {
  const { view, left, change } = await inHouse(t);
  const materialOf = (name: string) => view.looks.part(view.named(name)[0].id)?.material;
  assert.deepEqual([materialOf("Baseplate"), materialOf("SpawnLocation")], [Material.Grid, Material.Spawn]);
  await change('local left = workspace.House.Left left.Shape, left.Material = "Ball", "Glass"');
  const { size, opacity } = view.looks.part(left) as Part;
  near([...size, opacity], [2, 2, 2, 0.4]);
  assert.ok(view.obstacles.canSee(new Vector3(30, 5, 0), new Vector3(50, 5, 0)));
});

test("a tool's preview follows its part", async (t) => {
  const { ana } = await inHouse(t);
  assert.equal(previewOf(ana, "Sample").color, 0xa3a2a5);
  press(ana, "Paint");
  assert.equal(previewOf(ana, "Sample").color, 0xff0000);
});

test("a service's preview follows its part, and shows nothing of ServerStorage", async (t) => {
  const services = 'services = { { name = "Shop", script = "main.lua", enabled = true } }';
  const { enter } = await serverFor(t, { packs: [pack(services, SHOP)], args: ["--trust"] });
  const ana = await enter("Ana");
  await until(() => windowWith(ana, "Ware"));
  assert.deepEqual([previewOf(ana, "Ware").shape, shownIn(ana, "Secret")], [Shape.Wedge, null]);
  press(ana, "Grow");
  await until(() => previewOf(ana, "Ware").size[0] === 8);
});

test("the nearest lights are those that a look at all would find, however they and the player move", async (t) => {
  const { view, change } = await inHouse(t);
  const scenery = new Scenery(view, () => {});
  await change(
    `local town = Instance.new("Folder", workspace) town.Name = "Town"
    for i = 1, 300 do
      local post = Instance.new("Part", town) post.Position = Vector3.new(i * 7, 50, 0)
      Instance.new("PointLight", i % 9 == 0 and Instance.new("Attachment", post) or post)
    end`.replaceAll("\n", " "),
  );
  const [point, centre] = [new Vector3(), new Vector3()];
  const isNear = ({ parent }: { parent: Id }) => view.looks.centreOf(parent, centre) && centre.distanceTo(point) <= 100;
  const idsOf = (nodes: { id: Id }[]) => nodes.map(({ id }) => id).sort();
  for (let step = 1; step <= 20; step++) {
    point.x += step % 7 === 0 ? 300 : 15;
    await change(
      `local posts = workspace.Town:GetChildren() math.randomseed(${step})
      local function any() return posts[math.random(#posts)] end
      for _ = 1, 4 do any().Position = Vector3.new(${point.x} + math.random(-200, 200), 50, 0) end
      local light = any():FindFirstChild("PointLight") if light then light.Parent = any() end
      any():Destroy()`.replaceAll("\n", " "),
    );
    scenery.catchUp(0);
    const found = scenery.nearest("PointLight", point, 100).map(({ node }) => node);
    assert.deepEqual(idsOf(found), idsOf([...scenery.all("PointLight")].filter(isNear)));
    assert.ok(found.length > 5 && [...scenery.around("PointLight", point, 100)].length < 150);
  }
});

test("the outline of a vast model catches up with it, and then asks for no more frames", async (t) => {
  const { view, change, house } = await inHouse(t);
  await change(
    'for _ = 1, 20001 do Instance.new("Folder", workspace.House) end ' +
      'Instance.new("SelectionBox", workspace).Adornee = workspace.House',
  );
  const scenery = new Scenery(view, () => {});
  await until(() => {
    scenery.catchUp(0);
    return scenery.has("SelectionBox") && view.looks.holdsMore(house, 20_002);
  });
  Object.assign(globalThis, { devicePixelRatio: 1 });
  const [meshes, rests]: [Mesh[], (() => void)[]] = [[], []];
  const update = () => {
    const timer = t.mock.method(globalThis, "setTimeout", (expire: () => void) => rests.push(expire));
    outlines.update([house]);
    timer.mock.restore();
  };
  const outlines = new Outlines({ add: (mesh: Mesh) => meshes.push(mesh) } as unknown as Stage, scenery, update);
  const height = () => meshes[0].geometry.getAttribute("centreAndLayer").getY(0);
  update();
  await change("workspace.House:PivotTo(workspace.House:GetPivot() + Vector3.new(0, 10, 0))");
  update();
  assert.deepEqual([height(), rests.length], [5, 1]);
  rests[0]();
  assert.deepEqual([height(), rests.length], [15, 2]);
  rests[1]();
  assert.equal(rests.length, 2);
});
