// What the tabs of the admin's window share.
import { arrange } from "../ui/arrange";
import { element } from "../ui/dom";
import type { Answer, Requests } from "./requests";

/** A player or a pack, whose changes can be listed and rolled back. */
export interface Author {
  readonly kind: "player" | "pack";
  readonly name: string;
}

/** As a console command takes it. */
export const spell = ({ kind, name }: Author) => `${kind}:${name}`;

export interface Command {
  readonly line: string;
  /** The way back, which is offered beside the answer. */
  readonly undo?: { readonly label: string; readonly line: string };
}

export interface Desk {
  readonly requests: Requests;
  isSelf(player: string): boolean;
  /** Runs a command, shows its answer, and brings the view up to date. */
  act(command: Command): Promise<void>;
  refresh(): void;
  showChanges(author: Author): void;
  offerRollback(author: Author, minutes?: number): void;
}

export interface View {
  readonly element: HTMLElement;
  /** Asks the server, shows the data, and returns the answer, whose errors the window shows. */
  update(): Promise<Answer>;
}

export const ban = (name: string, reason = ""): Command => ({
  line: `ban ${name}${reason}`,
  undo: { label: `Unban ${name}`, line: `unban ${name}` },
});

export const count = (amount: number, noun: string) =>
  `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;

/** It keeps the focus, so that the keyboard stays in the window. `subject` tells a screen reader which row it is in. */
export function action(label: string, subject: string, onClick: () => void, className = ""): HTMLButtonElement {
  const ariaLabel = subject ? `${label.replace("…", "")} ${subject}` : label;
  return element("button", { type: "button", className, ariaLabel, onclick: onClick }, label);
}

export const actions = (...buttons: HTMLElement[]) => element("div", { className: "actions" }, ...buttons);
export const badge = (text: string, className = "") => element("small", { className: `flag ${className}` }, text);

const buttonsOf = (row: Element | null | undefined) => [...(row?.querySelectorAll("button") ?? [])];

/** A list that is redrawn often. A row whose data is the same stays as it is, and the focus stays in its row. */
export class Rows<Row> {
  readonly element: HTMLElement;
  private shown = new Map<string, { data: string; item: HTMLElement }>();
  /** The latest rows, while their order waits for the pointer. */
  private held: readonly Row[] | undefined;

  constructor(
    label: string,
    private readonly keyOf: (row: Row) => string,
    private readonly draw: (row: Row) => HTMLElement[],
  ) {
    this.element = element("ul", { className: "rows", ariaLabel: label });
    this.element.addEventListener("keydown", (event) => this.step(event));
    for (const type of ["pointerover", "pointerleave"])
      this.element.addEventListener(type, () => this.held && this.show(this.held));
  }

  show(rows: readonly Row[]): void {
    const before = this.shown;
    this.shown = new Map(rows.map((row) => [this.keyOf(row), this.drawn(row, before.get(this.keyOf(row)))]));
    // Rows that moved under the pointer would get the wrong player kicked, so they wait until it has left the buttons.
    const isAiming = matchMedia("(hover: hover)").matches && this.element.querySelector("button:hover");
    this.held = isAiming ? rows : undefined;
    if (isAiming) this.shown = new Map([...before, ...this.shown]);
    const items = [...this.shown.values()].map(({ item }) => item);
    arrange(this.element, items);
  }

  clear(): void {
    this.held = undefined;
    this.shown.clear();
    this.element.replaceChildren();
  }

  private drawn(row: Row, old = { data: "", item: element("li") as HTMLElement }) {
    const data = JSON.stringify(row, (_, value) =>
      value?.constructor === Object ? Object.entries(value).sort() : value,
    );
    if (data === old.data) return old;
    const focused = buttonsOf(old.item).indexOf(document.activeElement as HTMLButtonElement);
    old.item.replaceChildren(...this.draw(row));
    buttonsOf(old.item)[focused]?.focus({ preventScroll: true });
    return { data, item: old.item };
  }

  /** The arrows go to the same button of the next row, since Tab would take a thousand presses to cross a long list. */
  private step(event: KeyboardEvent): void {
    const row = (event.target as Element).closest("li");
    const way = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" } as const;
    const sibling = way[event.key as keyof typeof way];
    if (!row || !sibling) return;
    event.preventDefault();
    let next = row[sibling];
    while (next && buttonsOf(next).length === 0) next = next[sibling];
    const usable = (button?: HTMLButtonElement) => button && !button.disabled;
    const same = buttonsOf(next)[buttonsOf(row).indexOf(event.target as HTMLButtonElement)];
    (usable(same) ? same : buttonsOf(next).find(usable))?.focus();
  }
}
