// Offers the nearest ProximityPrompt for each key. The host checks range and sight again, and times the hold.
import type { Vector3 } from "three";
import type { Stage } from "../draw/stage";
import { element, overlay } from "../ui/dom";
import { keyCap } from "../ui/keycaps";
import type { Id, Input, Node } from "../wire/messages";
import { flagOf, numberOf, textOf } from "../world/properties";
import type { Placed, Scenery } from "../world/scenery";
import { keyNameOf } from "./keycodes";

const LONGEST_REACH = 1000;
/** Where the host checks sight from. */
const EYE_HEIGHT = 2;
/** Half of a card, or near enough: it is kept this far inside the window. */
const MARGIN_PIXELS = 90;

class Card {
  private readonly action = element("strong");
  private readonly object = element("small");
  private readonly fill = element("i", { className: "fill" });
  readonly element: HTMLElement;

  constructor(
    public node: Node,
    key: string,
  ) {
    const words = element("span", {}, this.object, this.action);
    this.element = element("div", { className: "prompt" }, this.fill, keyCap(key), words);
  }

  show(node: Node, x: number, y: number): void {
    this.node = node;
    this.action.textContent = textOf(node, "ActionText");
    this.object.textContent = textOf(node, "ObjectText");
    this.fill.style.animationDuration = `${numberOf(node, "HoldDuration")}s`;
    const inside = (value: number, most: number) => Math.max(MARGIN_PIXELS, Math.min(value, most - MARGIN_PIXELS));
    this.element.style.translate = `${inside(x, innerWidth)}px ${inside(y, innerHeight)}px`;
  }
}

export class Prompts {
  private cards = new Map<string, Card>();
  private held: { key: string; prompt: Id; card: Card } | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
    private readonly send: (input: Input) => void,
  ) {}

  update(centre: Vector3): void {
    const before = this.cards;
    this.cards = new Map();
    for (const placed of this.scenery.nearest("ProximityPrompt", centre, LONGEST_REACH)) {
      const key = keyNameOf(numberOf(placed.node, "KeyboardKeyCode"));
      if (key === undefined || this.cards.has(key) || !this.offered(placed, centre)) continue;
      const card = before.get(key) ?? this.makeCard(placed.node, key);
      const { x, y } = this.stage.toScreen(placed.position) ?? { x: innerWidth / 2, y: innerHeight };
      card.show(placed.node, x, y);
      this.cards.set(key, card);
    }
    for (const [key, card] of before) if (!this.cards.has(key)) card.element.remove();
  }

  /** Returns whether a prompt took the key. */
  press(key: string): boolean {
    const card = this.cards.get(key);
    if (!card) return false;
    this.release();
    this.held = { key, prompt: card.node.id, card };
    card.element.classList.add("held");
    this.send(["prompt", card.node.id, true]);
    return true;
  }

  /** Without a key, lets go of whichever is held. */
  release(key = this.held?.key): void {
    if (!this.held || this.held.key !== key) return;
    this.held.card.element.classList.remove("held");
    this.send(["prompt", this.held.prompt, false]);
    this.held = undefined;
  }

  private offered({ node, position, distance }: Placed, centre: Vector3): boolean {
    if (!flagOf(node, "Enabled") || distance > numberOf(node, "MaxActivationDistance")) return false;
    const eye = centre.clone().setY(centre.y + EYE_HEIGHT);
    if (!flagOf(node, "RequiresLineOfSight")) return true;
    const { view, obstacles } = this.scenery;
    const holder = view.get(node.parent);
    const isOnPart = holder?.className === "Attachment" && view.looks.part(holder.parent);
    return obstacles.canSee(eye, position, isOnPart ? holder.parent : node.parent);
  }

  private makeCard(node: Node, key: string): Card {
    const card = new Card(node, key);
    card.element.addEventListener("pointerdown", () => this.press(key));
    for (const type of ["pointerup", "pointerleave"]) card.element.addEventListener(type, () => this.release(key));
    overlay.append(card.element);
    return card;
  }
}
