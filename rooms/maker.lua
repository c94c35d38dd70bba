-- The Room tool: marks a built room's doorways, and asks the RoomSamples service to save it.
local FILLS_DOORWAY = "Select just the block that fills the doorway"
local MARKS = { -- What each mark needs.
  Enter = FILLS_DOORWAY,
  Exit = FILLS_DOORWAY,
  Wardrobe = "Group its blocks with Ctrl+G, and select just that group",
  Cabinet = "Select just one block",
}
local COLORS = { Enter = Color3.fromRGB(70, 200, 110), Exit = Color3.fromRGB(230, 90, 70) }
local SAVING = tool.Player.IsAdmin and "Drag a box around the whole room, and save it."
  or "Only an admin can save a room. Ask one to drag a box around yours, and save it."

local window = tool:Window({
  title = "Room",
  {
    name = "Step1",
    type = "label",
    label = "1",
    default = "Fill each doorway with a block, 6 wide and 8 high. Select one, and mark it.",
  },
  { name = "Enter", type = "button", label = "Mark as Enter" },
  { name = "Exit", type = "button", label = "Mark as Exit" },
  { name = "Wardrobe", type = "button", label = "Mark as Wardrobe", hint = "A group of blocks to hide in, in Doors." },
  { name = "Cabinet", type = "button", label = "Mark as Cabinet", hint = "A block that gets drawers, in Doors." },
  { name = "Step2", type = "label", label = "2", default = SAVING },
  { name = "Name", type = "text", default = "MyRoom" },
  {
    name = "Weight",
    type = "number",
    default = 4,
    min = 0,
    max = 1000,
    hint = "How often it comes up. The stock rooms have 2 to 6; 0 retires it.",
  },
  { name = "Save", type = "button", label = "Save as a sample" },
  { name = "List", type = "button", label = "List the samples" },
})

---Gives the one selected thing that name.
---@param name string
local function mark(name)
  local selection, is_group = tool.Selection, name == "Wardrobe"
  if #selection ~= 1 or not selection[1]:IsA(is_group and "Model" or "BasePart") then
    window:SetError(name, MARKS[name])
  elseif COLORS[name] then
    tool:Commit(selection[1], { Name = name, Color = COLORS[name], Transparency = 0.6, CanCollide = false })
  else
    tool:Commit(selection[1], { Name = name })
  end
end

tool.SelectionChanged:Connect(function()
  for name in pairs(MARKS) do
    window:SetError(name, nil)
  end
end)

window.Edited:Connect(function(name)
  if MARKS[name] then mark(name) end
  if name == "Save" then tool:Send("SaveRoom", tool.Settings.Name, tool.Settings.Weight, tool.Selection) end
  if name == "List" then tool:Send("ListRooms") end
end)
