-- Checks what a pack's tools.lua has returned, and copies it into plain tables for manifest.c.
--
-- tools.lua runs in this same Lua state, after this file and before the function that it returns. It may have replaced
-- any global or library function, and its tables may have metatables. So the checks use only the functions that are
-- taken here, never call a method of a string, and read its tables only with rawget, rawlen and next.
local error, next, rawget, rawlen, type = error, next, rawget, rawlen, type
local find, format, gsub, lower, match = string.find, string.format, string.gsub, string.lower, string.match
local sort, tointeger, numberType = table.sort, math.tointeger, math.type

---@class ManifestHost
---@field label string What errors call the manifest.
---@field keys string[] The names of Enum.KeyCode's items.
---@field propertyNamed fun(typed: string): string? The one, in any letter case, that a tool may be allowed to change.
---@field addProperties fun(names: string[]): string[] Appends the names of all those, and returns the list.
---@field source fun(): string The manifest's text.
---@field hint fun(typed: string, names: string[]): string "; did you mean X?", or "".
---@field whyUnreadable fun(path: string): string? Why that file of the pack cannot be read, if it cannot.
local host = ...

local ROW_LIMIT, NAME_LIMIT, TEXT_LIMIT = 256, 40, 2000
local PACK_KEYS = { "name", "tools", "services", "modules", "description", "version", "dependencies" }
local SERVICE_KEYS = { "name", "script", "enabled", "description" }
local TOOL_KEYS =
  { "name", "script", "enabled", "description", "program", "key", "may", "icon", "window", "group", "selects" }
local DIGIT_KEYS = { "Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine" }
local RIGHTS = { "create", "destroy", "attributes", "tags", "properties" }

-- Errors start with `prefix`, such as "tools[2]: ", and their line is searched for from the text `anchor` on.
local prefix = ""
local anchor = nil ---@type string?

---@param word string?
---@return integer line The first line that holds the word, from the anchor's line on; or else the anchor's line.
local function lineOf(word)
  local source = host.source()
  local anchorAt = anchor and find(source, anchor, 1, true) or 1
  local line, start = 1, 1
  ---@param place integer
  local function advanceTo(place)
    local newline = find(source, "\n", start, true)
    while newline and newline < place do
      line, start = line + 1, newline + 1
      newline = find(source, "\n", start, true)
    end
  end
  advanceTo(anchorAt)
  advanceTo(word and find(source, word, start, true) or start)
  return line
end

---Raises an error that names the line where `word` stands in the current row.
---@param word string?
---@param message string A format for the other arguments.
local function fail(word, message, ...)
  error(format("%s:%d: %s", host.label, lineOf(word), prefix) .. format(message, ...), 0)
end

---@param text string
---@return string text As much of it as C sees.
local function beforeZero(text)
  return match(text, "^[^\0]*")
end

---@param names string[]
---@return table<string, string> names Each name, under its lower-case spelling.
local function byLowerCase(names)
  local found = {}
  for i = 1, #names do
    found[lower(names[i])] = names[i]
  end
  return found
end

local KEY_NAMED, RIGHT_NAMED = byLowerCase(host.keys), byLowerCase(RIGHTS)
for digit = 0, 9 do
  KEY_NAMED[digit .. ""] = DIGIT_KEYS[digit + 1]
end

---@param row table
---@param key string
---@param wanted type
---@return any value It is nil, or of the wanted type.
local function read(row, key, wanted)
  local value = rawget(row, key)
  if value ~= nil and type(value) ~= wanted then fail(key, "`%s` must be a %s, not a %s", key, wanted, type(value)) end
  return value
end

---@param row table
---@param known string[]
local function checkKeys(row, known)
  for key in next, row do
    if type(key) ~= "string" then fail(nil, "every entry needs a name, as in `name = ...`") end
    local typed, place = beforeZero(key), 1
    while known[place] and known[place] ~= typed do
      place = place + 1
    end
    if not known[place] then fail(typed, "`%s` is unknown%s", typed, host.hint(typed, known)) end
  end
end

---@param text string
---@param key string
---@return string text Without the spaces around it.
local function checkText(text, key)
  if #text > TEXT_LIMIT then fail(key, "`%s` is longer than %d bytes", key, TEXT_LIMIT) end
  if find(text, "[^%C%s]") then fail(key, "`%s` holds a control character", key) end
  return match(text, "%S.*%S") or match(text, "%S") or ""
end

---@param row table
---@param key string
---@return string?
local function readText(row, key)
  local text = read(row, key, "string")
  return text and checkText(text, key)
end

---@param name string?
---@param punctuation string What the name may hold besides letters and digits. A "-" must come last.
local function checkName(name, punctuation)
  if not name or name == "" then
    fail(nil, "`name` is missing")
  elseif #name > NAME_LIMIT or find(name, "[^%w\128-\255" .. punctuation .. "]") then
    fail(name, 'the name "%s" must be at most %d bytes of letters, digits and "%s"', name, NAME_LIMIT, punctuation)
  end
end

---@param typed string The path may be spelled as on Windows, and may start with "./".
---@return string path
local function checkPath(typed)
  local path = gsub(gsub(typed, "\\", "/"), "^%./", "")
  local problem = host.whyUnreadable(path)
  if problem then fail(path, "%s", problem) end
  return path
end

---@param row table
---@return integer?
local function readNumber(row)
  local given = read(row, "program", "number")
  local number = given and (tointeger(given) or 0)
  if number and (number < 1 or number > 0xFFFF or number == 0x9) then
    fail("program", "`program` must be a whole number from 0x1 to 0xFFFF, and not 0x9")
  end
  return number
end

---@param row table
---@return string? name Of an Enum.KeyCode item.
local function readKey(row)
  local typed = readText(row, "key")
  local name = typed and KEY_NAMED[lower(typed)]
  if typed and not name then
    fail("key", '"%s" is not the name of an Enum.KeyCode item%s', typed, host.hint(typed, host.keys))
  end
  return name
end

---@param row table
---@return table<string, true>
local function readRights(row)
  local may = {}
  for _, word in next, read(row, "may", "table") or {} do
    if type(word) ~= "string" then fail("may", "`may` must be a list of strings") end
    local typed = beforeZero(word)
    local right = RIGHT_NAMED[lower(typed)] or host.propertyNamed(typed)
    if not right then
      local hint = host.hint(typed, host.addProperties(RIGHTS))
      fail(typed, '`may` lists "%s", which is no right or property%s', typed, hint)
    end
    may[right] = true
  end
  return may
end

---@param row any
---@param list "tools"|"services"
---@param index integer
---@return table program
local function readProgram(row, list, index)
  local isTool = list == "tools"
  prefix = format("%s[%d]: ", list, index)
  if type(row) ~= "table" then fail(list, "each row must be a table") end
  local name = readText(row, "name")
  anchor = name or list
  checkKeys(row, isTool and TOOL_KEYS or SERVICE_KEYS)
  checkName(name, " _-")
  prefix = name .. ": "
  local path = readText(row, "script")
  if not path then fail(nil, "`script` is missing") end
  local program = {
    isTool = isTool,
    name = name,
    path = checkPath(path --[[@as string]]),
  }
  program.description = readText(row, "description")
  program.enabled = read(row, "enabled", "boolean")
  if program.enabled == nil then program.enabled = not isTool end
  if not isTool then return program end
  program.number = readNumber(row)
  program.key = readKey(row)
  program.may = readRights(row)
  program.icon = readText(row, "icon")
  program.window = readText(row, "window")
  program.group = readText(row, "group") or "pointer"
  program.selects = read(row, "selects", "boolean")
  return program
end

---@param manifest table
---@param list "tools"|"services"
---@param programs table[] The list's programs are appended to this.
local function readPrograms(manifest, list, programs)
  local rows, count = read(manifest, list, "table") or {}, 0
  for _ in next, rows do
    count = count + 1
    if count > ROW_LIMIT then break end
  end
  if count > ROW_LIMIT or count ~= rawlen(rows) then
    fail(list, "`%s` must be a list of at most %d rows, each in braces of its own", list, ROW_LIMIT)
  end
  for index = 1, count do
    programs[#programs + 1] = readProgram(rawget(rows, index), list, index)
  end
  prefix, anchor = "", nil
end

---@param manifest table
---@return { name: string, path: string }[]
local function readModules(manifest)
  local modules = {}
  for name, path in next, read(manifest, "modules", "table") or {} do
    if type(name) ~= "string" or type(path) ~= "string" or #modules >= ROW_LIMIT then
      fail("modules", "`modules` must map at most %d names to files", ROW_LIMIT)
    end
    modules[#modules + 1] = { name = name, path = checkPath(checkText(path, "modules")) }
  end
  sort(modules, function(a, b)
    return a.name < b.name
  end)
  return modules
end

---A version such as 1.10 must be in quotes, since as a number it would be 1.1.
---@param given any
---@param word string What stands before it in the manifest.
---@return string version Without a "v" before it.
local function checkVersion(given, word)
  if numberType(given) == "integer" then given = format("%d", given) end
  if type(given) ~= "string" then fail(word, 'a version must be in quotes, such as "1.2.0"') end
  local version = match(checkText(given, word), "^[vV]?(.*)")
  local numbers, suffix = match(version, "^([%d.]*)(.*)")
  local hasNumbers = gsub(numbers .. ".", "%d+%.", "", 3) == ""
  if #version > NAME_LIMIT or not hasNumbers or not (suffix == "" or find(suffix, "^[-+][%w.+-]+$")) then
    fail(word, '"%s" is not a version: write up to three numbers, such as "1.2.0" or "2.0-beta"', given)
  end
  return version
end

---@param manifest table
---@return { name: string, least: string? }[]
local function readDependencies(manifest)
  local dependencies = {}
  anchor = "dependencies"
  for key, value in next, read(manifest, "dependencies", "table") or {} do
    local isBare = type(key) == "number"
    local name = isBare and value or key
    if type(name) ~= "string" or name == "" or #dependencies >= ROW_LIMIT then
      fail(nil, '`dependencies` must name at most %d packs, as in { "shapes", paths = "1.2" }', ROW_LIMIT)
    end
    checkName(name, "_-")
    if type(value) == "string" then value = gsub(value, "^%s*>=", "") end
    local least = not isBare and value ~= "*" and checkVersion(value, name) or nil
    dependencies[#dependencies + 1] = { name = name, least = least }
  end
  anchor = nil
  sort(dependencies, function(a, b)
    return a.name < b.name
  end)
  return dependencies
end

---@param manifest any What tools.lua returned.
---@return string name, table[] programs, table[] modules, table[] dependencies, string? version
return function(manifest)
  if type(manifest) ~= "table" then fail("return", 'it must return a table, such as { name = "mine", tools = {} }') end
  checkKeys(manifest, PACK_KEYS)
  local name, programs = readText(manifest, "name") or "", {}
  checkName(name, "_-")
  if lower(name) == "operator" then fail("name", "that name is the host's own") end
  readPrograms(manifest, "tools", programs)
  readPrograms(manifest, "services", programs)
  local version = rawget(manifest, "version")
  if version ~= nil then version = checkVersion(version, "version") end
  return name, programs, readModules(manifest), readDependencies(manifest), version
end
