-- The numbered door in a room's Exit. It is part of the room, so it moves and goes with it.
local doorway = require("../../rooms/doorway")
local furniture = require("../../rooms/furniture")
local glide = require("./glide")
local sounds = require("./sounds")

local SWING_SECONDS, SWING_ANGLE = 0.45, math.rad(100)
local WOOD, GOLD = Color3.fromRGB(104, 62, 38), Color3.fromRGB(255, 196, 64)
local HINGE = CFrame.new(doorway.WIDTH / 2, 0, 0)

local door = { GOLD = GOLD }

---@param parent Instance
---@param action string
---@param object string
---@return ProximityPrompt
function door.prompt(parent, action, object)
  local prompt = Instance.new("ProximityPrompt")
  prompt.ActionText, prompt.ObjectText, prompt.MaxActivationDistance, prompt.Parent = action, object, 8, parent
  return prompt
end

---@class Door
---@field model Model
---@field leaf Part
---@field prompt ProximityPrompt

---@param room Model
---@param number integer
---@param locked boolean
---@return Door
function door.hang(room, number, locked)
  local model, frame = Instance.new("Model"), assert(doorway.find(room, "Exit")).CFrame * CFrame.new(0, 0, -0.25)
  local leaf = furniture.block(model, "Leaf", frame, Vector3.new(doorway.WIDTH, doorway.HEIGHT, 0.5), WOOD, "Wood")
  local plate =
    furniture.block(model, "Plate", frame * CFrame.new(0, 2, -0.25), Vector3.new(2.5, 1.25, 0.25), GOLD, "Metal")
  local size = locked and Vector3.new(1, 1.25, 0.75) or Vector3.one / 2
  furniture.block(model, locked and "Lock" or "Knob", frame * CFrame.new(-2.25, -0.5, -0.5), size, GOLD, "Metal")
  local sign = Instance.new("Sign")
  sign.Text, sign.TextColor, sign.Parent = ("%04d"):format(number), Color3.fromRGB(40, 24, 12), plate
  leaf.PivotOffset = HINGE
  model.Name, model.PrimaryPart, model.Parent = "Door", leaf, room
  local prompt = door.prompt(leaf, locked and "Unlock" or "Open", "Door " .. number)
  prompt.RequiresLineOfSight = false -- The door's own plate and lock would hide the prompt.
  return { model = model, leaf = leaf, prompt = prompt }
end

---Swings the door away from the room, over the next moments.
---@param hung Door
function door.open(hung)
  local model = hung.model
  local exit = assert(doorway.find(assert(model.Parent), "Exit"))
  local closed = exit.CFrame:ToObjectSpace(model:GetPivot())
  hung.prompt:Destroy()
  for _, part in ipairs(model:GetChildren()) do
    ---@cast part BasePart
    part.CanCollide = false
  end
  sounds.play("door", hung.leaf)
  glide(model, SWING_SECONDS, function(progress)
    model:PivotTo(exit.CFrame * closed * CFrame.Angles(0, SWING_ANGLE * progress, 0))
  end)
end

---Bricks up a room's Enter, once the room before it has gone.
---@param room Model
function door.seal(room)
  local frame = assert(doorway.find(room, "Enter")).CFrame * CFrame.new(0, 0, 0.25)
  furniture.block(
    room,
    "Bricks",
    frame,
    Vector3.new(doorway.WIDTH, doorway.HEIGHT, 0.5),
    Color3.fromRGB(112, 64, 52),
    "Brick"
  )
end

return door
