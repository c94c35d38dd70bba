// The page's keyboard, with no page around it.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Vector3 } from "three";
import { Keyboard, type KeyboardOptions } from "../../client/control/keyboard";

/** Presses an arrow key that many times at once, and returns how many nudges were sent. */
function nudgesSent(selected: number, presses: number, repeat: boolean): number {
  const window = new EventTarget();
  Object.assign(globalThis, { window, Element: class {} });
  let nudges = 0;
  const options: Record<keyof KeyboardOptions, unknown> = {
    pilot: { keys: { set() {} } },
    orbit: { worldAxis: (direction: Vector3) => direction },
    prompts: { press: () => false },
    shortcuts: {},
    isToolKey: () => false,
    isSunk: () => false,
    selectedCount: () => selected,
    send: ([kind]: [string]) => (nudges += Number(kind === "nudge")),
    wake() {},
  };
  new Keyboard(options as KeyboardOptions);
  for (let press = 0; press < presses; press++)
    window.dispatchEvent(
      Object.assign(new Event("keydown"), {
        code: "ArrowUp",
        key: "ArrowUp",
        repeat: repeat && press > 0,
        getModifierState: () => false,
      }),
    );
  return nudges;
}

test("a held nudge key repeats less often for a large selection, and no separate press is left out", () => {
  assert.equal(nudgesSent(0, 5, true), 5);
  assert.equal(nudgesSent(1_000_000, 5, true), 1);
  assert.equal(nudgesSent(1_000_000, 5, false), 5);
});
