-- Works out which lines of a pack could run, and words the summary and the LCOV file of `spec --coverage`.
local bytecode = require("runtime.cli.bytecode")
local files = require("runtime.cli.bindings.files")
local inspection = require("runtime.cli.bindings.inspection")
local own = require("runtime.lua.own_lua")

---@class CoveredFile
---@field path string absolute
---@field within string its path in the pack
---@field source string
---@field counts integer[] how often each line was entered, up to the last that was

---@class CoveredPack
---@field root string
---@field [integer] CoveredFile all of its own Lua files

---@class FileCoverage
---@field path string
---@field lines integer[] those that could run, in order
---@field counts integer[]
---@field ran integer
---@field problem string? why it does not compile

-- From lopcodes.h.
local OP_MMBIN, OP_MMBINK, OP_JMP, OP_EQ, OP_TESTSET, OP_VARARGPREP, OP_EXTRAARG = 46, 48, 56, 57, 67, 81, 82
local RANGES_SHOWN = 20
local NOT_CODE = {
  "^tools%.lua$",
  "_spec%.luau?$",
  "%.spec%.luau?$",
  "%.spec/",
  "^specs?/",
  "^tests?/",
  "%.d%.luau?$",
}

local coverage = {}

---Lua tells a hook of no such instruction, as the one before carries it out or passes over it.
---@param op integer
---@param before integer
---@return boolean
local function is_silent(op, before)
  if op == OP_JMP then return before >= OP_EQ and before <= OP_TESTSET end
  return (op >= OP_MMBIN and op <= OP_MMBINK) or op == OP_VARARGPREP or op == OP_EXTRAARG
end

---Lua puts instructions on a line that only closes a block, and some of those can never run.
---@param text string
---@return boolean
local function says_something(text)
  local rest = text:gsub("%-%-.*", ""):gsub("%f[%w_]end%f[^%w_]", ""):gsub("%f[%w_]else%f[^%w_]", "")
  return rest:find("[^%s%)%]},;]") ~= nil
end

---@param source string
---@return string[] lines as Lua counts them
local function split_lines(source)
  local lines = {}
  for line in (source:gsub("^\u{FEFF}", ""):gsub("\r\n?", "\n") .. "\n"):gmatch("([^\n]*)\n") do
    table.insert(lines, line)
  end
  return lines
end

---@param chunk string
---@param source string
---@return integer[]
local function lines_that_can_run(chunk, source)
  local has_code, lines = {}, {}
  for _, compiled in ipairs(bytecode.functions(chunk)) do
    local before = 0
    for at, line in ipairs(compiled.lines) do
      local op = bytecode.decode(compiled.code, at)
      has_code[line], before = has_code[line] or not is_silent(op, before), op
    end
  end
  for number, text in ipairs(split_lines(source)) do
    if has_code[number] and says_something(text) then table.insert(lines, number) end
  end
  return lines
end

---A .lua file is Roblox code in a Rojo project, and Lua outside one. The lines with code are the same in both.
---@param file CoveredFile
---@return FileCoverage
local function measure(file)
  local chunk, problem = inspection.compile("", file.source, file.path:find("%.luau$") ~= nil)
  chunk = chunk or inspection.compile("", file.source, true)
  local lines, ran = chunk and lines_that_can_run(chunk, file.source) or {}, 0
  for _, line in ipairs(lines) do
    if (file.counts[line] or 0) > 0 then ran = ran + 1 end
  end
  return { path = file.path, lines = lines, counts = file.counts, ran = ran, problem = not chunk and problem or nil }
end

---@param pack CoveredPack
---@param file CoveredFile
---@return boolean
local function is_code(pack, file)
  for _, pattern in ipairs(NOT_CODE) do
    if file.within:find(pattern) then return false end
  end
  for slash in file.within:gmatch("()/") do
    if files.exists(pack.root .. "/" .. file.within:sub(1, slash) .. "tools.lua") then return false end
  end
  return not file.source:find("^%-%-%-@meta")
end

---Lines without code do not break a range.
---@param file FileCoverage
---@return string
local function missed_ranges(file)
  local ranges, first = {}, nil
  for _, line in ipairs(file.lines) do
    if (file.counts[line] or 0) > 0 then
      first = nil
    elseif first then
      ranges[#ranges] = first .. "-" .. line
    else
      first = line
      table.insert(ranges, tostring(line))
    end
  end
  local more = #ranges > RANGES_SHOWN and (" and %d more"):format(#ranges - RANGES_SHOWN) or ""
  return table.concat(ranges, ", ", 1, math.min(#ranges, RANGES_SHOWN)) .. more
end

---The share is rounded down, so that 100% means every line.
---@param ran integer
---@param lines integer
---@param name string
---@return string
local function row(ran, lines, name)
  return ("%4d%% %11s  %s"):format(lines > 0 and 100 * ran // lines or 0, ran .. "/" .. lines, name)
end

---@param measured FileCoverage[]
---@return string
local function summary(measured)
  if #measured == 0 then return "Coverage: no pack with code is under test. Put the specs in one, or give --pack.\n" end
  local here, rows, ran, lines = (files.real_path(".") or "") .. "/", { "Coverage, by lines:" }, 0, 0
  for _, file in ipairs(measured) do
    local name = file.path:sub(1, #here) == here and file.path:sub(#here + 1) or file.path
    local note = file.ran < #file.lines and "  missed: " .. missed_ranges(file) or ""
    if #file.counts == 0 then note = note .. " (never loaded)" end
    if file.problem then note = "  does not compile: line " .. file.problem:sub(2) end
    table.insert(rows, row(file.ran, #file.lines, own.escape(name .. note)))
    ran, lines = ran + file.ran, lines + #file.lines
  end
  table.insert(rows, row(ran, lines, "in all"))
  return table.concat(rows, "\n") .. "\n"
end

---The format has no way to write a line break in a path.
---@param measured FileCoverage[]
---@return string
local function lcov(measured)
  local rows = {}
  for _, file in ipairs(measured) do
    if #file.lines > 0 and not file.path:find("[\r\n]") then
      table.insert(rows, ("TN:\nSF:%s\n"):format(file.path))
      for _, line in ipairs(file.lines) do
        table.insert(rows, ("DA:%d,%d\n"):format(line, file.counts[line] or 0))
      end
      table.insert(rows, ("LF:%d\nLH:%d\nend_of_record\n"):format(#file.lines, file.ran))
    end
  end
  return table.concat(rows)
end

---@param covered CoveredPack[]
---@return string summary
---@return string lcov
function coverage.report(covered)
  local measured, seen = {}, {}
  for _, pack in ipairs(covered) do
    for _, file in ipairs(pack) do
      if not seen[file.path] and is_code(pack, file) then
        local result = measure(file)
        seen[file.path] = true
        if #result.lines > 0 or result.problem then table.insert(measured, result) end
      end
    end
  end
  table.sort(measured, function(a, b)
    return a.path < b.path
  end)
  return summary(measured), lcov(measured)
end

return coverage
