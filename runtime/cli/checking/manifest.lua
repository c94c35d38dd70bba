-- Finds the keys and the rights that a manifest may list, but that will not do what its author expects.
local own = require("runtime.lua.own_lua")
local packs = require("runtime.cli.bindings.packs")
local tokens = require("runtime.cli.checking.tokens")

-- What else these keys do in the page: see client/control/keyboard.ts.
local KEY_USES = {
  ["W A S D"] = "also walks, so every step would turn the tool on or off",
  ["Space"] = "jumps, which nobody could then do",
  ["Up Down Left Right PageUp PageDown"] = "also nudges the selection",
  ["Return KeypadEnter Slash Backquote Home Escape"] = "is kept by the page, so it would never reach the tool",
  ["LeftShift RightShift LeftControl RightControl LeftAlt RightAlt"] = "is held for other keys and for clicks",
}
-- The stock tools use R and T while they run, G flies, and V changes the view.
local SPARE_LETTERS = "LKJHUIOPNMBY"

---@param key string?
---@return string?
local function other_use_of(key)
  for keys, use in pairs(KEY_USES) do
    if key and (" " .. keys .. " "):find(" " .. key .. " ", 1, true) then return use end
  end
  return nil
end

---@param subject CheckSubject
---@return string[] letters that no tool has
local function free_letters(subject)
  local taken, free = {}, {}
  for _, pack in ipairs({ subject.pack, table.unpack(subject.others) }) do
    for _, program in ipairs(pack.programs) do
      taken[program.key or ""] = true
    end
  end
  for letter in SPARE_LETTERS:gmatch(".") do
    if not taken[letter] then table.insert(free, letter) end
  end
  return free
end

---A manifest may compute its rows, so this is a search: for the word as a string, from the line of the tool's name on.
---@param manifest CheckedScript
---@param tool string
---@param word string
---@return integer
local function line_of(manifest, tool, word)
  local texts, lines = manifest.texts, manifest.lines
  local row, found = nil, {}
  for at, text in ipairs(texts) do
    local value = tokens.string_value(text)
    if value == tool and texts[at - 2] == "name" then row = row or lines[at] end
    if value and value:lower() == word:lower() then table.insert(found, lines[at]) end
  end
  for _, line in ipairs(found) do
    if line >= (row or 1) then return line end
  end
  return found[#found] or row or 1
end

---@param may ProgramRights
---@param editable string[]
---@return { word: string, why: string }[]
local function idle_rights(may, editable)
  local is_editable, granted, idle = {}, {}, {}
  for _, name in ipairs(editable) do
    is_editable[name] = true
  end
  for _, name in ipairs(may) do
    if not is_editable[name] and not granted[name] then
      local why = "no tool can change: it is read-only, or not a property of what players build"
      local hint = own.suggest(name, editable)
      table.insert(idle, { word = name, why = why .. (hint == "" and "; take it out" or hint) })
    end
    granted[name] = true
  end
  local has_all = true
  for name in pairs(is_editable) do
    has_all = has_all and granted[name]
  end
  if granted.Locked and not has_all then
    local why = 'only an admin can change, with a trusted pack; take it out, or write "properties" for an admin\'s tool'
    table.insert(idle, { word = "Locked", why = why })
  end
  return idle
end

---@param subject CheckSubject
---@param report CheckReporter
return function(subject, report)
  local manifest = subject.manifest
  if not subject.pack or not manifest then return end
  local free, editable = free_letters(subject), packs.editable_properties()
  local function fault(tool, word, message)
    report(manifest.label, line_of(manifest, tool.name, word), tool.name .. ": " .. message)
  end
  for _, tool in ipairs(subject.pack.programs) do
    local use = other_use_of(tool.key)
    local letter = use and table.remove(free, 1)
    local advice = letter and ('; try "%s"'):format(letter) or "; choose another"
    if use then fault(tool, tool.key, ("the key %s %s%s"):format(tool.key, use, advice)) end
    for _, right in ipairs(idle_rights(tool.may, editable)) do
      fault(tool, right.word, ('`may` lists "%s", which %s'):format(right.word, right.why))
    end
  end
end
