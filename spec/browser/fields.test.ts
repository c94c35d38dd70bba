// Windows' fields, by mouse, keyboard and touch.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../support/server";
import { eventually, launch, visit } from "./visitor";

const [server, browser] = await Promise.all([
  startServer({ packs: ["spec/browser/fields_pack"], args: ["--trust"] }),
  launch(),
]);
const ana = await visit(browser, server.admin, "Ana", { hasTouch: true, viewport: { width: 900, height: 700 } });
const { page } = ana;
const { keyboard } = page;
after(() => ana.leave().finally(() => Promise.all([browser.close(), server.stop()])));

const list = ana.field("Tree");
const row = (name: string) => page.locator(".row", { has: page.getByText(name, { exact: true }) });
const label = (caption: string, text: string) =>
  eventually(async () =>
    assert.equal(await page.locator(".is-label", { hasText: caption }).textContent(), caption + text),
  );
const heard = (text: string) => label("Last act", text);
const isFocused = (name: string) => ana.field(name).evaluate((field) => field === document.activeElement);
const boxes = (name: string) => Promise.all([..."XYZ"].map((axis) => ana.field(`${name} ${axis}`).inputValue()));

async function typeAcross(name: string, ...texts: string[]) {
  await ana.field(`${name} X`).click();
  for (const text of texts) {
    await keyboard.type(text);
    await keyboard.press("Tab");
  }
}

test("a list draws only the rows in view, and reports the mouse, the keys and touch", async () => {
  await ana.use("Probe");
  await row("Item 2").click();
  await heard("select 2");
  assert.ok((await page.getByRole("tree").getByRole("treeitem").count()) < 20);
  await row("Item 4").click({ modifiers: ["Control"] });
  await heard("select 4 too");
  await row("Item 3").dblclick();
  await heard("activate 3");
  for (const [key, act] of [
    ["ArrowLeft", "select 1"],
    ["ArrowLeft", "toggle 1"],
    ["ArrowDown", "select 4"],
    ["Shift+ArrowDown", "select 5 too"],
    ["Enter", "activate 5"],
  ]) {
    await keyboard.press(key);
    await heard(act);
  }
  await keyboard.press("F2");
  await keyboard.type("<b>Añil");
  await keyboard.press("Enter");
  await row("<b>Añil").waitFor();
  assert.ok(await isFocused("Tree"));
  await keyboard.press("F2");
  await keyboard.type("never");
  await keyboard.press("Escape");

  await row("Item 1").locator(".arrow").tap();
  await row("Item 2").tap();
  await row("Item 2").locator(".rename").tap();
  await keyboard.type("Door");
  await row("<b>Añil").tap();
  await heard("select 5");
  await row("Door").waitFor();
});

test("a list scrolls to a newly selected row, and otherwise stays where it is", async () => {
  await page.getByRole("button", { name: "Last" }).click();
  await row("Item 5000").waitFor();
  const top = await list.evaluate((box) => box.scrollTop);
  await row("Item 4998").click();
  await heard("select 4998");
  assert.ok(top > 100_000);
  assert.equal(await list.evaluate((box) => box.scrollTop), top);
});

test("a live box keeps its focus and its text while its window's fields are replaced", async () => {
  await ana.field("Search").click();
  await keyboard.type("m 49");
  await page.getByRole("button", { name: "Clear" }).waitFor();
  await keyboard.type("99");
  await eventually(async () => assert.deepEqual(await page.locator(".row .text").allTextContents(), ["Item 4999"]));
  assert.equal(await ana.field("Search").inputValue(), "m 4999");
  assert.ok(await isFocused("Search"));
  await keyboard.press("Escape");
  await row("Item 4998").waitFor();
});

test("what is typed across a vector's boxes ends up as typed, whatever is answered between them", async () => {
  await typeAcross("Angles", "180");
  await heard("180, 0, 0");
  assert.deepEqual(await boxes("Angles"), ["180", "0", "0"]);
  for (const texts of [
    ["180", "0", "0"],
    ["120", "270", "-30"],
    ["90", "10", "20"],
  ]) {
    await typeAcross("Angles", ...texts);
    await heard(texts.join(", "));
  }
  for (const [axis, text] of Object.entries({ X: "135", Y: "5", Z: "6" })) {
    await ana.field(`Angles ${axis}`).tap();
    await keyboard.type(text);
  }
  await page.touchscreen.tap(700, 500);
  await heard("135, 5, 6");
  assert.deepEqual(await boxes("Angles"), ["45", "-175", "-174"]);
});

test("the Enter of an input method submits nothing", async () => {
  await ana.field("Angles X").fill("7");
  for (const mark of [{ isComposing: true }, { keyCode: 229 }])
    await ana.field("Angles X").dispatchEvent("keydown", { key: "Enter", ...mark });
  assert.ok(await isFocused("Angles X"));
  await keyboard.press("Escape");
  await heard("135, 5, 6");
  await ana.putAway("Probe");
});

test("a service shows pictures, which outlast its updates, and mixed values", async () => {
  const strongest = (canvas) =>
    canvas.evaluate((drawn) => {
      const { data } = drawn.getContext("2d").getImageData(drawn.width / 2, drawn.height / 2, 1, 1);
      return data[3] ? ["red", "green", "blue"][data.indexOf(Math.max(...data.subarray(0, 3)))] : "nothing";
    });
  const canvases = [row("Red").locator("canvas"), row("Blue").locator("canvas"), ana.field("Model")];
  const showsPictures = () =>
    eventually(async () => assert.deepEqual(await Promise.all(canvases.map(strongest)), ["red", "blue", "blue"]));
  await keyboard.press("Enter");
  await keyboard.type("shelf");
  await keyboard.press("Enter");
  await showsPictures();
  const heightOf = async (locator) => (await locator.boundingBox()).height;
  assert.equal((await heightOf(ana.field("Builds").locator("> div"))) % (await heightOf(row("Red"))), 0);
  await row("Red").tap();
  await page.getByRole("option", { name: "Red", selected: true }).waitFor();

  assert.deepEqual(await boxes("Size"), ["4", "", ""]);
  await ana.field("Size Y").fill("5");
  await keyboard.press("Tab");
  await label("Typed", "nil/5.0/nil");
  assert.deepEqual(await boxes("Size"), ["4", "5", ""]);
  assert.equal(await ana.field("Class").isEditable(), false);
  await showsPictures();
});
