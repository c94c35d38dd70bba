// Held Tools between real pages and a server.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { outputOf, walk } from "../events/scenario";
import { linkFor } from "../support/link";
import { type Guest, serverFor, until } from "../support/server";

const heldBy = (guest: Guest) => guest.view.controls.hotbar().find((slot) => slot.held)?.name;

function press(guest: Guest, key: string): void {
  guest.send(["key", key, true], ["key", key, false]);
}

async function stage(t: TestContext) {
  const { server, enter } = await serverFor(t, { packs: ["spec/controls/arena"], args: ["--trust"] });
  const link = await linkFor(t, server, { roundTripMs: 40 });
  const [ana, bo] = [await enter("Ana", link.to(server.invite)), await enter("Bo")];
  await until(() => [ana, bo].every((guest) => guest.view.controls.hotbar().length === 2 && guest.last("place")));
  const hostSays = (expression: string, wanted: string) =>
    until(async () => (await server.console(`lua print(${expression})`)) === wanted);
  /** A line of chat comes back after the answers to all that was sent before it. */
  const roundTrip = async () => {
    const count = ana.all("chat").length;
    ana.send(["chat", "done"]);
    await until(() => ana.all("chat").length > count);
  };
  return { server, link, ana, bo, hostSays, roundTrip };
}

test("a page equips and activates before the server hears, and its answers change nothing", async (t) => {
  const { link, ana, bo, hostSays, roundTrip } = await stage(t);
  link.hold("down");
  press(ana, "Two");
  await hostSays('workspace.Ana:FindFirstChildOfClass("Tool")', "Wand");
  link.hold("up");
  press(ana, "One");
  ana.clickAt(0, 0);
  press(ana, "P");
  const lines = ["Ready", "Wand Equipped", "Wand Unequipped", "Sword Equipped", "Sword Activated", "Sword Deactivated"];
  assert.deepEqual(outputOf(ana), [...lines, "Handle 1.2 0.8 -1.3"]);
  link.release();
  await hostSays('workspace.Ana:FindFirstChildOfClass("Tool")', "Sword");
  await roundTrip();
  assert.deepEqual([heldBy(ana), outputOf(ana).length], ["Sword", lines.length + 1]);
  const character = bo.named("Ana")[0].id;
  await until(() => bo.view.controls.held(character).length === 2);
  assert.deepEqual([heldBy(bo), outputOf(bo)], [undefined, ["Ready"]]);
});

test("a page takes back an equip that the server refuses", async (t) => {
  const { server, link, ana, hostSays } = await stage(t);
  link.hold();
  press(ana, "One");
  await server.console("lua game.Players.Ana.Backpack.Sword.Parent = game.Players.Bo.Backpack");
  assert.equal(heldBy(ana), "Sword");
  link.release();
  await until(() => ana.view.controls.hotbar().length === 1 && outputOf(ana).length > 1);
  await hostSays('workspace.Ana:FindFirstChildOfClass("Tool"), #game.Players.Bo.Backpack:GetChildren()', "nil\t3");
  assert.equal(heldBy(ana), undefined);
});

test("a sword hits a player beside it, and is picked up where it was dropped", async (t) => {
  const { server, ana, bo, hostSays } = await stage(t);
  const place = async (guest: Guest, name: string, x: number, z: number) => {
    const epoch = guest.last("place")?.epoch;
    await server.console(`lua workspace.${name}.HumanoidRootPart.CFrame = CFrame.new(${x}, 2.5, ${z})`);
    await until(() => guest.last("place")?.epoch !== epoch);
  };
  await place(ana, "Ana", 30, 0);
  await place(bo, "Bo", 33, -3);
  press(ana, "One");
  ana.clickAt(0, 0);
  await hostSays('workspace.Bo.Humanoid:GetAttribute("Hits"), workspace.Ana.Humanoid:GetAttribute("Hits")', "1.0\tnil");
  press(ana, "Backspace");
  await hostSays('workspace:FindFirstChild("Sword")', "Sword");
  walk(bo, [30, 2.5, -5]);
  await until(() => outputOf(bo).includes("Sword Equipped") && !heldBy(ana));
  assert.deepEqual([heldBy(bo), bo.view.controls.hotbar().length], ["Sword", 3]);
});

test("the camera and the mouse go back to the player when the pack stops", async (t) => {
  const { server, ana } = await stage(t);
  const wishes = () => ana.view.controls.wishes();
  press(ana, "K");
  assert.deepEqual([wishes().locksPointer, wishes().farthest], [true, 0]);
  press(ana, "O");
  assert.deepEqual([wishes().isScriptable, wishes().isStepped, wishes().degrees], [true, true, 50]);
  await server.console("stop arena/Project");
  await until(() => !wishes().isUsed && !wishes().isStepped && !wishes().locksPointer && wishes().farthest > 0);
  await server.console("start arena/Project");
  await until(() => wishes().isUsed);
  assert.deepEqual([wishes().isScriptable, wishes().degrees], [false, 70]);
});

test("a page goes on when its character is put inside a Tool that another holds", async (t) => {
  const { server, ana, bo, hostSays, roundTrip } = await stage(t);
  press(bo, "One");
  await hostSays('workspace.Bo:FindFirstChildOfClass("Tool")', "Sword");
  assert.equal(await server.console("lua workspace.Ana.Parent = workspace.Bo.Sword"), "");
  await roundTrip();
  ana.send(["move", [3, 3.5, 3], 0, false, ana.last("place")!.epoch]);
  await roundTrip();
  assert.equal(await server.console("lua print(workspace.Bo.Sword.Ana.HumanoidRootPart.Position.X)"), "3.0");
});

test("a LocalScript kills its own character alone, and only while its moves are not checked", async (t) => {
  const { server, ana, hostSays, roundTrip } = await stage(t);
  const source =
    'for _, one in ipairs(game.Players:GetPlayers()) do one.Character.Humanoid.Health = 0 end print("ran")';
  const run = async (isChecked: boolean) => {
    const count = outputOf(ana).length;
    await server.console(
      `lua game.Players.Ana.MovesChecked = ${isChecked} local it = Instance.new("LocalScript") ` +
        `it.Source, it.Parent = [[${source}]], game.Players.Ana.PlayerScripts`,
    );
    await until(() => outputOf(ana).slice(count).includes("ran"));
    await roundTrip();
  };
  await run(true);
  await hostSays("workspace.Ana.Humanoid.Dead", "false");
  await run(false);
  await hostSays("workspace.Ana.Humanoid.Dead and not workspace.Bo.Humanoid.Dead", "true");
});
