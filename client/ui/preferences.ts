// What this browser remembers about the page itself.
import type { SeenKeys } from "../control/layouts";
import type { Quality } from "../draw/stage";
import type { Place } from "./places";
import { store } from "./storage";

interface Preferences {
  quality: Quality;
  hinted: boolean;
  muted: boolean;
  /** Where the player dragged each window to, by its title. */
  windows: Record<string, Place>;
  /** How tall the player dragged a small screen's sheet, in pixels; 0 for its usual height. */
  sheetHeight: number;
  keys: SeenKeys;
}

const KEY = "blockyard.page";

export const preferences: Readonly<Preferences> = {
  quality: "fine",
  hinted: false,
  muted: false,
  windows: {},
  sheetHeight: 0,
  keys: {},
  ...JSON.parse(store.getItem(KEY) ?? "{}"),
};

export function prefer(change: Partial<Preferences>): void {
  store.setItem(KEY, JSON.stringify(Object.assign(preferences, change)));
}
