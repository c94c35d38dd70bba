// What admins are told of services that fail.
import assert from "node:assert/strict";
import { test } from "node:test";
import { folder } from "../support/binary";
import { type Guest, serverFor, until } from "../support/server";

const errors = (guest: Guest) => guest.all("output").filter(({ error }) => error);

function packOf(service: string) {
  const manifest = `return { name = "tower", services = { { name = "Bell", script = "bell.lua" } } }`;
  return { packs: [folder({ "tools.lua": manifest, "bell.lua": service })], args: ["--trust"] };
}

test("an admin who joins is told of a service's error, until the service is started again", async (t) => {
  const { server, enter } = await serverFor(t, packOf('assert(workspace:GetAttribute("Rope"), "no rope")'));
  const [ana, root] = [await enter("Ana"), await enter("Root", server.admin)];
  const told = await until(() => errors(root)[0]);
  assert.equal(told.source, "Bell");
  assert.match(told.text, /^tower\/bell\.lua:1: no rope/);
  for (const line of ['workspace:SetAttribute("Rope", true)', "stop Bell", "start Bell"]) await server.console(line);
  const late = await enter("Late", server.admin);
  await server.console("say done");
  await until(() => [ana, late].every((guest) => guest.last("chat")?.text.includes("done")));
  assert.deepEqual([errors(ana), errors(late)], [[], []]);
});

test("a burst of a service's errors is thinned", async (t) => {
  const service = `game.Players.PlayerAdded:Wait()
    task.wait(0.2)
    for i = 1, 50 do task.spawn(error, "clang " .. i) end
    service:Say("done")`;
  const { server, enter } = await serverFor(t, packOf(service));
  const root = await enter("Root", server.admin);
  await until(() => root.last("chat")?.text.includes("done"));
  assert.equal(errors(root).length, 10);
});

test("a Script's error goes to the admins who are in, and is not kept beyond the Script", async (t) => {
  const service = `game.Players.PlayerAdded:Wait()
    task.wait(0.2)
    local script = Instance.new("Script")
    script.Source, script.Parent = "error('cracked')", workspace
    task.wait(0.1)
    script:Destroy()
    task.wait(0.1)
    service:Say("gone")`;
  const { server, enter } = await serverFor(t, packOf(service));
  const root = await enter("Root", server.admin);
  await until(() => root.last("chat")?.text.includes("gone"));
  assert.match(errors(root)[0].text, /cracked/);
  const late = await enter("Late", server.admin);
  await server.console("say done");
  await until(() => late.last("chat")?.text.includes("done"));
  assert.deepEqual(errors(late), []);
});
