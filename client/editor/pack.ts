// A written tool as a pack: its manifest, its script and a spec, in a zip.
import { strToU8, zipSync } from "fflate";
import type { ToolText } from "./host";

/** No pack may have these names. */
const RESERVED = ["stock", "operator"];

function packName(tool: string): string {
  const name = tool.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replaceAll(" ", "-");
  // On a command line, a folder that starts with - would be read as an option.
  return RESERVED.includes(name) ? `${name}-tool` : name.replace(/^-/, "_");
}

/** A tool's name holds nothing that a Lua string must escape. */
const manifest = (pack: string, { name, selects }: ToolText) => `return {
  name = "${pack}",
  tools = {
    {
      name = "${name}",
      script = "tool.lua",
      -- This is all that a player can do, as in the editor. Leave out what the tool does not need.
      may = { "create", "destroy", "properties", "attributes", "tags" },${selects ? "\n      selects = true," : ""}
    },
  },
}
`;

const spec = (pack: string, { name }: ToolText) => `describe("${name}", function()
  local ana, block

  -- A code that ends in 1, 2 or 3 is a fault of the script. The others are commits that the host refused.
  local function first_fault()
    for refusal in ana.refusal, ana do
      if refusal.code % 16 <= 3 then return refusal.message end
    end
  end

  before_each(function()
    block = Instance.new("Part")
    block.Position = Vector3.new(20, 1, 0)
    block.Parent = workspace
    ana = sim.join("Ana")
    ana:tool("${pack}/${name}", true)
  end)

  it("starts without an error", function()
    assert.is_nil(first_fault())
    assert.are.equal(1, #ana:running())
  end)

  it("takes a click on a block without an error", function()
    ana:click(block)
    assert.is_nil(first_fault())
    -- Say here what the click should have done, as in: assert.are.equal(1, ana.Commits)
  end)
end)
`;

export function packOf(tool: ToolText): { fileName: string; bytes: Uint8Array } {
  const pack = packName(tool.name);
  const bytes = zipSync({
    [`${pack}/tools.lua`]: strToU8(manifest(pack, tool)),
    [`${pack}/tool.lua`]: strToU8(tool.source),
    [`${pack}/spec/tool_spec.lua`]: strToU8(spec(pack, tool)),
  });
  return { fileName: `${pack}.zip`, bytes };
}
