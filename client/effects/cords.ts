// Ropes, rods and springs that are Visible.
import { MathUtils, Vector3 } from "three";
import type { Node } from "../wire/messages";
import { flagOf, numberOf, referenceOf } from "../world/properties";
import type { Scenery } from "../world/scenery";
import { WHITE } from "./pictures";
import type { Placing } from "./placing";
import { Edge, type Quads } from "./quads";
import { channelsOf } from "./sequences";

const MOST_CORDS = 128;
const RANGE_STUDS = 400;
/** A longer one is not drawn, so that nobody can stretch one across the world. */
const LONGEST_STUDS = 512;
const ROPE_PIECES = 16;
const PIECES_PER_COIL = 10;

/** The points from 0 to 1 along the line, each moved aside by `offset`. */
function along(from: Vector3, to: Vector3, pieces: number, offset: (share: number) => Vector3): Vector3[] {
  return Array.from({ length: pieces + 1 }, (_, i) => offset(i / pieces).add(from.clone().lerp(to, i / pieces)));
}

/** Slack hangs as a parabola of about the rope's length. */
function rope(node: Node, from: Vector3, to: Vector3): Vector3[] {
  const length = Math.min(numberOf(node, "Length"), LONGEST_STUDS);
  const sag = 0.45 * Math.sqrt(Math.max(length ** 2 - from.distanceToSquared(to), 0));
  return along(from, to, ROPE_PIECES, (share) => new Vector3(0, -4 * sag * share * (1 - share), 0));
}

function spring(node: Node, from: Vector3, to: Vector3): Vector3[] {
  const [coils, axis] = [numberOf(node, "Coils"), to.clone().sub(from).normalize()];
  const side = (Math.abs(axis.x) > 0.9 ? new Vector3(0, 1, 0) : new Vector3(1, 0, 0)).cross(axis);
  side.setLength(numberOf(node, "Radius"));
  const turned = (share: number) => side.clone().applyAxisAngle(axis, share * coils * 2 * Math.PI);
  return [from, ...along(from, to, MathUtils.clamp(Math.ceil(coils * PIECES_PER_COIL), 1, 80), turned), to];
}

const SHAPES = {
  RopeConstraint: rope,
  RodConstraint: (_: Node, from: Vector3, to: Vector3) => [from, to],
  SpringConstraint: spring,
};
type CordClass = keyof typeof SHAPES;

export class Cords {
  private shown: { node: Node; points: Vector3[] }[] = [];

  constructor(
    private readonly scenery: Scenery,
    private readonly placing: Placing,
    private readonly quads: Quads,
  ) {}

  /** Picks the nearest. */
  choose(eye: Vector3): void {
    const found = [];
    for (const className of Object.keys(SHAPES) as CordClass[])
      for (const node of this.scenery.all(className)) {
        const [from, to] = flagOf(node, "Visible") ? [this.endOf(node, 0), this.endOf(node, 1)] : [];
        if (!from || !to || from.distanceTo(to) > LONGEST_STUDS) continue;
        const distance = Math.min(from.distanceTo(eye), to.distanceTo(eye));
        if (distance < RANGE_STUDS) found.push({ node, className, from, to, distance });
      }
    const nearest = found.sort((a, b) => a.distance - b.distance).slice(0, MOST_CORDS);
    this.shown = nearest.map(({ node, className, from, to }) => ({ node, points: SHAPES[className](node, from, to) }));
  }

  draw(eye: Vector3): void {
    for (const { node, points } of this.shown) {
      const color = [0, 1].map((time) => [time, ...channelsOf(numberOf(node, "Color"))]);
      const edges = points.map((point, i) => {
        const [edge, way] = [new Edge(), (points[i + 1] ?? point).clone().sub(points[i - 1] ?? point)];
        edge.centre.copy(point);
        edge.reach.subVectors(eye, point).cross(way);
        edge.reach.setLength(numberOf(node, "Thickness") / 2);
        this.quads.tint(edge, { color, brightness: 1, glow: 0, lit: 1 }, 0, 0);
        return edge;
      });
      for (let i = 1; i < edges.length; i++) this.quads.add(WHITE, edges[i - 1], edges[i]);
    }
  }

  private endOf(node: Node, end: number): Vector3 | undefined {
    const box = this.placing.boxOf(referenceOf(node, `Attachment${end}`));
    return box && new Vector3(...box.position);
  }
}
