import {
  Box3,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  Sphere,
  Vector3,
} from "three";
import type { Id } from "../wire/messages";
import { type Part, reachOf } from "../world/part";
import { finishOf } from "./finishes";
import { geometryOf } from "./shapes";

/** An instance's attributes, four floats each. */
const ATTRIBUTES = ["centreAndLayer", "rotation", "sizeAndGloss", "paint"];
const STRIDE = ATTRIBUTES.length * 4;
const FIRST_CAPACITY = 16;

const corner = new Vector3();

/** Parts of one shape that are drawn in one call. Putting or removing one uploads that one alone. */
export class Batch {
  readonly mesh: Mesh<InstancedBufferGeometry, Material>;
  /** It holds every part that has been put since the last `clear`. */
  readonly bounds = new Box3();
  private buffer = new InstancedInterleavedBuffer(new Float32Array(FIRST_CAPACITY * STRIDE), STRIDE);
  private readonly slots = new Map<Id, number>();
  private readonly ids: Id[] = [];
  private readonly sphere = new Sphere();

  constructor(
    private readonly shape: number,
    material: Material,
  ) {
    this.mesh = new Mesh(this.makeGeometry(), material);
    this.mesh.matrixAutoUpdate = false;
    this.recount();
  }

  get count(): number {
    return this.ids.length;
  }

  put(id: Id, part: Part): void {
    let slot = this.slots.get(id);
    if (slot === undefined) {
      slot = this.append(id);
      this.slots.set(id, slot);
    }
    this.write(slot, part);
  }

  /** For batches that are cleared and filled again. */
  add(part: Part): void {
    this.write(this.append(0), part);
  }

  remove(id: Id): void {
    const slot = this.slots.get(id);
    if (slot === undefined) return;
    this.slots.delete(id);
    const last = this.ids.pop() as Id;
    if (last !== id) {
      this.buffer.array.copyWithin(slot * STRIDE, this.count * STRIDE, (this.count + 1) * STRIDE);
      this.ids[slot] = last;
      this.slots.set(last, slot);
      this.touch(slot);
    }
    this.recount();
  }

  clear(): void {
    this.ids.length = 0;
    this.slots.clear();
    this.bounds.makeEmpty();
    this.recount();
  }

  dispose(): void {
    this.mesh.removeFromParent().geometry.dispose();
  }

  private write(slot: number, part: Part): void {
    const { layer, gloss } = finishOf(part.material);
    const { position, rotation, size, color } = part;
    const floats = this.buffer.array;
    const start = slot * STRIDE;
    for (let i = 0; i < 3; i++) {
      floats[start + i] = position[i] as number;
      floats[start + 4 + i] = rotation[i] as number;
      floats[start + 8 + i] = size[i] as number;
      floats[start + 12 + i] = ((color >> (16 - 8 * i)) & 255) / 255;
    }
    floats[start + 3] = layer;
    floats[start + 7] = rotation[3];
    floats[start + 11] = gloss;
    floats[start + 15] = part.opacity;
    this.touch(slot);
    this.enclose(part);
  }

  private append(id: Id): number {
    if (this.count === this.buffer.count) this.grow();
    const slot = this.ids.push(id) - 1;
    this.recount();
    return slot;
  }

  private grow(): void {
    const floats = new Float32Array(this.buffer.array.length * 2);
    floats.set(this.buffer.array);
    this.buffer = new InstancedInterleavedBuffer(floats, STRIDE);
    this.mesh.geometry.dispose();
    this.mesh.geometry = this.makeGeometry();
  }

  private makeGeometry(): InstancedBufferGeometry {
    const geometry = new InstancedBufferGeometry();
    const { index, attributes } = geometryOf(this.shape);
    // These are copies, because disposing of a geometry frees its attributes.
    geometry.setIndex(index?.clone() ?? null);
    for (const [name, attribute] of Object.entries(attributes)) geometry.setAttribute(name, attribute.clone());
    for (const [i, name] of ATTRIBUTES.entries())
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, i * 4));
    geometry.boundingSphere = this.sphere;
    return geometry;
  }

  private recount(): void {
    this.mesh.geometry.instanceCount = this.count;
    this.mesh.visible = this.count > 0;
  }

  /** Widens the one range that awaits upload. */
  private touch(slot: number): void {
    const start = slot * STRIDE;
    const range = this.buffer.updateRanges[0];
    if (range) {
      const end = Math.max(range.start + range.count, start + STRIDE);
      range.start = Math.min(range.start, start);
      range.count = end - range.start;
    } else this.buffer.addUpdateRange(start, STRIDE);
    this.buffer.needsUpdate = true;
  }

  private enclose(part: Part): void {
    const { min, max } = this.bounds;
    const reach = reachOf(part);
    const { 0: x, 1: y, 2: z } = part.position;
    if (Math.min(x - min.x, y - min.y, z - min.z, max.x - x, max.y - y, max.z - z) >= reach) return;
    this.bounds.expandByPoint(corner.fromArray(part.position).addScalar(reach));
    this.bounds.expandByPoint(corner.addScalar(-2 * reach)).getBoundingSphere(this.sphere);
  }
}
