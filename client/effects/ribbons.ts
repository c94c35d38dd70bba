// Beams and Trails.
import { CubicBezierCurve3, type Frustum, MathUtils, Quaternion, Sphere, Vector3 } from "three";
import type { Id, Node } from "../wire/messages";
import { flagOf, numberOf, referenceOf, textOf } from "../world/properties";
import type { Scenery } from "../world/scenery";
import { type Pictures, WHITE } from "./pictures";
import type { Placing } from "./placing";
import { Edge, paintOf, type Quads } from "./quads";
import { sample, sequenceOf } from "./sequences";

/** Of each kind. */
const MOST_RIBBONS = 128;
const MOST_PIECES = 64;
const RANGE_STUDS = 500;
/** Enum.TextureMode. */
const STRETCH = 0;

interface End {
  readonly position: Vector3;
  readonly rotation: Quaternion;
}

interface Ribbon {
  readonly node: Node;
  readonly ends: readonly [End, End];
  readonly distance: number;
}

/** Where a trail's two edges were at a time. */
interface Mark {
  readonly time: number;
  readonly centre: Vector3;
  readonly reach: Vector3;
}

const axisOf = ({ rotation }: End, x: number, y: number) => new Vector3(x, y, 0).applyQuaternion(rotation);

/** Turns the edge's `reach` across both the ribbon's way and the line of sight. */
function turnToEye(edge: Edge, along: Vector3, eye: Vector3): void {
  const half = edge.reach.length();
  edge.reach.subVectors(eye, edge.centre).cross(along).setLength(half);
}

export class Ribbons {
  private beams: Ribbon[] = [];
  private trails: Ribbon[] = [];
  private tracks = new Map<Id, { marks: Mark[]; clears: number }>();

  constructor(
    private readonly scenery: Scenery,
    private readonly placing: Placing,
    private readonly pictures: Pictures,
    private readonly quads: Quads,
  ) {}

  /** Picks the nearest, and notes where the trails have got to. */
  choose(now: number, eye: Vector3, frustum: Frustum): void {
    const isInView = ({ node, ends: [from, to] }: Ribbon) => {
      const extras = ["CurveSize0", "CurveSize1", "Width0", "Width1"].map((name) => Math.abs(numberOf(node, name)));
      const radius = from.position.distanceTo(to.position) / 2 + Math.max(...extras);
      return frustum.intersectsSphere(new Sphere(from.position.clone().lerp(to.position, 0.5), radius));
    };
    this.beams = this.nearest("Beam", eye, (beam) => flagOf(beam.node, "Enabled") && isInView(beam));
    this.trails = this.nearest("Trail", eye, () => true);
    this.tracks = new Map(this.trails.map((trail) => [trail.node.id, this.extend(trail, now)]));
  }

  /** Returns whether there will be more to draw in the next frame. */
  draw(now: number, eye: Vector3): boolean {
    const beams = this.beams.map((beam) => this.drawBeam(beam, now, eye));
    const trails = this.trails.map((trail) => this.drawTrail(trail.node, now, eye));
    return beams.includes(true) || trails.includes(true);
  }

  private nearest(className: "Beam" | "Trail", eye: Vector3, isWanted: (ribbon: Ribbon) => boolean): Ribbon[] {
    const found: Ribbon[] = [];
    for (const node of this.scenery.all(className)) {
      const [from, to] = [this.endOf(node, "Attachment0"), this.endOf(node, "Attachment1")];
      if (!from || !to) continue;
      const distance = Math.min(from.position.distanceTo(eye), to.position.distanceTo(eye));
      const ribbon = { node, ends: [from, to] as const, distance };
      if (distance < RANGE_STUDS + from.position.distanceTo(to.position) / 2 && isWanted(ribbon)) found.push(ribbon);
    }
    return found.sort((a, b) => a.distance - b.distance).slice(0, MOST_RIBBONS);
  }

  private endOf(node: Node, name: string): End | undefined {
    const box = this.placing.boxOf(referenceOf(node, name));
    return box && { position: new Vector3(...box.position), rotation: new Quaternion(...box.rotation) };
  }

  /** Returns whether its picture is on the move. */
  private drawBeam({ node, ends: [from, to] }: Ribbon, now: number, eye: Vector3): boolean {
    const number = (name: string) => numberOf(node, name);
    const leaving = axisOf(from, number("CurveSize0"), 0).add(from.position);
    const arriving = axisOf(to, -number("CurveSize1"), 0).add(to.position);
    const curve = new CubicBezierCurve3(from.position, leaving, arriving, to.position);
    const pieces = MathUtils.clamp(number("Segments"), 1, MOST_PIECES);
    const points = curve.getSpacedPoints(pieces);
    const [texture, paint] = [this.pictures.get(textOf(node, "Texture")), paintOf(node)];
    const copies =
      number("TextureMode") === STRETCH ? number("TextureLength") : curve.getLength() / (number("TextureLength") || 1);
    const edges = points.map((point, i) => {
      const [edge, share] = [new Edge(), i / pieces];
      edge.centre.copy(point);
      edge.reach.lerpVectors(axisOf(from, 0, 1), axisOf(to, 0, 1), share);
      edge.reach.setLength(MathUtils.lerp(number("Width0"), number("Width1"), share) / 2);
      if (flagOf(node, "FaceCamera"))
        turnToEye(edge, (points[i + 1] ?? point).clone().sub(points[i - 1] ?? point), eye);
      edge.v = share * copies - ((now * number("TextureSpeed")) % 1);
      this.quads.tint(edge, paint, share, sample(sequenceOf(node, "Transparency"), share));
      return edge;
    });
    for (let i = 1; i < edges.length; i++) this.quads.add(texture ?? WHITE, edges[i - 1], edges[i]);
    return texture !== undefined && number("TextureSpeed") !== 0;
  }

  /** The newest mark is where the trail is now. It stays behind once it is far enough from the one before. */
  private extend({ node, ends: [from, to] }: Ribbon, now: number) {
    const { clears } = this.scenery.view.looks.callsOf(node.id);
    const known = this.tracks.get(node.id);
    const marks = known?.clears === clears ? known.marks : [];
    const centre = from.position.clone().lerp(to.position, 0.5);
    const mark = { time: now, centre, reach: to.position.clone().sub(centre) };
    const gap = (a: Mark, b: Mark) => a.centre.distanceTo(b.centre) + a.reach.distanceTo(b.reach);
    const [before, last] = [marks.at(-2), marks.at(-1)];
    const lifetime = numberOf(node, "Lifetime");
    if (!flagOf(node, "Enabled")) return { marks: before ? marks : [], clears };
    if (last && gap(last, mark) < (before ? 1e-3 : numberOf(node, "MinLength"))) return { marks, clears };
    if (last && !before) marks[0] = { ...last, time: now };
    const isTooSoon = before && last && last.time - before.time < lifetime / MOST_PIECES;
    if (before && last && (isTooSoon || gap(before, last) < numberOf(node, "MinLength"))) marks.pop();
    return { marks: [...marks, mark].slice(-MOST_PIECES - 2), clears };
  }

  /** Returns whether any of it is left. */
  private drawTrail(node: Node, now: number, eye: Vector3): boolean {
    const marks = this.tracks.get(node.id)?.marks ?? [];
    const [lifetime, paint] = [numberOf(node, "Lifetime"), paintOf(node)];
    while (marks.length > 1 && now - marks[1].time >= lifetime) marks.shift();
    const edges = marks.map(({ time, centre, reach }, i) => {
      const [edge, share] = [new Edge(), Math.min((now - time) / lifetime, 1)];
      edge.centre.copy(centre);
      edge.reach.copy(reach).multiplyScalar(sample(sequenceOf(node, "WidthScale"), share));
      if (flagOf(node, "FaceCamera"))
        turnToEye(edge, (marks[i + 1]?.centre ?? centre).clone().sub(marks[i - 1]?.centre ?? centre), eye);
      edge.v = share * numberOf(node, "TextureLength");
      this.quads.tint(edge, paint, share, sample(sequenceOf(node, "Transparency"), share));
      return edge;
    });
    const texture = this.pictures.get(textOf(node, "Texture")) ?? WHITE;
    for (let i = 1; i < edges.length; i++) this.quads.add(texture, edges[i], edges[i - 1]);
    return edges.length > 1;
  }
}
