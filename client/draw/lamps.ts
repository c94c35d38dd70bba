// The nearest lights, as the shader takes them. Each is a rectangle that shines in a cone: a SpotLight's rectangle is
// a point, and a PointLight's cone is also the whole sphere.
import { MathUtils, Matrix3, Quaternion, Vector3, Vector4 } from "three";
import type { Node } from "../wire/messages";
import type { Box } from "../world/part";
import { flagOf, numberOf } from "../world/properties";
import type { Scenery } from "../world/scenery";

export const MOST_LAMPS = 8;

const LAMP_CLASSES = ["PointLight", "SpotLight", "SurfaceLight"] as const;
const RANGE_STUDS = 300;
/** It is below the cosine of any angle, by more than a cone's soft edge. */
const NO_CONE = -2;

const each = <T>(make: () => T) => ({ value: Array.from({ length: MOST_LAMPS }, make) });

export class Lamps {
  /** Whether a SpotLight or SurfaceLight has ever shone. */
  needsCones = false;
  readonly uniforms = {
    lampCount: { value: 0 },
    /** A position, then a range. */
    lampPlaces: each(() => new Vector4()),
    lampColors: each(() => new Vector3()),
    /** The directions of the rectangle's two sides, then of the cone. */
    lampAxes: each(() => new Matrix3()),
    /** Half of each side, then the cosine of half the cone's angle. */
    lampSpreads: each(() => new Vector3()),
  };

  update(scenery: Scenery, focus: Vector3): void {
    const nearest = LAMP_CLASSES.flatMap((name) => scenery.nearest(name, focus, RANGE_STUDS))
      .filter(({ node }) => flagOf(node, "Enabled") && numberOf(node, "Brightness") > 0)
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MOST_LAMPS);
    this.uniforms.lampCount.value = nearest.length;
    for (const [i, { node, position }] of nearest.entries()) {
      const box = node.className === "PointLight" ? undefined : scenery.view.looks.boundsOf(node.parent);
      if (box) this.aim(i, node, box, position);
      else this.uniforms.lampSpreads.value[i]?.set(0, 0, NO_CONE);
      this.uniforms.lampPlaces.value[i]?.set(position.x, position.y, position.z, numberOf(node, "Range"));
      this.paint(i, node);
    }
  }

  /** It moves a SurfaceLight's `position` out to its face. */
  private aim(i: number, light: Node, box: Box, position: Vector3): void {
    this.needsCones = true;
    const face = numberOf(light, "Face");
    const turn = new Quaternion(...box.rotation);
    const axis = (step: number) => new Vector3().setComponent((face + step) % 3, 1).applyQuaternion(turn);
    const half = (step: number) => (light.className === "SurfaceLight" ? (box.size[(face + step) % 3] ?? 0) / 2 : 0);
    const outward = axis(0).multiplyScalar(face < 3 ? 1 : -1);
    position.addScaledVector(outward, half(0));
    this.uniforms.lampAxes.value[i]?.fromArray([...axis(1), ...axis(2), ...outward]);
    this.uniforms.lampSpreads.value[i]?.set(
      half(1),
      half(2),
      Math.cos(MathUtils.degToRad(numberOf(light, "Angle") / 2)),
    );
  }

  private paint(i: number, light: Node): void {
    const rgb = numberOf(light, "Color");
    const color = this.uniforms.lampColors.value[i] as Vector3;
    color.set(rgb >> 16, (rgb >> 8) & 255, rgb & 255).divideScalar(255);
    color.multiply(color).multiplyScalar(numberOf(light, "Brightness"));
  }
}
