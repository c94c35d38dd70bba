// What stops a character or a line of sight, as runtime/page/obstacles.c finds it.
import type { Vector3 } from "three";
import type { Id } from "../wire/messages";
import { floatIndex, PageBuffer } from "./buffer";

/** One result of `Obstacles.near`. It is good until the next search. */
export type Obstacle = number;

type Triple = [x: number, y: number, z: number];

interface Exports {
  obstacles_near(...ball: [...Triple, radius: number]): number;
  obstacles_is_truss(obstacle: Obstacle): number;
  obstacles_hold(obstacle: Obstacle): number;
  obstacles_board(obstacle: Obstacle): void;
  obstacles_carry(...soles: [...Triple, seconds: number]): number;
  obstacles_normal(): number;
  obstacles_distance(obstacle: Obstacle, ...point: Triple): number;
  obstacles_drop(obstacle: Obstacle, ...point: Triple): number;
  obstacles_sight(...ray: [...Triple, ...Triple, range: number, ignored: Id]): number;
}

export class Obstacles {
  private readonly exports: Exports;
  private readonly buffer: PageBuffer;

  constructor(instance: WebAssembly.Instance) {
    this.exports = instance.exports as unknown as Exports;
    this.buffer = new PageBuffer(instance);
  }

  /** The obstacles whose boxes reach into this ball. */
  near({ x, y, z }: Vector3, radius: number): Obstacle[] {
    return Array.from({ length: this.exports.obstacles_near(x, y, z, radius) }, (_, obstacle) => obstacle);
  }

  isTruss(obstacle: Obstacle): boolean {
    return this.exports.obstacles_is_truss(obstacle) !== 0;
  }

  isPushable(obstacle: Obstacle): boolean {
    return (this.exports.obstacles_hold(obstacle) & 1) !== 0;
  }

  /** Whether it is another player's loose part, which must be no trap. */
  givesWay(obstacle: Obstacle): boolean {
    return (this.exports.obstacles_hold(obstacle) & 2) !== 0;
  }

  /** Whether it is such a part, and the player is not standing on it. */
  couldScoop(obstacle: Obstacle): boolean {
    return (this.exports.obstacles_hold(obstacle) & 4) !== 0;
  }

  /** Says what the player stands on. */
  board(obstacle: Obstacle | undefined): void {
    this.exports.obstacles_board(obstacle ?? -1);
  }

  /** What that has done to the player since: it sets `shift`, and gives a turn about +Y and a speed upward. */
  carry({ x, y, z }: Vector3, seconds: number, shift: Vector3): { turn: number; launch: number } {
    const start = floatIndex(this.exports.obstacles_carry(x, y, z, seconds));
    const floats = this.buffer.floats();
    shift.fromArray(floats, start);
    return { turn: floats[start + 3] as number, launch: floats[start + 4] as number };
  }

  /** The distance from a point to the obstacle, negative inside. It sets `normal` to the way out. */
  distanceTo(obstacle: Obstacle, { x, y, z }: Vector3, normal: Vector3): number {
    const distance = this.exports.obstacles_distance(obstacle, x, y, z);
    this.readNormal(normal);
    return distance;
  }

  /** How far below the point the obstacle is, and the `normal` there. Infinity if it is not below, or holds the point. */
  dropTo(obstacle: Obstacle, { x, y, z }: Vector3, normal: Vector3): number {
    const distance = this.exports.obstacles_drop(obstacle, x, y, z);
    this.readNormal(normal);
    return distance;
  }

  /** How far one can see along a unit `direction`, up to `range`. Sight passes through `ignored` and what it holds. */
  sight({ x, y, z }: Vector3, direction: Vector3, range: number, ignored: Id = 0): number {
    return this.exports.obstacles_sight(x, y, z, direction.x, direction.y, direction.z, range, ignored);
  }

  canSee(from: Vector3, to: Vector3, ignored: Id = 0): boolean {
    const range = from.distanceTo(to);
    return range === 0 || this.sight(from, to.clone().sub(from).normalize(), range, ignored) >= range;
  }

  private readNormal(normal: Vector3): void {
    normal.fromArray(this.buffer.floats(), floatIndex(this.exports.obstacles_normal()));
  }
}
