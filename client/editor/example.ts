import type { ToolText } from "./host";

/** What a new tool starts as. */
export const EXAMPLE: ToolText = {
  name: "My tool",
  selects: false,
  source: `-- Press Run, then click to stack blocks.
local mouse = tool.Mouse
local orange = Color3.fromHex("ff8800")

tool:Window({
  { name = "Paint", type = "color", default = orange },
})

mouse.Button1Down:Connect(function()
  if not mouse.Target then return end
  local block = Instance.new("Part")
  block.Size = Vector3.new(2, 2, 2)
  block.Position = mouse.Hit.Position + mouse.Normal
  block.Color = tool.Settings.Paint
  if tool:Commit(block) then
    print("Placed a block at height " .. math.round(block.Position.Y))
  end
end)
`,
};
