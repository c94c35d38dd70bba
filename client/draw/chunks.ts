// The world's parts, batched by place, shape and kind, so that a view draws few calls and skips what is behind it.
// Those that may move are kept apart, so that a move uploads little, and leaves the shadows of the rest as they are.
import type { Id } from "../wire/messages";
import { isTruss, type Part } from "../world/part";
import { Batch } from "./batch";
import type { District } from "./districts";
import { casterLayer } from "./shadows";
import type { Stage } from "./stage";

const CHUNK_STUDS = 256;

const chunkOf = (studs: number) => Math.round(studs / CHUNK_STUDS) & 255;
const casts = (part: Part) => part.castsShadow && part.opacity === 1;
const CASTS_BIT = 1;
const MOVES_BIT = 2;
/** A key without these bits, which tell the kinds of part apart, is that of its district. */
const KIND_BITS = 0b1111101;

const districtOf = (batch: Batch) => batch.mesh.parent as District;

function keyOf(part: Part, mayMove: boolean): number {
  const { 0: x, 1: y, 2: z } = part.position;
  const place = (chunkOf(x) << 16) | (chunkOf(y) << 8) | chunkOf(z);
  const bits = (mayMove ? MOVES_BIT : 0) | (casts(part) ? CASTS_BIT : 0);
  return (place << 7) | (part.shape << 3) | (Number(part.opacity < 1) << 2) | bits;
}

/** What batches need of the stage, which is nothing that takes a screen. */
export interface BatchStage extends Pick<Stage, "districts"> {
  surfaces: Pick<Stage["surfaces"], "for">;
  shadows: Pick<Stage["shadows"], "invalidate">;
}

export class Chunks {
  private readonly batches = new Map<number, Batch>();
  private readonly districts = new Map<number, District>();
  private readonly keys = new Map<Id, number>();

  constructor(private readonly stage: BatchStage) {}

  get partCount(): number {
    return this.keys.size;
  }

  set(id: Id, part: Part | undefined, mayMove = false): void {
    const before = this.keys.get(id);
    const key = part && part.opacity > 0 ? keyOf(part, mayMove) : undefined;
    if (before !== undefined && before !== key) this.remove(id, before);
    if (!part || key === undefined) return;
    const batch = this.batches.get(key) ?? this.open(key, part);
    batch.put(id, part);
    districtOf(batch).note(batch);
    if (before !== key) this.keys.set(id, key);
    if (key & CASTS_BIT) this.stage.shadows.invalidate(mayMove);
  }

  private open(key: number, part: Part): Batch {
    const batch = new Batch(part.shape, this.stage.surfaces.for(part.shape, part.opacity < 1));
    const mayMove = (key & MOVES_BIT) !== 0;
    if (casts(part)) batch.mesh.layers.enable(casterLayer(isTruss(part.shape), mayMove));
    const district = this.districts.get(key & ~KIND_BITS) ?? this.stage.districts.open(mayMove);
    district.hold(batch);
    this.districts.set(key & ~KIND_BITS, district);
    this.batches.set(key, batch);
    return batch;
  }

  private remove(id: Id, key: number): void {
    const batch = this.batches.get(key) as Batch;
    const district = districtOf(batch);
    batch.remove(id);
    district.note(batch);
    this.keys.delete(id);
    if (key & CASTS_BIT) this.stage.shadows.invalidate((key & MOVES_BIT) !== 0);
    if (batch.count > 0) return;
    batch.dispose();
    this.batches.delete(key);
    if (district.children.length > 0) return;
    district.removeFromParent();
    this.districts.delete(key & ~KIND_BITS);
  }
}
