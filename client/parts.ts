// The parts of the page's script that are fetched only when a world needs them.

const LONGEST_PAUSE_SECONDS = 15;

/** Tries until the part has come, as the link may be down when it is first needed. `onDelay` hears of the first failure. */
export async function loadPart<Part>(load: () => Promise<Part>, onDelay?: () => void): Promise<Part> {
  for (let tries = 1; ; tries++) {
    try {
      return await load();
    } catch (error) {
      if (tries === 1) onDelay?.();
      // Some browsers never ask again for an address that has failed. They name it, so a query can make it a new one.
      const name = /part-\w+\.js/.exec(`${error}`)?.[0];
      if (name) load = () => import(new URL(`${name}?${tries}`, import.meta.url).href);
      await new Promise((resume) => setTimeout(resume, Math.min(tries, LONGEST_PAUSE_SECONDS) * 1000));
    }
  }
}
