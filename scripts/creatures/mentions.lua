-- What "it", "them", "him" and "her" stand for: the things that a creature's orders named last.
local schema = require("./schema")
local things = require("./things")

---@class Mentions
---@field it? Thing|Target a thing, or a path that was found locked
---@field somebody? Creature
---@field them Thing[]
---@field clause? Thing[] those that the current clause has named so far

local mentions = {}

---@param creature Creature
function mentions.begin_clause(creature)
  creature.mentions.clause = {}
end

--- One thing replaces an earlier group as "them" only if it was named in the plural, like "boots" or "all".
---@param creature Creature
---@param thing Thing
---@param is_plural? boolean
function mentions.note_among(creature, thing, is_plural)
  local known = creature.mentions
  local group = known.clause or {}
  things.unlist(group, thing)
  if #group < schema.MOST_CARRIED then table.insert(group, thing) end
  if is_plural or group[2] or not known.them[2] then known.them = group end
end

---@param creature Creature
---@param thing Thing
function mentions.note(creature, thing)
  creature.mentions.it = thing
  if thing.kind == "creature" and thing ~= creature then
    creature.mentions.somebody = thing --[[@as Creature]]
  end
  mentions.note_among(creature, thing, thing.instance.Name:sub(-1) == "s")
end

--- Where a creature is called for and the word stands for none, it means the enemy.
---@param creature Creature
---@param word any
---@param needs_creature boolean
---@return Instance[]? meaning nil if the word is no pronoun
local function meaning(creature, word, needs_creature)
  local known = creature.mentions
  if word == "them" then return things.instances(known.them) end
  if word ~= "it" and word ~= "him" and word ~= "her" then return nil end
  local thing = known[word == "it" and "it" or "somebody"]
  if (word ~= "it" or needs_creature) and not (thing and thing.kind == "creature") then
    thing = things.first_enemy(creature) or thing
  end
  return { thing and thing.instance }
end

---@param creature Creature
---@param names any[]
---@param needs_creature boolean
---@return any[]? resolved, string? unknown_pronoun
local function resolve_all(creature, names, needs_creature)
  local resolved = {}
  for _, name in ipairs(names) do
    local meant = meaning(creature, name, needs_creature) or { name }
    if not meant[1] then return nil, name end
    table.move(meant, 1, #meant, #resolved + 1, resolved)
  end
  return resolved
end

local CREATURE_FIELDS = { attack = "object", block = "object", dodge = "object", cast = "target" }
local LITERAL = { say = true, wait = true, go = true }

--- Adds a copy of the order for each thing that its object stands for.
---@param creature Creature
---@param order Order
---@param resolved Order[]
---@return string? unknown_pronoun
local function add_resolved(creature, order, resolved)
  local meant = {}
  for _, field in ipairs({ "object", "target", "with", "except" }) do
    local names = field == "except" and type(order.except) == "table" and order.except or { order[field] }
    local found, pronoun = resolve_all(creature, names, CREATURE_FIELDS[order.verb] == field)
    if not found then return pronoun end
    meant[field] = found
  end
  for index = 1, math.max(1, #meant.object) do
    local copy = { verb = order.verb, object = meant.object[index], target = meant.target[1], with = meant.with[1] }
    copy.except, copy.typed = order.except and meant.except, copy.object == order.object and order.typed or nil
    resolved[#resolved + 1] = copy
  end
end

---@param creature Creature
---@param orders Order[]
---@return Order[]? resolved with things in place of pronouns
---@return string? answer
function mentions.resolve(creature, orders)
  local resolved = {}
  for _, order in ipairs(orders) do
    if LITERAL[order.verb] then
      resolved[#resolved + 1] = order
    else
      local pronoun = add_resolved(creature, order, resolved)
      if pronoun then return nil, ('I do not know what "%s" means yet. Name the thing.'):format(pronoun) end
    end
  end
  return resolved
end

return mentions
