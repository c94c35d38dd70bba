import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder } from "../support/binary";
import { type Server, serverFor, until } from "../support/server";

const shop = () =>
  folder({
    "tools.lua": `return { name = "shop",
      tools = { { name = "Always", script = "a.lua", enabled = true, group = "always" },
                { name = "Usual", script = "a.lua", enabled = true }, { name = "Rare", script = "a.lua" } },
      services = { { name = "Auto", script = "a.lua" }, { name = "Manual", script = "a.lua", enabled = false } } }`,
    "a.lua": "",
  });

async function running(server: Server) {
  const rows = (await server.console("ps")).matchAll(/\/(Always|Usual|Rare|Auto|Manual|Color) +(\S+)/g);
  return [...rows].map((row) => `${row[1]} ${row[2]}`).sort();
}

test("what the operator started and stopped stays so through every kind of reload", async (t) => {
  const pack = shop();
  const { server, enter } = await serverFor(t, { packs: [pack], args: ["--trust"] });
  const [ana] = [await enter("Ana"), await enter("Ben")];
  for (const line of ["stop Auto", "start Manual", "stop Always Ana", "start Rare Ana", "start Color Ben"])
    await server.console(line);
  const chosen = ["Always Ben", "Color Ben", "Manual -", "Rare Ana"];
  for (const line of ["reload", "reload shop", "reload stock"]) {
    await server.console(line);
    assert.deepEqual(await running(server), chosen, line);
  }
  writeFileSync(join(pack, "a.lua"), "print('saved again')");
  await until(() => /saved again/.test(server.log));
  assert.deepEqual(await running(server), chosen);

  await ana.use("Always");
  await ana.use("Usual");
  await server.console("start Auto");
  await server.console("reload");
  assert.deepEqual(await running(server), ["Always Ana", "Always Ben", "Auto -", "Color Ben", "Manual -", "Usual Ana"]);
});

test("a tool that the operator stopped stays off when a game gives the player's tools back", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [shop()], args: ["--trust"] });
  await enter("Ana");
  await server.console("stop Always Ana");
  await server.console("game.Players.Ana.ToolsEnabled = false");
  await until(async () => !(await running(server)).includes("Usual Ana"));
  await server.console("game.Players.Ana.ToolsEnabled = true");
  await until(async () => (await running(server)).includes("Usual Ana"));
  assert.deepEqual(await running(server), ["Auto -", "Usual Ana"]);
});
