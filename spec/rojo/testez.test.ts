// TestEZ's words, and how its cases are run and reported.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard } from "../support/binary";
import { type Files, library, place, project, randomFrom } from "./project";

const suite = (body: string) => `return function()\n${body}\nend\n`;
const passing = suite(`it("passes", function() end)`);

function spec(cwd: string, ...args: string[]) {
  const done = blockyard(["spec", ...args], { cwd });
  const lines = done.stdout.trimEnd().split("\n");
  return { ...done, lines: lines.slice(0, -1), total: lines[lines.length - 1] };
}

const run = (body: string, ...args: string[]) => spec(library({ "src/a.spec.lua": suite(body) }), ...args);

function assertPasses(done: ReturnType<typeof spec>, count: number) {
  assert.equal(done.total, `${count} passed, 0 failed`, done.stdout + done.stderr);
  assert.equal(done.status, 0);
}

test("each matcher passes or fails as it should, whatever words come before it", () => {
  const matchers: [string, string, boolean][] = [
    ["false", "ok()", true],
    ["nil", "ok()", false],
    ["10 / 2", "equal(5)", true],
    ["{}", "equal({})", false],
    ["0 / 0", "equal(0 / 0)", false],
    ["nil", "equal()", true],
    ["print", 'a("function")', true],
    ["workspace", 'an("Instance")', false],
    ["0.1 + 0.2", "near(0.3)", true],
    ["1", "near(1.001)", false],
    ["1", "near(1.5, 0.5)", true],
    ["function() task.wait(9) error({}) end", "throw()", true],
    ["function() end", "throw()", false],
    ['function() error("a.c") end', 'throw("a.c")', true],
    ['function() error("abc") end', 'throw("a.c")', false],
    ["function() end", 'throw("a")', false],
  ];
  const pick = randomFrom(17);
  const cases = Array.from({ length: 400 }, (_, index) => {
    const [value, matcher, matches] = pick(...matchers);
    const words = [1, 2, 3].map(() => pick("to", "be", "been", "have", "was", "at", "never", "never"));
    const passes = matches === (words.filter((word) => word === "never").length % 2 === 0);
    const chain = `expect(${value}).${words.join(".")}${pick(".", ":")}${matcher}`;
    return `it("${index}", function() assert(pcall(function() ${chain} end) == ${passes}) end)`;
  });
  assertPasses(run(cases.join("\n")), 400);
});

test("a matcher uses up its never, and added matchers last within their group", () => {
  const done = run(`
    describe("inside", function()
      beforeAll(function()
        expect.extend({ over = function(value, least) return { pass = value > least, message = "not over" } end })
      end)
      it("chains", function() expect(5).never.to.equal(6).to.equal(5).to.be.over(4).never.be.over(5) end)
      it("words its failure", function() expect(function() expect(1).to.be.over(2) end).to.throw("not over") end)
      it("keeps names", function() expect(function() expect.extend({ ok = print }) end).to.throw("already has") end)
    end)
    it("outside", function() expect(expect(1).over).never.to.be.ok() end)`);
  assertPasses(done, 4);
});

test("hooks run in TestEZ's order, with those of each init.spec above, given or not", () => {
  const hooks = (name: string) =>
    ["beforeAll", "beforeEach", "afterEach", "afterAll"]
      .flatMap((word) => [1, 2].map((n) => `${word}(function() print("${word} ${name}${n}") end)`))
      .join("\n");
  const root = library({
    "src/init.spec.lua": suite(`${hooks("o")} it("is not given", error)`),
    "src/deep/a.spec.luau": suite(`it("runs", function() print("case") end) ${hooks("i")}`),
  });
  const done = spec(root, "src/deep/a.spec.luau");
  assertPasses(done, 1);
  const order = (word: string, names: string) => names.split(" ").map((name) => `${word} ${name}`);
  assert.deepEqual(done.lines, [
    ...order("beforeAll", "o1 o2 i1 i2"),
    ...order("beforeEach", "o1 o2 i1 i2"),
    "case",
    ...order("afterEach", "i2 i1 o2 o1"),
    ...order("afterAll", "i1 i2 o1 o2"),
  ]);
});

test("the context is inherited, and each key is set once", () => {
  const done = run(`
    beforeAll(function(context) context.all = 1 end)
    beforeEach(function(context) context.each = 2 end)
    describe("group", function()
      for index = 1, 2 do
        it("reads " .. index, function(context)
          expect(context.all + context.each).to.equal(3)
          expect(function() context.all = 5 end).to.throw("already has all")
          context.own = true
        end)
      end
    end)`);
  assertPasses(done, 2);
});

test("skipped cases are pending, and a focus leaves out the cases of every other file", () => {
  const skips = run(`
    itSKIP("1", error) xit("2", error) itFIXME("3", error)
    describeSKIP("4", function() it("x", error) end)
    describe("5", function() it("x", error) SKIP() end)
    describe("6", function() FIXME("later") it("x", error) end)
    it("runs", function() end)`);
  assertPasses(skips, 1);
  assert.equal(skips.lines.filter((line) => line.startsWith("pending src/a.spec.lua: a ")).length, 6);
  assert.match(skips.stderr, /src\/a\.spec\.lua:6: FIXME: later/);

  const focused = suite(`
    it("no", error) itFOCUS("1", function() end)
    describe("group", function() FOCUS() it("2", function() end) itSKIP("no", error) end)
    describeSKIP("skipped", function() fit("3", function() end) end)`);
  const done = spec(library({ "src/a.spec.lua": suite(`it("no", error)`), "src/b.spec.lua": focused }));
  assertPasses(done, 3);
  assert.match(done.stderr, /has the FOCUS/);
});

test("a failure names the file on the disk and its line, however long the path", () => {
  const folder = `src/${"long-name/".repeat(8)}`;
  const root = library({
    [`${folder}Half.luau`]: "return function(n: number)\n  return n.size / 2\nend",
    [`${folder}Half.spec.luau`]: suite(`local half = require("./Half")
      it("compares", function() expect(10 / 2).to.equal("5") end)
      it("raises", function() half(4) end)
      it("fails", function() fail("first") print("goes on") end)
      it("returns", function() return expect(nil).to.be.ok() end)`),
  });
  const done = spec(root);
  const text = done.stdout.split(folder).join("");
  assert.equal(done.total, "0 passed, 4 failed");
  assert.equal(done.status, 1);
  assert.match(text, /^FAIL Half.spec.luau: Half compares\n {4}Half.spec.luau:3: Expected "5" \(string\), got "5" \(/);
  assert.match(text, /\n {4}Half.luau:2: attempt to index.*\n {4}from Half.spec.luau:4\n {4}4 \| it\("raises"/);
  assert.match(text, /goes on\nFAIL .*\n {4}first\n {4}from Half.spec.luau:5\n/);
  assert.match(text, /Half.spec.luau:6/);
});

test("a broken file, group or hook is one failure, and the rest runs", () => {
  const done = spec(
    library({
      "src/a.spec.lua": "return function(",
      "src/b.spec.lua": "return 5",
      "src/c.spec.lua": suite(`it("early", function() end) error("planning")`),
      "src/d.spec.lua": suite(`beforeAll(error) afterAll(function() print("tidied") end) it("unrun", error)`),
      "src/e.spec.lua": suite(`afterEach(function() error("after") end) it("both", function() error("during") end)`),
      "src/f.spec.lua": suite(`it("nests", function() it("inner", print) end)`),
      "src/g.spec.lua": "local JestGlobals = require(script.Parent.JestGlobals)",
    }),
  );
  assert.equal(done.total, "1 passed, 7 failed");
  const reasons = [/a.spec.lua:1:/, /must return a function/, /planning/, /d \(beforeAll\)/, /tidied/, /for Jest/];
  for (const reason of [...reasons, /during\n.*in afterEach: .*after/, /it cannot be called while a case runs/])
    assert.match(done.stdout, reason);
});

test("no way of failing or of naming a file passes unseen", () => {
  const failing = `it("fails", error)`;
  const ways: Files[] = [
    { "src/b.spec.lua": suite(`describe("group", function() fail("early") end)`) },
    { "src/b.spec.lua": `fail("top") ${passing}` },
    { "src/b.spec.lua": "" },
    { "src/b.spec.lua": `require(script.Parent.Bad) ${passing}`, "src/Bad.lua": "error()" },
    { "src/b.spec.lua": suite(`it("is caught", function() pcall(fail, false) end)`) },
    {
      "src/b.spec.lua": suite(`it("cancels", function() task.defer(task.cancel, coroutine.running()) task.wait() end)`),
    },
    { "src/b.spec.lua": ` ${suite(failing)}` },
    { "src/b.spec/init.lua": suite(failing) },
    { "src/b.spec/init.luau": suite(failing) },
    { "src/b_spec.lua": suite(failing) },
  ];
  for (const files of ways) {
    const root = library({ "src/a.spec.lua": passing, ...files });
    const done = spec(root, "--junit", "out.xml");
    assert.deepEqual([done.total, done.status], ["1 passed, 1 failed", 1], JSON.stringify(files));
    assert.match(readFileSync(join(root, "out.xml"), "utf8"), /tests="2" failures="1"/);
  }
});

test("a file without cases is pending, unless it is an init.spec", () => {
  const empty = suite(`describe("group", function() end)`);
  const done = spec(library({ "src/a.spec.lua": passing, "src/b.spec.lua": empty, "src/init.spec.lua": empty }));
  assertPasses(done, 1);
  assert.deepEqual(done.lines, ["pending src/b.spec.lua: b (the file declares no case)"]);
});

test("a starter finds the empty folder of TestEZ's submodule under that project's own name", () => {
  const root = place(
    { ServerScriptService: { $path: "src" } },
    {
      "src/testez/.keep": "",
      "src/run.server.lua": "local T = require(script.Parent.TestEZ) _G.ready = true T.TestBootstrap:run({})",
      "src/a.spec.lua": suite(`it("is set up", function() assert(_G.ready) end)`),
    },
  );
  assertPasses(spec(root), 1);
});

test("a suite is given up after 100 cases that never end", () => {
  const cases = `for i = 1, 150 do it("stuck " .. i, coroutine.yield) end`;
  const done = spec(library({ "src/a.spec.lua": suite(cases) }));
  assert.equal(done.status, 1);
  assert.match(done.stdout, /too many cases never ended.*0 passed, 101 failed/s);
});

test("after a step that never ends, the rest run in a fresh world", () => {
  const done = spec(
    library({
      "src/a.spec.lua": suite(`
        local ready
        beforeAll(function() ready = true end)
        it("first", function() print("once") end)
        it("spins", function() while true do end end)
        it("sleeps", function() coroutine.yield() end)
        it("polls", function() while true do task.wait() end end)
        it("hoards", function() local all = {} while true do table.insert(all, ("x"):rep(1e6) .. #all) end end)
        describe("stuck", function() beforeAll(coroutine.yield) it("unrun", error) end)
        it("last", function() expect(ready).to.equal(true) end)`),
      "src/b.spec.lua": "coroutine.yield()",
    }),
    ...["--budget-ms", "300", "--timeout", "0.6", "--memory-mb", "32"],
  );
  assert.equal(done.total, "2 passed, 6 failed", done.stdout);
  assert.equal(done.lines.filter((line) => line === "once").length, 1);
  assert.match(done.stdout, /a spins\n {4}src\/a.spec.lua:6: the suite was stopped/);
  assert.match(done.stdout, /a sleeps\n.*never happens\n {4}from src\/a.spec.lua:7/);
  assert.match(done.stdout, /a polls\n.*still running after 0.6 s/);
});

test("a handler of Heartbeat may wake a case, but not keep it waiting for ever", () => {
  const done = run(`it("is woken", function()
      local thread, start = coroutine.running(), time()
      game:GetService("RunService").Heartbeat:Connect(function()
        if thread and time() - start > 5 then task.defer(thread) thread = nil end
      end)
      coroutine.yield()
    end)
    it("is not", function() coroutine.yield() end)`);
  assert.equal(done.total, "1 passed, 1 failed");
  assert.match(done.stdout, /a is not\n.*never happens/);
});

test("each case has the whole budget", () => {
  const busy = "local n = 0 for i = 1, 1e6 do n += i end";
  assertPasses(run(`for i = 1, 200 do it(i, function() ${busy} end) end`, "--budget-ms", "200"), 200);
});

test("cases share modules and wait on the virtual clock, and another thread's error fails none", () => {
  const root = library({
    "src/State.lua": "return {}",
    "src/Shared.lua": `return function() it("is declared elsewhere", function() expect(1).to.be.ok() end) end`,
    "src/a.spec.lua": suite(`it("sets", function() require(script.Parent.State).at = time() task.wait(3600) end)`),
    "src/b.spec.lua": suite(`describe("shared", require(script.Parent.Shared))
      getfenv().it("gets", function()
        task.spawn(error, "aside")
        getfenv().expect(time() - require(script.Parent.State).at).to.be.near(3600, 1)
      end)`),
  });
  const done = spec(root);
  assertPasses(done, 3);
  assert.match(done.stderr, /aside/);
});

test("a suite's handlers run at once and only once, unless its project defers signals", () => {
  const counting = (atOnce: number) =>
    suite(`it("hears", function()
      local event, heard = Instance.new("BindableEvent"), 0
      for _, signal in { event.Event, event.Changed, event.Destroying } do signal:Connect(function() heard += 1 end) end
      task.spawn(function() while event.Event:Wait() do heard += 1 end end)
      event:Fire(true)
      event.Name = "Other"
      event:Destroy()
      expect(heard).to.equal(${atOnce})
      task.wait()
      expect(heard).to.equal(4)
    end)`);
  assertPasses(spec(library({ "src/a.spec.lua": counting(4) })), 1);
  const deferring = { Workspace: { $path: "src", $properties: { SignalBehavior: "Deferred" } } };
  assertPasses(spec(place(deferring, { "src/a.spec.lua": counting(0) })), 1);
  const endless = run(`it("recurses", function()
    local event = Instance.new("BindableEvent")
    event.Event:Connect(function() event:Fire() end)
    event:Fire()
  end)`);
  assertPasses(endless, 1);
  assert.match(endless.stderr, /stack overflow/);
});

test("the filter, TAP and JUnit cover both kinds of spec", () => {
  const root = library({
    "src/a.spec.lua": suite(
      `it("Wanted", function() end) describe("not", function() beforeAll(error) it("x", error) end)`,
    ),
    "spec/own_spec.lua": `it("wanted too", function() end)`,
    "spec/own.spec.lua": `it("wanted, with TestEZ's kind of name", function() assert.equal(1, 1) end)`,
  });
  const done = spec(root, "--filter", "wanted", "--tap", "--junit", "out.xml");
  assert.equal(done.total, "# 3 passed, 0 failed");
  assert.ok(done.lines.includes("ok 3 - src/a.spec.lua: a Wanted"));
  assert.match(readFileSync(join(root, "out.xml"), "utf8"), /classname="src\/a.spec.lua" name="a Wanted"/);
  assert.equal(spec(root, "--filter", "nothing").status, 1);
});

const testPlace = (tree: object) => ({ name: "tests", tree: { $className: "DataModel", ...tree } });
const usesLibrary = suite(`it("finds it", function() expect(require(game.ReplicatedStorage.Lib)).to.equal(7) end)`);

test("specs are found wherever the project keeps them", () => {
  const layouts: Files[] = [
    { "unit.project.json": testPlace({ ReplicatedStorage: { Lib: { $path: "src" }, Tests: { $path: "tests" } } }) },
    { "tests/default.project.json": testPlace({ ReplicatedStorage: { Lib: { $path: "../src" }, T: { $path: "a" } } }) },
    { "test.project.json": "{ broken" },
    {},
  ];
  for (const layout of layouts)
    assertPasses(spec(library({ "src/init.lua": "return 7", "tests/a/a.spec.lua": usesLibrary, ...layout })), 1);

  const beside = suite(`it("finds it", function() expect(require(script.Parent.Parent)).to.equal(7) end)`);
  const files = { "src/init.lua": "return 7", "src/inner/a.spec.lua": beside };
  const ignoring = library(files, { globIgnorePaths: ["**/*.spec.lua"] });
  assertPasses(spec(ignoring), 1);
  assertPasses(spec(join(ignoring, "src/inner"), "a.spec.lua", "--pack", "../.."), 1);
  assertPasses(spec(project({ ...files, "src/bad/data.json": "{", "src/worse/default.project.json": "[]" })), 1);
});

test("a spec that is missing from the tree fails", () => {
  const done = spec(project({ "wally.toml": "", ".hidden/a.spec.lua": passing }), ".hidden/a.spec.lua");
  assert.equal(done.total, "0 passed, 1 failed");
  assert.match(done.stdout, /not in the project's tree/);
});

test("other libraries' specs run only when asked for", () => {
  const folders = ["Packages/_Index/x/src", "DevPackages", "src/TestEZ", "modules/other"];
  const root = library({
    "src/a.spec.lua": passing,
    "DevPackages/busted_spec.lua": "import('./lemur')",
    "modules/other/.git": "gitdir: ../../.git/modules/other",
    ...Object.fromEntries(folders.map((folder) => [`${folder}/b.spec.lua`, passing])),
  });
  const done = spec(root);
  assertPasses(done, 1);
  assert.match(done.stderr, /spec files are left out: 5, such as DevPackages/);
  assertPasses(spec(root, "Packages/_Index/x", "modules/other"), 2);
  assertPasses(spec(project({ "Packages/own_spec.lua": `it("x", function() end)` })), 1);
});

test("the project's starter sets up the suite, though its TestEZ is not installed", () => {
  const files = {
    "src/Config.lua": "return {}",
    "src/a.spec.lua": suite(`it("is set up", function() assert(require(script.Parent.Config).strict and extra) end)`),
    "wally.toml": `[dev-dependencies]\nTestEZ = "roblox/testez@0.4.1"\n`,
    "run.server.lua": `local TestEZ = require(game.ReplicatedStorage.Dev.TestEZ)
      print("started")
      require(game.ReplicatedStorage.Lib.Config).strict = true
      task.wait(2)
      TestEZ.TestBootstrap:run({}, TestEZ.Reporters.TextReporter, { extraEnvironment = { extra = true } })
      error("exiting")`,
  };
  for (const Dev of [{ $path: "DevPackages" }, { $className: "Folder", TestEZ: { $path: "modules/testez/src" } }]) {
    const tree = { ReplicatedStorage: { Lib: { $path: "src" }, Dev }, Workspace: { Run: { $path: "run.server.lua" } } };
    const done = spec(library({ ...files, "place.project.json": testPlace(tree) }));
    assertPasses(done, 1);
    assert.deepEqual(done.lines, ["started"]);
    assert.doesNotMatch(done.stderr, /exiting|submodule/);
  }
});

test("a starter that fails or never starts stops neither kind of spec", () => {
  for (const code of ["require(game.TestEZ).TestBootstrap:run({})", "workspace:WaitForChild('TestBootstrap')"]) {
    const files = { "src/run.server.lua": code, "src/a.spec.lua": passing, "own_spec.lua": `it("x", function() end)` };
    assertPasses(spec(place({ ServerScriptService: { $path: "src" } }, files)), 2);
  }
});

test("check knows TestEZ's words in its files alone", () => {
  const uses = suite(`beforeAll(function() expect(getfenv()) end)`);
  const done = blockyard(["check"], { cwd: library({ "src/a.spec.luau": uses, "src/b.luau": uses }) });
  assert.doesNotMatch(done.stderr, /a\.spec/);
  assert.match(done.stderr, /b.luau:2: 'expect' exists only in TestEZ files/);
  assert.match(done.stderr, /b.luau:2: Roblox has getfenv, but Blockyard lacks it/);
});

test("check goes on to the files of a clone whose project cannot be read", () => {
  const files = { "src/a.lua": "local n: number = 1\nlocal = 2", "src/b.spec/init.lua": suite("expect(1)") };
  const done = blockyard(["check"], { cwd: place({ Workspace: { T: { $path: "modules/testez/src" } } }, files) });
  assert.match(done.stderr, /there is no modules\/testez\/src.*\nsrc\/a.lua:2:/);
  assert.equal(done.stdout, "2 files, 2 mistakes\n");
});

test("a suite can build a tree of GUI pieces", () => {
  const done = run(`it("builds", function()
    local frame = Instance.new("Frame")
    local button = Instance.new("TextButton", frame)
    button.Text = 10 / 2
    expect(frame:Clone():FindFirstChildWhichIsA("GuiButton").Text).to.equal("5")
    expect(frame:IsA("GuiObject") and frame:IsA("GuiBase2d") and frame.Visible).to.equal(true)
    expect(Enum.SortOrder.LayoutOrder.Value).to.equal(2)
    expect(frame.Size).to.equal(UDim2.new())
    expect(function() Instance.new("ViewportFrame") end).to.throw("Blockyard lacks it")
  end)`);
  assertPasses(done, 1);
});
