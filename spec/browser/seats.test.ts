// Sitting, driving and pushing in the page. With $PICTURE set, it saves pictures under that prefix.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { CAR } from "../seats/car";
import { startServer } from "../support/server";
import { near } from "./near";
import { eventually, hostSays, launch, numbers, visit } from "./visitor";

const [server, browser] = await Promise.all([startServer({ setup: CAR }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const lua = (source: string) => server.console(`lua ${source.replace(/\n/g, " ")}`);
const ana = await visit(browser, server.invite, "Ana");
const { keyboard } = ana.page;

async function picture(name: string) {
  if (process.env.PICTURE) await ana.page.screenshot({ path: `${process.env.PICTURE}${name}.png`, caret: "initial" });
}

async function standAt(x: number, y: number, z: number) {
  await lua(`workspace.Ana:PivotTo(CFrame.new(${x}, ${y}, ${z}))`);
  await eventually(async () => near(await ana.position(), [x, y, z], 0.5));
}

test("walking into a crate pushes it, and its shadow goes along while the rest are not drawn again", async () => {
  await lua(`local crate = Instance.new("Part", workspace)
    crate.Name, crate.Anchored, crate.Size, crate.Position = "Crate", false, Vector3.one * 4, Vector3.new(40, 2, 34)`);
  await standAt(40, 2.5, 40);
  await keyboard.down("w");
  await hostSays(server, "workspace.Crate.Position.Z < 24", "true");
  await keyboard.up("w");
  await hostSays(server, "workspace.Crate.AssemblyLinearVelocity.Magnitude == 0", "true");
  await ana.settled();
  const stillDraws = () => ana.page.evaluate(() => window.blockyard!.stage.shadows.stillDraws);
  const before = await stillDraws();
  await lua("workspace.Crate.AssemblyLinearVelocity = Vector3.new(25, 30, 0)");
  await hostSays(server, "workspace.Crate.AssemblyLinearVelocity.Magnitude == 0", "true");
  await ana.settled();
  await picture("crate");
  assert.equal(await stillDraws(), before);
});

test("a player walks into a seat, drives with the camera behind, stays fixed to the seat, and jumps out", async () => {
  await standAt(98, 4.5, 103);
  await keyboard.down("w");
  await hostSays(server, "workspace.Car.VehicleSeat.Occupant ~= nil and workspace.Car.Plate.Position.Z < 90", "true");
  await keyboard.down("d");
  await hostSays(server, "workspace.Car.Plate.CFrame.LookVector.X > 0.5", "true");
  const offsets = await ana.page.evaluate(async () => {
    const { picture, pilot, connection } = window.blockyard!;
    const [seat] = connection.view.named("VehicleSeat");
    const found = [];
    while (found.length < 10) {
      await new Promise(requestAnimationFrame);
      const { position } = picture.crowd.figureOf(pilot.character)!;
      found.push(position.distanceTo(position.clone().set(...connection.view.looks.part(seat.id)!.position)));
    }
    return found;
  });
  for (const offset of offsets) near([offset], [1.65], 0.01);
  await Promise.all([keyboard.up("w"), keyboard.up("d")]);
  await hostSays(server, "workspace.Car.Plate.AssemblyLinearVelocity.Magnitude == 0", "true");
  const [x, , z] = await numbers(server, "workspace.Car.Plate.CFrame.LookVector");
  await ana.settled();
  const yaw = await ana.page.evaluate(() => window.blockyard!.orbit.yaw);
  near([-Math.sin(yaw), -Math.cos(yaw)], [x, z], 0.05);
  await ana.page.evaluate(() => window.blockyard!.orbit.turn(2.2, 0) ?? window.blockyard!.wake());
  await picture("driver");

  await keyboard.press("Space");
  await hostSays(server, "workspace.Car.VehicleSeat.Occupant", "nil");
  await eventually(async () => near([(await ana.position())[1]], [5.5], 0.05));
  await ana.leave();
});
