// A game's progress, through all the ways in which a server or a pack can stop.
import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { place } from "../rojo/project";
import { folder } from "../support/binary";
import { type ServerOptions, serverFor, until } from "../support/server";

const STORE = `local store = game:GetService("DataStoreService"):GetDataStore("Saves")\n`;
const COUNT_VISITS = `${STORE}
  local Players = game:GetService("Players")
  Players.PlayerAdded:Connect(function(player)
    local visits = Instance.new("IntValue", player)
    visits.Value = (store:GetAsync(player.UserId) or 0) + 1
    print("visit", visits.Value, "closes", store:GetAsync("closes") or 0)
  end)
  Players.PlayerRemoving:Connect(function(player)
    store:SetAsync("other", true)
    store:SetAsync(player.UserId, player.IntValue.Value)
  end)
  game:BindToClose(function()
    store:SetAsync("other", false)
    store:IncrementAsync("closes")
  end)\n`;

const gameOf = (source: string, name = "game") =>
  place({ ServerScriptService: { $path: "src" } }, { "src/Main.server.luau": source }, { name });

async function serve(t: TestContext, packs: string[], options: ServerOptions = {}) {
  const served = await serverFor(t, { packs, args: ["--trust"], ...options });
  const logged = (pattern: RegExp) => until(() => pattern.exec(served.server.log));
  return { ...served, logged };
}

test("a player's progress is saved when the server stops, the game reloads, or an admin restarts it", async (t) => {
  const pack = gameOf(COUNT_VISITS);
  const { server, enter, logged } = await serve(t, [pack]);
  const ana = await enter("Ana", server.admin);
  await logged(/visit\s+1\s+closes\s+0/);
  await server.restart();
  await logged(/visit\s+2\s+closes\s+1/);
  appendFileSync(join(pack, "src/Main.server.luau"), "-- changed\n");
  await logged(/visit\s+3\s+closes\s+2/);
  await ana.answered();
  ana.send(["console", "stop game/Project"]);
  await until(async () => !(await server.console("ps")).includes("Main"));
  await server.console("start game/Project");
  await logged(/visit\s+4\s+closes\s+3/);
  assert.doesNotMatch(server.log, /error|attempt/i);
});

test("what a call has returned from survives a kill, and no other pack sees it", async (t) => {
  const counting = `${STORE} print("found", store:GetAsync("n") or 0) for _ = 1, 10 do print("saved", store:IncrementAsync("n") + 0) end`;
  const other = `${STORE} print("other", (store:GetAsync("n")))`;
  const { server, logged } = await serve(t, [gameOf(counting), gameOf(other, "other")]);
  await logged(/saved\s+3/);
  await server.stop("SIGKILL");
  const last = Number([...server.log.matchAll(/saved\s+(\d+)/g)].at(-1)![1]);
  await server.start();
  const [, found] = await logged(/found\s+([1-9]\d*)/);
  assert.ok(Number(found) >= last, `${found} after ${last}`);
  assert.doesNotMatch(server.log, /other\s+\d/);
  assert.match(server.log, /other\s+nil/);
});

test("a write waits while the disk is full", async (t) => {
  const waiting = `${STORE} workspace:GetAttributeChangedSignal("Go"):Wait() store:SetAsync("k", 1) print("returned")`;
  const { server, logged } = await serve(t, [gameOf(waiting)]);
  server.limitFiles(0);
  await server.console(`workspace:SetAttribute("Go", true)`);
  await logged(/cannot be saved/);
  await server.console("ps");
  assert.doesNotMatch(server.log, /returned/);
  server.limitFiles("unlimited");
  await logged(/returned/);
});

test("a full pack is refused more, until it makes room", async (t) => {
  const filling = `${STORE} local big = string.rep("x", 600000)
    store:SetAsync("a", big)
    print(pcall(store.SetAsync, store, "b", big))
    store:RemoveAsync("a")
    print("then", (pcall(store.SetAsync, store, "b", big)))`;
  const { logged } = await serve(t, [gameOf(filling)], { settings: { data_store_mb: 1 } });
  await logged(/DataStores of the pack game are full: the setting data_store_mb allows 1 MB.*then\s+true/s);
});

test("a second signal ends the wait for a function that is bound to the close", async (t) => {
  const pack = folder({
    "tools.lua": `return { name = "slow", services = { { name = "Slow", script = "slow.lua" } } }`,
    "slow.lua": `game:BindToClose(function() task.wait(1000) end)`,
  });
  const { server, logged } = await serve(t, [pack]);
  const stopped = server.stop();
  await logged(/waiting up to 30 s/);
  await Promise.all([stopped, server.stop()]);
  assert.match(server.log, /has not finished.*with the world saved/s);
});
