-- JSON as Rojo reads it, with comments and trailing commas. Each value remembers where it stands, for errors.
local DEPTH_LIMIT = 250

---@class JsonFile
---@field label string what errors call it
---@field text string

---@class Json
---@field kind "object"|"array"|"string"|"number"|"boolean"|"null"
---@field value any for an object or an array, a table of Json
---@field file JsonFile
---@field at integer the byte where it starts

local json = {}

local KIND_NAMES = {
  object = "an object",
  array = "a list",
  string = "a string",
  number = "a number",
  boolean = "true or false",
  null = "null",
}
local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", ['"'] = '"', ["\\"] = "\\", ["/"] = "/" }
local WORDS = { ["true"] = "boolean", ["false"] = "boolean", null = "null" }

---@param place { file: JsonFile, at: integer }
---@return string place such as "default.project.json:12"
function json.where(place)
  local _, newlines = place.file.text:sub(1, place.at - 1):gsub("\n", "")
  return ("%s:%d"):format(place.file.label, newlines + 1)
end

---@param place { file: JsonFile, at: integer }
---@param format string
---@param ... any
---@return any never
function json.fail(place, format, ...)
  error(json.where(place) .. ": " .. format:format(...), 0)
end

---@param file JsonFile
---@param at integer
---@param wanted string
---@return any never, any, any
local function expected(file, at, wanted)
  local found = file.text:match("^[%w_]+", at) or file.text:match("^" .. utf8.charpattern, at)
  json.fail(
    { file = file, at = at },
    "expected %s, but found %s",
    wanted,
    found and "`" .. found:sub(1, 40) .. "`" or "the end of the file"
  )
end

---@param file JsonFile
---@param at integer
---@return integer at past all space and comments
local function skip(file, at)
  local text = file.text
  while true do
    at = text:find("[^ \t\r\n]", at) or #text + 1
    local opening = text:match("^/[/*]", at) or text:match("^\u{A0}", at)
    if not opening then return at end
    local _, last = text:find(opening == "//" and "\n" or opening == "/*" and "*/" or "", at + 2, true)
    if not last and opening == "/*" then json.fail({ file = file, at = at }, "this comment is never closed") end
    at = (last or #text) + 1
  end
end

---@param file JsonFile
---@param at integer the backslash
---@return string text, integer next
local function read_escape(file, at)
  local simple = ESCAPES[file.text:sub(at + 1, at + 1)]
  if simple then return simple, at + 2 end
  local high, low = file.text:match("^\\u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", at)
  if high then return utf8.char(0x10000 + (tonumber(high, 16) - 0xD800 << 10) + tonumber(low, 16) - 0xDC00), at + 12 end
  local code = tonumber(file.text:match("^\\u(%x%x%x%x)", at) or "", 16)
  if not code or code & 0xF800 == 0xD800 then
    json.fail({ file = file, at = at }, "this string has a bad escape; write a backslash itself as \\\\")
  end
  return utf8.char(code), at + 6
end

---@param file JsonFile
---@param start integer the opening quote
---@return string text, integer next
local function read_string(file, start)
  local plain, after = file.text:match('^([^"\\\n]*)"()', start + 1)
  if plain then return plain, after end
  local pieces, at = {}, start + 1
  while true do
    local piece, stop, mark = file.text:match('^([^"\\\n]*)()(.?)', at)
    table.insert(pieces, piece)
    if mark == '"' then return table.concat(pieces), stop + 1 end
    if mark ~= "\\" then json.fail({ file = file, at = start }, "this string is not closed on its line") end
    pieces[#pieces + 1], at = read_escape(file, stop)
  end
end

local read_value

---@param file JsonFile
---@param at integer
---@return string key, integer next where its value starts
local function read_key(file, at)
  if file.text:sub(at, at) ~= '"' then expected(file, at, "a name in double quotes, or `}`") end
  local key, after = read_string(file, at)
  at = skip(file, after)
  if file.text:sub(at, at) ~= ":" then expected(file, at, "`:`") end
  return key, skip(file, at + 1)
end

---@param file JsonFile
---@param at integer after the opening bracket
---@param closer "}"|"]"
---@param depth integer
---@return table members, integer next
local function read_members(file, at, closer, depth)
  if depth > DEPTH_LIMIT then json.fail({ file = file, at = at }, "it is nested more than %d deep", DEPTH_LIMIT) end
  local members, text = {}, file.text
  at = skip(file, at)
  while text:sub(at, at) ~= closer do
    local key = #members + 1 ---@type string|integer
    if closer == "}" then
      key, at = read_key(file, at)
    end
    members[key], at = read_value(file, at, depth + 1)
    at = skip(file, at)
    local mark = text:sub(at, at)
    if mark == "," then at = skip(file, at + 1) end
    if mark ~= "," and mark ~= closer then expected(file, at, "`,` or `" .. closer .. "`") end
  end
  return members, at + 1
end

---@param file JsonFile
---@param at integer
---@return any value, integer next, string kind
local function read_word(file, at)
  local word = file.text:match("^[%w.+-]*", at)
  if WORDS[word] then return word == "true", at + #word, WORDS[word] end
  local number = word:find("^-?%d[%d.eE+-]*$") and tonumber(word)
  if not number then return expected(file, at, "a value") end
  if math.abs(number) == math.huge then json.fail({ file = file, at = at }, "this number is too large") end
  return number, at + #word, "number"
end

---@param file JsonFile
---@param at integer
---@param depth integer
---@return Json, integer next
function read_value(file, at, depth)
  local mark = file.text:sub(at, at)
  local kind, value, after
  if mark == '"' then
    kind, value, after = "string", read_string(file, at)
  elseif mark == "{" then
    kind, value, after = "object", read_members(file, at + 1, "}", depth)
  elseif mark == "[" then
    kind, value, after = "array", read_members(file, at + 1, "]", depth)
  else
    value, after, kind = read_word(file, at)
  end
  return { kind = kind, value = value, file = file, at = at }, after
end

---@param file JsonFile
---@return Json
function json.parse(file)
  local root, after = read_value(file, skip(file, 1), 1)
  after = skip(file, after)
  if after <= #file.text then expected(file, after, "the end of the file") end
  return root
end

---@param item Json
---@param kind string
---@param what string what the error calls the item
---@return any value
function json.check(item, kind, what)
  if item.kind ~= kind then json.fail(item, "%s must be %s, not %s", what, KIND_NAMES[kind], KIND_NAMES[item.kind]) end
  return item.value
end

---@param object Json
---@param key string
---@param kind string
---@return any value nil if the member is missing or null
function json.get(object, key, kind)
  local member = object.value[key]
  if member and member.kind ~= "null" then return json.check(member, kind, "`" .. key .. "`") end
  return nil
end

---@param members table<string, any>
---@return string[] keys in order
function json.keys(members)
  local keys = {}
  for key in pairs(members) do
    table.insert(keys, key)
  end
  table.sort(keys)
  return keys
end

---@param text string
---@return string literal on one line
local function quote(text)
  return (("%q"):format(text):gsub("\n", "n"))
end

---@param item Json
---@return string expression in Lua
function json.to_lua(item)
  local kind, value, pieces = item.kind, item.value, {}
  if kind == "null" then return "nil" end
  if kind == "string" then return quote(value) end
  if math.type(value) == "float" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  for index, key in ipairs(kind == "object" and json.keys(value) or value) do
    pieces[index] = kind == "object" and "[" .. quote(key) .. "]=" .. json.to_lua(value[key])
      or json.to_lua(value[index])
  end
  return "{" .. table.concat(pieces, ",") .. "}"
end

return json
