// Writing a tool in the page, and using it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { unzipSync } from "fflate";
import { folder, output } from "../support/binary";
import { serverFor, startServer } from "../support/server";
import { eventually, hostHas, hostSays, launch, Visitor, visit } from "./visitor";

const [server, browser] = await Promise.all([startServer({ settings: { editor_for_everyone: "yes" } }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

/** There the editor lies beside the world. */
const WIDE = { viewport: { width: 1100, height: 600 } };
const GROUND = [6, 0, -8];
const BLOCKS = `#workspace["Ana.reg"]:GetChildren()`;

function editorOf({ page }: Visitor) {
  const panel = page.getByRole("region", { name: "Editor" });
  const script = panel.getByRole("textbox", { name: "Script" });
  return {
    panel,
    script,
    log: panel.getByRole("log"),
    press: (name: string) => panel.getByRole("button", { name, exact: true }).click(),
    markedLines: () => panel.locator(".cm-line:has(.cm-lintRange-error)").allTextContents(),
    async open() {
      await page.getByRole("button", { name: "More tools" }).click();
      await page.getByRole("menuitem", { name: "Write a tool" }).click();
      await panel.getByText("Saved", { exact: true }).waitFor();
    },
    async replace(text: string) {
      await script.press("Control+A");
      await page.keyboard.insertText(text);
    },
  };
}

test("an admin writes a tool in the page, and uses it", async (t) => {
  const ana = await visit(browser, server.admin, "Ana", WIDE);
  t.after(() => ana.leave());
  const { page } = ana;
  const { keyboard } = page;
  const editor = editorOf(ana);
  const fetched = () => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));

  await t.test("the editor is fetched when it is opened, with an example that works", async () => {
    const before = await fetched();
    await editor.open();
    await eventually(async () => assert.match(`${(await fetched()).slice(before.length)}`, /part-\w+\.js.*api\.json/));
    await editor.press("Run");
    await ana.holds("My tool");
    await ana.click(GROUND);
    await hostHas(server, BLOCKS, 1);
    await editor.log.getByText(/^Placed a block at/).waitFor();
    assert.ok(await page.locator(".console").isHidden());
  });

  await t.test("a tool is typed with completion, and no key reaches the game", async () => {
    const stood = await ana.position();
    await editor.press("New");
    await keyboard.type("Glaze\n");
    await editor.script.press("Control+A");
    await keyboard.type("tool.Mouse.Button1Down:Connect(function()\nlocal part = tool.Mouse.Target\npart.Transp");
    await editor.panel.getByRole("option", { name: /^Transparency/, selected: true }).waitFor();
    // For a moment after the list opens, CodeMirror leaves the keys their usual meanings.
    await page.waitForTimeout(100);
    await keyboard.type("\n = 0.5\ntool:Commit()\nend");
    await keyboard.press("Control+Enter");
    await ana.holds("Glaze");
    assert.deepEqual(await editor.panel.locator(".cm-line").allTextContents(), [
      "tool.Mouse.Button1Down:Connect(function()",
      "  local part = tool.Mouse.Target",
      "  part.Transparency = 0.5",
      "  tool:Commit()",
      "end)",
    ]);
    assert.deepEqual(await ana.position(), stood);
    await ana.click([6, 1, -8]);
    await hostSays(server, `workspace["Ana.reg"].Part.Transparency`, "0.5");
    await eventually(async () => assert.match(await server.console("history Ana"), /Ana \(editor:Glaze\) set Transp/));
  });

  await t.test("errors show at their lines", async () => {
    await editor.replace("print(1)\nlocal = 2\nprint(3)");
    await eventually(async () => assert.deepEqual(await editor.markedLines(), ["local = 2"]));
    assert.match(`${await editor.panel.getByRole("status").textContent()}`, /^Line 2 .*expected/);
    await editor.replace("print('<b>hi</b>')\n\nworkspace.Nothing.Name = 'x'");
    await editor.press("Run");
    await eventually(async () => assert.deepEqual(await editor.markedLines(), ["workspace.Nothing.Name = 'x'"]));
    assert.match(`${await editor.log.textContent()}`, /<b>hi<\/b>Line 3 Nothing is not a/);
  });

  await t.test(
    "a runaway is stopped at its line, and after a reload the texts and the top bar are as they were",
    async () => {
      await editor.replace("local n = 0\nwhile true do print(n) end");
      await editor.press("Run");
      await editor.log.getByText(/Line 2 Glaze .* was stopped/).waitFor();
      await editor.script.press("Control+End");
      await keyboard.insertText(" -- just typed");
      await page.reload();
      await ana.arrived();
      await ana.tool("Glaze").waitFor();
      assert.equal(await page.locator("[data-tool].on:not(.beside)").count(), 0);
      await ana.use("My tool");
      await ana.click([-6, 0, -8]);
      await hostHas(server, BLOCKS, 2);
      await editor.open();
      await editor.panel.getByLabel("Your tools").selectOption("Glaze");
      assert.match(`${await editor.script.textContent()}`, /while true do print\(n\) end -- just typed$/);
    },
  );

  await t.test("Escape leaves the code and then the editor, and keys work the game again", async () => {
    await editor.script.press("Escape");
    await keyboard.press("Escape");
    await editor.panel.waitFor({ state: "hidden" });
    await keyboard.press("q");
    await ana.holds("Build");
  });

  await t.test("a tool is deleted, and another downloads as a pack whose spec passes", async () => {
    await editor.open();
    page.once("dialog", (dialog) => dialog.accept());
    await editor.press("Delete");
    await ana.tool("Glaze").waitFor({ state: "detached" });
    assert.deepEqual(await editor.panel.getByRole("combobox").getByRole("option").allTextContents(), ["My tool"]);
    const [download] = await Promise.all([page.waitForEvent("download"), editor.press("Download as a pack")]);
    assert.equal(download.suggestedFilename(), "my-tool.zip");
    const pack = join(folder(unzipSync(readFileSync(await download.path()))), "my-tool");
    assert.match(output(["spec", pack]), /2 passed/);
  });
});

test("on a phone the editor makes way for the tool, and a second tab has what the first typed", async (t) => {
  const bo = await visit(browser, server.invite, "Bo", {
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
  });
  t.after(() => bo.leave());
  const { page } = bo;
  const editor = editorOf(bo);
  await editor.open();
  for (const control of await editor.panel.locator("button, input, select").all()) {
    const { x, y, width, height } = (await control.boundingBox())!;
    assert.ok(x >= 0 && x + width <= 360 && y + height <= 640, `${await control.textContent()} is off the screen`);
  }
  await editor.press("Run");
  await editor.panel.waitFor({ state: "hidden" });
  const { x, y } = await bo.locate([-3, 0, -14]);
  await page.touchscreen.tap(x, y);
  await hostHas(server, `#workspace["Bo.reg"]:GetChildren()`, 1);
  await page.getByRole("button", { name: "Back to the code" }).tap();
  await editor.log.getByText(/^Placed a block at/).waitFor();

  await editor.replace("-- typed in the first tab");
  const second = new Visitor(await page.context().newPage());
  await second.page.goto(server.address);
  await second.arrived();
  await editor.panel.waitFor({ state: "hidden" });
  await editorOf(second).open();
  assert.equal(await editorOf(second).script.textContent(), "-- typed in the first tab");
});

test("once its download is installed, a tool still prints in the editor, and the installed one does not", async (t) => {
  const pack = folder({
    "tools.lua": 'return { name = "my-tool", tools = { { name = "My tool", key = "L", script = "tool.lua" } } }',
    "tool.lua": 'print("installed")',
  });
  const { server: other } = await serverFor(t, { packs: [pack] });
  const di = await visit(browser, other.admin, "Di", WIDE);
  const editor = editorOf(di);
  await editor.open();
  await editor.replace('print("written")');
  await editor.press("Run");
  await editor.log.getByText("written").waitFor();
  await di.use("My tool");
  await di.page.locator(".console").getByText("installed").waitFor();
  assert.doesNotMatch(`${await editor.log.textContent()}`, /installed/);
  await di.leave();
});

test("without the setting, the editor is only for admins, and goes when one is no longer that", async (t) => {
  const { server: plain } = await serverFor(t);
  const cy = await visit(browser, plain.admin, "Cy", WIDE);
  const editor = editorOf(cy);
  await editor.open();
  await editor.press("Run");
  await cy.holds("My tool");
  await plain.console("relink admin");
  await editor.panel.waitFor({ state: "hidden" });
  await cy.tool("My tool").waitFor({ state: "detached" });
  assert.equal(await cy.page.locator("[role=menuitem]", { hasText: "Write a tool" }).count(), 0);
  await cy.leave();
});
