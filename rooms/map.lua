-- Draws rooms from above as SVG.
local boxes = require("./boxes")
local doorway = require("./doorway")

local MARGIN, WIDTH = 12, 900
local PICTURE = [[
<svg xmlns="http://www.w3.org/2000/svg" width="%d" viewBox="%s" style="background:#1b1e26">
<g font-family="sans-serif" font-size="8" font-weight="bold" text-anchor="middle" fill="#fff">
%s
</g></svg>]]
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" }

---@param text string
---@return string
local function escape(text)
  local readable = utf8.len(text) and text or text:gsub("[\128-\255]", "?")
  return (readable:gsub("%c", " "):gsub("[&<>]", ENTITIES))
end

---The face of the box that looks most nearly up.
---@param box Box
---@return string
local function outline(box)
  local pose, half = box.pose, box.half
  local edges = { pose.XVector * half.X, pose.YVector * half.Y, pose.ZVector * half.Z }
  table.sort(edges, function(a, b)
    return math.abs(a.Unit.Y) < math.abs(b.Unit.Y)
  end)
  local u, v, points = edges[1], edges[2], {}
  for i, corner in ipairs({ u + v, u - v, -u - v, v - u }) do
    points[i] = ("%.6g,%.6g"):format(pose.X + corner.X, pose.Z + corner.Z)
  end
  return ('<polygon points="%s" fill="#%s"/>'):format(table.concat(points, " "), box.part.Color:ToHex())
end

---The boxes that reach down to the doorways' height, lowest first. That leaves out the ceiling.
---@param room Model
---@return Box[]
local function cut_open(room)
  local enter, exit = doorway.find(room, "Enter"), doorway.find(room, "Exit")
  local level = math.max(enter and enter.Position.Y or -math.huge, exit and exit.Position.Y or -math.huge)
  local shown, tops = {}, {}
  for i, box in ipairs(boxes.of(room, CFrame.identity)) do
    local low, high = boxes.bounds({ box })
    if low.Y < level and box.part.Transparency < 1 then
      shown[#shown + 1], tops[box] = box, high.Y + i * 1e-6
    end
  end
  table.sort(shown, function(a, b)
    return tops[a] < tops[b]
  end)
  return shown
end

---@param rooms Model[]
---@return string
return function(rooms)
  local lines, low, high = {}, Vector3.one * math.huge, Vector3.one * -math.huge
  for number, room in ipairs(rooms) do
    local shown = cut_open(room)
    local room_low, room_high = boxes.bounds(shown)
    local centre = (room_low + room_high) / 2
    low, high = low:Min(room_low), high:Max(room_high)
    lines[#lines + 1] = ("<g><title>%s</title>"):format(escape(room.Name))
    for _, box in ipairs(shown) do
      lines[#lines + 1] = outline(box)
    end
    lines[#lines + 1] = ('<text x="%.6g" y="%.6g">%d</text></g>'):format(centre.X, centre.Z + 3, number)
  end
  if #rooms == 0 then
    low, high = Vector3.zero, Vector3.zero
  end
  local size = high - low + Vector3.one * 2 * MARGIN
  local view = ("%.6g %.6g %.6g %.6g"):format(low.X - MARGIN, low.Z - MARGIN, size.X, size.Z)
  return PICTURE:format(WIDTH, view, table.concat(lines, "\n"))
end
