// The camera: behind the character, or in its head when zoomed all the way in.
import { Euler, MathUtils, type PerspectiveCamera, Vector3 } from "three";
import type { Obstacles } from "../world/obstacles";

const RADIANS_PER_PIXEL = 0.005;
const STEEPEST_PITCH = 1.53;
const USUAL_DISTANCE = 20;
const USUAL_PITCH = -0.42;
const NEAREST = 3;
const FARTHEST = 250;
/** A game's limit that brings the camera this near puts it in the head. */
const HEAD_STUDS = 1;
export const EYE_HEIGHT = 1.8;
/** The farther away the camera is, the higher it looks over the character, which would otherwise hide the work. */
const LIFT_PER_STUD = 0.12;
const WALL_GAP = 0.6;
const STEP_EASING_RATE = 16;
/** An opening whose sides and top are all this near the camera's line is a doorway, and too small to look through. */
const DOORWAY_STUDS = 6;
const DOORWAY_EASING_RATE = 14;

const UP = new Vector3(0, 1, 0);

export class Orbit {
  yaw = 0;
  /** How far behind the character the camera is, which a wall may shorten. */
  reach = 0;
  /** Whether a script has the camera, or has it follow something else. */
  isAway = false;
  /** The point that it turns about. */
  readonly eye = new Vector3();
  private pitch = USUAL_PITCH;
  /** The distance that the player asked for, and the limits that a game puts on it. */
  private chosen = USUAL_DISTANCE;
  private limits: readonly [nearest: number, farthest: number] = [0, Infinity];
  private height = Infinity;

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly obstacles: Obstacles,
  ) {}

  get firstPerson(): boolean {
    return this.distance === 0 && !this.isAway;
  }

  private get distance(): number {
    const allowed = Math.max(this.limits[0], Math.min(this.chosen, this.limits[1]));
    return allowed <= HEAD_STUDS ? 0 : allowed;
  }

  get rotation(): Euler {
    return new Euler(this.pitch, this.yaw, 0, "YXZ");
  }

  limit(nearest: number, farthest: number): void {
    this.limits = [nearest, farthest];
  }

  turn(radiansLeft: number, radiansUp: number): void {
    this.yaw += radiansLeft;
    this.pitch = MathUtils.clamp(this.pitch + radiansUp, -STEEPEST_PITCH, STEEPEST_PITCH);
  }

  look(pixelsRight: number, pixelsDown: number): void {
    this.turn(-pixelsRight * RADIANS_PER_PIXEL, -pixelsDown * RADIANS_PER_PIXEL);
  }

  zoom(factor: number): void {
    const wanted = this.distance < NEAREST && factor > 1 ? NEAREST : this.distance * factor;
    this.choose(wanted < NEAREST ? 0 : Math.min(wanted, FARTHEST));
  }

  switchPerson(): void {
    const [distance, pitch] = this.distance === 0 ? [USUAL_DISTANCE, USUAL_PITCH] : [0, 0];
    if (this.choose(distance)) this.pitch = pitch;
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
    const { camera, eye } = this;
    const before = camera.matrixWorld.clone();
    eye.set(centre.x, this.easedHeight(centre.y, seconds) + EYE_HEIGHT, centre.z);
    camera.setRotationFromEuler(this.rotation);
    const away = new Vector3(0, LIFT_PER_STUD, 1).applyQuaternion(camera.quaternion).normalize();
    const room = this.distance === 0 ? 0 : this.roomFrom(eye, away, this.distance);
    this.reach = this.easedReach(room, room > 0 ? this.roomBeforeDoorway(away, room) : 0, seconds);
    camera.position.copy(eye).addScaledVector(away, this.reach);
    camera.updateMatrixWorld();
    return !before.equals(camera.matrixWorld);
  }

  /** A choice that the game's limits leave without effect is not kept. Returns whether it was. */
  private choose(distance: number): boolean {
    const [chosen, before] = [this.chosen, this.distance];
    this.chosen = distance;
    if (this.distance === before) this.chosen = chosen;
    return this.distance !== before;
  }

  private roomFrom(point: Vector3, direction: Vector3, most: number): number {
    const sight = this.obstacles.sight(point, direction, most + WALL_GAP);
    return sight >= most + WALL_GAP ? most : Math.max(sight - WALL_GAP, 0);
  }

  /** The camera's own line passes through a doorway, so this looks for the wall on each side of it, and above it. */
  private roomBeforeDoorway(away: Vector3, room: number): number {
    const roomBeside = (side: Vector3, direction: Vector3) => {
      const start = this.eye.clone().addScaledVector(side, this.roomFrom(this.eye, side, DOORWAY_STUDS));
      return this.roomFrom(start, direction, room);
    };
    const [right, level] = [new Vector3(1, 0, 0).applyAxisAngle(UP, this.yaw), away.clone().setY(0)];
    const above = roomBeside(UP, level.clone().normalize()) / level.length();
    return above < room ? Math.max(above, roomBeside(right, away), roomBeside(right.negate(), away)) : room;
  }

  /** A wall stops the camera at once, but it comes through a doorway gently. */
  private easedReach(room: number, wanted: number, seconds: number): number {
    const gap = wanted < room ? (Math.min(this.reach, room) - wanted) * Math.exp(-seconds * DOORWAY_EASING_RATE) : 0;
    return wanted + (gap < 0.01 ? 0 : gap);
  }

  /** The body takes a step up at once; the camera follows gently, but never far behind. */
  private easedHeight(wanted: number, seconds: number): number {
    const gap = MathUtils.clamp(this.height - wanted, -1.5, 0.4) * Math.exp(-seconds * STEP_EASING_RATE);
    this.height = wanted + (Math.abs(gap) < 0.01 ? 0 : gap);
    return this.height;
  }
}
