// The world's parts, batched by place, shape and kind, so that a view draws few calls and skips what is behind it.
import type { Id } from "../wire/messages";
import { isTruss, type Part } from "../world/part";
import { Batch } from "./batch";
import type { Stage } from "./stage";

const CHUNK_STUDS = 256;

const chunkOf = (studs: number) => Math.round(studs / CHUNK_STUDS) & 255;
const casts = (part: Part) => part.castsShadow && part.opacity === 1;
const CASTS_BIT = 1;

function keyOf(part: Part): number {
  const [x, y, z] = part.position;
  const place = (chunkOf(x) << 16) | (chunkOf(y) << 8) | chunkOf(z);
  return (place << 6) | (part.shape << 2) | (Number(part.opacity < 1) << 1) | (casts(part) ? CASTS_BIT : 0);
}

/** What batches need of the stage, which is nothing that takes a screen. */
export interface BatchStage extends Pick<Stage, "add"> {
  surfaces: Pick<Stage["surfaces"], "for">;
  shadows: Pick<Stage["shadows"], "invalidate">;
}

export class Chunks {
  private readonly batches = new Map<number, Batch>();
  private readonly keys = new Map<Id, number>();

  constructor(private readonly stage: BatchStage) {}

  get partCount(): number {
    return this.keys.size;
  }

  set(id: Id, part: Part | undefined): void {
    const before = this.keys.get(id);
    const key = part && part.opacity > 0 ? keyOf(part) : undefined;
    if (before !== undefined && before !== key) this.remove(id, before);
    if (!part || key === undefined) return;
    (this.batches.get(key) ?? this.open(key, part)).put(id, part);
    this.keys.set(id, key);
    if (key & CASTS_BIT) this.stage.shadows.invalidate();
  }

  private open(key: number, part: Part): Batch {
    const batch = new Batch(part.shape, this.stage.surfaces.for(part.shape, part.opacity < 1));
    this.stage.add(batch.mesh, casts(part), isTruss(part.shape));
    this.batches.set(key, batch);
    return batch;
  }

  private remove(id: Id, key: number): void {
    const batch = this.batches.get(key) as Batch;
    batch.remove(id);
    this.keys.delete(id);
    if (key & CASTS_BIT) this.stage.shadows.invalidate();
    if (batch.count > 0) return;
    batch.dispose();
    this.batches.delete(key);
  }
}
