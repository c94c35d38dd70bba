// Shows keys as the player's own keyboard labels them, and corrects what is shown as the page learns the layout.
import { codeOf, plainLabel } from "../control/keycodes";
import { labelAt, type SeenKeys, withKey } from "../control/layouts";
import { element } from "./dom";
import { prefer, preferences } from "./preferences";

declare global {
  interface Navigator {
    /** Only Chromium has it, and only over HTTPS or on the host's own machine. */
    readonly keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> };
  }
}

/** What is written on the key that has this Enum.KeyCode name. */
export const keyLabel = (name: string) =>
  labelAt(codeOf(name) ?? "", preferences.keys, navigator.language) ?? plainLabel(name);

/** With no key it is empty, and takes no room. */
export function keyCap(name: string | null): HTMLElement {
  const cap = element("kbd", {}, keyLabel(name ?? ""));
  if (name) cap.dataset.key = name;
  return cap;
}

function learn(keys: SeenKeys): void {
  if (keys === preferences.keys) return;
  prefer({ keys });
  for (const cap of document.querySelectorAll<HTMLElement>("kbd[data-key]"))
    cap.textContent = keyLabel(cap.dataset.key as string);
}

/** Every key counts, so the player's name is often enough. */
export function learnLayout(): void {
  const onKey = ({ code, key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent) => {
    const isPlain = !altKey && !ctrlKey && !metaKey && (!shiftKey || /^[a-z]$/i.test(key));
    // Filling in a form by itself, a browser sends an event that has no key.
    if (key && isPlain) learn(withKey(preferences.keys, code, key));
  };
  window.addEventListener("keydown", onKey, { capture: true });
  navigator.keyboard?.getLayoutMap().then(
    (map) => learn([...map].reduce((seen, [code, key]) => withKey(seen, code, key), preferences.keys)),
    () => {}, // It is refused inside a frame.
  );
}
