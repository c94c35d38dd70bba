-- Places objects that have their sizes: in a list, in a grid, or each at its own Position. Every function takes the
-- left, top, width and height of the space inside the parent's padding, and returns the size of what it has placed.

local SHARES = { Left = 0, Top = 0, Start = 0, Center = 0.5, Right = 1, Bottom = 1, End = 1 }
---By Enum.UIFlexAlignment: the spare room before the first of a line, as a share of that between two.
local LEADS = { SpaceBetween = 0, SpaceAround = 0.5, SpaceEvenly = 1 }

local arrange = {}

---@param node GuiNode
---@return number width
---@return number height
local function outerSize(node)
  return node.width * node.scale, node.height * node.scale
end

---@param object GuiNode
---@param box number[]
---@return number right
---@return number bottom
function arrange.freely(object, box)
  local position, anchor, width, height = object.p.Position, object.p.AnchorPoint, outerSize(object)
  local x = position[1] * box[3] + position[2] - anchor[1] * width
  local y = position[3] * box[4] + position[4] - anchor[2] * height
  object.x, object.y, object.rotation = box[1] + x, box[2] + y, object.p.Rotation
  return math.max(x, 0) + width, math.max(y, 0) + height
end

---Sorts the children as their layout wants them. They are usually in order already.
---@param children GuiNode[]
---@param layout GuiNode
function arrange.sort(children, layout)
  local key = layout.p.SortOrder == "Name" and "Name" or "LayoutOrder"
  local function precedes(a, b)
    local first, second = a.p[key] or 0, b.p[key] or 0
    if first == second then return a.rank < b.rank end
    return first < second
  end
  for at = 2, #children do
    if precedes(children[at], children[at - 1]) then return table.sort(children, precedes) end
  end
end

---One row or column of a list.
---@class GuiLine
---@field length number
---@field breadth number
---@field [integer] GuiNode

---@param objects GuiNode[]
---@param along integer 1 for a row, and 2 for a column
---@param gap number
---@param room number
---@return GuiLine[]
local function breakIntoLines(objects, along, gap, room)
  local lines = {}
  for _, object in ipairs(objects) do
    local size, line = { outerSize(object) }, lines[#lines]
    if not line or line.length + gap + size[along] > room + 0.01 then
      line = { length = -gap, breadth = 0 }
      lines[#lines + 1] = line
    end
    line[#line + 1] = object
    line.length, line.breadth = line.length + gap + size[along], math.max(line.breadth, size[3 - along])
  end
  return lines
end

---Lays an object out again with one side of that length.
---@alias GuiResize fun(object: GuiNode, axis: integer, length: number)

---@param object GuiNode
---@param mode "Grow"|"Shrink"
---@param fills boolean whether its list has every object fill the line
---@return number
local function flexRatio(object, mode, fills)
  local item = object.with.UIFlexItem
  local own = item and item.p.FlexMode or "None"
  if item and own == "Custom" then return item.p[mode .. "Ratio"] end
  return (own == mode or own == "Fill" or (own == "None" and fills)) and 1 or 0
end

---Shares out a line's spare room, or its lack of room, among the objects that flex.
---@param line GuiLine
---@param along integer
---@param room number
---@param fills boolean
---@param resize GuiResize
local function flex(line, along, room, fills, resize)
  local spare, weights, sum = room - line.length, {}, 0
  for index, object in ipairs(line) do
    local length = select(along, outerSize(object))
    weights[index] = spare > 0 and flexRatio(object, "Grow", fills) or flexRatio(object, "Shrink", fills) * length
    sum = sum + weights[index]
  end
  if sum == 0 then return end
  line.breadth = 0
  for index, object in ipairs(line) do
    local length = select(along, outerSize(object))
    if weights[index] > 0 then resize(object, along, length + spare * weights[index] / sum) end
    local size = { outerSize(object) }
    line.length, line.breadth = line.length + size[along] - length, math.max(line.breadth, size[3 - along])
  end
end

---Where the first of `count` things starts, and what is added to each gap, given the spare room.
---@param spare number
---@param count integer
---@param share number of the spare room that an alignment puts first
---@param mode string an Enum.UIFlexAlignment
---@return number
---@return number
local function spread(spare, count, share, mode)
  local lead = LEADS[mode]
  if not lead or spare <= 0 then return spare * share, 0 end
  local extra = spare / math.max(count - 1 + 2 * lead, 1)
  return extra * lead, extra
end

---@param object GuiNode
---@param p GuiProperties of its list
---@return string an Enum.ItemLineAlignment
local function lineAlignment(object, p)
  local own = object.with.UIFlexItem and object.with.UIFlexItem.p.ItemLineAlignment or "Automatic"
  return own == "Automatic" and p.ItemLineAlignment or own
end

---@param objects GuiNode[]
---@param box number[]
---@param p GuiProperties
---@param resize GuiResize
---@return number width
---@return number height
function arrange.list(objects, box, p, resize)
  local along = p.FillDirection == "Horizontal" and 1 or 2
  local across, shares = 3 - along, { SHARES[p.HorizontalAlignment], SHARES[p.VerticalAlignment] }
  local gap, modes = p.Padding[1] * box[2 + along] + p.Padding[2], { p.HorizontalFlex, p.VerticalFlex }
  local lines = breakIntoLines(objects, along, gap, p.Wraps and box[2 + along] or math.huge)
  local total, at = { 0, 0 }, { 0, 0 }
  for index, line in ipairs(lines) do
    total[along] = math.max(total[along], line.length)
    flex(line, along, box[2 + along], modes[along] == "Fill", resize)
    total[across] = total[across] + line.breadth + (index > 1 and gap or 0)
  end
  local spare = box[2 + across] - total[across]
  local growth = modes[across] == "Fill" and math.max(spare, 0) or 0
  local side, lineGap = spread(spare - growth, #lines, shares[across], modes[across])
  for _, line in ipairs(lines) do
    local breadth = line.breadth + growth / #lines
    local start, extra = spread(box[2 + along] - line.length, #line, shares[along], modes[along])
    for _, object in ipairs(line) do
      local alignment = lineAlignment(object, p)
      if alignment == "Stretch" or (alignment == "Automatic" and modes[across] == "Fill") then
        resize(object, across, breadth)
      end
      local size = { outerSize(object) }
      at[along], at[across] = start, side + (breadth - size[across]) * (SHARES[alignment] or shares[across])
      object.x, object.y, object.rotation = box[1] + at[1], box[2] + at[2], 0
      start = start + size[along] + gap + extra
    end
    side = side + breadth + gap + lineGap
  end
  return total[1], total[2]
end

---@param objects GuiNode[]
---@param box number[]
---@param p GuiProperties
---@param cell number[] a cell's width and height. This adds how many columns and rows there are
---@return number width
---@return number height
function arrange.grid(objects, box, p, cell)
  local along, padding = p.FillDirection == "Horizontal" and 1 or 2, p.CellPadding
  local gaps = { padding[1] * box[3] + padding[2], padding[3] * box[4] + padding[4] }
  local perLine = (box[2 + along] + gaps[along] + 0.01) // math.max(cell[along] + gaps[along], 0.01)
  if p.FillDirectionMaxCells > 0 then perLine = math.min(perLine, p.FillDirectionMaxCells) end
  perLine = math.max(perLine, 1)
  cell[2 + along], cell[5 - along] = math.min(perLine, #objects), math.ceil(#objects / perLine)
  local shares = { SHARES[p.HorizontalAlignment], SHARES[p.VerticalAlignment] }
  local isReversed = { p.StartCorner:find("Right") ~= nil, p.StartCorner:find("Bottom") ~= nil }
  local total = {}
  for axis, key in ipairs({ "x", "y" }) do
    local step = cell[axis] + gaps[axis]
    total[axis] = math.max(cell[2 + axis] * step - gaps[axis], 0)
    local start = box[axis] + (box[2 + axis] - total[axis]) * shares[axis]
    for index, object in ipairs(objects) do
      local place = axis == along and (index - 1) % perLine or (index - 1) // perLine
      if isReversed[axis] then place = cell[2 + axis] - 1 - place end
      object[key], object.rotation = start + place * step + (cell[axis] - select(axis, outerSize(object))) / 2, 0
    end
  end
  return total[1], total[2]
end

return arrange
