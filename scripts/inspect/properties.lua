-- A window with the properties, attributes and tags of the selection.
local commit = require("./commit")
local editors = require("./editors")
local geometry = require("../tools/geometry")
local survey = require("./survey")
local throttle = require("./throttle")

local MOST_ASPECTS = 56 -- A window holds 64 fields.
local RECHECK_SECONDS, MOST_RECHECKED = 1, 100
local NEW_KINDS = { "Tag", "Text", "Number", "Yes or no", "Vector", "Color" }
local HEADING = { name = "Attributes and tags", type = "heading" }
local FIRST_VALUES = { nil, "", 0, false, Vector3.zero, Color3.new(1, 1, 1) }

local window = tool:Window({})
local shown ---@type Survey An edit goes to these items, even if the selection has moved on since.
local aspect_of = {} ---@type table<string, Aspect> by the name of its field
local layout, values = "", {} ---@type string, table<string, any> what the window was last given
local search, new_name, new_kind = "", "", NEW_KINDS[1]
local unwanted ---@type string? the attribute that the player has chosen to remove
local edit_count = 0

-- One rotation has several triples of angles: 180, 0, 0 reads back as 0, 180, 180. So each item shows the triple that
-- was typed for as long as it has the rotation that this gave it.
local typed_angles = {} ---@type table<string, table<Instance, { typed: Vector3, stored: Vector3 }>>

---@param aspect Aspect
---@param item Instance
---@return any
local function read(aspect, item)
  local value = aspect.read(item)
  local angles = aspect.is_angles and typed_angles[aspect.key] and typed_angles[aspect.key][item]
  if angles and angles.stored:FuzzyEq(value, 0.001) then return angles.typed end
  return value
end

---@param found Survey
---@return string
local function summary_of(found)
  if #found.items == 0 then return "Click something, or choose it in the Explorer." end
  local what = table.concat(found.classes, ", ")
  if #found.items > 1 then what = ("%d selected: %s"):format(#found.items, what) end
  if found.refusal then what = ("%s. Read-only: %s."):format(what, found.refusal) end
  if #found.aspects == 0 then what = what .. " (no property has that name)" end
  return found.left_out > 0 and ("%s (search for the %d that do not fit)"):format(what, found.left_out) or what
end

---@param fields table[]
local function append_heading(fields)
  if not table.find(fields, HEADING) then fields[#fields + 1] = HEADING end
end

---@param fields table[]
---@param found Survey
local function append_commands(fields, found)
  if #found.items == 0 or found.refusal then return end
  append_heading(fields)
  local function append(field)
    fields[#fields + 1], field.remember = field, false
  end
  append({
    name = "New name",
    label = "New",
    type = "text",
    live = true,
    submits = true,
    placeholder = "Tag or attribute",
  })
  append({ name = "New kind", label = "Kind", type = "choice", options = NEW_KINDS })
  append({ name = "Add it", label = "Add", type = "button" })
  if not found.attributes[1] then return end
  append({ name = "Unwanted", label = "Attribute", type = "choice", options = found.attributes })
  append({ name = "Remove it", label = "Remove", type = "button" })
end

---@param fields table[]
---@return string text It is the same for two lists of fields that look the same.
local function layout_of(fields)
  local words = {}
  for index, field in ipairs(fields) do
    local options = field.options and ("%d %s"):format(#field.options, field.options[#field.options])
    words[index] = ("%s %s %s"):format(field.label, field.type, field.readOnly)
      .. ("%s %s %s %s"):format(field.hint, field.placeholder, field.max, options)
  end
  return table.concat(words, "\0")
end

---@return boolean
local function is_same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  return a.X == b.X and a.Y == b.Y and a.Z == b.Z
end

---Only values that have changed are assigned, so that what is explained at a field stays there.
---@param found Survey
local function show(found)
  local fields = {
    { name = "Search", label = "", type = "text", live = true, placeholder = "Search properties", remember = false },
    { name = "Selected", label = "", type = "label" },
  }
  local wanted = { Search = search, Selected = summary_of(found), ["New name"] = new_name, ["New kind"] = new_kind }
  if found.locked[1] then fields[3] = { name = "Unlock all", type = "button", hint = "Unlocks every selected part" } end
  wanted.Unwanted, aspect_of = table.find(found.attributes, unwanted) and unwanted or found.attributes[1], {}
  for place, aspect in ipairs(found.aspects) do
    local field, value = editors.describe(aspect, found, place)
    if aspect.key:find("^[@#]") then append_heading(fields) end
    fields[#fields + 1], wanted[field.name], aspect_of[field.name] = field, value, aspect
  end
  append_commands(fields, found)
  local is_new = layout ~= layout_of(fields) or found.items[1] ~= shown.items[1]
  if is_new then window:SetFields(fields) end
  for _, field in ipairs(fields) do
    local name = field.name
    if field.type ~= "button" and field ~= HEADING and (is_new or not is_same(wanted[name], values[name])) then
      window.Values[name] = wanted[name]
    end
  end
  shown, layout, values = found, layout_of(fields), wanted
end

local refresh = throttle(function()
  local edits_before = edit_count
  local found = survey.take(tool.FullSelection, { search = search, limit = MOST_ASPECTS, read = read })
  -- What was read before an edit would put the old value back for a moment.
  if edit_count == edits_before then show(found) end
end)

---@param change fun(item: Instance): boolean? It drafts a change to one item, and says whether there was any.
---@return string? refusal
local function change_all(change)
  return commit(function()
    local has_changed = false
    for _, item in ipairs(shown.items) do
      has_changed = item.Parent and change(item) or has_changed
    end
    return has_changed
  end)
end

---@param aspect Aspect
---@param value any
---@param typed table<string, number>? The components of a vector that the player has typed.
---@return string? refusal
local function edit(aspect, value, typed)
  if aspect.key == "Name" then value = value:match("^%s*(.-)%s*$") end
  if aspect.key == "Name" and value == "" then return "Type a name" end
  local angles = {}
  local refusal = change_all(function(item)
    local stored, new = aspect.read(item), value
    if typed then
      local old = read(aspect, item) or Vector3.zero
      new = aspect.merge and aspect.merge(item, old, typed) or geometry.merge(old, typed)
    end
    if new ~= stored then aspect.write(item, new) end
    if aspect.is_angles then angles[item] = { typed = new, stored = aspect.read(item) } end
    return aspect.read(item) ~= stored
  end)
  if aspect.is_angles and not refusal then typed_angles[aspect.key] = angles end
  return refusal
end

---@return string? refusal
local function add()
  local name, first_value = new_name:match("^%s*(.-)%s*$"), FIRST_VALUES[table.find(NEW_KINDS, new_kind)]
  if name == "" then return "Type a name first" end
  local is_tag, is_missing = first_value == nil, false
  local refusal = change_all(function(item)
    if is_tag and item:HasTag(name) or not is_tag and item:GetAttribute(name) ~= nil then return false end
    (is_tag and item.AddTag or item.SetAttribute)(item, name, first_value)
    is_missing = true
    return true
  end)
  if refusal or not is_missing then return refusal or name .. " is there already" end
  new_name, search = "", ""
end

---@param name string
---@return string? refusal
local function remove_attribute(name)
  return change_all(function(item)
    if item:GetAttribute(name) == nil then return false end
    item:SetAttribute(name, nil)
    return true
  end)
end

local function draft_unlocking()
  for _, part in ipairs(shown.locked) do
    if part.Parent then part.Locked = false end
  end
end

---@param name string
---@param value any
---@param typed table<string, number>?
---@return string? refusal
local function obey(name, value, typed)
  if aspect_of[name] then return edit(aspect_of[name], value, typed) end
  if name == "Add it" then return add() end
  if name == "Unlock all" then return commit(draft_unlocking) end
  if name == "Remove it" then return remove_attribute(window.Values.Unwanted) end
  if name == "Unwanted" then unwanted = value end
  if name == "Search" then search = value end
  if name == "New name" then new_name = value end
  if name == "New kind" then new_kind = value end
end

window.Edited:Connect(function(name, value, typed)
  local refusal = obey(name, value, typed)
  if refusal then
    window.Values[name] = values[name]
    return window:SetError(name == "Add it" and "New name" or name, refusal)
  end
  values[name], edit_count = window.Values[name], edit_count + 1
  refresh()
end)

shown = survey.take({}, { search = "", limit = 0, read = read })
tool.SelectionChanged:Connect(refresh)
refresh()

-- No signal says that an owner has begun to trust the player, or has been renamed.
while task.wait(RECHECK_SECONDS) do
  if #shown.items > 0 and #shown.items <= MOST_RECHECKED then refresh() end
end
