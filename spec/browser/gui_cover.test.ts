// The geometry that cuts what is in front of a billboard or a surface out of it. It needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Box3, Euler, Matrix4, Quaternion, Ray, Vector3 } from "three";
import { outlineOf, type Polygon, subtract } from "../../client/gui/cover";

const holds = (polygon: Polygon, x: number, y: number) =>
  polygon.every(([ax, ay], i) => {
    const [bx, by] = polygon[(i + 1) % polygon.length];
    return (bx - ax) * (y - ay) - (by - ay) * (x - ax) >= 0;
  });

test("a point of a picture is left in sight if and only if no block is on the line to it", () => {
  let state = 11;
  const between = (least: number, most: number) => {
    state = (state * 48271) % 2147483647;
    return least + ((most - least) * state) / 2147483647;
  };
  const counts = { seen: 0, hidden: 0, wrong: 0 };
  for (let round = 0; round < 100; round++) {
    const eye = new Vector3(between(0, 100), between(0, 100), 200);
    const blocks = Array.from({ length: 3 }, () => ({
      position: new Vector3(between(0, 100), between(0, 100), between(-30, 140)),
      turn: new Quaternion().setFromEuler(new Euler(between(0, 3), between(0, 3), between(0, 3))),
      size: new Vector3(between(2, 60), between(2, 60), between(2, 60)),
    }));
    let pieces: Polygon[] = [
      [
        [0, 0],
        [100, 0],
        [100, 100],
        [0, 100],
      ],
    ];
    for (const { position, turn, size } of blocks) {
      const part = { position: position.toArray(), rotation: turn.toArray(), size: size.toArray() };
      pieces = pieces.flatMap((piece) => subtract(piece, outlineOf(part, new Matrix4(), eye)));
    }
    for (let i = 0; i < 50; i++) {
      const point = new Vector3(between(0, 100), between(0, 100), 0);
      const isHidden = blocks.some(({ position, turn, size }) => {
        const ray = new Ray(point.clone(), eye.clone().sub(point).normalize());
        ray.applyMatrix4(new Matrix4().compose(position, turn, size).invert());
        return ray.intersectsBox(new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1)));
      });
      counts[isHidden ? "hidden" : "seen"]++;
      if (pieces.some((piece) => holds(piece, point.x, point.y)) === isHidden) counts.wrong++;
    }
  }
  // Slivers of under half a pixel are dropped.
  assert.ok(counts.wrong <= 5 && counts.seen > 1000 && counts.hidden > 1000, JSON.stringify(counts));
});
