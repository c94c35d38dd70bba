import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder, output } from "../support/binary.ts";

const manifest = `return { name = "p", tools = { { name = "T", script = "t.lua" } },
  services = { { name = "S", script = "s.lua" } } }`;

function mistakes(files: Record<string, string>): string[] {
  const { status, stderr } = blockyard(["check"], {
    cwd: folder({ "tools.lua": manifest, "t.lua": "", "s.lua": "", ...files }),
  });
  const lines = stderr.split("\n").slice(0, -1);
  assert.equal(status, lines.length ? 1 : 0);
  return lines;
}

test("a new pack is small, clean and passes its specs", () => {
  const cwd = folder();
  assert.match(output(["new", "my packs/raise_it/"], { cwd }), /blockyard spec 'my packs\/raise_it\/'/);
  const pack = join(cwd, "my packs/raise_it");
  assert.ok(readFileSync(join(pack, "tool.lua"), "utf8").split("\n").length < 20);
  assert.equal(readFileSync(join(pack, ".types/blockyard.lua"), "utf8"), output(["reference", "lua"]));
  assert.equal(output(["check", pack]), "3 files, 0 mistakes\n");
  assert.equal(output(["spec"], { cwd: pack }), "2 passed, 0 failed\n");
});

test("new overwrites nothing, and refuses a name that would not load", () => {
  const cwd = folder({ "mine/tool.lua": "precious" });
  assert.match(blockyard(["new", "mine"], { cwd }).stderr, /mine.*exists/);
  assert.deepEqual(readdirSync(join(cwd, "mine")), ["tool.lua"]);
  for (const name of ['a"b', "stock", "x".repeat(100)]) {
    assert.equal(blockyard(["new", name], { cwd }).status, 1, name);
    assert.ok(!existsSync(join(cwd, name)), name);
  }
});

test("the stock pack and the examples are clean", () => {
  for (const name of readdirSync("examples")) assert.match(output(["check", join("examples", name)]), / 0 mistakes/);
});

test("unknown globals are found in any scope, and locals and assigned globals are not", () => {
  const source = `\ufeff#!/x\r\nlocal a = 1 mine = a\r\nlocal function f(b) return function() return a, b, mine, theirs,\r\n  worksapce end end\r\ndo local gone end print(gone, io)`;
  assert.deepEqual(
    mistakes({ "t.lua": source, "m.lua": "theirs = 1" }).map((line) => line.split(";")[0]),
    ["t.lua:4: unknown global 'worksapce'", "t.lua:5: unknown global 'gone'", "t.lua:5: unknown global 'io'"],
  );
  assert.match(mistakes({ "t.lua": "return worksapce" })[0], /did you mean workspace/);
});

test("lines are right in a long function with many constants", () => {
  const filler = Array.from({ length: 400 }, (_, n) => `print("text ${n}", ${n}.5)\n`).join("");
  assert.deepEqual(mistakes({ "t.lua": `${filler}${"\n".repeat(300)}late = 1\nprint(late, zzyzx)` }), [
    "t.lua:702: unknown global 'zzyzx'",
  ]);
});

test("a global of the wrong kind of script is named", () => {
  assert.deepEqual(mistakes({ "t.lua": "return service", "s.lua": "return tool, sim", "m.lua": "return tool" }), [
    "s.lua:1: 'sim' exists only in specs",
    "s.lua:1: 'tool' exists only in tools",
    "t.lua:1: 'service' exists only in services",
  ]);
});

test("tools are told from services however the folder is spelled", () => {
  const cwd = folder({ "p/tools.lua": manifest, "p/t.lua": "return service", "p/s.lua": "" });
  for (const spelling of ["p", "p/", "./p", "./p/", join(cwd, "p")])
    assert.match(blockyard(["check", spelling], { cwd }).stderr, /'service' exists only in services/, spelling);
});

test("every global that a spec really has is known", () => {
  const list = "it('a', function() for name in pairs(_G) do print('_ = ' .. name) end end)";
  const names = output(["spec", folder({ "a_spec.lua": list })]).replace(/.* passed.*/, "");
  assert.match(names, /= sim\n/);
  assert.deepEqual(mistakes({ "a_spec.lua": names }), []);
});

test("syntax and manifest mistakes have file and line, and nothing runs", () => {
  assert.match(mistakes({ "t.lua": "print('ran')\nn != 1" }).join(), /^t\.lua:2: syntax error/);
  assert.match(mistakes({ "tools.lua": "return {\nname = = }" }).join(), /tools\.lua:2:/);
  assert.match(mistakes({ "tools.lua": manifest.replace("s.lua", "lost.lua") }).join(), /tools\.lua:2: .*lost\.lua/);
  assert.match(
    mistakes({ "tools.lua": manifest.replace('script = "s', 'scirpt = "s') }).join(),
    /tools\.lua:2: .*scirpt/,
  );
  assert.match(mistakes({ "tools.lua": manifest.replace('"T"', '"T", program = 0xA') }).join(), /0xA, which Build/);
});

test("a global of Roblox's that Blockyard lacks is told from a mistake", () => {
  const pack = folder({ "tools.lua": 'return { name = "it" }', "a.luau": "print(Game, Region3int16)" });
  assert.match(
    blockyard(["check", pack]).stderr,
    /^[^\n]*a.luau:1: Roblox has Region3int16, but Blockyard lacks it\n$/,
  );
});
