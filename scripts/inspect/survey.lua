-- Reads what a selection has in common, a slice each tick, so that a large one does not hold up the page.
local aspects = require("./aspects")

local READS_PER_TICK = 20000
local COST_OF_AN_ITEM = 12 -- Asking for its class, rights, attributes and tags, counted in reads of one property.
local MOST_NAMES = 2000
local AXES = { "X", "Y", "Z" }
local SAME_WITHIN = 0.0005

---@class Survey
---@field items Instance[]
---@field classes string[]
---@field refusal string? Why the player cannot change one of the items.
---@field locked BasePart[] For an admin, the Locked parts that are or are in the items, up to what one commit takes.
---@field aspects Aspect[] Those that match the search, up to the limit.
---@field left_out integer How many more match.
---@field attributes string[] The names of the attributes among the aspects.
---@field values table<Aspect, any> Nil where the items differ. For a Vector3, a table of the components that agree.

local survey = {}

local reads = 0

---Calls `visit` with each item that is still in the world, until it returns true.
---@param items Instance[]
---@param cost integer
---@param visit fun(item: any): boolean?
local function each(items, cost, visit)
  for _, item in ipairs(items) do
    reads = reads + cost
    if reads > READS_PER_TICK then
      reads = 0
      task.wait()
    end
    if item.Parent and visit(item) then return end
  end
end

---@param set table<string, any>
---@return string[]
local function sorted_keys(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@param value any
---@return string
local function type_of(value)
  return typeof(value) == "EnumItem" and tostring(value.EnumType) or typeof(value)
end

---Fills in the classes and the refusal, and returns every aspect. Past MOST_NAMES of them it looks for no new ones.
---@param found Survey
---@return Aspect[]
local function list_aspects(found)
  local classes, samples, clashes, tags, names = {}, {}, {}, {}, 0
  each(found.items, COST_OF_AN_ITEM, function(item)
    classes[item.ClassName] = true
    found.refusal = found.refusal or select(3, tool:CanEdit(item))
    if names >= MOST_NAMES then return end
    for name, value in pairs(item:GetAttributes()) do
      if samples[name] == nil then
        samples[name], names = value, names + 1
      end
      clashes[name], reads = clashes[name] or type_of(value) ~= type_of(samples[name]), reads + 4
    end
    for _, tag in ipairs(item:GetTags()) do
      tags[tag], names, reads = true, names + (tags[tag] and 0 or 1), reads + 1
    end
  end)
  found.classes = sorted_keys(classes)
  local list = #found.classes > 0 and aspects.of_classes(found.classes) or {}
  for _, name in ipairs(sorted_keys(samples)) do
    if clashes[name] then samples[name] = nil end
    aspects.append_attribute(list, name, samples[name])
  end
  for _, tag in ipairs(sorted_keys(tags)) do
    list[#list + 1] = aspects.of_tag(tag)
  end
  return list
end

---@param items Instance[]
---@param read fun(item: Instance): any
---@return any
local function common_value(items, read)
  local common
  each(items, 1, function(item)
    local value = read(item)
    local differs = value == nil or (common ~= nil and value ~= common)
    common = value
    if differs then common = nil end
    return differs
  end)
  return common
end

---@param items Instance[]
---@param read fun(item: Instance): Vector3?
---@return table<string, number>
local function common_components(items, read)
  local first, common = nil, {}
  each(items, 2, function(item)
    local vector = read(item)
    if not vector then
      common = {}
    elseif not first then
      first, common = vector, { X = vector.X, Y = vector.Y, Z = vector.Z }
    elseif vector ~= first then
      for _, axis in ipairs(AXES) do
        if common[axis] and math.abs(vector[axis] - common[axis]) > SAME_WITHIN then common[axis] = nil end
      end
    end
    return next(common) == nil
  end)
  return common
end

---@param items Instance[]
---@return BasePart[]
local function locked_within(items)
  local locked, limit = {}, tool.Limits.edits_per_commit
  local function note(item)
    if item:IsA("BasePart") and item.Locked then locked[#locked + 1] = item end
    return #locked >= limit
  end
  each(items, 2, function(item)
    if note(item) or (item.ClassName ~= "Model" and item.ClassName ~= "Folder") then return #locked >= limit end
    local inner, after
    repeat
      inner, after = item:SearchDescendants("", 1000, after)
      each(inner, 4, note)
    until #locked >= limit or not (after and after.Parent and item.Parent and after:IsDescendantOf(item))
    return #locked >= limit
  end)
  return locked
end

---@param label string
---@param search string
---@return boolean
local function matches(label, search)
  local folded = utf8.fold(label)
  for word in utf8.fold(search):gmatch("[^%s]+") do
    if not folded:find(word, 1, true) then return false end
  end
  return true
end

---It yields if there is much to read.
---@param items Instance[]
---@param options { search: string, limit: integer, read: fun(aspect: Aspect, item: Instance): any }
---@return Survey
function survey.take(items, options)
  local found = { items = items, classes = {}, locked = {}, aspects = {}, left_out = 0, attributes = {}, values = {} } ---@type Survey
  reads = 0
  for _, aspect in ipairs(list_aspects(found)) do
    local is_wanted = matches(aspect.label, options.search)
    if is_wanted and #found.aspects == options.limit then
      found.left_out = found.left_out + 1
    elseif is_wanted then
      table.insert(found.aspects, aspect)
      if aspect.key:find("^@") and not aspect.is_angles then table.insert(found.attributes, aspect.label) end
      found.values[aspect] = (aspect.type == "Vector3" and common_components or common_value)(items, function(item)
        return options.read(aspect, item)
      end)
    end
  end
  if found.refusal and tool.Player.IsAdmin then found.locked = locked_within(items) end
  return found
end

return survey
