-- Gives each object its size and place. Only what has changed, or has been given another size, is laid out again.
local arrange = require("runtime.play.gui.arrange")
local host = require("runtime.play.gui.host")
local text = require("runtime.play.gui.text")
local tree = require("runtime.play.gui.tree")

local LARGEST_PIXELS = 1e6
local UNDRAWN_ZOOM = 50 -- pixels to a stud, for a BillboardGui that no camera sees
-- An object that grows lays out its children twice, so a chain of them could take for ever. Past this many objects in
-- one update, it does so once.
local MOST_WORK = 4 * tree.MOST_LOAD

local HAS_TEXT = { TextLabel = true, TextButton = true, TextBox = true }
local GROWS_ACROSS, GROWS_DOWN = { X = true, XY = true }, { Y = true, XY = true }
---The axes of a part's Size that run across and down each of its faces.
-- stylua: ignore
local FACE_AXES = {
  Front = { 1, 2 }, Back = { 1, 2 }, Left = { 3, 2 }, Right = { 3, 2 }, Top = { 3, 1 }, Bottom = { 3, 1 },
}

local layout = {}

local work = 0
local measure

---@param pixels number
---@return number
local function bounded(pixels)
  return pixels > 0 and math.min(pixels, LARGEST_PIXELS) or 0
end

---@param size number[] a UDim2
---@param width number
---@param height number
---@return number
---@return number
local function resolve(size, width, height)
  return bounded(size[1] * width + size[2]), bounded(size[3] * height + size[4])
end

---@param node GuiNode
---@param width number
---@param height number
---@return number
---@return number
local function limit(node, width, height)
  local limits = node.with.UISizeConstraint
  if not limits then return bounded(width), bounded(height) end
  local least, most = limits.p.MinSize, limits.p.MaxSize
  return bounded(math.max(least[1], math.min(width, most[1]))), bounded(math.max(least[2], math.min(height, most[2])))
end

---The size that an object asks for, before it grows.
---@param node GuiNode
---@param box number[] the space inside its parent
---@param cell number[]? a width, a height or both, which it is given in place of its own
---@return number
---@return number
local function wantedSize(node, box, cell)
  local width, height = cell and cell[1], cell and cell[2]
  if not (width and height) then
    local relative = node.p.SizeConstraint
    local across, down =
      resolve(node.p.Size, box[relative == "RelativeYY" and 4 or 3], box[relative == "RelativeXX" and 3 or 4])
    width, height = width or across, height or down
  end
  width, height = limit(node, width, height)
  local aspect = node.with.UIAspectRatioConstraint
  if not aspect then return width, height end
  local ratio = math.max(aspect.p.AspectRatio, 1e-6)
  if aspect.p.AspectType == "FitWithinMaxSize" then
    width = math.min(width, height * ratio)
  else
    width = aspect.p.DominantAxis == "Width" and width or height * ratio
    width = math.min(width, box[3], box[4] > 0 and box[4] * ratio or math.huge)
  end
  return limit(node, width, width / ratio)
end

---@param box number[]
---@param room number
---@return GuiResize
local function resizer(box, room)
  local given = {}
  return function(object, axis, length)
    given[object] = given[object] or {}
    given[object][axis] = bounded(length / object.scale)
    if work < MOST_WORK then measure(object, box, room, given[object]) end
  end
end

---@param node GuiNode
---@param box number[]
---@param room number
---@return number width
---@return number height
local function placeChildren(node, box, room)
  local arranger, listed, right, bottom = node.with.layout, {}, 0, 0
  local cell = arranger and arranger.class == "UIGridLayout" and { resolve(arranger.p.CellSize, box[3], box[4]) } or nil
  if arranger then arrange.sort(node.children, arranger) end
  for _, child in ipairs(node.children) do
    local isFolder, width, height = child.role == "folder", 0, 0
    measure(child, box, room, isFolder and { box[3], box[4] } or cell)
    if isFolder then
      child.x, child.y, width, height = box[1], box[2], child.content[1], child.content[2]
    elseif arranger and child.p.Visible then
      listed[#listed + 1] = child
    else
      width, height = arrange.freely(child, box)
    end
    if tree.isVisible(child) then
      right, bottom = math.max(right, width), math.max(bottom, height)
    end
  end
  if not arranger then return right, bottom end
  arranger.cell = cell
  arranger.content = cell and { arrange.grid(listed, box, arranger.p, cell) }
    or { arrange.list(listed, box, arranger.p, resizer(box, room)) }
  return math.max(right, arranger.content[1]), math.max(bottom, arranger.content[2])
end

---Lays out the text and the children inside that size, and sets `content`.
---@param node GuiNode
---@param width number
---@param height number
---@param room number? how wide it may grow, if it does
local function fill(node, width, height, room)
  local left, top, across, down = 0, 0, 0, 0
  local p = node.with.UIPadding and node.with.UIPadding.p
  if p then
    left, top = p.PaddingLeft[1] * width + p.PaddingLeft[2], p.PaddingTop[1] * height + p.PaddingTop[2]
    across = left + p.PaddingRight[1] * width + p.PaddingRight[2]
    down = top + p.PaddingBottom[1] * height + p.PaddingBottom[2]
  end
  local box = { left, top, bounded(width - across), bounded(height - down) }
  room = bounded(math.max(room or 0, width) - across)
  local right, bottom = placeChildren(node, box, room)
  if HAS_TEXT[node.class] then
    node.text = text.fit(node, box, room)
    right, bottom = math.max(right, node.text.width), math.max(bottom, node.text.height)
  end
  node.content = { right + across, bottom + down }
end

---Fills the node, and grows it along the axes of `automatic` to hold what is in it. Returns its size.
---@param node GuiNode
---@param width number
---@param height number
---@param automatic string an Enum.AutomaticSize
---@param room number
---@return number
---@return number
local function fillAndGrow(node, width, height, automatic, room)
  fill(node, width, height, GROWS_ACROSS[automatic] and room)
  local wider = GROWS_ACROSS[automatic] and math.max(width, node.content[1]) or width
  local taller = GROWS_DOWN[automatic] and math.max(height, node.content[2]) or height
  if wider == width and taller == height then return width, height end
  if node.class == "ScrollingFrame" then return bounded(wider), bounded(taller) end
  wider, taller = limit(node, wider, taller)
  if work < MOST_WORK then fill(node, wider, taller) end
  return wider, taller
end

---A canvas is sized against the frame's parent, as in Roblox, and is never smaller than the frame.
---@param node GuiNode
---@param width number
---@param height number
---@param box number[]
local function fillCanvas(node, width, height, box)
  local across, down = resolve(node.p.CanvasSize, box[3], box[4])
  local automatic = node.p.AutomaticCanvasSize
  across, down = math.max(across, width), math.max(down, height)
  node.canvas = { fillAndGrow(node, across, down, automatic, LARGEST_PIXELS) }
  local own = node.p.AutomaticSize
  node.width, node.height =
    limit(node, GROWS_ACROSS[own] and node.canvas[1] or width, GROWS_DOWN[own] and node.canvas[2] or height)
end

---An object does not grow along an axis on which it is given its length.
---@param node GuiNode
---@param cell number[]?
---@return string
local function automaticAxes(node, cell)
  local own = node.p.AutomaticSize
  if not cell then return own end
  if cell[1] and cell[2] then return "None" end
  return own:match(cell[1] and "Y" or "X") or "None"
end

---Lays out what is in the node, for what it was last `given`.
---@param node GuiNode
local function refill(node)
  local width, height, room, automatic, parentWidth, parentHeight = table.unpack(node.given)
  work, node.isDirty, node.isRelaid = work + 1, false, true
  node.waiting, node.revisited, node.overhang = nil, nil, nil
  node.scale = node.role ~= "folder" and node.with.UIScale and node.with.UIScale.p.Scale or 1
  if node.class == "ScrollingFrame" then return fillCanvas(node, width, height, { 0, 0, parentWidth, parentHeight }) end
  if node.role == "layer" and node.scale > 0 then
    width, height = bounded(width / node.scale), bounded(height / node.scale)
  end
  node.width, node.height = fillAndGrow(node, width, height, automatic, room)
end

---Finds the changes within a node whose children all keep their sizes and places.
---@param node GuiNode
local function revisit(node)
  node.revisited = node.revisited or {}
  for id, child in pairs(node.waiting) do
    node.revisited[id] = child
    if child.isDirty then
      refill(child)
    else
      revisit(child)
    end
  end
  node.waiting, node.overhang = nil, nil
end

---Sizes the node, and lays out what is in it. Its parent then places it.
---@param node GuiNode
---@param box number[] the space inside its parent
---@param room number how wide it may grow
---@param cell number[]? a width, a height or both, which it is given in place of its own
function measure(node, box, room, cell)
  tree.readChildren(node)
  local automatic, given = automaticAxes(node, cell), node.given
  local width, height = wantedSize(node, box, cell)
  room = GROWS_ACROSS[automatic] and limit(node, room > 0 and room or LARGEST_PIXELS, 0) or 0
  local scrolls = node.class == "ScrollingFrame"
  local isAlike = given[1] == width and given[2] == height and given[3] == room and given[4] == automatic
  if node.isDirty or not isAlike or (scrolls and (given[5] ~= box[3] or given[6] ~= box[4])) then
    node.given = { width, height, room, automatic, box[3], box[4] }
    refill(node)
  elseif node.waiting then
    revisit(node)
  end
end

---@param root GuiNode a layer
---@return number
---@return number
local function layerSize(root)
  local p, view = root.p, tree.view
  if root.class == "ScreenGui" then return view.width, bounded(view.height - view.inset - root.y) end
  local zoom = view.zooms[root.id] or UNDRAWN_ZOOM
  if root.class == "BillboardGui" then return resolve(p.Size, zoom, zoom) end
  local part = p.SizingMode == "PixelsPerStud" and (p.Adornee or p.Parent)
  local studs, axes = part and host.get(part, "Size"), FACE_AXES[p.Face]
  if not studs or #studs ~= 3 then return bounded(p.CanvasSize[1]), bounded(p.CanvasSize[2]) end
  return bounded(studs[axes[1]] * p.PixelsPerStud), bounded(studs[axes[2]] * p.PixelsPerStud)
end

---@param root GuiNode
function layout.update(root)
  local nowhere = { 0, 0, 0, 0 }
  work = 0
  if root.role == "object" then
    measure(root, nowhere, 0)
    arrange.freely(root, nowhere)
  elseif root.role == "layer" then
    local isFull = root.class == "ScreenGui" and (root.p.IgnoreGuiInset or root.p.ScreenInsets ~= "CoreUISafeInsets")
    root.y = isFull and -tree.view.inset or 0
    measure(root, nowhere, 0, { layerSize(root) })
  end
end

---The instance's node, laid out; nil if its tree has no room for it.
---@param id integer
---@return GuiNode?
function layout.find(id)
  local root = tree.rootOf(id)
  if root then layout.update(root) end
  local node = tree.view.nodes[id]
  return node and node.root == root and node or nil
end

---How far, at the most, the node or anything in it reaches beyond its unturned box, in its parent's pixels.
---@param node GuiNode
---@return number
local function overhangOf(node)
  local width, height, most = node.width, node.height, node.overhang
  if not most then
    most = node.text and math.max(node.text.width - width, node.text.height - height, 0) or 0
    for _, child in ipairs(node.canvas and {} or node.children) do
      local right, bottom = child.x + child.width * child.scale, child.y + child.height * child.scale
      most = math.max(most, math.max(-child.x, -child.y, right - width, bottom - height, 0) + overhangOf(child))
    end
    node.overhang = most
  end
  return (node.rotation == 0 and most or 2 * most + (width + height) / 2) * node.scale
end

---Whether the node, or anything in it, may reach into that rectangle of its parent's canvas.
---@param node GuiNode
---@param left number
---@param top number
---@param right number
---@param bottom number
---@return boolean
function layout.mayReach(node, left, top, right, bottom)
  local x, y, spare = node.x, node.y, overhangOf(node)
  if y - spare > bottom or x - spare > right then return false end
  return y + node.height * node.scale + spare >= top and x + node.width * node.scale + spare >= left
end

---How far a node's children are scrolled.
---@param node GuiNode
---@return number
---@return number
function layout.scrollOf(node)
  if not node.canvas then return 0, 0 end
  local wanted = node.p.CanvasPosition
  return bounded(math.min(wanted[1], node.canvas[1] - node.width)),
    bounded(math.min(wanted[2], node.canvas[2] - node.height))
end

---Where a point of the node is in its layer.
---@param node GuiNode
---@param x number
---@param y number
---@return number
---@return number
function layout.toLayer(node, x, y)
  local radians, halfWidth, halfHeight = math.rad(node.rotation), node.width / 2, node.height / 2
  local cos, sin = math.cos(radians), math.sin(radians)
  x, y = x - halfWidth, y - halfHeight
  x, y = node.x + (x * cos - y * sin + halfWidth) * node.scale, node.y + (x * sin + y * cos + halfHeight) * node.scale
  if not node.parent then return x, y end
  local left, top = layout.scrollOf(node.parent)
  return layout.toLayer(node.parent, x - left, y - top)
end

---The reverse, for one level: where a point of its parent's canvas is in the node.
---@param node GuiNode
---@param x number
---@param y number
---@return number
---@return number
function layout.fromParent(node, x, y)
  if node.rotation == 0 then return (x - node.x) / node.scale, (y - node.y) / node.scale end
  local radians, halfWidth, halfHeight = math.rad(node.rotation), node.width / 2, node.height / 2
  local cos, sin = math.cos(radians), math.sin(radians)
  x, y = (x - node.x) / node.scale - halfWidth, (y - node.y) / node.scale - halfHeight
  return x * cos + y * sin + halfWidth, y * cos - x * sin + halfHeight
end

return layout
