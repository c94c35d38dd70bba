import { button, element, iconButton } from "./dom";

const MOST_TOASTS = 4;
const SEVERITIES = [
  { className: "warning", seconds: 5 },
  { className: "exception", seconds: 9 },
  { className: "fatal", seconds: 15 },
] as const;

/** Refusals, each with its code and reason. One that repeats replaces the earlier one. */
export class Toasts {
  readonly element = element("div", { className: "toasts", role: "alert" });

  refuse(code: number, severity: 0 | 1 | 2, message: string): void {
    const content = [element("code", {}, `0x${code.toString(16).toUpperCase()}`), element("span", {}, message)];
    const { className, seconds } = SEVERITIES[severity];
    const toast = element("div", { className: `toast panel ${className}` }, ...content);
    for (const other of [...this.element.children]) if (other.textContent === toast.textContent) other.remove();
    if (this.element.childElementCount === MOST_TOASTS) this.element.firstElementChild?.remove();
    this.element.append(toast);
    setTimeout(() => toast.remove(), seconds * 1000);
  }

  shows(text: string): boolean {
    return (this.element.textContent as string).includes(text);
  }
}

/** A message that stays until the player dismisses it, or presses its button. */
export class Alert {
  private readonly words = element("span");
  readonly element = element("div", { className: "alert panel", role: "alert", hidden: true }, this.words);

  constructor(label: string, act: () => void) {
    const press = () => {
      this.hide();
      act();
    };
    this.element.append(
      button({}, press, label),
      iconButton("close", "Dismiss", () => this.hide()),
    );
  }

  show(text: string): void {
    this.element.hidden = false;
    this.words.textContent = text;
  }

  hide(): void {
    this.element.hidden = true;
  }
}
