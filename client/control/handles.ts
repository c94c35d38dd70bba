// Shows the tools' Handles, ArcHandles and Markers and every adornment's Readout, and reports drags to the runtime.
// It takes no events itself: the pointer asks which grip is nearest, so one that is drawn over another cannot hide it.
import { Vector2, Vector3 } from "three";
import type { Stage } from "../draw/stage";
import { cssColor, overlay, svg } from "../ui/dom";
import { Labels } from "../ui/labels";
import type { Id, Input, Node, Vec3 } from "../wire/messages";
import type { Box } from "../world/part";
import { flagOf, numberOf, referenceOf, textOf } from "../world/properties";
import type { Scenery } from "../world/scenery";
import { ArcGrip, FaceGrip, type Grip, type Pull } from "./grips";

/** Adornment.Color3 when nothing has set it. */
const UNCOLORED = 0x0d69ac;
const MOVEMENT_STYLE = 1;
const READOUT_LIFT = new Vector2(0, -22);

interface Shown {
  readonly grip: Grip;
  readonly owner: Id;
  /** A NormalId or an Axis. */
  readonly part: number;
  box: Box;
}

interface Drag {
  readonly shown: Shown;
  readonly pull: Pull;
  place: Vector2;
  amount: number;
}

const bitsOf = (mask: number) => [0, 1, 2, 3, 4, 5].filter((bit) => mask & (1 << bit));

export class Handles {
  private readonly layer = overlay.appendChild(svg("svg", { class: "handles" }));
  private readonly markers = this.layer.appendChild(svg("g", { class: "markers" }));
  private readonly readouts = new Labels("readout");
  private shown = new Map<string, Shown>();
  private drag: Drag | undefined;
  private hovered: [place: Vector2 | undefined, reach: number] = [undefined, 0];

  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
    private readonly send: (input: Input) => void,
  ) {}

  update(): void {
    const before = this.shown;
    this.shown = new Map();
    for (const node of this.scenery.all("ArcHandles")) this.place(node, before);
    for (const node of this.scenery.all("Handles")) this.place(node, before);
    for (const [key, { grip }] of before) if (!this.shown.has(key)) grip.element.remove();
    if (this.drag && !this.scenery.view.get(this.drag.shown.owner)) this.drop();
    this.draw();
    this.hover(...this.hovered);
  }

  /** Lights up the grip that a press there would take. Returns whether there is one within `reach` pixels. */
  hover(place: Vector2 | undefined, reach = 0): boolean {
    this.hovered = [place, reach];
    const found = place && this.nearest(place, reach);
    for (const shown of this.shown.values()) shown.grip.element.classList.toggle("lit", shown === found);
    return found !== undefined;
  }

  /** Takes hold of the nearest grip within `reach` pixels, and returns whether there is one. */
  press(place: Vector2, reach: number): boolean {
    const shown = this.drag ? undefined : this.nearest(place, reach);
    if (!shown) return false;
    this.drag = { shown, pull: shown.grip.grab(shown.box, place), place, amount: 0 };
    this.layer.classList.add("dragging");
    shown.grip.element.classList.add("held");
    this.send(["press", shown.owner, shown.part]);
    this.draw();
    return true;
  }

  move(place: Vector2): void {
    if (!this.drag) return;
    this.drag.place = place;
    const amount = this.drag.pull(place);
    if (amount === undefined) return;
    this.drag.amount = amount;
    this.send(["drag", amount]);
    this.draw();
  }

  release(): void {
    if (this.drag) this.send(["release"]);
    this.drop();
  }

  /** Lets go without a release: for Escape, undo and redo, at which the runtime ends the drag itself. */
  drop(): void {
    this.drag?.shown.grip.element.classList.remove("held");
    this.layer.classList.remove("dragging");
    this.drag = undefined;
    this.draw();
  }

  private boxOf(adornment: Node): Box | undefined {
    const { looks } = this.scenery.view;
    return flagOf(adornment, "Visible") ? looks.boundsOf(referenceOf(adornment, "Adornee")) : undefined;
  }

  private place(node: Node, before: Map<string, Shown>): void {
    const box = this.boxOf(node);
    if (!box) return;
    const color = numberOf(node, "Color3");
    for (const part of bitsOf(numberOf(node, node.className === "Handles" ? "Faces" : "Axes"))) {
      const key = `${node.id} ${part} ${node.properties.Style} ${node.properties.Faces}`;
      const shown = before.get(key) ?? this.make(node, part, box);
      shown.box = box;
      shown.grip.element.style.color = color === UNCOLORED ? "" : cssColor(color);
      this.shown.set(key, shown);
    }
  }

  private make(node: Node, part: number, box: Box): Shown {
    const arrow = node.properties.Style === MOVEMENT_STYLE;
    const isSpare = arrow && bitsOf(numberOf(node, "Faces")).includes((part + 3) % 6);
    const grip =
      node.className === "Handles" ? new FaceGrip(this.stage, part, arrow, isSpare) : new ArcGrip(this.stage, part);
    this.markers.before(grip.element);
    return { grip, owner: node.id, part, box };
  }

  private nearest(place: Vector2, reach: number): Shown | undefined {
    const distance = ({ grip }: Shown) => grip.distanceTo(place);
    return [...this.shown.values()]
      .filter((shown) => distance(shown) <= reach)
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  private drawGrips(): void {
    const { drag } = this;
    const all = [...this.shown.values()].sort((a, b) => b.grip.precedence(b.box) - a.grip.precedence(a.box));
    const taken = all.flatMap(({ box }) => this.stage.toScreen(new Vector3(...box.position)) ?? []);
    for (const shown of all) shown.grip.draw(shown.box, taken, shown === drag?.shown ? drag.amount : undefined);
  }

  private markerOf(node: Node): SVGElement[] {
    const place = flagOf(node, "Visible") && this.stage.toScreen(new Vector3(...(node.properties.Position as Vec3)));
    if (!place) return [];
    this.readouts.show(node.id, place, textOf(node, "Readout"));
    const fill = cssColor(numberOf(node, "Color3"));
    return [svg("circle", { cx: place.x, cy: place.y, r: numberOf(node, "Diameter") / 2, fill })];
  }

  private draw(): void {
    this.drawGrips();
    this.markers.replaceChildren(...[...this.scenery.all("Marker")].flatMap((node) => this.markerOf(node)));
    for (const className of ["SelectionBox", "Handles", "ArcHandles"] as const)
      for (const node of this.scenery.all(className)) this.drawReadout(node);
    this.readouts.sweep();
  }

  private drawReadout(node: Node): void {
    const { drag } = this;
    const text = textOf(node, "Readout");
    if (node.id === drag?.shown.owner) {
      this.readouts.show(node.id, drag.place.clone().add(READOUT_LIFT), text || drag.shown.grip.describe(drag.amount));
      return;
    }
    const box = text === "" ? undefined : this.boxOf(node);
    if (box) this.readouts.show(node.id, this.stage.toScreen(new Vector3(...box.position)), text);
  }
}
