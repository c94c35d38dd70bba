-- The wording of specs' results: for people, as TAP, and as JUnit XML.
local own = require("runtime.lua.own_lua")

---@class SpecResult
---@field number integer its place in the run, from 1
---@field file string
---@field name string
---@field failure string?
---@field source string? the text of its file, if it failed
---@field pending boolean
---@field seconds number

local SHOWN_LIMIT = 200
local XML_ESCAPES = { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;", ['"'] = "&quot;" }

local report = {}

---Finds the first line of its file that a failure mentions. Only the last part of the path is looked for, because Lua
---cuts the front off a long one.
---@param result SpecResult
---@return integer? number
---@return string? text
local function failing_line(result)
  local name = result.file:match("[^/]*$"):gsub("%p", "%%%0")
  local wanted = name ~= "" and tonumber(result.failure:match(name .. ":(%d+)") or "")
  if not wanted or not result.source then return end
  local number = 0
  for text in (result.source .. "\n"):gmatch("[ \t]*([^\n]*)\n") do
    number = number + 1
    if number == wanted then return number, text:match("^[^\r]*"):sub(1, SHOWN_LIMIT) end
  end
end

---@param result SpecResult
---@return string explanation the failure, followed by its line of source
local function explain(result)
  local number, text = failing_line(result)
  return number and ("%s\n%d | %s"):format(result.failure, number, text) or result.failure --[[@as string]]
end

---@param result SpecResult
---@param margin string
---@return string lines the explanation, with a newline and the margin before each of its lines
local function indented(result, margin)
  return (("\n" .. own.escape(explain(result), true)):gsub("\n", "\n" .. margin))
end

---@param result SpecResult
---@return string
function report.plain(result)
  local status = result.failure and "FAIL" or result.pending and "pending" or "ok"
  local details = result.failure and indented(result, "    ") .. "\n" or ""
  return ("%s %s: %s%s\n"):format(status, own.escape(result.file), own.escape(result.name), details)
end

---@param result SpecResult
---@return string
function report.tap(result)
  local status = result.failure and "not ok" or "ok"
  local title = own.escape(result.file .. ": " .. result.name):gsub("[#\\]", "\\%0")
  local details = result.failure and indented(result, "# ") or result.pending and " # SKIP pending" or ""
  return ("%s %d - %s%s\n"):format(status, result.number, title, details)
end

---@param text string
---@return string
local function xml(text)
  return (own.escape(text, true):gsub('[<>&"]', XML_ESCAPES))
end

---@type string[]
local junit_cases = {}
local junit_failed, junit_skipped = 0, 0

---@param result SpecResult
function report.keep_for_junit(result)
  local content = ""
  if result.failure then
    content, junit_failed = "<failure>" .. xml(explain(result)) .. "</failure>", junit_failed + 1
  elseif result.pending then
    content, junit_skipped = "<skipped/>", junit_skipped + 1
  end
  local element = '  <testcase classname="%s" name="%s" time="%.3f">%s</testcase>\n'
  table.insert(junit_cases, element:format(xml(result.file), xml(result.name), result.seconds, content))
end

local JUNIT = [[
<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="blockyard" tests="%d" failures="%d" skipped="%d">
%s</testsuite>
</testsuites>
]]

---@return string document with the results that were kept
function report.junit()
  return JUNIT:format(#junit_cases, junit_failed, junit_skipped, table.concat(junit_cases))
end

return report
