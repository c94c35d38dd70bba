// Doors on a real server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serverFor, until } from "../support/server";

test("stopping Doors puts everyone on the world's spawn, and starting it takes them back up", async (t) => {
  const { server, enter } = await serverFor(t, { args: ["--start", "Doors"] });
  await Promise.all([enter("Ana"), enter("Bo")]);
  const countWhere = (condition: string) =>
    server.console(
      `lua local n = 0 for _, p in game.Players:GetPlayers() do local y = p.Character and p.Character:GetPivot().Y ` +
        `if y and ${condition} then n += 1 end end print(n)`,
    );
  await until(async () => (await countWhere("y > 1900")) === "2");
  await server.console("stop Doors");
  await until(async () => (await countWhere("y > 0 and y < 10")) === "2");
  assert.equal(await server.console("lua print(game.Players.Ana.PlayerGui:FindFirstChild('Doors'))"), "nil");
  await server.console("start Doors");
  await until(async () => (await countWhere("y > 1900")) === "2");
});
