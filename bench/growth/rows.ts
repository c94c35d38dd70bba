// Blockyard beside itself, at a larger size and a smaller. Costs are for each item, so 1x is growth in step with the job.
import { binary } from "../../spec/support/binary";
import { LONG_BUDGET, program, type Row, script } from "../measure";
import { opening, rollBack, transfers } from "./commands";
import { growth } from "./growth";
import { holdWorld } from "./replica";

const api = (row: string) => (size: number) => script("bench/growth/api.lua", row, `${size}`);
const editing = (row: string) => (size: number) =>
  program(binary, "spec", "bench/growth/editing.lua", "--filter", `${row} of ${size}.`, ...LONG_BUDGET);

export const growthRows: Row[] = [
  growth({
    name: "world",
    sizes: [1_000_000, 10_000],
    of: "parts",
    at: editing("world"),
    works: { edit: "An edit with the Move tool", preview: "A drag's preview", idle: "An idle tick" },
    atMost: 1.5,
  }),
  {
    name: "open",
    lines: [
      { work: "Open a world of 1,000,000 parts", cost: "loaded", unit: "ms", atMost: 2 },
      { work: "The same, and build its index for a first ray", cost: "indexed", unit: "ms" },
      { work: "Resident memory for each, index included", cost: "bytes", unit: "B", limit: 256 },
      { work: "CPU time in a second of idling there", cost: "idle", unit: "ms", limit: 1 },
    ],
    isGrowth: true,
    sides: () => opening(1_000_000),
  },
  growth({
    name: "children",
    sizes: [100_000, 10_000],
    of: "children",
    at: api("children"),
    works: {
      add: "Add a child",
      list: "`GetChildren`, a child",
      find: "`FindFirstChild`",
      clone: "`Clone`, a child",
      pivot: "`PivotTo`, a child",
      destroy: "`Destroy`, a child",
    },
    rounds: 5,
  }),
  growth({
    name: "selection",
    sizes: [10_000, 1000],
    of: "selected",
    at: editing("selection"),
    works: { drag: "Drag, a part", commit: "Commit, a part", undo: "Undo, a part" },
  }),
  growth({
    name: "rollback",
    sizes: [100_000, 10_000],
    of: "changes",
    at: (size) => () => rollBack(size),
    works: { change: "Roll back, a change" },
  }),
  growth({
    name: "files",
    sizes: [100_000, 10_000],
    of: "parts",
    at: transfers,
    works: { import: "Import, a part", export: "Export, a part" },
  }),
  growth({ name: "rooms", sizes: [10_000, 1000], of: "rooms", at: api("rooms"), works: { room: "Generate a room" } }),
  {
    name: "rooms",
    isGrowth: true,
    lines: [{ work: "The same", cost: "room", unit: "µs", atMost: 1.5 }],
    sides: () => ({ Blockyard: api("rooms")(10_000), "Unchecked copies": api("unchecked")(10_000) }),
  },
  growth({
    name: "pending",
    sizes: [100_000, 1000],
    of: "timers",
    at: (size) => script("bench/luanti/ours.lua", "timers", `${size}`),
    works: { step: "A unit of world time in which 10 are due" },
  }),
  growth({
    name: "fights",
    sizes: [10_000, 1000],
    of: "fighters",
    at: api("fights"),
    works: { fighter: "A unit of world time, a fighter" },
  }),
  {
    name: "replica",
    lines: [
      {
        work: "Memory of a page's replica of 1,000,000 parts, index included",
        cost: "replica",
        unit: "MB",
        limit: 300,
      },
      { work: "What the draw batches add to that", cost: "batches", unit: "MB", limit: 200 },
      { work: "The script's longest pause while they load", cost: "pause", unit: "ms", limit: 500 },
    ],
    isGrowth: true,
    sides: () => ({ "1,000,000 parts": () => holdWorld(1_000_000) }),
    rounds: 1,
  },
];
