// A Rojo project in a saved world, with players.
import assert from "node:assert/strict";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { output } from "../support/binary";
import { Guest, type Server, serverFor, until } from "../support/server";
import { joined, printed } from "../support/tools";
import { place, project } from "./project";

const arena = (name = "game") =>
  place(
    {
      ServerScriptService: { $path: "src" },
      Workspace: { $attributes: { Map: name }, Start: { $className: "SpawnLocation" } },
    },
    {
      "src/Main.server.lua": 'print("says " .. require(script.Parent.Words).hello .. script.Parent.Mark.Value)',
      "src/Words.json": { hello: "one" },
      "src/Mark.txt": "!",
    },
    { name },
  );

const CENSUS = `local names = {} for _, child in ipairs(workspace:GetChildren()) do names[#names + 1] = child.Name end
  table.sort(names) print(table.concat(names, " "), workspace:GetAttribute("Map"), #game.ServerScriptService:GetChildren())`.replace(
  "\n",
  "",
);
const [BARE, WITH_ARENA] = ["Baseplate SpawnLocation\tnil\t0", "Start\tgame\t3"];

/** Kills the server and starts it again. Asking for history first has all changes so far written to the disk. */
async function crash(server: Server) {
  await server.console("history Workspace");
  await server.stop("SIGKILL");
  await server.start();
}

test("an untrusted project changes nothing", async (t) => {
  const { server } = await serverFor(t, { packs: [arena()] });
  assert.equal(await server.console(CENSUS), BARE);
  assert.match(server.log, /the pack game is not trusted, so these services did not start: Project/);
});

test("of an untrusted project a server reads only the name, until it is trusted and reloaded", async (t) => {
  const pack = arena();
  const { server } = await serverFor(t);
  output(["pack", "add", pack, "--world", server.world]);
  // This must not keep the rest from starting.
  writeFileSync(join(server.world, "packs/game/src/Main.server.lua"), "local = 1");
  const data = join(server.world, "packs/game/src/More.json");
  writeFileSync(data, "{");
  await server.console("reload");
  await until(() => /pack game was loaded/.test(server.log));
  assert.doesNotMatch(server.log, /More.json/);

  rmSync(data);
  for (const [action, census] of [
    ["trust", WITH_ARENA],
    ["untrust", BARE],
    ["trust", WITH_ARENA],
    ["remove", BARE],
  ]) {
    output(["pack", action, "game", "--world", server.world]);
    await server.console("reload");
    assert.equal(await server.console(CENSUS), census, action);
  }
});

test("an untrusted project's own file cannot hold a server up", async (t) => {
  const { server } = await serverFor(t);
  const home = join(server.world, "packs/slow");
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, "default.project.json"), `{ "tree": {}, "more": [${"0,".repeat(2_000_000)}] }`);
  await server.console("reload");
  await until(() => /slow takes more than 0.2 s to read/.test(server.log));
});

test("an untrusted project's files reach a page only by name", async (t) => {
  const pack = place(
    { ServerStorage: { $path: "src" } },
    {
      "tools.lua": 'return { name = "kit", tools = { { name = "Kit", script = "kit.lua" } } }',
      "kit.lua": 'print(require("./src/open"), (pcall(require, "./src/" .. ("terces"):reverse())))',
      "src/open.lua": 'return "open"',
      "src/secret.lua": 'return "secret"',
    },
  );
  const { enter } = await serverFor(t, { packs: [pack] });
  const ana = await enter("Ana");
  await ana.use("Kit");
  assert.equal(await until(() => printed(ana)[0]), "open\tfalse");
});

test("the ground and the workspace's attributes come back when the last of two places stops", async (t) => {
  const { server } = await serverFor(t, { packs: [arena("one"), arena("two")], args: ["--trust"] });
  for (const [command, census] of [
    ["stop one", "Start\ttwo\t3"],
    ["stop two", BARE],
    ["start two", "Start\ttwo\t3"],
    ["start one", "Start Start\tone\t6"],
    ["stop one", "Start\ttwo\t3"],
    ["start one", "Start Start\tone\t6"],
    ["stop two", "Start\tone\t3"],
  ]) {
    await server.console(`${command}/Project`);
    assert.equal(await server.console(CENSUS), census, command);
  }
  await crash(server);
  assert.deepEqual(await server.inspect(CENSUS), [BARE]);
});

test("what an admin builds inside a place's tree outlives a reload and a crash", async (t) => {
  const pack = place(
    { Workspace: { Map: { $className: "Model", Floor: { $className: "Part" } } } },
    {
      "tools.lua": `return { name = "kit", tools = { { name = "Kit", script = "kit.lua", may = { "create" } } } }`,
      "kit.lua": `for _, parent in ipairs({ workspace.Map, workspace.Map.Floor }) do
        local block = Instance.new("Part") block.Name = "Mine" block.Parent = parent end print(tool:Commit())`,
    },
  );
  const { server, enter } = await serverFor(t, { packs: [pack], args: ["--trust"] });
  const COUNT = `local n = 0 for _, it in ipairs(workspace:GetDescendants()) do n += it.Name == "Mine" and 1 or 0 end print(n)`;
  const ana = await enter("Ana", server.admin);
  await ana.use("Kit");
  assert.equal(await until(() => printed(ana)[0]), "true");
  await ana.answered();
  await server.console("reload");
  await until(async () => (await server.console(COUNT)) === "4"); // The tool has started again.
  await crash(server);
  assert.deepEqual(await server.inspect(`${COUNT} print(workspace:FindFirstChild("Map"))`), ["4", "nil"]);
});

test("a place takes the ground's place while it runs, and is not saved even by a crash", async (t) => {
  const { server } = await serverFor(t, { packs: [arena()], args: ["--trust"] });
  assert.equal(await server.console(CENSUS), WITH_ARENA);
  await server.console("stop Project");
  assert.equal(await server.console(CENSUS), BARE);
  await server.console("start Project");
  await until(() => server.log.split("says one!").length === 3);
  assert.deepEqual(await server.inspect(CENSUS), [BARE]);

  await server.start();
  assert.equal(await server.console(CENSUS), WITH_ARENA);
  await crash(server);
  assert.deepEqual(await server.inspect(CENSUS), [BARE]);
});

test("saving any kind of file reloads the project, and a bad save leaves it running", async (t) => {
  const pack = arena();
  const { server } = await serverFor(t, { packs: [pack], args: ["--trust"] });
  const after = async (path: string, content: string | null, logged: RegExp) => {
    const start = server.log.length;
    if (content === null) rmSync(join(pack, path));
    else writeFileSync(join(pack, path), content);
    await until(() => logged.test(server.log.slice(start)));
  };
  await after("src/Words.json", '{ "hello": "two" }', /says two!/);
  await after("src/Mark.txt", "?", /says two\?/);
  await after("src/Words.json", '{\n"hello" }', /keeps its old code: \S+src\/Words.json:2: expected `:`/);
  await after("src/Words.json", '{ "hello": "three" }', /says three\?/);
  await after("src/New.server.luau", "\nlocal = 1", /keeps its old code: game\/src\/New.server.luau:2:/);
  assert.equal(await server.console(CENSUS), WITH_ARENA);
  await after("src/New.server.luau", "\nerror('late')", /game\/src\/New.server.luau:2: late/);
  await after("src/New.server.luau", null, /was reloaded/);
  assert.equal(await server.console(CENSUS), WITH_ARENA);
});

test("a folder that is added or renamed reloads the project", async (t) => {
  const pack = arena();
  const { server } = await serverFor(t, { packs: [pack], args: ["--trust"] });
  const has = (name: string) =>
    until(async () => (await server.console(`print(game.ServerScriptService:FindFirstChild("${name}"))`)) === name);
  mkdirSync(join(pack, "src/Old"));
  writeFileSync(join(pack, "src/Old/a.txt"), "");
  await has("Old");
  renameSync(join(pack, "src/Old"), join(pack, "src/New"));
  await has("New");
});

test("a project of 30,000 scripts reloads", async (t) => {
  const scripts = Array.from({ length: 30_000 }, (_, i) => [`src/${i % 100}/Module${i}.lua`, ""]);
  const pack = place({ ServerStorage: { $path: "src" } }, Object.fromEntries(scripts));
  const { server } = await serverFor(t, { packs: [pack], args: ["--trust"] });
  await server.console("reload");
  assert.equal((await until(() => server.log.match(/pack game (was reloaded|keeps.*)/)))[1], "was reloaded");
});

test("a page gets the shared modules and the tools' .luau files, and nothing of the server's", async (t) => {
  const mark = (name: string) => `return "MARK_${name}!"`;
  const inner = { tree: { $className: "DataModel", ServerStorage: { $path: "nested" } } };
  const pack = place(
    {
      ReplicatedStorage: { $path: "shared", Inner: { $path: "inner.project.json" } },
      ServerScriptService: { $path: "server" },
      ServerStorage: { $path: "storage" },
      ServerStorge: { $path: "stray" },
      Workspace: { Door: { $path: "door.server.lua" } },
    },
    {
      "tools.lua": 'return { name = "kit", tools = { { name = "Kit", script = "kit.luau" } } }',
      "kit.luau": `local name = "./" .. ("bil"):reverse()
        print(script.Name, require(name), require(game.ReplicatedStorage.Open), pcall(require, "./" .. ("a/revres"):reverse()))`,
      "lib/init.luau": 'return require("@self/own") .. require("./beside")',
      "lib/own.luau": mark("own"),
      "beside.luau": mark("beside"),
      "inner.project.json": inner,
      "shared/Open.lua": mark("open"),
      "door.server.lua": mark("door"),
      ...Object.fromEntries(["server", "storage", "stray", "nested"].map((name) => [`${name}/a.lua`, mark(name)])),
    },
  );
  const { server } = await serverFor(t, { packs: [pack], args: ["--trust"] });
  const guest = new Guest(server.invite, "Ana");
  t.after(() => guest.close());
  let received = "";
  guest.socket.on("message", (data: ArrayBuffer) => (received += Buffer.from(data).toString("latin1")));
  await joined(guest, 1);
  await guest.use("Kit");
  assert.match(await until(() => printed(guest)[0]), /^kit\tMARK_own!MARK_beside!\tMARK_open!\tfalse/);
  const marks = new Set([...received.matchAll(/MARK_(\w+)!/g)].map((found) => found[1]));
  assert.deepEqual([...marks].sort(), ["beside", "open", "own"]);
});

test("a place can use a library that is given after it", async (t) => {
  const game = place(
    { ServerScriptService: { $path: "src" } },
    { "src/a.server.lua": "print(require(game.ReplicatedStorage.Lib))" },
  );
  const library = project({
    "default.project.json": { name: "Lib", tree: { $path: "a.lua" } },
    "a.lua": 'return "lent"',
  });
  const { server } = await serverFor(t, { packs: [game, library], args: ["--trust"] });
  await until(() => /: lent$/m.test(server.log));
});
