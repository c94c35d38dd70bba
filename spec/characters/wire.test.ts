// Characters between a real server and the page's runtime and body.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Vector3 } from "three";
import { Body } from "../../client/control/body";
import type { Scores } from "../../client/world/characters";
import { near } from "../browser/near";
import { linkFor } from "../support/link";
import { type Guest, serverFor, until } from "../support/server";

const RAFT = `local raft = Instance.new("Part", workspace)
  raft.Name, raft.Anchored, raft.Size, raft.Position = "Raft", true, Vector3.new(20, 1, 20), Vector3.new(100, 40, 0)`;

/** A player who cannot fly, on a raft in the air, behind a slow link. */
async function rider(t: TestContext) {
  const { server, enter } = await serverFor(t, { setup: RAFT });
  const link = await linkFor(t, server, { roundTripMs: 200 });
  const ana = await enter("Ana", link.to(server.invite));
  await until(() => ana.last("place"));
  await server.console("lua workspace.Ana.Humanoid.CanFly = false workspace.Ana:PivotTo(CFrame.new(106, 43, 0))");
  const place = await until(() => ana.all("place").find(({ position }) => position[0] === 106));
  const body = new Body(ana.view.obstacles, ana.last("welcome")!.movement);
  body.place(new Vector3(...place.position));
  let frames = 0;
  /** Plays frames as the page does, without touching the controls, until that holds. */
  async function standUntil(isDone: () => unknown) {
    for (let before = performance.now(), began = before; !isDone(); ) {
      await sleep(16);
      const now = performance.now();
      assert.equal(ana.last("place"), place, "the server sent the character back");
      assert.ok(now - began < 30_000, `it ended at ${body.position.toArray()}`);
      ana.view.glide(now / 1000);
      body.step(
        { heading: new Vector3(), jump: false, walkSpeed: 16, jumpPower: 50 },
        Math.min(now - before, 50) / 1000,
      );
      if (++frames % 3 === 0) ana.send(["move", body.position.toArray(), 0, false, place.epoch]);
      before = now;
    }
  }
  async function serverAgrees() {
    ana.send(["move", body.position.toArray(), 0, false, place.epoch]);
    const where = async () => (await server.console("lua print(workspace.Ana.Torso.Position)")).split(",").map(Number);
    await until(async () => new Vector3(...(await where())).distanceTo(body.position) < 0.3);
    assert.equal(ana.last("place"), place);
  }
  await standUntil(() => frames > 3);
  return { server, ana, body, place, standUntil, serverAgrees };
}

const tween = (seconds: number, goal: string) =>
  `lua local tween = game.TweenService:Create(workspace.Raft, TweenInfo.new(${seconds}, "Linear"), { CFrame = ${goal} })
  tween:Play() tween.Completed:Wait()`.replace(/\n/g, " ");

test("a raft carries its rider far faster than a walk, up, down and around, and the server accepts it", async (t) => {
  const { server, body, standUntil, serverAgrees } = await rider(t);
  for (const [goal, end] of [
    ["CFrame.new(260, 100, 0)", [266, 103, 0]],
    ["CFrame.new(260, 40, 0) * CFrame.Angles(0, math.pi / 2, 0)", [260, 43, -6]],
  ] as const) {
    await server.console(tween(2.5, goal));
    await standUntil(() => body.position.distanceTo(new Vector3(...end)) < 0.2);
  }
  await serverAgrees();
});

test("a conveyor carries, and a trampoline throws far above a jump", async (t) => {
  const { server, body, standUntil, serverAgrees } = await rider(t);
  await server.console(
    "lua workspace.Raft.Size = Vector3.new(2000, 1, 20) workspace.Raft.Velocity = Vector3.xAxis * 90",
  );
  await standUntil(() => body.position.x > 330);
  await server.console("lua workspace.Raft.Velocity = Vector3.yAxis * 160");
  await standUntil(() => body.position.y > 105);
  await server.console("lua workspace.Raft.Velocity = Vector3.zero");
  await standUntil(() => !body.falling);
  await serverAgrees();
});

test("a push throws the character, and the server accepts that and then clears it", async (t) => {
  const { server, ana, body, place, standUntil, serverAgrees } = await rider(t);
  await server.console("lua workspace.Ana.HumanoidRootPart.AssemblyLinearVelocity = Vector3.new(-60, 150, 0)");
  body.push(new Vector3(-60, 150, 0));
  await standUntil(() => body.position.y > 95);
  await standUntil(() => !body.falling);
  near(body.position.toArray(), [93, 43, 0], 2);
  await serverAgrees();
  await until(() => ana.view.characters.traitsOf(place.character)?.push[1] === 0);
});

test("a raft that stands still excuses no leap", async (t) => {
  const { ana, place } = await rider(t);
  ana.send(["move", [106, 70, 0], 0, false, place.epoch]);
  near((await until(() => ana.last("place") !== place && ana.last("place"))).position, [106, 43, 0]);
});

const characterOf = async (guest: Guest) => (await until(() => guest.last("place"))).character;

test("another page sees a character's limbs follow it, their colours, its health and its death", async (t) => {
  const { server, enter } = await serverFor(t);
  const [ana, bo] = [await enter("Ana"), await enter("Bo")];
  const [character, { characters, looks }] = [await characterOf(ana), bo.view];
  await server.console("lua workspace.Ana.Head.Color = Color3.new(1, 0, 0) workspace.Ana.Humanoid:TakeDamage(25)");
  ana.send(["move", [8, 3.5, 0], 0, false, ana.last("place")!.epoch]);
  await until(() => looks.part(characters.headOf(character))?.position[0] === 8);
  await until(() => characters.traitsOf(character)?.health === 75);
  assert.equal(characters.outfitOf(character).limbs?.[0]?.color, 0xff0000);
  await server.console("lua game.Players.RespawnTime = 1 workspace.Ana:BreakJoints()");
  await until(() => ana.view.characters.traitsOf(character)?.isDead || ana.last("place")!.character !== character);
  const second = await until(() => ana.all("place").find((place) => place.character !== character));
  await until(() => characters.traitsOf(second.character)?.health === 100);
});

test("a page reads teams and leaderstats, cut to size, as they change", async (t) => {
  const { server, enter } = await serverFor(t, {
    setup: 'Instance.new("Team", game:GetService("Teams")).Name = "Reds"',
  });
  const ana = await enter("Ana");
  let scores: Scores | undefined;
  const statsAre = (wanted: unknown) =>
    until(() => {
      scores = ana.view.characters.takeScores() ?? scores;
      return JSON.stringify(scores?.players[0]?.stats) === JSON.stringify(wanted);
    });
  await server.console(
    `lua local stats = Instance.new("Folder", game.Players.Ana) stats.Name = "leaderstats"
    Instance.new("IntValue", stats).Name = "Coins" Instance.new("StringValue", stats).Value = "a" .. ("é"):rep(900)
    Instance.new("Folder", stats)`.replace(/\n/g, " "),
  );
  await statsAre([
    ["Coins", 0],
    ["StringValue", `a${"é".repeat(29)}`],
  ]);
  assert.deepEqual(scores?.teams, [{ id: scores?.players[0]?.team, name: "Reds", color: 0xf2f3f3 }]);
  await server.console(
    "lua local stats = game.Players.Ana.leaderstats stats.Coins.Value = 7 stats.StringValue:Destroy()",
  );
  await statsAre([["Coins", 7]]);
  await server.console("lua game.Players.Ana.leaderstats.Name = 'hidden'");
  await statsAre([]);
  assert.equal(ana.view.characters.takeScores(), undefined);
});
