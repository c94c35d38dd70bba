-- Words a failure with the paths that its files have on the disk. Errors call a file by its pack's name instead.

---@type TestezHost, TestezSuite, fun(value: any): string
local host, suite, tostring = ...

local failure = {}

---@param label string what errors call a file
---@return string path
function failure.path_of(label)
  if label:sub(1, #suite.label_prefix) ~= suite.label_prefix then return label end
  return suite.paths[label] or suite.path_prefix .. label:sub(#suite.label_prefix + 1)
end

---@return string? place the file and line of the nearest caller that is not the host's own
function failure.caller()
  local frame = host.frames(1)[1]
  return frame and ("%s:%d"):format(failure.path_of(frame.file), frame.line)
end

local PLACE = "%f[^%s\0]" .. suite.label_prefix:gsub("%p", "%%%0") .. "[^\n:]+%f[:]"
local FRAMES_SHOWN = 40

---A message handler. It adds those lines of the stack that the message does not name itself.
---@param problem any
---@return string
function failure.describe(problem)
  local is_shown, message = pcall(tostring, problem)
  local lines = { is_shown and message or "an error that cannot be shown" }
  local start = ""
  for _, frame in ipairs(host.frames(FRAMES_SHOWN)) do
    local place = ("%s:%d"):format(failure.path_of(frame.file), frame.line)
    local short_place = ("%s:%d:"):format(frame.short_file, frame.line)
    if start == "" and lines[1]:sub(1, #short_place) == short_place then
      start, lines[1] = place, lines[1]:sub(#short_place)
    elseif lines[#lines] ~= "from " .. place then
      table.insert(lines, "from " .. place)
    end
  end
  lines[1] = start .. lines[1]:gsub(PLACE, failure.path_of)
  return table.concat(lines, "\n")
end

return failure
