import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output } from "../support/binary.ts";
import { serverFor, until } from "../support/server.ts";

function contents(path: string): unknown {
  if (!statSync(path).isDirectory()) return createHash("sha256").update(readFileSync(path)).digest("hex");
  return Object.fromEntries(readdirSync(path).map((name) => [name, contents(join(path, name))]));
}

const servicePack = (name: string, root: string, code: string) => ({
  [`${root}/tools.lua`]: `return { name = "${name}", services = { { name = "Main", script = "main.lua" } } }`,
  [`${root}/main.lua`]: code,
});

const MAP = `local house = Instance.new("Model", workspace)
  house.Name = "House"
  local wall = Instance.new("Part", house)
  wall.Name, wall.Position, house.PrimaryPart = "Wall", Vector3.new(30, 5, 0), wall
  wall:AddTag("Brick")
  wall:SetTimed("Crumble", true, 50)
  -- These also run as they are made, so they look for the date on which a case begins.
  local sources = {
    Lamp = "workspace:SetAttribute('Lit', os.time() == 1893456000)",
    Broken = "assert(os.time() ~= 1893456000, 'rusty')",
  }
  for name, source in sources do
    local script = Instance.new("Script")
    script.Name, script.Source, script.Parent = name, source, house
  end
  task.wait(1)`;

const WRECKS = `for _ = 1, 2 do it("has the map, and wrecks it", function()
    local wall = workspace.House.Wall
    assert.equal(wall, workspace.House.PrimaryPart)
    assert.same({ wall }, game:GetService("CollectionService"):GetTagged("Brick"))
    assert.equal(wall, workspace:Raycast(Vector3.new(30, 50, 0), Vector3.yAxis * -50).Instance)
    assert.is_true(wall:GetTimer("Crumble") > 0 and wall:GetTimer("Crumble") < 50)
    assert.is_true(workspace:GetAttribute("Lit"))
    workspace.House:Destroy()
    sim.restart()
    assert.is_nil(workspace:FindFirstChild("House"))
  end) end`;

test("each case has a fresh copy of the map, whose files stay as they are", () => {
  const cwd = folder({ "map.lua": MAP, "a_spec.lua": WRECKS });
  output(["run", "map.lua", "--world", "map"], { cwd });
  rmSync(join(cwd, "map/settings.conf"));
  const before = contents(join(cwd, "map"));
  const { stdout, stderr } = blockyard(["spec", "a_spec.lua", "--world", "map"], { cwd });
  assert.equal(stdout, "2 passed, 0 failed\n");
  assert.match(stderr, /an error in the world's own code: .*rusty/);
  assert.deepEqual(contents(join(cwd, "map")), before);
});

test("the world's settings, packs, trust and saved data come along, and a pack under test replaces its own", () => {
  const counts = (
    version: number,
  ) => `service.Data:SetAttribute("Starts", (service.Data:GetAttribute("Starts") or 0) + 1)
    workspace:SetAttribute("Version", ${version})`;
  const cwd = folder({
    ...servicePack("bank", "old", counts(1)),
    ...servicePack("bank", "new", counts(2)),
    ...servicePack("friend", "friend", `task.wait(3600) workspace:SetAttribute("Friend", true)`),
    ...servicePack("stranger", "stranger", `workspace:SetAttribute("Stranger", true)`),
    "empty.lua": "",
    "new/a_spec.lua": `it("runs", function()
      task.wait(3601)
      assert.same({ Version = 2, Friend = true }, workspace:GetAttributes())
      assert.equal(2, sim.data():GetAttribute("Starts"))
      local ana = sim.join("Ana")
      ana:press("Q")
      ana:aim(Vector3.new(20, 9, 0), -Vector3.yAxis)
      ana:click()
      assert.matches("at most 0 parts", ana:refusal().message)
    end)`,
  });
  for (const pack of ["old", "friend", "stranger"]) output(["pack", "add", pack, "--world", "map"], { cwd });
  for (const pack of ["bank", "friend"]) output(["pack", "trust", pack, "--world", "map"], { cwd });
  output(["run", "empty.lua", "--world", "map"], { cwd });
  writeFileSync(join(cwd, "map/settings.conf"), "parts_per_player = 0");
  assert.equal(blockyard(["spec", "new", "--world", "map"], { cwd }).stdout, "1 passed, 0 failed\n");

  // Reading those packs has started the budgets' timer, which a child process does not inherit.
  writeFileSync(join(cwd, "spin_spec.lua"), `it("spins", function() while true do end end)`);
  const { stdout } = blockyard(["spec", "spin_spec.lua", "--world", "map", "--budget-ms", "100"], { cwd });
  assert.match(stdout, /ran for more than 100 ms/);
});

test("the saved data is that of the spec's own pack, whatever loads after it", () => {
  const cwd = folder({
    ...servicePack("bank", "bank", `service.Data:SetAttribute("Open", true)`),
    "shop/tools.lua": `return { name = "shop", dependencies = { "bank" } }`,
    "bank/a_spec.lua": `for _ = 1, 2 do it("reads", function() assert(sim.data():GetAttribute("Open")) end) end`,
  });
  assert.equal(output(["spec", "bank", "--pack", "shop"], { cwd }), "2 passed, 0 failed\n");
});

test("a pack under test has the key that it holds in the world", () => {
  const manifest = (name: string) =>
    `return { name = "${name}", tools = { { name = "${name}", key = "J", script = "tool.lua" } } }`;
  const cwd = folder({
    "first/tools.lua": manifest("First"),
    "first/tool.lua": "task.wait(9)",
    "later/tools.lua": manifest("Later"),
    "later/tool.lua": "task.wait(9)",
    "empty.lua": "",
    "first/a_spec.lua": `it("starts", function()
      local ana = sim.join("Ana")
      ana:press("J")
      assert.same({ "First" }, ana:running())
    end)`,
  });
  for (const pack of ["first", "later"]) blockyard(["pack", "add", pack, "--world", "map"], { cwd });
  blockyard(["run", "empty.lua", "--world", "map"], { cwd });
  assert.equal(blockyard(["spec", "first", "--world", "map"], { cwd }).stdout, "1 passed, 0 failed\n");
});

test("a world that is being served is copied with its players, and goes on", async (t) => {
  const { server, enter } = await serverFor(t);
  const ana = await enter("Ana");
  await ana.use("Build");
  ana.clickAt(40, 0);
  await until(() => ana.named("Part").length === 1);
  const cwd = folder({
    "a_spec.lua": `it("is Ana's", function()
      local block = workspace["Ana.reg"].Part
      for _, name in { "Bo", "Ana" } do
        local player = sim.join(name)
        player:press("E")
        player:click(block)
        assert.equal(name == "Ana", block.Parent == nil)
      end
    end)`,
  });
  await until(() => blockyard(["spec", "--world", server.world], { cwd }).status === 0);
  ana.clickAt(50, 0);
  await ana.answered();
  await server.restart();
  assert.equal((await enter("Ben")).named("Part").length, 2);
});

test("a missing world is refused, and is not made", () => {
  const cwd = folder({ "a_spec.lua": `it("runs", function() end)` });
  const { status, stderr } = blockyard(["spec", "--world", "nowhere"], { cwd });
  assert.deepEqual([status, /there is no world at nowhere/.test(stderr)], [1, true]);
  assert.ok(!existsSync(join(cwd, "nowhere")));
});
