// Draws the scenery: its parts, and the lights, signs, figures, effects and outlines that go with them.
import { Chunks } from "./draw/chunks";
import { Crowd, type Self } from "./draw/crowd";
import { Effects } from "./draw/effects";
import { Outlines } from "./draw/outlines";
import { Signs } from "./draw/signs";
import type { Stage } from "./draw/stage";
import type { Id } from "./wire/messages";
import { numberOf } from "./world/properties";
import { Scenery } from "./world/scenery";
import type { View } from "./world/view";

export class Picture {
  readonly scenery: Scenery;
  readonly chunks: Chunks;
  readonly effects: Effects;
  readonly crowd: Crowd;
  private readonly signs: Signs;
  private readonly outlines: Outlines;
  private selection: readonly Id[] = [];
  private outdated = true;
  private gliding = false;

  constructor(
    private readonly stage: Stage,
    view: View,
    wake: () => void,
  ) {
    this.chunks = new Chunks(stage);
    this.scenery = new Scenery(view, (id, part, mayMove) => {
      this.chunks.set(id, part, mayMove);
      this.effects.visuals?.notePart(id);
    });
    this.crowd = new Crowd(stage, this.scenery);
    this.signs = new Signs(stage, this.scenery);
    const redraw = () => {
      this.invalidate();
      wake();
    };
    this.outlines = new Outlines(stage, this.scenery, redraw);
    this.effects = new Effects({
      stage,
      scenery: this.scenery,
      crowd: this.crowd,
      redraw,
    });
  }

  select(ids: readonly Id[]): void {
    this.selection = ids;
    this.invalidate();
  }

  /** Counts the selected instances and all that is inside them. */
  selectedCount(): number {
    const ids = [...this.selection];
    for (const id of ids) for (const child of this.scenery.view.children(id)) ids.push(child);
    return ids.length;
  }

  invalidate(): void {
    this.outdated = true;
  }

  catchUp(frameSeconds: number, isLoading: boolean): void {
    this.gliding = this.scenery.view.glide(performance.now() / 1000);
    if (this.scenery.catchUp(frameSeconds)) this.invalidate();
    this.effects.noteLoading(isLoading);
  }

  /** Draws if anything looks different. Returns whether it did, or has gliding parts to draw in the next frame. */
  draw(self: Self, cameraMoved: boolean, seconds: number): boolean {
    const { stage, scenery } = this;
    const animated = this.crowd.update(self, seconds);
    const hasChanged = this.outdated || cameraMoved || animated;
    if (!hasChanged && !this.effects.visuals?.isAnimated) return this.gliding;
    if (this.outdated) this.outlines.update(this.selection);
    this.outdated = false;
    for (const lighting of scenery.all("Lighting")) stage.light.setHour(numberOf(lighting, "ClockTime"));
    stage.light.lamps.update(scenery, self.position);
    this.signs.update(self.position);
    this.effects.update(self.position, hasChanged);
    stage.render(self.position);
    return true;
  }
}
