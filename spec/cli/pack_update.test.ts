import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, watch } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binary, execute, folder, output } from "../support/binary.ts";
import { commit, type Files, newWorld, packFiles, packFolder, writeFiles } from "../support/packs.ts";
import { serverFor, until } from "../support/server.ts";

const COUNT = `local starts = (service.Data:GetAttribute("starts") or 0) + 1
service.Data:SetAttribute("starts", starts)
print(require("./word") .. starts)`;

function counter(version: string, may = "", files: Files = {}): Files {
  const rows = `version = "${version}", tools = { { name = "Pen", script = "pen.lua", may = { "Color", ${may} } } },
    services = { { name = "Count", script = "count.lua" } }`;
  return packFiles("counter", rows, { "count.lua": COUNT, "word.lua": 'return "start "', ...files });
}

function trusting(source: string, name = "counter", world = newWorld()) {
  world.pack("add", source);
  world.pack("trust", name);
  return world;
}

test("an update from git keeps data and trust, and shows the new rights", () => {
  const repository = commit(counter("1.0"));
  const world = trusting(`file://${repository}`);
  assert.equal(world.run().stdout, "start 1\n");
  assert.equal(world.pack("update", "counter"), "The pack counter 1.0 is up to date.\n");
  commit(counter("1.1", '"destroy", "Size"', { "pen.lua": "print(1)" }), repository);
  const said = world.pack("update", "counter");
  assert.match(said, /^Updated the pack counter from 1.0 to 1.1\./);
  assert.match(said, /\n {2}The tool Pen may now also delete blocks and change blocks' Size\.\n$/);
  assert.equal(world.run().stdout, "start 2\n");
  assert.match(world.pack("list"), /^counter 1.1 \(trusted\).*\n {2}It came from file:/);
});

test("trust goes when anything that a service can load has changed, and only then", () => {
  const computing = { "count.lua": 'local name = "./word" print(require(name))' };
  const loading = { "count.lua": 'game:GetObjects("a.rbxmx")' };
  const cases: [before: Files, change: Files, culprit?: string][] = [
    [{}, { "count.lua": `${COUNT} ` }, "counter/count.lua"],
    [{}, { "word.lua": 'return "x"' }, "counter/word.lua"],
    [{ "word.lua": 'return require("./deep")', "deep.luau": "" }, { "deep.lua": "" }, "counter/deep.lua"],
    [computing, { "other.lua": "" }, "counter/other.lua"],
    [loading, { "a.rbxmx": "<roblox/>" }, "counter/a.rbxmx"],
    [{ "tools.lua": 'return { name = "counter" }' }, counter("1"), "the service Count"],
    [{}, { "other.lua": "", "pen.lua": "print(1)", "README.md": "Hello", "a.rbxmx": "" }],
  ];
  for (const [before, change, culprit] of cases) {
    const source = folder(counter("1", "", before));
    const world = trusting(source);
    writeFiles(source, change);
    const said = world.pack("update", "counter");
    assert.equal(/\(trusted\)/.test(world.pack("list")), !culprit, said);
    if (culprit) assert.match(said, new RegExp(`no longer trusted.*${culprit}.*\n.*pack trust counter --world`));
  }
});

test("at a terminal it asks for trust again, and gives it only for a yes", {
  skip: process.platform !== "linux",
}, () => {
  const source = folder(counter("1"));
  const world = trusting(source);
  const line = `'${binary}' pack update counter --world '${world.path}'`;
  const update = (word: string, input: string) => {
    writeFiles(source, { "word.lua": `return "${word} "` });
    return execute("script", ["-qec", line, "/dev/null"], { input }).stdout;
  };
  assert.match(update("second", "y\n"), /word.lua.*Trust counter again now.*\[y\/N\].*counter is trusted/s);
  assert.equal(world.run().stdout, "second 1\n");
  assert.doesNotMatch(update("second", ""), /y\/N/);
  assert.match(update("third", "\n"), /y\/N/);
  assert.equal(world.run().stdout, "");
});

test("a manifest that could name other code at another time counts as code", () => {
  const later = 'os.time() > 4e9 and "other.lua" or';
  const service = (script: string) => `services = { { name = "Count", script = ${script} "count.lua" } }`;
  for (const [before, after] of [
    [service(""), service(later)],
    ["", "services = math.random(1e9) == 1 and { { name = 'Late', script = 'other.lua' } } or {}"],
  ]) {
    const source = packFolder("counter", before);
    const world = trusting(source);
    writeFiles(source, packFiles("counter", after));
    assert.match(world.pack("update", "counter"), /no longer trusted.*counter\/tools.lua/);
    world.pack("trust", "counter");
    assert.match(world.pack("update", "counter"), /up to date/);
  }
  const library = packFolder("words", 'modules = { used = "used.lua" }');
  const world = newWorld();
  world.pack("add", library);
  trusting(folder(counter("1", "", { "word.lua": 'require("@words/used") return ""' })), "counter", world);
  writeFiles(library, packFiles("words", `modules = { used = ${later} "used.lua" }`));
  assert.match(world.pack("update", "words"), /counter is no longer trusted.*words\/tools.lua/);
});

test("a project loses trust when its tree or its scripts change", () => {
  const project = (name: string) => `{ "name": "game", "tree": { "$className": "DataModel",
    "ServerScriptService": { "${name}": { "$path": "main.server.luau" } } } }`;
  for (const change of [{ "default.project.json": project("B") }, { "main.server.luau": "print(2)" }] as Files[]) {
    const source = folder({ "default.project.json": project("A"), "main.server.luau": "print(1)" });
    const world = trusting(source, "game");
    assert.match(world.pack("update", "game"), /up to date/);
    writeFiles(source, change);
    assert.match(world.pack("update", "game"), /game is no longer trusted/);
  }
});

test("an update of a library takes trust from the packs whose services require it", () => {
  const library = packFolder("words", 'modules = { used = "used.lua", spare = "spare.lua" }');
  const world = newWorld();
  world.pack("add", library);
  trusting(folder(counter("1", "", { "word.lua": 'require("@Words/used") return ""' })), "counter", world);
  writeFiles(library, { "spare.lua": "return 1" });
  assert.doesNotMatch(world.pack("update", "words"), /trust/);
  writeFiles(library, { "used.lua": "return 1" });
  assert.match(world.pack("update", "words"), /counter is no longer trusted.*: words\/used.lua\./);
  assert.equal(world.run().stdout, "");
});

test("a refused update leaves the old pack whole and trusted", () => {
  const source = folder(counter("1"));
  const world = trusting(source);
  assert.match(world.refusal("update", "counter", folder(counter("2", "", { "word.lua": "= 1" }))), /not compile/);
  assert.match(world.refusal("update", "counter", packFolder("other")), /holds the pack other, not counter/);
  assert.match(world.refusal("update", packFolder("other")), /no pack named other is installed/);
  rmSync(source, { recursive: true });
  assert.match(world.refusal("update", "counter"), /is gone; give the new source/);
  assert.deepEqual(readdirSync(join(world.path, "packs")), ["counter"]);
  assert.equal(world.run().stdout, "start 1\n");
  assert.match(world.pack("update", folder(counter("3"))), /from 1 to 3/);
});

test("a killed update leaves one version whole, and never new code trusted", async () => {
  const version = (n: number) => {
    const many = Array.from({ length: 40 }, (_, i) => [`more/${i}.txt`, `${n}`]);
    return folder(counter(`${n}`, "", { ...Object.fromEntries(many), "word.lua": `return ${n}` }));
  };
  const [old, fresh] = [version(1), version(2)];
  for (const milliseconds of [0, 15, 40, 100, 250]) {
    const world = trusting(old);
    const child = spawn(binary, ["pack", "update", "counter", fresh, "--world", world.path]);
    const watcher = watch(join(world.path, "packs"), () => setTimeout(() => child.kill("SIGKILL"), milliseconds));
    await once(child, "exit");
    watcher.close();
    const more = join(world.path, "packs/counter/more");
    const contents = readdirSync(more).map((name) => readFileSync(join(more, name), "utf8"));
    assert.match(contents.join(""), /^(1{40}|2{40})$/);
    assert.match(world.run().stdout, /^(11\n)?$/);
    world.pack("update", "counter", fresh);
    assert.deepEqual(readdirSync(join(world.path, "packs")), ["counter"]);
  }
});

test("a running server takes up an update, and does not run its changed service", async (t) => {
  const source = folder(counter("1"));
  const world = trusting(source);
  const { server } = await serverFor(t, { world: world.path });
  await until(() => server.log.includes("start 1"));
  writeFiles(source, { "word.lua": 'return "again "' });
  world.pack("update", "counter");
  await until(() => /did not start: Count.*counter was reloaded/s.test(server.log));
  assert.doesNotMatch(server.log, /again 2/);
  world.pack("trust", "counter");
  await server.console("reload");
  await until(() => server.log.includes("again 2"));
});

test("a running service never gets to a library's changed module", async (t) => {
  const library = packFolder("words", 'modules = { word = "word.lua" }', { "word.lua": 'print("old word")' });
  const world = newWorld();
  world.pack("add", library);
  trusting(
    folder(counter("1", "", { "count.lua": 'while task.wait() do require("@words/word") end' })),
    "counter",
    world,
  );
  const { server } = await serverFor(t, { world: world.path });
  await until(() => server.log.includes("old word"));
  writeFiles(library, { "word.lua": 'print("new word")' });
  world.pack("update", "words");
  await until(() => server.log.includes("words was reloaded"));
  assert.doesNotMatch(await server.console("ps"), /Count/);
  assert.doesNotMatch(server.log, /new word/);
});

test("a backup remembers where its packs came from", () => {
  const source = folder(counter("1"));
  const world = trusting(source);
  world.run();
  const backup = newWorld();
  output(["backup", backup.path, "--world", world.path]);
  writeFiles(source, counter("2"));
  assert.match(backup.pack("update", "counter"), /from 1 to 2/);
});
