-- Reads what string.dump writes. The layout is that of ldump.c and lopcodes.h, which is the same in every release of
-- Lua 5.4.
assert(_VERSION == "Lua 5.4", "this file reads the bytecode of Lua 5.4")

---@class CompiledFunction
---@field code string its instructions, for `decode`
---@field lines integer[] of each instruction
---@field constants table<integer, string> its strings, by their numbers among the constants, from 0
---@field env integer? which upvalue is _ENV, from 0

local HEADER_SIZE, INSTRUCTION_SIZE, UPVALUE_SIZE, NUMBER_SIZE = 32, 4, 3, 8
local LINE_IS_LISTED = 0x80
local TYPE_NUMBER, TYPE_STRING = 3, 4

local bytecode = {}

-- The bytecode that is being read, and the position of its next byte.
local dump, position = "", 1

---@param count integer
---@return string
local function take(count)
  position = position + count
  return dump:sub(position - count, position - 1)
end

---@return integer
local function read_size()
  local size = 0
  repeat
    local byte = dump:byte(position)
    position = position + 1
    size = size << 7 | byte & 0x7F
  until byte >= 0x80
  return size
end

---@return string?
local function read_string()
  local size = read_size()
  return size > 0 and take(size - 1) or nil
end

---@return table<integer, string> strings by their numbers among the constants, from 0
local function read_constants()
  local strings = {}
  for number = 0, read_size() - 1 do
    local kind = take(1):byte() & 0x0F
    if kind == TYPE_NUMBER then take(NUMBER_SIZE) end
    if kind == TYPE_STRING then strings[number] = read_string() end
  end
  return strings
end

---Each instruction has a signed byte with the difference from the last one's line, or a place in a list of whole lines.
---@param line integer the function's first line
---@return integer[] lines of each instruction
local function read_lines(line)
  local steps, lines = take(read_size()), {}
  read_size() -- the length of the list
  for at = 1, #steps do
    local step = steps:byte(at)
    if step == LINE_IS_LISTED then
      read_size() -- the number of the instruction
      line = read_size()
    else
      line = line + (step < 0x80 and step or step - 0x100)
    end
    lines[at] = line
  end
  return lines
end

---Reads the names of the locals and of the upvalues.
---@return integer? env which upvalue is _ENV, from 0
local function read_names()
  for _ = 1, read_size() do
    read_string()
    read_size() -- where the local's scope starts
    read_size() -- where it ends
  end
  local env
  for number = 0, read_size() - 1 do
    if read_string() == "_ENV" then env = number end
  end
  return env
end

---@param functions CompiledFunction[]
local function read_function(functions)
  read_string() -- its source's name
  local first_line = read_size()
  read_size() -- its last line
  take(3) -- its parameters, `...` and stack size
  local code = take(read_size() * INSTRUCTION_SIZE)
  local constants = read_constants()
  take(read_size() * UPVALUE_SIZE)
  for _ = 1, read_size() do
    read_function(functions)
  end
  local lines = read_lines(first_line)
  table.insert(functions, { code = code, lines = lines, constants = constants, env = read_names() })
end

---@param chunk string
---@return CompiledFunction[] functions the chunk itself, and all that it holds
function bytecode.functions(chunk)
  dump, position = chunk, HEADER_SIZE + 1
  local functions = {}
  read_function(functions)
  return functions
end

---@param code string
---@param at integer from 1
---@return integer op, integer a, integer b, integer c, integer bx
function bytecode.decode(code, at)
  local word = at * INSTRUCTION_SIZE <= #code and string.unpack("I4", code, (at - 1) * INSTRUCTION_SIZE + 1) or 0
  return word & 0x7F, word >> 7 & 0xFF, word >> 16 & 0xFF, word >> 24, word >> 15
end

return bytecode
