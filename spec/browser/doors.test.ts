// Walks through three doors. With $PICTURE set, it saves a picture of the fourth there.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../support/server";
import { hostSays, launch, numbers, type Visitor, visit } from "./visitor";

const picture = process.env.PICTURE;
const [server, browser] = await Promise.all([startServer({ args: picture ? [] : ["--start", "Doors"] }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

/** The camera looks along +Z, so each key moves the player along one axis. It is let go within a frame of the goal. */
async function walkAlong(ana: Visitor, axis: 0 | 2, goal: number) {
  const sign = Math.sign(goal - (await ana.position())[axis]);
  const code = axis === 0 ? (sign > 0 ? "KeyA" : "KeyD") : sign > 0 ? "KeyW" : "KeyS";
  await ana.page.keyboard.down(code);
  await ana.page.waitForFunction(
    ({ axis, goal, sign, code }) =>
      (goal - window.blockyard!.pilot.position.getComponent(axis)) * sign < 0.5 &&
      document.body.dispatchEvent(new KeyboardEvent("keyup", { code, bubbles: true })),
    { axis, goal, sign, code },
  );
  await ana.page.keyboard.up(code);
}

async function walkTo(ana: Visitor, [x, , z]: number[]) {
  for (let tries = 0; tries < 8; tries++) {
    const [hereX, , hereZ] = await ana.position();
    const gaps = [Math.abs(x - hereX), Math.abs(z - hereZ)];
    if (Math.max(...gaps) < 1.5) return;
    await (gaps[0] > gaps[1] ? walkAlong(ana, 0, x) : walkAlong(ana, 2, z));
  }
}

const roomBefore = (door: number) =>
  door === 1 ? "workspace.Doors.StartRoom" : `workspace.Doors.GeneratedRooms:GetChildren()[${door - 1}]`;

async function cross(ana: Visitor, room: string) {
  for (const way of ["Way1", "Way2"]) {
    const point = `${room}:GetAttribute("${way}")`;
    const [x, y, z] = await numbers(server, `${point} and ${room}:GetPivot() * ${point} or 0`);
    if (z !== undefined) await walkTo(ana, [x, y, z]);
  }
  await walkTo(ana, await numbers(server, `${room}.Exit.CFrame * Vector3.new(0, 0, -4)`));
}

test("a player walks through three doors, and the saved world is as it was", async () => {
  if (picture) await server.console('lua require("@stock/doors").start(29)');
  const looks = picture ? { viewport: { width: 1000, height: 600 }, preferences: { quality: "fine" } } : {};
  const ana = await visit(browser, server.invite, "Ana", looks);
  ana.page.setDefaultTimeout(90_000);
  await ana.page.waitForFunction(() => window.blockyard!.pilot.position.y > 1000);
  await ana.page.getByRole("navigation").waitFor({ state: "hidden" });
  for (const door of [1, 2, 3]) {
    await cross(ana, roomBefore(door));
    await ana.page.locator(".prompt", { hasText: `Door ${door}` }).waitFor();
    await hostSays(
      server,
      `(workspace.Ana:GetPivot().Position - ${roomBefore(door)}.Exit.Position).Magnitude < 7`,
      "true",
    );
    await ana.page.keyboard.press("e");
    await hostSays(server, 'workspace.Doors:GetAttribute("Opened")', `${door}`);
    await ana.page.getByText(`Door ${door}`, { exact: true }).waitFor();
  }
  await walkTo(ana, await numbers(server, `${roomBefore(4)}.Enter.CFrame * Vector3.new(0, 0, ${picture ? 15 : 3})`));
  if (picture) await ana.settled().then(() => ana.page.screenshot({ path: picture }));
  await ana.leave();
  if (picture) return;
  const saved = await server.inspect(`
    for _, item in ipairs(workspace:GetDescendants()) do print(item:GetFullName()) end
    print(game.ServerStorage:FindFirstChild("RoomSamples"))`);
  assert.deepEqual(saved, ["Workspace.Baseplate", "Workspace.SpawnLocation", "Workspace.Ana.reg", "nil"]);
});
