-- Turns declarations into tagged instances. They are made by the caller, so they last and are saved as anything else
-- that it makes; the service finds them by their tags.
local schema = require("./schema")
local demand, link = schema.demand, schema.link

local declare = {}

local NOT_ATTRIBUTES = { name = true, back = true, oneWay = true, body = true, color = true }
local COMPASS = "north/south east/west northeast/southwest northwest/southeast up/down in/out"
local OPPOSITES = {}
for one, other in COMPASS:gmatch("(%a+)/(%a+)") do
  OPPOSITES[one], OPPOSITES[other] = other, one
end

---@param instance? Instance
---@param kind ThingKind
---@param field string
local function check_reference(instance, kind, field)
  if instance == nil then return end
  local is_instance = typeof(instance) == "Instance"
  local declared = is_instance
    and (instance:HasTag(schema.TAGS[kind]) or kind == "creature" and instance:GetAttribute("state"))
    and schema.is_authorized(instance)
  demand(declared and instance.Parent, "%s must be a %s, and %s is not one", field, kind, tostring(instance))
end

--- Attributes are set in order of name, so that a declaration always gives the same instance.
---@param instance Instance
---@param fields table<string, any>
local function set_attributes(instance, fields)
  local names = {}
  for name, value in pairs(fields) do
    local stored = not NOT_ATTRIBUTES[name] and type(value) ~= "table" and typeof(value) ~= "Instance"
    if stored then names[#names + 1] = name end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    instance:SetAttribute(name, fields[name])
  end
end

---@param kind ThingKind
---@param fields table<string, any>
local function check(kind, fields)
  schema.check(kind, fields)
  demand(fields.instance or (fields.name or ""):find("%S"), "a %s needs a name", kind)
  check_reference(fields.room, "room", "room")
  check_reference(fields.holder, "creature", "holder")
end

--- Tags that a player put on it are removed first, or the declaration would make them count.
---@param fields table<string, any>
---@param class string
---@return Instance
local function begin(fields, class)
  local instance = fields.instance or Instance.new(class)
  for _, tag in ipairs(schema.is_authorized(instance) and {} or schema.ALL_TAGS) do
    instance:RemoveTag(tag)
  end
  instance.Name = fields.name or instance.Name
  set_attributes(instance, fields)
  return instance
end

---@param instance Instance
---@param kind ThingKind
---@param parent? Instance
---@return Instance
local function finish(instance, kind, parent)
  instance:AddTag(schema.TAGS[kind])
  instance.Parent = parent or instance.Parent or workspace
  return instance
end

---@param fields table<string, any>
---@return Instance
function declare.room(fields)
  check("room", fields)
  local room = begin(fields, "Folder")
  if not schema.is_authorized(room) then link(room, "room", room) end
  return finish(room, "room", fields.parent)
end

---@param fields table<string, any>
---@param from Instance
---@param to Instance
---@param name string
---@return ObjectValue
local function exit(fields, from, to, name)
  local path = link(from, name, to)
  set_attributes(path, fields)
  path:AddTag(schema.PATH_TAG)
  return path
end

---@param fields table<string, any>
---@return ObjectValue there, ObjectValue? back
function declare.path(fields)
  schema.check("path", fields)
  demand(fields.from and fields.to, "a path needs a from and a to")
  check_reference(fields.from, "room", "from")
  check_reference(fields.to, "room", "to")
  local there = exit(fields, fields.from, fields.to, fields.name or fields.to.Name)
  if fields.oneWay then return there end
  return there, exit(fields, fields.to, fields.from, fields.back or OPPOSITES[there.Name:lower()] or fields.from.Name)
end

---@param kind ThingKind
---@param fields table<string, any>
---@param holder? Instance
---@param parent? Instance
---@return Instance
local function belonging(kind, fields, holder, parent)
  local instance = begin(fields, "Folder")
  link(instance, "room", fields.room)
  link(instance, "holder", holder)
  return finish(instance, kind, fields.parent or parent)
end

---@param fields table<string, any>
---@return Instance
function declare.item(fields)
  check("item", fields)
  return belonging("item", fields, fields.holder)
end

---@param fields table<string, any>
---@return Instance
function declare.spell(fields)
  check("spell", fields)
  demand(fields.holder, "a spell needs a holder")
  return belonging("spell", fields, fields.holder)
end

---@param fields table<string, any>
function declare.check_creature(fields)
  schema.check("creature", fields)
  demand(fields.room, "a creature needs a room")
  check_reference(fields.room, "room", "room")
  demand(
    #(fields.carries or {}) + #(fields.spells or {}) <= schema.MOST_CARRIED,
    "a creature holds at most %d things",
    schema.MOST_CARRIED
  )
  for _, enemy in ipairs(fields.enemies or {}) do
    check_reference(enemy, "creature", "an enemy")
  end
  for _, item in ipairs(fields.carries or {}) do
    check("item", item)
  end
  for _, spell in ipairs(fields.spells or {}) do
    check("spell", spell)
  end
end

--- Gives a model what every creature has, a player's character too.
---@param model Instance
---@param fields table<string, any>
function declare.animate(model, fields)
  local hp = fields.hp or fields.maxHp or schema.FIELDS.creature.hp.default
  set_attributes(model, fields)
  model:SetAttribute("hp", hp)
  model:SetAttribute("maxHp", fields.maxHp or hp)
  link(model, "room", fields.room)
  link(model, "target")
  for _, enemy in ipairs(fields.enemies or {}) do
    link(model, "enemy", enemy)
  end
  model:SetTimed("state", "IDLE", 1)
end

--- What it holds is filed beside it, not under it, so that a dropped sword outlasts its owner.
---@param creature Instance
---@param fields table<string, any>
function declare.equip(creature, fields)
  for _, item in ipairs(fields.carries or {}) do
    belonging("item", item, creature, fields.parent)
  end
  for _, spell in ipairs(fields.spells or {}) do
    belonging("spell", spell, creature, fields.parent)
  end
end

---@param model Model
---@param color? Color3
local function give_body(model, color)
  local root = Instance.new("Part")
  root.Name, root.Size = "HumanoidRootPart", Vector3.new(2, 5, 2)
  root.Anchored, root.CanCollide, root.Color = true, false, color or root.Color
  root.Parent, model.PrimaryPart = model, root
  Instance.new("Humanoid").Parent = model
end

---@param fields table<string, any>
---@return Instance
function declare.creature(fields)
  check("creature", fields)
  declare.check_creature(fields)
  demand(
    not (fields.instance and schema.is_declared(fields.instance, "creature")),
    "that instance is a creature already"
  )
  local model = begin(fields, "Model")
  local embodied = fields.body
  if embodied == nil then embodied = not fields.instance and schema.floor(fields.room) end
  if embodied then
    give_body(model --[[@as Model]], fields.color)
  end
  declare.animate(model, fields)
  finish(model, "creature", fields.parent)
  declare.equip(model, fields)
  return model
end

return declare
