// What a service leaves behind when it stops.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output, succeeded } from "../support/binary";
import { probePack } from "../support/probe_pack";
import { type Server, serverFor, until } from "../support/server";

/** A pack of services that start only by hand. */
function packOf(services: Record<string, string>) {
  const rows = Object.keys(services).map((name) => `{ name = "${name}", script = "${name}.lua", enabled = false }`);
  const files = Object.entries(services).map(([name, source]) => [`${name}.lua`, source]);
  return folder({ "tools.lua": `return { name = "game", services = { ${rows} } }`, ...Object.fromEntries(files) });
}

const setup = `local function make(class, name, parent) local it = Instance.new(class, parent) it.Name = name return it end
  local house = make("Model", "House", workspace)
  make("PointLight", "Lamp", make("Part", "Wall", house))
  make("Part", "Roof", house):SetAttribute("Tiles", 40)
  make("Part", "Shed", workspace)
  make("Part", "Key", make("Folder", "Safe", game:GetService("ServerStorage")))`;

/** The paths of the set-up's parts and lights that are in the game. */
async function paths(server: Server) {
  const list = `for _, it in ipairs(game:GetDescendants()) do if it:IsA("Part") or it:IsA("PointLight") then print(it:GetFullName()) end end`;
  return (await server.console(list))
    .split("\n")
    .filter((path) => !/Baseplate|Spawn/.test(path))
    .sort();
}

/** Those paths, each with its serial number, and an attribute. */
async function listing(server: Server) {
  const rows = [await server.console(`workspace.House.Roof:GetAttribute("Tiles")`)];
  for (const path of await paths(server))
    rows.push(/.* \(\d+\)/.exec(await server.console(`history ${path}`))?.[0] ?? assert.fail(path));
  assert.deepEqual([rows[0], rows.length], ["40", 6]);
  return rows;
}

async function serve(t: Parameters<typeof serverFor>[0], services: Record<string, string>) {
  const { server } = await serverFor(t, { setup, packs: [packOf(services)], args: ["--trust"] });
  return server;
}

/** Kills it once all that it has done is on disk, and starts it again. */
async function crash(server: Server) {
  await server.console(`workspace:SetAttribute("Mark", "last words")`);
  await until(() => readFileSync(join(server.world, "world.db-wal")).includes("last words"));
  await server.console("history Workspace");
  await server.stop("SIGKILL");
  await server.start();
}

const endings: Record<string, (server: Server) => Promise<unknown>> = {
  "the service stops": (server) => server.console("stop Hide"),
  "the host stops": (server) => server.restart(),
  "the host is killed": crash,
};

for (const [ending, end] of Object.entries(endings)) {
  test(`what a service has hidden is back in its place after ${ending}`, async (t) => {
    const server = await serve(t, {
      Hide: `local stash, stage = Instance.new("Folder"), Instance.new("Folder", workspace)
        workspace.House.Wall.Parent = nil
        task.wait()
        workspace.House.Parent = stash
        workspace.Shed.Parent = stage
        stage.Parent = nil
        game:GetService("ServerStorage").Safe.Key.Parent = nil
        print("hidden")`,
    });
    const before = await listing(server);
    await server.console("start Hide");
    await until(() => /hidden/.test(server.log));
    assert.deepEqual(await paths(server), []);
    output(["export", `${server.world}.rbxmx`, "--world", server.world]);
    assert.match(readFileSync(`${server.world}.rbxmx`, "utf8"), /Lamp/);
    await end(server);
    assert.deepEqual(await listing(server), before);
    await server.console("workspace.Shed:Destroy()");
    await server.restart();
    assert.doesNotMatch((await paths(server)).join(), /Shed/);
  });

  test(`what it has destroyed, or made and dropped, stays gone after ${ending}`, async (t) => {
    const server = await serve(t, {
      Hide: `local house, safe, own = workspace.House, game:GetService("ServerStorage").Safe, Instance.new("Part", workspace)
        own:Keep()
        own.Parent, house.Parent, safe.Key.Parent = nil, nil, nil
        task.wait()
        house.Wall:Destroy()
        workspace.Shed:Destroy()
        safe:Destroy()
        print("hidden")`,
    });
    await server.console("start Hide");
    await until(() => /hidden/.test(server.log));
    await end(server);
    assert.deepEqual(await paths(server), ["ServerStorage.Key", "Workspace.House.Roof"]);
  });
}

test("a block whose parent another service has hidden comes back with that parent", async (t) => {
  const server = await serve(t, { Inner: "workspace.House.Wall.Parent = nil", Outer: "workspace.House.Parent = nil" });
  const before = await listing(server);
  for (const line of ["start Inner", "start Outer", "stop Inner"]) await server.console(line);
  assert.doesNotMatch((await paths(server)).join(), /Wall/);
  await server.console("stop Outer");
  assert.deepEqual(await listing(server), before);
});

test("a rollback of the pack, while blocks are hidden or after they are back, leaves each there once", async (t) => {
  const server = await serve(t, { Hide: "workspace.House.Parent = nil" });
  const before = await listing(server);
  for (const lines of [
    ["rollback pack:game 5", "stop Hide"],
    ["stop Hide", "rollback pack:game 5"],
  ]) {
    for (const line of ["start Hide", ...lines]) await server.console(line);
    assert.deepEqual(await listing(server), before);
    await server.restart();
    assert.deepEqual(await listing(server), before);
  }
});

/** Ana has two blocks and Ben has one. Ben has lifted one of Ana's, and then a service has hidden these instances. */
async function hideAfterGrief(t: Parameters<typeof serverFor>[0], pattern: string) {
  const Hide = `for _, it in ipairs(workspace:GetDescendants()) do if it.Name:find("${pattern}") then it.Parent = nil end end`;
  const { server, enter } = await serverFor(t, { packs: [probePack(), packOf({ Hide })], args: ["--trust"] });
  const [ana, ben] = [await enter("Ana"), await enter("Ben")];
  ana.send(["trust", ben.last("welcome")?.id ?? 0, true]);
  for (const [i, guest] of [ana, ana, ben].entries()) {
    await guest.use("Put");
    guest.clickAt(40, 20 * i);
    await until(() => ben.named("Block").length > i);
  }
  await ben.use("Lift");
  ben.clickAt(40, 0);
  await until(async () => /40, 10, 0/.test(await blockPlaces(server)));
  await server.console("start Hide");
  return server;
}

async function blockPlaces(server: Server) {
  const list = `for _, it in ipairs(workspace:GetDescendants()) do if it.Name == "Block" then print(it.Parent, it.Position) end end`;
  return (await server.console(list)).replaceAll("\t", " ").split("\n").sort().join("; ");
}

for (const pattern of ["Block", "reg"]) {
  test(`a rollback reaches what is hidden as ${pattern}, and leaves it hidden`, async (t) => {
    const server = await hideAfterGrief(t, pattern);
    assert.match(await server.console("rollback Ben 5"), /^2 changes undone; 0 kept/);
    assert.equal(await blockPlaces(server), "");
    await server.stop("SIGKILL");
    await server.start();
    assert.equal(await blockPlaces(server), "Ana.reg 40, 0, 0; Ana.reg 40, 0, 20");
  });

  test(`clear and unclear reach what is hidden as ${pattern}`, async (t) => {
    const server = await hideAfterGrief(t, pattern);
    assert.match(await server.console("clear Ana"), /^2 instances/);
    await server.console("stop Hide");
    assert.equal(await blockPlaces(server), "Ben.reg 40, 0, 40");
    await server.console("unclear Ana");
    assert.equal(await blockPlaces(server), "Ana.reg 40, 0, 20; Ana.reg 40, 10, 0; Ben.reg 40, 0, 40");
    assert.match(await server.console("rollback Ana, Ben 5"), /; 0 kept/);
  });
}

test("an undo does not bring back again what a rollback has restored and a service has hidden", async (t) => {
  const Hide = `workspace["Ana.reg"].Block.Parent = nil`;
  const { server, enter } = await serverFor(t, { packs: [probePack(), packOf({ Hide })], args: ["--trust"] });
  const [ana, ben] = [await enter("Ana"), await enter("Ben")];
  ana.send(["trust", ben.last("welcome")?.id ?? 0, true]);
  await ana.use("Put");
  ana.clickAt(40, 0);
  await until(() => ben.named("Block").length);
  await ben.use("Delete");
  ben.clickAt(40, 0);
  await until(() => !ben.named("Block").length);
  await server.console("rollback Ben 5");
  await until(() => ben.named("Block").length);
  await server.console("start Hide");
  await until(() => !ben.named("Block").length);
  ben.send(["undo"]);
  await until(() => ben.last("refusal") || ben.named("Block").length);
  for (const line of ["rollback Ben 5", "stop Hide"]) await server.console(line);
  assert.equal(await blockPlaces(server), "Ana.reg 40, 0, 0");
});

test("when a stop drops what replaced saved blocks, the log's command restores them", async (t) => {
  const server = await serve(t, {
    Swap: "local copy = workspace.House:Clone() workspace.House:Destroy() copy.Parent = workspace",
  });
  const before = await listing(server);
  for (const line of ["start Swap", "stop Swap"]) await server.console(line);
  await server.console((await until(() => /rollback pack:game \d+/.exec(server.log)))[0]);
  assert.deepEqual(await listing(server), before);
});

test("a world in memory has no history, so nothing advises a rollback", () => {
  const pack = folder({
    "tools.lua": 'return { name = "game", services = { { name = "Swap", script = "swap.lua" } } }',
    "swap.lua": 'workspace.SpawnLocation:Destroy() Instance.new("Part", workspace)',
    "swap_spec.lua": 'it("swaps", function() assert.is_nil(workspace:FindFirstChild("SpawnLocation")) end)',
  });
  const result = blockyard(["spec", pack]);
  assert.match(succeeded(result), /1 passed/);
  assert.doesNotMatch(`${result.stderr}`, /rollback/);
});

test("a property that services override has the value of the last writer that still runs, in any order of stopping", async (t) => {
  const service = (name: string) => `workspace:GetAttributeChangedSignal("${name}"):Connect(function()
    local order = workspace:GetAttribute("${name}")
    game:GetService("Lighting").ClockTime = order % 4
    game:GetService("Players").Ana.ToolsEnabled = order % 2 == 0
  end)`;
  const all = ["A", "B", "C"];
  const pack = packOf(Object.fromEntries(all.map((name) => [name, service(name)])));
  const { server, enter } = await serverFor(t, { packs: [pack], args: ["--trust"] });
  await enter("Ana");
  let seed = 5;
  const random = (below: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const [time, tools] = [`game:GetService("Lighting").ClockTime`, `game:GetService("Players").Ana.ToolsEnabled`];
  let writes = [{ writer: "nobody", value: 14 }];
  for (let step = 1; step <= 150; step++) {
    const [writer, deed, value] = [all[random(3)], random(10), random(4)];
    writes = writes.filter((write) => write.writer !== writer);
    if (deed < 4) {
      await server.console(`stop ${writer}`);
    } else if (deed < 9) {
      await server.console(`start ${writer}\nworkspace:SetAttribute("${writer}", ${step * 4 + value})`);
      writes.push({ writer, value });
    } else {
      await server.console(`${time}, ${tools} = ${value}, ${value % 2 === 0}`);
      writes = [{ writer: "the operator", value }];
    }
    const wanted = writes[writes.length - 1].value;
    assert.equal(
      await server.console(`("%d %s"):format(${time}, ${tools})`),
      `${wanted} ${wanted % 2 === 0}`,
      `step ${step}`,
    );
  }
});
