// `spec --jobs`. The workers that these tests kill or stop are children of the command that they started.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binary, blockyard, execute, folder } from "../support/binary.ts";
import { until } from "../support/server.ts";

const mixed = {
  "a_spec.lua": `print("top of a")
    for n = 1, 230 do it("case " .. n, function()
      if n % 40 == 0 then print(n, math.random(1000), os.time()) warn("careful", n) end
      assert(n % 77 ~= 0, "a multiple")
    end) end`,
  "b_spec.lua": `it("is quick", function() print("b") end) pending("later")`,
  "c_spec.lua": "it(",
  "lib/default.project.json": `{ "name": "lib", "tree": { "$path": "src" } }`,
  "lib/src/one.spec.lua": `return function() it("sets", function() _G.shared = 1 print("one") end) end`,
  "lib/src/two.spec.lua": `return function() it("shares", function() expect(_G.shared).to.equal(1) end) end`,
};

test("the output, its order and the exit status do not depend on the number of jobs", () => {
  const cwd = folder(mixed);
  for (const options of [["--verbose"], ["--tap"], ["--filter", "7"]]) {
    const [one, many] = ["1", "5"].map((jobs) =>
      execute("sh", ["-c", `"$0" spec "$@" 2>&1`, binary, "--jobs", jobs, ...options], { cwd }),
    );
    assert.deepEqual(many, one);
    assert.equal(one.status, 1);
  }
  const { stdout } = blockyard(["spec", "--verbose", "--junit", "out.xml"], { cwd });
  const numbers = [...stdout.matchAll(/^(?:ok|FAIL) a_spec.lua: case (\d+)/gm)].map((match) => Number(match[1]));
  assert.deepEqual(
    numbers,
    Array.from({ length: 230 }, (_, index) => index + 1),
  );
  assert.match(stdout, /231 passed, 3 failed\n$/);
  assert.match(readFileSync(join(cwd, "out.xml"), "utf8"), /tests="235" failures="3" skipped="1"/);
});

const SPINS = `it("first", function() end)
  it("spins", function() warn("spinning") while true do task.wait() end end)
  it("last", function() end)`;

/** Starts the command, and waits until the first file spins and each file has a worker. */
async function spinning(files: Record<string, string>, ...options: string[]) {
  const child = spawn(binary, ["spec", "--verbose", ...options], { cwd: folder(files) });
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) child[name].on("data", (data) => (seen[name] += data));
  const ended = once(child, "close");
  await until(() => seen.stderr.includes("spinning"));
  const workers = execute("pgrep", ["-P", String(child.pid)])
    .stdout.trim()
    .split("\n")
    .map(Number);
  return { child, seen, ended, workers };
}

const isRunning = (pid: number) => /^[^Z]/.test(execute("ps", ["-o", "stat=", "-p", String(pid)]).stdout.trim());

for (const [signal, reason, ...options] of [
  ["SIGABRT", "Blockyard crashed: Abort"],
  ["SIGSTOP", "it hangs: nothing has run for 3 s", "--timeout", "3"],
] as const) {
  test(`a worker that gets ${signal} fails its case by name, and the others run`, async () => {
    const files = { "a_spec.lua": SPINS, "b_spec.lua": `it("other", function() end)` };
    const { seen, ended, workers } = await spinning(files, "--jobs", "1", ...options);
    process.kill(workers[0], signal);
    assert.deepEqual(await ended, [1, null]);
    const lines = `ok a_spec.lua: first\nFAIL a_spec.lua: spins\n    ${reason}.*\n\nok a_spec.lua: last\nok b_spec.lua: other`;
    assert.match(seen.stdout, new RegExp(`^${lines}\n3 passed, 1 failed\n$`));
  });
}

for (const signal of ["SIGINT", "SIGTERM", "SIGKILL"] as const) {
  test(`${signal} leaves no worker`, { skip: signal === "SIGKILL" && process.platform !== "linux" }, async () => {
    const { child, ended, workers } = await spinning({ "a_spec.lua": SPINS, "b_spec.lua": SPINS }, "--jobs", "2");
    assert.equal(workers.length, 2);
    child.kill(signal);
    assert.deepEqual(await ended, [null, signal]);
    await until(() => !workers.some(isRunning));
  });
}
