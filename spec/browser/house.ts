// Builds a small house with the tools, by mouse and keys, and saves the README's picture. `make pictures` runs it.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join, startServer } from "../support/server";
import { hostHas, launch, visit } from "./visitor";

const PICTURE = "docs/images/house.png";
const MOST_BYTES = 400_000;

const [server, browser] = await Promise.all([startServer(), launch()]);
const ana = await visit(browser, server.invite, "Ana", { viewport: { width: 1100, height: 660 } });
const { page } = ana;
let built = 0;

/** Puts the player where the camera can see what is to be clicked. */
async function stand(x: number, y: number, z: number, degrees = 0) {
  await server.console(
    `lua workspace.Ana:PivotTo(CFrame.new(${x}, ${y}, ${z}) * CFrame.Angles(0, math.rad(${degrees}), 0))`,
  );
  await page.waitForFunction((wanted) => Math.abs(window.blockyard!.pilot.position.z - wanted) < 0.01, z);
}

async function choose(shape: string, size: number[], material: string, color: string) {
  await page.getByRole("radio", { name: shape, exact: true }).click();
  await ana.type("Size X", size.join(" "));
  await ana.field("Material").selectOption(material);
  await ana.field("Color").fill(color);
}

async function place(...points: number[][]) {
  for (const point of points) {
    await ana.click(point);
    await hostHas(server, '#workspace["Ana.reg"]:GetChildren()', ++built);
  }
}

async function press(...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

await page.keyboard.press("g");
await press("v");
await stand(-3, 40, -4);
await ana.drag(
  [
    { x: 900, y: 400 },
    { x: 900, y: 574 },
  ],
  "right",
);
await ana.use("Build");
await ana.type("Grid", "0,5");

await choose("Block", [22, 1, 16], "Cobblestone", "#a9a59c");
await place([0, 0, -30]);
await choose("Block", [20, 9, 14], "Brick", "#c0654a");
await place([0, 1, -30]);
await choose("Block", [23, 0.5, 17], "Wood", "#f5efe2");
await place([0, 10, -30]);
await choose("Wedge", [23, 6, 8.5], "RoofShingles", "#4a6488");
await place([0, 10.5, -34.25]);
await press("r", "r");
await place([0, 10.5, -25.75]);
await press("r", "r");
await choose("Block", [4, 0.2, 12], "Pavement", "#d8cdb8");
await place([0, 0, -16]);
await choose("Block", [2.5, 7, 2.5], "Cobblestone", "#b8b2a6");
await place([15, 0, -22]);

await choose("Cylinder", [7, 1.6, 1.6], "Wood", "#7a5233");
await place([22, 0, -30]);

await ana.drag(
  [
    { x: 900, y: 490 },
    { x: 900, y: 400 },
  ],
  "right",
);
await stand(0, 13, 6);
await choose("Block", [4.5, 7.5, 0.2], "Wood", "#f5efe2");
await place([0, 4.75, -23]);
await choose("Block", [3.5, 7, 0.2], "WoodPlanks", "#2f8f83");
await place([0, 4.5, -22.8]);
await choose("Block", [4.5, 4.5, 0.2], "Wood", "#f5efe2");
await place([-6.25, 6.25, -23], [6.25, 6.25, -23]);
await choose("Block", [1.5, 1.5, 0.1], "SmoothPlastic", "#6fb1ea");
for (const x of [-7.25, -5.25, 5.25, 7.25]) await place([x, 5.25, -22.8], [x, 7.25, -22.8]);
await choose("Ball", [0.5, 0.5, 0.5], "Neon", "#ffd36b");
await place([1.25, 4.25, -22.6]);
await choose("Ball", [3, 3, 3], "Grass", "#3f9142");
await place([-4.5, 0, -20], [4.5, 0, -20], [-7.5, 0, -20]);
await choose("Ball", [9, 9, 9], "Grass", "#4fa447");
await place([30, 0, -42]);

/** Selects with that tool's click, and types into its field. */
async function adjust(tool: string, point: number[], field: string, value: string) {
  await press("Escape");
  await ana.use(tool);
  await ana.click(point);
  await page.getByRole("dialog", { name: "1 selected" }).waitFor();
  await ana.type(field, value);
}

await adjust("Rotate", [24, 1, -29.5], "Orientation X", "0 0 90");
await ana.use("Move");
await ana.field("Position X").waitFor();
await ana.type("Position X", "18 3.5 -27");
await adjust("Move", [29, 7, -39], "Position X", "18 10.5 -27");
await adjust("Move", [15, 5, -20.75], "Position X", "6 15.5 -28");

const ben = await join(server.invite, "Ben");
await server.console("lua workspace.Ben:PivotTo(CFrame.new(20, 2.5, -17) * CFrame.Angles(0, 2.5, 0))");
await page.evaluate(() => localStorage.setItem("blockyard.page", '{ "quality": "fine", "hinted": true }'));
await page.reload();
await ana.arrived();
await stand(8, 2.5, -9, 12);
await ana.drag(
  [
    { x: 900, y: 470 },
    { x: 900, y: 400 },
  ],
  "right",
);
await ana.use("Scale");
await ana.click([6, 17.5, -26.75]);
ben.send(["chat", "Make the chimney a bit taller?"]);
await page.locator(".grip").first().waitFor({ state: "attached" });
await ana.settled();
await page.screenshot({ path: PICTURE });

ben.close();
await ana.leave();
await Promise.all([browser.close(), server.stop()]);
assert.ok(statSync(PICTURE).size < MOST_BYTES, `${PICTURE} is ${statSync(PICTURE).size} bytes`);
