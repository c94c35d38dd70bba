// Who a page plays as: the personal link, renaming, switching player, and friends who are away.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathProxy } from "../support/path_proxy";
import { join, serverFor } from "../support/server";
import { eventually, hostSays, launch, open, type Visitor, visit } from "./visitor";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const browser = await launch();
after(() => browser.close());

const press = ({ page }: Visitor, name: string) => page.getByRole("button", { name, exact: true }).click();
const shownLink = ({ page }: Visitor) => page.getByLabel("Personal link", { exact: true }).inputValue();

async function isListed({ page }: Visitor, ...names: string[]) {
  await eventually(async () => assert.deepEqual(await page.locator(".players bdi").allTextContents(), names));
}

test("a personal link takes a player to a phone, and survives a rename and cleared site data", async (t) => {
  const { server } = await serverFor(t);
  const laptop = await visit(browser, server.invite, "Ana");
  await press(laptop, "Your link");
  const link = await shownLink(laptop);
  await press(laptop, "Copy");
  await laptop.page.getByLabel("New name").clear();
  await laptop.page.keyboard.press("Control+v");
  assert.equal(await laptop.page.getByLabel("New name").inputValue(), link);
  await press(laptop, "Rename");
  await laptop.page.getByText("A name may hold only").waitFor();

  const phone = await open(browser, link, PHONE);
  await phone.arrived();
  assert.equal(phone.page.url(), server.address);
  await press(phone, "Your link");
  await phone.page.getByLabel("New name").fill("Anna");
  await phone.page.keyboard.press("Enter");
  await phone.page.getByText("You are now called Anna").waitFor();
  await phone.page.evaluate(() => localStorage.removeItem("blockyard.identity:/"));
  await phone.page.reload();
  await phone.page.getByText("or your personal link").waitFor();
  await phone.page.goto(link);
  await phone.arrived();

  await press(laptop, "Join");
  await isListed(laptop, "Anna");
  await hostSays(server, "game.Players.Anna.UserId", "1");
  await press(laptop, "Your link");
  await press(laptop, "Replace…");
  await press(laptop, "Yes, replace it");
  await laptop.page.getByText("This is your new link").waitFor();
  assert.notEqual(await shownLink(laptop), link);
  await phone.page.goto(link);
  await phone.page.getByText("personal link is not valid").waitFor();
  await Promise.all([laptop.leave(), phone.leave()]);
});

test("switching player leaves the console behind, and trust is withdrawn from a player who is away", async (t) => {
  const { server } = await serverFor(t);
  const visitor = await visit(browser, server.admin, "Root");
  const { page } = visitor;
  const ben = await join(server.invite, "Benjamin Long");
  await press(visitor, "Trust Benjamin Long");
  await page.getByText("Trusted").waitFor();
  ben.close();
  await page.locator(".players .away").waitFor();

  await press(visitor, "Your link");
  await press(visitor, "Switch player");
  await page.getByRole("button", { name: "Play as Root" }).waitFor();
  await visitor.enter("Kid");
  await isListed(visitor, "Kid");
  assert.equal(await page.locator(".console h2").textContent(), "Output");
  await press(visitor, "Your link");
  await press(visitor, "Switch player");
  await press(visitor, "Play as Root");
  await isListed(visitor, "Root", "Benjamin Long");
  assert.equal(await page.locator(".console h2").textContent(), "Console");
  await press(visitor, "Trust Benjamin Long");
  await isListed(visitor, "Root");
  await visitor.leave();
});

test("a page under a path takes over only what the earlier page kept for its own world", async (t) => {
  const [a, b] = [await serverFor(t), await serverFor(t)];
  const proxy = await pathProxy(t, { "/a/": a.server.port, "/b/": b.server.port });
  const { identity } = (await a.enter("Ana")).connection.credentials;
  const kept = { identity, link: a.server.secret("admin"), name: "Ana" };
  const visitor = await open(browser, `${proxy.origin}/b/`);
  const { page } = visitor;
  await page.evaluate((items) => {
    for (const [key, value] of Object.entries(items)) localStorage.setItem(`blockyard.${key}`, value);
  }, kept);
  await page.goto(`${proxy.origin}/b/index.html#${b.server.secret("invite")}`);
  await visitor.enter("Bea");
  await isListed(visitor, "Bea");
  await page.goto(`${proxy.origin}/a/`);
  await isListed(visitor, "Ana");
  assert.equal(await page.locator(".console h2").textContent(), "Console");
  await press(visitor, "Your link");
  assert.ok((await shownLink(visitor)).startsWith(`${proxy.origin}/a/#player-1-`));
  for (const secret of [kept.identity, kept.link]) assert.ok(!proxy.heard("/b/").includes(secret));
  await visitor.leave();
});
