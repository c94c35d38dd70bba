// The camera: behind the character, or in its head when zoomed all the way in.
import { Euler, MathUtils, type PerspectiveCamera, Vector3 } from "three";
import type { Obstacles } from "../world/obstacles";

const RADIANS_PER_PIXEL = 0.005;
const STEEPEST_PITCH = 1.53;
const USUAL_DISTANCE = 20;
const USUAL_PITCH = -0.42;
const NEAREST = 3;
const FARTHEST = 250;
const EYE_HEIGHT = 1.8;
/** The farther away the camera is, the higher it looks over the character, which would otherwise hide the work. */
const LIFT_PER_STUD = 0.12;
const WALL_GAP = 0.6;
const STEP_EASING_RATE = 16;

const UP = new Vector3(0, 1, 0);

export class Orbit {
  yaw = 0;
  /** How far behind the character the camera is, which a wall may shorten. */
  reach = 0;
  private pitch = USUAL_PITCH;
  private distance = USUAL_DISTANCE;
  private height = Infinity;

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly obstacles: Obstacles,
  ) {}

  get firstPerson(): boolean {
    return this.distance === 0;
  }

  get rotation(): Euler {
    return new Euler(this.pitch, this.yaw, 0, "YXZ");
  }

  look(pixelsRight: number, pixelsDown: number): void {
    this.yaw -= pixelsRight * RADIANS_PER_PIXEL;
    this.pitch = MathUtils.clamp(this.pitch - pixelsDown * RADIANS_PER_PIXEL, -STEEPEST_PITCH, STEEPEST_PITCH);
  }

  zoom(factor: number): void {
    const wanted = this.firstPerson && factor > 1 ? NEAREST : this.distance * factor;
    this.distance = wanted < NEAREST ? 0 : Math.min(wanted, FARTHEST);
  }

  switchPerson(): void {
    [this.distance, this.pitch] = this.firstPerson ? [USUAL_DISTANCE, USUAL_PITCH] : [0, 0];
  }

  /** The world axis that is nearest to a direction given from the camera's side of things, ignoring its pitch. */
  worldAxis(direction: Vector3): Vector3 {
    const quarters = Math.round(this.yaw / (Math.PI / 2));
    return direction
      .clone()
      .applyAxisAngle(UP, (quarters * Math.PI) / 2)
      .round()
      .addScalar(0);
  }

  /** Returns whether the camera moved. */
  follow(centre: Vector3, seconds: number): boolean {
    const { camera } = this;
    const before = camera.matrixWorld.clone();
    const eye = new Vector3(centre.x, this.easedHeight(centre.y, seconds) + EYE_HEIGHT, centre.z);
    camera.setRotationFromEuler(this.rotation);
    const away = new Vector3(0, LIFT_PER_STUD, 1).applyQuaternion(camera.quaternion).normalize();
    const room = this.firstPerson ? 0 : this.obstacles.sight(eye, away, this.distance + WALL_GAP) - WALL_GAP;
    this.reach = Math.max(room, 0);
    camera.position.copy(eye).addScaledVector(away, this.reach);
    camera.updateMatrixWorld();
    return !before.equals(camera.matrixWorld);
  }

  /** The body takes a step up at once; the camera follows gently, but never far behind. */
  private easedHeight(wanted: number, seconds: number): number {
    const gap = MathUtils.clamp(this.height - wanted, -1.5, 0.4) * Math.exp(-seconds * STEP_EASING_RATE);
    this.height = wanted + (Math.abs(gap) < 0.01 ? 0 : gap);
    return this.height;
  }
}
