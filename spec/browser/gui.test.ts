// A game's GUI, by mouse, keyboard and finger. The game is in gui_place.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../support/server";
import { eventually, launch, open, type Visitor, visit } from "./visitor";

const [server, browser] = await Promise.all([
  startServer({ packs: ["spec/browser/gui_place"], args: ["--trust"] }),
  launch(),
]);
after(() => Promise.all([browser.close(), server.stop()]));

const button = ({ page }: Visitor, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const shows = ({ page }: Visitor, text: string) => page.locator("#gui").getByText(text, { exact: true }).waitFor();
const onServer = (lua: string) => server.console(`lua ${lua.replaceAll("\n", " ")}`);

test("buttons and boxes work by mouse and keyboard, and leave the character its keys", async () => {
  const ana = await visit(browser, server.admin, "Ana");
  const { page } = ana;
  await button(ana, "Item 17").click();
  await shows(ana, "Item 17 by MouseButton1");
  await button(ana, "Help, near").waitFor();
  await button(ana, "Ready").click();
  await shows(ana, "Ana is ready");
  assert.equal(await page.evaluate(() => document.activeElement === document.body), true);

  await page.getByPlaceholder("Gift code").click();
  const before = await ana.position();
  await page.keyboard.type("<img src=w> wasd");
  await page.getByText("Never give it your link").waitFor();
  await page.keyboard.press("Enter");
  await shows(ana, "<img src=w> wasd");
  assert.deepEqual(await ana.position(), before);
  assert.equal(await page.locator("#gui img").count(), 0);

  await button(ana, "Item 1").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await shows(ana, "Item 2 by Keyboard");

  await button(ana, "Item 1").hover();
  await page.mouse.down();
  await page.mouse.move(420, 480);
  await page.mouse.up();
  await shows(ana, "Let go");

  await button(ana, /^Help/).click();
  await shows(ana, "Type a code");
  await page.locator("#gui input:focus").waitFor();
  await page.locator(".players").waitFor({ state: "hidden" });
  await page.keyboard.press("Escape");
  await page.evaluate(() => window.blockyard!.receive({ type: "chat", from: null, text: "An edit was lost." }));
  await page.getByText("An edit was lost.").waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".chat input:focus").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.down("S");
  await eventually(async () => assert.ok((await ana.position())[2] > before[2] + 1));
  await ana.leave();
});

test("a surface is behind what stands before it, and every player sees what its button did", async () => {
  const bo = await visit(browser, server.invite, "Bo");
  await shows(bo, "Treasure");
  await bo.sees([5, 6.5, -13.5], "blue");
  await bo.sees([8, 5, -9.5], "red");
  assert.equal(await bo.elementAt(await bo.locate([8, 5, -9.5])), "world");
  const { x, y } = await bo.locate([5, 6.5, -13.5]);
  await bo.page.mouse.click(x, y);
  await shows(bo, "Votes: 1");
  await onServer("workspace.Chest.Position = Vector3.new(4, -4, -20)");
  await bo.page.getByText("Treasure").waitFor({ state: "hidden" });
  await onServer("workspace.Chest.BillboardGui.AlwaysOnTop = true");
  await shows(bo, "Treasure");
  await onServer("workspace.Chest.BillboardGui.MaxDistance = 5");
  await bo.page.getByText("Treasure").waitFor({ state: "detached" });
  await bo.leave();
});

test("a button at the top of a ScreenGui is clear of the first visit's hint, and of a phone's bar", async () => {
  const phone = { viewport: { width: 390, height: 700 }, hasTouch: true };
  for (const [name, options] of Object.entries({ Fay: {}, Gus: phone })) {
    const player = await visit(browser, server.invite, name, { ...options, preferences: { hinted: false } });
    await onServer(`local screen = Instance.new("ScreenGui", game.Players.${name}.PlayerGui)
      screen.DisplayOrder = 100
      local top = Instance.new("TextButton", screen)
      top.Text, top.Size, top.Position = "Top", UDim2.fromOffset(40, 40), UDim2.fromOffset(320, 4)
      top.Activated:Connect(function() top.Text = "Pressed" end)`);
    await button(player, "Top").click();
    await shows(player, "Pressed");
    await button(player, "Got it").click();
    await player.leave();
  }
});

test("on a phone a finger presses buttons, and no GUI covers the host's bar", async () => {
  const phone = {
    viewport: { width: 390, height: 700 },
    hasTouch: true,
    isMobile: process.env.TEST_BROWSER !== "firefox",
  };
  const cy = await visit(browser, server.invite, "Cy", phone);
  await button(cy, "Item 2").tap();
  await shows(cy, "Item 2 by Touch");
  await onServer(`local screen = Instance.new("ScreenGui", game.Players.Cy.PlayerGui)
    screen.DisplayOrder, screen.IgnoreGuiInset = 2 ^ 40, true
    local veil = Instance.new("TextButton", screen)
    veil.Text, veil.ZIndex, veil.Size, veil.Position = "Veil", 2 ^ 40, UDim2.fromScale(3, 3), UDim2.fromScale(-1, -1)`);
  await shows(cy, "Veil");
  await cy.page.getByRole("button", { name: "Output and console" }).tap();
  await cy.page.locator(".console").waitFor();
  await cy.leave();
});

test("a part of the script or an image that does not arrive is asked for again", async () => {
  const di = await open(browser, server.invite);
  for (const address of [/part-\w+\.js/, /star\.png/])
    await di.page.route(address, (route) => route.abort(), { times: 1 });
  await di.enter("Di");
  await di.page.getByText("GUI did not arrive").waitFor();
  await di.page.locator(".gui-image").waitFor();
  await di.page.context().close();
});

test("a long list shows its rows wherever the browser has it scrolled to, and Tab reaches every button", async () => {
  const ed = await visit(browser, server.invite, "Ed");
  const { page } = ed;
  const change = (lua: string) => onServer(`local screen = game.Players.Ed.PlayerGui.Long ${lua}`);
  const inWindow = (text: string) =>
    eventually(async () => {
      const [row] = await page.getByText(text, { exact: true }).all();
      const { y = Number.NaN } = (await row?.boundingBox()) ?? {};
      assert.ok(y > 0 && y < 300, `${text} is at ${y}`);
    });
  await onServer(`local screen = Instance.new("ScreenGui") screen.Name, screen.DisplayOrder = "Long", 100
    Instance.new("UIListLayout", screen).SortOrder = "LayoutOrder"
    Instance.new("TextLabel", screen).Text = "Empty"
    local list = Instance.new("ScrollingFrame", screen)
    list.Size, list.CanvasSize, list.AutomaticCanvasSize = UDim2.fromOffset(200, 200), UDim2.new(), "Y"
    list.CanvasPosition = Vector2.new(0, 2000)
    Instance.new("UIListLayout", list).SortOrder = "LayoutOrder"
    screen.Parent = game.Players.Ed.PlayerGui`);
  await shows(ed, "Empty");
  await change(`for i = 1, 200 do
    local row = Instance.new(i % 60 == 1 and "TextButton" or "TextLabel", screen.ScrollingFrame)
    row.Text, row.Size = "Row " .. i, UDim2.fromOffset(100, 30) end`);
  await inWindow("Row 3");

  await button(ed, "Row 1").focus();
  for (const [key, row] of [
    ["Tab", 61],
    ["Tab", 121],
    ["Tab", 181],
    ["Shift+Tab", 121],
  ] as const) {
    await page.keyboard.press(key);
    assert.equal(await page.evaluate(() => document.activeElement?.textContent), `Row ${row}`);
    await inWindow(`Row ${row + 1}`);
    await ed.settled();
  }

  await change('screen.TextLabel.LayoutOrder, screen.TextLabel.Text = 1, "Moved"');
  await shows(ed, "Moved");
  await inWindow("Row 122");
  await ed.leave();
});
