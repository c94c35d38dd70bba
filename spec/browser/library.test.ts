// The Library and dropped files, in the real page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import type { Browser } from "playwright-core";
import { folder } from "../support/binary";
import { linkFor } from "../support/link";
import { item, xmlFile } from "../support/roblox";
import { type Server, startServer } from "../support/server";
import { eventually, hostHas, hostSays, launch, type Visitor, visit } from "./visitor";

const setup = `local model = Instance.new("Model")
model.Name, model.Parent = "Bench", workspace
for index, size in ipairs({ Vector3.new(6, 2, 2), Vector3.new(2, 2, 2) }) do
  local part = Instance.new("Part")
  part.Size, part.Position, part.Color, part.Parent = size, Vector3.new(0, index * 2 - 1, -14), Color3.new(1, 0, 0), model
end`;

const files = folder({
  "crate.rbxmx": xmlFile(item("Part", "Crate", "", item("SurfaceAppearance", "Logo"))),
  "notes.txt": "Not a model",
  "models/inner.rbxmx": "",
});

let server: Server;
let browser: Browser;

before(async () => {
  [server, browser] = await Promise.all([startServer({ setup }), launch()]);
});

after(async () => {
  await browser.close();
  await server.stop();
});

const says = (visitor: Visitor, text: string | RegExp) => visitor.page.getByText(text).last().waitFor();
const buttonOf = (visitor: Visitor, name: string) =>
  visitor.page.getByRole("dialog", { name: "Library" }).getByRole("button", { name, exact: true });

test("at a desk, a player saves a build without Enter, places it turned, and drops odd things", async () => {
  const ana = await visit(browser, server.invite, "Ana", { viewport: { width: 1100, height: 640 } });
  const { page } = ana;
  await ana.use("Library");
  await ana.click([0, 3, -13]);
  await ana.field("Name").pressSequentially("Long red park bench");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await says(ana, 'Saved "Long red park bench".');
  await page.getByText("2 parts").click();
  await says(ana, 'to place "Long red park bench"');
  await ana.pointAt([7, 0, -12]);
  await page.keyboard.press("r");
  await ana.click([7, 0, -12]);
  await hostHas(
    server,
    'select(2, workspace:BulkGetBoundingBox(workspace["Ana.reg"]["Long red park bench"]:GetChildren()))',
    [2, 4, 6],
  );
  const name = page.getByRole("option").locator(".text");
  assert.ok(
    await name.evaluate((text) => text.scrollHeight <= text.clientHeight && text.scrollWidth <= text.clientWidth),
  );
  await page.keyboard.press("Escape");

  const desktop = await page.context().newCDPSession(page);
  const { x, y } = await ana.locate([2, 1, -13]);
  const drop = async (names: string[], items: { mimeType: string; data: string }[] = []) => {
    const data = { items, files: names.map((name) => join(files, name)), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await desktop.send("Input.dispatchDragEvent", { type, x, y, data });
  };
  await drop(["models"]);
  await says(ana, "A folder cannot be placed");
  await drop([], [{ mimeType: "text/plain", data: "Some words" }]);
  await says(ana, "That is not a file");
  await drop(["notes.txt"]);
  await says(ana, "notes.txt was not placed: it is not a Roblox model or place");
  await drop(["models", "crate.rbxmx", "notes.txt"]);
  await says(ana, "only crate.rbxmx was taken");
  await hostSays(server, 'workspace["Ana.reg"]:FindFirstChild("Crate")', "Crate");
  const back = 'workspace["Ana.reg"].Crate.Position.Z - workspace["Ana.reg"].Crate.Size.Z / 2';
  await hostHas(server, back, -13);
  await ana.leave();
});

test("on a phone, a player saves, turns, places and deletes a build, and picks a file", async () => {
  const ben = await visit(browser, server.invite, "Ben", {
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  });
  const { page } = ben;
  const tap = async (point: number[]) => {
    const { x, y } = await ben.locate(point);
    await page.touchscreen.tap(x, y);
  };
  await ben.use("Library");
  await says(ben, "Your library is empty");
  await tap([0, 3, -13]);
  await buttonOf(ben, "Save the selection").tap();
  await page.getByText("2 parts").tap();
  await buttonOf(ben, "Turn").tap();
  await tap([-3, 0, -22]);
  await hostHas(server, 'select(2, workspace:BulkGetBoundingBox(workspace["Ben.reg"].Bench:GetChildren()))', [2, 4, 6]);
  await buttonOf(ben, "Delete").tap();
  await buttonOf(ben, "Delete it").tap();
  await says(ben, 'Deleted "Bench".');

  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Place a model file" }).tap(),
  ]);
  assert.equal(await chooser.element().getAttribute("accept"), "");
  await chooser.setFiles(join(files, "crate.rbxmx"));
  await eventually(async () => assert.ok(await page.locator(".chat p", { hasText: "SurfaceAppearance" }).isVisible()));
  await hostSays(server, 'workspace["Ben.reg"]:FindFirstChild("Crate")', "Crate");
  await ben.leave();
});

test("on a slow link that drops, nothing waits for a fetch, and a save goes through", async (t) => {
  const link = await linkFor(t, server, { roundTripMs: 200 });
  const cai = await visit(browser, link.to(server.invite), "Cai");
  const { keyboard } = cai.page;
  await cai.use("Library");
  await says(cai, "Your library is empty");
  await cai.click([0, 3, -13]);
  await cai.field("Name").fill("One");
  link.unplug();
  await keyboard.press("Enter");
  await says(cai, 'Saving "One"');
  link.release();
  await says(cai, 'Saved "One".');

  const tile = cai.page.getByRole("option");
  await says(cai, "2 parts");
  const before = await tile.boundingBox();
  link.hold();
  await tile.click();
  await says(cai, 'Fetching "One"');
  assert.deepEqual(await tile.boundingBox(), before);
  await keyboard.press("Escape");
  await says(cai, "Pick a build");
  await tile.click();
  await tile.locator(".rename").click();
  await keyboard.type("Two");
  await keyboard.press("Enter");
  await says(cai, 'Renaming "One"');
  link.release();
  await says(cai, 'to place "Two"');
  await cai.click([8, 0, -24]);
  await hostSays(server, 'workspace["Cai.reg"]:FindFirstChild("Two")', "Two");
  await cai.leave();
});
