// What a player waits for in a GUI of so many objects: the long list of shop/.
import assert from "node:assert/strict";
import { median, type Sample } from "../measure";
import { type Sight, type Tab, withTab } from "./tab";

const REPEATS = 3;
const ROW_PIXELS = 26;
const GONE: Sight = { within: ".gui-scroller", text: "", isGone: true };

/** The first rows are shown, on a canvas that is as long as that many rows. A Script's rows come a few at a time. */
const listOf = (rows: number): Sight => ({
  within: `.gui-scroller > [style*="height: ${rows * ROW_PIXELS - 2}px"]`,
  text: "Item 14",
});

/** Finds the buttons while there are few, and gives a function that times a click on one. */
async function findControls(tab: Tab): Promise<(name: string, sight: Sight) => Promise<number>> {
  await tab.page.locator("#gui button", { hasText: "Count" }).waitFor();
  const places = await tab.page
    .locator("#gui button")
    .evaluateAll((all) =>
      all.map((button) => ({ name: button.textContent, ...button.getBoundingClientRect().toJSON() })),
    );
  return (wanted, sight) => {
    const { x, y } = places.find(({ name }) => name === wanted);
    return tab.timeWait(() => tab.page.mouse.click(x + 10, y + 10), sight);
  };
}

/** Runs in the page. Gives the text of the row that is at the top of the list's window. */
function topRow(): { text: string; scrolled: number } {
  const scroller = document.querySelector(".gui-scroller") as HTMLElement;
  const { x, y } = scroller.getBoundingClientRect();
  const isThere = (row: Element) => row.getBoundingClientRect().bottom > y + 2 && row.getBoundingClientRect().x >= x;
  const row = [...scroller.querySelectorAll(":scope > * > .gui-box")].find(isThere);
  return { text: row?.querySelector(".gui-words")?.textContent ?? "", scrolled: scroller.scrollTop };
}

async function timeScrolling(tab: Tab, rows: number): Promise<number> {
  const { thread } = await tab.timeFrames(() => tab.scroll(".gui-scroller", 30, 5 * ROW_PIXELS));
  await tab.visitor.settled();
  const { text, scrolled } = await tab.page.evaluate(topRow);
  assert.ok(scrolled > 100 * ROW_PIXELS, "The list did not scroll.");
  assert.equal(text, `Item ${Math.floor((scrolled + 4) / ROW_PIXELS) + 1 - REPEATS}`);
  await tab.scroll(".gui-scroller", 1, rows * ROW_PIXELS);
  // The very last row is always drawn, for the keyboard's sake.
  await tab.page.getByText(`Item ${rows - 1}`).waitFor();
  return thread;
}

export function useShop(objects: number): Promise<Sample> {
  const setup = `workspace:SetAttribute("Objects", ${objects})`;
  const options = { setup, packs: ["bench/page/shop"], args: ["--trust"], viewport: { width: 640, height: 480 } };
  return withTab(options, async (tab) => {
    await tab.join();
    const click = await findControls(tab);
    const rows = objects / 2 - 5;
    const whole = listOf(rows);
    const waits: Record<string, number[]> = {};
    const time = async (cost: string, name: string, sight: Sight) => {
      waits[cost] = [...(waits[cost] ?? []), await click(name, sight)];
    };
    for (let i = 0; i < REPEATS; i++) {
      await time("sent", "Make there", whole);
      await click("Destroy there", GONE);
      await time("made", "Make", whole);
      await click("Toggle", GONE);
      await time("shown", "Toggle", whole);
      await time("destroyed", "Destroy", GONE);
    }
    await click("Make", whole);
    for (let i = 1; i <= REPEATS; i++) await time("added", "Add", { ...listOf(rows + i), text: `New item ${i}.` });
    const counting = await tab.timeFrames(() =>
      click("Count", { within: ".gui-scroller > * > :nth-child(6)", text: "Frame 90" }),
    );
    const costs = Object.fromEntries(Object.entries(waits).map(([cost, all]) => [cost, median(all)]));
    return { costs: { ...costs, label: counting.thread, scroll: await timeScrolling(tab, rows) }, answers: {} };
  });
}
