-- Which globals a chunk reads and assigns. The compiler has resolved every scope already, so this reads its bytecode.
local bytecode = require("runtime.cli.bytecode")

---@class GlobalUse
---@field name string
---@field line integer
---@field assigns boolean

local OP_LOADK, OP_GETUPVAL, OP_GETTABUP, OP_GETTABLE, OP_SETTABUP = 3, 9, 11, 12, 15

local decode = bytecode.decode

---@param code string
---@param at integer
---@param env integer?
---@return integer? constant the name of the global that the instruction uses, if it uses one
---@return boolean? assigns
local function global_at(code, at, env)
  local op, a, b, c = decode(code, at)
  if op == OP_GETTABUP and b == env then return c, false end
  if op == OP_SETTABUP and a == env then return b, true end
  if op ~= OP_GETUPVAL or b ~= env then return end
  -- A long name, or one past the 255th constant, goes through two registers.
  local second_op, _, _, _, constant = decode(code, at + 1)
  local third_op, _, third_b = decode(code, at + 2)
  if second_op == OP_LOADK then return constant, third_op ~= OP_GETTABLE or third_b ~= a end
end

---@param chunk string its bytecode
---@return GlobalUse[] uses by line, and then by name
return function(chunk)
  local uses = {}
  for _, compiled in ipairs(bytecode.functions(chunk)) do
    for at, line in ipairs(compiled.env and compiled.lines or {}) do
      local constant, assigns = global_at(compiled.code, at, compiled.env)
      local name = compiled.constants[constant]
      if name then table.insert(uses, { name = name, line = line, assigns = assigns }) end
    end
  end
  table.sort(uses, function(a, b)
    if a.line ~= b.line then return a.line < b.line end
    return a.name < b.name
  end)
  return uses
end
