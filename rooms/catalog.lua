-- What the planner knows of each sample, and which may follow which.
local boxes = require("./boxes")
local doorway = require("./doorway")

local catalog = { MARK = "Generated" } -- the attribute that every copy of a sample has

---A sample, measured from its Enter.
---@class RoomKind: RoomInfo
---@field Name string
---@field model Model
---@field exit CFrame
---@field boxes Box[]
---@field bounds CFrame at the centre of the box around it
---@field half_x number
---@field half_y number
---@field half_z number
---@field clashes table<RoomKind, table<string, boolean>> what the exact test has said, by relative pose

---@param model Model
---@param info RoomInfo
---@param origin CFrame
---@return RoomKind
function catalog.measure(model, info, origin)
  local exit = doorway.find(model, "Exit")
  if not exit then error(("%s has no part named Exit"):format(model:GetFullName()), 0) end
  local list = boxes.of(model, origin)
  local low, high = boxes.bounds(list)
  local half = (high - low) / 2
  return {
    Name = model.Name,
    Rarity = info.Rarity,
    Direction = info.Direction,
    Stairs = info.Stairs,
    model = model,
    exit = origin:ToObjectSpace(exit.CFrame),
    boxes = list,
    bounds = CFrame.new(low + half),
    half_x = half.X,
    half_y = half.Y,
    half_z = half.Z,
    clashes = {},
  }
end

---A sample's own attributes come before its row in the table. Returns nil for a sample that never comes up.
---@param model Instance
---@param row RoomInfo|number|nil a number is the weight alone
---@return RoomInfo?
function catalog.info_of(model, row)
  local info = {}
  if row ~= nil and type(row) ~= "table" then
    row = {
      Rarity = row --[[@as number]],
    }
  end
  for _, key in ipairs({ "Rarity", "Direction", "Stairs" }) do
    info[key] = model:GetAttribute(key)
    if info[key] == nil and row then info[key] = row[key] end
  end
  if not row and info.Rarity == nil then return nil end
  if type(info.Rarity) ~= "number" or not (info.Rarity >= 0 and info.Rarity < math.huge) then
    error(("the Rarity of %s must be a number from 0 up, not %s"):format(model.Name, tostring(info.Rarity)), 0)
  end
  return info.Rarity > 0 and info or nil
end

---A copy to make rooms from, so that the sample can be changed or replaced while a chain is in use.
---@param sample Model
---@param info RoomInfo
---@return RoomKind
local function snapshot(sample, info)
  local model = sample:Clone() or error(sample:GetFullName() .. " is not Archivable, so it cannot be cloned", 0)
  for _, name in ipairs({ "Enter", "Exit" }) do
    if not doorway.find(model, name) then
      local fault = doorway.find(sample, name) and "%s.%s is not Archivable" or "%s has no part named %s"
      error(fault:format(sample:GetFullName(), name), 0)
    end
  end
  local enter = assert(doorway.find(model, "Enter"))
  model.PrimaryPart, enter.PivotOffset = enter, CFrame.identity
  model:SetAttribute(catalog.MARK, true)
  return catalog.measure(model, info, enter.CFrame)
end

---The samples that have a weight, by name, so that a seed does not depend on the order in which they were made.
---@param folder Instance
---@param rarity table<string, RoomInfo|number>
---@param yield_if_due fun() called between samples
---@return RoomKind[]
function catalog.read(folder, rarity, yield_if_due)
  local kinds = {}
  for _, model in ipairs(folder:GetChildren()) do
    local info = model:IsA("Model")
      and folder:FindFirstChild(model.Name) == model
      and catalog.info_of(model, rarity[model.Name])
    if info then
      kinds[#kinds + 1] = snapshot(model --[[@as Model]], info)
      yield_if_due()
    end
  end
  table.sort(kinds, function(a, b)
    return a.Name < b.Name
  end)
  return kinds
end

---@class RoomChoices
---@field total number
---@field [integer] RoomKind

---The samples that the rules let follow `previous`, when the last turn went that way.
---@param kinds RoomKind[]
---@param previous RoomKind
---@param last_turn string|false
---@return RoomChoices
function catalog.followers(kinds, previous, last_turn)
  local choices = { total = 0 }
  for _, kind in ipairs(kinds) do
    local breaks_a_rule = kind.Name == previous.Name
      or (kind.Direction and kind.Direction == last_turn)
      or (kind.Stairs and previous.Stairs)
    if not breaks_a_rule then
      choices[#choices + 1] = kind
      choices.total = choices.total + kind.Rarity
    end
  end
  return choices
end

return catalog
