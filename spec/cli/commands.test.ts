import assert from "node:assert/strict";
import { openSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blockyard, execute, folder, output, succeeded } from "../support/binary.ts";

const commands = [...output([]).matchAll(/^ {2}(\w+) /gm)].map((match) => match[1]);
const script = (source: string) => join(folder({ "main.lua": source }), "main.lua");

test("with no arguments it lists the commands, and each has --help", () => {
  for (const name of ["serve", "run", "spec", "new", "check", "repl"]) assert.ok(commands.includes(name), name);
  for (const name of commands) {
    assert.match(output([name, "--help"]), new RegExp(`^Usage: blockyard ${name}`));
    assert.equal(output(["help", name]), output([name, "-h"]));
  }
  assert.match(output(["--version"]), /^blockyard \d+\.\d+\.\d+\n$/);
});

for (const [words, message] of [
  ["sevre", /no command 'sevre'.*did you mean serve/],
  ["run", /run needs FILE/],
  ["run a.lua --wrold w", /no option --wrold; did you mean --world/],
  ["run a.lua -world w", /no option -world; did you mean --world/],
  ["run a.lua --world", /--world needs a value: DIR/],
  ["run a.lua --world --pack p", /--world needs a value: DIR/],
  ["run a.lua --budget-ms 5ms", /--budget-ms takes a number from 1 to 1000000000, not '5ms'/],
  ["run a.lua --memory-mb nan", /--memory-mb takes a number/],
  ["spec --seed 1.5", /--seed takes a whole number/],
  ["spec --tap=yes", /--tap takes no value/],
  ["check a b", /check did not expect 'b'/],
  ["\u001b[2J", /no command '\\x1B\[2J'/],
] as const) {
  test(`wrong usage: ${JSON.stringify(words)}`, () => {
    const { status, stderr } = blockyard(words.split(" "));
    assert.match(stderr, message);
    assert.equal(status, 2);
  });
}

test("run takes options on either side of the file, and passes what follows --", () => {
  const file = script("task.wait(3600) print(...)");
  assert.equal(output(["run", "--budget-ms=5000", file, "--memory-mb", "64", "--", "--help", "a ñ"]), "--help\ta ñ\n");
});

test("run fails if any thread does, and lets the others finish", () => {
  const { status, stdout, stderr } = blockyard(["run", script("task.spawn(error, 'x')\ntask.wait(1) print('on')")]);
  assert.deepEqual([status, stdout], [1, "on\n"]);
  assert.match(stderr, /x/);
  assert.match(blockyard(["run", script("\nlocal = 1")]).stderr, /main\.lua:2:/);
});

test("run names a file that it cannot read", () => {
  const { status, stderr } = blockyard(["run", "missing.lua"]);
  assert.match(stderr, /cannot read missing\.lua/);
  assert.equal(status, 1);
});

test("run requires a file beside the script", () => {
  const cwd = folder({ "a b/main.lua": "print(require('./lib/two'))", "a b/lib/two.lua": "return 2" });
  assert.equal(output(["run", "a b/main.lua"], { cwd }), "2\n");
});

test("a tool's file explains that it needs a player", () => {
  const { status, stderr } = blockyard(["run", "scripts/tools/delete.lua"]);
  assert.match(stderr, /This program cannot be run on free mode.*spec/s);
  assert.equal(status, 1);
});

test("a call of a function that only Roblox has says so", () => {
  assert.match(blockyard(["run", script("setfenv(1, {})")]).stderr, /'setfenv'.*Roblox has it, but Blockyard lacks it/);
  assert.doesNotMatch(blockyard(["run", script("setfen(1, {})")]).stderr, /Roblox/);
});

test("no other error gets that hint", () => {
  for (const failure of [
    `error("a name is required")`,
    `require("./missing")`,
    `error("no (global 'tool') here")`,
    "local tool tool:Go()",
  ]) {
    const { status, stderr } = blockyard(["run", script(`-- tool:Commit()\n${failure}`)]);
    assert.doesNotMatch(stderr, /free mode/);
    assert.equal(status, 1);
  }
});

test("no wait is shorter than was asked, or a tick longer", () => {
  const source = `math.randomseed(4)
    for round = 1, 3000 do
      local asked, before = math.random(3, 90) / (round % 2 == 0 and 10 or 60), time()
      local waited = (round % 3 == 0 and wait or task.wait)(asked)
      assert(waited >= asked and time() - before >= asked and waited < asked + 1e-6, ("%.17g"):format(waited))
    end`;
  output(["run", script(source)]);
});

test("the prompt takes pasted spaces", () => assert.equal(output(["repl"], { input: "1\u00A0+\u00A01\n" }), "2\n"));

test("output that cannot be written is a failure", { skip: process.platform !== "linux" }, () => {
  assert.equal(
    blockyard(["run", script("print(1)")], { stdio: ["ignore", openSync("/dev/full", "w"), "pipe"] }).status,
    1,
  );
});

test("completion offers commands and their options", () => {
  const complete = (...words: string[]) => {
    const ask = `COMP_WORDS=(blockyard "$@") COMP_CWORD=$#; _blockyard; echo "\${COMPREPLY[*]}"`;
    return succeeded(execute("bash", ["-c", output(["reference", "completion"]) + ask, "bash", ...words]));
  };
  assert.equal(complete("sp"), "spec\n");
  assert.equal(complete("spec", "x", "--fi"), "--filter\n");
});

test("the prompt keeps globals, shows values, joins unfinished lines and outlives errors", () => {
  const input =
    "n = 2\nn * 2, workspace.Name\nfor i = 1, n do\nprint(i)\nend\nerror('no')\nwhile true do end\ntask.wait(1) print(n)\n";
  const { stdout, stderr } = blockyard(["repl", "--budget-ms", "200"], { input });
  assert.equal(stdout, "4\tWorkspace\n1\n2\n2\n");
  assert.match(stderr, /:1: no/);
});

test("an earlier line that wakes up does not cut the current one short", () => {
  const input = 'workspace.ChildAdded:Wait()\nInstance.new("Part", workspace) task.wait(1) print("late")\n';
  assert.equal(output(["repl"], { input }), "Part\nlate\n");
});
