// A tool written in Luau, run by the page's own module.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { folder } from "../support/binary";
import { startServer } from "../support/server";
import { hostSays, launch, visit } from "./visitor";

const pack = folder({
  "tools.lua": `return { name = "dye", tools = {
    { name = "Dye", script = "dye.luau", may = { "create" } }, { name = "Dud", script = "dud.luau" } } }`,
  "dye.luau": `local palette = require("./palette")
    tool.Mouse.Button1Down:Connect(function()
      local part: BasePart? = tool.Mouse.Target
      local sum: number = 0
      for _, number in { 1, 2, 3, 4 } do
        if number % 2 == 1 then continue end
        sum += number
      end
      local color = palette.pick(part.Name)
      local made = Instance.new("Part", workspace)
      made.Name, made.BrickColor = \`{color.Name} {sum / 2} {table.isfrozen(palette)}\`, color
      made.Size, made.Position = Vector3.one * 4, Vector3.new(6, 6, -10)
      tool:Commit()
    end)`,
  "palette.luau": `export type Palette = {
      pick: (name: string) -> BrickColor,
    }
    local function pick(name: string): BrickColor
      if name ~= "Plain" then error(\`{name} is dyed\`) end
      return BrickColor.new("Really blue")
    end
    return table.freeze({ pick = pick }) :: Palette`,
  "dud.luau": "type Pair = {\n  number\n}\nlocal pair: Pair = = 1",
});
const setup = `local part = Instance.new("Part", workspace)
part.Name, part.Size, part.Position = "Plain", Vector3.one * 4, Vector3.new(6, 2, -10)`;
const [server, browser] = await Promise.all([startServer({ setup, packs: [pack] }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

test("a .luau tool works, and its errors name their files and lines", async () => {
  const ana = await visit(browser, server.admin, "Ana");
  const shown = (kind: string, text: RegExp) => ana.page.locator(kind, { hasText: text }).first().waitFor();
  await ana.use("Dye");
  await ana.click([6, 4, -10]);
  await hostSays(server, 'workspace:FindFirstChild("Really blue 3 true", true).Color:ToHex()', "0000ff");

  await ana.click([6, 6, -8]);
  await shown(".toast", /palette\.luau:5: Really blue 3 true is dyed/);
  await ana.pressTool("Dud");
  await shown(".toast", /dud\.luau:4:/);

  writeFileSync(join(pack, "dud.luau"), "");
  writeFileSync(join(pack, "palette.luau"), "local a: number = 1\n\nreturn `{a +}`");
  await shown(".console .error", /keeps its old code: .*palette\.luau:3:/);
  await ana.leave();
});
