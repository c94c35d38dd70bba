// How far a pointer has taken a handle. Each measure is fixed at the press, so it does not depend on what the tool does
// with the part meanwhile, nor on how fast the player drags.
import { Plane, type Ray, Vector3 } from "three";

/** The total since the press; undefined while the pointer is where no answer makes sense. */
export type Measure = (ray: Ray) => number | undefined;

/** An arc seen at a flatter angle than this (a cosine) is dragged along its tangent instead. */
const EDGE_ON = 0.2;

/** Where on a line the ray passes closest. */
function along(ray: Ray, point: Vector3, axis: Vector3): number | undefined {
  const cosine = axis.dot(ray.direction);
  const offset = point.clone().sub(ray.origin);
  const sineSquared = 1 - cosine * cosine;
  if (sineSquared < 1e-4) return undefined;
  const studs = (cosine * offset.dot(ray.direction) - offset.dot(axis)) / sineSquared;
  return offset.dot(ray.direction) + studs * cosine > 0 ? studs : undefined;
}

export function slide(pressed: Ray, point: Vector3, axis: Vector3): Measure {
  const start = along(pressed, point, axis) ?? 0;
  return (ray) => {
    const now = along(ray, point, axis);
    return now === undefined ? undefined : now - start;
  };
}

/** Radians about `axis`, counted past half a turn. `grabbed` is the point of the arc under the pointer. */
export function turn(pressed: Ray, centre: Vector3, axis: Vector3, grabbed: Vector3): Measure {
  const spoke = grabbed.clone().sub(centre);
  if (Math.abs(pressed.direction.dot(axis)) < EDGE_ON) {
    const studs = slide(pressed, grabbed, pressed.direction.clone().cross(axis).normalize());
    const radius = spoke.length();
    return (ray) => (studs(ray) ?? 0) / radius;
  }
  const plane = new Plane().setFromNormalAndCoplanarPoint(axis, centre);
  const spokeOf = (ray: Ray) => ray.intersectPlane(plane, new Vector3())?.sub(centre);
  let last = spokeOf(pressed) ?? spoke;
  let total = 0;
  return (ray) => {
    const now = spokeOf(ray);
    if (!now) return undefined;
    total += Math.atan2(last.clone().cross(now).dot(axis), last.dot(now));
    last = now;
    return total;
  };
}
