// Commits that cross on their way. Each case ends by comparing every page with the server.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { folder } from "../support/binary";
import { linkFor } from "../support/link";
import { type Guest, type ServerOptions, serverFor, until } from "../support/server";
import { checkPagesAgainstServer, RACE_WORLD } from "../support/simulation/races";

const obedient = `local block = workspace.Yard.Block
local function new(name, parent, x)
  local part = Instance.new("Part")
  part.Name, part.Position, part.Parent = name, Vector3.new(x or 60, 1, 60), parent or workspace
  return part
end
local made
local deeds = {
  count = function() block:SetAttribute("Count", (block:GetAttribute("Count") or 0) + 1) end,
  rename = function() block.Name = tool.Player.Name end,
  shift = function() block.Position = block.Position + Vector3.new(0, 0, 2) end,
  turn = function() block.CFrame = block.CFrame * CFrame.Angles(0, 0.3, 0) end,
  delete = function() block:Destroy() end,
  deleteAdded = function() workspace.Yard.Added:Destroy() end,
  deleteYard = function() workspace.Yard:Destroy() end,
  build = function() made = new("Made") end,
  buildFar = function() made = new("Far", nil, 3000) end,
  buildInside = function() new("Inner", made) end,
  deleteMade = function() made:Destroy() end,
  groupMade = function() made.Parent = Instance.new("Model", made.Parent) end,
  buildInYard = function() new("Added", workspace.Yard) end,
  takeIn = function() block.Parent = workspace.Yard.Last end,
  takeLastIn = function() workspace.Yard.Last.Parent = block end,
  many = function() for _ = 1, 1000 do Instance.new("Folder", workspace) end end,
}
block.AttributeChanged:Connect(function() print("count", block:GetAttribute("Count")) end)
tool:Window({ { name = "Do", type = "text", remember = false } }).Edited:Connect(function(_, deed)
  deeds[deed]()
  print(deed, tool:Commit() == true)
end)`;

const manifest = `return { name = "obedient", tools = {
  { name = "Obey", script = "obey.lua", may = { "create", "destroy", "attributes", "Name", "Parent", "CFrame" } } } }`;

const yard = `local yard = Instance.new("Model", workspace)
yard.Name = "Yard"
for index, name in ipairs({ "First", "Block", "Last" }) do
  local part = Instance.new("Part", yard)
  part.Name, part.Position = name, Vector3.new(30 + index * 8, 1, 30)
end
for _, item in ipairs({ yard, table.unpack(yard:GetChildren()) }) do item.Protected = false end`;

function order(guest: Guest, ...deeds: string[]): void {
  const window = guest.last("windows")?.windows.find(({ tool }) => tool === "Obey");
  for (const deed of deeds) guest.send(["field", window?.id ?? 0, "Do", deed]);
}

const causes = (guest: Guest) => guest.all("refusal").map(({ code }) => code % 16);
const printed = (guest: Guest) => guest.all("output").map(({ text }) => text);

/** Ana's link is held from the start. Ben's is direct. */
async function begin(t: TestContext, settings?: ServerOptions["settings"]) {
  const packs = [...RACE_WORLD.packs, folder({ "tools.lua": manifest, "obey.lua": obedient })];
  const { server, enter } = await serverFor(t, { setup: `${RACE_WORLD.setup}\n${yard}`, packs, settings });
  const link = await linkFor(t, server);
  const [ana, ben] = [await enter("Ana", link.to(server.invite)), await enter("Ben")];
  for (const guest of [ana, ben]) await guest.use("Obey");
  await until(() => ana.last("place"));
  link.hold();
  const finish = async () => {
    await ben.answered();
    link.release();
    await checkPagesAgainstServer(server, [ana, ben]);
  };
  return { server, link, ana, ben, finish };
}

test("accepted commits show at once, and their answers change nothing more", async (t) => {
  const { server, ana, finish } = await begin(t);
  order(ana, "count", "count", "build", "buildInside", "count");
  const [made] = ana.named("Made");
  const heard = printed(ana);
  assert.deepEqual(
    heard.filter((line) => /\d/.test(line)),
    ["count\t1", "count\t2", "count\t3"],
  );
  await finish();
  assert.deepEqual(
    printed(ana).filter((line) => !line.startsWith("<")),
    heard,
  );
  assert.deepEqual([ana.named("Made"), causes(ana)], [[made], []]);
  assert.equal(await server.console(`workspace["Ana.reg"].Made.Inner:GetFullName()`), "Workspace.Ana.reg.Made.Inner");
});

test("of two players on one block the later is refused, once, with all that rests on it but nothing else", async (t) => {
  const { server, ana, ben, finish } = await begin(t);
  order(ana, "count", "count", "rename", "count", "build");
  order(ben, "count");
  await finish();
  assert.deepEqual([causes(ana), causes(ben)], [[8], []]);
  assert.equal(
    await server.console(`workspace.Yard.Ana:GetAttribute("Count"), #workspace["Ana.reg"]:GetChildren()`),
    "1\t1",
  );
});

test("a move that is sent as a position keeps the server's rotation, and not that of a refused turn", async (t) => {
  const { server, ana, ben, finish } = await begin(t);
  order(ana, "turn", "shift");
  order(ben, "shift");
  await finish();
  assert.deepEqual([causes(ana), causes(ben)], [[8], []]);
  order(ana, "shift", "turn", "shift");
  await checkPagesAgainstServer(server, [ana, ben]);
  assert.equal(await server.console("workspace.Yard.Block.Position.Z"), "36.0");
});

test("what was put into a refused block goes with it, and a refused deletion returns to its place", async (t) => {
  const { server, ana, finish } = await begin(t);
  order(ana, "build", "buildInside", "delete");
  assert.deepEqual([ana.named("Inner").length, ana.named("Block").length], [1, 0]);
  await server.console("lock");
  await finish();
  assert.deepEqual([ana.named("Inner").length, ana.named("Block").length, causes(ana)], [0, 1, [14, 14]]);
});

test("a refused deletion returns as a saved block, though the page has refused to undo it", async (t) => {
  const { server, link, ana, ben, finish } = await begin(t, { parts_per_player: 1 });
  order(ben, "buildInYard");
  await ben.answered();
  await server.console("lua workspace.Yard.Added.Protected = false");
  await finish();
  link.hold();
  order(ana, "build", "deleteAdded");
  ana.send(["undo"]);
  await server.console("lock");
  await finish();
  assert.deepEqual(causes(ana), [15, 14, 14]);
});

test("a refused deletion returns with what others did to it meanwhile", async (t) => {
  const { server, link, ana, ben, finish } = await begin(t);
  link.hold("up");
  order(ana, "deleteYard");
  order(ben, "buildInYard", "count");
  await finish();
  assert.deepEqual(causes(ana), [14]);
  assert.equal(await server.console("#workspace.Yard:GetChildren()"), "4");
});

/** Ana has built a block and deleted the yard, and that page has then been sent a block that Ben has put into it. */
async function beginWithLateBlock(t: TestContext) {
  const race = await begin(t);
  order(race.ana, "build");
  await race.finish();
  race.link.hold("up");
  order(race.ana, "deleteYard");
  order(race.ben, "buildInYard", "build");
  await until(() => race.ana.named("Made").length === 2);
  return race;
}

test("an undo of that deletion loses neither what they put in nor the commit before", async (t) => {
  const { ana, finish } = await beginWithLateBlock(t);
  ana.send(["undo"]);
  await finish();
  assert.deepEqual([ana.named("Added").length, ana.named("Made").length], [1, 2]);
});

test("nor does the deletion return with what has gone during a restart", async (t) => {
  const { server, link, ana, finish } = await beginWithLateBlock(t);
  link.unplug();
  await server.console("workspace.Yard.Added:Destroy()");
  await server.console("lock");
  await server.restart();
  await finish();
  assert.deepEqual([ana.named("Last").length, ana.named("Added").length], [1, 0]);
});

test("two moves that would together make a cycle end as the server has them", async (t) => {
  const { link, ana, ben, finish } = await begin(t);
  link.hold("up");
  order(ana, "takeIn");
  order(ben, "takeLastIn", "count");
  await until(() => printed(ana).includes("count\t1"));
  await finish();
  assert.deepEqual(causes(ana), [13]);
});

const countIn = (guest: Guest) => printed(guest).findLast((line) => /^count\t(\d|nil)/.test(line));

test("an undo and a redo show at once, and later commits go on from them", async (t) => {
  const { server, ana, finish } = await begin(t);
  order(ana, "count", "count", "deleteYard");
  ana.send(["undo"]);
  assert.equal(ana.named("Last").length, 1);
  order(ana, "build");
  ana.send(["undo"], ["redo"]);
  order(ana, "buildInside");
  await finish();
  assert.deepEqual([causes(ana), ana.named("Inner").length], [[], 1]);
  assert.equal(await server.console(`workspace.Yard.Block:GetAttribute("Count")`), "2");
});

test("the undo of a commit that is refused in flight leaves the commit before it", async (t) => {
  const { server, link, ana, ben, finish } = await begin(t);
  link.release();
  order(ana, "build");
  await ana.answered();
  link.hold();
  order(ana, "count");
  ana.send(["undo"]);
  assert.equal(countIn(ana), "count\tnil");
  order(ben, "count", "count");
  await finish();
  assert.deepEqual([causes(ana), ana.named("Made").length], [[8], 1]);
  assert.equal(await server.console(`workspace.Yard.Block:GetAttribute("Count")`), "2");
  ana.send(["undo"]);
  await finish();
  assert.equal(ana.named("Made").length, 0);
});

test("the same holds if the link is cut between the refusal and the undo", async (t) => {
  const { link, ana, ben, finish } = await begin(t);
  order(ana, "build");
  await finish();
  link.hold();
  order(ana, "count");
  order(ben, "count", "count");
  await ben.answered();
  order(ana, "rename");
  link.hold("down");
  await until(() => ben.named("Ana").some(({ className }) => className === "Part"));
  link.unplug();
  ana.send(["undo"], ["undo"]);
  await finish();
  assert.deepEqual([causes(ana), ana.named("Block").length, ana.named("Made").length], [[8], 1, 1]);
});

for (const deed of ["deleteMade", "groupMade"])
  test(`a block can leave a home folder that the page had to make, before the answer: ${deed}`, async (t) => {
    const { server, link, ana, finish } = await begin(t);
    await server.console(`workspace["Ana.reg"]:Destroy()`);
    await finish();
    link.hold();
    order(ana, "build", deed);
    await finish();
    assert.deepEqual([causes(ana), ana.named("Made").length], [[], deed === "groupMade" ? 1 : 0]);
  });

test("an undo in flight does not override what another player has done since", async (t) => {
  const { server, ana, ben, finish } = await begin(t);
  order(ana, "count");
  await finish();
  order(ben, "count");
  await finish();
  ana.send(["undo"]);
  await finish();
  assert.deepEqual(causes(ana), [8]);
  assert.equal(await server.console(`workspace.Yard.Block:GetAttribute("Count")`), "2");
});

test("a reload in mid-drag drops the draft, and the commits before it arrive", async (t) => {
  const { server, link, ana, finish } = await begin(t);
  link.hold("up");
  order(ana, "build");
  await ana.use("Rogue");
  ana.send(["aim", [46, 50, 30], [0, -1, 0]], ["button", 1, true]);
  await server.console("reload rogue");
  await server.console("reload obedient");
  await finish();
  for (const [id, node] of ana.view.committedNodes) assert.deepEqual(ana.view.get(id), node);
  assert.deepEqual([causes(ana), ana.named("Made").length], [[], 1]);
});

for (const signal of ["SIGTERM", "SIGKILL"] as const)
  test(`commits whose answers were lost are applied once, over a restart by ${signal}`, async (t) => {
    const { server, link, ana, ben, finish } = await begin(t);
    link.hold("down");
    order(ana, "count", "build");
    await until(() => ben.named("Made")[0]);
    link.unplug();
    await server.stop(signal);
    order(ana, "count", "buildInside");
    await server.start();
    await finish();
    assert.deepEqual([causes(ana), ben.named("Made").length, ben.named("Inner").length], [[], 1, 1]);
    assert.equal(await server.console(`workspace.Yard.Block:GetAttribute("Count")`), "2");
  });

test("a commit far from the spawn is within reach after a restart", async (t) => {
  const { server, link, ana, finish } = await begin(t);
  link.release();
  await server.console("game.Players.Ana.Character:PivotTo(CFrame.new(2990, 3, 60))");
  await until(() => ana.last("place")?.position[0] === 2990);
  order(ana, "count");
  await ana.answered();
  link.unplug();
  await server.restart();
  order(ana, "buildFar");
  await finish();
  assert.deepEqual([causes(ana), ana.named("Far").length], [[], 1]);
});

test("leases are renewed as they run out, and a page that has none left says so", async (t) => {
  const settings = { parts_per_player: 1e6, budget_ms: 5000, commit_burst: 1000 };
  const { server, link, ana } = await begin(t, settings);
  order(ana, ...Array(121).fill("many"));
  assert.match(ana.last("refusal")?.message ?? "", /Too many new blocks are waiting/);
  link.release();
  await ana.answered();
  order(ana, ...Array(10).fill("many"));
  await ana.answered();
  assert.deepEqual(causes(ana), [15]);
  assert.equal(await server.console(`#workspace["Ana.reg"]:GetChildren()`), "130000");
});
