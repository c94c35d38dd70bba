// Sorts the view's changes into parts to draw and instances to keep at hand, a few milliseconds' worth each frame.
import { Vector3 } from "three";
import type { Id, Node } from "../wire/messages";
import { Listing } from "./listing";
import type { Sorter } from "./looks";
import type { Obstacles } from "./obstacles";
import type { Part } from "./part";
import type { View } from "./view";

const LEAST_SLICE_MILLISECONDS = 12;
/** More than the largest overlay, so that a step of a drag is never shown in pieces. */
const CHANGES_AT_ONCE = 16384;

export const EFFECT_CLASSES = [
  "Decal",
  "Texture",
  "ParticleEmitter",
  "Fire",
  "Smoke",
  "Sparkles",
  "Highlight",
  "Beam",
  "Trail",
  "RopeConstraint",
  "RodConstraint",
  "SpringConstraint",
  "Explosion",
] as const;

const LISTED_CLASSES = [
  ...EFFECT_CLASSES,
  "Humanoid",
  "PointLight",
  "SpotLight",
  "SurfaceLight",
  "Sign",
  "ProximityPrompt",
  "SelectionBox",
  "Handles",
  "ArcHandles",
  "Marker",
  "Lighting",
] as const;
type ListedClass = (typeof LISTED_CLASSES)[number];

export interface Placed {
  readonly node: Node;
  readonly position: Vector3;
  readonly distance: number;
}

export class Scenery {
  readonly obstacles: Obstacles;
  private readonly listed: ReadonlyMap<string, Listing>;
  private readonly listOf = new Map<Id, Listing>();
  /** The listed instances, by their parents. */
  private readonly within = new Map<Id, Set<Id>>();
  private readonly sorter: Sorter;
  private backlog: Float64Array = new Float64Array();

  constructor(
    readonly view: View,
    private readonly drawPart: (id: Id, part: Part | undefined, mayMove?: boolean) => void,
  ) {
    this.obstacles = view.obstacles;
    this.listed = new Map(LISTED_CLASSES.map((name) => [name, new Listing(view.looks)]));
    this.sorter = {
      part: (id, part, mayMove) => this.show(id, part, mayMove),
      other: (id) => this.list(id),
      absent: (id) => this.forget(id),
    };
  }

  get behind(): boolean {
    return this.backlog.length > 0;
  }

  /** Returns whether anything changed. When frames are slow, it works for half a frame, so that it needs few. */
  catchUp(frameSeconds: number): boolean {
    const deadline = performance.now() + Math.max(LEAST_SLICE_MILLISECONDS, (frameSeconds * 1000) / 2);
    if (!this.behind) this.backlog = this.view.takeChanged();
    if (!this.behind) return false;
    do {
      this.view.looks.sort(this.backlog.subarray(0, CHANGES_AT_ONCE), this.sorter);
      this.backlog = this.backlog.subarray(CHANGES_AT_ONCE);
    } while (this.behind && performance.now() < deadline);
    return true;
  }

  /** The instances of a class, as they were at the last `catchUp`. */
  all(className: ListedClass): Iterable<Node> {
    return this.listed.get(className)?.nodes.values() ?? [];
  }

  has(className: ListedClass): boolean {
    return Boolean(this.listed.get(className)?.nodes.size);
  }

  /** A number that grows whenever `all` changes for one of these classes. */
  versionOf(classNames: readonly ListedClass[]): number {
    return classNames.reduce((sum, name) => sum + (this.listed.get(name)?.version ?? 0), 0);
  }

  /** Those of `all` whose parent may reach within `range`, and some others. Ask for one range for each class. */
  around(className: ListedClass, point: Vector3, range: number): Iterable<Node> {
    return this.listed.get(className)?.around(point, range) ?? [];
  }

  /** The instances of a class within `range`, nearest first, each placed at its parent. */
  nearest(className: ListedClass, point: Vector3, range: number): Placed[] {
    const found: Placed[] = [];
    const position = new Vector3();
    for (const node of this.around(className, point, range)) {
      const distance = this.view.looks.centreOf(node.parent, position) ? position.distanceTo(point) : Infinity;
      if (distance <= range) found.push({ node, position: position.clone(), distance });
    }
    return found.sort((a, b) => a.distance - b.distance || a.node.id - b.node.id);
  }

  private show(id: Id, part: Part | undefined, mayMove?: boolean): void {
    this.drawPart(id, part, mayMove);
    const children = this.within.get(id);
    if (children) for (const child of children) this.listOf.get(child)?.wake(child);
  }

  private list(id: Id): void {
    const node = this.view.get(id) as Node;
    const list = this.listed.get(node.className);
    if (!list) return;
    this.leaveParent(id);
    list.put(node);
    this.listOf.set(id, list);
    this.within.set(node.parent, (this.within.get(node.parent) ?? new Set<Id>()).add(id));
  }

  private forget(id: Id): void {
    this.show(id, undefined);
    this.leaveParent(id);
    this.listOf.get(id)?.remove(id);
    this.listOf.delete(id);
  }

  private leaveParent(id: Id): void {
    const parent = this.listOf.get(id)?.nodes.get(id)?.parent ?? 0;
    const siblings = this.within.get(parent);
    if (siblings?.delete(id) && siblings.size === 0) this.within.delete(parent);
  }
}
