-- Lights a room that has no light of its own. Doors is played at night, and warns of its monster by the lights.
local boxes = require("./boxes")
local doorway = require("./doorway")
local furniture = require("./furniture")

local STEP_INSIDE, HIGHEST_CEILING = 2.5, 16
local ONE_LAMP_REACHES = 16 -- studs between the doorways, beyond which each gets a lamp

local lamps = {}

---The room's lights that shine.
---@param room Instance
---@return Light[]
function lamps.of(room)
  local found = {}
  for _, item in ipairs(room:GetDescendants()) do
    if item:IsA("Light") then
      ---@cast item Light
      if item.Enabled and item.Brightness > 0 then found[#found + 1] = item end
    end
  end
  return found
end

---The point on the ceiling above a doorway's step. Under the open sky, it is at the height of the doorway's top.
---@param solids Box[]
---@param step CFrame
---@return CFrame
local function ceiling_above(solids, step)
  local lowest = doorway.HEIGHT / 2
  for height = lowest, HIGHEST_CEILING, 0.5 do
    local spot = step + Vector3.yAxis * height
    if boxes.part_in(solids, spot + Vector3.yAxis / 4, Vector3.one / 2) then return spot end
  end
  return step + Vector3.yAxis * lowest
end

---Hangs a lamp inside Enter if the room is dark, and inside Exit too if that is far away. Says whether it did.
---@param room Model
---@return boolean
function lamps.add_if_dark(room)
  local enter, exit = doorway.find(room, "Enter"), doorway.find(room, "Exit")
  if not enter or not exit or lamps.of(room)[1] then return false end
  local solids, build = boxes.of(room, CFrame.identity), room:FindFirstChild("Build") or room
  furniture.lamp(build, ceiling_above(solids, enter.CFrame * CFrame.new(0, 0, STEP_INSIDE)))
  if (enter.Position - exit.Position).Magnitude > ONE_LAMP_REACHES then
    furniture.lamp(build, ceiling_above(solids, exit.CFrame * CFrame.new(0, 0, -STEP_INSIDE)))
  end
  return true
end

return lamps
