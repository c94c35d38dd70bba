-- Keeps a creature's `hp` and `maxHp`, and its Humanoid's Health and MaxHealth, in agreement. `agreed` holds the whole
-- numbers that both last had, which tells which of the two has changed since.
local schema = require("./schema")
local things = require("./things")

local health = {}

local DEAD = Enum.HumanoidStateType.Dead

---@param number number
---@param least integer
---@return integer
local function whole(number, least)
  return math.tointeger(math.clamp(math.ceil(math.min(number, schema.MOST_UNITS)), least, schema.MOST_UNITS)) or least
end

---@param creature Creature
---@param name string
---@param least integer
---@return integer
local function attribute(creature, name, least)
  local value = creature.instance:GetAttribute(name)
  return type(value) == "number" and value == value and whole(math.max(value, 0) // 1, least) or least
end

--- A creature at 0 hp may yet be saved, so its Humanoid dies only once it is DEAD. It then stays where it fell.
---@param creature Creature
function health.show(creature)
  local humanoid, agreed = creature.humanoid, creature.agreed
  if not (humanoid and agreed) then return end
  local hp, is_dead = attribute(creature, "hp", 0), things.state(creature) == "DEAD"
  local most = math.max(attribute(creature, "maxHp", 1), hp)
  if most ~= agreed.most then humanoid.MaxHealth = most end
  if is_dead and not humanoid.Dead then
    humanoid.AutoRespawn, humanoid.Health = false, 0
  elseif hp > 0 and hp ~= agreed.hp and humanoid.Dead then
    humanoid.AutoRespawn = true
    humanoid:Revive(hp)
  elseif hp == 0 and humanoid.Health > 0 then
    local may_die = humanoid:GetStateEnabled(DEAD)
    humanoid:SetStateEnabled(DEAD, false)
    humanoid.Health = 0
    humanoid:SetStateEnabled(DEAD, may_die)
  elseif hp ~= agreed.hp then
    humanoid.Health = hp
  end
  agreed.hp, agreed.most = hp, most
end

--- Call this when the creature has a new instance.
---@param creature Creature
---@param on_health fun(creature: Creature, hp: integer) hears when a script changes Health
function health.bind(creature, on_health)
  local humanoid, instance = creature.humanoid, creature.instance
  creature.agreed = nil
  if not humanoid then return end
  local agreed = { own_most = humanoid.MaxHealth }
  creature.agreed = agreed
  health.show(creature)

  local function follow_attributes()
    health.show(creature)
  end
  local function follow_humanoid()
    local hp, most = whole(humanoid.Health, 0), whole(humanoid.MaxHealth, 1)
    if most ~= agreed.most then instance:SetAttribute("maxHp", most) end
    local has_changed = hp ~= agreed.hp
    agreed.hp, agreed.most = hp, most
    if has_changed then on_health(creature, hp) end
  end
  local connections = creature.connections
  connections[#connections + 1] = humanoid.HealthChanged:Connect(follow_humanoid)
  connections[#connections + 1] = humanoid:GetPropertyChangedSignal("MaxHealth"):Connect(follow_humanoid)
  connections[#connections + 1] = instance:GetAttributeChangedSignal("hp"):Connect(follow_attributes)
  connections[#connections + 1] = instance:GetAttributeChangedSignal("maxHp"):Connect(follow_attributes)
end

--- Whether the creature's body was killed by something other than the creatures' rules. A respawn undoes that.
---@param creature Creature
---@return boolean
function health.respawns(creature)
  local humanoid = creature.humanoid
  return humanoid ~= nil and humanoid.Dead and humanoid.AutoRespawn
end

--- Gives a player who is no longer a creature an ordinary, whole body.
---@param creature Creature
function health.release(creature)
  local humanoid, agreed = creature.humanoid, creature.agreed
  if not (humanoid and agreed and creature.user) then return end
  humanoid.AutoRespawn, humanoid.MaxHealth = true, math.max(agreed.own_most, 1)
  humanoid:Revive()
end

return health
