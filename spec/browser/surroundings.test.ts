// The page in surroundings that are not the usual ones: other keyboards, no storage, bad links and broken packs.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { folder } from "../support/binary";
import { startServer, until } from "../support/server";
import { eventually, hostHas, launch, open, type Visitor, visit } from "./visitor";

const IDLE = "tool.Mouse.Button1Down:Connect(function() end)";
const pack = folder({
  "tools.lua": `return { name = "lift", tools = { { name = "Lift", script = "lift.lua" }, { name = "Dud", script = "dud.lua" } },
    services = { { name = "Bell", script = "bell.lua" } } }`,
  "lift.lua": IDLE,
  "dud.lua": "local = 1",
  "bell.lua": "\nring ring",
});
const setup = `local part = Instance.new("Part", workspace)
part.Position = Vector3.new(-8, 4, -8)
local prompt = Instance.new("ProximityPrompt", part)
prompt.KeyboardKeyCode, prompt.MaxActivationDistance = Enum.KeyCode.Y, 30`;
const [server, browser] = await Promise.all([startServer({ setup, packs: [pack], args: ["--trust"] }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const CONTROL = 2;

/** Presses keys as another layout or an input method would report them. */
async function keysOf({ page }: Visitor) {
  const session = await page.context().newCDPSession(page);
  return async (code: string, key: string, more = {}) => {
    await session.send("Input.dispatchKeyEvent", { type: "keyDown", code, key, ...more });
    await session.send("Input.dispatchKeyEvent", { type: "keyUp", code, key, ...more });
  };
}

test("a bad link is explained before a name is typed, and a good one leaves no line in the log", async () => {
  const ana = await open(browser, server.address);
  const { page } = ana;
  await page.getByRole("alert").getByText("You need an invite link").waitFor();
  await page.goto(`${server.address}#${"0".repeat(32)}`);
  await page.getByRole("alert").getByText("This link is not valid").waitFor();
  assert.ok(await page.getByLabel("Your name").isHidden());
  await until(() => server.log.includes("This link is not valid"));
  const [logged, answered] = [server.log.length, page.waitForEvent("websocket").then((s) => s.waitForEvent("close"))];
  await page.goto(server.invite);
  await answered;
  await ana.enter("Ana");
  await ana.arrived();
  assert.doesNotMatch(server.log.slice(logged), /turned away/);
  await ana.leave();
});

test("with site data blocked, a player is told so, plays, and is still known after a reload", async () => {
  const ben = await open(browser, server.address);
  const { page } = ben;
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
    Object.defineProperty(document, "cookie", { get, set: get });
  });
  await page.goto(server.invite);
  await page.getByText("it will forget your name and settings").waitFor();
  await ben.enter("Ben");
  await ben.arrived();
  await page.getByRole("button", { name: "Got it" }).click();
  await page.reload();
  await ben.arrived();
  assert.ok(await page.getByRole("note").isHidden());
  await page.getByRole("alert").getByRole("button", { name: "Your link" }).click();
  assert.match(await page.getByLabel("Personal link").inputValue(), /#player-/);
  await ben.leave();
});

test("other keyboards", async (t) => {
  const zoe = await open(browser, server.address, { preferences: { hinted: false } });
  const { page } = zoe;
  const press = await keysOf(zoe);
  const caps = (within: string) => page.locator(`${within} kbd:visible`).allTextContents();
  const confirmText = () => press("Enter", "Enter", { windowsVirtualKeyCode: 229, text: "\r" });
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "keyboard"));
  await page.goto(server.admin);

  await t.test("the Enter that confirms composed text submits nothing", async () => {
    await page.getByLabel("Your name").fill("ぞ");
    await confirmText();
    await zoe.enter("Zoe");
    await zoe.arrived();
    await page.locator(".console .error", { hasText: "bell.lua:2" }).waitFor();
    for (const label of ["Command", "Say"]) {
      await page.getByLabel(label).fill("にほん");
      await confirmText();
      assert.equal(await page.getByLabel(label).inputValue(), "にほん");
    }
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Close output" }).click();
    await page.getByRole("button", { name: "Your link" }).click();
    await page.getByLabel("New name").fill("にほん");
    await confirmText();
    await page.getByLabel("New name").fill("Zoé");
    await page.keyboard.press("Enter");
    await page.getByText("You are now called Zoé").waitFor();
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
    assert.doesNotMatch(server.log, /にほん|ぞ/);
  });

  await t.test("the keypad's Enter presses a button that has the focus, and otherwise opens the chat", async () => {
    await page.getByRole("button", { name: "Fly" }).press("NumpadEnter");
    await page.getByRole("button", { name: "Fly", pressed: true }).click();
    await page.keyboard.press("NumpadEnter");
    await page.locator(".chat input:focus").press("Escape");
  });

  await t.test("one key of AZERTY relabels the bar, the hint and the help", async () => {
    assert.deepEqual(await caps(".bar"), [..."QEZXCF"]);
    await press("KeyQ", "a");
    await zoe.holds("Build");
    assert.deepEqual(await caps(".bar"), [..."AEWXCF"]);
    assert.deepEqual((await caps(".hint")).slice(0, 4), [..."ZQSD"]);
    await page.getByRole("button", { name: "Got it" }).click();
    await press("KeyM", "?", { modifiers: 8 });
    assert.ok((await caps(".help")).includes("²"));
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
  });

  await t.test("Ctrl+Z and Ctrl+Y are the keys that type those letters", async () => {
    const blocks = '#workspace["Zoé.reg"]:GetChildren()';
    await zoe.click([6, 0, -14]);
    await hostHas(server, blocks, 1);
    await press("KeyW", "z", { modifiers: CONTROL });
    await hostHas(server, blocks, 0);
    await press("KeyZ", "y", { modifiers: CONTROL });
    await hostHas(server, blocks, 1);
  });

  await t.test("a change to QWERTZ is noticed, by prompts too, and is remembered", async () => {
    await press("KeyQ", "q");
    await press("KeyZ", "y");
    assert.deepEqual(await caps(".prompt"), ["Z"]);
    await page.reload();
    await zoe.arrived();
    await eventually(async () => assert.deepEqual(await caps(".bar"), [..."QEYXCF"]));
  });
  await zoe.leave();
});

test("a pack's errors show on a phone, whose console stays closed", async (t) => {
  const eva = await visit(browser, server.admin, "Eva", { viewport: { width: 390, height: 700 }, hasTouch: true });
  const { page } = eva;
  const alert = (text: RegExp) => page.locator(".alert", { hasText: text });

  await t.test("a service that failed before the admin came", async () => {
    await alert(/^Bell: .*bell\.lua:2/)
      .getByRole("button", { name: "Show" })
      .tap();
    await page.locator(".console .error", { hasText: "bell.lua:2" }).waitFor();
    await page.getByRole("button", { name: "Close output" }).tap();
  });

  await t.test("a tool that fails at its start", async () => {
    await eva.pressTool("Dud");
    await page.locator(".toast", { hasText: "dud.lua:1" }).waitFor();
    await page.locator(".unread").waitFor();
  });

  await t.test("a saved file that does not compile, until it does", async () => {
    writeFileSync(join(pack, "lift.lua"), "\n\nif then");
    for (const file of ["bell.lua", "dud.lua"]) writeFileSync(join(pack, file), "");
    await alert(/keeps its old code: .*lift\.lua:3/).waitFor();
    await page.reload();
    await alert(/keeps its old code/).waitFor();
    writeFileSync(join(pack, "lift.lua"), IDLE);
    await alert(/./).first().waitFor({ state: "hidden" });
    assert.equal(await page.locator(".unread").count(), 0);
  });

  await t.test("a service that fails after a reload, until it is mended", async () => {
    writeFileSync(join(pack, "bell.lua"), 'error("cracked")');
    await alert(/^Bell: .*cracked/).waitFor();
    writeFileSync(join(pack, "bell.lua"), "");
    await alert(/cracked/).waitFor({ state: "hidden" });
  });

  await t.test("help is read from its top, and nothing of it is cut off", async () => {
    await page.getByRole("button", { name: "Output and console" }).tap();
    await page.getByLabel("Command").fill("help");
    await page.keyboard.press("Enter");
    const log = page.getByRole("log", { name: "Output" });
    await log.getByText("Save the world").waitFor();
    await eventually(async () => {
      const [box, first] = [await log.boundingBox(), await log.getByText("People").boundingBox()];
      assert.ok(first!.y >= box!.y && first!.y < box!.y + 40);
    });
    assert.ok(await log.evaluate((shown) => shown.scrollWidth <= shown.clientWidth));
  });
  await eva.leave();
});
