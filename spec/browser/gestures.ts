// The building gestures that a mouse and a finger share, on a slow link and beside another player's block.
import assert from "node:assert/strict";
import { after, beforeEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { linkFor } from "../support/link";
import { join, startServer } from "../support/server";
import type { Hand } from "./hands";
import { near } from "./near";
import { eventually, hostHas, hostSays, launch, numbers, type VisitOptions, type Visitor, visit } from "./visitor";

/** A is a cube, B a slab that is off the grid, and C a tall post. Ben's block lies in front of them. */
const SCENE = `
  for _, item in ipairs(workspace:GetDescendants()) do if item:HasTag("Scene") then item:Destroy() end end
  local function block(name, x, z, ...)
    local part = Instance.new("Part")
    part.Name, part.Size, part.Color, part.Protected = name, Vector3.new(...), Color3.new(1, 0, 0), false
    part.Position, part.Parent = Vector3.new(x, part.Size.Y / 2, z), workspace
    part:AddTag("Scene")
  end
  block("A", -4, -14, 4, 4, 4) block("B", 4.3, -14.2, 6, 2, 6) block("C", 0, -22, 4, 7.3, 4)`.replaceAll("\n", " ");
const DOUBLE_CLICK_MILLISECONDS = 500;
const BENS = 'workspace["Ben.reg"].Part';
export const A_TOP = [-4, 4, -14];
const B_TOP = [4.3, 2, -14.2];
const BENS_TOP = [-6.5, 2, -8];
/** A point of A's front that is clear of its handles. */
const A_GRIP = [-2.6, 3.4, -12];
const GROUND = [0, 0, -10];
const AROUND_A_AND_B = [
  [-7, 5, -14],
  [7, 0, -10],
];

/** Starts a world with Ana in it, and adds the shared tests. */
export async function testGestures(makeHand: (visitor: Visitor) => Hand, options: VisitOptions) {
  const [server, browser] = await Promise.all([startServer(), launch()]);
  const ben = await join(server.invite, "Ben");
  await ben.use("Build");
  ben.send(["aim", [-8, 20, -8], [0, -1, 0]], ["button", 1, true], ["button", 1, false]);
  await hostHas(server, `${BENS}.Position`, [-8, 1, -8]);
  ben.close();
  const cleanups: (() => unknown)[] = [];
  const link = await linkFor({ after: (cleanup) => cleanups.push(cleanup) }, server, { roundTripMs: 300 });
  const ana = await visit(browser, link.to(server.invite), "Ana", options);
  after(() =>
    ana.leave().finally(() => Promise.all([browser.close(), server.stop(), ...cleanups.map((end) => end())])),
  );
  const [{ page }, hand] = [ana, makeHand(ana)];

  const show = async (title: string | RegExp) => options.hasTouch && (await ana.showWindow(title));
  const press = (name: string) => hand.press(page.getByRole("button", { name, exact: true }));
  const selected = (count: number) =>
    page.getByRole("dialog", { name: `${count} selected`, includeHidden: true }).waitFor({ state: "attached" });
  const fieldShows = (label: string, text: string) =>
    eventually(async () => assert.equal(await ana.field(label).inputValue(), text));
  const knob = async (face: string) => {
    await ana.settled();
    const { x, y, width, height } = (await page.locator(`[data-handle=${face}] .reach`).boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
  };

  let marks = 0;
  /** Waits until the page shows what that Lua has done on the host. */
  async function change(lua: string) {
    await server.console(`lua ${lua}`);
    await server.console(`say Scene ${++marks}.`);
    await page.getByText(`Scene ${marks}.`).waitFor({ state: "attached" });
    await ana.settled();
  }

  async function select(tool: string, point: number[]) {
    await ana.use(tool);
    await hand.tap(point);
    await selected(1);
  }

  async function selectAAndB() {
    await hand.drag(AROUND_A_AND_B, { rests: true });
    await selected(2);
  }

  beforeEach(() => change(SCENE));

  test("a click selects with no tool in hand", async () => {
    await hand.tap(A_TOP);
    await selected(1);
    await press("Duplicate");
    await hostHas(server, 'workspace["Ana.reg"].A.Position', [-4, 6, -14]);
  });

  test("the up arrow of a block straight ahead lifts it, at any distance", async () => {
    for (const z of [-9, -16, -24]) {
      await change(`workspace.C.Position = Vector3.new(30, 4, 0) workspace.A.Position = Vector3.new(0, 2, ${z})`);
      await select("Move", [0, 2, z + 2]);
      const { x, y } = await knob("Top");
      assert.ok(await page.locator("[data-handle=Front]").isHidden(), "the far arrow looks like the up arrow");
      await hand.drag([0, 20, 45].map((up) => ({ x, y: y - up })));
      await eventually(async () => assert.ok((await numbers(server, "workspace.A.Position.Y"))[0] > 2));
      await hostHas(server, "workspace.A.Position.X, workspace.A.Position.Z", [0, z]);
    }
  });

  test("Move drags a block onto another, snaps it to a corner, and is one step to undo", async () => {
    await select("Move", A_TOP);
    await hand.pull([A_GRIP, GROUND, B_TOP, [7.25, 2, -11.25]]);
    await eventually(async () => assert.equal(await page.locator(".markers circle").count(), 9));
    near(await numbers(server, "workspace.A.Position"), [-4, 2, -14]);
    await hand.up();
    await hostHas(server, "workspace.A.Position", [5.3, 4, -13.2]);
    await press("Undo");
    await hostHas(server, "workspace.A.Position", [-4, 2, -14]);
  });

  test("a free drag can be given up, and takes nobody else's block", async () => {
    await select("Move", A_TOP);
    await hand.pull([A_GRIP, GROUND, B_TOP]);
    await hand.cancel();
    await hand.up();
    await selected(1);
    await press("Turn");
    await hostHas(server, "workspace.A.Position, workspace.A.Orientation.Y", [-4, 2, -14, 90]);
    await hand.tap(BENS_TOP);
    await hand.drag([[-6.4, 0.4, -6], GROUND, B_TOP]);
    await page.getByText(/0xDE/).waitFor();
    await hostHas(server, `${BENS}.Position`, [-8, 1, -8]);
  });

  test("Scale extends a face to meet another, picked by the face or by its handle", async () => {
    await select("Scale", A_TOP);
    await press("Extend a face");
    await hand.tap([-5, 4, -12.6]);
    await hand.pull([
      [-1, 4, -20],
      [0, 6, -20],
      [2, 7.3, -20],
    ]);
    await hand.up();
    await hostHas(server, "workspace.A.Size, workspace.A.Position", [4, 7.3, 4, -4, 3.65, -14]);
    await press("Extend a face");
    await hand.tap(await knob("Front"));
    await hand.tap([1, 5.5, -20]);
    await hostHas(server, "workspace.A.Size, workspace.A.Position", [4, 7.3, 8, -4, 3.65, -16]);
    await press("Undo");
    await hostHas(server, "workspace.A.Size", [4, 7.3, 4]);
  });

  test("Rotate turns about a corner that the player picks", async () => {
    await select("Rotate", A_TOP);
    await press("Pick a pivot");
    await hand.tap([-2.3, 4, -12.3]);
    await page.locator(".grip").first().waitFor({ state: "attached" });
    const radius = await page.evaluate(() => {
      const { stage, pilot } = window.blockyard!;
      return 84 * stage.studsPerPixel(pilot.position.clone().set(-2, 4, -12));
    });
    await hand.pull([0.5, 1.3, 0.5 + Math.PI / 2].map((a) => [radius * Math.sin(a) - 2, 4, radius * Math.cos(a) - 12]));
    await hand.up();
    await hostHas(server, "workspace.A.Position, workspace.A.Orientation.Y", [-4, 2, -10, 90]);
    await press("Undo");
    await hostHas(server, "workspace.A.Position", [-4, 2, -14]);
  });

  test("a stroke paints all that it crosses but another player's block, and is one step to undo", async () => {
    const colors = ["workspace.A", "workspace.B", "workspace.C", BENS]
      .map((part) => `${part}.Color:ToHex()`)
      .join(".. ' ' ..");
    await ana.use("Color");
    await ana.type("Hex", "00f");
    await hand.pull([B_TOP, [-6.5, 2, -14], BENS_TOP]);
    await ana.sees(A_TOP, "blue");
    await hand.up();
    await hostSays(server, colors, "0000ff 0000ff ff0000 deb887");
    await press("Undo");
    await hostSays(server, colors, "ff0000 ff0000 ff0000 deb887");
  });

  test("the Eyedropper keeps the selection, to paint with what it picked up", async () => {
    await ana.use("Color");
    await selectAAndB();
    await hand.press(ana.field("Eyedropper"));
    await hand.tap(BENS_TOP);
    await fieldShows("Hex", "#deb887");
    await press("Paint the selection");
    await hostSays(server, "workspace.A.Color:ToHex() .. workspace.B.Color:ToHex()", "deb887deb887");
  });

  test("a box can be given up, which keeps the selection", async () => {
    await select("Move", [0, 6, -20]);
    await hand.pull(AROUND_A_AND_B, { rests: true });
    await page.locator(".selection-box").waitFor();
    await hand.cancel();
    await page.locator(".selection-box").waitFor({ state: "hidden" });
    await hand.up();
    await show("1 selected");
    await press("Duplicate");
    await hostHas(server, 'workspace["Ana.reg"].C.Position.Y, #workspace["Ana.reg"]:GetChildren()', [10.95, 1]);
  });

  test("the Paste button pastes in front of the player, clear of the spawn", async () => {
    await select("Move", A_TOP);
    await show("1 selected");
    await press("Copy");
    await press("Paste");
    await eventually(async () => {
      const [x, y, z] = await numbers(server, 'workspace["Ana.reg"].A.Position');
      assert.ok(Math.abs(x) < 3 && y === 2 && z <= -8 && z > -12, `${[x, y, z]}`);
    });
  });

  test("a double click with Delete takes one block", async () => {
    await change("workspace.C.Position = Vector3.new(-4, 2, -18)");
    await ana.use("Delete");
    await hand.doubleTap([-4, 4, -15]);
    await hostSays(server, 'workspace:FindFirstChild("A")', "nil");
    await change("workspace.B:Destroy()");
    assert.equal(await server.console('lua print(workspace:FindFirstChild("C"))'), "C");
    await sleep(DOUBLE_CLICK_MILLISECONDS);
    await hand.tap([-4, 3, -16]);
    await hostSays(server, 'workspace:FindFirstChild("C")', "nil");
    await press("Undo");
    await hostHas(server, "workspace.C.Position", [-4, 2, -18]);
  });

  test("a ball's Size is its size", async () => {
    await change('workspace.B.Shape = "Ball"');
    await select("Scale", [4.3, 1, -14.2]);
    await fieldShows("Size X", "2");
    await ana.field("Size Z").fill("5");
    await page.keyboard.press("Tab");
    await hostHas(server, "workspace.B.Size", [5, 5, 5]);
    await fieldShows("Size X", "5");
  });

  test("Size Y typed for several blocks leaves X and Z, and a drag goes by an Increment just typed", async () => {
    await ana.use("Scale");
    await selectAAndB();
    await ana.field("Size Y").fill("3");
    await page.keyboard.press("Tab");
    await hostHas(server, "workspace.A.Size, workspace.B.Size", [4, 3, 4, 6, 3, 6]);
    await hand.tap([-5.5, 1, -12]);
    await selected(1);
    await ana.field("Increment").fill("2.5");
    await hand.drag(await ana.handlePath("Top", [-4, 3.5, -14], [0, 3, 0]));
    await hostHas(server, "workspace.A.Size", [4, 5.5, 4]);
  });

  return { server, ana, change, select, selected };
}
