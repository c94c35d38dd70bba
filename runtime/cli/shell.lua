-- For messages that say what to type.
local shell = {}

---@param word string
---@return string quoted the word as it must be typed at a shell
function shell.quote(word)
  if word:find("^[A-Za-z0-9_./-]+$") then return word end
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

return shell
