// What is left in sight of a flat picture in the world. The browser draws a GUI over the whole 3D view, so the outline
// of each thing in front of it is cut out. Points are in the picture's space: x and y in its pixels, and z toward the
// eye.
import { Matrix4, Quaternion, Vector3 } from "three";
import type { Vec3 } from "../wire/messages";
import { type Box, Shape } from "../world/part";
import type { Pair } from "./scene";

/** Convex, and clockwise on the screen. */
export type Polygon = readonly Pair[];

/** Things nearer to the eye than this share of the way would cast endless outlines. */
const NEAREST = 0.98;
/** In studs. What is no further than this in front of a picture does not hide it. */
const THINNEST = 0.02;
const SMALLEST_AREA = 0.5;

const SIGNS = [-0.5, 0.5];
const BLOCK = SIGNS.flatMap((x) => SIGNS.flatMap((y) => SIGNS.map((z): Vec3 => [x, y, z])));
const ring = (x: number, radius: number) =>
  Array.from(
    { length: 12 },
    (_, i): Vec3 => [x, radius * Math.cos((i * Math.PI) / 6), radius * Math.sin((i * Math.PI) / 6)],
  );
/** The corners of each shape, in a box whose sides are 1. Other shapes count as blocks. */
const CORNERS: Record<number, readonly Vec3[]> = {
  [Shape.Ball]: [[-0.5, 0, 0], ...ring(-0.35, 0.35), ...ring(0, 0.5), ...ring(0.35, 0.35), [0.5, 0, 0]],
  [Shape.Cylinder]: SIGNS.flatMap((x) => ring(x, 0.5)),
  [Shape.Wedge]: BLOCK.filter(([, y, z]) => y < 0 || z > 0),
  [Shape.CornerWedge]: BLOCK.filter(([x, y, z]) => y < 0 || (x > 0 && z < 0)),
};

/** Positive if the point is on the inner side of the line from `a` to `b`. */
const side = (a: Pair, b: Pair, point: Pair) => (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);

function hull(points: Pair[]): Polygon {
  const chain = (sorted: readonly Pair[]) => {
    const kept: Pair[] = [];
    for (const point of sorted) {
      while (kept.length > 1 && side(kept.at(-2) as Pair, kept.at(-1) as Pair, point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  points.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...chain(points), ...chain(points.reverse())];
}

/** The outline that the part casts on the picture, as seen from the eye. */
export function outlineOf(part: Box & { shape?: number }, toPicture: Matrix4, eye: Vector3): Polygon {
  const pose = new Matrix4().compose(
    new Vector3(...part.position),
    new Quaternion(...part.rotation),
    new Vector3(...part.size),
  );
  pose.premultiply(toPicture);
  const corners = (CORNERS[part.shape ?? Shape.Block] ?? BLOCK).map((corner) =>
    new Vector3(...corner).applyMatrix4(pose),
  );
  const planes = [THINNEST, eye.z * NEAREST] as const;
  const between = corners.filter(({ z }) => z >= planes[0] && z <= planes[1]);
  for (const plane of planes)
    for (const low of corners.filter(({ z }) => z < plane))
      for (const high of corners.filter(({ z }) => z > plane))
        between.push(low.clone().lerp(high, (plane - low.z) / (high.z - low.z)));
  return hull(
    between.map(({ x, y, z }) => [
      eye.x + ((x - eye.x) * eye.z) / (eye.z - z),
      eye.y + ((y - eye.y) * eye.z) / (eye.z - z),
    ]),
  );
}

/** The part of the polygon on the inner side of the line. */
function clip(polygon: Polygon, a: Pair, b: Pair): Polygon {
  return polygon.flatMap((point, i) => {
    const next = polygon[(i + 1) % polygon.length] as Pair;
    const [here, there] = [side(a, b, point), side(a, b, next)];
    const share = here / (here - there);
    const crossing: Pair[] =
      here * there < 0 ? [[point[0] + (next[0] - point[0]) * share, point[1] + (next[1] - point[1]) * share]] : [];
    return here >= 0 ? [point, ...crossing] : crossing;
  });
}

export const areaOf = (polygon: Polygon) =>
  polygon.reduce((sum, point, i) => sum + side(polygon[0] as Pair, point, polygon[i + 1] ?? point) / 2, 0);

/** The convex pieces of the polygon that lie outside the hole. It is returned whole if the hole misses it. */
export function subtract(polygon: Polygon, hole: Polygon): Polygon[] {
  const pieces: Polygon[] = [];
  let rest = polygon;
  for (const [i, a] of hole.entries()) {
    const b = hole[(i + 1) % hole.length] as Pair;
    pieces.push(clip(rest, b, a));
    rest = clip(rest, a, b);
  }
  return hole.length < 3 || areaOf(rest) < SMALLEST_AREA
    ? [polygon]
    : pieces.filter((piece) => areaOf(piece) >= SMALLEST_AREA);
}
