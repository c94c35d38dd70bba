import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { binary, blockyard, execute, folder } from "../support/binary.ts";

function spec(files: string | Record<string, string>, ...options: string[]) {
  const cwd = folder(typeof files === "string" ? { "a_spec.lua": files } : files);
  const result = blockyard(["spec", ...options], { cwd });
  return { ...result, cwd, total: result.stdout.trimEnd().split("\n").at(-1) };
}

test("a failure shows both values and its line", () => {
  const { stdout, status } = spec(
    "describe('sums', function()\r\n  it('add', function()\r\n    assert.are.equal(5, 2 + 2)\r\n  end)\r\nend)",
  );
  const lines = ["a_spec.lua:3: Expected objects to be equal.", "Passed in:", "(number) 4", "Expected:", "(number) 5"];
  const shown = ["FAIL a_spec.lua: sums add", ...lines, "3 | assert.are.equal(5, 2 + 2)"].join("\n    ");
  assert.deepEqual([stdout, status], [`${shown}\n\n0 passed, 1 failed\n`, 1]);
});

test("hooks nest, and after_each runs after a failure", () => {
  const { stdout } = spec(`
    before_each(function() print("b1") end)
    after_each(function() print("a1") end)
    describe("inner", function()
      it("fails", function() print("it") error("no") end)
      before_each(function() print("b2") end)
      after_each(function() print("a2") end)
    end)`);
  assert.match(stdout, /^b1\nb2\nit\na2\na1\nFAIL/);
});

test("cases share no world, player, global, upvalue or module", () => {
  const { total } = spec({
    "shared.lua": "return {}",
    "a_spec.lua": `local shared, seen = require("./shared")
      for _ = 1, 3 do it("same name", function()
        assert(not (seen or leaked or shared.used or workspace:GetAttribute("Used")))
        assert(#game:GetService("Players"):GetPlayers() == 0)
        seen, leaked, shared.used = sim.join("Ana"), true, true
        workspace:SetAttribute("Used", true)
      end) end`,
  });
  assert.equal(total, "3 passed, 0 failed");
});

test("cases declared in the order of pairs each run once", () => {
  const { stdout } = spec(`local cases = {}
    for n = 1, 12 do cases[{}] = n end
    for _, n in pairs(cases) do it("case " .. n, function() print(n) end) end`);
  const printed = stdout.split("\n").slice(0, 12).map(Number);
  assert.deepEqual(
    printed.sort((a, b) => a - b),
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
  );
});

for (const [body, message, ...options] of [
  ["while true do end", /a_spec\.lua:1/, "--budget-ms", "300"],
  ["while true do task.wait() end", /still running after 0.5 s/, "--timeout", "0.5"],
  ["workspace.ChildAdded:Wait()", /waits for something that never happens/],
  ["task.defer(error, 'elsewhere')", /elsewhere/],
  ["error({})", /table/],
  ["it('inner', print)", /it cannot be called while a case runs/],
  [
    "local s = Instance.new('Script') s.Source = 'error(\"in a Script\")' s.Parent = workspace task.wait()",
    /in a Script/,
  ],
] as const) {
  test(`fails alone: ${body}`, () => {
    const { stdout, total } = spec(`it("bad", function() ${body} end)\nit("good", function() end)`, ...options);
    assert.match(stdout, /^FAIL a_spec\.lua: bad\n/);
    assert.match(stdout, message);
    assert.equal(total, "1 passed, 1 failed");
  });
}

test("a spec loads the pack that it lies in, and must read its tools' faults", () => {
  const { stdout, total } = spec({
    "p/tools.lua": "return { name = 'p', tools = { { name = 'Bad', key = 'L', script = 'bad.lua' } } }",
    "p/bad.lua": "error('tool broke')",
    "p/spec/a_spec.lua": `it("unread", function() sim.join("Ana"):press("L") end)
      it("read", function() local ana = sim.join("Ana") ana:press("L") assert(ana:refusal().severity == 1) end)`,
    "q/b_spec.lua": "it('is outside it', function() sim.join('Ana'):press('L') end)",
  });
  assert.match(stdout, /unread\n.*tool broke/);
  assert.equal(total, "2 passed, 1 failed");
});

test("a failing case names the refusal that may explain it", () => {
  const { stdout } = spec({
    "a_spec.lua": `it("deletes", function()
        local ana = sim.join("Ana")
        ana:press("E")
        ana:click(workspace.Baseplate)
        assert.are.equal(1, ana.Commits)
      end)
      it("fails by itself", function() error("alone") end)`,
  });
  assert.equal(stdout.match(/The last refusal was 0xBB: /g)?.length, 1);
});

test("a file that does not load fails, and the others run", () => {
  const { stdout, total } = spec({ "a_spec.lua": "\nit(", "b_spec.lua": "it('b', function() end)" });
  assert.match(stdout, /loading the file\n.*a_spec\.lua:2:/);
  assert.equal(total, "1 passed, 1 failed");
});

test("running nothing is an error", () => {
  for (const [{ status, stderr }, message] of [
    [spec({ "a.lua": "" }), /found no \*_spec\.lua in \./],
    [spec("pending('later')"), /found no case/],
    [spec("it('a', print)", "--filter", "zebra"), /no case has 'zebra'/],
    [spec("it('a', print)", "a_spec.lua", "typo"), /cannot read typo/],
  ] as const) {
    assert.match(stderr, message);
    assert.equal(status, 1);
  }
});

test("--filter matches the full name", () => {
  const source = "describe('Big', function() it('dog', print) it('cat', error) end) it('dog', error)";
  assert.equal(spec(source, "--filter", "big DOG").total, "1 passed, 0 failed");
});

test("--seed decides the random numbers", () => {
  const draw = (...options: string[]) => spec("it('a', function() print(math.random(1 << 40)) end)", ...options).stdout;
  assert.equal(draw(), draw("--seed", "1"));
  assert.notEqual(draw(), draw("--seed", "2"));
});

const awkward = `it("a # TODO\\nok", function() print("not ok") end)
it("<b> & \\"\\27", function() error("x\\nok <", 0) end)
pending("later")`;

test("TAP keeps names, messages and prints out of its syntax", () => {
  assert.deepEqual(spec(awkward, "--tap").stdout.split("\n"), [
    "TAP version 13",
    "ok 1 - a_spec.lua: a \\# TODO\\\\x0Aok",
    'not ok 2 - a_spec.lua: <b> & "\\\\x1B',
    "# x",
    "# ok <",
    "# from a_spec.lua:2",
    `# 2 | ${awkward.split("\n")[1]}`,
    "ok 3 - a_spec.lua: later # SKIP pending",
    "1..3",
    "# 1 passed, 1 failed",
    "",
  ]);
});

test("JUnit escapes them", () => {
  const xml = readFileSync(join(spec(awkward, "--junit", "out.xml").cwd, "out.xml"), "utf8");
  assert.match(xml, /tests="3" failures="1" skipped="1"/);
  assert.match(xml, /name="&lt;b&gt; &amp; &quot;\\x1B" time="[\d.]+"><failure>x\nok &lt;\n/);
  assert.match(spec("it('a', print)", "--junit", "no/such.xml").stderr, /cannot write no\/such\.xml/);
});

test("a JUnit report that cannot be written leaves the last one whole, and a link is written through", () => {
  const { cwd } = spec("it('a', print)", "--junit", "out.xml");
  const report = readFileSync(join(cwd, "out.xml"), "utf8");
  assert.equal(execute("sh", ["-c", `ulimit -f 0; exec "$0" spec --junit out.xml`, binary], { cwd }).status, 1);
  assert.equal(readFileSync(join(cwd, "out.xml"), "utf8"), report);
  symlinkSync("target.xml", join(cwd, "link.xml"));
  blockyard(["spec", "--junit", "link.xml"], { cwd });
  assert.match(readFileSync(join(cwd, "target.xml"), "utf8"), /tests="1"/);
});

test("--watch runs again when a required file changes", { timeout: 60_000 }, async (context) => {
  const cwd = folder({ "a_spec.lua": "it('a', function() assert(require('./flag').up) end)", "flag.lua": "return {}" });
  const watcher = spawn(binary, ["spec", "--watch"], { cwd });
  context.after(() => watcher.kill());
  const totals = [];
  for await (const [line] of on(createInterface(watcher.stdout), "line")) {
    if (/^\d+ passed/.test(line)) totals.push(line);
    if (line === "0 passed, 1 failed") writeFileSync(join(cwd, "flag.lua"), "return { up = true }");
    if (line === "1 passed, 0 failed") break;
  }
  assert.equal(totals[0], "0 passed, 1 failed");
});
