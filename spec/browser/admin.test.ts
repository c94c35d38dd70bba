// The admin's window, against a griefer. With PICTURES=FOLDER it saves screenshots there.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { folder } from "../support/binary";
import { skimming } from "../support/crowd";
import { probePack } from "../support/probe_pack";
import { type Guest, serverFor, until } from "../support/server";
import { eventually, launch, type Visitor, visit } from "./visitor";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const MARKUP = "<img src=x onerror=alert(1)>";
const CROWD = Number(process.env.CROWD ?? 20);

const browser = await launch();
after(() => browser.close());

const control = ({ page }: Visitor, name: string) => page.getByRole("button", { name, exact: true }).first();
const focused = ({ page }: Visitor) => page.evaluate(() => document.activeElement?.ariaLabel);

async function picture({ page }: Visitor, name: string) {
  if (process.env.PICTURES) await page.screenshot({ path: `${process.env.PICTURES}/${name}.png`, caret: "initial" });
}

async function click(guest: Guest, tool: string, x: number, button: 1 | 2) {
  await guest.use(tool);
  guest.send(["aim", [x, 100, 0], [0, -1, 0]], ["button", button, true], ["button", button, false]);
  await guest.answered();
}

test("an admin finds a griefer, bans him, rolls him back, and takes both back", async (t) => {
  const { server, enter } = await serverFor(t, { packs: [probePack()] });
  const [ana, mal] = [await enter("Ana"), await enter("Mal")];
  for (const x of [20, 30, 40]) await click(ana, "Put", x, 1);
  ana.send(["trust", mal.last("welcome")!.id, true], ["chat", "Come in"]);
  await until(() => mal.named("Block").length === 3 && mal.last("chat")?.text === "Come in");

  const root = await visit(browser, server.admin, "Root");
  const { page } = root;
  let fetched = 0;
  page.on("request", (request) => (fetched += Number(/part-\w+\.js/.test(request.url()))));
  await control(root, "Admin").click();
  await page.getByRole("tab", { name: "Changes" }).click();
  assert.ok(fetched > 0);
  await page.getByText("and 2 more like it").waitFor();

  for (const x of [20, 30]) await click(mal, "Lift", x, 2);
  await mal.use("Put");
  mal.send(["field", mal.last("windows")!.windows.find(({ tool }) => tool === "Put")!.id, "Label", MARKUP]);
  await click(mal, "Put", 50, 1);
  await page.getByText(`added Mal's ${MARKUP}`).waitFor();
  await page.getByText("another's work").waitFor();
  assert.equal(await page.locator(".admin img").count(), 0);
  await control(root, "Ban Mal").click();
  await until(() => mal.last("denied")?.reason === "An admin banned you.");
  await control(root, "Unban Mal").waitFor();
  await picture(root, "changes");

  await control(root, "Roll back Mal").click();
  const cells = () => page.getByRole("cell").allTextContents();
  await eventually(async () => assert.deepEqual(await cells(), ["Ana", "0", "2", "0", "Mal", "1", "0", "0"]));
  await picture(root, "preview");
  assert.equal(ana.named("Block").length, 1);
  await control(root, "Roll back").click();
  await until(() => ana.named("Block").length === 3 && ana.named(MARKUP).length === 0);
  await control(root, "Undo the rollback").click();
  await until(() => ana.named("Block").length === 1 && ana.named(MARKUP).length === 1);
  await control(root, "Unban Mal").click();
  await page.getByText("Mal is no longer banned").waitFor();

  await page.getByRole("tab", { name: "Players" }).click();
  await server.restart();
  await enter("Cam");
  await page.getByLabel("Reason").fill("be nice");
  await control(root, "Kick Cam").click();
  await until(() => /Cam was put out: An admin kicked you: be nice/.test(server.log));
  await picture(root, "players");

  await server.console("relink admin");
  await page.getByRole("dialog", { name: "Admin" }).waitFor({ state: "detached" });
  assert.ok(await control(root, "Admin").isHidden());
  await root.leave();
});

test("it fits a phone and works by keyboard, in a crowd", async (t) => {
  const manifest = `return { name = "shop", version = "1.2.0", services = { { name = "Till", script = "till.lua" } } }`;
  const pack = folder({ "tools.lua": manifest, "till.lua": `task.spawn(error, "${MARKUP}") task.wait(999)` });
  const settings = { max_players: CROWD + 2 };
  const { server, enter } = await serverFor(t, { packs: [pack], args: ["--trust"], settings });
  const root = await visit(browser, server.admin, "Root", PHONE);
  const { page } = root;
  await picture(root, "phone");
  await control(root, "Admin").tap();
  const quiet = skimming(() => true);
  await enter("W".repeat(24), server.invite, quiet);
  for (let i = 1; i < CROWD; i++) await enter(`Player ${i}`, server.invite, quiet);
  await page.getByText(`${CROWD + 1} connected`).waitFor();
  const overflows = () =>
    page.evaluate(() =>
      [...document.querySelectorAll(".admin, .admin :is(.rows, .rollback, button)")]
        .filter((box) => box.scrollWidth > box.clientWidth || box.getBoundingClientRect().right > innerWidth)
        .map((box) => box.textContent),
    );
  assert.deepEqual(await overflows(), []);
  await picture(root, "phone-players");

  await page.getByLabel("Find a player").fill("player1");
  await control(root, "Kick Player 2").waitFor({ state: "detached" });
  await control(root, "Mute Player 1").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await eventually(async () => assert.equal(await focused(root), "Unmute Player 10"));
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByText("Nothing from that time is left").waitFor();
  assert.ok(await control(root, "Roll back").isDisabled());
  assert.deepEqual(await overflows(), []);
  await picture(root, "phone-preview");
  await page.keyboard.press("Escape");
  assert.equal(await focused(root), "Roll back Player 10");

  await page.getByRole("tab", { name: "Players" }).press("ArrowLeft");
  await page.locator(".admin pre").getByText(MARKUP).waitFor();
  await page.getByText("1.2.0").waitFor();
  await control(root, "Stop shop/Till").tap();
  await control(root, "Start shop/Till").waitFor();
  assert.deepEqual(await overflows(), []);
  await control(root, "Start shop/Till").scrollIntoViewIfNeeded();
  await picture(root, "phone-packs");
  await page.keyboard.press("Escape");
  await page.getByRole("dialog", { name: "Admin" }).waitFor({ state: "detached" });
  await root.leave();
});
