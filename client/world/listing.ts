// The instances of one class. It remembers which are far from the player, so that a frame need not look at those.
import { Vector3 } from "three";
import type { Id, Node } from "../wire/messages";
import type { Looks } from "./looks";
import { reachOf } from "./part";

/** How far the point may go before all are looked at again. */
const SLACK_STUDS = 64;
/** All are also looked at again once the candidates have doubled, and grown by this many more. */
const SPARE_CANDIDATES = 64;

const centre = new Vector3();

export class Listing {
  readonly nodes = new Map<Id, Node>();
  /** It grows whenever `nodes` changes. */
  version = 0;
  /** All but those that were found to be on a far part, which has not changed since. */
  private readonly candidates = new Map<Id, Node>();
  private readonly sortedAt = new Vector3();
  private sortedRange = -Infinity;
  private mostCandidates = 0;

  constructor(private readonly looks: Looks) {}

  put(node: Node): void {
    this.nodes.set(node.id, node);
    this.version++;
    this.wake(node.id);
  }

  remove(id: Id): void {
    this.nodes.delete(id);
    this.version++;
    this.candidates.delete(id);
  }

  /** Call it when the instance's parent has changed in any way. */
  wake(id: Id): void {
    this.candidates.set(id, this.nodes.get(id) as Node);
    if (this.candidates.size > this.mostCandidates) this.sortedRange = -Infinity;
  }

  /** Every instance whose parent may reach within the range, and some others. */
  around(point: Vector3, range: number): Iterable<Node> {
    if (point.distanceTo(this.sortedAt) + range > this.sortedRange) this.sort(point, range + SLACK_STUDS);
    return this.candidates.values();
  }

  private sort(point: Vector3, range: number): void {
    this.sortedAt.copy(point);
    this.sortedRange = range;
    this.candidates.clear();
    for (const node of this.nodes.values()) if (!this.isOnFarPart(node.parent)) this.candidates.set(node.id, node);
    this.mostCandidates = 2 * this.candidates.size + SPARE_CANDIDATES;
  }

  /** A model, an Attachment and what a character wears all move with no news of their own. */
  private isOnFarPart(parent: Id): boolean {
    const box = this.looks.isPlainPart(parent) && this.looks.holderAt(parent);
    return box ? centre.fromArray(box.position).distanceTo(this.sortedAt) - reachOf(box) > this.sortedRange : false;
  }
}
