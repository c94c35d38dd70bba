import assert from "node:assert/strict";
import { readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder } from "../support/binary.ts";

function cover(files: Record<string, string>, ...options: string[]) {
  const cwd = realpathSync(folder(files));
  const result = blockyard(["spec", "--coverage", ...options], { cwd });
  return { ...result, lcov: readFileSync(join(cwd, "lcov.info"), "utf8").replaceAll(`${cwd}/`, "") };
}

const pack = {
  "tools.lua": `return { name = "kit", tools = { { name = "Kit", key = "L", script = "kit.lua" } },
    services = { { name = "Desk", script = "desk.luau" } } }`,
  "kit.lua": `-- A comment.
local sign = require("./sign")
tool.Mouse.Button1Down:Connect(function()
  tool:Send(sign(1))
end)
tool.Mouse.Button2Down:Connect(function()
  print("right")

  print("click")
end)`,
  "sign.lua": `return function(n)\r\n  if n < 0 then\r\n    return -1\r\n  else\r\n    return 1\r\n  end\r\nend\r\n`,
  "desk.luau": `--!strict
type Count = {
  total: number,
}
local count: Count = { total = 0 }
service.Received:Connect(function(_, n: number)
  for _ = 1, 3 do
    if n > 0 then
      count.total += n
      continue
    end
    print(\`never {n}\`)
  end
end)`,
  "unused.lua": "local a = 1\nreturn a\n",
  "broken.lua": "\nlocal = 1",
  "spec/helper.lua": "return 1",
  "spec/a_spec.lua": `it("clicks", function() local ana = sim.join("Ana") ana:press("L") ana:click() end)`,
  "spec/b_spec.lua": `it("signs", function() assert.equal(-1, require("../sign")(-5)) end)`,
};

test("the summary has each file of the pack, and its missed lines", () => {
  const { stdout, status, lcov } = cover(pack);
  const rows = [
    "Coverage, by lines:",
    "   0%         0/0  broken.lua  does not compile: line 2: <name> expected near '='",
    "  85%         6/7  desk.luau  missed: 12",
    "  66%         4/6  kit.lua  missed: 7-9",
    " 100%         3/3  sign.lua",
    "   0%         0/2  unused.lua  missed: 1-2 (never loaded)",
    "  72%       13/18  in all",
    "2 passed, 0 failed",
  ];
  assert.deepEqual([stdout, status], [`${rows.join("\n")}\n`, 0]);
  assert.ok(lcov.includes("TN:\nSF:sign.lua\nDA:2,2\nDA:3,1\nDA:5,1\nLF:3\nLH:3\nend_of_record\n"), lcov);
  assert.match(lcov, /^DA:9,3$/m);
  assert.equal(cover(pack, "--jobs", "1").lcov, lcov);
  assert.match(cover(pack, "--tap").stdout, /^# Coverage, by lines:\n(# .*\n)+1\.\.2\n# 2 passed, 0 failed\n$/m);
});

test("budgets still stop a runaway, and lines are counted after a stop and a collection", () => {
  const { stdout } = cover({
    "tools.lua": `return { name = "kit", tools = { { name = "Spin", script = "spin.lua" }, { name = "Hoard", script = "hoard.lua" } } }`,
    "spin.lua": "print(1)\nwhile true do pcall(coroutine.wrap(function() while true do end end)) end",
    "hoard.lua": "for _ = 1, 200 do\n  local text = string.rep('x', 2^20)\nend\nprint('done')",
    "a_spec.lua": `it("stops", function()
      local ana = sim.join("Ana")
      ana:tool("Spin")
      assert.matches("ran for more than 50 ms", ana:refusal().message)
      ana:tool("Hoard")
    end)`,
  });
  assert.match(stdout, /100% +5\/5 {2}in all\n1 passed, 0 failed/);
});

test("a Rojo project's scripts count under TestEZ, and its packages do not", () => {
  const { stdout } = cover({
    "default.project.json": `{ "name": "lib", "tree": { "$path": "src" } }`,
    "src/area.lua": "return function(n: number)\n  if n < 0 then\n    error('no')\n  end\n  return n * n\nend",
    "src/area.spec.lua": `return function() it("squares", function() expect(require(script.Parent.area)(2)).to.equal(4) end) end`,
    "Packages/other.lua": "return 1",
  });
  assert.match(stdout, /^Coverage, by lines:\n +66% +2\/3 {2}src\/area.lua {2}missed: 3\n.*in all\n1 passed/);
});

test("it says so if no pack is under test, or the file cannot be written", () => {
  const files = { "a_spec.lua": `it("runs", function() end)` };
  assert.match(cover(files).stdout, /no pack with code is under test/);
  const { status, stderr } = blockyard(["spec", "--lcov", "missing/out.info"], { cwd: folder(files) });
  assert.deepEqual([status, /missing/.test(stderr)], [1, true]);
});

test("a report goes through a link that the user names, and never through one that came with the project", () => {
  const cwd = folder({ "a_spec.lua": `it("runs", function() end)`, "kept.txt": "precious" });
  for (const name of ["lcov.info", "profile.folded", "chosen"]) symlinkSync("kept.txt", join(cwd, name));
  assert.equal(blockyard(["spec", "--coverage", "--profile"], { cwd }).status, 0);
  assert.equal(readFileSync(join(cwd, "kept.txt"), "utf8"), "precious");
  assert.equal(blockyard(["spec", "--profile-file", "chosen"], { cwd }).status, 0);
  assert.notEqual(readFileSync(join(cwd, "kept.txt"), "utf8"), "precious");
});
