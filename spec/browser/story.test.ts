// Two friends, two browsers, one world.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../support/server";
import { eventually, hostHas, hostSays, launch, numbers, open, visit } from "./visitor";

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const SPOT = [6, 0, -14];
const TOP = [6, 2, -14];
const BLOCKS = '#workspace["Ana.reg"]:GetChildren()';

const ana = await visit(browser, server.invite, "Ana");
const ben = await open(browser, server.invite, { preferences: { hinted: false } });

test("a name that is taken is explained, and another gets in", async () => {
  await ben.enter(" ANA ");
  await ben.page.locator("#problem", { hasText: /name/i }).waitFor();
  await ben.enter("Ben");
  await ben.arrived();
  assert.equal(ben.page.url(), server.address, "the link's secret leaves the address bar");
  await ben.page.getByRole("button", { name: "Got it" }).click();
});

test("they see a baseplate and each other", async () => {
  await ana.sees(SPOT, "green");
  await ana.page.locator(".tag", { hasText: "Ben" }).waitFor();
  await ben.page.locator(".tag", { hasText: "Ana" }).waitFor();
  await ben.sees(await ana.position(), "blue");
  assert.deepEqual(await ben.page.locator(".players bdi").allTextContents(), ["Ana", "Ben"]);
});

test("a ghost follows Ana's pointer in private, and a click places a block that Ben sees", async () => {
  await ana.page.keyboard.press("q");
  await ana.holds("Build");
  await ana.page.getByRole("button", { name: "#e5484d" }).click();
  await ana.pointAt([-2, 0, -14]);
  await ana.sees([-2, 2, -14], "red");
  await ana.pointAt(SPOT);
  await ana.sees(TOP, "red");
  await ana.sees([-2, 2, -14], "green");
  await ben.sees(TOP, "green");
  await ana.click(SPOT);
  await ben.sees(TOP, "red");
  await hostHas(server, 'workspace["Ana.reg"].Part.Position', [6, 1, -14]);
});

test("Ben may not delete Ana's block, and is told 0xBE and why", async () => {
  await ben.page.keyboard.press("e");
  await ben.holds("Delete");
  await ben.click(TOP);
  await ben.page.locator(".toast", { hasText: /^0xBE.*Ana/ }).waitFor();
  await hostHas(server, BLOCKS, 1);
});

test("Delete highlights Ana's block and deletes it; Ctrl+Z brings it back", async () => {
  await ana.page.keyboard.press("e");
  await ana.holds("Delete");
  await ana.pointAt([-2, 0, -14]);
  await ana.sees([-2, 2, -14], "green");
  const plain = await ana.colorAt(TOP);
  await ana.pointAt(TOP);
  await eventually(async () => assert.notDeepEqual(await ana.colorAt(TOP), plain));
  await ana.click(TOP);
  await ben.sees(TOP, "green");
  await ana.page.keyboard.press("Control+z");
  await ben.sees(TOP, "red");
});

test("once Ana trusts Ben, Ben may delete the block", async () => {
  await ana.page.getByRole("button", { name: "Trust Ben" }).click();
  await ana.page.getByText("Trusted").waitFor();
  await ben.click(TOP);
  await hostHas(server, BLOCKS, 0);
  await ben.page.getByRole("button", { name: "Undo" }).click();
  await hostHas(server, BLOCKS, 1);
});

test("what Ben says reaches Ana as text", async () => {
  const words = "<img src=x onerror=alert(1)> qwe &amp;";
  await ben.page.keyboard.press("Enter");
  await ben.page.keyboard.type(words);
  await ben.page.keyboard.press("Enter");
  await ana.page.getByRole("log").getByText(words, { exact: true }).waitFor();
  assert.equal(await ana.page.locator("img").count(), 0);
});

test("Ben flies up, and Ana sees it", async () => {
  const tag = ana.page.locator(".tag", { hasText: "Ben" });
  const before = (await tag.boundingBox())!;
  await ben.page.keyboard.press("g");
  await ben.page.keyboard.down("Space");
  await eventually(async () => assert.ok((await numbers(server, "workspace.Ben.HumanoidRootPart.Position.Y"))[0] > 11));
  await ben.page.keyboard.up("Space");
  await ben.settled();
  await hostHas(server, "workspace.Ben.HumanoidRootPart.Position", await ben.position());
  await eventually(async () => assert.ok((await tag.count()) === 0 || (await tag.boundingBox())!.y < before.y - 50));
});

test("while the host cannot write, Ana is told that the work is not saved", async () => {
  server.limitFiles(0);
  await ana.use("Build");
  await ana.click([12, 0, -14]);
  await ana.page.getByRole("status").getByText("Not saved").waitFor();
  server.limitFiles("unlimited");
  await ana.page.getByRole("status").getByText("Saved", { exact: true }).waitFor();
});

test("after a restart they are back by themselves, and the block is still there and Ana's", async () => {
  await server.stop();
  await ana.page.getByText("Reconnecting").waitFor();
  await server.start();
  await Promise.all([ana.arrived(), ben.arrived()]);
  assert.ok(await ben.page.evaluate(() => window.blockyard!.pilot.flying), "Ben has stopped flying");
  await ana.page.reload();
  await ana.arrived();
  await ana.sees(TOP, "red");
  await hostSays(server, 'workspace["Ana.reg"].Part.Owner == game.Players.Ana.UserId', "true");
});

test("a player who is put out is told why, and neither page had an error", async () => {
  await server.console("kick Ben");
  await ben.page.locator("#problem:not(:empty)").waitFor();
  await Promise.all([ana.leave(), ben.leave()]);
});
