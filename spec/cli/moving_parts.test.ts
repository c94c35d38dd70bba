// Parts that physics moves, as the disk, history and a second page see them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Pose } from "../../client/wire/messages";
import { folder, output } from "../support/binary";
import { linkFor } from "../support/link";
import { type Guest, type Server, serverFor, until } from "../support/server";

const MANIFEST = `return { name = "kit", tools = {
  { name = "Drop", script = "drop.lua", may = { "create" } },
  { name = "Shift", script = "shift.lua", may = { "CFrame" } },
} }`;

/** A click drops two welded blocks from a height. */
const DROP = `tool.Mouse.Button1Down:Connect(function()
  local weld = Instance.new("WeldConstraint")
  for index, name in ipairs({ "Left", "Right" }) do
    local part = Instance.new("Part", workspace)
    part.Name, part.Anchored, part.Position = name, false, Vector3.new(36 + 4 * index, 30, 40)
    weld["Part" .. index - 1], weld.Parent = part, part
  end
  tool:Commit()
end)`;

/** The left button drafts a move of Right, away from Left, and letting go commits it. */
const SHIFT = `tool.Mouse.Button1Down:Connect(function()
  local part = workspace:FindFirstChild("Right", true)
  part.CFrame = part.CFrame * CFrame.new(1, 0, 0)
end)
tool.Mouse.Button1Up:Connect(function() print(tool:Commit()) end)`;

const FIND = `local left, right = workspace:FindFirstChild("Left", true), workspace:FindFirstChild("Right", true)`;
const heightOf = (guest: Guest) => (guest.named("Left")[0]?.properties.CFrame as Pose | undefined)?.position[1] ?? 30;
const ask = async (server: Server, lua: string) => (await server.console(`${FIND} print(${lua})`)).trim();
const POSES = "left.CFrame, right.CFrame, left.BuiltCFrame";
const GAP = `("%.2f"):format((left.Position - right.Position).Magnitude)`;

/** Asks a backup, which has what the disk has at this moment. */
function onDisk(server: Server, lua: string): string {
  const home = folder({ "script.lua": `${FIND} print(${lua})` });
  output(["backup", join(home, "world"), "--world", server.world]);
  return output(["run", join(home, "script.lua"), "--world", join(home, "world")]).trim();
}

/** Ana's pair of blocks, on its way down. */
async function dropped(t: TestContext, gravity: number, checkpoint_interval: number) {
  const packs = [folder({ "tools.lua": MANIFEST, "drop.lua": DROP, "shift.lua": SHIFT })];
  const { server, enter } = await serverFor(t, { packs, settings: { checkpoint_interval } });
  await server.console(`workspace.Gravity = ${gravity}`);
  const link = await linkFor(t, server);
  const ana = await enter("Ana", link.to(server.invite));
  await ana.use("Drop");
  ana.clickAt(40, 0);
  await until(() => heightOf(ana) < 29.9);
  return { server, enter, ana };
}

async function rested(server: Server): Promise<string> {
  await until(() => onDisk(server, "left and left.Position.Y < 1") === "true");
  await until(async () => onDisk(server, POSES) === (await ask(server, POSES)));
  return ask(server, POSES);
}

test("a fall writes no history, and is on the disk once it rests, long before a checkpoint", async (t) => {
  const { server } = await dropped(t, 196.2, 60);
  const poses = await rested(server);
  await server.stop("SIGKILL");
  assert.equal(onDisk(server, POSES), poses);
  await server.start();
  assert.match(poses, /\t40, 30, 40, 1, 0, 0/);
  assert.doesNotMatch(await server.console("history Ana"), /CFrame/);
  assert.match(await server.console("rollback Ana 5"), /^3 changes undone/);
  assert.equal(await ask(server, "left"), "nil");
});

test("a kill in the middle of a fall loses only the motion since the last checkpoint", async (t) => {
  const { server } = await dropped(t, 2, 0.1);
  await until(() => onDisk(server, "left and left.Position.Y < 29") === "true");
  await server.stop("SIGKILL");
  assert.equal(onDisk(server, `left.Position.Y < 29, left.BuiltCFrame.Y, ${GAP}`), "true\t30.0\t4.00");
  await server.start();
  await rested(server);
});

test("a rollback of one part's move leaves its contraption whole, wherever that has got to", async (t) => {
  const { server, enter, ana } = await dropped(t, 196.2, 60);
  await rested(server);
  await server.console(`${FIND} left.Protected, right.Protected = false, false`);
  const bo = await enter("Bo");
  await bo.use("Shift");
  bo.clickAt(40, 0);
  await until(async () => (await ask(server, GAP)) === "5.00");
  await server.console(`${FIND} left.AssemblyLinearVelocity = Vector3.new(0, 50, 50)`);
  await until(() => heightOf(ana) > 2);
  assert.match(await server.console("rollback Bo 5"), /^1 changes? undone/);
  assert.equal(await ask(server, GAP), "4.00");
});

test("a dragged body is held until its commit, which is no conflict, or until the link drops", async (t) => {
  const { server, enter, ana } = await dropped(t, 1, 60);
  const bo = await enter("Bo");
  const isHeld = async () => {
    const before = await ask(server, "left.Position.Y");
    await sleep(200);
    return before === (await ask(server, "left.Position.Y"));
  };
  ana.send(["tool", "Drop", false]);
  await ana.use("Shift");
  ana.send(["button", 1, true]);
  await until(isHeld);
  ana.send(["button", 1, false]);
  await until(async () => !(await isHeld()));
  assert.deepEqual(ana.all("refusal"), []);
  const height = heightOf(bo);
  await until(() => heightOf(bo) < height);
  ana.send(["button", 1, true]);
  await until(isHeld);
  ana.close();
  await until(async () => !(await isHeld()));
});
