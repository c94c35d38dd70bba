// The sandbox's limits, in the module that a page runs.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { folder } from "../support/binary";
import { collidingTable, deepCloses, weakChain } from "../support/jams";
import { type Guest, serverFor, until } from "../support/server";

const SPIN = "function() repeat until false end";
const TIME = "Stray of the pack stranger was stopped: it ran for more than 50 ms without yielding";
const MEMORY = "Stray of the pack stranger was stopped: it held the most memory when the limit of 64 MB was reached";

const STRAYS: Record<string, [source: string, message: string]> = {
  "a loop under pcall": [`repeat pcall(${SPIN}) until false`, TIME],
  "a loop in a coroutine": [`coroutine.wrap(${SPIN})()`, TIME],
  "deferring for ever": ["local function f() task.defer(f) end f()", TIME],
  "a tree of short threads": [
    "local function f(n) if n > 0 then task.spawn(f, n - 1) task.spawn(f, n - 1) end end f(60)",
    TIME,
  ],
  backtracking: [`string.gsub(("b"):rep(60), ("b-"):rep(30) .. "c", "")`, TIME],
  "a chain of weak keys": [weakChain(100_000, "task.wait()"), TIME],
  "colliding keys": [collidingTable("task.wait()"), TIME],
  "slow growth": [`local all = {} for i = 1, 1e9 do all[i] = ("b"):rep(4e6) task.wait() end`, MEMORY],
  "a huge string": [`string.rep("b", 1e9)`, MEMORY],
  "deep recursion": ["local function f() f() end f()", "stack overflow"],
  "deep C recursion": [`local function f() ("x"):gsub(".", f) end f()`, "C stack overflow"],
  "deep closes with large frames": [deepCloses(`string.gsub("x", ".", deeper)`), "closed too deep"],
  "deep closes with small frames": [deepCloses("return setmetatable({}, { __index = deeper }).x"), "closed too deep"],
};

async function playerWith(t: TestContext, source: string) {
  const pack = folder({
    "tools.lua": `return { name = "stranger", tools = {
      { name = "Stray", script = "stray.lua" }, { name = "Calm", script = "calm.lua", group = "calm" } } }`,
    "stray.lua": `-- the culprit is on line 2\n${source.replaceAll("\n", " ")}`,
    "calm.lua": `print("calm") task.wait(1e6)`,
  });
  const { server, enter } = await serverFor(t, { packs: [pack] });
  return { server, ana: await enter("Ana") };
}

const printed = (guest: Guest, text: string) => guest.all("output").filter((line) => line.text === text).length;
const refused = (guest: Guest, text: string) => guest.all("refusal").find(({ message }) => message.includes(text));

async function builds(guest: Guest) {
  await guest.use("Build");
  guest.clickAt(30, 30);
  await until(() => guest.named("Part").length === 1 && guest.last("saved")?.state === "saved");
}

/** Returns a function that gives the most CPU seconds for which this process has been kept from its timers. */
function watchStalls(t: TestContext): () => number {
  let last = process.cpuUsage().user;
  let longest = 0;
  const look = () => {
    const now = process.cpuUsage().user;
    longest = Math.max(longest, now - last);
    last = now;
    return longest / 1e6;
  };
  const timer = setInterval(look, 5);
  t.after(() => clearInterval(timer));
  return look;
}

for (const [name, [source, message]] of Object.entries(STRAYS))
  test(`${name} costs a moment, is named and logged, and the player builds on`, async (t) => {
    const { server, ana } = await playerWith(t, source);
    const longestStall = watchStalls(t);
    ana.send(["tool", "Stray", true]);
    assert.match((await until(() => refused(ana, message))).message, /^stranger\/stray\.lua:2: /);
    assert.ok(longestStall() < 3, `the page stalled for ${longestStall()} s`);
    await until(() => /stranger\/Stray for Ana: stranger\/stray\.lua:2: /.test(server.log));
    await builds(ana);
  });

test("a jam stops the other tools of its pack, which can then be started again", async (t) => {
  const { ana } = await playerWith(t, weakChain(100_000, "task.wait()"));
  await ana.use("Calm");
  ana.send(["tool", "Stray", true]);
  await until(() => refused(ana, "Calm of the pack stranger was stopped: a script of its pack jammed"));
  await ana.use("Calm");
  await until(() => printed(ana, "calm") === 2);
});

const slices = (seconds: number, count: number) =>
  `for _ = 1, ${count} do task.wait() local start = os.clock() repeat until os.clock() > start + ${seconds} end print("done")`;

test("a tool that stalls the page again and again within its budget is stopped, named and logged", async (t) => {
  const { server, ana } = await playerWith(t, slices(0.35, 100));
  ana.send(["tool", "Stray", true]);
  await until(() => /stranger\/Stray for Ana: .* kept the page from drawing/.test(server.log));
  assert.ok(refused(ana, "Stray of the pack stranger was stopped"));
  await builds(ana);
});

test("long work in short slices is not taken for a stall", async (t) => {
  const { ana } = await playerWith(t, slices(0.05, 240));
  ana.send(["tool", "Stray", true]);
  await until(() => printed(ana, "done") || ana.last("refusal"));
  assert.equal(ana.last("refusal"), undefined);
});

test("a large heap with weak keys is not taken for a jam", async (t) => {
  const { ana } = await playerWith(
    t,
    `local keys, weak = {}, setmetatable({}, { __mode = "k" })
    for i = 1, 300000 do keys[i] = {} weak[keys[i]] = i if i % 10000 == 0 then task.wait() end end
    for _ = 1, 40 do local _ = ("x"):rep(4e6) task.wait() end
    print("done")`,
  );
  ana.send(["tool", "Stray", true]);
  await until(() => printed(ana, "done") || ana.last("refusal"));
  assert.equal(ana.last("refusal"), undefined);
});

test("sixteen coroutines can be closed inside each other", async (t) => {
  const { ana } = await playerWith(
    t,
    `local function nest(n)
      local thread = coroutine.create(function()
        local _ <close> = setmetatable({}, { __close = function() if n > 1 then nest(n - 1) end end })
        coroutine.yield()
      end)
      coroutine.resume(thread)
      assert(coroutine.close(thread))
    end
    nest(16) print("done")`,
  );
  ana.send(["tool", "Stray", true]);
  await until(() => printed(ana, "done") || ana.last("refusal"));
  assert.equal(ana.last("refusal"), undefined);
});

test("a tool is not stopped because its tab was put to sleep", async (t) => {
  const { ana } = await playerWith(t, `tool.Mouse.Button1Down:Wait() for _ = 1, 2e4 do end print("done")`);
  await ana.use("Stray");
  const now = performance.now.bind(performance);
  let readings = 0;
  const clock = t.mock.method(performance, "now", () => now() + (++readings > 100 ? 3_600_000 : 0));
  ana.clickAt(30, 30);
  clock.mock.restore();
  assert.ok(readings > 200);
  assert.equal(ana.last("refusal"), undefined);
  assert.equal(printed(ana, "done"), 1);
});
