import type { Vector2 } from "three";
import type { Id } from "../wire/messages";
import { element, overlay } from "./dom";

/** Text pinned to places on the screen. Each frame, `show` those that are wanted, then `sweep` away the rest. */
export class Labels {
  private readonly labels = new Map<Id, HTMLElement>();
  private readonly wanted = new Set<Id>();

  constructor(private readonly className: string) {}

  show(id: Id, place: Vector2 | undefined, ...lines: string[]): HTMLElement | undefined {
    if (!place || lines.every((line) => line === "")) return undefined;
    const label = this.labels.get(id) ?? this.make(id, lines.length);
    for (const [i, line] of lines.entries()) {
      const span = label.children[i] as Element;
      if (span.textContent !== line) span.textContent = line;
    }
    label.style.translate = `${Math.round(place.x)}px ${Math.round(place.y)}px`;
    this.wanted.add(id);
    return label;
  }

  sweep(): void {
    for (const [id, label] of this.labels) {
      if (this.wanted.has(id)) continue;
      label.remove();
      this.labels.delete(id);
    }
    this.wanted.clear();
  }

  private make(id: Id, lineCount: number): HTMLElement {
    const lines = Array.from({ length: lineCount }, () => element("span"));
    const label = overlay.appendChild(element("div", { className: this.className }, ...lines));
    this.labels.set(id, label);
    return label;
  }
}
