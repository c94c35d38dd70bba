// A Rojo project in a saved world, with players.
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Guest, serverFor, until } from "../support/server";
import { joined, printed } from "../support/tools";
import { place, project } from "./project";

const arena = () =>
  place(
    {
      ServerScriptService: { $path: "src" },
      Workspace: { $attributes: { Map: "arena" }, Start: { $className: "SpawnLocation" } },
    },
    {
      "src/Main.server.lua": 'print("says " .. require(script.Parent.Words).hello .. script.Parent.Mark.Value)',
      "src/Words.json": { hello: "one" },
      "src/Mark.txt": "!",
    },
  );

const CENSUS = `local names = {} for _, child in ipairs(workspace:GetChildren()) do names[#names + 1] = child.Name end
  table.sort(names) print(table.concat(names, " "), workspace:GetAttribute("Map"), #game.ServerScriptService:GetChildren())`.replace(
  "\n",
  "",
);
const [BARE, WITH_ARENA] = ["Baseplate SpawnLocation\tnil\t0", "Start\tarena\t3"];

test("an untrusted project changes nothing", async (t) => {
  const { server } = await serverFor(t, { packs: [arena()] });
  assert.equal(await server.console(CENSUS), BARE);
  assert.match(server.log, /the pack game is not trusted, so these services did not start: Project/);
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
  await server.console("save");
  await server.stop("SIGKILL");
  await server.start();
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
