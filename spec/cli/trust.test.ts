import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { binary, blockyard, execute, folder, output, succeeded } from "../support/binary";
import { serverFor, until } from "../support/server";

const project = () =>
  folder({
    "Ana's bell/tools.lua": `return { name = "bell", services = { { name = "Tower", script = "tower.lua" } } }`,
    "Ana's bell/tower.lua": `print("the bell rings")`,
    "empty.lua": "",
  });
const given = ["--pack", "Ana's bell", "--world", "my world"];
const env = { ...process.env, PATH: `${dirname(binary)}:${process.env.PATH}` };

for (const command of [["run", "empty.lua"], ["repl"], ["play", "--start", "Creatures"]]) {
  test(`${command[0]} takes --trust for one run, and otherwise prints a command that gives trust`, () => {
    const cwd = project();
    const start = (...more: string[]) => blockyard([...command, ...given, ...more], { cwd, input: "1\n" });
    assert.match(start("--trust").stdout, /the bell rings/);
    const { stdout, stderr } = start();
    assert.doesNotMatch(stdout, /rings/);
    const [, advice] = /did not start: Tower\. .*add --trust, or type: (.*)/.exec(stderr) ?? assert.fail(stderr);
    succeeded(execute("sh", ["-c", advice], { cwd, env }));
    assert.match(start().stdout, /the bell rings/);
  });
}

test("--trust lasts through a reload, and does not reach an installed pack", async (t) => {
  const cwd = project();
  const world = join(cwd, "world");
  const other = folder({
    "tools.lua": `return { name = "other", services = { { name = "Other", script = "other.lua" } } }`,
    "other.lua": "",
  });
  output(["pack", "add", other, "--world", world]);
  const { server } = await serverFor(t, { world, packs: [join(cwd, "Ana's bell")], args: ["--trust"] });
  await server.console("reload");
  await until(() => server.log.match(/the bell rings/g)?.length === 2);
  assert.doesNotMatch(await server.console("ps"), /Other/);
  assert.match(server.log, /did not start: Other\. To let them run, type: blockyard pack trust other --world /);
});

test("at a terminal it asks, and remembers only a yes", { skip: process.platform !== "linux" }, () => {
  const cwd = project();
  const line = `blockyard run empty.lua --pack "Ana's bell" --world world`;
  const answer = (input: string) => execute("script", ["-qec", line, "/dev/null"], { cwd, env, input }).stdout;
  for (const no of ["\n", "n\n", "yes please not\n"]) assert.match(answer(no), /\[y\/N\].*did not start/s);
  assert.match(answer(" Yes \n"), /services: Tower.*\[y\/N\].*the bell rings/s);
  assert.match(answer(""), /^the bell rings/);
});
