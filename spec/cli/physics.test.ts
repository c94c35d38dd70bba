// Loose parts in a server, and from one run of the program to the next.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Pose } from "../../client/wire/messages";
import { folder, output } from "../support/binary";
import { type Guest, serverFor, until } from "../support/server";

const DROP = `local function drop(name, x, y, z)
  local part = Instance.new("Part")
  part.Name, part.Size, part.Position, part.Anchored = name, Vector3.one * 2, Vector3.new(x, y, z), false
  part.Parent = workspace
  return part
end `.replaceAll("\n", " ");

const heightOf = (guest: Guest, name: string) =>
  (guest.named(name)[0]?.properties.CFrame as Pose | undefined)?.position[1] ?? Number.NaN;

test("a seed gives exactly the same tumble, whatever else has been in memory", () => {
  const script = `${DROP}
for _ = 1, tonumber((...)) do drop("Litter", 500, 2, 0):Destroy() end
task.wait()
local random, shapes, parts = Random.new(7), Enum.PartType:GetEnumItems(), {}
for i = 1, 80 do
  parts[i] = drop("Part", 40 + random:NextNumber(-3, 3), i * 2.5, random:NextNumber(-3, 3))
  parts[i].Shape = shapes[i % 5 + 1]
  if i % 7 == 0 then
    local weld = Instance.new("WeldConstraint")
    weld.Part0, weld.Part1, weld.Parent = parts[i], parts[i - 1], parts[i]
  end
end
task.wait(4)
assert(parts[80].Position.Y < 50)
for _, part in ipairs(parts) do print(part.CFrame) end`;
  const path = join(folder({ "tumble.lua": script }), "tumble.lua");
  const [first, ...others] = [0, 0, 333].map((litter) => output(["run", path, "--", `${litter}`]));
  assert.equal(first?.trim().split("\n").length, 80);
  for (const other of others) assert.equal(other, first);
});

test("a part that was saved in the air falls when the server starts, and then the server rests", async (t) => {
  const { server, enter } = await serverFor(t, { setup: `${DROP} drop("Crate", 40, 60, 0)` });
  const ana = await enter("Ana");
  await until(() => Math.abs(heightOf(ana, "Crate") - 1) < 0.01);
  ana.close();
  await until(async () => {
    const before = (await server.metrics()).ticks_total;
    await sleep(500);
    return (await server.metrics()).ticks_total === before;
  });
  const [saved] = await server.inspect("print(workspace.Crate.Position.Y)");
  assert.ok(Math.abs(Number(saved) - 1) < 0.01, saved);
});

test("ten thousand loose parts in one spot are frozen, while chat, edits and other bodies go on", async (t) => {
  const { server, enter } = await serverFor(t, { setup: `${DROP} for _ = 1, 10000 do drop("Heap", 40, 30, 0) end` });
  const ana = await enter("Ana");
  await until(() => /Heap at \(40, 30, 0\) is frozen, as too many parts are crowded together there/.test(server.log));
  await server.console(`${DROP} drop("Crate", 80, 20, 0)`);
  await until(() => Math.abs(heightOf(ana, "Crate") - 1) < 0.01);
  ana.send(["chat", "still here"]);
  await until(() => ana.all("chat").some(({ text }) => text === "still here"));
  await ana.use("Build");
  ana.clickAt(-20, 20);
  await until(() => ana.named("Ana.reg").length);
  assert.equal(heightOf(ana, "Heap"), 30);
});
