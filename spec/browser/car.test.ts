// A new player builds a car with clicks and keys, drives it and resets it, while another watches.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../support/server";
import { Finger } from "./hands";
import { near } from "./near";
import { eventually, hostHas, hostSays, launch, numbers, type Visitor, visit } from "./visitor";

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
const seatOf = (name: string) => `workspace["${name}.reg"].Contraption.VehicleSeat`;

async function holdUntil(visitor: Visitor, key: string, done: () => Promise<unknown>) {
  await visitor.page.keyboard.down(key);
  await done().finally(() => visitor.page.keyboard.up(key));
}

test("a car takes 11 actions to build and release; it is driven, seen to move, and reset", async (t) => {
  const ana = await visit(browser, server.invite, "Ana");
  t.after(() => ana.leave());
  const { page } = ana;
  const seat = seatOf("Ana");
  const [x, , z] = (await ana.position()).map(Math.round);
  const at = (right: number, up: number, ahead: number) => [x + right, up, z - 16 - ahead];

  // Each is one click, one key or one typed value.
  const actions = [
    () => page.keyboard.press("q"),
    () => ana.type("Size X", "6 1 10"),
    () => ana.click(at(0, 0, 0)),
    () => page.getByRole("radio", { name: "Driver's seat" }).click(),
    () => ana.click(at(0, 1, -1)),
    () => page.getByRole("button", { name: "More tools" }).click(),
    () => ana.use("Hinge"),
    () => ana.click(at(2.5, 1, 3.5)),
    () => ana.click(at(2.5, 2, -3.5)),
    () =>
      page
        .getByRole("tab", { name: "Anchor" })
        .click()
        .then(() => ana.holds("Anchor")),
    () => ana.click(at(2, 2, -1)),
  ];
  assert.equal(actions.length, 11);
  for (const action of actions) await action();
  await hostSays(server, `#${seat}.Parent:GetChildren(), ${seat}:IsGrounded()`, "6\tfalse");
  await hostHas(server, `${seat}.Position`, at(0, 2.5, -1), 0.1);

  await holdUntil(ana, "w", () => hostSays(server, `${seat}.Occupant ~= nil`, "true"));

  const bo = await visit(browser, server.invite, "Bo", { viewport: { width: 400, height: 300 } });
  t.after(() => bo.leave());
  const seenByBo = () =>
    bo.page.evaluate(() => {
      const { view } = window.blockyard!.connection;
      return [...view.looks.part(view.named("VehicleSeat")[0].id)!.position];
    });
  const start = await seenByBo();
  await holdUntil(ana, "w", () => eventually(async () => assert.ok((await seenByBo())[2] < start[2] - 20)));
  await holdUntil(ana, "d", () =>
    holdUntil(ana, "w", () =>
      eventually(async () => assert.ok((await numbers(server, `${seat}.CFrame.LookVector.X`))[0] > 0.3)),
    ),
  );

  await page.getByRole("button", { name: "Reset", exact: true }).click();
  await hostHas(server, `${seat}.Position, ${seat}.AssemblyLinearVelocity`, [...at(0, 2.5, -1), 0, 0, 0], 0.1);
  await eventually(async () => near(await seenByBo(), at(0, 2.5, -1), 0.1));
  await eventually(async () => near((await ana.position())[2], z - 15, 1));
});

test("on a phone, a finger carries a loose block, and the host keeps no history of that", async (t) => {
  const eva = await visit(browser, server.invite, "Eva", PHONE);
  t.after(() => eva.leave());
  const finger = new Finger(eva);
  const block = `workspace["Eva.reg"].Part`;
  const x = Math.max(Math.round((await eva.position())[0]), 3);
  await eva.use("Build");
  await eva.field("Anchored").tap();
  await finger.tap([x + 4, 0, -12]);
  await hostSays(server, `${block}.Anchored`, "false");
  await eva.use("Grab");
  const history = await server.console("history Eva");
  const [bx, by, bz] = await numbers(server, `${block}.Position`);
  await finger.pull([
    [bx, by + 1, bz],
    [bx, by + 3, bz],
    [bx, by + 6, bz],
  ]);
  await hostHas(server, `${block}.Position.Y`, by + 5, 1.5);
  await finger.up();
  await hostHas(server, `${block}.Position.Y`, by, 0.1);
  assert.equal(await server.console("history Eva"), history);
});

test("on a phone, a car is built with taps, driven with the stick, and left with the up button", async (t) => {
  const cy = await visit(browser, server.invite, "Cy", PHONE);
  t.after(() => cy.leave());
  const [finger, seat] = [new Finger(cy), seatOf("Cy")];
  await server.console("lua workspace.Cy:PivotTo(CFrame.new(100, 2.5, 0))");
  await eventually(async () => near(await cy.position(), [100, 2.5, 0], 0.1));
  await cy.use("Build");
  await cy.type("Size X", "6 1 10");
  await finger.tap([100, 0, -16]);
  await cy.page.getByRole("radio", { name: "Driver's seat" }).tap();
  await finger.tap([100, 1, -15]);
  await cy.use("Hinge");
  await finger.tap([102.5, 1, -19.5]);
  await finger.tap([102.5, 2, -12.5]);
  await cy.use("Anchor");
  await finger.tap([102, 2, -15]);
  await hostSays(server, `#${seat}.Parent:GetChildren(), ${seat}:IsGrounded()`, "6\tfalse");

  const stick = (await cy.page.locator(".stick").boundingBox())!;
  const screen = await cy.page.context().newCDPSession(cy.page);
  const touchPoints = [{ x: stick.x + stick.width / 2, y: stick.y + 10 }];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await hostSays(server, `${seat}.Throttle, ${seat}.Position.Z < -30`, "1\ttrue");
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await hostSays(server, `${seat}.Throttle`, "0");
  await cy.page.getByRole("button", { name: "Jump" }).tap();
  await hostSays(server, `${seat}.Occupant`, "nil");
});
