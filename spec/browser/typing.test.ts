// Typing into the stock tools' windows: with Tab, without Enter, and by touch.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../support/server";
import { eventually, hostHas, launch, visit } from "./visitor";

const setup = `for i, name in ipairs({ "A", "B" }) do
  local part = Instance.new("Part", workspace)
  part.Name, part.Position, part.Size = name, Vector3.new(i * 7 - 1, 2, -10), Vector3.new(2 + i * 2, 4, 5 - i)
end`;
const [server, browser] = await Promise.all([startServer({ setup }), launch()]);
const ana = await visit(browser, server.admin, "Ana", { hasTouch: true, viewport: { width: 900, height: 600 } });
const { page } = ana;
const { keyboard } = page;
const devices = await page.context().newCDPSession(page);
after(() => ana.leave().finally(() => Promise.all([browser.close(), server.stop()])));

const A = [6, 2, -10];
const SKY = { x: 600, y: 110 };

const showsBoxes = (name: string, texts: string[]) =>
  eventually(async () =>
    assert.deepEqual(await Promise.all([..."XYZ"].map((axis) => ana.field(`${name} ${axis}`).inputValue())), texts),
  );

async function selectA(tool: string) {
  await keyboard.press("Escape");
  await ana.use(tool);
  await ana.click(A);
  await page.getByRole("dialog", { name: "1 selected" }).waitFor();
}

/** Each way types a text into a box of the window, and goes on to whatever comes next. None presses Enter. */
const WAYS: Record<string, (box: string, text: string, isFirst: boolean) => Promise<void>> = {
  async Tab(box, text, isFirst) {
    if (isFirst) await ana.field(box).click();
    await keyboard.type(text);
    await keyboard.press("Tab");
  },
  async mouse(box, text) {
    await ana.field(box).click();
    await keyboard.type(text);
  },
  async touch(box, text) {
    await ana.field(box).tap();
    await keyboard.insertText(text);
  },
};

const pressSky = (way: string) =>
  way === "touch" ? page.touchscreen.tap(SKY.x, SKY.y) : way === "mouse" ? page.mouse.click(SKY.x, SKY.y) : undefined;

for (const [way, type] of Object.entries(WAYS)) {
  test(`an orientation is kept as it was typed, by ${way}`, async () => {
    for (const degrees of [
      [180, 0, 0],
      [120, 270, -30],
      [0, 0, 0],
    ]) {
      await selectA("Rotate");
      for (const [i, axis] of [..."XYZ"].entries()) await type(`Orientation ${axis}`, `${degrees[i]}`, i === 0);
      await pressSky(way);
      const wanted = `CFrame.fromOrientation(${degrees.map((angle) => `math.rad(${angle})`)})`;
      const difference = `${wanted}:ToObjectSpace(workspace.A.CFrame)`;
      await hostHas(server, `${difference}.RightVector, ${difference}.UpVector`, [1, 0, 0, 0, 1, 0]);
    }
  });

  test(`one side that is typed for several blocks leaves their other sides alone, by ${way}`, async () => {
    await selectA("Scale");
    await keyboard.down("Shift");
    await ana.click([13, 2, -10]);
    await keyboard.up("Shift");
    await showsBoxes("Size", ["", "4", ""]);
    await type("Size Y", "2,5", true);
    await pressSky(way);
    await hostHas(server, "workspace.A.Size, workspace.B.Size", [4, 2.5, 4, 6, 2.5, 3]);
    await page.getByRole("button", { name: "Undo" }).click();
    await hostHas(server, "workspace.A.Size, workspace.B.Size", [4, 4, 4, 6, 4, 3]);
  });

  test(`an increment that is typed by ${way} holds for the very next drag`, async () => {
    const increment = { Tab: 4, mouse: 2.5, touch: 3 }[way] as number;
    await selectA("Move");
    const path = await ana.handlePath("Top", [6, 4, -10], [0, 3.4, 0]);
    await type("Increment", `${increment}`, true);
    if (way === "touch") {
      for (const [i, spot] of path.entries())
        await devices.send("Input.dispatchTouchEvent", { type: i ? "touchMove" : "touchStart", touchPoints: [spot] });
      await devices.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    } else await ana.drag(path);
    await hostHas(server, "workspace.A.Position", [6, 2 + increment, -10]);
    await page.getByRole("button", { name: "Undo" }).click();
    await hostHas(server, "workspace.A.Position", A);
  });
}

test("the Enter that confirms an input method's text submits nothing", async () => {
  await selectA("Library");
  const name = ana.field("Name");
  await name.click();
  await devices.send("Input.imeSetComposition", { text: "いえ", selectionStart: 2, selectionEnd: 2 });
  await devices.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await keyboard.insertText("家");
  // Safari sends the key after the composition has ended.
  await name.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await keyboard.type(" 2");
  await keyboard.press("Enter");
  await page.getByText('Saved "家 2".').waitFor();
});

test("the click that enters a box selects all of it, and the next one places the caret", async () => {
  await selectA("Move");
  const box = ana.field("Position Y");
  const selected = () => box.evaluate((it: HTMLInputElement) => Number(it.selectionEnd) - Number(it.selectionStart));
  const { x, y, width, height } = (await box.boundingBox()) ?? assert.fail("The box is hidden.");
  const { length } = await box.inputValue();
  for (let across = 2; across < width; across += 3) {
    await box.blur();
    await page.mouse.click(x + across, y + height / 2);
    assert.equal(await selected(), length, `${across} pixels in`);
  }
  await box.click();
  assert.equal(await selected(), 0);
});

test("long numbers fit in a vector's boxes", async () => {
  await selectA("Move");
  await ana.field("Position X").fill("-156.039, 12.125, -56.039");
  await keyboard.press("Enter");
  await showsBoxes("Position", ["-156.039", "12.125", "-56.039"]);
  for (const axis of "XYZ") {
    const hidden = await ana.field(`Position ${axis}`).evaluate((box) => box.scrollWidth - box.clientWidth);
    // Both widths are rounded, so they can differ by one where all of the text shows.
    assert.ok(hidden <= 1, `${hidden} pixels of ${axis} are hidden`);
  }
});
