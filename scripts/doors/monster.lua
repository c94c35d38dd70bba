-- The monster: a creature that waits while the lights flicker, then rushes from the oldest room to the newest.
local creatures = require("@stock/creatures")
local doorway = require("../../rooms/doorway")
local furniture = require("../../rooms/furniture")

local WARNING_UNITS, STUDS_PER_UNIT = 50, 9

local monster = {}

---@param parent Instance
---@return Model
local function body(parent)
  local model = Instance.new("Model")
  local function add(name, x, y, z, size, color, material)
    local part = furniture.block(model, name, CFrame.new(x, y, z), Vector3.one * size, color, material)
    part.Shape, part.CanCollide, part.CanQuery, part.CastShadow = Enum.PartType.Ball, false, false, false
    return part
  end
  local shadow, glow = add("Shadow", 0, 0, 0, 7, Color3.fromRGB(8, 6, 12), "Slate"), Instance.new("PointLight")
  add("Eye", -1.25, 1, -2.75, 1.5, Color3.fromRGB(255, 60, 40), "Neon")
  add("Eye", 1.25, 1, -2.75, 1.5, Color3.fromRGB(255, 60, 40), "Neon")
  glow.Color, glow.Range, glow.Brightness, glow.Parent = Color3.fromRGB(255, 40, 30), 30, 4, shadow
  model.Name, model.PrimaryPart, model.Parent = "Monster", shadow, parent
  return model
end

---Flickers the rooms' lights for as long as `lasts` says, and leaves them on.
---@param rooms Model[]
---@param lasts fun(): boolean
local function flicker(rooms, lasts)
  local lights, random = {}, Random.new()
  for _, room in ipairs(rooms) do
    for _, item in ipairs(room:GetDescendants()) do
      if item:IsA("PointLight") then lights[#lights + 1] = item end
    end
  end
  repeat
    local going = lasts()
    local on = not going or random:NextNumber() < 0.45
    for _, light in ipairs(lights) do
      light.Enabled = on
    end
    -- The lights flash at most three times a second, because faster flashing can harm some players.
    if going then task.wait(random:NextNumber(0.18, 0.4)) end
  until not going
end

---Declares a creature room at each doorway, and a path through each room.
---@param rooms Model[]
---@param lair Instance
---@return Instance[]
local function lay_route(rooms, lair)
  local first = doorway.find(rooms[1], "Enter")
  local here = (first and first.CFrame or rooms[1]:GetPivot()) * Vector3.new(0, -doorway.HEIGHT / 2, -8)
  local stops = { creatures.room({ name = "the dark", position = here, spread = 0, parent = lair }) }
  for i, room in ipairs(rooms) do
    local there = assert(doorway.find(room, "Exit")).CFrame * Vector3.new(0, -doorway.HEIGHT / 2, 0)
    stops[i + 1] = creatures.room({ name = room.Name, position = there, spread = 0, parent = lair })
    local length = math.max(1, math.round((there - here).Magnitude / STUDS_PER_UNIT))
    creatures.path({ from = stops[i], to = stops[i + 1], name = "onward", oneWay = true, length = length })
    here = there
  end
  return stops
end

---Returns the monster's folder, which is destroyed when the monster has passed. Destroy it to call the monster off.
---@param rooms Model[] in order
---@param parent Instance
---@param on_sweep fun(room: Model) called as it starts through each room, and as it finishes
---@return Folder
function monster.release(rooms, parent, on_sweep)
  local lair = Instance.new("Folder")
  lair.Name, lair.Parent = "Rush", parent
  local stops = lay_route(rooms, lair)
  local creature = creatures.creature({ name = "Monster", room = stops[1], instance = body(lair), damage = 0 })
  local passed = 0
  task.spawn(flicker, rooms, function()
    return lair.Parent ~= nil
  end)

  -- Each time that the monster's timer runs out, it has finished one room, or the wait, and starts on the next.
  creature:GetTimerSignal("state"):Connect(function()
    if rooms[passed] then on_sweep(rooms[passed]) end
    passed = passed + 1
    if rooms[passed] then
      on_sweep(rooms[passed])
    else
      lair:Destroy()
    end
  end)
  task.spawn(function()
    creatures.set(creature, "IDLE", WARNING_UNITS)
    for _ in ipairs(rooms) do
      if lair.Parent then creatures.order(creature, "go onward") end
    end
  end)
  return lair
end

return monster
