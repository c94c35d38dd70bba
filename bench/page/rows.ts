// The page in Chromium: its frames, a drag, a large GUI and the Explorer. Every run checks what the page shows.
import { growth } from "../growth/growth";
import type { Line, Row } from "../measure";
import { dragParts, ROUND_TRIPS, SELECTIONS } from "./drag";
import { explore } from "./explorer";
import { walkThroughTown } from "./frames";
import { useShop } from "./gui";

const LARGE_TOWN = 1_000_000;

/** These are whole times, so work that is in step with ten times the size may take ten times as long. */
const inStep = (work: string) => ({ work, unit: "ms", atMost: 10 });
const steady = (work: string) => ({ work, unit: "ms" });
const shown = (work: string) => ({ work, unit: "ms", atMost: undefined });

function dragLines(count: number, roundTrip: number): Line[] {
  const work = `From a pointer move to the changed picture, with ${count.toLocaleString("en")} selected, at a round trip of ${roundTrip} ms`;
  return [
    { work, cost: `frames ${count} ${roundTrip}`, unit: "frame", limit: 1 },
    { work: "Script time for that move", cost: `script ${count} ${roundTrip}`, unit: "ms" },
  ];
}

export const pageRows: Row[] = [
  {
    name: "page",
    lines: SELECTIONS.flatMap((count) => ROUND_TRIPS.flatMap((roundTrip) => dragLines(count, roundTrip))),
    sides: () => ({ Blockyard: dragParts }),
    rounds: 1,
  },
  growth({
    name: "page",
    sizes: [LARGE_TOWN, 10_000],
    of: "parts",
    at: (size) => () => walkThroughTown(size, size === LARGE_TOWN),
    works: {
      still: steady("Script time in a frame"),
      moving: shown("The same while 1,000 more move, beside none"),
      drawing: shown("Chromium's drawing of a frame, in software"),
      first: steady("Time to the first picture"),
      whole: shown("Time to the whole world"),
    },
    rounds: 1,
  }),
  {
    name: "moving",
    lines: [
      { work: "Script time in a frame, with 1,000 parts moving among 10,000", cost: "moving", unit: "ms", atMost: 2 },
    ],
    sides: () => ({ Moving: () => walkThroughTown(10_000, true), "All still": () => walkThroughTown(10_000, false) }),
    isGrowth: true,
    rounds: 1,
  },
  growth({
    name: "gui",
    sizes: [5000, 500],
    of: "objects",
    at: (size) => () => useShop(size),
    works: {
      made: inStep("Wait for a list that a LocalScript makes"),
      sent: inStep("Wait for one that a Script makes"),
      shown: steady("Wait for it to be shown again"),
      added: inStep("Wait for a new first row"),
      destroyed: inStep("Wait for it to be destroyed"),
      label: steady("CPU for a frame in which one label changes"),
      scroll: steady("CPU for a frame of scrolling"),
    },
    rounds: 1,
  }),
  growth({
    name: "explorer",
    sizes: [LARGE_TOWN, 100_000],
    of: "parts",
    at: (size) => () => explore(size),
    works: {
      opened: steady("Wait for the Explorer to open"),
      unfolded: steady("Wait for a folder of a tenth of the parts to open"),
      selected: steady("Wait for a part to be selected"),
      folder: inStep("Wait for that folder to be selected"),
      found: inStep("Wait for a search of the whole world"),
      scroll: steady("CPU for a frame of scrolling"),
      held: steady("CPU for a frame while that folder is selected"),
    },
    rounds: 1,
  }),
];
