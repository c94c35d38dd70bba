// The box that fields type into. What is typed goes to the host as text: the host reads it, or explains why not.
import { element } from "./dom";

/** A live box sends its text once the typing has paused for this long. */
const LIVE_MILLISECONDS = 80;

export interface TextBox {
  readonly input: HTMLInputElement;
  show(text: string): void;
}

/** The box that has the focus. */
let focused: { input: HTMLInputElement; flush: () => void } | undefined;

// A browser moves the focus only after the press, and not at all for some. The host must have the typed value first.
function leaveFor({ target, type }: Event): void {
  if (!focused || !(target instanceof Element) || target === focused.input) return;
  const { input, flush } = focused;
  flush();
  // Within a window the focus waits for the click, since closing a phone's keyboard moves what the finger is on.
  if (type === "click" || !target.closest(".fields")) input.blur();
}
for (const type of ["pointerdown", "click"]) window.addEventListener(type, leaveFor, { capture: true });

/** Entering the box selects its text. Chromium 150 would drop that selection on the release of a click within it. */
export function selectOnEntry(input: HTMLInputElement | HTMLTextAreaElement): void {
  let isEntering = false;
  input.addEventListener("focus", () => input.select());
  input.addEventListener("mousedown", () => {
    isEntering = document.activeElement !== input;
  });
  input.addEventListener("mouseup", (event) => isEntering && event.preventDefault());
}

/** Enter or leaving the box sends the text, and Escape restores it. The host's value never overwrites typing. */
export function textBox(label: string, submit: (text: string) => void, live = false): TextBox {
  const input = element("input", {
    type: "text",
    ariaLabel: label,
    spellcheck: false,
    autocomplete: "off",
    enterKeyHint: "done",
    maxLength: 1000,
  });
  let shown = "";
  let textAtFocus = "";
  let unsent = false;
  /** The answers to a live box trail behind the typing, so it shows none until it is left. */
  let holding = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const flush = () => {
    clearTimeout(timer);
    if (!unsent) return;
    unsent = false;
    shown = input.value;
    submit(input.value);
  };
  const show = (text: string) => {
    shown = text;
    if (unsent || holding || input.value === text) return;
    input.value = text;
    // Otherwise the next key would add to the new text, where it was about to replace the old.
    if (document.activeElement === input) input.select();
  };
  const restore = () => {
    unsent = holding;
    input.value = holding ? textAtFocus : shown;
  };

  selectOnEntry(input);
  input.addEventListener("focus", () => {
    focused = { input, flush };
    textAtFocus = input.value;
  });
  input.addEventListener("input", () => {
    unsent = true;
    holding = live;
    clearTimeout(timer);
    if (live) timer = setTimeout(flush, LIVE_MILLISECONDS);
  });
  input.addEventListener("blur", () => {
    focused = undefined;
    holding = false;
    flush();
    show(shown);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") restore();
    if (event.key === "Escape" || event.key === "Enter") input.blur();
  });
  return { input, show };
}

export const numberText = (value: unknown) => (typeof value === "number" ? String(Number(value.toFixed(3))) : "");
