// The sheet of keys, and the hint that a first visit gets.
import type { ToolInfo } from "../wire/messages";
import { button, element, iconButton, switchButton } from "./dom";
import { keyCap } from "./keycaps";
import { prefer, preferences } from "./preferences";

/** Keys, with a space between them, and what they do. "@W" is the key in the place that has that Enum.KeyCode name. */
type Row = readonly [keys: string, does: string];

const MOVING: Row[] = [
  ["@W @A @S @D", "Move, or drive"],
  ["Right-drag", "Look around"],
  ["Wheel", "Zoom"],
  ["Space", "Jump, fly up, or leave a seat"],
  ["Shift Space", "Fly down"],
  ["@G", "Fly or walk"],
  ["@V", "First or third person"],
  ["1–9", "In a game with a hotbar, hold a tool or put it away. Backspace drops it"],
  ["Home", "Get out, if blocks shut you in. So does the door button"],
  ["Enter", "Chat"],
  ["@Backquote", "Output and console"],
];

const EDITING: Row[] = [
  ["Click", "Select; with Alt, inside a model"],
  ["Shift Click", "Add to the selection"],
  ["Drag", "Select with a box. With Move, drag a block over other surfaces; with Color, paint a stroke"],
  ["Shift Drag", "Add with a box, from anywhere"],
  ["@R @T", "Turn and tip what you place or drag"],
  ["@R", "With Scale, extend a face to another; with Rotate, pick a pivot; with Color, pick up a look"],
  ["← ↑ ↓ →", "Nudge"],
  ["PgUp PgDn", "Nudge up and down"],
  ["Esc", "Cancel a drag, or select nothing"],
  ["Ctrl Z", "Undo"],
  ["Ctrl Y", "Redo"],
];

const TOUCHING: Row[] = [
  ["Drag", "Look around"],
  ["Pinch", "Zoom. Two fingers also look around, and cancel a drag"],
  ["Tap", "Click"],
  ["Hold Drag", "Select with a box"],
  ["Add", "While it is on, taps and boxes add to the selection"],
];

const caps = (keys: string) =>
  keys.split(" ").map((key) => (key.startsWith("@") ? keyCap(key.slice(1)) : element("kbd", {}, key)));

function section(title: string, rows: readonly Row[], className = ""): HTMLElement {
  const items = rows.flatMap(([keys, does]) => [element("dt", {}, ...caps(keys)), element("dd", {}, does)]);
  return element(
    "section",
    { className, hidden: rows.length === 0 },
    element("h3", {}, title),
    element("dl", {}, ...items),
  );
}

function qualitySwitch(): HTMLElement {
  const label = "Faster, plainer graphics";
  const control = switchButton(label, (fast) => {
    prefer({ quality: fast ? "fast" : "fine" });
    location.reload();
  });
  control.ariaChecked = String(preferences.quality === "fast");
  return element("span", {}, control, `${label} (reloads the page)`);
}

export function showHelp(tools: readonly ToolInfo[], resetWindows: () => void): void {
  const toolRows = tools.map(
    ({ name, key, description }): Row => [key ? `@${key}` : "", description ? `${name}: ${description}` : name],
  );
  const sheet = element("dialog", { className: "help panel", ariaLabel: "Keys", tabIndex: -1 });
  const reset = () => {
    resetWindows();
    sheet.close();
  };
  sheet.append(
    element(
      "header",
      {},
      element("h2", {}, "Keys"),
      iconButton("close", "Close", () => sheet.close()),
    ),
    element(
      "div",
      {},
      section("Touch", TOUCHING, "with-touch"),
      section("Moving", MOVING),
      section("Editing", tools.length > 0 ? EDITING : []),
      section("Tools", toolRows),
    ),
    element("footer", {}, qualitySwitch(), button({}, reset, "Reset windows")),
  );
  sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close());
  sheet.addEventListener("keydown", ({ key }) => key === "?" && sheet.close());
  sheet.addEventListener("close", () => sheet.remove());
  document.body.appendChild(sheet).showModal();
  sheet.focus();
}

export function firstVisitHint(): HTMLElement {
  const tip = (className: string, ...content: (Node | string)[]) => element("span", { className }, ...content);
  const dismiss = () => {
    prefer({ hinted: true });
    hint.hidden = true;
  };
  const hint = element(
    "div",
    { className: "hint panel", role: "note", hidden: preferences.hinted },
    tip("with-mouse", ...caps("@W @A @S @D"), "move"),
    tip("with-mouse", ...caps("Right-drag"), "look"),
    tip("with-mouse", ...caps("?"), "all keys"),
    tip("with-touch", "Drag to look, pinch to zoom, and move with the stick."),
    tip("with-tools", "Pick a tool above to build."),
    button({ className: "primary" }, dismiss, "Got it"),
  );
  return hint;
}
