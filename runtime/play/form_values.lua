-- What the rules of windows' fields share.
local host = require("runtime.play.form_host")
local own = require("runtime.lua.own_lua")

local values = {}

---@param format string
---@param ... any
---@return any never It raises, but can end an `or`.
function values.refuse(format, ...)
  error(format:format(...), 0)
end

---@param list string[]
---@param name string?
---@return boolean
local function has(list, name)
  for at = 1, #list do
    if list[at] == name then return true end
  end
  return false
end

---Copies the named members of a script's table, and refuses any name that is not among `keys`.
---@param boxed FormValue
---@param keys string[]
---@return table<string, FormValue>
function values.unbox(boxed, keys)
  local given = {}
  local length, count = host.size(boxed)
  for at = length + 1, length + 2 * count, 2 do
    local key = host.item(boxed, at)
    local name = type(key) == "string" and host.nameOf(key) or host.typeOf(key)
    if not has(keys, name) then values.refuse("there is no key '%s'%s", name, own.suggest(name, keys)) end
    given[name] = host.item(boxed, at + 1)
  end
  return given
end

return values
