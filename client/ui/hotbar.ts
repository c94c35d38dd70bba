// The Tools that the player carries, along the bottom of the screen. With none, there is no bar.
import type { Id, Input } from "../wire/messages";
import type { Slot } from "../world/controls";
import type { View } from "../world/view";
import { button, element } from "./dom";

const KEYS = "1234567890";

export class Hotbar {
  private readonly slots = element("div", { className: "slots" });
  private readonly drop = button({ className: "drop panel", title: "Backspace" }, () => this.send(["drop"]), "Drop");
  private readonly status = element("span", { className: "spoken", role: "status" });
  readonly element = element("nav", { className: "hotbar", ariaLabel: "Held tools", hidden: true });
  /** A Tool keeps its button, so that neither the focus nor a press is lost when the bar changes. */
  private buttons = new Map<Id, HTMLButtonElement>();
  private version = "";
  private shown = "[]";

  constructor(
    private readonly view: View,
    private readonly send: (input: Input) => void,
  ) {
    this.element.append(this.slots, this.drop, this.status);
  }

  update(): void {
    const { controls, media } = this.view;
    const version = `${controls.hotbarVersion} ${media.version}`;
    if (version === this.version) return;
    this.version = version;
    const slots = controls.hotbar().map((slot) => ({ ...slot, image: media.url(slot.image) ?? "" }));
    if (JSON.stringify(slots) === this.shown) return;
    this.shown = JSON.stringify(slots);
    this.show(slots);
  }

  private show(slots: readonly Slot[]): void {
    const before = this.buttons;
    this.buttons = new Map(slots.map((slot) => [slot.id, this.fill(before.get(slot.id), slot)]));
    for (const [id, gone] of before) if (!this.buttons.has(id)) gone.remove();
    for (const [place, made] of [...this.buttons.values()].entries())
      if (this.slots.children[place] !== made) this.slots.insertBefore(made, this.slots.children[place] ?? null);
    const held = slots.find((slot) => slot.held);
    this.element.hidden = slots.length === 0;
    this.drop.hidden = !held?.droppable;
    this.status.textContent = held ? `Holding ${held.name}` : "Hands are empty";
  }

  private fill(known: HTMLButtonElement | undefined, { id, index, name, tip, image, held }: Slot): HTMLButtonElement {
    const made = known ?? button({ className: "slot panel" }, () => this.send(["equip", id]));
    const key = KEYS[index] ?? "";
    Object.assign(made, { ariaLabel: name, ariaPressed: String(held), ariaKeyShortcuts: key, title: tip || name });
    const face = image ? element("img", { src: image, alt: "", draggable: false }) : element("bdi", {}, name);
    made.replaceChildren(element("kbd", {}, key), face);
    return made;
  }
}
