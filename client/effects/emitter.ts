// The particles of one emitter. A particle's place follows from its age alone, so an emitter that nobody has looked at
// for a while catches up in one step.
import { Euler, MathUtils, Quaternion, Vector3 } from "three";
import { type Box, reachOf } from "../world/part";
import { FACE_NORMALS } from "../world/properties";
import { type Recipe, Volume, Way } from "./recipes";

const MOST_PARTICLES = 1000;
/** Over a longer time than this, nothing is known of how the parent moved. */
const LONGEST_STEP = 0.3;
const SHORTEST_STEP = 0.002;

export interface Particle {
  readonly born: number;
  readonly life: number;
  /** Its motion is that of the recipe at its birth. If that `isLocked`, these two are relative to the parent. */
  readonly recipe: Recipe;
  readonly start: Vector3;
  readonly velocity: Vector3;
  readonly angle: number;
  readonly spin: number;
  /** Where it lies in the sequences' envelopes, from -1 to 1. */
  readonly lean: number;
}

const PULL = new Vector3();

const between = (range: readonly number[]) => MathUtils.randFloat(range[0], range[1]);
const either = () => MathUtils.randFloatSpread(2);

/** A point of the unit cube about 0, and the way out from there, for an emitter that faces along Y. */
function pickStart({ volume, isOnSurface }: Recipe): [point: Vector3, outward: Vector3] {
  const up = new Vector3(0, 1, 0);
  if (volume === Volume.Point) return [new Vector3(), up];
  if (volume === Volume.Box) return [new Vector3(either(), isOnSurface ? 1 : either(), either()).divideScalar(2), up];
  const outward = new Vector3().randomDirection();
  if (volume !== Volume.Sphere) outward.setY(0).normalize();
  const depth = isOnSurface ? 1 : Math.random() ** (volume === Volume.Sphere ? 1 / 3 : 1 / 2);
  const point = outward.clone().multiplyScalar(depth / 2);
  if (volume === Volume.Disc) return [point.setY(isOnSurface ? 0.5 : either() / 2), up];
  return [volume === Volume.Cylinder ? point.setY(either() / 2) : point, outward];
}

/** By NormalId: the turn that takes Y to that face. */
const FACE_TURNS = FACE_NORMALS.map((normal) =>
  new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3(...normal)),
);

export class Emitter {
  particles: Particle[] = [];
  /** Its own time, which TimeScale slows. */
  time = 0;
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  private readonly size = new Vector3();
  private readonly velocity = new Vector3();
  private placedAt = -Infinity;
  /** The part of a particle that the rate has earned so far. The first comes at once. */
  private owed = 1;

  /** `now` is in seconds of the page's time. */
  constructor(
    public recipe: Recipe,
    private now: number,
  ) {}

  /** Whether it has anything to show, or soon will. */
  isAlive(now: number): boolean {
    const time = this.timeAt(now);
    const emits = this.recipe.rate > 0 && this.recipe.lifetime[1] > 0 && this.recipe.timeScale > 0;
    return emits || this.particles.some(({ born, life }) => born + life > time);
  }

  /** About how far from a parent of that box its particles can be. */
  reach(box: Box): number {
    const { speed, lifetime, acceleration, size } = this.recipe;
    const flight = Math.max(-speed[0], speed[1]) * lifetime[1] + (Math.hypot(...acceleration) * lifetime[1] ** 2) / 2;
    const wake = this.particles[0]?.recipe.isLocked === false ? this.particles[0].start.distanceTo(this.position) : 0;
    return reachOf(box) + flight + wake + Math.max(...size.map((keypoint) => keypoint[1]));
  }

  advance(now: number, box: Box): void {
    const [before, moved, seconds] = [this.time, this.position.clone(), now - this.placedAt];
    this.time = this.timeAt(now);
    this.now = now;
    this.position.fromArray(box.position);
    this.rotation.fromArray(box.rotation);
    this.size.fromArray(box.size);
    if (seconds > LONGEST_STEP) this.velocity.setScalar(0);
    else if (seconds > SHORTEST_STEP) this.velocity.subVectors(this.position, moved).divideScalar(seconds);
    this.placedAt = now;
    this.particles = this.particles.filter(({ born, life }) => born + life > this.time);
    const { rate, lifetime } = this.recipe;
    if (rate <= 0) return;
    const earned = this.owed + rate * Math.min(this.time - before, lifetime[1]);
    this.owed = earned % 1;
    for (let left = Math.min(Math.floor(earned), MOST_PARTICLES); left > 0; left--)
      this.bear(Math.min((left - 1 + this.owed) / rate, this.time - before));
  }

  /** Time that it has not caught up with counts toward the new recipe only if the old one emitted too. */
  change(recipe: Recipe, now: number): void {
    if (this.recipe.rate <= 0 && recipe.rate > 0) this.owed = 1;
    if (this.recipe.rate <= 0 || recipe.timeScale !== this.recipe.timeScale) {
      this.time = this.timeAt(now);
      this.now = now;
    }
    this.recipe = recipe;
  }

  /** Frees its particles while it is out of view. `advance` makes those of its rate again. */
  rest(): void {
    const { lifetime, timeScale } = this.recipe;
    if (this.particles.length > 0 && timeScale > 0) this.now -= lifetime[1] / timeScale;
    this.particles.length = 0;
  }

  burst(count: number): void {
    for (let left = Math.min(count, MOST_PARTICLES); left > 0; left--) this.bear(0);
  }

  /** Writes where the particle is, and how it is moving. */
  locate({ born, recipe, start, velocity }: Particle, place: Vector3, heading: Vector3): void {
    const [age, slowing, pull] = [this.time - born, recipe.drag * Math.LN2, PULL.fromArray(recipe.acceleration)];
    const kept = Math.exp(-slowing * age);
    const hasDrag = Math.abs(slowing) > 1e-4;
    const coasted = hasDrag ? (1 - kept) / slowing : age;
    place.copy(start).addScaledVector(velocity, coasted);
    heading.copy(velocity).multiplyScalar(kept);
    if (recipe.isLocked) {
      place.applyQuaternion(this.rotation).add(this.position);
      heading.applyQuaternion(this.rotation);
    }
    place.addScaledVector(pull, hasDrag ? (age - coasted) / slowing : (age * age) / 2);
    heading.addScaledVector(pull, coasted);
  }

  private timeAt(now: number): number {
    return this.time + (now - this.now) * this.recipe.timeScale;
  }

  private bear(age: number): void {
    const { recipe } = this;
    const life = between(recipe.lifetime);
    if (life <= age || this.particles.length >= MOST_PARTICLES) return;
    const [start, velocity] = pickStart(recipe);
    const stray = (degrees: number) => MathUtils.degToRad(either() * Math.min(Math.abs(degrees), 180));
    const isInward = recipe.way === Way.InAndOut ? Math.random() < 0.5 : recipe.way === Way.Inward;
    start.applyQuaternion(FACE_TURNS[recipe.face]).multiply(this.size);
    velocity.applyEuler(new Euler(stray(recipe.spread[0]), 0, stray(recipe.spread[1])));
    velocity.applyQuaternion(FACE_TURNS[recipe.face]).multiplyScalar(between(recipe.speed) * (isInward ? -1 : 1));
    if (!recipe.isLocked) {
      start.applyQuaternion(this.rotation).add(this.position).addScaledVector(this.velocity, -age);
      velocity.applyQuaternion(this.rotation).addScaledVector(this.velocity, recipe.inheritance);
    }
    const [angle, spin] = [recipe.rotation, recipe.spin].map((range) => MathUtils.degToRad(between(range)));
    this.particles.push({ born: this.time - age, life, recipe, start, velocity, angle, spin, lean: either() });
  }
}
