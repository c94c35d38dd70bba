// Packs may give their tools the same name, and the stock pack takes no name from them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { folder, output } from "../support/binary";
import { serverFor, until } from "../support/server";
import { isRunning, printed } from "../support/tools";

const packWith = (pack: string, tool: string) =>
  folder({
    "tools.lua": `return { name = "${pack}", tools = { { name = "${tool}", script = "main.lua" } } }`,
    "main.lua": `print("${pack}")`,
  });

test("a name means the first pack's tool, and the others go by their full names", async (t) => {
  const packs = [packWith("books", "Library"), packWith("shelves", "library"), packWith("gates", "Doors")];
  const { server, enter } = await serverFor(t, { packs });
  const ana = await enter("Ana");
  const listed = (await until(() => ana.last("tools"))).tools.map((tool) => tool.name);
  assert.deepEqual(
    listed.filter((name) => /library|doors/i.test(name)),
    ["stock/Library", "Library", "shelves/library", "Doors"],
  );
  for (const name of ["Library", "shelves/library", "Doors", "stock/Library"]) await ana.use(name);
  assert.deepEqual(printed(ana), ["books", "shelves", "gates"]);
  await server.console("start Library Ana");
  await until(() => isRunning(ana, "Library") && !isRunning(ana, "stock/Library"));
});

test("a tool does not hide the service of the same name from `play`", () => {
  const play = (...more: string[]) => output(["play", "--start", "Adventure", "--seed", "1", ...more], { input: "" });
  assert.equal(play("--pack", packWith("quests", "Adventure")), play());
});
