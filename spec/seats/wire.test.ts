// Seats and loose parts between a real server and the page's runtime and body.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Vector3 } from "three";
import { Body } from "../../client/control/body";
import { near } from "../browser/near";
import { linkFor } from "../support/link";
import { type Guest, serverFor, until } from "../support/server";
import { CAR } from "./car";

/** A player who cannot fly, at that place, behind a slow link. */
async function player(t: TestContext, setup: string, start: [number, number, number]) {
  const { server, enter } = await serverFor(t, { setup, packs: ["spec/seats"] });
  const link = await linkFor(t, server, { roundTripMs: 300 });
  const ana = await enter("Ana", link.to(server.invite));
  const lua = (source: string) => server.console(`lua ${source.replace(/\n/g, " ")}`);
  await until(() => ana.last("place"));
  await lua(`workspace.Ana.Humanoid.CanFly = false workspace.Ana:PivotTo(CFrame.new(${start}))`);
  const place = await until(() => ana.all("place").find(({ position }) => position[0] === start[0]));
  const body = new Body(ana.view.obstacles, ana.last("welcome")!.movement);
  body.place(new Vector3(...place.position));
  /** Plays frames as the page does until that holds, and fails if the server sends the character back. */
  async function playUntil(isDone: (frames: number) => unknown, heading = new Vector3()) {
    for (let before = performance.now(), began = before, frames = 0; !isDone(frames); frames++) {
      await sleep(16);
      const now = performance.now();
      assert.equal(ana.last("place"), place, "the server sent the character back");
      assert.ok(now - began < 30_000, `it ended at ${body.position.toArray()}`);
      ana.view.glide(now / 1000);
      body.step({ heading, jump: false, walkSpeed: 16, jumpPower: 50 }, Math.min(now - before, 50) / 1000);
      if (frames % 3 === 0) ana.send(["move", body.position.toArray(), 0, false, place.epoch]);
      if (frames % 6 === 0 && body.leans) ana.send(["lean", heading.toArray()]);
      before = now;
    }
  }
  await playUntil((frames) => frames > 3);
  return { server, enter, lua, ana, body, playUntil };
}

const drawn = (guest: Guest, name: string) => guest.view.named(name).map(({ id }) => guest.view.looks.part(id)!);
const centreOf = (guest: Guest, name: string) => new Vector3(...drawn(guest, name)[0].position);

test("someone stands on a fast car through its turns, and is never sent back", async (t) => {
  const { lua, ana, body, playUntil } = await player(t, CAR, [101, 4.5, 105]);
  const gap = () => body.position.distanceTo(centreOf(ana, "Plate"));
  const before = gap();
  await lua("local seat = workspace.Car.VehicleSeat seat.MaxSpeed, seat.Throttle = 120, 1");
  await playUntil(() => body.position.z < 0);
  await lua("workspace.Car.VehicleSeat.Steer = -1");
  await playUntil(() => body.position.z > 0);
  await lua("local seat = workspace.Car.VehicleSeat seat.Throttle, seat.Steer = 0, 0");
  await playUntil((frames) => frames > 150);
  near([gap()], [before], 0.5);
});

test("a player pushes a crate along, and is never sent back", async (t) => {
  const crate = `local crate = Instance.new("Part", workspace)
    crate.Name, crate.Anchored, crate.Size, crate.Position = "Crate", false, Vector3.one * 4, Vector3.new(46, 2, 40)`;
  const { ana, body, playUntil } = await player(t, crate, [40, 2.5, 40]);
  await playUntil(() => body.position.x > 70, new Vector3(1, 0, 0));
  assert.ok(centreOf(ana, "Crate").x > body.position.x + 2);
});

test("a stranger's loose block, protected or not, neither shoves nor buries a player, and a wall of them gives way", async (t) => {
  const { enter, lua, ana, body, playUntil } = await player(t, "", [40, 2.5, 40]);
  const bo = await enter("Bo");
  await until(() => bo.last("place") && bo.last("tools")?.tools.some(({ name }) => name === "Copier"));
  bo.send(["tool", "Copier", true]);
  await lua(`for index, y in ipairs({ 30, 6, 6 }) do local block = Instance.new("Part")
    block.Name, block.Size, block.Position = "Block", Vector3.one * 12, Vector3.new(26 + index * 14, y, 40)
    block.Protected, block.Anchored, block.Parent = index == 2, false, game.ReplicatedStorage end`);
  await playUntil(() => drawn(ana, "Block").filter(({ position }) => position[1] < 6.1).length === 3);
  near(body.position.toArray(), [40, 2.5, 40]);
  await playUntil(() => body.position.x > 80, new Vector3(1, 0, 0));
  near(
    drawn(ana, "Block").map(({ position }) => position[0]),
    [40, 54, 68],
    0.1,
  );
});

test("a stranger's slab that slides under a still player takes them nowhere, until they step onto it", async (t) => {
  const { enter, lua, ana, body, playUntil } = await player(t, "", [40, 2.5, 40]);
  const bo = await enter("Bo");
  await until(() => bo.last("place") && bo.last("tools")?.tools.some(({ name }) => name === "Copier"));
  bo.send(["tool", "Copier", true]);
  await lua(`local slab = Instance.new("Part")
    slab.Name, slab.Size, slab.Position = "Slab", Vector3.new(40, 1, 20), Vector3.new(17, 0.5, 40)
    slab.Anchored, slab.Parent = false, game.ReplicatedStorage`);
  const slab = await until(() => ana.named("Slab").find(({ id }) => ana.view.looks.part(id)));
  const slabX = () => ana.view.looks.part(slab.id)!.position[0];
  const slide = async () => {
    const start = slabX();
    await lua('workspace["Bo.reg"].Slab.AssemblyLinearVelocity = Vector3.new(40, 0, 0)');
    await playUntil((frames) => frames > 60 && slabX() > start + 8);
  };
  await slide();
  near(body.position.toArray(), [40, 2.5, 40]);
  await playUntil((frames) => frames > 1, new Vector3(0, 0, 1));
  await slide();
  near([body.position.y], [3.5], 0.1);
  assert.ok(body.position.x > 45);
});

test("another page draws a far car whole, with its driver fixed to the seat", async (t) => {
  const { server, enter } = await serverFor(t, {
    setup: `${CAR} for _, part in ipairs(car:GetChildren()) do part.Parent = workspace end`,
  });
  const [ana, bo] = [await enter("Ana"), await enter("Bo")];
  const { character } = await until(() => ana.last("place"));
  await until(() => bo.last("place"));
  bo.view.glide(performance.now() / 1000);
  await server.console(
    "lua workspace.Bo:PivotTo(CFrame.new(-100, 3, -100)) workspace.VehicleSeat:Sit(workspace.Ana.Humanoid)",
  );
  await until(() => bo.view.characters.traitsOf(character)?.drives);
  for (let turned = 0; turned < 2; ) {
    ana.send(["drive", [1, 0, -1]]);
    await sleep(16);
    bo.view.glide(performance.now() / 1000);
    const [plate, seat] = [centreOf(bo, "Plate"), centreOf(bo, "VehicleSeat")];
    const root = bo.view.looks.part(bo.view.looks.rootOf(character))!;
    near([seat.distanceTo(new Vector3(...root.position))], [1.65], 0.001);
    near([seat.distanceTo(plate)], [Math.hypot(2, 1, 3)], 0.15);
    for (const { position } of drawn(bo, "Wheel"))
      near([plate.distanceTo(new Vector3(...position))], [Math.hypot(4.5, 5)], 0.3);
    if (plate.x > 120 !== (turned === 1)) turned++;
  }
});

test("the server bounds a driver's controls, and lets go of them when the page falls silent", async (t) => {
  const { server, enter } = await serverFor(t, { setup: CAR });
  const ana = await enter("Ana");
  await until(() => ana.last("place"));
  await server.console(
    `lua local seat = workspace.Car.VehicleSeat seat:Sit(workspace.Ana.Humanoid) seat.Changed:Connect(function(name) if name == "ThrottleFloat" then workspace:SetAttribute("Heard", (workspace:GetAttribute("Heard") or "") .. seat.ThrottleFloat .. "," .. seat.SteerFloat .. " ") end end)`,
  );
  ana.send(["drive", [Number.NaN, 0, -1e9]]);
  ana.send(["move", [0, 3, 0], 0, false, ana.last("place")!.epoch]);
  await until(
    async () => (await server.console('lua print(workspace:GetAttribute("Heard"))')).trim() === "1.0,0.0 0.0,0.0",
  );
  assert.equal(await server.console("lua print(workspace.Ana.Humanoid.SeatPart)"), "VehicleSeat");
});

test("a LocalScript reads a fair estimate of a loose part's velocities", async (t) => {
  const { server, enter } = await serverFor(t, { setup: CAR });
  const ana = await enter("Ana");
  await until(() => ana.last("place"));
  const source = `local plate, wheel = workspace.Car.Plate, workspace.Car.Wheel
    repeat task.wait() until math.abs(plate.AssemblyLinearVelocity.Z + 6) < 1 and math.abs(wheel.AssemblyAngularVelocity.X + 4) < 1
    print("rolls") repeat task.wait() until plate.AssemblyLinearVelocity == Vector3.zero print("rests")`;
  const hears = (word: string) =>
    until(() => {
      ana.view.glide(performance.now() / 1000);
      return ana.all("output").some(({ text }) => text === word);
    });
  await server.console(
    `lua local script = Instance.new("LocalScript") script.Source = ${JSON.stringify(source)} script.Parent = game.Players.Ana.PlayerGui`,
  );
  await server.console("lua local seat = workspace.Car.VehicleSeat seat.MaxSpeed, seat.Throttle = 6, 1");
  await hears("rolls");
  await server.console("lua workspace.Car.VehicleSeat.Throttle = 0");
  await hears("rests");
});
