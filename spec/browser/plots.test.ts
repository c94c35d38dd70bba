// Plots, in the real page.
import { after, before, test } from "node:test";
import type { Browser } from "playwright-core";
import { type Server, startServer } from "../support/server";
import { hostHas, launch, type Visitor, visit } from "./visitor";

let server: Server;
let browser: Browser;

before(async () => {
  [server, browser] = await Promise.all([
    startServer({ settings: { plots: "required", plot_spawn_distance: 4 } }),
    launch(),
  ]);
});

after(async () => {
  await browser.close();
  await server.stop();
});

const says = (visitor: Visitor, text: string | RegExp) => visitor.page.getByText(text).last().waitFor();
const button = (visitor: Visitor, name: string) =>
  visitor.page.getByRole("dialog").getByRole("button", { name, exact: true });
const PLOTS = 'game:GetService("PlotService"):GetChildren()';

test("at a desk, a player draws a plot, claims it, widens it and builds in it", async () => {
  const ana = await visit(browser, server.invite, "Ana", { viewport: { width: 1100, height: 640 } });
  await ana.use("Plot");
  await says(ana, "This ground is free");
  await ana.drag([await ana.locate([-8, 0, -12]), await ana.locate([0, 0, -20]), await ana.locate([8, 0, -28])]);
  await says(ana, "16 × 16");
  await button(ana, "Claim").click();
  await button(ana, "Give up").waitFor();
  await ana.drag(await ana.handlePath("Right", [8, 0.1, -20], [4, 0, 0]));
  await button(ana, "Resize").click();
  await hostHas(server, `${PLOTS}[1].Width, ${PLOTS}[1].Depth`, [20, 16]);
  await button(ana, "Give up").waitFor();
  await ana.use("Build");
  await ana.click([2, 0, -20]);
  await hostHas(server, '#workspace["Ana.reg"]:GetChildren()', 1);
  await ana.click([-8, 0, -18]);
  await says(ana, "That sticks out of the plot");
  await ana.leave();
});

test("on a phone, a newcomer is told whose plot it is, is found one, and gives it up", async () => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const ben = await visit(browser, server.invite, "Ben", phone);
  const tap = async (point: number[]) => {
    const { x, y } = await ben.locate(point);
    await ben.page.touchscreen.tap(x, y);
  };
  await ben.use("Build");
  await tap([-3, 0, -16]);
  await says(ben, "That would be in Ana's plot");
  await ben.use("Plot");
  await tap([-3, 0, -16]);
  await says(ben, "Ana's plot. You cannot build here.");
  await tap([0, 0, -34]);
  await says(ben, "That overlaps Ana's plot.");
  await ben.putAway("Plot");
  await button(ben, "Find me a plot").tap();
  await says(ben, "You are standing in your plot");
  await hostHas(server, `#${PLOTS}`, 2);
  await ben.use("Plot");
  await button(ben, "Give up").tap();
  await button(ben, "Give it up").tap();
  await hostHas(server, `#${PLOTS}`, 1);
  await ben.leave();
});
