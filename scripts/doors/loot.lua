-- What a drawer holds when it does not hold the key.
local door = require("./door")
local furniture = require("../../rooms/furniture")
local sounds = require("./sounds")

local CHARM_CHANCE, HOARD_CHANCE, COINS_CHANCE = 0.02, 0.04, 0.45
local HOARD = 50
local CHARM_COLOR = Color3.fromRGB(120, 220, 255)
local SHOWN_SECONDS = 1

local loot = {}

---@alias Loot "charm"|integer a charm, or so many coins

---@param random Random
---@return Loot
function loot.draw(random)
  local roll = random:NextNumber()
  if roll < CHARM_CHANCE then return "charm" end
  if roll < CHARM_CHANCE + HOARD_CHANCE then return HOARD end
  return roll < CHARM_CHANCE + HOARD_CHANCE + COINS_CHANCE and 5 * random:NextInteger(1, 3) or 0
end

---@param drawer Drawer
---@param shape Enum.PartType
---@param size Vector3
---@param color Color3
local function show(drawer, shape, size, color)
  local pose = drawer.model:GetPivot() * CFrame.new(0, size.X / 2, -0.25) * CFrame.Angles(0, 0, math.pi / 2)
  local part = furniture.block(drawer.model, "Find", pose, size, color, "Neon")
  part.Shape, part.CanCollide, part.CanQuery = shape, false, false
  game:GetService("Debris"):AddItem(part, SHOWN_SECONDS)
end

---Gives the runner what an open drawer held. A second charm is worth a hoard of coins.
---@param find Loot
---@param drawer Drawer
---@param runner Runner
function loot.give(find, drawer, runner)
  if find == "charm" and not runner.has_charm then
    show(drawer, Enum.PartType.Ball, Vector3.one * 0.75, CHARM_COLOR)
    sounds.play("charm", drawer.tray)
    runner:set_charm(true)
    return runner:tell("A charm! It saves you from the monster once.")
  end
  local coins = find == "charm" and HOARD or find --[[@as integer]]
  if coins == 0 then return runner:tell("Empty.") end
  show(drawer, Enum.PartType.Cylinder, Vector3.new(0.125 + coins / 100, 0.75, 0.75), door.GOLD)
  sounds.play("coins", drawer.tray)
  runner:add_coins(coins)
  runner:tell(("+%d coins"):format(coins))
end

return loot
