-- Writes a profile as tables for people, and as stacks for flame graphs.
local own = require("runtime.lua.own_lua")
local samples = require("runtime.cli.profiler.samples")

local ROWS_SHOWN = 15
-- Below this much time in scripts, there are too few samples to rank anything.
local FEW_MICROSECONDS = 200000

local report = {}

---@param frame ProfileFrame
---@return string
local function label(frame)
  local name = frame.name or "function"
  return own.escape(frame.place and ("%s (%s)"):format(name, frame.place) or name)
end

---Returns the slowest of the rows that have a place in a script.
---@generic Row: ProfileFrame|ProfileLine
---@param rows Row[]
---@return Row[]
local function slowest(rows)
  local sorted = {}
  for _, row in ipairs(rows) do
    if row.place then table.insert(sorted, row) end
  end
  table.sort(sorted, function(a, b)
    if a.own ~= b.own then return a.own > b.own end
    if a.total ~= b.total then return a.total > b.total end
    return a.place < b.place
  end)
  return table.move(sorted, 1, math.min(#sorted, ROWS_SHOWN), 1, {})
end

---@return string
function report.tables()
  local totals, lines = samples.totals(), {}
  ---@param format string
  ---@param ... string|number
  local function say(format, ...)
    table.insert(lines, format:format(...))
  end
  say("Profile: %.0f ms of CPU in scripts, and %.0f ms in the host", totals.in_scripts / 1000, totals.in_host / 1000)
  if totals.in_scripts == 0 then return lines[1] .. "\nNo script ran for long enough to be sampled" end
  local percent = 100 / totals.in_scripts
  say("%9s %6s %9s  %s", "OWN ms", "OWN", "TOTAL ms", "FUNCTION")
  for _, frame in ipairs(slowest(totals.frames)) do
    say("%9.0f %5.1f%% %9.0f  %s", frame.own / 1000, frame.own * percent, frame.total / 1000, label(frame))
  end
  say("%9s %6s  %s", "OWN ms", "OWN", "LINE")
  for _, line in ipairs(slowest(totals.lines)) do
    local place = own.escape(("%s in %s"):format(line.place, line.frame.name or "a function"))
    say("%9.0f %5.1f%%  %s", line.own / 1000, line.own * percent, place)
  end
  if totals.in_scripts < FEW_MICROSECONDS then
    say("These are few samples, so the shares are rough: profile more work")
  end
  if totals.is_full then say("There were too many functions, lines or stacks to keep all: the rest are in (others)") end
  return table.concat(lines, "\n")
end

---Each line is a stack's frames from the outermost, with semicolons between them, then a space and its microseconds.
---@return string
function report.stacks()
  local totals, labels, lines = samples.totals(), {}, {}
  for id, frame in ipairs(totals.frames) do
    labels[string.pack("I2", id)] = label(frame):gsub(";", ",") .. ";"
  end
  local keys = {}
  for key in pairs(totals.stacks) do
    table.insert(keys, key)
  end
  table.sort(keys)
  for at, key in ipairs(keys) do
    lines[at] = ("%s %d\n"):format(key:gsub("..", labels):sub(1, -2), totals.stacks[key])
  end
  return table.concat(lines)
end

return report
