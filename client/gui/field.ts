// A TextBox. It is never a password field, is in no form, and asks not to be filled in for the player.
import { element } from "../ui/dom";
import type { Id } from "../wire/messages";
import { rgba } from "./colors";
import type { Send } from "./input";
import type { Decor, Fit, Properties } from "./scene";
import { textStyle } from "./words";

/** As long as a Text can be, and still short enough for one input. */
const MOST_CHARACTERS = 16384;

export const hasLines = (p: Properties) => p.MultiLine || p.TextWrapped;

export class Field {
  readonly element: HTMLInputElement | HTMLTextAreaElement;
  private takesEnter = false;
  private isEntered = false;

  constructor(
    id: Id,
    readonly hasLines: boolean,
    send: Send,
  ) {
    const common = {
      className: "gui-field",
      autocomplete: "off",
      spellcheck: false,
      maxLength: MOST_CHARACTERS,
    } as const;
    const field = hasLines ? element("textarea", common) : element("input", { ...common, type: "text" });
    this.element = field;
    for (const manager of ["data-1p-ignore", "data-lpignore", "data-bwignore"]) field.setAttribute(manager, "true");
    field.addEventListener("focus", () => send("focus", id));
    field.addEventListener("input", () => send("type", id, field.value));
    field.addEventListener("blur", () => {
      send("blur", id, this.isEntered);
      this.isEntered = false;
    });
    field.addEventListener("keydown", (event) => this.press(event as KeyboardEvent));
  }

  show(p: Properties, fit: Fit, decor: Decor): void {
    const field = this.element;
    const [left, top, width, height] = fit.box;
    const spare =
      Math.max(height - fit.height, 0) * (p.TextYAlignment === "Top" ? 0 : p.TextYAlignment === "Center" ? 0.5 : 1);
    Object.assign(field.style, textStyle(p, fit, decor), {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
      paddingTop: `${spare}px`,
      paddingBottom: this.hasLines ? "" : `${Math.max(height - fit.height - spare, 0)}px`,
    });
    field.style.setProperty("--hint", rgba(p.PlaceholderColor3, p.TextTransparency));
    Object.assign(field, {
      placeholder: p.PlaceholderText,
      ariaLabel: p.PlaceholderText || p.Name,
      readOnly: !p.TextEditable,
      disabled: !p.Interactable,
    });
    if (field.value !== p.Text) field.value = p.Text;
    this.takesEnter = p.MultiLine;
  }

  /** No key that is typed here reaches the game. */
  private press(event: KeyboardEvent): void {
    event.stopPropagation();
    this.isEntered = event.key === "Enter" && !this.takesEnter;
    if (!this.isEntered && event.key !== "Escape") return;
    event.preventDefault();
    this.element.blur();
  }
}
