-- A build in the player's hand: its ghost follows the pointer, and it can be placed again and again.
local follow = require("../tools/follow")
local geometry = require("../tools/geometry")
local likeness = require("./likeness")

local GHOST_PARTS = 1500
local QUARTER_TURN = CFrame.Angles(0, math.pi / 2, 0)

---@class Held
---@field build Model
---@field parts BasePart[]
---@field anchor Vector3 the point of whole studs nearest to its centre
---@field ghost Model
---@field turn CFrame
---@field is_placed boolean? hides the ghost until the next move or turn: a finger leaves the pointer where it tapped

local stamp, mouse = {}, tool.Mouse
local held ---@type Held?

---@param vector Vector3
---@return Vector3
local function whole(vector)
  return Vector3.new(math.round(vector.X), math.round(vector.Y), math.round(vector.Z))
end

---How far the turned build reaches from its anchor, against a direction of the world.
---@param hand Held
---@param direction Vector3
---@return number
local function depth(hand, direction)
  local own = hand.turn:VectorToObjectSpace(direction)
  local frame, size = workspace:BulkGetBoundingBox(hand.parts, CFrame.fromRotationBetweenVectors(Vector3.yAxis, own))
  return size.Y / 2 - (frame.Position - hand.anchor):Dot(own)
end

---Where the anchor goes, so that the build stays upright and touches the surface under the pointer. Along the surface it
---moves by whole studs, so that it stays on its grid. Against a wall it is kept above the floor.
---@param hand Held
---@return Vector3
local function landing(hand)
  local hit, normal = mouse.Hit.Position, mouse.Normal
  local goal, outward = whole(hit), geometry.nearest_axis(CFrame.identity, normal)
  if outward.Y == 0 then
    local below = depth(hand, Vector3.yAxis)
    local floor = workspace:Raycast(hit + normal / 16, Vector3.yAxis * -(below + 1))
    if floor then goal = Vector3.new(goal.X, math.max(goal.Y, geometry.tidy(floor.Position.Y + below)), goal.Z) end
  end
  return goal + outward * ((depth(hand, normal) - (goal - hit):Dot(normal)) / outward:Dot(normal))
end

local follow_pointer = follow(function(target)
  if not held then return end
  held.ghost.Parent = target and not held.is_placed and tool.Gui or nil
  if held.ghost.Parent then held.ghost:PivotTo(held.turn + landing(held)) end
end)

mouse.Move:Connect(function()
  if not held or not held.is_placed then return end
  held.is_placed = false
  follow_pointer()
end)

function stamp.drop()
  if held then held.ghost:Destroy() end
  held = nil
end

---@param build Model
function stamp.take(build)
  stamp.drop()
  local parts, ghost = workspace:BulkGetParts({ build }), likeness(build, GHOST_PARTS)
  local anchor = whole(workspace:BulkGetBoundingBox(parts).Position)
  for _, part in ipairs((workspace:BulkGetParts({ ghost }))) do
    part.Transparency, part.CastShadow = math.max(part.Transparency, 0.45), false
  end
  ghost.Name, ghost.WorldPivot, build.WorldPivot = "Ghost", CFrame.new(anchor), CFrame.new(anchor)
  held = { build = build, parts = parts, anchor = anchor, ghost = ghost, turn = CFrame.identity }
  follow_pointer()
end

function stamp.turn()
  if held then
    held.turn, held.is_placed = QUARTER_TURN * held.turn, false
  end
  follow_pointer()
end

---Several things are placed as one group, if a commit has room for that too.
---@param copy Model
---@return Instance[]
local function roots_of(copy)
  local children = copy:GetChildren()
  if #children == 1 or #copy:GetDescendants() >= tool.Limits.edits_per_commit then return children end
  return { copy }
end

---Does nothing unless there is a build in the hand, and something under the pointer.
---@param name string for its group
function stamp.place(name)
  if not held or not mouse.Target then return end
  local copy = held.build:Clone()
  copy:PivotTo(held.turn + landing(held))
  local roots = roots_of(copy)
  if #roots == 1 and not roots[1]:IsA("BasePart") then roots[1].Name = name end
  for _, root in ipairs(roots) do
    root.Parent = workspace
  end
  held.is_placed = true
  tool:Commit()
  follow_pointer()
end

return stamp
