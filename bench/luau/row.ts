// Translated Roblox code beside the same programs written for Lua 5.4.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folder } from "../../spec/support/binary";
import { program, type Row, script } from "../measure";

const PROGRAMS = ["creatures", "shop", "paths", "events", "ranking", "words"];
const COPIES = 200;

function filesIn(extension: string): string {
  const source = readFileSync(`bench/luau/programs.${extension}`, "utf8");
  return folder({
    "time.lua": readFileSync("bench/luau/time.lua", "utf8"),
    [`programs.${extension}`]: source,
    [`large.${extension}`]: `return {\n${`function()\n${source}\nend,\n`.repeat(COPIES)}}`,
  });
}

export const luau: Row = {
  name: "luau",
  rounds: 9,
  lines: [
    { work: "Six programs in Luau", cost: "all", unit: "ms", atMost: 1.25 },
    ...PROGRAMS.map((cost) => ({ work: `Of those, \`${cost}\``, cost, unit: "ms" })),
    { work: `Loading ${COPIES} copies of them`, cost: "loading", unit: "ms", atMost: 3 },
    { work: "The same", cost: "loading", unit: "ms", against: "lua5.4", atMost: 3 },
  ],
  sides() {
    const [translated, plain] = [filesIn("luau"), filesIn("lua")];
    return {
      Luau: script(join(translated, "time.lua"), "luau"),
      "Lua in Blockyard": script(join(plain, "time.lua"), "lua"),
      "lua5.4": program("lua5.4", join(plain, "time.lua"), "lua", plain),
    };
  },
};
