// Sorts the View's changes into what the page draws and bumps into, a few milliseconds' worth each frame.
import { Vector3 } from "three";
import type { Id, Node, Vec3, View } from "../wire/messages";
import { boundsOf } from "./bounds";
import { Obstacles } from "./obstacles";
import { isPart, type Part, readPart } from "./part";
import { findChild, flagOf, poseOf, referent } from "./properties";

const LEAST_SLICE_MILLISECONDS = 12;
const CHANGES_PER_CLOCK_READ = 256;

const LISTED_CLASSES = [
  "Humanoid",
  "PointLight",
  "Sign",
  "ProximityPrompt",
  "SelectionBox",
  "Handles",
  "ArcHandles",
  "Lighting",
] as const;
type ListedClass = (typeof LISTED_CLASSES)[number];

export interface Placed {
  readonly node: Node;
  readonly position: Vector3;
  readonly distance: number;
}

const isRoot = (node: Node) => node.properties.Name === "HumanoidRootPart" && isPart(node);
const isHumanoid = (node: Node) => node.className === "Humanoid";

export class Scenery {
  readonly obstacles = new Obstacles();
  private readonly listed = new Map<string, Set<Id>>(LISTED_CLASSES.map((name) => [name, new Set()]));
  private readonly listOf = new Map<Id, Set<Id>>();
  /** For each Humanoid, the root that its figure replaces. */
  private readonly roots = new Map<Id, Id>();
  private backlog: Id[] = [];
  private done = 0;

  constructor(
    readonly view: View,
    private readonly drawPart: (id: Id, part: Part | undefined) => void,
  ) {}

  get behind(): boolean {
    return this.done < this.backlog.length;
  }

  /** Returns whether anything changed. When frames are slow, it works for half a frame, so that it needs few. */
  catchUp(frameSeconds: number): boolean {
    if (!this.behind) [this.backlog, this.done] = [[], 0];
    for (const id of this.view.takeChanged()) this.backlog.push(id);
    const changed = this.behind;
    const deadline = performance.now() + Math.max(LEAST_SLICE_MILLISECONDS, (frameSeconds * 1000) / 2);
    while (this.behind) {
      this.refresh(this.backlog[this.done++] as Id);
      if (this.done % CHANGES_PER_CLOCK_READ === 0 && performance.now() > deadline) break;
    }
    return changed;
  }

  *all(className: ListedClass): Iterable<Node> {
    for (const id of this.listed.get(className) ?? []) {
      const node = this.view.get(id);
      if (node) yield node;
    }
  }

  /** The instances of a class within `range`, nearest first, each placed at its parent. */
  nearest(className: ListedClass, point: Vector3, range: number): Placed[] {
    const found: Placed[] = [];
    const position = new Vector3();
    for (const node of this.all(className)) {
      const centre = this.centreOf(node.parent);
      const distance = centre ? position.fromArray(centre).distanceTo(point) : Infinity;
      if (distance <= range) found.push({ node, position: position.clone(), distance });
    }
    return found.sort((a, b) => a.distance - b.distance);
  }

  isWithin(id: Id, ancestor: Id): boolean {
    for (let node = this.view.get(id); node; node = this.view.get(node.parent)) if (node.id === ancestor) return true;
    return false;
  }

  humanoidOf(model: Id): Node | undefined {
    return findChild(this.view, model, isHumanoid);
  }

  rootOf(humanoid: Node): Node | undefined {
    const root = this.roots.get(humanoid.id);
    return root === undefined ? undefined : this.view.get(root);
  }

  private centreOf(id: Id): Vec3 | undefined {
    const node = this.view.get(id);
    if (!node || isPart(node)) return node && poseOf(node, "CFrame")?.position;
    return boundsOf(this.view, referent(this.view, node, "PrimaryPart") ?? node)?.position;
  }

  private refresh(id: Id): void {
    const node = this.view.get(id);
    if (node && isPart(node)) this.refreshPart(node);
    else if (node) this.list(node);
    else this.forget(id);
  }

  private refreshPart(node: Node): void {
    const humanoid = isRoot(node) ? this.humanoidOf(node.parent) : undefined;
    if (humanoid) this.roots.set(humanoid.id, node.id);
    // A part without a parent is here only for a window's preview.
    const part = humanoid || node.parent === 0 ? undefined : readPart(node);
    const solid = flagOf(node, "CanCollide") && !this.view.isPrivate(node.id);
    this.drawPart(node.id, part);
    this.obstacles.set(node.id, solid ? part : undefined);
  }

  private list(node: Node): void {
    const list = this.listed.get(node.className);
    if (list) this.listOf.set(node.id, list.add(node.id));
    const root = isHumanoid(node) ? findChild(this.view, node.parent, isRoot) : undefined;
    if (root) this.refreshPart(root);
  }

  private forget(id: Id): void {
    this.drawPart(id, undefined);
    this.obstacles.set(id, undefined);
    this.listOf.get(id)?.delete(id);
    this.listOf.delete(id);
    const root = this.roots.get(id);
    this.roots.delete(id);
    if (root !== undefined) this.refresh(root);
  }
}
