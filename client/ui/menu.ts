// A button that opens a menu, with the keys that WAI-ARIA's menu button pattern gives one.
import { element } from "./dom";

export class Menu {
  readonly element = element("div", { className: "menu panel", role: "menu", hidden: true });

  constructor(private readonly opener: HTMLButtonElement) {
    this.element.ariaLabel = opener.ariaLabel;
    opener.ariaHasPopup = "menu";
    opener.ariaExpanded = "false";
    opener.addEventListener("click", (event) => (this.element.hidden ? this.open(0) : this.closeAfter(event)));
    opener.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      event.preventDefault();
      event.stopPropagation();
      this.open(event.key === "ArrowDown" ? 0 : -1);
    });
    this.element.addEventListener("click", (event) => this.closeAfter(event));
    this.element.addEventListener("keydown", (event) => this.press(event));
    for (const type of ["pointerdown", "focusin"])
      window.addEventListener(type, ({ target }) => this.holds(target) || this.close(), { capture: true });
  }

  show(items: readonly HTMLElement[]): void {
    for (const item of items) item.tabIndex = -1;
    this.element.replaceChildren(...items);
  }

  private get items(): HTMLElement[] {
    return [...this.element.children] as HTMLElement[];
  }

  private holds(target: EventTarget | null): boolean {
    return target instanceof Node && (this.element.contains(target) || this.opener.contains(target));
  }

  private open(index: number): void {
    this.element.hidden = false;
    this.opener.ariaExpanded = "true";
    this.items.at(index)?.focus();
  }

  private close(): void {
    this.element.hidden = true;
    this.opener.ariaExpanded = "false";
  }

  /** The focus goes back to the button only for a player who is using keys: otherwise Space must reach the world. */
  private closeAfter(click: MouseEvent): void {
    this.close();
    if (click.detail === 0) this.opener.focus();
    else this.opener.blur();
  }

  private press(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === "Escape" || event.key === "Tab") {
      this.close();
      this.opener.focus();
    } else if (!event.ctrlKey && !event.metaKey && event.key !== " ") {
      const item = this.itemFor(event.key);
      if (item) event.preventDefault();
      item?.focus();
    }
  }

  /** A letter leads to the next item that starts with it. */
  private itemFor(key: string): HTMLElement | undefined {
    const { items } = this;
    const at = items.indexOf(document.activeElement as HTMLElement);
    const step = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[key];
    if (step !== undefined) return items.at(step);
    const starts = (item: HTMLElement) => key.length === 1 && item.ariaLabel?.[0]?.toLowerCase() === key.toLowerCase();
    return items.slice(at + 1).find(starts) ?? items.find(starts);
  }
}
