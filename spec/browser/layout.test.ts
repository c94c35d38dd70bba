// Where windows go: docks on a desktop, and one sheet on a phone.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../support/server";
import { near } from "./near";
import { eventually, hostHas, launch, type Visitor, visit } from "./visitor";

const setup = `for i = 1, 40 do
  local part = Instance.new("Part", workspace)
  part.Size, part.Position = Vector3.new(4, 2, 4), Vector3.new(0, 1, -8 - 6 * i)
end`;
const [server, browser] = await Promise.all([startServer({ setup }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const BLOCK = [0, 1, -12];
const PARTS = ".window, .cluster, .bar, .own-link, .players, .chat input, .console, .hint, .stick, .lift, .adding";

/** Names each part of the HUD that is off the screen, or over another. */
function clashes({ page }: Visitor) {
  return page.locator(PARTS).evaluateAll((all) => {
    const shown = all
      .map((part) => ({ name: part.ariaLabel ?? part.className, box: part.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0);
    const isOff = (a) => a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight;
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return shown.flatMap(({ name, box }, i) => [
      ...(isOff(box) ? [`${name} is off the screen`] : []),
      ...shown.slice(i + 1).flatMap((other) => (meet(box, other.box) ? [`${name} meets ${other.name}`] : [])),
    ]);
  });
}

async function isTidyAt(visitor: Visitor, ...sizes: number[][]) {
  for (const [width, height] of sizes) {
    await visitor.page.setViewportSize({ width, height });
    await eventually(async () => assert.deepEqual([width, await clashes(visitor)], [width, []]));
  }
}

test("on a desktop", async (t) => {
  const ana = await visit(browser, server.admin, "Ana", { viewport: { width: 1024, height: 640 } });
  const { page } = ana;
  const box = async (name: string) => (await page.getByRole("dialog", { name }).boundingBox())!;
  const drag = async (name: string, across: number, down: number) => {
    const { x, y } = await box(name);
    await ana.drag([0, 1].map((share) => ({ x: x + 120 + across * share, y: y + 15 + down * share })));
  };
  await ana.use("Move");
  await ana.click(BLOCK);
  for (const tool of ["Explorer", "Properties"]) await ana.use(tool);
  await eventually(async () => assert.equal(await page.getByRole("dialog").count(), 4));
  const docked = await box("Transform");

  await t.test("a click on a title, or a slip of the hand, moves nothing", async () => {
    for (const slip of [0, 3, 15]) {
      await drag("Transform", slip, slip);
      assert.deepEqual(await box("Transform"), docked);
      assert.deepEqual(await clashes(ana), []);
    }
  });

  await t.test("a dragged window keeps its place over a reload, and waits in its dock on a smaller page", async () => {
    await drag("Transform", 400, 200);
    await page.reload();
    await ana.arrived();
    near((await box("Transform")).x, docked.x + 400, 1);
    assert.ok((await box("Explorer")).x > 700, "a tool that runs beside the others is still at the right");
    await isTidyAt(ana, [840, 480]);
    await page.setViewportSize({ width: 1024, height: 640 });
    await eventually(async () => near((await box("Transform")).x, docked.x + 400, 1));
  });

  await t.test("folding one window folds no other", async () => {
    const fold = (name: string) => page.getByRole("dialog", { name }).getByRole("button", { name: "Fold" });
    for (const name of ["Transform", "Explorer", "Properties"]) await fold(name).press("Enter");
    await ana.use("Color");
    assert.equal(await fold("Color").getAttribute("aria-expanded"), "true");
    await ana.use("Move");
  });

  await t.test("a window can change docks, cannot leave the page, and Reset windows puts all back", async () => {
    const explorer = await box("Explorer");
    await drag("Explorer", 60 - explorer.x, 0);
    assert.equal((await box("Explorer")).x, docked.x);
    await drag("Transform", 490, 345);
    const { x, y, width } = await box("Transform");
    assert.ok(x + width <= 1024 && y < 600);
    await page.getByRole("button", { name: "Keys" }).click();
    await page.getByRole("button", { name: "Reset windows" }).click();
    assert.deepEqual([(await box("Transform")).x, (await box("Explorer")).x], [docked.x, explorer.x]);
  });

  await t.test("tall windows and the console cover nothing", async () => {
    await ana.use("Color");
    await page.getByRole("button", { name: "Output and console" }).click();
    await page.getByLabel("Command").fill("help");
    await page.keyboard.press("Enter");
    await page.getByRole("log").getByText("Save the world").waitFor();
    await isTidyAt(ana, [1024, 640], [1440, 900], [820, 460], [700, 800]);
  });
  await ana.leave();
});

test("on a phone", async (t) => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const eva = await visit(browser, server.admin, "Eva", phone);
  const { page } = eva;
  const sheet = page.getByRole("dialog");
  const tap = async (point: number[]) => {
    const spot = await eva.locate(point);
    assert.equal(await eva.elementAt(spot), "world");
    await page.touchscreen.tap(spot.x, spot.y);
  };

  await t.test("a player builds, selects and duplicates with a window open", async () => {
    await eva.use("Build");
    await tap([6, 0, -14]);
    await hostHas(server, '#workspace["Eva.reg"]:GetChildren()', 1);
    await eva.use("Move");
    await tap([6, 1, -12]);
    await page.getByRole("tab", { name: "1 selected" }).waitFor();
    assert.equal(await sheet.getAttribute("aria-label"), "Transform", "selecting leaves the tool's window in front");
    await page.getByRole("tab", { name: "1 selected" }).tap();
    await page.getByRole("button", { name: "Duplicate" }).tap();
    await hostHas(server, '#workspace["Eva.reg"]:GetChildren()', 2);
  });

  await t.test("one sheet leaves the controls and most of the view free, either way up", async () => {
    for (const tool of ["Color", "Explorer", "Properties"]) await eva.use(tool);
    await eventually(async () => assert.equal(await page.locator(".sheet-tabs button").count(), 4));
    for (const [width, height] of [
      [844, 390],
      [667, 331],
      [640, 300],
      [320, 568],
      [768, 1024],
      [1024, 768],
      [390, 844],
    ]) {
      await isTidyAt(eva, [width, height]);
      if (width > 1000) continue;
      const box = (await sheet.boundingBox())!;
      assert.ok(box.width * box.height < (width * height) / 3, `at ${width}`);
    }
  });

  await t.test("sideways, all of More is in sight, and the list of players has room beside the sheet", async () => {
    await isTidyAt(eva, [667, 331]);
    await page.getByRole("button", { name: "More tools" }).tap();
    assert.ok(await page.getByRole("menu").evaluate((menu) => menu.scrollHeight <= menu.clientHeight));
    await page.getByRole("button", { name: "Show or hide players" }).tap();
    await page.getByRole("list", { name: "Players" }).waitFor();
    await isTidyAt(eva, [667, 331], [390, 844]);
    await page.getByRole("button", { name: "Show or hide players" }).tap();
  });

  await t.test("the sheet resizes and folds, and Reset windows undoes both", async () => {
    const usual = (await sheet.boundingBox())!;
    const grip = { x: 195, y: usual.y + usual.height - 8 };
    await eva.drag([grip, { x: 195, y: 840 }]);
    assert.ok((await sheet.boundingBox())!.height > usual.height + 100);
    assert.deepEqual(await clashes(eva), []);
    await sheet.getByRole("button", { name: "Fold" }).tap();
    await eva.use("Build");
    await page.getByRole("dialog", { name: "Build" }).waitFor();
    assert.ok((await sheet.boundingBox())!.height < 50);
    await page.getByRole("button", { name: "More tools" }).tap();
    assert.ok((await page.getByRole("menu").boundingBox())!.x >= 0);
    await page.getByRole("menuitem", { name: "Reset windows" }).tap();
    assert.deepEqual(await sheet.boundingBox(), usual);
  });
  await eva.leave();
});
