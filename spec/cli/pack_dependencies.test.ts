// Packs beside each other: versions, dependencies, and keys and names that two of them want.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output } from "../support/binary.ts";
import { newWorld, packFiles, packFolder, writeFiles } from "../support/packs.ts";
import { serverFor, until } from "../support/server.ts";
import { isRunning } from "../support/tools.ts";

const shapes = (version: string, more = "") =>
  packFolder(
    "shapes",
    `version = "${version}", modules = { ball = "ball.lua" }, services = { { name = "S", script = "s.lua" } }, ${more}`,
    { "ball.lua": 'return "round"', "s.lua": 'print("shapes")' },
  );
const game = (dependencies: string) =>
  packFolder("game", `dependencies = { ${dependencies} }, services = { { name = "G", script = "g.lua" } }`, {
    "g.lua": 'print(require("@shapes/ball"))',
  });
const runWith = (...packs: string[]) =>
  blockyard(["run", "it.lua", ...packs.flatMap((pack) => ["--pack", pack])], {
    cwd: folder({ "it.lua": "task.wait()" }),
  });

test("a pack uses the modules of what it depends on, and starts after it", () => {
  assert.equal(runWith(game('shapes = "1.2"'), shapes("1.10")).stdout, "shapes\nround\n");
});

test("what is missing, too old or circular is named", () => {
  assert.match(runWith(game('"shapes"')).stderr, /game needs the pack shapes, which is missing: add it first/);
  assert.match(runWith(game('"shape"'), shapes("1")).stderr, /missing; did you mean shapes\?/);
  assert.match(runWith(game('shapes = "2"'), shapes("1.9")).stderr, /game needs shapes 2 or newer, but shapes is 1.9/);
  assert.match(runWith(game('shapes = "1"'), packFolder("shapes")).stderr, /shapes has no `version`/);
  assert.match(runWith(game('"game"')).stderr, /in a circle: game needs game\n/);
  const circle = runWith(game('"shapes"'), shapes("1", 'dependencies = { "game" }'));
  assert.match(circle.stderr, /in a circle: game needs shapes needs game\n/);
  assert.equal(circle.status, 1);
});

test("versions are ordered by their numbers, with a suffix before none", () => {
  const rising = ["0.9", "1.0-alpha", "1.0.0-beta.9", "1-beta.10", "v1", "1.0.1+build.5", "1.2", "1.10", "10"];
  for (const [at, version] of rising.slice(1).entries()) {
    assert.equal(runWith(game(`shapes = ">= ${rising[at]}"`), shapes(version)).status, 0, version);
    assert.equal(runWith(game(`shapes = "${version}"`), shapes(rising[at])).status, 1, version);
  }
  assert.equal(runWith(game('shapes = "1.0.0+b"'), shapes("1")).status, 0);
});

test("a badly written version or dependency is refused at its line", () => {
  for (const [rows, reason] of [
    ["version = 1.10", /must be in quotes/],
    ['version = "1..2"', /"1..2" is not a version/],
    ['version = "1.2.3.4"', /is not a version/],
    ['dependencies = { shapes = "^1.2" }', /"\^1.2" is not a version/],
    ['dependencies = { { name = "shapes" } }', /as in \{ "shapes", paths = "1.2" \}/],
    ['dependencies = "shapes"', /must be a table/],
  ] as const) {
    const { stderr } = blockyard(["check"], { cwd: packFolder("p", `\n${rows}`) });
    assert.match(stderr, /tools.lua:2: /);
    assert.match(stderr, reason);
  }
});

test("no command leaves a world with a dependency unmet", () => {
  const world = newWorld();
  assert.match(world.refusal("add", game('shapes = "1.2"')), /needs the pack shapes/);
  world.pack("add", shapes("1.2"));
  assert.match(world.pack("add", game('shapes = "1.2"')), /It needs shapes 1.2 or newer/);
  assert.match(world.refusal("remove", "shapes"), /needed by game/);
  assert.match(world.refusal("update", shapes("1.1")), /game needs shapes 1.2 or newer/);
  assert.match(world.refusal("update", shapes("2", 'dependencies = { "game" }')), /in a circle/);
  assert.match(blockyard(["check", game('shapes = "3"'), "--world", world.path]).stderr, /but shapes is 1.2/);
  rmSync(join(world.path, "packs/shapes"), { recursive: true });
  const { status, stderr } = world.run();
  assert.equal(status, 0);
  assert.match(stderr, /packs\/game is left out: the pack game needs the pack shapes/);
});

const PAINT = `tool.Memo = (tool.Memo or "") .. NAME
print(tool.Memo)
local part = Instance.new("Part")
part.Name, part.Position = NAME, Vector3.new(20 + 10 * #NAME, 1, 0)
tool:Commit(part)`;
const painter = (name: string, key: string) =>
  packFiles(name, `tools = { { name = "Paint", key = "${key}", script = "paint.lua", may = { "create" } } }`, {
    "paint.lua": PAINT.replaceAll("NAME", `("${name}")`),
  });

test("neither a new pack nor an update takes an installed pack's key, until that pack goes", () => {
  const [world, zinc] = [newWorld(), folder(painter("zinc", "K"))];
  const losers = () => world.run().stderr.match(/\w+(?= keeps only its icon)/g);
  world.pack("add", zinc);
  const { stderr } = blockyard(["pack", "add", folder(painter("amber", "K")), "--world", world.path]);
  assert.equal(stderr, "Paint of the pack amber keeps only its icon: the key K is zinc/Paint's\n");
  assert.deepEqual(losers(), ["amber"]);
  world.pack("add", folder(painter("blue", "J")));
  writeFiles(zinc, painter("zinc", "J"));
  world.pack("update", "zinc");
  assert.deepEqual(losers(), ["zinc"]);
  world.pack("remove", "blue");
  assert.equal(losers(), null);
});

test("two tools named Paint stay apart in the page, the console and history", async (t) => {
  const world = newWorld();
  for (const files of [painter("zinc", "K"), painter("amber", "J")]) world.pack("add", folder(files));
  const { server, enter } = await serverFor(t, { world: world.path });
  const ana = await enter("Ana");
  await ana.use("Paint");
  assert.match(await server.console("start amber/Paint Ana"), /amber\/Paint is running/);
  await until(() => isRunning(ana, "amber/Paint") && !isRunning(ana, "Paint"));
  await until(async () => /amber\/Paint/.test(await server.console("ps")));
  await until(async () => /zinc.*amber|amber.*zinc/s.test(await server.console("history Ana")));
  const lines = ana.all("output").map(({ source, text }) => `${source}: ${text}`);
  assert.deepEqual(lines, ["Paint: zinc", "amber/Paint: amber"]);
});

test("a spec tells two tools named Paint apart", () => {
  const spec = `it("uses both", function()
    local ana = sim.join("Ana")
    for _, name in ipairs({ "zinc/Paint", "amber/Paint", "zinc/Paint", "amber/Paint" }) do ana:tool(name, true) end
    assert.same({ "amber/Paint" }, ana:running())
    assert.same({ "zinc", "amber", "zinczinc", "amberamber" }, ana:output())
  end)`;
  const amber = folder({ ...painter("amber", "J"), "a_spec.lua": spec });
  assert.match(output(["spec", amber, "--pack", folder(painter("zinc", "K"))]), /^1 passed, 0 failed/m);
});
