-- Makes a sample out of what a player has built. The marked blocks may be turned any way: which way each doorway
-- faces is worked out from which side of it has a floor.
local boxes = require("./boxes")
local check = require("./check")
local creature_schema = require("../scripts/creatures/schema")
local doorway = require("./doorway")

local PART_LIMIT = 500
local TURN, CLIMB = 0.5, 2 -- the sine of the least angle that counts as a turn, and the least rise that is stairs

---@param selection Instance[]
---@return BasePart[]
local function parts_of(selection)
  local parts = {}
  for _, selected in ipairs(selection) do
    local items = selected:GetDescendants()
    table.insert(items, 1, selected)
    for _, item in ipairs(items) do
      if item:IsA("BasePart") and not item.Parent:IsA("BasePart") then parts[#parts + 1] = item end
      if #parts > PART_LIMIT then error(("a sample can have at most %d parts"):format(PART_LIMIT), 0) end
    end
  end
  return parts
end

---How much of the room lies along that direction from the block, near its threshold.
---@param block BasePart
---@param direction Vector3
---@param solids Box[]
---@return integer
local function floor_toward(block, direction, solids)
  local found = 0
  for distance = 2, 8, 2 do
    local probe = CFrame.new(block.Position + direction * distance - Vector3.yAxis * 6)
    if boxes.part_in(solids, probe, Vector3.new(1, 6, 1)) then found = found + 1 end
  end
  return found
end

---The doorway's pose: on the block's outer face, standing on its bottom.
---@param block BasePart
---@param solids Box[]
---@return CFrame
local function doorway_pose(block, solids)
  local pose, half = block.CFrame, block.Size / 2
  local edges = { pose.XVector * half.X, pose.YVector * half.Y, pose.ZVector * half.Z }
  table.sort(edges, function(a, b)
    return a.Magnitude < b.Magnitude
  end)
  local outward = edges[1]
  if math.abs(outward.Unit.Y) > 0.01 then
    error(block.Name .. " must be an upright block, thinnest in the way through", 0)
  end
  if floor_toward(block, outward.Unit, solids) > floor_toward(block, -outward.Unit, solids) then outward = -outward end
  local low = boxes.bounds({ { pose = pose, half = half } })
  local centre = Vector3.new(pose.X + outward.X, low.Y + doorway.HEIGHT / 2, pose.Z + outward.Z)
  return CFrame.lookAlong(centre, block.Name == "Enter" and outward or -outward)
end

---@param room Model
local function describe_route(room)
  local exit = assert(doorway.find(room, "Enter")).CFrame:ToObjectSpace(assert(doorway.find(room, "Exit")).CFrame)
  local leftward = exit.ZVector.X
  room:SetAttribute("Direction", math.abs(leftward) > TURN and (leftward > 0 and "Left" or "Right") or nil)
  room:SetAttribute("Stairs", math.abs(exit.Y) >= CLIMB or nil)
end

---Where a part's copy goes: in the build, or in the copy of the wardrobe that it is part of.
---@param part BasePart
---@param build Model
---@param wardrobes table<Instance, Model> the copies so far
---@return Model
local function holder_for(part, build, wardrobes)
  local original = part:FindFirstAncestor("Wardrobe")
  if not original or not original:IsA("Model") then return build end
  wardrobes[original] = wardrobes[original] or Instance.new("Model", build)
  wardrobes[original].Name = original.Name
  return wardrobes[original]
end

---The copy is a script's work, so a player's tags on it would make it a creature.
---@param copy Instance
local function remove_creature_tags(copy)
  for _, item in ipairs({ copy, table.unpack(copy:GetDescendants()) }) do
    for _, tag in ipairs(creature_schema.ALL_TAGS) do
      item:RemoveTag(tag)
    end
  end
end

---Returns the sample, with no parent. Raises with what is wrong.
---@param name string
---@param weight number
---@param selection Instance[]
---@return Model
return function(name, weight, selection)
  local room, build, marks, wardrobes = Instance.new("Model"), Instance.new("Model"), {}, {}
  room.Name, build.Name, build.Parent = name, "Build", room
  for _, part in ipairs(parts_of(selection)) do
    local is_mark = part.Name == "Enter" or part.Name == "Exit"
    if is_mark and marks[part.Name] then error(("two blocks are marked as %s"):format(part.Name), 0) end
    local copy = not is_mark and part:Clone()
    if copy then
      remove_creature_tags(copy)
      copy.Parent = holder_for(part, build, wardrobes)
    elseif is_mark then
      marks[part.Name] = part
    end
  end
  local solids = boxes.of(room, CFrame.identity)
  for _, mark in ipairs({ "Enter", "Exit" }) do
    if not marks[mark] then error(("no selected block is marked as %s"):format(mark), 0) end
    doorway.mark(mark, doorway_pose(marks[mark], solids), room)
  end
  local mistakes = check(room)
  if mistakes[1] then error(table.concat(mistakes, "; "), 0) end
  describe_route(room)
  room:SetAttribute("Rarity", weight)
  return room
end
