import { element } from "./dom";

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
}
