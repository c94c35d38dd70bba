// What a player waits for in the Explorer, in a town with a folder of a tenth as many parts, which changes at every tick.
import assert from "node:assert/strict";
import { median, type Sample } from "../measure";
import { town } from "./frames";
import { type Tab, withTab } from "./tab";

const ROWS = ".list .row";

const heap = (count: number) => `local heap = Instance.new("Folder")
for i = 1, ${count} do
  local brick = Instance.new("Part", heap)
  brick.Name, brick.Position = "Brick " .. i, Vector3.new(i % 300 * 5, 80 + i // 90000 * 5, i // 300 % 300 * 5)
end
Instance.new("Part", heap).Name = "Needle"
heap.Name, heap.Parent = "Heap", workspace`;

const rowOf = ({ page }: Tab, name: string) =>
  page.locator(ROWS, { has: page.locator(".text").getByText(name, { exact: true }) });

async function timeOpening(tab: Tab): Promise<number> {
  await tab.page.getByRole("button", { name: "More tools" }).click();
  return tab.timeWait(() => tab.visitor.tool("Explorer").click(), { within: ROWS, text: "Heap" });
}

const timeFolding = (tab: Tab, isOpening: boolean) =>
  tab.timeWait(() => rowOf(tab, "Heap").locator(".arrow").click(), {
    within: ROWS,
    text: "Brick 2",
    isGone: !isOpening,
  });

const timeSelecting = (tab: Tab, name: string) =>
  tab.timeWait(() => rowOf(tab, name).locator(".text").click(), { within: `${ROWS}[aria-selected=true]`, text: name });

/** The one match is the last of the world to be looked at. */
async function timeSearch(tab: Tab): Promise<number> {
  await tab.page.getByLabel("Search").click();
  return tab.timeWait(() => tab.page.keyboard.insertText("needle"), { within: "[role=dialog]", text: "1 found." });
}

export function explore(parts: number): Promise<Sample> {
  const setup = `${town(parts)}\n${heap(parts / 10)}`;
  const options = { setup, packs: ["bench/page/churn"], args: ["--trust"], viewport: { width: 840, height: 560 } };
  return withTab(options, async (tab) => {
    await tab.join();
    const opened = await timeOpening(tab);
    const [unfoldings, selections]: [number[], number[]] = [[], []];
    for (const isOpening of [true, false, true, false, true]) unfoldings.push(await timeFolding(tab, isOpening));
    for (const number of [1, 2, 3, 4, 2]) selections.push(await timeSelecting(tab, `Brick ${number}`));
    const [unfolded, selected] = [median(unfoldings.filter((_, i) => i % 2 === 0)), median(selections)];
    const { thread: scroll } = await tab.timeFrames(() => tab.scroll(".list", 20, 100));
    assert.equal(await rowOf(tab, "Brick 20").count(), 0, "The tree did not scroll.");
    await tab.scroll(".list", 1, -10_000);
    const folder = await timeSelecting(tab, "Heap");
    const { thread: held } = await tab.timeFrames(() => tab.page.waitForTimeout(1000));
    await timeSelecting(tab, "Brick 3");
    const found = await timeSearch(tab);
    await rowOf(tab, "Needle").waitFor();
    return { costs: { opened, unfolded, selected, scroll, folder, held, found }, answers: {} };
  });
}
