// What this browser remembers about the page itself.
import type { Quality } from "../draw/stage";

interface Preferences {
  quality: Quality;
  hinted: boolean;
  /** Where the player dragged each window to, by its title. */
  places: Record<string, [x: number, y: number]>;
}

const KEY = "blockyard.page";

export const preferences: Readonly<Preferences> = {
  quality: "fine",
  hinted: false,
  places: {},
  ...JSON.parse(localStorage.getItem(KEY) ?? "{}"),
};

export function prefer(change: Partial<Preferences>): void {
  localStorage.setItem(KEY, JSON.stringify(Object.assign(preferences, change)));
}
