-- Builds cars with the stock tools, as the player who has joined through it.
local support = require("./support")
local near = support.near
local DOWN = support.DOWN
local V = Vector3.new

local ana

local function join()
  ana = sim.join("Ana")
  return ana
end

local function all(class, name)
  local found = {}
  for _, item in ipairs(workspace:GetDescendants()) do
    if item:IsA(class) and (not name or item.Name == name) then table.insert(found, item) end
  end
  return found
end

-- GetConnectedParts would leave out a weld between two anchored parts.
local function count_welded(part, seen)
  local count = 1
  seen = seen or {}
  seen[part] = true
  for _, joint in ipairs(part:GetJoints()) do
    local other = joint:IsA("WeldConstraint") and (joint.Part0 == part and joint.Part1 or joint.Part0)
    if other and not seen[other] then count = count + count_welded(other, seen) end
  end
  return count
end

local function click_above(x, z)
  ana:aim(V(x, 50, z), DOWN)
  ana:click()
end

local function last_said(player)
  local lines = player:chat()
  return lines[#lines] and lines[#lines].text
end

-- A plate of 6 by 10 around 40, 0, with its length along Z.
local function build_plate()
  ana:tool("Build")
  ana:set("Shape", "Block")
  ana:set("Size", V(6, 1, 10))
  click_above(40, 0)
  return support.built(ana)[1]
end

local function build_car()
  local plate = build_plate()
  ana:set("Shape", "Driver's seat")
  click_above(40, 0)
  ana:tool("Hinge")
  click_above(42, -3.5)
  click_above(38, 3.5)
  return plate, all("VehicleSeat")[1]
end

local function release(plate)
  ana:tool("Anchor")
  ana:click(plate, "Front")
  task.wait(0.5)
end

local function poses(model)
  return (select(2, workspace:BulkGetParts({ model })))
end

local function assert_hinges_meet()
  for _, hinge in ipairs(all("HingeConstraint")) do
    near(hinge.Attachment0.WorldPosition, hinge.Attachment1.WorldPosition, 0.05)
    near(hinge.Attachment0.WorldAxis, hinge.Attachment1.WorldAxis, 0.05)
  end
end

return {
  join = join,
  all = all,
  count_welded = count_welded,
  click_above = click_above,
  last_said = last_said,
  build_plate = build_plate,
  build_car = build_car,
  release = release,
  poses = poses,
  assert_hinges_meet = assert_hinges_meet,
}
