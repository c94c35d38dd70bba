// The Lua files that the page's module carries.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { binary, folder } from "../support/binary";

const stripped = (path: string) => execFileSync("awk", ["-f", "make/strip_lua.awk", path]);

/** The chunk's bytecode, with its line numbers. */
const compiled = (source: Buffer) =>
  execFileSync("lua5.4", ["-e", 'io.write(string.dump(assert(load(io.read("a"), "=file"))))'], { input: source });

test("the module holds the stock tools and modules, and no stock service", () => {
  const module = readFileSync(join(dirname(binary), "page/runtime.wasm"));
  const tools = readdirSync("scripts/tools").map((name) => `scripts/tools/${name}`);
  for (const path of [...tools, "rooms/maker.lua", "rooms/plan.lua", "scripts/creatures/schema.lua"])
    assert.ok(module.includes(stripped(path)), path);
  for (const name of [
    "creatures/main",
    "creatures/engine",
    "creatures/adventure/story",
    "doors/main",
    "doors/game",
    "../rooms/saver",
  ])
    assert.ok(!module.includes(stripped(`scripts/${name}.lua`)), name);
});

test("stripping changes no file's code or line numbers", () => {
  const awkward = folder({ "long.lua": "--[[ a\n  b ]] local x = 1\n  -- c\nreturn x, [==[\n  -- d\n  e]==]\n" });
  const own = execFileSync("find", ["runtime", "scripts", "rooms", "-name", "*.lua"], { encoding: "utf8" });
  for (const path of [join(awkward, "long.lua"), ...own.trim().split("\n")])
    assert.ok(compiled(stripped(path)).equals(compiled(readFileSync(path))), path);
});
