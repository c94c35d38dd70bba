// Builds elements. Strings become text nodes, so nothing that a player or a tool wrote is ever read as markup.
import { ICONS } from "./icons";

type Child = Node | string;
type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">
>;

export const byId = <Type extends HTMLElement>(id: string) => document.getElementById(id) as Type;

/** Holds what is pinned to places in the world. */
export const overlay = byId("overlay");

/** A phone's screen, either way up; small.css has the same test. */
export const isCramped = () => matchMedia("(max-width: 500px), (max-height: 450px)").matches;

/**
 * Whether a key event belongs to an input method, as the Enter that confirms Japanese text does. Safari ends the
 * composition before it sends that key, and marks it only by this key code.
 */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

/** Keeps an input method's keys from every other listener, and its Enter and Escape from forms and dialogs. */
export function leaveComposingAlone(): void {
  const onKey = (event: KeyboardEvent) => {
    if (!isComposing(event)) return;
    event.stopImmediatePropagation();
    if (event.key === "Enter" || event.key === "Escape") event.preventDefault();
  };
  window.addEventListener("keydown", onKey, { capture: true });
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<Tag> = {},
  ...children: Child[]
) {
  const made: HTMLElementTagNameMap[Tag] = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function svg(tag: string, attributes: Record<string, string | number>, ...children: Node[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export const pathIcon = (d: string) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));
export const icon = (name: keyof typeof ICONS) => pathIcon(ICONS[name]);

/** A click takes the focus from any field but does not keep it, so that Space and Enter still reach the world. */
export function button(properties: Properties<"button">, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element("button", { type: "button", ...properties }, ...children);
  made.addEventListener("click", (event) => {
    if (event.detail > 0) made.blur();
    onClick();
  });
  return made;
}

/** `keys` is asked each time that the tooltip may show, as the page may have learnt the keyboard's layout since. */
export function iconButton(
  name: keyof typeof ICONS,
  label: string,
  onClick: () => void,
  keys?: () => string,
): HTMLButtonElement {
  const made = button({ className: "plain", ariaLabel: label, title: label }, onClick, icon(name));
  if (keys) made.addEventListener("pointerenter", () => made.setAttribute("title", `${label} (${keys()})`));
  return made;
}

/** `flip` hears the state that the player asks for; the switch changes only when its `ariaChecked` is set. */
export function switchButton(label: string, flip: (on: boolean) => void): HTMLButtonElement {
  const made = button({ className: "switch", role: "switch", ariaLabel: label }, () =>
    flip(made.ariaChecked !== "true"),
  );
  return made;
}

export const cssColor = (rgb: number) => `#${rgb.toString(16).padStart(6, "0")}`;

/** Adds a line to a scrolling log, and forgets the oldest past `most`. It scrolls to the end, but not past `kept`. */
export function appendLine(
  log: HTMLElement,
  line: HTMLElement,
  most: number,
  kept?: () => HTMLElement | undefined,
): void {
  log.append(line);
  if (log.childElementCount > most) log.firstElementChild?.remove();
  if (log.dataset.scrolling) return;
  // Scrolling forces a layout, so a burst of lines does it once.
  log.dataset.scrolling = "soon";
  requestAnimationFrame(() => {
    log.scrollTop = kept?.()?.offsetTop ?? log.scrollHeight;
    delete log.dataset.scrolling;
  });
}

export interface DragPoint {
  readonly event: PointerEvent;
  /** From 0 at the element's left and top to 1 at its right and bottom. */
  readonly across: number;
  readonly down: number;
}

/** `move` hears the press too. Presses on buttons inside the element are left to them. */
export function onDrag(
  target: HTMLElement,
  { move, end }: { move: (point: DragPoint) => void; end: () => void },
): void {
  const report = (event: PointerEvent) => {
    if (!target.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = target.getBoundingClientRect();
    move({ event, across: (event.clientX - left) / width, down: (event.clientY - top) / height });
  };
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || (event.target as Element).closest("button")) return;
    target.setPointerCapture(event.pointerId);
    report(event);
  });
  target.addEventListener("pointermove", report);
  target.addEventListener("lostpointercapture", (event) => event.target === target && end());
}
