// The motion of the player's character. The page runs it so that it answers at once; the host checks speed and walls.
// The body is a stack of balls that floats over its feet, which are rays: what is lower than the balls is a step.
import { Vector3 } from "three";
import type { Movement } from "../wire/messages";
import type { Obstacle, Obstacles } from "../world/obstacles";

const RADIUS = 0.9;
const STEP_HEIGHT = 1.45;
const FEET = [
  [0, 0],
  [0.55, 0.55],
  [-0.55, 0.55],
  [0.55, -0.55],
  [-0.55, -0.55],
] as const;
/** The Y of the normal of the steepest slope that the character can stand on. */
const STEEPEST = 0.5;
/** A step is short enough that the body cannot pass through anything thin. */
const LONGEST_STRIDE = 0.35;
/** A little more than a jump. */
const LONGEST_DROP = 10;
/** A truss this near to the body is within its grasp. */
const GRASP = 0.1;
/** Times WalkSpeed. */
const CLIMBING_FACTOR = 0.7;
/** Another player's loose part stops the character for this long, and then lets it through. */
const YIELD_SECONDS = 0.5;
/** The same for one that the character may push, which takes a round trip to start. */
const PUSHED_YIELD_SECONDS = 1.5;
/** A character that makes less than this share of its way is being held up. */
const HEADWAY = 0.25;
/** Another player's loose part that reaches further than this into the character has come by itself, and is no wall. */
const INTRUSION = 0.05;

/** Studs a second that a push loses each second, on the ground and in the air. */
const GROUND_BRAKING = 750;
const AIR_BRAKING = 140;

const point = new Vector3();
const unpushed = new Vector3();
const normal = new Vector3();
const shift = new Vector3();

export interface Intent {
  /** Where the player wants to go, at most a unit long. */
  readonly heading: Vector3;
  readonly jump: boolean;
  readonly walkSpeed: number;
  readonly jumpPower: number;
  /** The usual one, if it is left out. */
  readonly gravity?: number;
}

export class Body {
  /** The centre of the root part. */
  readonly position = new Vector3();
  flying = false;
  /** Whether a push, or what it stands on, moved it in the last step. */
  carried = false;
  /** Whether a loose part that it may push was in its way in the last step. */
  leans = false;
  /** It grows while parts that give way hold the character up, and from 1 to 2 those let it through. */
  private impatience = 0;
  private meetsYielding = false;
  private ground: Obstacle | undefined;
  private readonly drift = new Vector3();
  private rise = 0;
  private grounded = false;
  private climbing = false;
  /** Of the centres of its balls, above the root's. */
  private readonly heights: readonly number[];

  constructor(
    private readonly obstacles: Obstacles,
    private readonly movement: Movement,
  ) {
    this.heights = [STEP_HEIGHT + RADIUS - movement.halfHeight, movement.trunkHeight, movement.headHeight];
  }

  get falling(): boolean {
    return !this.flying && !this.grounded && !this.climbing;
  }

  isOverGround(): boolean {
    return this.gapBelow(this.obstacles.near(this.position, LONGEST_DROP)) < LONGEST_DROP - this.movement.halfHeight;
  }

  place(position: Vector3): void {
    this.position.copy(position);
    this.rise = 0;
    this.grounded = this.climbing = false;
    this.drift.set(0, 0, 0);
    this.obstacles.board(undefined);
  }

  push(velocity: Vector3): void {
    this.drift.copy(velocity).setY(0);
    this.rise = Math.max(velocity.y, -this.movement.fastestFall);
    if (velocity.y > 0) this.grounded = false;
  }

  /** Returns the radians by which what it stands on has turned it. */
  step({ heading, jump, walkSpeed, jumpPower, gravity = this.movement.gravity }: Intent, seconds: number): number {
    const { turn, launch } = this.ride(seconds);
    const start = this.position.clone();
    this.leans = this.meetsYielding = false;
    const takeoff = launch + (jump ? jumpPower : 0);
    const velocity = heading.clone().multiplyScalar(walkSpeed * (this.flying ? this.movement.flyingFactor : 1));
    velocity.add(this.drift);
    this.carried ||= this.drift.lengthSq() > 0;
    this.drift.setLength(Math.max(this.drift.length() - (this.grounded ? GROUND_BRAKING : AIR_BRAKING) * seconds, 0));
    if (this.flying) [this.rise, this.grounded] = [0, false];
    else if (this.grounded && takeoff > 0) [this.rise, this.grounded] = [takeoff, false];
    const reach = (velocity.length() + Math.abs(this.rise) + gravity * seconds) * seconds;
    const nearby = this.obstacles.near(this.position, reach + this.movement.halfHeight + STEP_HEIGHT + RADIUS);
    const walls = nearby.filter((part) => this.isWall(part));
    // Another player's part that slides under a standing character must not carry it off.
    const isStill = this.grounded && heading.lengthSq() === 0;
    const floors = isStill ? nearby.filter((part) => !this.obstacles.couldScoop(part)) : nearby;
    const strides = Math.ceil(reach / LONGEST_STRIDE);
    for (let i = 0; i < strides; i++) {
      this.position.addScaledVector(velocity, seconds / strides);
      this.climb(walls, heading, walkSpeed);
      if (this.climbing) this.position.y += (this.rise * seconds) / strides;
      if (this.falling) this.fall(gravity, seconds / strides);
      this.leaveAll(walls, nearby);
      this.stand(floors, walls);
    }
    if (strides > 0) this.obstacles.board(this.grounded ? this.ground : undefined);
    this.growImpatient(
      start.sub(this.position).dot(heading) > -HEADWAY * heading.lengthSq() * walkSpeed * seconds,
      seconds,
    );
    return turn;
  }

  private growImpatient(isSlow: boolean, seconds: number): void {
    const goesOn = this.impatience < 1 ? isSlow && this.meetsYielding : this.impatience < 2;
    this.impatience = goesOn ? this.impatience + seconds / (this.leans ? PUSHED_YIELD_SECONDS : YIELD_SECONDS) : 0;
  }

  /** Moves with what it stands on, as far as walls allow. */
  private ride(seconds: number): { turn: number; launch: number } {
    point.copy(this.position).setY(this.position.y - this.movement.halfHeight);
    const carriage = this.obstacles.carry(point, seconds, shift);
    this.carried = shift.lengthSq() > 0;
    if (!this.carried) return carriage;
    this.position.y += shift.y;
    const way = shift.setY(0).length();
    const nearby = this.obstacles.near(this.position, way + this.movement.halfHeight + RADIUS);
    const walls = nearby.filter((part) => !this.obstacles.givesWay(part));
    const strides = Math.ceil(way / LONGEST_STRIDE);
    for (let i = 0; i < strides; i++) {
      this.position.addScaledVector(shift, 1 / strides);
      this.leaveAll(walls, nearby);
    }
    return carriage;
  }

  /** Another player's loose part never shoves the character, buries it, or holds it for long. */
  private isWall(part: Obstacle): boolean {
    if (!this.obstacles.givesWay(part)) return true;
    return this.impatience < 1 && this.heights.every((height) => this.depthIn(part, height) < INTRUSION);
  }

  /** How far the ball at that height reaches into the part. It leaves the way out in `normal`. */
  private depthIn(part: Obstacle, height: number): number {
    return RADIUS - this.obstacles.distanceTo(part, point.copy(this.position).setY(this.position.y + height), normal);
  }

  /** A character climbs a truss that it walks into, hangs there while it stands still, and lets go by walking away. */
  private climb(nearby: readonly Obstacle[], heading: Vector3, walkSpeed: number): void {
    const isStill = heading.lengthSq() === 0;
    point.copy(this.position).setY(this.position.y + STEP_HEIGHT + RADIUS - this.movement.halfHeight);
    const holds = (part: Obstacle) =>
      this.obstacles.isTruss(part) &&
      this.obstacles.distanceTo(part, point, normal) < RADIUS + GRASP &&
      (isStill ? this.climbing : heading.dot(normal) < -0.1);
    this.climbing = !this.flying && nearby.some(holds);
    if (this.climbing) [this.rise, this.grounded] = [heading.length() * walkSpeed * CLIMBING_FACTOR, false];
  }

  private fall(gravity: number, seconds: number): void {
    const before = this.rise;
    this.rise = Math.max(before - gravity * seconds, -this.movement.fastestFall);
    this.position.y += ((before + this.rise) / 2) * seconds;
  }

  /** The nearest way out of a block may be downward, but the character is never pushed through the ground. */
  private leaveAll(walls: readonly Obstacle[], nearby: readonly Obstacle[]): void {
    unpushed.copy(this.position);
    for (const part of walls) this.leave(part);
    if (this.position.y >= unpushed.y) return;
    const lowest = unpushed.y - Math.max(this.gapBelow(nearby, unpushed), 0);
    this.position.y = Math.max(this.position.y, lowest);
  }

  private leave(part: Obstacle): void {
    for (const height of this.heights) {
      const depth = this.depthIn(part, height);
      if (depth <= 0) continue;
      this.leans ||= this.obstacles.isPushable(part);
      this.meetsYielding ||= this.obstacles.givesWay(part);
      if (normal.y * Math.sign(this.rise) < -STEEPEST) this.rise = 0;
      // A standing character is pushed back, never up a wall or down through the floor.
      if (this.grounded && Math.abs(normal.y) < 0.999) normal.setY(0).divideScalar(Math.max(normal.lengthSq(), 0.1));
      this.position.addScaledVector(normal, Math.min(depth, RADIUS));
    }
  }

  private stand(nearby: readonly Obstacle[], walls: readonly Obstacle[]): void {
    const gap = this.gapBelow(nearby);
    const landed = gap <= (this.grounded ? STEP_HEIGHT : 0) && this.rise <= 0;
    if (landed && (gap > -1e-3 || this.hasHeadroom(walls, -gap))) {
      if (Math.abs(gap) > 1e-3) this.position.y -= gap;
      this.rise = 0;
    }
    this.grounded = landed && !this.flying;
  }

  /** The distance from the soles down to the ground; negative if it is a step up. It notes which part that is. */
  private gapBelow(nearby: readonly Obstacle[], centre = this.position): number {
    let nearest = Infinity;
    for (const [x, z] of FEET) {
      point.set(x, STEP_HEIGHT - this.movement.halfHeight, z).add(centre);
      for (const part of nearby) {
        const distance = this.obstacles.dropTo(part, point, normal);
        if (distance < nearest && normal.y >= STEEPEST) [nearest, this.ground] = [distance, part];
      }
    }
    return nearest - STEP_HEIGHT;
  }

  private hasHeadroom(nearby: readonly Obstacle[], lift: number): boolean {
    point.copy(this.position).setY(this.position.y + lift + this.movement.headHeight);
    return nearby.every(
      (part) => this.obstacles.distanceTo(part, point, normal) > RADIUS - 0.01 || normal.y > -STEEPEST,
    );
  }
}
