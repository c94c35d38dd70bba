import assert from "node:assert/strict";
import { test } from "node:test";
import type { Node, Pose } from "../../client/wire/messages";
import { runLoad } from "../support/load";
import { probePack, scatter } from "../support/probe_pack";
import { Guest, serverFor, until } from "../support/server";

const poseOf = (node: Node | undefined) => node?.properties.CFrame as Pose;

/** Waits until the player has all that the host has done so far. */
async function catchUp(server: { console(line: string): Promise<string> }, ...guests: Guest[]): Promise<void> {
  const name = `Mark${Math.random()}`;
  await server.console(`local mark = Instance.new("Folder") mark.Name, mark.Parent = "${name}", workspace`);
  await until(() => guests.every((guest) => guest.loaded && guest.named(name).length > 0));
}

test("every kind of value is shown, and nothing that is secret or outside the workspace", async (t) => {
  const { server, enter } = await serverFor(t, {
    setup: `local function make(class, name, parent, fields)
      local new = Instance.new(class)
      for key, value in pairs(fields or {}) do new[key] = value end
      new.Name, new.Parent = name, parent
      return new
    end
    local model = make("Model", "Modèle", workspace, { WorldPivot = CFrame.new(1, 2, 3) })
    model.PrimaryPart = make("Part", "Ball", model, { Shape = "Ball", Color = Color3.fromRGB(1, 2, 3), CanCollide = false,
      Transparency = 0.5, Size = Vector3.new(100.5, 0.05, 3), Material = "Wood" })
    model:SetAttribute("Note", "hush-attribute")
    make("IntValue", "Int", model, { Value = -5000000000 })
    make("Vector3Value", "Vector", model, { Value = Vector3.new(1 / 4096, -2, 3) })
    make("Part", "Inner", make("ModuleScript", "hush-script", model, { Source = "return 'hush-source'" }))
    make("Part", "hush-stored", game:GetService("ServerStorage"))
    make("Part", "hush-shared", game:GetService("ReplicatedStorage"))`,
  });
  const ana = await enter("Ana");
  const [[model], [ball]] = [ana.named("Modèle"), ana.named("Ball")];
  const { Shape, Color, CanCollide, CanTouch, Transparency, Size, Material } = ball.properties;
  assert.deepEqual([Shape, Color, CanCollide, CanTouch, Transparency, Material], [0, 0x010203, false, true, 0.5, 512]);
  assert.deepEqual(Size, [100.5, 0.05, 3]);
  assert.equal(model.properties.PrimaryPart, ball.id);
  assert.deepEqual(model.properties.WorldPivot, { position: [1, 2, 3], rotation: [0, 0, 0, 1] });
  assert.equal(ana.named("Workspace")[0].properties.WorldPivot, null);
  assert.equal(ana.named("Int")[0].properties.Value, -5000000000);
  assert.deepEqual(ana.named("Vector")[0].properties.Value, [1 / 4096, -2, 3]);
  assert.equal(ana.named("Inner")[0].parent, model.id);
  assert.doesNotMatch(JSON.stringify([...ana.view.committedNodes.values(), ana.messages]), /hush|Source|HomeOf|Secret/);

  await server.console(
    `game:GetService("Lighting").ClockTime = 3 workspace["Modèle"].Parent = game:GetService("ServerStorage")`,
  );
  await catchUp(server, ana);
  assert.equal(ana.named("Lighting")[0].properties.ClockTime, 3);
  assert.deepEqual([...ana.named("Ball"), ...ana.named("Inner"), ...ana.view.children(model.id)], []);
});

test("an upright part takes under 36 bytes and a turned one under 72", async (t) => {
  const { server, enter } = await serverFor(t);
  const ana = await enter("Ana");
  const turned = scatter(3000).replaceAll("\n", " ");
  for (const [lua, most] of [
    [turned.replace(/\* CFrame.Angles\(.*?7\)/, ""), 36],
    [turned, 72],
  ] as const) {
    const [before, count] = [(await server.metrics()).sent_bytes_total, ana.view.count];
    await server.console(lua);
    await until(() => ana.view.count >= count + 3000);
    assert.ok((await server.metrics()).sent_bytes_total - before < most * 3000);
  }
});

test("only its own player sees a ghost or a draft, and a commit takes the draft's place with no gap", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const [ana, ben] = [await enter("Ana"), await enter("Ben")];
  await ana.use("Put");
  ana.send(["field", ana.last("windows")?.windows[0].id ?? 0, "Label", "Cube"]);
  ana.clickAt(40, 40);
  await until(() => ben.named("Cube")[0]);
  const cubeOf = (guest: Guest) => guest.view.get(guest.named("Cube")[0]?.id ?? 0);
  const ghosts = (guest: Guest) =>
    [...guest.view.takeChanged()].filter((each) => guest.view.get(each)?.properties.Name === "Ghost");
  const [ghost] = ghosts(ana);
  assert.deepEqual(
    [poseOf(ana.view.get(ghost)).position, ana.view.isPrivate(ghost), ghosts(ben)],
    [[40, 0, 40], true, []],
  );

  await ana.use("Lift");
  assert.equal(ana.view.get(ghost), undefined);
  const height = (guest: Guest) => poseOf(cubeOf(guest))?.position[1];
  await server.console(
    `game:GetService("RunService").Heartbeat:Connect(function() workspace.Baseplate.Reflectance = math.random() end)`,
  );
  ana.send(["button", 1, true]);
  await until(() => height(ana) === 10);
  await catchUp(server, ben);
  assert.equal(height(ben), 0);
  const seen = new Set();
  ana.onChange = () => seen.add(height(ana));
  ana.send(["button", 1, false]);
  await until(() => height(ben) === 10);
  await catchUp(server, ana);
  assert.deepEqual([...seen], [10]);

  ana.send(["aim", [40, 100, 40], [0, -1, 0]], ["button", 2, true]);
  await until(() => !cubeOf(ana));
  assert.ok(cubeOf(ben));
  ana.send(["button", 2, false]);
  await until(() => !cubeOf(ben));
  await until(() => ana.last("saved")?.state === "saved");
  assert.equal(ana.all("saved")[0].state, "saving");
});

test("a joiner gets nearby parts first, and ends with the host's world however it changes meanwhile", async (t) => {
  const { server, enter, guests } = await serverFor(t, {
    setup: `${scatter(40_000)}
    local folders = {}
    for i = 1, 400 do folders[i] = Instance.new("Model", workspace) end
    for i, part in ipairs(workspace:GetChildren()) do if part.Name == "Part" then part.Parent = folders[i % 400 + 1] end end
    local near = Instance.new("Part")
    near.Name, near.Position, near.Parent = "Near", Vector3.new(20, 1, 0), folders[400]`,
  });
  await server.console(
    `local all, storage, random = workspace:GetDescendants(), game:GetService("ServerStorage"), math.random ` +
      `local models = { workspace, storage } for _, m in ipairs(all) do if m.ClassName == "Model" then table.insert(models, m) end end ` +
      `local function move(item) item.Parent = models[random(4) == 1 and random(2) or random(#models)] end ` +
      `churn = game:GetService("RunService").Heartbeat:Connect(function() for i = 1, 40 do ` +
      `local item, model = all[random(#all)], models[random(3, #models)] ` +
      `if item.Name == "Part" then item.Size = Vector3.one * random(30) if i % 4 == 0 then pcall(move, item) end ` +
      `if i == 1 then item:Destroy() elseif i == 2 then item:Clone().Parent = workspace end end ` +
      `if i % 10 == 0 and not model:FindFirstChild("Near", true) then pcall(move, model) end end end)`,
  );
  const slow = new Guest(server.invite, "Slow");
  guests.push(slow);
  let nearAt: number | undefined;
  slow.onChange = () => {
    if (nearAt === undefined && slow.named("Near").length > 0) nearAt = slow.last("loading")?.loaded;
    slow.socket.pause();
    setTimeout(() => slow.socket.resume(), slow.loaded ? 0 : 20);
  };
  const quick = await enter("Quick");
  await until(() => slow.loaded);
  await server.console("churn:Disconnect()");
  const late = await enter("Late");
  await catchUp(server, slow, quick, late);

  assert.ok(nearAt !== undefined && nearAt < 2000, `the near part came after ${nearAt} others`);
  assert.ok(slow.all("loading").length > 10);
  assert.equal(late.view.committedNodes.size - 2, Number(await server.console("#workspace:GetDescendants()")));
  for (const guest of [slow, quick]) {
    assert.equal(guest.view.committedNodes.size, late.view.committedNodes.size);
    for (const [id, node] of late.view.committedNodes)
      assert.equal(JSON.stringify(guest.view.get(id)), JSON.stringify(node));
  }
});

test("a player's list of tools is empty while ToolsEnabled is off", async (t) => {
  const { server, enter } = await serverFor(t);
  const ana = await enter("Ana");
  for (const tool of ["Edit", "Borders"]) await server.console(`stop ${tool}`);
  await until(() => ana.last("tools")?.tools.every((tool) => !tool.running));
  await server.console("game.Players.Ana.ToolsEnabled = false");
  await until(() => ana.last("tools")?.tools.length === 0);
  await server.console("game.Players.Ana.ToolsEnabled = true");
  await until(() => ana.last("tools")?.tools.length);
});

test("a player downloads the selection, and uploads it somewhere else", async (t) => {
  const { enter } = await serverFor(t, { packs: [probePack()], settings: { upload_mb: 1 } });
  const [ana, ben] = [await enter("Ana"), await enter("Ben")];
  await ana.use("Put");
  ana.clickAt(40, 40);
  await ana.use("Move");
  ana.clickAt(40, 40);
  ana.send(["download"]);
  const { name, bytes } = await until(() => ana.last("download"));
  ben.send(
    ["aim", [80, 100, 80], [0, -1, 0]],
    ["upload", name, bytes],
    ["upload", "big.rbxm", new Uint8Array(2 << 20)],
  );
  await until(() => ana.named("Block").some((block) => block.properties.Owner === ben.last("welcome")?.id));
  assert.ok(ben.all("chat").some((chat) => /big\.rbxm is larger than .* 1 MB/.test(chat.text)));
});

test("after a restart a page comes back by itself, as the same player, to the true world", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const ana = await enter("Ana");
  await ana.use("Put");
  ana.clickAt(40, 40);
  await server.console(`Instance.new("Part", workspace).Name = "Doomed"`);
  const [{ id }] = await until(
    () => ana.named("Block").length > 0 && ana.named("Doomed").length > 0 && ana.named("Doomed"),
  );
  ana.socket.pause();
  await server.console("workspace.Doomed:Destroy()");
  ana.view.takeChanged();
  ana.socket.terminate();
  await server.restart();
  await until(() => ana.all("welcome").length > 1 && ana.loaded && ana.connection.status === "online");
  assert.equal(new Set(ana.all("welcome").map((welcome) => welcome.id)).size, 1);
  assert.deepEqual([ana.named("Block").length, ana.view.get(id)], [1, undefined]);
  assert.ok([...ana.view.takeChanged()].includes(id));
});

test("20 players build at once, and each ends with the host's world", async (t) => {
  await runLoad(t, { players: 20, parts: 5000, rounds: 10, roundSeconds: 0.02 });
});
