// The page's geometry, without a browser: shapes, rays, walking and drags.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Euler, MathUtils, Mesh, Quaternion, Ray, Raycaster, Vector3 } from "three";
import { Body } from "../../client/control/body";
import { slide, turn } from "../../client/control/drags";
import { PATTERNS } from "../../client/draw/patterns";
import { geometryOf } from "../../client/draw/shapes";
import { Obstacles } from "../../client/world/obstacles";
import { reachOf, Shape } from "../../client/world/part";
import { distanceTo, rayTo } from "../../client/world/solid";
import { MOVEMENT } from "../support/movement";
import { near } from "./near";

MathUtils.seededRandom(7);
const between = (low, high) => low + MathUtils.seededRandom() * (high - low);
const scatter = (reach) => new Vector3(between(-reach, reach), between(-reach, reach), between(-reach, reach));
const anyTurn = () => new Quaternion().setFromEuler(new Euler(...scatter(3).toArray())).toArray();
const part = (position, size, shape = Shape.Block, rotation = [0, 0, 0, 1]) => ({
  position,
  size,
  shape,
  rotation,
  opacity: 1,
});

function obstaclesOf(parts) {
  const obstacles = new Obstacles();
  for (const [id, each] of parts.entries()) obstacles.set(id, each);
  return obstacles;
}

test("what a character bumps into is what is drawn, for each shape in any pose", () => {
  for (const shape of Object.values(Shape)) {
    const round = shape === Shape.Ball || shape === Shape.Cylinder;
    for (let i = 0; i < 200; i++) {
      const size = round ? [shape === Shape.Ball ? 4 : 7, 4, 4] : [between(1, 9), between(1, 9), between(1, 9)];
      const solid = part(scatter(50).toArray(), size, shape, anyTurn());
      const mesh = new Mesh(geometryOf(shape));
      mesh.matrixWorld.compose(new Vector3(...solid.position), new Quaternion(...solid.rotation), new Vector3(...size));
      const inside = new Vector3(0.2, -0.3, 0).add(scatter(0.03)).applyMatrix4(mesh.matrixWorld);
      const direction = scatter(1).normalize();
      const origin = inside.clone().addScaledVector(direction, -30);
      const [seen] = new Raycaster(origin, direction).intersectObject(mesh);
      near(rayTo(solid, origin, direction, new Vector3()), seen.distance, round ? 0.08 : 0.01);
      assert.ok(distanceTo(solid, inside, new Vector3()) < 0);
      assert.equal(rayTo(solid, origin, direction.negate(), new Vector3()), Infinity);
    }
  }
});

test("a search of the obstacles finds what a look at each one finds, after moves and removals", () => {
  const any = () => part(scatter(300).toArray(), [2 ** between(-3, 11), between(1, 4), between(1, 30)]);
  const parts = Array.from({ length: 3000 }, any);
  const obstacles = obstaclesOf(parts);
  for (let id = 0; id < 2000; id++) {
    parts[id] = id % 2 ? any() : undefined;
    obstacles.set(id, parts[id]);
  }
  for (let i = 0; i < 100; i++) {
    const [point, radius] = [scatter(300), between(1, 20)];
    const touches = (each) => each && point.distanceTo(new Vector3(...each.position)) <= radius + reachOf(each);
    assert.deepEqual(
      new Set(obstacles.near(point, radius).keys()),
      new Set([...parts.keys()].filter((id) => touches(parts[id]))),
    );
  }
});

const FLOOR = part([0, -8, 0], [2048, 16, 2048]);

/** Heads along +Z from the origin, and returns each place that the character passed. */
function travel(
  parts,
  seconds,
  { jump = false, flying = false, heading = [0, 0, 1], rate = 60, from = [0, 2.5, 0] } = {},
) {
  const body = new Body(obstaclesOf([FLOOR, ...parts]), MOVEMENT);
  body.place(new Vector3(...from));
  body.flying = flying;
  return Array.from({ length: seconds * rate }, () => {
    body.step({ heading: new Vector3(...heading), jump, walkSpeed: 16, jumpPower: 50 }, 1 / rate);
    return body.position.clone();
  });
}

test("a character walks at WalkSpeed, and jumps as high as JumpPower allows, at any frame rate", () => {
  for (const rate of [20, 60, 144]) {
    near(travel([], 2, { rate }).at(-1).z, 32);
    near(Math.max(...travel([], 1, { rate, jump: true }).map(({ y }) => y)) - 2.5, 50 ** 2 / (2 * 196.2), 0.1);
  }
});

test("a character climbs stairs and ramps, and comes down stairs without leaving them", () => {
  const stairs = [1, 2, 3, 4, 5].map((step) => part([0, step * 1.2 - 0.6, 40 + step * 2], [8, 1.2, 76]));
  near(travel(stairs, 2).at(-1).y, 8.5);
  near(travel([part([0, 4, 14], [8, 8, 16], Shape.Wedge), part([0, 4, 42], [8, 8, 40])], 2).at(-1).y, 10.5);
  for (const { y } of travel(stairs, 2, { from: [0, 8.5, 20], heading: [0, 0, -1] }))
    near(Math.sin(((y - 2.5) / 1.2) * Math.PI), 0);
});

test("a wall stops a character however thin it is, as do a high step and a low doorway", () => {
  const wall = part([0, 50, 10], [100, 100, 0.05]);
  for (const options of [{}, { jump: true }, { flying: true, rate: 20 }])
    near(travel([wall], 2, options).at(-1).z, 9.075);
  for (const barrier of [part([0, 1, 12], [40, 2, 4]), part([0, 6, 12], [40, 3, 4])]) {
    const end = travel([barrier], 2).at(-1);
    assert.ok(end.z < 10, `the player got to ${end.z}`);
    near(end.y, 2.5);
  }
});

test("a character passes through the corner that a ball does not fill, and lands on a thin floor from any height", () => {
  near(
    travel([part([18, 20, 30], [40, 40, 40], Shape.Ball)], 4)
      .at(-1)
      .toArray(),
    [0, 2.5, 64],
  );
  near(
    travel([part([0, 20, 0], [9, 0.05, 9])], 9, { from: [0, 900, 0], heading: [0, 0, 0], rate: 20 }).at(-1).y,
    22.525,
  );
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
