// What a player meets before the tools are there: a runtime that does not load, and a world that is slow to.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { linkFor } from "../support/link";
import { scatter } from "../support/probe_pack";
import { startServer } from "../support/server";
import { launch, open } from "./visitor";

const [server, browser] = await Promise.all([startServer({ setup: scatter(10_000) }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

test("while the world loads, the page says why it has no tools, and keeps the last tool's key", async (t) => {
  const link = await linkFor(t, server);
  const ana = await open(browser, link.to(server.invite));
  const { page } = ana;
  await page.waitForLoadState("networkidle");
  link.options.bitsPerSecond = 400_000;
  await ana.enter("Ana");
  await page.locator(".banner", { hasText: "Loading the world" }).getByText("Tools start when it has loaded").waitFor();
  link.hold();
  for (const key of ["e", "q", "j", "Control+c", "Alt+x"]) await page.keyboard.press(key);
  assert.equal(await page.locator("[data-tool]").count(), 0);
  link.options.bitsPerSecond = undefined;
  link.release();
  await ana.arrived();
  await ana.holds("Build");
  await page.keyboard.press("q");
  await page.locator(".tool[aria-label=Build][aria-pressed=false]").waitFor();
  await ana.leave();
});

test("a runtime that does not load is explained before the player types a name", async (t) => {
  const context = await browser.newContext();
  t.after(() => context.close());
  const page = await context.newPage();
  const explains = async (words: string) => {
    await page.goto("about:blank");
    await page.goto(server.invite);
    await page.getByRole("alert").getByText(words).waitFor();
  };
  await page.route(/runtime\.wasm/, (route) =>
    route.fulfill({ contentType: "application/wasm", body: "\0asm\x09\0\0\0" }),
  );
  await explains("This browser cannot run Blockyard");
  await page.route(/runtime\.wasm/, (route) => route.abort());
  await explains("Part of the page did not arrive");
  await page.route(/runtime\.wasm/, (route) => route.fulfill({ status: 502 }));
  await explains("Part of the page did not arrive");
  await page.addInitScript(() => Reflect.deleteProperty(window, "WebAssembly"));
  await explains("This browser cannot run Blockyard");
});
