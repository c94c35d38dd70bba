// Stands for effects/visuals.ts, and loads it once the world has something for it to draw.
import type { Vector3 } from "three";
import type { Surroundings, Visuals } from "../effects/visuals";
import { loadPart } from "../parts";
import { EFFECT_CLASSES } from "../world/scenery";

export class Effects {
  visuals: Visuals | undefined;
  private isWanted = false;
  /** Whether the changes that are waiting are the world as the player found it, and not news. */
  private areChangesOld = true;
  private willBeOld = true;

  constructor(private readonly surroundings: Surroundings) {}

  /** Call it in each frame, once the scenery has caught up. */
  noteLoading(isLoading: boolean): void {
    const isOld = isLoading || this.willBeOld;
    this.willBeOld = isLoading || (isOld && this.surroundings.scenery.behind);
    if (this.visuals || !this.isWanted) this.areChangesOld = isOld;
  }

  /** Call it before each rendering. */
  update(focus: Vector3, hasChanged: boolean): void {
    if (hasChanged) this.visuals?.catchUp(focus, this.areChangesOld);
    this.visuals?.update();
    if (!this.isWanted && EFFECT_CLASSES.some((name) => this.surroundings.scenery.has(name))) this.load(focus);
  }

  private async load(focus: Vector3): Promise<void> {
    this.isWanted = true;
    const part = await loadPart(() => import("../effects/visuals"));
    this.visuals = new part.Visuals(this.surroundings);
    this.visuals.catchUp(focus, this.areChangesOld);
    this.surroundings.redraw();
  }
}
