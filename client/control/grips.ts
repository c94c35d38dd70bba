// Handles and arcs are SVG over the canvas: they keep their size on screen, and light up without a new 3D frame.
import { Line3, Quaternion, Vector2, Vector3 } from "three";
import type { Stage } from "../draw/stage";
import { svg } from "../ui/dom";
import type { Vec3 } from "../wire/messages";
import type { Box } from "../world/part";
import { FACE_NORMALS } from "../world/properties";
import { slide, turn } from "./drags";

const FACE_NAMES = ["Right", "Top", "Back", "Left", "Bottom", "Front"];
const STANDOFF_PIXELS = 30;
const LEAST_OFFSET_PIXELS = 44;
const ARC_PIXELS = 84;
const ARC_SEGMENTS = 64;
/** What is farther than the centre by this factor is drawn faintly. */
const FAR_SIDE = 1.05;
/** Knobs keep this far from each other and from the box's centre, so that each can be seen and pressed. */
const KNOB_SPACING_PIXELS = 32;
const KNOB_RADIUS_PIXELS = 9;
/** Where the far side of one arc crosses the near side of another, the near one is meant. */
const FAR_ARC_PENALTY_PIXELS = 5;
const ARROW = "M15 0-5-10.5Q-1 0-5 10.5Z";

/** The total since the press, for a place on the screen; undefined where no answer makes sense. */
export type Pull = (place: Vector2) => number | undefined;

export interface Grip {
  readonly element: SVGElement;
  /** Grips are drawn in falling order of this, and earlier ones keep their places. */
  precedence(box: Box): number;
  /**
   * Lays it on a box, clear of the places that are `taken`, and adds its own to them. While `dragged`, it follows the
   * pointer, whatever the tool does with the box.
   */
  draw(box: Box, taken: Vector2[], dragged?: number): void;
  /** How many pixels a place on the screen is from it, as it was last drawn. */
  distanceTo(place: Vector2): number;
  /** Starts a drag at a place on the screen. */
  grab(box: Box, place: Vector2): Pull;
  describe(amount: number): string;
}

const axisOf = (box: Box, face: number) =>
  new Vector3(...(FACE_NORMALS[face] as Vec3)).applyQuaternion(new Quaternion(...box.rotation));
const pathThrough = (points: (Vector2 | undefined)[]) =>
  points
    .map((point, i) => (point ? `${points[i - 1] ? "L" : "M"}${point.x.toFixed(1)} ${point.y.toFixed(1)}` : ""))
    .join("");

/** The shortest way along `direction` that takes a knob clear of the others. */
function shoveClear(place: Vector2, direction: Vector2, taken: readonly Vector2[]): Vector2 {
  const shoved = place.clone();
  while (taken.some((other) => other.distanceTo(shoved) < KNOB_SPACING_PIXELS)) shoved.add(direction);
  return shoved.sub(place);
}

function distanceToPath(place: Vector2, points: readonly (Vector2 | undefined)[]): number {
  const flat = ({ x, y }: Vector2) => new Vector3(x, y, 0);
  const distances = points.map((point, i) => {
    const next = points[i + 1];
    if (!point || !next || next.equals(point)) return Infinity;
    return new Line3(flat(point), flat(next))
      .closestPointToPoint(flat(place), true, new Vector3())
      .distanceTo(flat(place));
  });
  return Math.min(...distances);
}

export class FaceGrip implements Grip {
  readonly element: SVGElement;
  private readonly stem = svg("path", { class: "stem" });
  private readonly knob: SVGElement;
  private pressedAt = new Vector3();
  private drawnAt: Vector2 | undefined;
  private centre: Vector2 | undefined;
  /** From where the knob belongs on the screen to where it is drawn. */
  private shove = new Vector2();

  constructor(
    private readonly stage: Stage,
    private readonly face: number,
    arrow: boolean,
    /** Whether another grip does the same job, as the opposite arrow does. */
    private readonly isSpare: boolean,
  ) {
    const shape = arrow ? svg("path", { class: "shape", d: ARROW }) : svg("circle", { class: "shape", r: 8.5 });
    // The unpainted circle centres the knob's bounds on its place.
    this.knob = svg(
      "g",
      { "data-handle": FACE_NAMES[face] as string },
      svg("circle", { class: "reach", r: 17 }),
      shape,
    );
    this.element = svg("g", { class: `grip axis-${face % 3}` }, this.stem, this.knob);
  }

  /** An axis that lies across the view is the easiest to drag along. */
  precedence(box: Box): number {
    const sight = new Vector3(...box.position).sub(this.stage.camera.position).normalize();
    return -Math.abs(axisOf(box, this.face).dot(sight));
  }

  draw(box: Box, taken: Vector2[], dragged?: number): void {
    const axis = axisOf(box, this.face);
    const place =
      dragged === undefined ? this.restingPlace(box) : this.pressedAt.clone().addScaledVector(axis, dragged);
    const [from, to] = [this.stage.toScreen(this.faceCentre(box)), this.stage.toScreen(place)];
    const beyond = this.stage.toScreen(place.clone().addScaledVector(axis, this.stage.studsPerPixel(place)));
    this.element.classList.toggle("unseen", !to || !beyond);
    this.drawnAt = undefined;
    if (!to || !beyond) return;
    const angle = beyond.sub(to).angle();
    if (dragged === undefined) this.shove = shoveClear(to, new Vector2(Math.cos(angle), Math.sin(angle)), taken);
    const isFar = axis.dot(this.faceCentre(box).sub(this.stage.camera.position)) > 0;
    // Seen from straight behind, the arrow that points away would look like a second up arrow.
    if (this.isSpare && isFar && dragged === undefined && this.shove.length() > KNOB_RADIUS_PIXELS) {
      this.element.classList.add("unseen");
      return;
    }
    this.drawnAt = to.add(this.shove);
    this.centre = this.stage.toScreen(new Vector3(...box.position));
    taken.push(to);
    this.element.classList.toggle("far", isFar);
    this.stem.setAttribute("d", pathThrough([from, to]));
    this.knob.setAttribute("transform", `translate(${to.x} ${to.y}) rotate(${(angle * 180) / Math.PI})`);
  }

  /** What is nearer to the box's centre is left free, so that a finger can take a small block itself. */
  distanceTo(place: Vector2): number {
    const distance = this.drawnAt?.distanceTo(place) ?? Infinity;
    return this.centre && this.centre.distanceTo(place) < distance ? Infinity : distance - KNOB_RADIUS_PIXELS;
  }

  grab(box: Box, place: Vector2): Pull {
    const { shove } = this;
    const rayAt = ({ x, y }: Vector2) => this.stage.rayThrough(x - shove.x, y - shove.y);
    this.pressedAt = this.restingPlace(box);
    const measure = slide(rayAt(place), this.pressedAt, axisOf(box, this.face));
    return (now) => measure(rayAt(now));
  }

  describe(studs: number): string {
    return studs.toFixed(1);
  }

  private halfSize(box: Box): number {
    return (box.size[this.face % 3] as number) / 2;
  }

  private faceCentre(box: Box): Vector3 {
    return new Vector3(...box.position).addScaledVector(axisOf(box, this.face), this.halfSize(box));
  }

  private restingPlace(box: Box): Vector3 {
    const pixel = Math.abs(this.stage.studsPerPixel(this.faceCentre(box)));
    const offset = Math.max(this.halfSize(box) + STANDOFF_PIXELS * pixel, LEAST_OFFSET_PIXELS * pixel);
    return new Vector3(...box.position).addScaledVector(axisOf(box, this.face), offset);
  }
}

export class ArcGrip implements Grip {
  readonly element: SVGElement;
  private readonly swept = svg("path", { class: "swept" });
  private readonly whole = svg("path", { class: "ring behind" });
  private readonly near = ["edge", "ring"].map((name) => svg("path", { class: name }));
  private places: (Vector2 | undefined)[] = [];
  private nearPlaces: (Vector2 | undefined)[] = [];
  private pressed: { centre: Vector3; axis: Vector3; spoke: Vector3 } | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly axis: number,
  ) {
    this.element = svg("g", { class: `grip arc axis-${axis}` }, this.swept, this.whole, ...this.near);
  }

  precedence(): number {
    return 0;
  }

  draw(box: Box, _taken: Vector2[], dragged?: number): void {
    const eye = this.stage.camera.position;
    const ring = this.ring(box);
    const horizon = eye.distanceTo(new Vector3(...box.position)) * FAR_SIDE;
    this.places = ring.map((point) => this.stage.toScreen(point));
    this.nearPlaces = ring.map((point, i) => (point.distanceTo(eye) < horizon ? this.places[i] : undefined));
    this.whole.setAttribute("d", pathThrough(this.places));
    for (const line of this.near) line.setAttribute("d", pathThrough(this.nearPlaces));
    this.swept.setAttribute("d", dragged === undefined ? "" : this.sector(dragged));
  }

  distanceTo(place: Vector2): number {
    return Math.min(
      distanceToPath(place, this.nearPlaces),
      distanceToPath(place, this.places) + FAR_ARC_PENALTY_PIXELS,
    );
  }

  grab(box: Box, place: Vector2): Pull {
    const ray = this.stage.rayThrough(place.x, place.y);
    const grabbed = this.ring(box).reduce((a, b) => (ray.distanceToPoint(a) <= ray.distanceToPoint(b) ? a : b));
    const [centre, axis] = [new Vector3(...box.position), axisOf(box, this.axis)];
    this.pressed = { centre, axis, spoke: grabbed.clone().sub(centre) };
    const measure = turn(ray, centre, axis, grabbed);
    return ({ x, y }) => measure(this.stage.rayThrough(x, y));
  }

  describe(radians: number): string {
    return `${Math.round((radians * 180) / Math.PI)}°`;
  }

  private ring(box: Box): Vector3[] {
    const centre = new Vector3(...box.position);
    const spoke = axisOf(box, (this.axis + 1) % 3).multiplyScalar(ARC_PIXELS * this.stage.studsPerPixel(centre));
    return sweep(centre, axisOf(box, this.axis), spoke, Math.PI * 2);
  }

  private sector(radians: number): string {
    if (!this.pressed) return "";
    const { centre, axis, spoke } = this.pressed;
    const rim = sweep(centre, axis, spoke, radians % (Math.PI * 2));
    return pathThrough([centre, ...rim, centre].map((point) => this.stage.toScreen(point)));
  }
}

function sweep(centre: Vector3, axis: Vector3, spoke: Vector3, radians: number): Vector3[] {
  return Array.from({ length: ARC_SEGMENTS + 1 }, (_, i) =>
    spoke
      .clone()
      .applyAxisAngle(axis, (radians * i) / ARC_SEGMENTS)
      .add(centre),
  );
}
