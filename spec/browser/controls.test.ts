// The hotbar, a scripted camera and bound actions, at a desk and on a phone; and the camera at a doorway.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { serverFor } from "../support/server";
import { near } from "./near";
import { eventually, hostSays, launch, type Visitor, visit } from "./visitor";

const ARENA = { packs: ["spec/controls/arena"], args: ["--trust"] };
const IN_HAND = 'workspace.Ana:FindFirstChildOfClass("Tool")';

const browser = await launch();
after(() => browser.close());

const cameraOf = ({ page }: Visitor) => page.evaluate(() => window.blockyard!.stage.camera.position.toArray());
const printed = ({ page }: Visitor, text: string) => page.locator(".console .log > *", { hasText: text }).last();

/** A script's idea of where a point shows is where the page draws it. */
async function projectsAlike(ana: Visitor) {
  await eventually(async () => {
    await ana.page.keyboard.press("l");
    const pixel = (await printed(ana, "Pixel").textContent())!.split(" ").slice(-2).map(Number);
    near(pixel, await ana.page.evaluate(() => window.blockyard!.locate([6, 0, -5])!.toArray()), 0.5);
  });
}

test("at a desk", async (t) => {
  const { server } = await serverFor(t, ARENA);
  const ana = await visit(browser, server.admin, "Ana");
  const { page } = ana;
  t.after(() => ana.leave());

  await t.test("a digit puts the sword in the figure's hand, and the button activates it as it goes down", async () => {
    await page.keyboard.press("1");
    await page.getByRole("button", { name: "Sword", pressed: true }).waitFor();
    await hostSays(server, IN_HAND, "Sword");
    const [x, y, z] = await ana.position();
    await ana.sees([x + 1.21, y + 4, z - 1.3], "red");
    await ana.pointAt([-6, 0, -5]);
    await page.mouse.down();
    await printed(ana, "Sword Activated").waitFor({ state: "attached" });
    await page.mouse.up();
    await page.getByRole("button", { name: "Wand" }).click();
    await hostSays(server, IN_HAND, "Wand");
  });

  await t.test("a key that an action sinks does not walk", async () => {
    await page.keyboard.down("s");
    await printed(ana, "Stay").waitFor({ state: "attached" });
    assert.equal(await page.evaluate(() => window.blockyard!.pilot.keys.length()), 0);
    await page.keyboard.up("s");
  });

  await t.test("first person locks the mouse", async () => {
    await page.keyboard.press("k");
    await eventually(async () => {
      await page.mouse.click(300, 300);
      assert.equal(await page.evaluate(() => document.pointerLockElement?.id), "world");
      near((await cameraOf(ana))[2], (await ana.position())[2], 0.01);
    });
  });

  await t.test("a scripted camera keeps step with the walking character in every frame", async () => {
    await page.keyboard.press("o");
    await projectsAlike(ana);
    await page.keyboard.down("d");
    const frames = await page.evaluate(async () => {
      const { stage, pilot } = window.blockyard!;
      const seen: number[][] = [];
      while (seen.length < 10) {
        await new Promise(requestAnimationFrame);
        seen.push([...stage.camera.position.clone().sub(pilot.position).toArray(), pilot.position.x]);
      }
      return seen;
    });
    await page.keyboard.up("d");
    for (const frame of frames) near(frame.slice(0, 3), [0, 40, 15], 1e-3);
    assert.ok(frames[9][3] > frames[0][3]);
  });

  await t.test("the camera and the mouse come back when the pack stops", async () => {
    await server.console("stop arena/Project");
    await eventually(async () => {
      // The locked mouse may have tilted the camera, and then the ground keeps it nearer than usual.
      const { gap, reach } = await page.evaluate(() => {
        const { stage, orbit } = window.blockyard!;
        return { gap: stage.camera.position.distanceTo(orbit.eye), reach: orbit.reach };
      });
      near(gap, reach, 0.01);
      assert.ok(reach > 1 && reach <= 20, `${reach}`);
      assert.equal(await page.evaluate(() => document.pointerLockElement), null);
    });
  });
});

test("on a phone, the hotbar and an action's button answer to taps", async (t) => {
  const { server } = await serverFor(t, ARENA);
  const phone = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
  const ana = await visit(browser, server.admin, "Ana", phone);
  const { page } = ana;
  t.after(() => ana.leave());
  await page.getByRole("button", { name: "Sword" }).tap();
  await page.touchscreen.tap(100, 400);
  await printed(ana, "Sword Deactivated").waitFor({ state: "attached" });
  await page.getByRole("button", { name: "Drop" }).tap();
  await hostSays(server, 'workspace:FindFirstChild("Sword")', "Sword");
  await page.getByRole("button", { name: "Overhead" }).tap();
  await eventually(async () => near((await cameraOf(ana))[1] - (await ana.position())[1], 40, 0.01));
  await projectsAlike(ana);
});

test("the camera follows the character through a doorway", async (t) => {
  const setup = `for _, box in ipairs({ { -13, 8, 20, 16 }, { 13, 8, 20, 16 }, { 0, 12.5, 6, 7 } }) do
    local wall = Instance.new("Part", workspace)
    wall.Size, wall.Position = Vector3.new(box[3], box[4], 1), Vector3.new(box[1], box[2], -20)
  end`;
  const { server } = await serverFor(t, { setup });
  const ana = await visit(browser, server.admin, "Ana");
  t.after(() => ana.leave());
  for (const [z, least, most] of [
    [-17, -2, 5],
    [-24, -24, -20.5],
  ]) {
    await server.console(`lua workspace.Ana.HumanoidRootPart.CFrame = CFrame.new(0, 2.5, ${z})`);
    await eventually(async () => {
      near((await ana.position())[2], z, 0.01);
      near((await cameraOf(ana))[2], (least + most) / 2, (most - least) / 2);
    });
  }
});
