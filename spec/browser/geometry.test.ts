// The page's geometry, without a browser: shapes, rays, walking and drags.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { MathUtils, Mesh, Quaternion, Ray, Raycaster, Vector3 } from "three";
import { Body } from "../../client/control/body";
import { slide, turn } from "../../client/control/drags";
import { PATTERNS } from "../../client/draw/patterns";
import { geometryOf } from "../../client/draw/shapes";
import { type Part, Shape } from "../../client/world/part";
import { type Guest, join, type Server, startServer, until } from "../support/server";
import { near } from "./near";

MathUtils.seededRandom(7);
const between = (low, high) => low + MathUtils.seededRandom() * (high - low);
const scatter = (reach) => new Vector3(between(-reach, reach), between(-reach, reach), between(-reach, reach));

let server: Server;
let ana: Guest;
let edits = 0;

before(async () => {
  server = await startServer({ setup: "workspace.SpawnLocation.CanCollide = false" });
  ana = await join(server.invite, "Ana");
});

after(() => {
  ana.close();
  return server.stop();
});

const PRELUDE = `local random = math.random
  local function anyTurn() return CFrame.Angles(random() * 7, random() * 7, random() * 7) end
  local function add(cframe, size, shape)
    local part = Instance.new("Part")
    part.Name, part.Shape, part.CFrame, part.Size = "Prop", Enum.PartType:GetEnumItems()[shape + 1], cframe, size
    part.Parent = workspace.Scene
  end`;

/** Runs Lua on the host, and waits until the player's replica shows what it did. */
async function edit(lua: string) {
  const mark = `Edit ${++edits}`;
  const line = `lua ${PRELUDE} ${lua} Instance.new("Folder", workspace).Name = "${mark}"`;
  assert.equal(await server.console(line.replaceAll("\n", " ")), "");
  await until(() => ana.view.named(mark)[0]);
}

/** Replaces all but the ground, and returns the new parts as they are drawn. */
async function build(lua: string): Promise<Part[]> {
  await edit(`if workspace:FindFirstChild("Scene") then workspace.Scene:Destroy() end
    Instance.new("Folder", workspace).Name = "Scene" math.randomseed(7) ${lua}`);
  return props();
}

const props = () => ana.view.named("Prop").map(({ id }) => ana.view.looks.part(id) as Part);

test("what a character bumps into is what is drawn, for each shape in any pose", async () => {
  const parts = await build(`for i = 0, 999 do
    local size = Vector3.new(1 + random() * 8, 1 + random() * 8, 1 + random() * 8)
    add(CFrame.new(i % 10 * 100, 100 + i // 10 % 10 * 100, i // 100 * 100) * anyTurn(), size, i % 5)
  end`);
  assert.deepEqual(new Set(parts.map(({ shape }) => shape)), new Set(Object.values(Shape)));
  const { obstacles } = ana.view;
  for (const { shape, position, rotation, size } of parts) {
    const slack = shape === Shape.Ball || shape === Shape.Cylinder ? 0.02 * size[1] : 0.01;
    const mesh = new Mesh(geometryOf(shape));
    mesh.matrixWorld.compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(...size));
    const inside = new Vector3(0.2, -0.3, 0).add(scatter(0.03)).applyMatrix4(mesh.matrixWorld);
    const drawnAlong = (direction: Vector3) => {
      const origin = inside.clone().addScaledVector(direction, -30);
      return { origin, seen: new Raycaster(origin, direction).intersectObject(mesh)[0] };
    };
    const direction = scatter(1).normalize();
    const { origin, seen } = drawnAlong(direction);
    near(obstacles.sight(origin, direction, 40), seen.distance, slack);
    assert.equal(obstacles.sight(origin, direction.negate(), 40), 40);
    const [obstacle] = obstacles.near(inside, 1);
    assert.ok(obstacles.distanceTo(obstacle, inside, new Vector3()) < 0);
    near(obstacles.distanceTo(obstacle, seen.point, new Vector3()), 0, slack);
    const above = drawnAlong(new Vector3(0, -1, 0));
    near(obstacles.dropTo(obstacle, above.origin, new Vector3()), above.seen.distance, slack);
  }
});

/** The distance from a point to a block; 0 inside it. */
function gapTo({ position, rotation, size }: Part, point: Vector3): number {
  const local = new Vector3(...position).sub(point).applyQuaternion(new Quaternion(...rotation).invert());
  return Math.hypot(...local.toArray().map((along, axis) => Math.max(Math.abs(along) - size[axis] / 2, 0)));
}

test("a search of the obstacles finds what a look at each one finds, after moves and removals", async () => {
  const anyPose = "CFrame.new(random() * 600 - 300, random() * 600 + 1200, random() * 600 - 300) * anyTurn()";
  const anySize = "Vector3.new(2 ^ (random() * 14 - 3), 1 + random() * 3, 1 + random() * 29)";
  const { obstacles } = ana.view;
  const search = (parts: Part[]) => {
    for (let i = 0; i < 100; i++) {
      const [point, radius] = [scatter(300).add(new Vector3(0, 1500, 0)), between(1, 20)];
      const found = obstacles.near(point, radius).map((each) => obstacles.distanceTo(each, point, new Vector3()));
      const wanted = parts.map((each) => gapTo(each, point)).filter((gap) => gap < radius);
      near(
        ...([found, wanted].map((gaps) => gaps.map((gap) => Math.max(gap, 0)).sort((a, b) => a - b)) as [
          number[],
          number[],
        ]),
      );
    }
  };
  search(await build(`for _ = 1, 3000 do add(${anyPose}, ${anySize}, ${Shape.Block}) end`));
  await edit(`for i, part in ipairs(workspace.Scene:GetChildren()) do
    if i % 3 == 0 then part:Destroy() elseif i % 3 == 1 then part.CFrame, part.Size = ${anyPose}, ${anySize} end
  end`);
  search(props());
});

const part = (position: number[], size: number[], shape: number = Shape.Block) =>
  `add(CFrame.new(${position}), Vector3.new(${size}), ${shape})`;

/** Heads along +Z from the origin, and returns each place that the character passed. */
async function travel(
  parts: string[],
  seconds: number,
  { jump = false, flying = false, heading = [0, 0, 1], rate = 60, from = [0, 2.5, 0] } = {},
) {
  await build(parts.join(" "));
  const body = new Body(ana.view.obstacles, ana.last("welcome")!.movement);
  body.place(new Vector3(...from));
  body.flying = flying;
  return Array.from({ length: seconds * rate }, () => {
    body.step({ heading: new Vector3(...heading), jump, walkSpeed: 16, jumpPower: 50 }, 1 / rate);
    return body.position.clone();
  });
}

test("a character walks at WalkSpeed, and jumps as high as JumpPower allows, at any frame rate", async () => {
  for (const rate of [20, 60, 144]) {
    near((await travel([], 2, { rate })).at(-1).z, 32);
    near(Math.max(...(await travel([], 1, { rate, jump: true })).map(({ y }) => y)) - 2.5, 50 ** 2 / (2 * 196.2), 0.1);
  }
});

test("a character climbs stairs and ramps, and comes down stairs without leaving them", async () => {
  const stairs = [1, 2, 3, 4, 5].map((step) => part([0, step * 1.2 - 0.6, 40 + step * 2], [8, 1.2, 76]));
  near((await travel(stairs, 2)).at(-1).y, 8.5);
  near((await travel([part([0, 4, 14], [8, 8, 16], Shape.Wedge), part([0, 4, 42], [8, 8, 40])], 2)).at(-1).y, 10.5);
  for (const { y } of await travel(stairs, 2, { from: [0, 8.5, 20], heading: [0, 0, -1] }))
    near(Math.sin(((y - 2.5) / 1.2) * Math.PI), 0);
});

const truss = `local truss = Instance.new("TrussPart", workspace.Scene)
  truss.Size, truss.Position = Vector3.new(2, 20, 2), Vector3.new(0, 10, 5)`;
const landing = part([0, 10, 46], [8, 20, 80]);

test("the host lets a character that cannot fly climb a truss", async () => {
  const places = await travel([truss, landing, "workspace.Ana.Humanoid.CanFly = false"], 2, { rate: 20 });
  const { epoch } = ana.last("place")!;
  for (const place of places) ana.send(["move", place.toArray(), 0, false, epoch]);
  await until(async () => (await server.console("lua print(workspace.Ana:GetPivot().Y > 22)")) === "true");
  assert.equal(ana.last("place")!.epoch, epoch);
});

test("a character climbs a truss onto its top, and not a block of the same size", async () => {
  for (const rate of [20, 144]) near((await travel([truss, landing], 3, { rate })).at(-1).y, 22.5);
  near((await travel([part([0, 10, 5], [2, 20, 2]), landing], 3)).at(-1).y, 2.5);
});

test("a wall stops a character however thin it is, as do a high step and a low doorway", async () => {
  const wall = part([0, 50, 10], [100, 100, 0.05]);
  for (const options of [{}, { jump: true }, { flying: true, rate: 20 }])
    near((await travel([wall], 2, options)).at(-1).z, 9.075);
  for (const barrier of [part([0, 1, 12], [40, 2, 4]), part([0, 6, 12], [40, 3, 4])]) {
    const end = (await travel([barrier], 2)).at(-1);
    assert.ok(end.z < 10, `the player got to ${end.z}`);
    near(end.y, 2.5);
  }
});

test("a character passes through the corner that a ball does not fill, and lands on a thin floor from any height", async () => {
  near((await travel([part([18, 20, 30], [40, 40, 40], Shape.Ball)], 4)).at(-1).toArray(), [0, 2.5, 64]);
  near(
    (await travel([part([0, 20, 0], [9, 0.05, 9])], 9, { from: [0, 900, 0], heading: [0, 0, 0], rate: 20 })).at(-1).y,
    22.525,
  );
});

test("a character stands still on a slope, however far from the origin", async () => {
  const places = await travel([part([8000, 3000, 8000], [40, 20, 40], Shape.Wedge)], 2, {
    from: [8000.123, 3005, 8000.456],
    heading: [0, 0, 0],
  });
  near(places[60].y, 3003, 0.5);
  assert.deepEqual(places.at(-1), places[60]);
});

const rayFrom = (eye, point) => new Ray(eye, point.clone().sub(eye).normalize());

test("a drag measures the studs along the handle's axis, from any side", () => {
  for (let i = 0; i < 200; i++) {
    const [point, axis, studs] = [scatter(20), scatter(1).normalize(), between(-15, 15)];
    const eye = scatter(1).cross(axis).setLength(30).addScaledVector(axis, between(-30, 30)).add(point);
    near(
      slide(rayFrom(eye, point), point, axis)(rayFrom(eye, point.clone().addScaledVector(axis, studs))),
      studs,
      1e-6,
    );
  }
});

test("an arc counts whole turns either way, and turns the right way when seen edge on", () => {
  const [centre, axis, grabbed] = [new Vector3(), new Vector3(0, 1, 0), new Vector3(0, 0, 3)];
  const at = (eye, radians) => rayFrom(eye, grabbed.clone().applyAxisAngle(axis, radians));
  for (const eye of [new Vector3(5, 20, 20), new Vector3(-5, -20, 9)])
    for (const way of [1, -1]) {
      const measure = turn(at(eye, 0), centre, axis, grabbed);
      for (let radians = 0; radians < 9; radians += 0.7) near(measure(at(eye, radians * way)), radians * way, 1e-6);
    }
  const level = new Vector3(0, 0.5, 30);
  near(turn(at(level, 0), centre, axis, grabbed)(at(level, 0.2)), 0.2);
});

test("no two patterns are alike, and each keeps its part's colour on the whole", () => {
  const places = Array.from({ length: 2000 }, () => [between(0, 1), between(0, 1)]);
  const samples = Object.entries(PATTERNS).map(([name, pattern]) => [name, places.map(([u, v]) => pattern(u, v))]);
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  for (const [i, [name, values]] of samples.entries()) {
    near(mean(values), 1, 0.2);
    for (const [other, others] of samples.slice(0, i))
      assert.ok(mean(values.map((value, k) => Math.abs(value - others[k]))) > 0.008, `${name} looks like ${other}`);
  }
});
