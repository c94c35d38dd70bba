// Each tool, driven by real mouse drags and checked against the host's world.
import assert from "node:assert/strict";
import { after, beforeEach, test } from "node:test";
import { startServer } from "../support/server";
import { near } from "./near";
import { eventually, hostHas, hostSays, launch, numbers, visit } from "./visitor";

const setup = `for _, name in ipairs({ "A", "B" }) do Instance.new("Part", workspace).Name = name end`;
const [server, browser] = await Promise.all([startServer({ setup, packs: ["examples/stairs"] }), launch()]);
const ana = await visit(browser, server.admin, "Ana");
const { page } = ana;
after(() => ana.leave().finally(() => Promise.all([browser.close(), server.stop()])));

const A = [6, 2, -10];
const B = [13, 2, -10];

beforeEach(async () => {
  await page.keyboard.press("Escape");
  await page.locator(".grip").first().waitFor({ state: "detached" });
  for (const [name, position] of Object.entries({ A, B }))
    await server.console(
      `lua local p = workspace.${name}; p.CFrame, p.Size, p.Color = CFrame.new(${position}), Vector3.one * 4, Color3.new(1, 0, 0)`,
    );
  await ana.sees([6, 4, -10], "red");
});

async function selectA(tool: string) {
  await ana.use(tool);
  await ana.click(A);
  await page.locator(".grip").first().waitFor({ state: "attached" });
}

test("Scale grows the dragged face alone, in private until the player lets go", async () => {
  await selectA("Scale");
  await ana.pull(await ana.handlePath("Top", [6, 4, -10], [0, 3, 0]));
  await page.locator(".readout", { hasText: "4 × 7 × 4" }).waitFor();
  await ana.sees([7, 6.5, -8], "red");
  near(await numbers(server, "workspace.A.Size"), [4, 4, 4]);
  await page.mouse.up();
  await hostHas(server, "workspace.A.Size, workspace.A.Position", [4, 7, 4, 6, 3.5, -10]);
  await eventually(async () => assert.equal(await ana.field("Size Y").inputValue(), "7"));
});

test("a field takes three numbers at once or a decimal comma, and explains what is no number", async () => {
  await selectA("Scale");
  await ana.type("Size Y", "3, 4, 4");
  await hostHas(server, "workspace.A.Size", [3, 4, 4]);
  await eventually(async () => assert.equal(await ana.field("Size Y").inputValue(), "4"));
  await ana.type("Size X", " 1,5 ");
  await hostHas(server, "workspace.A.Size", [1.5, 4, 4]);
  await ana.type("Size Z", "qex");
  await page.locator(".field.wrong .error").waitFor();
  near(await numbers(server, "workspace.A.Size"), [1.5, 4, 4]);
});

test("Move follows an arrow; Escape cancels a drag; nudges, undo and redo work from the keys", async () => {
  await selectA("Scale");
  await page.getByRole("tab", { name: "Move" }).click();
  await ana.field("Position X").waitFor();
  await ana.drag(await ana.handlePath("Left", [4, 2, -10], [-5, 0, 0]));
  await hostHas(server, "workspace.A.Position", [1, 2, -10]);
  await eventually(async () => assert.equal(await ana.field("Position X").inputValue(), "1"));
  await ana.pull(await ana.handlePath("Top", [1, 4, -10], [0, 3, 0]));
  await page.locator(".readout", { hasText: "3 studs" }).waitFor();
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await page.keyboard.press("ArrowUp");
  await hostHas(server, "workspace.A.Position", [1, 2, -11]);
  await page.keyboard.press("Control+z");
  await hostHas(server, "workspace.A.Position", [1, 2, -10]);
  await page.keyboard.press("Control+y");
  await hostHas(server, "workspace.A.Position", [1, 2, -11]);
});

test("handles keep their size on screen, and light up under the pointer", async () => {
  await selectA("Scale");
  const ball = page.locator("[data-handle=Top] .shape");
  const fill = () => ball.evaluate((shape) => getComputedStyle(shape).fill);
  const [before, unlit] = [(await ball.boundingBox())!, await fill()];
  await page.mouse.move(700, 400);
  await page.mouse.wheel(0, 600);
  await eventually(async () => assert.notEqual((await ball.boundingBox())!.x, before.x));
  near((await ball.boundingBox())!.width, before.width, 8);
  await page.locator("[data-handle=Top] .reach").hover({ force: true });
  assert.notEqual(await fill(), unlit);
  await page.mouse.wheel(0, -600);
  await eventually(async () => near((await ball.boundingBox())!.x, before.x, 1));
});

test("Rotate follows an arc past half a turn", async () => {
  await selectA("Rotate");
  const radius = await page.evaluate((at) => {
    const { stage, pilot } = window.blockyard!;
    return 84 * stage.studsPerPixel(pilot.position.clone().fromArray(at));
  }, A);
  const onArc = (degrees: number) =>
    ana.locate([
      A[0] + radius * Math.sin((degrees * Math.PI) / 180),
      A[1],
      A[2] + radius * Math.cos((degrees * Math.PI) / 180),
    ]);
  await ana.pull(await Promise.all([20, 90, 160, 232].map(onArc)));
  await page.locator(".readout", { hasText: "210°" }).waitFor();
  await page.mouse.up();
  await hostHas(server, "workspace.A.Orientation, workspace.A.Position", [0, -150, 0, ...A]);
});

test("a box or a Shift-click selects several, which move together", async () => {
  await ana.use("Move");
  await ana.drag([await ana.locate([2, 7, -12]), await ana.locate([15, 0, -3])]);
  await page.getByRole("dialog", { name: "2 selected" }).waitFor();
  await page.keyboard.press("PageUp");
  await hostHas(server, "workspace.A.Position.Y, workspace.B.Position.Y", [3, 3]);
  await page.keyboard.down("Shift");
  await ana.click([14, 4, -8]);
  await page.keyboard.up("Shift");
  await page.getByRole("dialog", { name: "1 selected" }).waitFor();
});

test("Color keeps its wheel, slider and fields in step, and paints", async () => {
  await ana.use("Color");
  const disc = (await page.locator(".disc").boundingBox())!;
  const bar = (await page.locator(".wheel .value").boundingBox())!;
  const middle = { x: disc.x + disc.width / 2, y: disc.y + disc.height / 2 };
  await ana.drag([middle, { x: disc.x - 10, y: middle.y }]);
  await ana.drag([
    { x: bar.x + 5, y: bar.y + 5 },
    { x: bar.x + 5, y: bar.y + bar.height * 0.2 },
  ]);
  await eventually(async () => assert.equal(await ana.field("Hex").inputValue(), "#00cccc"));
  assert.equal(await ana.field("RGB Y").inputValue(), "204");
  await ana.type("Hex", " #20F ");
  await ana.field("Material").selectOption("Brick");
  await ana.click(A);
  await hostSays(server, "workspace.A.Color:ToHex() .. workspace.A.Material.Name", "2200ffBrick");
  await ana.sees(A, "blue");
});

test("Build's preview follows the shape and turns, and R turns the ghost", async () => {
  await ana.use("Build");
  const picture = () => ana.field("Preview").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await eventually(async () => assert.ok((await picture()).length > 5000));
  const block = await picture();
  await page.getByRole("radio", { name: "Wedge", exact: true }).click();
  await eventually(async () => assert.notEqual(await picture(), block));
  const wedge = await picture();
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await eventually(async () => assert.notEqual(await picture(), wedge));
  await page.emulateMedia({ reducedMotion: "reduce" });
  await ana.pointAt([6, 4, -10]);
  await page.keyboard.press("r");
  await ana.click([6, 4, -10]);
  await hostHas(server, 'workspace["Ana.reg"].Part.Position, workspace["Ana.reg"].Part.Orientation.Y', [6, 5, -10, 90]);
  await hostSays(server, 'workspace["Ana.reg"].Part.Shape.Name', "Wedge");
  await page.keyboard.press("Control+z");
  await hostHas(server, '#workspace["Ana.reg"]:GetChildren()', 0);
});

test("a player downloads the selection, and drops the file back in", async () => {
  await selectA("Move");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download the selection" }).click(),
  ]);
  assert.match(download.suggestedFilename(), /\.rbxmx$/);
  const { x, y } = await ana.locate([12, 0, 0]);
  const data = { items: [], files: [await download.path()], dragOperationsMask: 1 };
  const desktop = await page.context().newCDPSession(page);
  // On a slow machine the download uses up the player's time, and the host asks the player to try again.
  const answers = page.locator(".chat p");
  await eventually(async () => {
    const count = await answers.count();
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await desktop.send("Input.dispatchDragEvent", { type, x, y, data });
    assert.match((await answers.nth(count).textContent())!, /^Imported 1 instance/);
  });
  await hostHas(server, 'workspace["Ana.reg"]:FindFirstChild("A", true).Position', [12, 2, 0], 0.51);
  await page.keyboard.press("Control+z");
  await hostHas(server, '#workspace["Ana.reg"]:GetChildren()', 0);
});

test("a window stays where the player drags it, and closing it stops its tool", async () => {
  await ana.use("Move");
  const frame = page.getByRole("dialog", { name: "Transform" });
  const { x, y } = (await frame.boundingBox())!;
  await ana.drag([
    { x: x + 120, y: y + 15 },
    { x: x + 150, y: y + 215 },
  ]);
  await frame.getByRole("button", { name: "Close" }).click();
  await page.locator(".tool[aria-label=Move][aria-pressed=false]").waitFor();
  await ana.use("Scale");
  near((await frame.boundingBox())!.y, y + 200, 1);
});

test("keys go by their place on Russian and Spanish layouts, and never fire while the player types", async () => {
  const keyboard = await page.context().newCDPSession(page);
  const press = async (code: string, key: string, modifiers = 0) => {
    for (const type of ["rawKeyDown", "keyUp"] as const)
      await keyboard.send("Input.dispatchKeyEvent", { type, code, key, modifiers });
  };
  await selectA("Rotate");
  await press("KeyX", "ч");
  await ana.holds("Move");
  await page.keyboard.press("PageUp");
  await hostHas(server, "workspace.A.Position.Y", 3);
  await press("KeyZ", "я", 2);
  await hostHas(server, "workspace.A.Position.Y", 2);
  await press("Minus", "?", 8);
  await page.getByRole("dialog", { name: "Keys" }).getByText("Fly or walk").waitFor();
  await page.keyboard.press("Escape");

  const standing = await ana.position();
  await ana.field("Increment").click();
  await page.keyboard.type("qewg ");
  await page.keyboard.press("PageUp");
  await page.keyboard.press("Enter");
  await page.locator(".field.wrong").waitFor();
  assert.equal(await ana.tool("Move").getAttribute("aria-pressed"), "true");
  near([...(await ana.position()), ...(await numbers(server, "workspace.A.Position"))], [...standing, ...A]);
});

test("the example's spiral stairs can be walked up, at their usual and their greatest rise", async () => {
  await ana.use("Stairs");
  for (const rise of [0.8, 1.4]) {
    await server.console("lua workspace.Ana:PivotTo(CFrame.new(60, 2.5, 14)) workspace.Ana.Humanoid.WalkSpeed = 8");
    await eventually(async () => near(await ana.position(), [60, 2.5, 14]));
    await ana.type("Rise", `${rise}`);
    await ana.click([60, 0, 0]);
    await hostHas(server, 'workspace["Ana.reg"].Staircase.Column.Position', [60, 8 * rise, 0]);
    await server.console("lua workspace.Ana:PivotTo(CFrame.new(64, 2.5, 3))");
    await eventually(async () => near(await ana.position(), [64, 2.5, 3]));
    await page.keyboard.down("w");
    await page.waitForFunction(
      (height) => {
        const { pilot, orbit } = window.blockyard!;
        const [x, z] = [pilot.position.x - 60, pilot.position.z];
        orbit.yaw = Math.atan2(-z, x) + (Math.hypot(x, z) - 4.5) / 3; // Along the circle, and back toward it.
        return pilot.position.y > height;
      },
      14 * rise + 2.4,
    );
    await page.keyboard.up("w");
    await page.keyboard.press("Control+z");
  }
});
