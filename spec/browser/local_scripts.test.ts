// What a LocalScript changes is drawn and walked through in its own page. With $PICTURE set, it saves pictures.
import { after, test } from "node:test";
import { startServer } from "../support/server";
import { hostHas, launch, visit } from "./visitor";

const setup = `local door = Instance.new("Part", workspace)
  door.Name, door.Size, door.Position = "Door", Vector3.new(60, 12, 1), Vector3.new(0, 6, -9)`;
const [server, browser] = await Promise.all([
  startServer({ setup, packs: ["spec/local/place"], args: ["--trust"] }),
  launch(),
]);
after(() => Promise.all([browser.close(), server.stop()]));

const runFor = (name: string, source: string) =>
  server.console(
    `lua local script = Instance.new("LocalScript") script.Source = [[${source.replace(/\n/g, " ")}]] script.Parent = game.Players.${name}.PlayerScripts`,
  );

test("a door opens for a player, who can also be teleported onto a floor that only that page has", async () => {
  const ana = await visit(browser, server.invite, "Ana");
  await runFor(
    "Ana",
    "workspace.Door.CanCollide, workspace.Door.Transparency = false, 0.7 game.Lighting.ClockTime = 14",
  );
  await ana.page.keyboard.down("KeyW");
  await hostHas(server, "workspace.Ana:GetPivot().Z < -12 and 1 or 0", 1);
  await ana.page.keyboard.up("KeyW");
  await ana.settled();
  await runFor(
    "Ana",
    `local floor = Instance.new("Part", workspace)
    floor.Size, floor.Position, floor.Color = Vector3.new(8, 1, 8), Vector3.new(0, 10, 20), Color3.new(1, 0, 0)
    workspace.Ana:PivotTo(CFrame.new(0, 16, 20))`,
  );
  await hostHas(server, "workspace.Ana:GetPivot().Position", [0, 13, 20], 0.2);
  if (process.env.PICTURE) await ana.page.screenshot({ path: `${process.env.PICTURE}floor.png`, caret: "initial" });
  await ana.leave();
});
