// Where a BillboardGui or a SurfaceGui is in the world, and so on the screen.
import { Frustum, Line3, Matrix4, Quaternion, Sphere, Vector3 } from "three";
import type { Crowd, Self } from "../draw/crowd";
import type { Stage } from "../draw/stage";
import type { Id, Node, Vec3 } from "../wire/messages";
import { type Box, type Part, reachOf } from "../world/part";
import type { View } from "../world/view";
import { outlineOf, type Polygon, subtract } from "./cover";
import type { Layer, Pair, Scene } from "./scene";

const RANGE_STUDS = 500;
const NEAREST_STUDS = 0.5;
const LIFT_STUDS = 0.01;
/** A billboard is laid out again each time that it has grown by one of this many steps to a doubling. */
const ZOOM_STEPS = 8;
const MOST_BLOCKERS = 12;
const MOST_FIGURES = 3;
/** How far a figure reaches from its middle, and the least side of a block of it that hides anything. */
const FIGURE_STUDS = 3.5;
const THINNEST_BLOCK = 0.3;
/** Rays look for what is in front of a picture at these shares of its width and of its height. */
const SAMPLES = [0.02, 0.26, 0.5, 0.74, 0.98].flatMap((x) => [0.02, 0.5, 0.98].map((y): Pair => [x, y]));

/** The directions across and down each face, in its part's own axes. */
const FACES: Record<string, readonly [across: Vec3, down: Vec3]> = {
  Front: [
    [-1, 0, 0],
    [0, -1, 0],
  ],
  Back: [
    [1, 0, 0],
    [0, -1, 0],
  ],
  Right: [
    [0, 0, -1],
    [0, -1, 0],
  ],
  Left: [
    [0, 0, 1],
    [0, -1, 0],
  ],
  Top: [
    [0, 0, -1],
    [1, 0, 0],
  ],
  Bottom: [
    [0, 0, 1],
    [1, 0, 0],
  ],
};

/** A rectangle in the world. */
export interface Pin {
  readonly layer: Layer;
  readonly centre: Vector3;
  /** Its whole width and its whole height, as vectors. */
  readonly across: Vector3;
  readonly down: Vector3;
  readonly distance: number;
  /** The pixels to a stud at which it is laid out. */
  readonly zoom: number;
}

export interface PinOptions {
  readonly stage: Stage;
  readonly view: View;
  readonly scene: Scene;
  /** The figures that are drawn, and the player's own character. */
  readonly crowd: Crowd;
  readonly self: Self;
}

export class Pins {
  private readonly frustum = new Frustum();
  private readonly toClip = new Matrix4();
  /** What each layer is drawn at, as it was when first found. */
  private readonly places = new WeakMap<Layer, Node>();

  constructor(private readonly options: PinOptions) {}

  /** The layers that are in view, nearest first. */
  find(layers: Iterable<Layer>): Pin[] {
    const { camera } = this.options.stage;
    this.frustum.setFromProjectionMatrix(
      this.toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    const pins: Pin[] = [];
    for (const layer of layers) {
      const box = this.boxOf(layer);
      if (!box) continue;
      const distance = camera.position.distanceTo(new Vector3(...box.position));
      if (distance - reachOf(box) > RANGE_STUDS) continue;
      const pin = layer.class === "SurfaceGui" ? this.lay(layer, box) : this.stand(layer, box);
      if (pin && this.isInView(pin)) pins.push(pin);
    }
    return pins.sort((a, b) => a.distance - b.distance);
  }

  /** From the pixels of the picture, which has this size, to those of the screen. */
  toScreen(pin: Pin, size: Pair): DOMMatrix {
    const [x, y] = [innerWidth / 2, innerHeight / 2];
    const viewport = new Matrix4().set(x, 0, 0, x, 0, -y, 0, y, 0, 0, 1, 0, 0, 0, 0, 1);
    const [a, b, , p, c, d, , q, , , , , e, f, , r] = viewport
      .multiply(this.toClip)
      .multiply(toWorld(pin, size)).elements;
    if (pin.layer.class === "BillboardGui")
      return new DOMMatrix([a / r, 0, 0, d / r, Math.round(e / r), Math.round(f / r)]);
    return new DOMMatrix(
      [a, b, 0, p, c, d, 0, q, 0, 0, 1, 0, e, f, 0, r].map((n, i) => (i === 10 ? 1 : n / pin.distance)),
    );
  }

  /** The pieces of the picture that nothing hides; undefined if nothing hides any of it. */
  uncovered(pin: Pin, size: Pair): Polygon[] | undefined {
    const { stage, view, scene } = this.options;
    const { properties: p, class: kind } = pin.layer;
    const [from, matrix] = [stage.camera.position, toWorld(pin, size)];
    const own = kind === "SurfaceGui" ? p.Adornee || p.Parent || 0 : 0;
    const blockerAt = ([x, y]: Pair) => scene.blocker(from, new Vector3(x, y, 0).applyMatrix4(matrix), own);
    const found = SAMPLES.map(([x, y]) => blockerAt([x * size[0], y * size[1]]));
    if (found.every((id) => id !== 0)) return [];
    const toPicture = matrix.clone().invert();
    const eye = from.clone().applyMatrix4(toPicture);
    const whole = around(size);
    let pieces = [whole];
    const cut = (part: Part | undefined) => {
      const hole = part ? outlineOf(part, toPicture, eye) : [];
      pieces = pieces.flatMap((piece) => subtract(piece, hole));
    };
    // What is left after the first blockers may lie behind others that no ray met.
    const blockers = new Set(found.filter(Boolean).slice(0, MOST_BLOCKERS));
    for (const id of blockers) {
      cut(view.looks.part(id));
      for (const next of pieces.slice(0, SAMPLES.length).map((piece) => blockerAt(middleOf(piece, size))))
        if (next && blockers.size < MOST_BLOCKERS) blockers.add(next);
    }
    for (const block of this.figuresBefore(pin)) cut(block);
    return pieces[0] === whole ? undefined : pieces;
  }

  private isInView({ layer, centre, across, down, distance }: Pin): boolean {
    const { MaxDistance } = layer.properties;
    const reach = across.length() + down.length();
    return (MaxDistance <= 0 || distance <= MaxDistance) && this.frustum.intersectsSphere(new Sphere(centre, reach));
  }

  /** The larger blocks of the nearest figures that may be in front of the picture. */
  private figuresBefore({ centre, across, down }: Pin): Part[] {
    const sight = new Line3(this.options.stage.camera.position, centre);
    const reach = across.clone().add(down).length() / 2 + FIGURE_STUDS;
    const isNear = (position: Vector3) => {
      const share = sight.closestPointToPointParameter(position, true);
      return sight.at(share, new Vector3()).distanceTo(position) < FIGURE_STUDS + (reach - FIGURE_STUDS) * share;
    };
    return this.options.crowd.bodies
      .filter(({ position }) => isNear(position))
      .slice(0, MOST_FIGURES)
      .flatMap(({ blocks }) =>
        blocks.filter(({ size, opacity }) => opacity === 1 && Math.min(...size) > THINNEST_BLOCK),
      );
  }

  /** The box of the part, model or attachment at which the layer is drawn. */
  private boxOf(layer: Layer): Box | undefined {
    const { view, self } = this.options;
    const id: Id = layer.properties.Adornee || layer.properties.Parent || 0;
    const place = this.places.get(layer) ?? view.get(id);
    if (!place) return undefined;
    this.places.set(layer, place);
    const takesBillboard = layer.class === "BillboardGui" && ["Model", "Attachment"].includes(place.className);
    const box = takesBillboard || "CanCollide" in place.properties ? view.looks.boundsOf(id) : undefined;
    const root = [id, place.parent].includes(self.character) && view.looks.part(view.looks.rootOf(self.character));
    if (!box || !root) return box;
    // The player's own character is drawn ahead of where the world has it.
    const position = new Vector3(...box.position).sub(new Vector3(...root.position)).add(self.position);
    return { ...box, position: position.toArray() };
  }

  private lay(layer: Layer, box: Box): Pin | undefined {
    const [turn, size] = [new Quaternion(...box.rotation), new Vector3(...box.size)];
    const [across, down] = (FACES[layer.properties.Face] as [Vec3, Vec3]).map((way) => new Vector3(...way)) as [
      Vector3,
      Vector3,
    ];
    const normal = down.clone().cross(across);
    const centre = normal
      .clone()
      .multiply(size.clone().addScalar(2 * LIFT_STUDS))
      .multiplyScalar(0.5);
    centre.applyQuaternion(turn).add(new Vector3(...box.position));
    const toEye = this.options.stage.camera.position.clone().sub(centre);
    if (toEye.dot(normal.applyQuaternion(turn)) < LIFT_STUDS) return undefined;
    for (const way of [across, down]) way.multiply(size).applyQuaternion(turn);
    return { layer, centre, across, down, distance: toEye.length(), zoom: 1 };
  }

  private stand(layer: Layer, box: Box): Pin | undefined {
    const { stage } = this.options;
    const p = layer.properties;
    const half = new Vector3(...box.size).multiplyScalar(0.5);
    const offset = (studs: Vec3, extents: Vec3) => new Vector3(...extents).multiply(half).add(new Vector3(...studs));
    const centre = offset(p.StudsOffsetWorldSpace, p.ExtentsOffsetWorldSpace).applyQuaternion(
      new Quaternion(...box.rotation),
    );
    centre
      .add(offset(p.StudsOffset, p.ExtentsOffset).applyQuaternion(stage.camera.quaternion))
      .add(new Vector3(...box.position));
    const [perPixel, distance] = [stage.studsPerPixel(centre), centre.distanceTo(stage.camera.position)];
    const [width, height] = [p.Size[0] + p.Size[1] * perPixel, p.Size[2] + p.Size[3] * perPixel];
    if (perPixel <= 0 || distance < NEAREST_STUDS || width <= 0 || height <= 0) return undefined;
    const across = new Vector3(width, 0, 0).applyQuaternion(stage.camera.quaternion);
    const down = new Vector3(0, -height, 0).applyQuaternion(stage.camera.quaternion);
    centre.addScaledVector(across, p.SizeOffset[0]).addScaledVector(down, -p.SizeOffset[1]);
    const zoom = 2 ** (Math.round(-Math.log2(perPixel) * ZOOM_STEPS) / ZOOM_STEPS);
    return { layer, centre, across, down, distance, zoom };
  }
}

/** From the picture's pixels, and studs out of its front, to the world. */
function toWorld({ centre, across, down }: Pin, [width, height]: Pair): Matrix4 {
  const corner = centre.clone().addScaledVector(across, -0.5).addScaledVector(down, -0.5);
  const front = down.clone().cross(across).normalize();
  return new Matrix4()
    .makeBasis(across.clone().divideScalar(width), down.clone().divideScalar(height), front)
    .setPosition(corner);
}

/** The picture, and room for what reaches out of it. */
const around = ([x, y]: Pair): Polygon => [
  [-x, -y],
  [2 * x, -y],
  [2 * x, 2 * y],
  [-x, 2 * y],
];

/** The point of the picture that is nearest to the middle of the piece. */
function middleOf(piece: Polygon, size: Pair): Pair {
  const mean = (axis: 0 | 1) => piece.reduce((sum, point) => sum + point[axis], 0) / piece.length;
  return [Math.min(Math.max(mean(0), 0), size[0]), Math.min(Math.max(mean(1), 0), size[1])];
}
