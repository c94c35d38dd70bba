// The parts of held Tools. They are drawn with the figures and not with the scenery, so that they stay in the hand.
import { Quaternion, Vector3 } from "three";
import type { Part } from "../world/part";
import { Batch } from "./batch";
import type { Stage } from "./stage";

export class HeldParts {
  /** By shape, and by whether they are clear. */
  private readonly batches = new Map<string, Batch>();

  constructor(private readonly stage: Stage) {}

  get count(): number {
    return [...this.batches.values()].reduce((sum, batch) => sum + batch.count, 0);
  }

  clear(): void {
    for (const batch of this.batches.values()) batch.clear();
  }

  /** Takes parts that are posed relative to the hand. */
  add(parts: readonly Part[], hand: Vector3, facing: Quaternion): void {
    for (const part of parts) {
      const position = new Vector3(...part.position).applyQuaternion(facing).add(hand).toArray();
      const rotation = new Quaternion(...part.rotation).premultiply(facing).toArray();
      if (part.opacity > 0) this.batchFor(part.shape, part.opacity < 1).add({ ...part, position, rotation });
    }
  }

  private batchFor(shape: number, isClear: boolean): Batch {
    const key = `${shape} ${isClear}`;
    const known = this.batches.get(key);
    if (known) return known;
    const batch = new Batch(shape, this.stage.surfaces.for(shape, isClear));
    this.stage.add(batch.mesh, !isClear);
    this.batches.set(key, batch);
    return batch;
  }
}
