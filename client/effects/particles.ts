// Keeps an Emitter for each instance that makes particles, and draws those that are in view.
import { type Camera, type Frustum, MathUtils, Sphere, Vector3 } from "three";
import type { Id, Node } from "../wire/messages";
import type { Box } from "../world/part";
import type { Scenery } from "../world/scenery";
import { Emitter, type Particle } from "./emitter";
import type { Pictures } from "./pictures";
import type { Placing } from "./placing";
import { Edge, type Quads } from "./quads";
import { EMITTER_CLASSES, Facing, recipeOf } from "./recipes";
import { sampleWithin } from "./sequences";

const MOST_EMITTERS = 96;
const MOST_PARTICLES = 6000;
const RANGE_STUDS = 400;
const MOST_REMEMBERED = 4096;

interface Source {
  node: Node;
  readonly emitter: Emitter;
  /** How often Clear had been called when it was last looked at. */
  clears: number;
}

const [top, bottom] = [new Edge(), new Edge()];
const [place, heading, right, up, toEye, turned] = Array.from({ length: 6 }, () => new Vector3());

/** Sets `right` and `up` to the sides of the picture of the particle at `place`. */
function orient(facing: number, camera: Camera): void {
  toEye.subVectors(camera.position, place);
  if (heading.lengthSq() === 0) heading.set(0, 1, 0);
  if (facing === Facing.CameraWorldUp) {
    right.crossVectors(up.set(0, 1, 0), toEye).normalize();
  } else if (facing === Facing.VelocityParallel) {
    up.crossVectors(toEye, right.copy(heading).normalize()).normalize();
  } else if (facing === Facing.VelocityPerpendicular) {
    right.crossVectors(heading.x || heading.z ? up.set(0, 1, 0) : up.set(0, 0, 1), heading).normalize();
    up.crossVectors(heading, right).normalize();
  } else {
    right.setFromMatrixColumn(camera.matrixWorld, 0);
    up.setFromMatrixColumn(camera.matrixWorld, 1);
  }
}

export class Particles {
  private sources = new Map<Id, Source>();
  private shown: { emitter: Emitter; box: Box; distance: number }[] = [];
  /** How many particles Emit had asked of each. It outlasts an emitter's time out of the workspace. */
  private readonly emitted = new Map<Id, number>();
  /** A change can make a whole emitter's particles, so only so many do in one frame. */
  private changesLeft = 0;
  private version = 0;

  constructor(
    private readonly scenery: Scenery,
    private readonly placing: Placing,
    private readonly pictures: Pictures,
    private readonly quads: Quads,
  ) {}

  /** Takes in changes to the emitters. While the player `isArriving`, what Emit has asked for is long past. */
  catchUp(now: number, eye: Vector3, isArriving: boolean): void {
    const [before, version] = [this.sources, this.scenery.versionOf(EMITTER_CLASSES)];
    if (version === this.version) return;
    this.version = version;
    this.changesLeft = MOST_EMITTERS;
    this.sources = new Map();
    for (const className of EMITTER_CLASSES)
      for (const node of this.scenery.all(className)) {
        const known = before.get(node.id);
        const source = known ?? { node, emitter: new Emitter(recipeOf(node), now), clears: 0 };
        if (known?.node !== node) this.takeChange(source, node, now, isArriving ? undefined : eye);
        this.sources.set(node.id, source);
      }
    if (this.emitted.size <= this.sources.size + MOST_REMEMBERED) return;
    for (const id of this.emitted.keys()) if (!this.sources.has(id)) this.emitted.delete(id);
  }

  /** Picks the nearest emitters whose particles may be in view. */
  choose(now: number, eye: Vector3, frustum: Frustum): void {
    const sphere = new Sphere();
    const unseen = new Set(this.shown.map(({ emitter }) => emitter));
    this.shown = [];
    for (const node of EMITTER_CLASSES.flatMap((name) => [...this.scenery.around(name, eye, RANGE_STUDS)])) {
      const { emitter } = this.sources.get(node.id) as Source;
      unseen.delete(emitter);
      const box = emitter.isAlive(now) ? this.boxNear(node, eye) : undefined;
      if (box && frustum.intersectsSphere(sphere.set(place.fromArray(box.position), emitter.reach(box))))
        this.shown.push({ emitter, box, distance: place.distanceTo(eye) });
      else emitter.rest();
    }
    for (const emitter of unseen) emitter.rest();
    for (const { emitter } of this.shown.sort((a, b) => a.distance - b.distance).splice(MOST_EMITTERS)) emitter.rest();
  }

  /** Returns whether there will be more to draw in the next frame. */
  draw(now: number, camera: Camera): boolean {
    let left = MOST_PARTICLES;
    for (const { emitter, box } of this.shown) {
      if (left <= 0) {
        emitter.rest();
        continue;
      }
      emitter.advance(now, box);
      const texture = this.pictures.get(emitter.recipe.texture) ?? emitter.recipe.standIn;
      for (const particle of emitter.particles) {
        if (left-- <= 0) break;
        this.shape(emitter, particle, camera);
        this.quads.add(texture, top, bottom);
      }
    }
    return this.shown.some(({ emitter }) => emitter.recipe.timeScale > 0 && emitter.isAlive(now));
  }

  /** The box of its part or Attachment, if that is within range. */
  private boxNear({ parent }: Node, eye: Vector3): Box | undefined {
    const box = this.placing.boxOf(parent);
    return box && place.fromArray(box.position).distanceTo(eye) < RANGE_STUDS + Math.max(...box.size) / 2
      ? box
      : undefined;
  }

  /** A burst is shown only near an `eye`. */
  private takeChange(source: Source, node: Node, now: number, eye: Vector3 | undefined): void {
    const { emitter } = source;
    const { emitted, clears } = this.scenery.view.looks.callsOf(node.id);
    const burst = emitted - (this.emitted.get(node.id) ?? 0);
    const near = eye && (burst > 0 || emitter.particles.length > 0) ? this.boxNear(node, eye) : undefined;
    const box = near && this.changesLeft-- > 0 ? near : undefined;
    if (box) emitter.advance(now, box);
    emitter.change(recipeOf(node), now);
    if (clears !== source.clears) emitter.particles = [];
    if (box && burst > 0) emitter.burst(burst);
    if (emitted > 0) this.emitted.set(node.id, emitted);
    Object.assign(source, { node, clears });
  }

  /** Sets `top` and `bottom` to the particle's edges. */
  private shape(emitter: Emitter, particle: Particle, camera: Camera): void {
    const { recipe } = emitter;
    const age = emitter.time - particle.born;
    const [share, angle] = [age / particle.life, particle.angle + particle.spin * age];
    emitter.locate(particle, place, heading);
    orient(recipe.facing, camera);
    const nearer = Math.min(recipe.zOffset / toEye.length(), 0.9);
    const half = Math.max(sampleWithin(recipe.size, share, particle.lean), 0) * (1 - nearer);
    const squash = MathUtils.clamp(sampleWithin(recipe.squash, share, particle.lean), -3, 3);
    const stretch = squash > 0 ? 1 + squash : 1 / (1 - squash);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    place.addScaledVector(toEye, nearer);
    top.reach
      .copy(right)
      .multiplyScalar(cos)
      .addScaledVector(up, -sin)
      .multiplyScalar(half / stretch);
    turned
      .copy(up)
      .multiplyScalar(cos)
      .addScaledVector(right, sin)
      .multiplyScalar(half * stretch);
    top.centre.addVectors(place, turned);
    bottom.centre.subVectors(place, turned);
    bottom.reach.copy(top.reach);
    bottom.v = 1;
    this.quads.tint(top, recipe, share, sampleWithin(recipe.transparency, share, particle.lean));
    bottom.tint.copy(top.tint);
  }
}
