// The building gestures by mouse, and those that need its buttons or a keyboard.
import { test } from "node:test";
import { A_TOP, testGestures } from "./gestures";
import { Mouse } from "./hands";
import { hostHas } from "./visitor";

const viewport = { width: 960, height: 600 };
const { server, ana, change, select, selected } = await testGestures((visitor) => new Mouse(visitor), { viewport });
const { page } = ana;

test("a left click counts while the right button is held", async () => {
  const clickWhileLooking = async (point: number[]) => {
    await ana.pointAt(point);
    await page.mouse.down({ button: "right" });
    await page.mouse.down();
    await page.mouse.up();
    await page.mouse.up({ button: "right" });
  };
  await ana.use("Move");
  await clickWhileLooking(A_TOP);
  await selected(1);
  await ana.use("Build");
  await clickWhileLooking(A_TOP);
  await hostHas(server, 'workspace["Ana.reg"].Part.Position', [-4, 5, -14]);
  await page.keyboard.press("Control+z");
  await hostHas(server, '#workspace["Ana.reg"]:GetChildren()', 0);
});

test("pasting at the sky says what to do", async () => {
  await select("Move", A_TOP);
  await page.keyboard.press("Control+c");
  await page.mouse.move(viewport.width / 2, 70);
  await page.keyboard.press("Control+v");
  await page.getByText("Point at the ground or a block").waitFor();
});

test("the manual's stairs can be walked up", async () => {
  await change("workspace.A:Destroy() workspace.B:Destroy() workspace.C:Destroy()");
  await ana.use("Build");
  await ana.type("Size X", "8, 1, 2");
  await ana.click([0, 0, -10]);
  await ana.putAway("Build");
  await ana.click([0, 1, -10]);
  await selected(1);
  for (let step = 0; step < 7; step++)
    for (const key of ["Control+d", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await hostHas(server, '#workspace["Ana.reg"]:GetChildren()', 8);
  await page.keyboard.down("w");
  await page.waitForFunction(() => window.blockyard!.pilot.position.y > 9.4);
  await page.keyboard.up("w");
});
