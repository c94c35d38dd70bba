-- Fits drawers into the parts named Cabinet. A drawer slides out once, and shows what was in it.
local door = require("./door")
local furniture = require("../../rooms/furniture")
local glide = require("./glide")
local sounds = require("./sounds")

local WOOD, INSIDE = Color3.fromRGB(124, 84, 52), Color3.fromRGB(44, 28, 20)
local NARROWEST, MOST_IN_CABINET, MOST_IN_ROOM = 2.5, 2, 12
local SLIDE_SECONDS, REACH = 0.3, 6

local drawers = {}

---@class Drawer
---@field model Model whose pivot is in the middle of its inside, facing out
---@field tray Part
---@field prompt ProximityPrompt
---@field cabinet BasePart
---@field open CFrame its pivot once it is out, seen from the cabinet

---The cabinet's upright faces, each as a pose that looks out of it, with the cabinet's width and depth from there.
---@param cabinet BasePart
---@return { pose: CFrame, width: number, depth: number }[]
local function sides_of(cabinet)
  local pose, size, sides = cabinet.CFrame, cabinet.Size, {}
  for _, axis in ipairs({ Vector3.zAxis, -Vector3.zAxis, Vector3.xAxis, -Vector3.xAxis }) do
    local outward, depth = pose:VectorToWorldSpace(axis), axis:Abs():Dot(size)
    local face = CFrame.lookAlong(pose.Position + outward * depth / 2, outward)
    sides[#sides + 1] = { pose = face, width = size.X + size.Z - depth, depth = depth }
  end
  return sides
end

---The widest side that has floor in front of it, and nothing in the way.
---@param cabinet BasePart
---@return { pose: CFrame, width: number, depth: number }?
local function front_of(cabinet)
  if math.abs(cabinet.CFrame.UpVector.Y) < 0.99 then return nil end
  local best
  for _, side in ipairs(sides_of(cabinet)) do
    local face = side.pose
    local is_free = not workspace:Raycast(face * Vector3.new(0, 0, 0.1), face.LookVector * 3)
      and workspace:Raycast(face * Vector3.new(0, 0, -2), -Vector3.yAxis * (cabinet.Size.Y / 2 + REACH))
    if is_free and side.width > (best and best.width or 1) then best = side end
  end
  return best
end

---@param room Model
---@param cabinet BasePart
---@param face CFrame the middle of the drawer's front
---@param size Vector3
---@return Drawer
local function make(room, cabinet, face, size)
  local model, centre = Instance.new("Model"), face * CFrame.new(0, 0, size.Z / 2 - 0.125)
  local top = centre * CFrame.new(0, size.Y / 2, 0)
  local tray = furniture.block(model, "Tray", centre, size, WOOD, "Wood")
  local inside =
    furniture.block(model, "Inside", top, Vector3.new(size.X - 0.25, 0.0625, size.Z - 0.375), INSIDE, "Wood")
  local knob = furniture.block(model, "Knob", face * CFrame.new(0, 0, -0.25), Vector3.one * 0.375, door.GOLD, "Metal")
  for _, part in ipairs({ tray, inside, knob }) do
    part.CanCollide, part.CanQuery, part.CastShadow = false, false, false
  end
  model.Name, model.PrimaryPart, model.Parent = "Drawer", inside, room
  local prompt = door.prompt(knob, "Search", "Drawer")
  prompt.MaxActivationDistance = REACH
  local open = cabinet.CFrame:ToObjectSpace(top * CFrame.new(0, 0, -size.Z * 0.75))
  return { model = model, tray = tray, prompt = prompt, cabinet = cabinet, open = open }
end

---@param room DoorsRoom in the workspace
---@return Drawer[]
function drawers.fit(room)
  local made = {}
  for _, cabinet in ipairs(room.cabinets) do
    local front = #made < MOST_IN_ROOM and front_of(cabinet)
    if front then
      local count, height = math.clamp(front.width // NARROWEST, 1, MOST_IN_CABINET), cabinet.Size.Y
      local width = math.min(front.width / count, 4)
      local size = Vector3.new(width - 0.5, math.min(height / 2, 0.875), math.min(front.depth * 0.875, 2))
      for place = 1, count do
        local offset = CFrame.new((place - (count + 1) / 2) * width, math.min(height / 5, 1), 0)
        made[#made + 1] = make(room.model, cabinet, front.pose * offset, size)
      end
    end
  end
  return made
end

---Slides the drawer out, and then calls `on_open` with the pose of its inside.
---@param drawer Drawer
---@param on_open fun(inside: CFrame)
function drawers.open(drawer, on_open)
  local model, cabinet = drawer.model, drawer.cabinet
  local closed = cabinet.CFrame:ToObjectSpace(model:GetPivot())
  drawer.prompt:Destroy()
  sounds.play("drawer", drawer.tray)
  glide(model, SLIDE_SECONDS, function(progress)
    model:PivotTo(cabinet.CFrame * closed:Lerp(drawer.open, progress))
  end, function()
    on_open(model:GetPivot())
  end)
end

return drawers
