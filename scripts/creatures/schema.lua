-- What can be declared. Numbers, texts, booleans and vectors become attributes of the same name.

---@class Field
---@field type string what `typeof` must give; "integer" is a whole number and "list" a table
---@field default? any
---@field least? number
---@field most? number
---@field or_flag? boolean true and false fit too

---@alias ThingKind "room"|"creature"|"item"|"spell"

local schema = {
  BRIDGE = "Creatures", -- the BindableFunction in ServerStorage through which the module reaches the service
  OPTIONS = "CreatureOptions", -- the Folder in ServerStorage whose attributes are the options of `blockyard play`
  MOST_UNITS = 1000000000,
  MOST_CARRIED = 100,
  ---@type ThingKind[]
  KINDS = { "room", "creature", "item", "spell" },
  TAGS = { room = "CreatureRoom", creature = "Creature", item = "CreatureItem", spell = "CreatureSpell" },
  PATH_TAG = "CreaturePath",
}
schema.ALL_TAGS = { schema.TAGS.room, schema.TAGS.creature, schema.TAGS.item, schema.TAGS.spell, schema.PATH_TAG }

local TEXT, FLAG, INSTANCE, LIST = { type = "string" }, { type = "boolean" }, { type = "Instance" }, { type = "list" }

---@param default? integer
---@param least? integer
---@return Field
local function whole(default, least)
  return { type = "integer", default = default, least = least or 0, most = schema.MOST_UNITS }
end

---@param default number
---@return Field
local function share(default)
  return { type = "number", default = default, least = 0, most = 1 }
end

---@param ... table<string, Field>
---@return table<string, Field>
local function merged(...)
  local all = {}
  for _, fields in ipairs({ ... }) do
    for name, field in pairs(fields) do
      all[name] = field
    end
  end
  return all
end

local THING = { name = TEXT, description = TEXT, instance = INSTANCE, parent = INSTANCE }
local SKILLED = { minSkill = whole(0), slope = { type = "number", default = 0, least = -5, most = 5 } }
local WEAPON = merged(SKILLED, {
  damage = whole(),
  damageType = TEXT,
  attackTime = whole(10, 1),
  attackRecovery = whole(8, 1),
  hitChance = share(0.8),
  blockTime = whole(nil, 1),
  blockRecovery = whole(5, 1),
  blockChance = share(0.8),
  absorb = whole(3),
})

---@type table<string, table<string, Field>>
schema.FIELDS = {
  room = merged(THING, { position = { type = "Vector3" }, spread = { type = "number", default = 4, least = 0 } }),
  path = {
    from = INSTANCE,
    to = INSTANCE,
    name = TEXT,
    back = TEXT,
    oneWay = FLAG,
    length = whole(30),
    key = TEXT,
  },
  -- A creature's own weapon figures are its bare hands, or teeth.
  creature = merged(THING, WEAPON, {
    room = INSTANCE,
    hp = whole(20, 1),
    maxHp = whole(20, 1),
    mana = whole(0),
    speed = whole(12, 1),
    skill = whole(),
    damage = whole(1),
    dodgeTime = whole(15, 1),
    dodgeRecovery = whole(15, 1),
    dodgeChance = share(0.2),
    stun = whole(30, 1),
    hostile = FLAG,
    controlled = FLAG,
    prefix = { type = "string", default = "!" },
    body = FLAG,
    color = { type = "Color3" },
    enemies = LIST,
    carries = LIST,
    spells = LIST,
  }),
  item = merged(THING, WEAPON, {
    room = INSTANCE,
    holder = INSTANCE,
    inUse = FLAG,
    fixed = FLAG,
    protection = whole(),
    covers = share(1),
    against = TEXT,
  }),
  spell = merged(THING, SKILLED, {
    holder = INSTANCE,
    castTime = whole(10, 1),
    mana = whole(0),
    castChance = share(0.8),
    damage = whole(),
    damageType = TEXT,
    heal = whole(),
    stun = { type = "integer", least = 0, most = schema.MOST_UNITS, or_flag = true },
  }),
  settings = {
    seed = { type = "integer" },
    luck = FLAG,
    trace = FLAG,
    timeout = { type = "number", least = 0, most = 86400 },
  },
}

---@param field Field
---@param value any
---@return boolean
function schema.fits(field, value)
  local kind = field.type
  if field.or_flag and type(value) == "boolean" then return true end
  if type(value) ~= "number" then return typeof(value) == (kind == "list" and "table" or kind) end
  if not (kind == "number" or kind == "integer" and value % 1 == 0) then return false end
  return value >= (field.least or -math.huge) and value <= (field.most or math.maxinteger)
end

---@param field Field
---@return string
local function wanted(field)
  local noun = ({ integer = "a whole number", Instance = "an Instance" })[field.type] or "a " .. field.type
  if field.or_flag then noun = "true, false or " .. noun end
  if field.most then return ("%s from %s to %s"):format(noun, field.least, field.most) end
  return field.least and ("%s from %s up"):format(noun, field.least) or noun
end

---@param map table<string, any>
---@return string
function schema.names(map)
  local names = {}
  for name in pairs(map) do
    names[#names + 1] = name
  end
  table.sort(names)
  return table.concat(names, ", ")
end

--- Raises a sentence that has no position: the module adds that of its caller.
---@param condition any
---@param message string
---@param ... any
function schema.demand(condition, message, ...)
  if not condition then error(message:format(...), 0) end
end

---@param value any
---@param what string
---@param least? integer
function schema.check_whole(value, what, least)
  local field = whole(nil, least)
  schema.demand(schema.fits(field, value), "%s must be %s, not %s", what, wanted(field), tostring(value))
end

---@param kind string
---@param declared table<string, any>
function schema.check(kind, declared)
  local fields = schema.FIELDS[kind]
  schema.demand(type(declared) == "table", "expected a table of fields, got %s", typeof(declared))
  for name, value in pairs(declared) do
    local field = fields[name]
    if not field then schema.demand(false, "'%s' is not one of: %s", tostring(name), schema.names(fields)) end
    if not schema.fits(field, value) then
      schema.demand(false, "%s must be %s, not %s %s", name, wanted(field), typeof(value), tostring(value))
    end
  end
end

---@param instance Instance
---@return boolean
function schema.is_link(instance)
  return instance:IsA("ObjectValue") and instance.Owner <= 0
end

--- Gives `instance` a reference to another, which an attribute cannot hold.
---@param instance Instance
---@param name string
---@param value? Instance
---@return ObjectValue
function schema.link(instance, name, value)
  local link = Instance.new("ObjectValue")
  link.Name, link.Value, link.Parent = name, value, instance
  return link
end

--- The link of that name. One that a player made does not count.
---@param instance Instance
---@param name string
---@return ObjectValue?
function schema.find_link(instance, name)
  local first = instance:FindFirstChild(name)
  if not first or schema.is_link(first) then
    return first --[[@as ObjectValue?]]
  end
  for _, child in ipairs(instance:GetChildren()) do
    if child.Name == name and schema.is_link(child) then
      return child --[[@as ObjectValue]]
    end
  end
end

--- Whether it is a script's or the operator's, or is a player's that a script has declared. A tag alone proves nothing,
--- as a player can upload, copy or add one. No tool can make a link that its player does not own.
---@param instance Instance
---@return boolean
function schema.is_authorized(instance)
  if instance.Owner <= 0 then return true end
  for _, child in ipairs(instance:GetChildren()) do
    if schema.is_link(child) and (child.Name == "room" or child:HasTag(schema.PATH_TAG)) then return true end
  end
  return false
end

---@param instance Instance
---@param kind ThingKind
---@return boolean
function schema.is_declared(instance, kind)
  return instance:HasTag(schema.TAGS[kind]) and schema.is_authorized(instance)
end

--- Where a room's floor is, if it has a place in the world.
---@param room Instance
---@return Vector3?
function schema.floor(room)
  local position = room:GetAttribute("position")
  if typeof(position) == "Vector3" then return position end
  if room:IsA("PVInstance") then
    return (room --[[@as PVInstance]]):GetPivot().Position
  end
end

return schema
