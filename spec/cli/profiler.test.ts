// --profile, and `profile` at the console. The slow code runs for so much CPU time that any sampling finds it.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, folder } from "../support/binary";
import { serverFor, until } from "../support/server";

/** Line 6 is slow, and all of its time is in a function of the host's. */
const SLOW = `type Pair = {
  first: number,
}
local function shout(text: string)
  for _ = 1, 200 do
    string.upper(text)
    text = if #text > 0 then text else "a"
  end
end
local function outer() shout(string.rep("a", 1e6)) end
`;

const slowestOf = (tables: string, title: string) => tables.match(new RegExp(`${title}\\n(.*)`))?.[1] ?? tables;

/** Checks each line against the pattern by which speedscope reads this format. */
function stacksIn(path: string): string[] {
  const lines = readFileSync(path, "utf8").trimEnd().split("\n");
  return lines.map((line) => line.match(/^(.*) (\d+)$/)?.[1] ?? assert.fail(line));
}

test("run gives a host function's time to the Luau line that called it", () => {
  const cwd = folder({ "a;b.luau": `${SLOW}outer()` });
  const { status, stdout, stderr } = blockyard(["run", "a;b.luau", "--profile"], { cwd });
  assert.deepEqual([status, stdout], [0, ""]);
  assert.match(slowestOf(stderr, "FUNCTION"), /shout \(a;b\.luau:4\)$/);
  assert.match(slowestOf(stderr, "LINE"), /a;b\.luau:6 in shout$/);
  const stack = "a,b.luau;main chunk (a,b.luau);outer (a,b.luau:10);shout (a,b.luau:4);upper [host]";
  assert.ok(stacksIn(join(cwd, "profile.folded")).includes(stack));
});

test("a runaway is still stopped under a profile, however deep its stack", () => {
  const cwd = folder({ "a.lua": "local function f(n)\n  while n == 0 do end\n  f(n - 1)\nend\npcall(f, 100000)" });
  const { status, stderr } = blockyard(["run", "a.lua", "--profile-file", "deep.txt", "--budget-ms", "500"], { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /was stopped: it ran for more than 500 ms/);
  const stacks = stacksIn(join(cwd, "deep.txt")).map((stack) => stack.split(";"));
  assert.ok(stacks.some((frames) => frames[1] === "(deeper)"));
  assert.ok(stacks.every((frames) => frames.length <= 66));
});

test("a line that is stopped inside a host's function keeps its time", () => {
  const cwd = folder({ "a.lua": `local text = ("a"):rep(1e6)\ntext:find(".-.-.-b")` });
  const { stderr } = blockyard(["run", "a.lua", "--profile", "--budget-ms", "300"], { cwd });
  assert.match(slowestOf(stderr, "LINE"), /a\.lua:2 in main chunk$/);
});

test("no file is written unless asked for, and one that cannot be written fails the run", () => {
  const cwd = folder({ "a.lua": "" });
  assert.equal(blockyard(["run", "a.lua"], { cwd }).stderr, "");
  assert.ok(!existsSync(join(cwd, "profile.folded")));
  const { status, stderr } = blockyard(["run", "a.lua", "--profile-file", "no/such/file"], { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /Profile: .*no\/such\/file/s);
});

test("spec profiles tools over all its files, also with coverage", () => {
  const spec = `it("shouts", function() local ana = sim.join("Ana") ana:press("L") task.wait(1) end)`;
  const cwd = folder({
    "tools.lua": `return { name = "loud", tools = { { name = "Shout", key = "L", script = "shout.luau" } } }`,
    "shout.luau": `${SLOW.replace("200", "3")}for _ = 1, 30 do outer() task.wait() end`,
    "a_spec.lua": spec,
    "b_spec.lua": spec,
  });
  for (const more of [[], ["--coverage"]]) {
    const { status, stdout, stderr } = blockyard(["spec", "--profile", ...more], { cwd });
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /2 passed, 0 failed\n$/);
    assert.match(slowestOf(stderr, "LINE"), /loud\/shout\.luau:6 in shout$/);
    assert.ok(stacksIn(join(cwd, "profile.folded")).some((stack) => stack.startsWith("Shout;")));
    if (more.length > 0) assert.match(stdout + stderr, /100(\.0)?%.*shout\.luau|shout\.luau.*100(\.0)?%/);
  }
});

test("the console profiles a running server, and gives an admin the file", async (t) => {
  const { server, enter } = await serverFor(t, { args: ["--profile"] });
  const work = "for _ = 1, 100 do string.upper(string.rep('a', 1e6)) end";
  await server.console(work);
  assert.match(await server.console("profile"), /FUNCTION\n.*main chunk.*The profile goes on/s);
  assert.match(await server.console("profile stop"), /flame graph are in .*world\/profile\.folded/);
  assert.ok(stacksIn(join(server.world, "profile.folded")).some((stack) => stack.endsWith("upper [host]")));
  assert.match(await server.console("profile stop"), /No profile is being taken/);
  for (const bad of ["0", "1e9", "nan", "soon"]) assert.match(await server.console(`profile ${bad}`), /Give start/);

  const root = await enter("Root", server.admin);
  root.send(["console", "profile 1"], ["console", work]);
  const { name, bytes } = await until(() => root.last("download"));
  assert.equal(name, "profile.folded");
  assert.equal(Buffer.from(bytes).toString(), readFileSync(join(server.world, name), "utf8"));
  assert.match(await server.console("profile"), /^Profiling/);
});
