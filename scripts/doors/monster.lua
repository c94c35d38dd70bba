-- The monster: a creature that waits while the lights flicker, then rushes from the oldest room to the newest.
local creatures = require("@stock/creatures")
local doorway = require("../../rooms/doorway")
local furniture = require("../../rooms/furniture")
local lamps = require("../../rooms/lamps")
local sounds = require("./sounds")

local UNITS_PER_SECOND = 10
local WARNING_UNITS, TURNING_UNITS, STUDS_PER_UNIT = 50, 20, 7
local RED, GREEN = Color3.fromRGB(255, 50, 35), Color3.fromRGB(70, 255, 110)
local UNLIT = Color3.fromRGB(52, 46, 40)

local monster = { WARNING_SECONDS = WARNING_UNITS / UNITS_PER_SECOND }

---Its roar comes from its body, so it grows as that comes nearer. It also swells while the monster waits.
---@param shadow Part
local function roar(shadow)
  local properties = { Looped = true, Volume = 0.1, RollOffMinDistance = 30, RollOffMaxDistance = 600 }
  local swelling = TweenInfo.new(monster.WARNING_SECONDS, Enum.EasingStyle.Linear)
  game:GetService("TweenService"):Create(sounds.play("monster", shadow, properties), swelling, { Volume = 1 }):Play()
end

---@param parent Instance
---@param color Color3
---@return Model
local function body(parent, color)
  local model = Instance.new("Model")
  local function add(name, x, y, z, size, tint, material)
    local part = furniture.block(model, name, CFrame.new(x, y, z), Vector3.one * size, tint, material)
    part.Shape, part.CanCollide, part.CanQuery, part.CastShadow = Enum.PartType.Ball, false, false, false
    return part
  end
  local shadow, glow = add("Shadow", 0, 0, 0, 7, Color3.fromRGB(8, 6, 12), "Slate"), Instance.new("PointLight")
  add("Eye", -1.25, 1, -2.75, 1.5, color, "Neon")
  add("Eye", 1.25, 1, -2.75, 1.5, color, "Neon")
  for x = -1.5, 1.5, 0.75 do
    add("Tooth", x, x * x / 5 - 1.25, x * x / 8 - 3.125, 0.625, Color3.fromRGB(235, 230, 210), "Neon")
  end
  glow.Color, glow.Range, glow.Brightness, glow.Parent = color, 30, 4, shadow
  model.Name, model.PrimaryPart, model.Parent = "Monster", shadow, parent
  roar(shadow)
  return model
end

---Flickers the rooms' lights, and the shades that glow with them, until the lair has gone. It leaves them on.
---@param rooms DoorsRoom[]
---@param lair Folder
local function flicker(rooms, lair)
  local lights, shades, random = {}, {}, Random.new()
  for _, room in ipairs(rooms) do
    for _, light in ipairs(lamps.of(room.model)) do
      local shade = light.Parent --[[@as BasePart]]
      lights[#lights + 1] = light
      if shade:IsA("BasePart") and shade.Material == Enum.Material.Neon then shades[shade] = shade.Color end
    end
  end
  local on = true
  repeat
    on = not on or not lair.Parent
    for _, light in ipairs(lights) do
      light.Enabled = on
    end
    for shade, color in pairs(shades) do
      shade.Color = on and color or UNLIT
    end
    -- The lights flash less than three times a second, because faster flashing can harm some players.
    if lair.Parent then task.wait(random:NextNumber(0.2, 0.6)) end
  until on and not lair.Parent
end

---One stretch of the monster's way.
---@class Leg
---@field to Vector3
---@field room DoorsRoom? the room that it sweeps
---@field units integer? how long it takes, if not by its length

---@param rooms DoorsRoom[]
---@param turns_back boolean
---@return Leg[] legs the first is only where it waits
local function legs_through(rooms, turns_back)
  local first, down = rooms[1].model, Vector3.new(0, -doorway.HEIGHT / 2, 0)
  local enter = doorway.find(first, "Enter")
  local legs = { { to = (enter and enter.CFrame or first:GetPivot()) * (down - Vector3.zAxis * 8) } }
  for index, room in ipairs(rooms) do
    legs[index + 1] = { to = room.exit.CFrame * down, room = room }
  end
  if not turns_back then return legs end
  legs[#legs + 1] = { to = rooms[#rooms].exit.CFrame * (down + Vector3.zAxis * 40), units = TURNING_UNITS }
  legs[#legs + 1] = { to = legs[#rooms + 1].to }
  for index = #rooms, 1, -1 do
    legs[#legs + 1] = { to = legs[index].to, room = rooms[index] }
  end
  return legs
end

---Declares a creature room at the end of each leg, and a path along it. Returns the first of those rooms.
---@param legs Leg[]
---@param lair Instance
---@return Instance
local function lay_route(legs, lair)
  local stops = {}
  for index, leg in ipairs(legs) do
    stops[index] = creatures.room({ name = "the dark", position = leg.to, spread = 0, parent = lair })
    if index > 1 then
      local length = leg.units or math.max(1, math.round((leg.to - legs[index - 1].to).Magnitude / STUDS_PER_UNIT))
      creatures.path({ from = stops[index - 1], to = stops[index], name = "onward", oneWay = true, length = length })
    end
  end
  return stops[1]
end

---Returns the monster's folder, which is destroyed when the monster has passed. Destroy it to call the monster off.
---@param rooms DoorsRoom[] in order
---@param parent Instance
---@param turns_back boolean whether it goes back through the rooms afterwards; such a monster is green
---@param on_sweep fun(room: DoorsRoom) called as it starts through each room, and as it finishes
---@return Folder
function monster.release(rooms, parent, turns_back, on_sweep)
  local lair, legs = Instance.new("Folder"), legs_through(rooms, turns_back)
  lair.Name, lair.Parent = "Rush", parent
  local start, model = lay_route(legs, lair), body(lair, turns_back and GREEN or RED)
  local creature = creatures.creature({ name = "Monster", room = start, instance = model, damage = 0 })
  sounds.play("flicker", lair)
  task.spawn(flicker, rooms, lair)

  -- Each time that the monster's timer runs out, it has finished one leg, or the wait, and starts on the next.
  local current = 1
  creature:GetTimerSignal("state"):Connect(function()
    local finished, begun = legs[current], legs[current + 1]
    current = current + 1
    if finished and finished.room then on_sweep(finished.room) end
    if begun and begun.room then on_sweep(begun.room) end
    if not begun then lair:Destroy() end
  end)
  task.spawn(function()
    creatures.set(creature, "IDLE", WARNING_UNITS)
    for _ = 2, #legs do
      if lair.Parent then creatures.order(creature, "go onward") end
    end
  end)
  return lair
end

return monster
