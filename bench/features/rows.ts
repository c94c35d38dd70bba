// What games and modders use, at the usual size and at ten times that. A wait is on the wall clock, and is timed whole.
import { growth } from "../growth/growth";
import { type Line, type Row, script } from "../measure";
import { historyOf } from "./history";
import { workOn } from "./project";
import { sendInventory, shoot } from "./remotes";

const TICK_MS = 17;

/** A wait is timed whole, so this allows each item twice its cost, as the other rows of growth do. */
const wait = (work: string): Partial<Line> => ({ work, unit: "ms", atMost: 20 });

export const featureRows: Row[] = [
  growth({
    name: "remotes",
    sizes: [50, 5],
    of: "players",
    at: (size) => () => shoot(size),
    works: {
      wait: { work: "The wait for `InvokeServer`", unit: "ms", limit: TICK_MS },
      message: "Host CPU for a message",
    },
    rounds: 1,
  }),
  growth({
    name: "remotes",
    sizes: [10_000, 1000],
    of: "items",
    at: (size) => () => sendInventory(size),
    works: { wait: wait("An inventory, there and back") },
    rounds: 1,
  }),
  growth({
    name: "stores",
    sizes: [100_000, 10_000],
    of: "keys",
    at: (size) => script("bench/features/stores.lua", `${size}`),
    works: { write: "`SetAsync`", read: "`GetAsync`", top: "Set a score and get the top ten", list: "List a key" },
    rounds: 1,
  }),
  growth({
    name: "history",
    sizes: [1_000_000, 100_000],
    of: "later changes",
    at: historyOf,
    works: {
      part: wait("`history` of a block"),
      place: wait("`history` of a place"),
      player: wait("`history` of a player"),
      preview: wait("`preview` of that player's rollback"),
      recent: wait("`recent`"),
    },
    rounds: 1,
  }),
  growth({
    name: "project",
    sizes: [2000, 200],
    of: "files",
    at: workOn,
    works: {
      check: wait("`check`"),
      spec: wait("`spec`, of ten cases"),
      serve: wait("`serve`, until it listens"),
      join: wait("Joining, until a LocalScript has run"),
      reload: wait("From saving a file until the player runs it"),
    },
  }),
];
