// Draws decals, particles, beams, trails, ropes, explosions and highlights.
// This part of the page is loaded when a world first has one.
import { Frustum, Matrix4, type Vector3 } from "three";
import type { Crowd } from "../draw/crowd";
import type { Stage } from "../draw/stage";
import type { Id } from "../wire/messages";
import type { Scenery } from "../world/scenery";
import { Cords } from "./cords";
import { Decals } from "./decals";
import { Fireballs } from "./fireballs";
import { Highlights } from "./highlights";
import { Particles } from "./particles";
import { Pictures } from "./pictures";
import { Placing } from "./placing";
import { Quads } from "./quads";
import { Ribbons } from "./ribbons";

export interface Surroundings {
  readonly stage: Stage;
  readonly scenery: Scenery;
  readonly crowd: Crowd;
  /** Asks for a frame. */
  readonly redraw: () => void;
}

export class Visuals {
  /** Whether the next frame will look different even if nothing else changes. */
  isAnimated = false;
  private readonly stage: Stage;
  private readonly pictures: Pictures;
  private readonly quads: Quads;
  private readonly decals: Decals;
  private readonly particles: Particles;
  private readonly ribbons: Ribbons;
  private readonly cords: Cords;
  private readonly fireballs: Fireballs;
  private readonly highlights: Highlights;

  constructor({ stage, scenery, crowd, redraw }: Surroundings) {
    const placing = new Placing(scenery.view.looks, crowd);
    this.stage = stage;
    this.pictures = new Pictures(scenery.view.media, redraw);
    this.quads = new Quads(stage);
    this.decals = new Decals(stage, scenery, placing, this.pictures);
    this.particles = new Particles(scenery, placing, this.pictures, this.quads);
    this.ribbons = new Ribbons(scenery, placing, this.pictures, this.quads);
    this.cords = new Cords(scenery, placing, this.quads);
    this.fireballs = new Fireballs(scenery, this.quads);
    this.highlights = new Highlights(stage, scenery, placing, crowd);
    scenery.view.media.onChange(redraw);
  }

  notePart(id: Id): void {
    this.decals.notePart(id);
  }

  /** Call it before `update` when the world, a figure or the camera has changed. */
  catchUp(focus: Vector3, isArriving: boolean): void {
    const { camera } = this.stage;
    const now = performance.now() / 1000;
    camera.updateMatrixWorld();
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    this.pictures.nextFrame();
    this.decals.update(focus);
    this.highlights.update();
    this.particles.catchUp(now, camera.position, isArriving);
    this.particles.choose(now, camera.position, frustum);
    this.ribbons.choose(now, camera.position, frustum);
    this.cords.choose(camera.position);
    this.fireballs.catchUp(now);
  }

  /** Moves on to the present. Call it before each rendering. */
  update(): void {
    const { camera } = this.stage;
    const now = performance.now() / 1000;
    this.quads.begin();
    this.cords.draw(camera.position);
    const haveFireballsMore = this.fireballs.draw(now, camera);
    const haveRibbonsMore = this.ribbons.draw(now, camera.position);
    this.isAnimated = this.particles.draw(now, camera) || haveRibbonsMore || haveFireballsMore;
    this.quads.finish();
  }
}
