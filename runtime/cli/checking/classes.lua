-- Finds the names of classes and services that are mistyped, or that Blockyard lacks.
local api_rows = require("runtime.cli.bindings.api_rows")
local inspection = require("runtime.cli.bindings.inspection")
local own = require("runtime.lua.own_lua")
local tokens = require("runtime.cli.checking.tokens")

local TAKES_CLASS = {
  IsA = true,
  FindFirstChildOfClass = true,
  FindFirstChildWhichIsA = true,
  FindFirstAncestorOfClass = true,
  FindFirstAncestorWhichIsA = true,
}

-- Classes of Roblox's that are near the name of one of ours. Nothing makes them, so lacking.h does not list them.
local LOOK_ALIKES = [[
AnimationClip AnimationTrack BaseWrap DataModelSession DataStoreKeyPages Feature File GuiBase GuiBase3d HandlesBase
InputObject PVAdornment PartAdornment PlayerMouse SelectionLasso SurfaceGuiBase TextSource]]

-- Only the names of the offline services are wanted, so every enum can be empty.
local NO_ENUMS = setmetatable({}, {
  __index = function()
    return {}
  end,
})
local environment = setmetatable({ Enum = NO_ENUMS }, { __index = _G })
local offline = assert(load(own.asset("runtime/api/services/offline.lua"), "=offline.lua", "t", environment))({})
local class_names, creatable, services = {}, {}, inspection.services()
for _, class in ipairs(api_rows.classes()) do
  table.insert(class_names, class.name)
  if class.creatable then table.insert(creatable, class.name) end
end
for name in pairs(offline.SERVICES) do
  table.insert(services, name)
end
table.sort(services)

---@param list string[]
---@param name string
---@return boolean
local function has(list, name)
  for _, item in ipairs(list) do
    if item == name then return true end
  end
  return false
end

---@param name string
---@return string? mistake
local function check_new(name)
  if has(creatable, name) then return nil end
  if inspection.lacks("classes", name) then return ("Roblox has the class %s, but Blockyard lacks it"):format(name) end
  local hint = has(class_names, name) and "" or own.suggest(name, creatable)
  return ('"%s" is not a class that Instance.new can make%s'):format(name, hint)
end

---A place has stand-ins for the services that Blockyard lacks.
---@param name string
---@param tree TreeNode
---@return string? mistake
local function check_service(name, tree)
  if has(services, name) or tree.children[name] then return nil end
  if inspection.lacks("services", name) then return ("Roblox has %s, but Blockyard lacks it"):format(name) end
  return ('"%s" is not a service%s'):format(name, own.suggest(name, services))
end

---Scripts' own objects have methods such as IsA too, so only a name that is near a class's counts.
---@param name string
---@return string? mistake
local function check_class(name)
  if has(class_names, name) or has(services, name) then return nil end
  if inspection.lacks("classes", name) or inspection.lacks("services", name) then return nil end
  for other in LOOK_ALIKES:gmatch("%S+") do
    if other == name then return nil end
  end
  local hint = own.suggest(name, class_names)
  return hint ~= "" and ('"%s" is not a class%s'):format(name, hint) or nil
end

---@param script CheckedScript
---@param at integer the name of a member
---@param tree TreeNode
---@return string? mistake
local function check_call(script, at, tree)
  local member, separator = script.texts[at], script.texts[at - 1]
  local name = tokens.string_argument(script.texts, at + 1)
  if not name then return nil end
  if member == "new" then return tokens.is_global(script, at - 2, "Instance") and check_new(name) or nil end
  if separator ~= ":" then return nil end
  if TAKES_CLASS[member] then return check_class(name) end
  return tokens.is_global(script, at - 2, "game") and check_service(name, tree) or nil
end

---@param subject CheckSubject
---@param report CheckReporter
return function(subject, report)
  for _, script in ipairs(subject.scripts) do
    for at, text in ipairs(script.texts) do
      local mistake = (text == "new" or text == "GetService" or TAKES_CLASS[text])
        and check_call(script, at, subject.tree)
      if mistake then report(script.label, script.lines[at], mistake) end
    end
  end
end
