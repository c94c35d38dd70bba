// LocalScripts in the real module, with a server and two players.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { folder } from "../support/binary";
import { linkFor } from "../support/link";
import { type Guest, type Server, type ServerOptions, serverFor, until } from "../support/server";
import { joined, printed } from "../support/tools";

const PLACE = "spec/local/place";
const ON_JOINING = ["first false", "player true true", "life 1 true", "menu 3 24"];
const DOOR = `local door = Instance.new("Part", workspace) door.Name, door.Size = "Door", Vector3.new(1, 40, 40)
  door.Position = Vector3.new(9, 5, 0) Instance.new("Folder", door).Name = "Hinge"`;

const said = (guest: Guest) => printed(guest).map((line) => line.replaceAll("\t", " "));
const onServer = (server: Server, lua: string) => server.console(`lua ${lua.replaceAll("\n", " ")}`);

let questions = 0;

/** Runs the code as a LocalScript in that player's page, and returns what it returns. */
async function inPage(server: Server, guest: Guest, lua: string): Promise<string> {
  const mark = `#${++questions}`;
  const source = `print("${mark}", select(2, pcall(function() ${lua} end)))`;
  await onServer(
    server,
    `local script = Instance.new("LocalScript") script.Source = [==[${source}]==]
    script.Parent = game.Players.${guest.last("welcome")?.name}.PlayerScripts`,
  );
  const line = await until(() => said(guest).find((text) => text.split(" ")[0] === mark));
  return line.slice(mark.length + 1);
}

async function twoPlayers(t: TestContext, options: ServerOptions = {}) {
  const { server, enter } = await serverFor(t, { args: ["--trust"], ...options });
  const link = await linkFor(t, server);
  const ana = await enter("Ana", link.to(server.admin));
  const bo = await enter("Bo");
  await until(() => ana.last("place") && bo.last("place"));
  const asAna = (lua: string) => inPage(server, ana, lua);
  const asBo = (lua: string) => inPage(server, bo, lua);
  return { server, link, ana, bo, asAna, asBo };
}

async function saysNext(guest: Guest, lines: string[], action: () => unknown) {
  const start = said(guest).length;
  await action();
  await until(() => said(guest).length >= start + lines.length).catch(() => {});
  assert.deepEqual(said(guest).slice(start), lines);
}

test("a place's LocalScripts say in a page what they say in a spec, and their errors are logged", async (t) => {
  const { server, ana, bo } = await twoPlayers(t, { packs: [PLACE] });
  for (const guest of [ana, bo]) {
    await until(() => said(guest).length >= ON_JOINING.length);
    assert.deepEqual(said(guest), ON_JOINING);
  }
  await saysNext(ana, ["life 2 true", "menu 3 24"], () => onServer(server, "game.Players.Ana:LoadCharacter()"));
  await saysNext(ana, ["round 1 lives 2 hello"], () => onServer(server, "workspace:SetAttribute('Round', 1)"));
  await onServer(server, "workspace:SetAttribute('Fail', 1)");
  await until(() => /for Bo: sides\/player\/Greeting.client.luau:4: it failed/.test(server.log));
  await until(() => ana.last("refusal"));
  assert.deepEqual([bo.all("refusal"), bo.all("output").filter(({ quiet }) => !quiet)], [[], []]);
});

test("a stop takes a place's copies and its players' changes away, and a start or a reload gives new ones", async (t) => {
  const pack = folder();
  cpSync(PLACE, pack, { recursive: true });
  const { server, ana, asAna } = await twoPlayers(t, { packs: [pack] });
  const census = `return #game.Players.LocalPlayer.PlayerGui:GetChildren(), game.Lighting.ClockTime`;
  await until(() => ana.named("Lamp").length === 1);
  assert.equal(await asAna(census), "3 3.0");
  await server.console("stop sides/Project");
  assert.equal(await asAna(census), "0 14.0");
  assert.equal(ana.named("Lamp").length, 0);
  await saysNext(ana, ON_JOINING, () => server.console("start sides/Project"));
  await saysNext(ana, ["pack sides was reloaded", "first false", "changed", ...ON_JOINING.slice(2)], () =>
    writeFileSync(join(pack, "player/Greeting.client.luau"), 'print("changed")'),
  );
  assert.equal(await asAna(census), "3 3.0");
  assert.equal(ana.named("Lamp").length, 1);
});

test("a PlayerGui reaches only its player, also when something moves in or out", async (t) => {
  const { server, asAna, asBo } = await twoPlayers(t);
  const find = "local note = game:FindFirstChild('Note', true) return note and note.Value";
  await onServer(server, "note = Instance.new('StringValue', workspace) note.Name, note.Value = 'Note', 'open'");
  assert.equal(await asBo(find), "open");
  await onServer(server, "note.Parent = game.Players.Ana.PlayerGui note.Value = 'secret'");
  assert.deepEqual([await asAna(find), await asBo(find)], ["secret", "nil"]);
  assert.equal(await asBo("return game.Players.Ana:FindFirstChild('PlayerGui')"), "nil");
  await onServer(server, "note.Parent = game.Players.Bo.PlayerGui");
  assert.deepEqual([await asAna(find), await asBo(find)], ["nil", "secret"]);
});

test("a change stays in its page through the server's other changes, until the server changes that field", async (t) => {
  const { server, asAna, asBo } = await twoPlayers(t, { setup: DOOR });
  const look = "local door = workspace:FindFirstChild('Door', true) return door.Transparency, door:GetChildren()[1]";
  await asAna("local door = workspace.Door door.Transparency = 0.5 door.Hinge:Destroy() Instance.new('Model', door)");
  await onServer(server, "door = workspace.Door door.Parent = Instance.new('Folder', workspace)");
  assert.deepEqual([await asAna(look), await asBo(look)], ["0.5 Model", "0.0 Hinge"]);
  assert.equal(await onServer(server, "print(door.Transparency, #door:GetChildren())"), "0.0\t1");
  await onServer(server, "door.Transparency = 0.25");
  assert.equal(await asAna(look), "0.25 Model");
});

test("a tool's commit goes through over what a LocalScript has changed", async (t) => {
  const pack = folder({
    "tools.lua": `return { name = "kit", tools = { { name = "Kit", script = "kit.lua", may = { "Transparency" } } } }`,
    "kit.lua": `workspace.Door.Transparency = 1 print(#workspace.Door:GetChildren(), (tool:Commit()))`,
  });
  const { server, ana, asAna } = await twoPlayers(t, { setup: DOOR, packs: [pack] });
  await asAna("workspace.Door.Transparency = 0.5 Instance.new('Part', workspace.Door)");
  await saysNext(ana, ["1 true"], () => ana.use("Kit"));
  await ana.answered();
  assert.equal(await onServer(server, "print(workspace.Door.Transparency)"), "1.0");
  assert.equal(await asAna("return workspace.Door.Transparency, #workspace.Door:GetChildren()"), "1.0 2");
});

test("another player's move ends a LocalScript's turning of the part", async (t) => {
  const pack = folder({
    "tools.lua": `return { name = "kit", tools = { { name = "Kit", script = "kit.lua", may = { "Position" } } } }`,
    "kit.lua": `workspace.Door.Position = Vector3.new(20, 5, 0) print((tool:Commit()))`,
  });
  const { ana, asAna, bo, asBo } = await twoPlayers(t, { setup: `${DOOR} door.Protected = false`, packs: [pack] });
  await asBo("workspace.Door.Orientation = Vector3.new(0, 90, 0)");
  await saysNext(ana, ["true"], () => ana.use("Kit"));
  await Promise.all([ana.answered(), bo.answered()]);
  for (const as of [asAna, asBo])
    assert.equal(await as("return workspace.Door.CFrame == CFrame.new(20, 5, 0)"), "true");
});

test("a tool moves a model that holds a LocalScript's part", async (t) => {
  const pack = folder({
    "tools.lua": `return { name = "kit", tools = { { name = "Kit", script = "kit.lua", may = { "properties" } } } }`,
    "kit.lua": `local model = workspace.Model model:TranslateBy(Vector3.new(3, 0, 0))
      print(tool:CanEdit(model), tool:CanCopyWhole({ model }), (tool:Commit()))`,
  });
  const setup = `${DOOR} door.Parent = Instance.new("Model", workspace)`;
  const { server, ana, asAna } = await twoPlayers(t, { setup, packs: [pack] });
  await asAna("Instance.new('Part', workspace.Model).Locked = true Instance.new('BillboardGui', workspace.Model)");
  await saysNext(ana, ["true true true"], () => ana.use("Kit"));
  await ana.answered();
  assert.equal(await onServer(server, "print(workspace.Model.Door.Position.X)"), "12.0");
});

test("a tool deletes and brings back a block that holds a LocalScript's instance", async (t) => {
  const pack = folder({
    "tools.lua": `return { name = "kit", tools = { { name = "Kit", script = "kit.lua", may = { "destroy" } } } }`,
    "kit.lua": "workspace.Door:Destroy() print((tool:Commit()))",
  });
  const { server, ana, asAna } = await twoPlayers(t, { setup: DOOR, packs: [pack] });
  await asAna("Instance.new('Part', workspace.Door) workspace.Door.Hinge.Name = 'Latch'");
  await saysNext(ana, ["true"], () => ana.use("Kit"));
  await ana.answered();
  ana.send(["undo"]);
  await ana.answered();
  assert.equal(await onServer(server, "print(table.unpack(workspace.Door:GetChildren()))"), "Hinge");
  assert.equal(await asAna("return table.unpack(workspace.Door:GetChildren())"), "Hinge");
  assert.deepEqual(ana.all("refusal"), []);
});

test("a LocalScript hears of what the server puts into storage", async (t) => {
  const { server, ana, asAna } = await twoPlayers(t, { setup: DOOR });
  await asAna("workspace.ChildRemoved:Connect(function(child) print(child, child.Parent) end)");
  await saysNext(ana, ["Door nil"], () => onServer(server, "workspace.Door.Parent = game.ServerStorage"));
});

test("a character or a player that goes still holds its children when a LocalScript hears of it", async (t) => {
  const { server, ana, bo, asAna } = await twoPlayers(t);
  await onServer(server, "Instance.new('Folder', game.Players.Bo).Name = 'leaderstats'");
  await asAna(`local players = game.Players
    players.LocalPlayer.CharacterRemoving:Connect(function(model) print(model:FindFirstChild("Humanoid")) end)
    players.PlayerRemoving:Connect(function(player) print(player:FindFirstChild("leaderstats")) end)`);
  await saysNext(ana, ["Humanoid"], () => onServer(server, "game.Players.Ana:LoadCharacter()"));
  await saysNext(ana, ["leaderstats"], () => bo.close());
});

test("after a dropped link or a restart, LocalScripts start again from the server's world", async (t) => {
  const { server, link, ana, asAna } = await twoPlayers(t, { packs: [PLACE], setup: DOOR });
  const drops = [() => link.cut(), () => server.restart()];
  for (const [count, drop] of drops.entries()) {
    await asAna(
      "workspace.Door.Transparency = 1 workspace.Door:Destroy() Instance.new('Part', workspace).Name = 'Own'",
    );
    await saysNext(ana, ON_JOINING, async () => {
      await drop();
      await joined(ana, count + 2);
    });
    assert.equal(await asAna("return workspace.Door.Transparency, workspace.Door.Hinge"), "0.0 Hinge");
    assert.deepEqual([ana.named("Own").length, ana.named("Lamp").length], [0, 1]);
  }
});

test("the server lets a player of Roblox's LocalScripts through a wall, and no other", async (t) => {
  for (const packs of [[PLACE], []]) {
    const { server, ana } = await twoPlayers(t, { packs, setup: DOOR });
    const epoch = ana.last("place")?.epoch ?? 0;
    ana.send(["move", [12, 3.5, 0], 0, false, epoch]);
    const position = "print(workspace.Ana.HumanoidRootPart.Position.X)";
    await until(async () =>
      packs.length ? (await onServer(server, position)) === "12.0" : ana.last("place")?.epoch !== epoch,
    );
  }
});

test("a LocalScript teleports its character, and hears its own parts touched, clicked and prompted", async (t) => {
  const { server, ana, asAna } = await twoPlayers(t, { packs: [PLACE] });
  await asAna(`local pad = Instance.new("Part", workspace)
    pad.Size, pad.Position, pad.CanCollide = Vector3.new(4, 1, 4), Vector3.new(100, 2, 0), false
    pad.Touched:Connect(function(hit) print("touched", hit.Parent) end)
    Instance.new("ClickDetector", pad).MouseClick:Connect(function(player) print("clicked", player) end)
    local prompt = Instance.new("ProximityPrompt", pad)
    prompt.HoldDuration = 0.05
    prompt.Triggered:Connect(function(player) print("prompted", player) end)
    game.Players.LocalPlayer.Character.HumanoidRootPart.CFrame = CFrame.new(100, 3, 0)`);
  const { position, epoch } = await until(() => ana.last("place"));
  assert.deepEqual(position, [100, 3, 0]);
  await saysNext(ana, ["touched Ana"], () => ana.send(["move", position, 0, false, epoch]));
  await until(async () => (await onServer(server, "print(workspace.Ana.HumanoidRootPart.Position.X)")) === "100.0");
  await saysNext(ana, ["clicked Ana"], () =>
    ana.send(["aim", [101.5, 50, 0], [0, -1, 0]], ["button", 1, true], ["button", 1, false]),
  );
  await saysNext(ana, ["prompted Ana"], () => ana.send(["key", "E", true]));
});

test("a LocalScript that never yields is stopped, and the others go on", async (t) => {
  const { server, asAna } = await twoPlayers(t);
  await asAna("task.defer(function() while true do end end)");
  await until(() => /LocalScript was stopped: it ran for more than/.test(server.log));
  assert.equal(await asAna("return 1"), "1");
});

test("a LocalScript that keeps taking memory is stopped, and the others go on", async (t) => {
  const { server, asAna } = await twoPlayers(t, { settings: { tools_megabytes: 4 } });
  await asAna("task.defer(function() local all = {} while task.wait() do all[#all + 1] = ('x'):rep(1e6) end end)");
  await until(() => /LocalScript was stopped: it held the most memory when the limit of 16 MB/.test(server.log));
  assert.equal(await asAna("return 1"), "1");
});

// Each side moves, renames and destroys Folders of one tree at random. `all` keeps a handle to each by its number.
const shuffle = (seed: number, steps: number) => `
  local random, all = Random.new(${seed}), { [0] = workspace.Tree }
  for _, item in ipairs(workspace.Tree:GetDescendants()) do all[#all + 1] = item end
  for _ = 1, ${steps} do
    local item, kind = all[random:NextInteger(math.min(1, #all), #all)], random:NextInteger(1, 20)
    local other = all[random:NextInteger(0, #all)]
    if item == all[0] or kind <= 5 then Instance.new("Folder", other).Name = "New${seed}"
    elseif kind == 6 then item:Destroy()
    elseif kind == 7 then item.Parent = nil
    elseif kind <= 14 then pcall(function() item.Parent = other end)
    else item:SetAttribute("Mark", random:NextInteger(0, 2) > 0 and ${seed} or nil) end
  end`;
const DESCRIBE = `local function describe(item) local parts = {}
    for i, child in ipairs(item:GetChildren()) do parts[i] = describe(child) end table.sort(parts)
    return item.Name .. (item:GetAttribute("Mark") or "") .. "(" .. table.concat(parts) .. ")" end
  return describe(workspace.Tree)`;

test("whatever both sides have done, taking the player's changes back leaves the server's tree", async (t) => {
  const setup = `local all = { Instance.new("Folder", workspace) } all[1].Name = "Tree"
    for i = 2, 40 do all[i] = Instance.new("Folder", all[i // 3 + 1] or all[1]) all[i].Name = "F" .. i end`;
  const { server, link, ana, asAna, asBo } = await twoPlayers(t, { setup });
  for (let round = 0; round < 4; round++) {
    for (let turn = 0; turn < 5; turn++) {
      assert.equal(await asAna(shuffle(round * 100 + turn, 8)), "");
      await onServer(server, shuffle(round * 100 + turn + 50, 8));
    }
    link.cut();
    await joined(ana, round + 2);
    assert.equal(await asAna(DESCRIBE), await asBo(DESCRIBE), `round ${round}`);
  }
});
