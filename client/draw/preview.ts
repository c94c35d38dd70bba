// Pictures of parts, for windows. Browsers allow few WebGL contexts, so all pictures share one.
import { Box3, PerspectiveCamera, Quaternion, Scene, Vector3 } from "three";
import type { Part } from "../world/part";
import { Batch } from "./batch";
import { Light } from "./light";
import { makeRenderer } from "./renderer";
import { makeSurfaces } from "./stage";

/** A larger build is shown at this radius, to stay clear of the haze. */
const MOST_RADIUS = 12;
/** In radii. From there the camera just takes in the whole sphere. */
const DISTANCE = 4.3;
const MARGIN = 1.12;
const UP = new Vector3(0, 1, 0);

function cornersOf({ position, rotation, size }: Part): Vector3[] {
  const [centre, turn] = [new Vector3(...position), new Quaternion(...rotation)];
  return [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
    new Vector3(...size.map((side, axis) => side * (((bits >> axis) & 1) - 0.5))).applyQuaternion(turn).add(centre),
  );
}

/** Some parts, with a sphere that holds them. */
export class Subject {
  readonly centre: Vector3;
  readonly radius: number;
  /** Of every part, from the centre. */
  readonly corners: readonly Vector3[];

  constructor(readonly parts: readonly Part[]) {
    const corners = parts.flatMap(cornersOf);
    this.centre = new Box3().setFromPoints(corners).getCenter(new Vector3());
    this.corners = corners.map((corner) => corner.sub(this.centre));
    this.radius = this.corners.reduce((most, corner) => Math.max(most, corner.length()), 0.01);
  }
}

export class Turntable {
  private readonly renderer = makeRenderer({ alpha: true, antialias: true });
  private readonly surfaces = makeSurfaces(new Light());
  private readonly camera = new PerspectiveCamera(26);
  private readonly scene = new Scene();
  private readonly batches = new Map<string, Batch>();

  /** A still picture is cropped to its subject. One that turns leaves room for every angle. */
  draw(subject: Subject, angle: number, onto: HTMLCanvasElement, isStill = false): void {
    const { width, height } = onto;
    const { renderer, camera } = this;
    const radius = Math.min(subject.radius, MOST_RADIUS);
    const [turn, scale] = [new Quaternion().setFromAxisAngle(UP, angle), radius / subject.radius];
    this.arrange(subject, turn, scale);
    if (renderer.domElement.width !== width || renderer.domElement.height !== height)
      renderer.setSize(width, height, false);
    camera.position.set(0, 0.45, 1).setLength(radius * DISTANCE);
    camera.near = (radius * DISTANCE) / 2;
    camera.aspect = width / height;
    camera.lookAt(0, 0, 0);
    camera.clearViewOffset();
    if (isStill) this.crop(subject.corners.map((corner) => corner.clone().multiplyScalar(scale).applyQuaternion(turn)));
    renderer.render(this.scene, camera);
    const context = onto.getContext("2d") as CanvasRenderingContext2D;
    context.clearRect(0, 0, width, height);
    context.drawImage(renderer.domElement, 0, 0);
  }

  /** Narrows the view to these points. It runs from -1 to 1 each way. */
  private crop(points: Vector3[]): void {
    const { camera } = this;
    camera.updateMatrixWorld();
    const seen = new Box3().setFromPoints(points.map((point) => point.project(camera)));
    const [{ x, y }, size] = [seen.getCenter(new Vector3()), seen.getSize(new Vector3())];
    const [side, wide] = [Math.max(size.x, size.y, 0.01) * MARGIN, camera.aspect];
    camera.setViewOffset(2 * wide, 2, (1 + x - side / 2) * wide, 1 - y - side / 2, side * wide, side);
  }

  private arrange({ parts, centre }: Subject, turn: Quaternion, scale: number): void {
    const [vector, quaternion] = [new Vector3(), new Quaternion()];
    for (const batch of this.batches.values()) batch.clear();
    for (const part of parts)
      this.batchFor(part).add({
        ...part,
        position: vector.fromArray(part.position).sub(centre).multiplyScalar(scale).applyQuaternion(turn).toArray(),
        rotation: quaternion.fromArray(part.rotation).premultiply(turn).toArray(),
        size: vector.fromArray(part.size).multiplyScalar(scale).toArray(),
      });
  }

  private batchFor({ shape, opacity }: Part): Batch {
    const key = `${shape} ${opacity < 1}`;
    let batch = this.batches.get(key);
    if (!batch) {
      batch = new Batch(shape, this.surfaces.for(shape, opacity < 1));
      this.batches.set(key, batch);
      this.scene.add(batch.mesh);
    }
    return batch;
  }
}
