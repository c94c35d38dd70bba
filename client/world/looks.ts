// Where things are and how they look, as runtime/page/looks.c gives it. This is far quicker than building Nodes.
import type { Vector3 } from "three";
import type { Id } from "../wire/messages";
import { floatIndex, PageBuffer } from "./buffer";
import { type Box, boxAt, type Part, partAt } from "./part";

/** Each but the last five returns the address of floats, or 0. */
interface Exports {
  looks_rows(): number;
  looks_part(id: Id): number;
  looks_bounds(id: Id): number;
  looks_centre(id: Id): number;
  looks_holder(id: Id): number;
  looks_from_root(id: Id): number;
  looks_wearer(id: Id): Id;
  looks_root(model: Id): Id;
  looks_is_plain_part(id: Id): number;
  looks_holds_more(id: Id, most: number): number;
  looks_calls(id: Id, ofClear: boolean): number;
}

const RowKind = { absent: 0, other: 1, part: 2, movingPart: 3, figure: 4 } as const;
const ROW_FLOATS = 16;

/** Each id goes to one of these. A character's root part counts as absent, since a figure is drawn in its place. */
export interface Sorter {
  /** `mayMove` says that it is loose or in motion. */
  part(id: Id, part: Part, mayMove: boolean): void;
  other(id: Id): void;
  absent(id: Id): void;
}

export class Looks {
  private readonly exports: Exports;
  private readonly buffer: PageBuffer;

  constructor(instance: WebAssembly.Instance) {
    this.exports = instance.exports as unknown as Exports;
    this.buffer = new PageBuffer(instance);
  }

  /** Reads many instances in one call. */
  sort(ids: Float64Array, sorter: Sorter): void {
    this.buffer.fill(ids);
    const first = floatIndex(this.exports.looks_rows());
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i] as Id;
      const floats = this.buffer.floats();
      const start = first + i * ROW_FLOATS;
      const mayMove = floats[start] === RowKind.movingPart;
      if (floats[start] === RowKind.part || mayMove) sorter.part(id, partAt(floats, start + 1), mayMove);
      else if (floats[start] === RowKind.other) sorter.other(id);
      else sorter.absent(id);
    }
  }

  part(id: Id): Part | undefined {
    const address = this.exports.looks_part(id);
    return address ? partAt(this.buffer.floats(), floatIndex(address)) : undefined;
  }

  /** A part's box, or the box of a model's parts along its pivot's axes. */
  boundsOf(id: Id): Box | undefined {
    const address = this.exports.looks_bounds(id);
    return address ? boxAt(this.buffer.floats(), floatIndex(address)) : undefined;
  }

  /** Whether it is a part that is drawn by itself, so that every move of it is among the view's changes. */
  isPlainPart(id: Id): boolean {
    return this.exports.looks_is_plain_part(id) !== 0;
  }

  /** Whether the instance has more descendants than that. */
  holdsMore(id: Id, most: number): boolean {
    return this.exports.looks_holds_more(id, most) !== 0;
  }

  /** The box of a part, or of an Attachment, which has no size. */
  holderAt(id: Id): Box | undefined {
    const address = this.exports.looks_holder(id);
    return address ? boxAt(this.buffer.floats(), floatIndex(address)) : undefined;
  }

  /** The character whose figure draws this part, or the part that this Attachment is on; or 0. */
  wearerOf(id: Id): Id {
    return this.exports.looks_wearer(id);
  }

  /** The pose, relative to the character's root, of something that has a wearer. */
  fromRoot(id: Id): Box {
    const address = this.exports.looks_from_root(id);
    return boxAt(this.buffer.floats(), floatIndex(address));
  }

  /** How many particles Emit has asked of the instance, and how often its Clear has been called. */
  callsOf(id: Id): { emitted: number; clears: number } {
    return { emitted: this.exports.looks_calls(id, false), clears: this.exports.looks_calls(id, true) };
  }

  /** Finds the centre of a part, of a model's PrimaryPart, or else of the bounds. Returns whether there is one. */
  centreOf(id: Id, centre: Vector3): boolean {
    const address = this.exports.looks_centre(id);
    if (address) centre.fromArray(this.buffer.floats(), floatIndex(address));
    return address !== 0;
  }

  /** The part in whose place a character's figure is drawn, or 0. */
  rootOf(model: Id): Id {
    return this.exports.looks_root(model);
  }
}
