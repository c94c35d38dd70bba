-- Names the usual mistakes in a sample.
local boxes = require("./boxes")
local doorway = require("./doorway")

local STEP_INSIDE = 2 -- how far from a doorway its floor is looked for
local PASSAGE_DEPTH, CLEARANCE = 3, 0.5

---How far below the doorway's bottom the floor is, a step along its +Z (or -Z, if `side` is -1); nil if there is none.
---@param solids Box[]
---@param part BasePart
---@param side number
---@return number?
local function floor_depth(solids, part, side)
  for depth = 0, 8, 0.25 do
    local probe = part.CFrame * CFrame.new(0, -part.Size.Y / 2 - depth - 0.125, side * STEP_INSIDE)
    if boxes.part_in(solids, probe, Vector3.new(1, 0.25, 1)) then return depth end
  end
  return nil
end

---@param solids Box[]
---@param part BasePart
---@param inward number 1 if the room should be on its +Z side, else -1
---@return string?
local function doorway_mistake(solids, part, inward)
  local name = part.Name
  if part.CFrame.UpVector.Y < 0.999 then return name .. " is not upright" end
  local depth = floor_depth(solids, part, inward)
  if not depth and floor_depth(solids, part, -inward) then
    return ("%s is reversed: its front must face %s the room"):format(name, inward > 0 and "out of" or "into")
  end
  if not depth then return ("there is no floor inside %s"):format(name) end
  if depth > 0 then return ("%s stands %g studs above the floor"):format(name, depth) end
  local passage = part.CFrame * CFrame.new(0, 0, inward * PASSAGE_DEPTH / 2)
  local blocker =
    boxes.part_in(solids, passage, Vector3.new(part.Size.X - CLEARANCE, part.Size.Y - CLEARANCE, PASSAGE_DEPTH))
  if blocker then return ("%s is blocked by %s"):format(name, blocker.Name) end
  return part.CanCollide and name .. " is solid: turn its CanCollide off" or nil
end

---@param sample Instance
---@return string[]
return function(sample)
  local mistakes, solids = {}, {}
  ---@param mistake string?
  local function note(mistake)
    mistakes[#mistakes + 1] = mistake and sample.Name .. ": " .. mistake
  end

  for _, box in ipairs(boxes.of(sample, CFrame.identity)) do
    if box.part.CanCollide then solids[#solids + 1] = box end
  end
  local enter, exit = doorway.find(sample, "Enter"), doorway.find(sample, "Exit")
  if not sample:FindFirstChild("Build") then note("there is no Model named Build") end
  if enter then note(doorway_mistake(solids, enter, 1)) end
  if not enter and sample.Name ~= "StartRoom" then note("there is no part named Enter") end
  if exit then
    note(doorway_mistake(solids, exit, -1))
  else
    note("there is no part named Exit")
  end
  for _, part in pairs({ enter or false, exit or false }) do
    if part and math.abs(part.Size.Y - doorway.HEIGHT) > 0.01 then
      note(
        ("doorways are of different heights: %s is %g, the others %d"):format(part.Name, part.Size.Y, doorway.HEIGHT)
      )
    end
  end
  return mistakes
end
