// What the page keeps between visits. A browser that blocks site data, or has no room left, throws at any use of its
// storage. The page then keeps its data in the tab's history entry, which outlasts a reload but not the tab.
import type { Store } from "../wire/credentials";

const PROBE_KEY = "blockyard.probe";

const keptInTab: Record<string, string> = { ...history.state };

/** Writes the tab's own data to its current history entry, and gives that entry the address, if there is one. */
export const keepInTab = (address?: string) => history.replaceState(keptInTab, "", address);

/** Lasts as long as the tab. */
export const tabStore: Store = {
  getItem: (key) => keptInTab[key] ?? null,
  setItem(key, value) {
    if (keptInTab[key] === value) return;
    keptInTab[key] = value;
    keepInTab();
  },
};

function readSiteData(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function writeSiteData(key: string, value: string): boolean {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** Whether this browser will know the player at the next visit. */
export const canRemember = writeSiteData(PROBE_KEY, `${Date.now()}`);

/** Lasts between visits, if the browser allows that. */
export const store: Store = {
  getItem: (key) => tabStore.getItem(key) ?? readSiteData(key),
  setItem(key, value) {
    if (!writeSiteData(key, value) || key in keptInTab) tabStore.setItem(key, value);
  },
};
