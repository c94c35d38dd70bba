-- Patterns in a script's tokens.
local tokens = {}

---@param text string?
---@return string? value nil unless the token is a string with no escapes
function tokens.string_value(text)
  if not text or text:find("\\", 1, true) then return nil end
  return text:match("^[\"'`](.*)[\"'`]$") or select(2, text:match("^%[(=*)%[(.*)%]%1%]$"))
end

---@param text string?
---@return boolean
function tokens.is_name(text)
  return text ~= nil and text:find("^[%a_][%w_]*$") ~= nil
end

---Reads the first argument of a call whose arguments begin at `at`, if that is one plain string.
---@param texts string[]
---@param at integer
---@return string? value
---@return integer? after the token that follows the call, if it has no other argument
function tokens.string_argument(texts, at)
  if texts[at] ~= "(" then return tokens.string_value(texts[at]), at + 1 end
  local follower = texts[at + 2]
  if follower ~= ")" and follower ~= "," then return nil end
  return tokens.string_value(texts[at + 1]), follower == ")" and at + 3 or nil
end

---Whether the token is that global, and not a member or a local variable of the same name.
---@param script CheckedScript
---@param at integer
---@param name string
---@return boolean
function tokens.is_global(script, at, name)
  local before = script.texts[at - 1]
  if script.texts[at] ~= name or before == "." or before == ":" then return false end
  return script.reads[name .. ":" .. script.lines[at]] == true
end

return tokens
