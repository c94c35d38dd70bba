// The top bar and its More menu, with the stock tools and with a pack of many.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { folder } from "../support/binary";
import { startServer } from "../support/server";
import { eventually, launch, visit } from "./visitor";

const SIX = ["Build", "Delete", "Scale", "Move", "Rotate", "Color"];
const EXTRAS = ["Lift", "Tape Measure", "Sand", "Weld", "Zip", "Bend", "Twist", "Kick"];
const rows = EXTRAS.map((name) => `{ name = "${name}", description = "Does ${name}.", script = "idle.lua" }`);
const pack = folder({
  "tools.lua": `return { name = "many", tools = { ${rows.join(", ")} } }`,
  "idle.lua": "tool.Mouse.Button1Down:Connect(function() end)",
});
const [server, browser] = await Promise.all([startServer({ packs: [pack] }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

test("the six tools come first, a pack's follow, and More has the rest", async (t) => {
  const ana = await visit(browser, server.invite, "Ana", { viewport: { width: 1280, height: 480 }, hasTouch: true });
  const { page } = ana;
  const more = page.getByRole("button", { name: "More tools" });
  const names = (within: string) =>
    page.locator(`${within} [data-tool]`).evaluateAll((all) => all.map((one) => one.ariaLabel!));
  const focused = () => page.evaluate(() => document.activeElement!.ariaLabel);
  await ana.holds("Edit");

  await t.test("at any width, every tool is listed once and nothing overlaps", async () => {
    assert.deepEqual(await names(".bar"), [...SIX, ...EXTRAS.slice(0, 6)]);
    const all = (await names("nav.toolbar")).sort();
    for (const width of [1024, 820, 701, 640, 600, 320, 390]) {
      await page.setViewportSize({ width, height: 480 });
      await eventually(async () => {
        const [bar, room] = [await page.locator(".bar").boundingBox(), await page.locator("nav.toolbar").boundingBox()];
        assert.ok(bar!.width <= room!.width + 1 && room!.x + room!.width <= width, `at ${width}`);
        assert.deepEqual((await names("nav.toolbar")).sort(), all);
        assert.deepEqual((await names(".bar")).slice(0, 6), SIX, `at ${width}`);
      });
    }
    assert.ok(EXTRAS.includes((await names(".menu"))[0]));
  });

  await t.test("by touch, More shows the tool in hand", async () => {
    await ana.use("Kick");
    assert.equal(await more.innerText(), "Kick");
    await ana.putAway("Kick");
    assert.equal(await more.innerText(), "More");
    await more.tap();
    await page.getByRole("menuitemcheckbox", { name: "Edit", checked: true }).waitFor();
    // A tap near an item would be taken for that item, and on a phone the menu leaves no room beside it.
    await page.setViewportSize({ width: 700, height: 480 });
    await page.touchscreen.tap(4, 300);
    await page.getByRole("menu").waitFor({ state: "hidden" });
  });

  await t.test("by keys, which do not reach the world", async () => {
    await more.focus();
    await page.keyboard.press("ArrowUp");
    assert.equal(await focused(), "Reset windows");
    for (const key of ["q", "z", "Enter"]) await page.keyboard.press(key);
    await ana.holds("Zip");
    assert.equal(await focused(), "More tools");
    await page.keyboard.press("Space");
    assert.equal(await focused(), (await names(".menu"))[0]);
    await page.keyboard.press("Escape");
    assert.equal(await more.getAttribute("aria-expanded"), "false");
  });
  await ana.leave();
});
