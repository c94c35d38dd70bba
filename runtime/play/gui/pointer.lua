-- What a player does to GUIs: pointing, pressing, typing and scrolling. Points are in pixels: of the whole screen if
-- the layer is 0, and else of that BillboardGui or SurfaceGui.
local host = require("runtime.play.gui.host")
local layout = require("runtime.play.gui.layout")
local tree = require("runtime.play.gui.tree")

-- The values of Enum.UserInputType.
local LEFT, RIGHT, MOVEMENT, TOUCH, KEYBOARD = 0, 1, 4, 7, 8
local MOST_POINTERS = 16
local NOWHERE = -1e6 -- the place of a pointer that has left the page, or is over the host's controls

local IS_BUTTON = { TextButton = true, ImageButton = true }
local TAKES_POINTER = { TextButton = true, ImageButton = true, TextBox = true, ScrollingFrame = true }
local ALWAYS_CLIPS = { ScrollingFrame = true, CanvasGroup = true }

local pointer = {}

---Sorts by `z`, keeping ties in order.
---@param list { z: number, order: integer? }[]
local function sortByDepth(list)
  for order, item in ipairs(list) do
    item.order = order
  end
  table.sort(list, function(a, b)
    if a.z == b.z then return a.order < b.order end
    return a.z < b.z
  end)
end

---Whether something in the node may be at a point that is outside the node itself.
---@param node GuiNode
---@param x number
---@param y number
---@return boolean
local function mayHoldPoint(node, x, y)
  return layout.mayReach(node, x, y, x, y) and not (node.p.ClipsDescendants or ALWAYS_CLIPS[node.class])
end

---Adds to `groups` a list for each child that is at the point or holds something that is, back to front.
---@param parent GuiNode
---@param x number
---@param y number
---@param groups table[]
---@param isGlobal boolean
local function collect(parent, x, y, groups, isGlobal)
  local left, top = layout.scrollOf(parent)
  for _, node in ipairs(parent.children) do
    local u, v = layout.fromParent(node, x + left, y + top)
    local isInside = u >= 0 and v >= 0 and u < node.width and v < node.height
    if node.role == "folder" then
      collect(node, u, v, groups, isGlobal)
    elseif node.p.Visible and (isInside or mayHoldPoint(node, x + left, y + top)) then
      local group, inner = { isInside and node or nil, z = node.p.ZIndex }, {}
      groups[#groups + 1] = group
      collect(node, u, v, isGlobal and groups or inner, isGlobal)
      sortByDepth(inner)
      for _, found in ipairs(inner) do
        table.move(found, 1, #found, #group + 1, group)
      end
      if not group[1] and groups[#groups] == group then groups[#groups] = nil end
    end
  end
end

---@param layer integer
---@return GuiNode[] roots back to front
local function rootsOf(layer)
  local ids, sorted, roots = layer == 0 and host.screens() or { layer }, {}, {}
  table.sort(ids)
  for _, id in ipairs(ids) do
    local root = host.get(id, "Enabled") and host.isShown(id) and layout.find(id)
    if root then sorted[#sorted + 1] = { root, z = root.p.DisplayOrder or 0 } end
  end
  sortByDepth(sorted)
  for index, item in ipairs(sorted) do
    roots[index] = item[1]
  end
  return roots
end

---The objects at a point, front to back, as far as the first that takes the pointer. That one is also returned.
---@param layer integer
---@param x number
---@param y number
---@return GuiNode[] reached
---@return GuiNode? taker
---@return GuiNode[] all those behind it too
function pointer.under(layer, x, y)
  local all, reached = {}, {}
  for _, root in ipairs(rootsOf(layer)) do
    local groups, u, v = {}, layout.fromParent(root, x, layer == 0 and y - tree.view.inset or y)
    collect(root, u, v, groups, root.p.ZIndexBehavior == "Global")
    sortByDepth(groups)
    for _, group in ipairs(groups) do
      table.move(group, 1, #group, #all + 1, all)
    end
  end
  for at = #all, 1, -1 do
    reached[#reached + 1] = all[at]
    if all[at].p.Active or TAKES_POINTER[all[at].class] then return reached, all[at], all end
  end
  return reached, nil, all
end

---The node itself or its nearest ancestor that has this property off.
---@param node GuiNode?
---@param name string
---@return GuiNode?
function pointer.lacking(node, name)
  while node and (node.role ~= "object" or node.p[name]) do
    node = node.parent
  end
  return node
end

---The instance's node, if the player can see it and use it.
---@param id integer
---@return GuiNode?
local function usable(id)
  local node = layout.find(id)
  if not node or not rootsOf(node.root.id)[1] then return nil end
  return not pointer.lacking(node, "Visible") and not pointer.lacking(node, "Interactable") and node or nil
end

---Objects that a pointer is on, in order.
---@class GuiTouched
---@field [integer] integer their ids
---@field has table<integer, true>
---@field x number?
---@field y number?

---@param nodes GuiNode[]
---@return GuiTouched
local function idsOf(nodes)
  local ids = { has = {} }
  for index, node in ipairs(nodes) do
    ids[index], ids.has[node.id] = node.id, true
  end
  return ids
end

---@param layer integer
---@param x number
---@param y number
---@param device integer
function pointer.point(layer, x, y, device)
  local before, now = tree.view.hovered, idsOf(select(3, pointer.under(layer, x, y)))
  if x <= NOWHERE then
    x, y = before.x, before.y
  end
  tree.view.hovered, now.x, now.y = now, x, y
  for _, id in ipairs(before) do
    if not now.has[id] then
      host.fire(id, "MouseLeave", x, y, device)
      if device == MOVEMENT then host.fire(id, "InputEnded", x, y, device) end
    end
  end
  for _, id in ipairs(now) do
    local isNew = not before.has[id]
    host.fire(id, isNew and "MouseEnter" or "MouseMoved", x, y, device)
    if device == MOVEMENT or not isNew then host.fire(id, isNew and "InputBegan" or "InputChanged", x, y, device) end
  end
end

---@param taker GuiNode?
---@param device integer
---@return string? prefix of the names of its events, if it is a button that has some for the device
local function buttonEvents(taker, device)
  if not taker or not IS_BUTTON[taker.class] or pointer.lacking(taker, "Interactable") then return nil end
  return device == RIGHT and "MouseButton2" or (device == LEFT or device == TOUCH) and "MouseButton1" or nil
end

---@param layer integer
---@param x number
---@param y number
---@param device integer
---@param finger integer which finger, or which button of the mouse
function pointer.down(layer, x, y, device, finger)
  local reached, taker = pointer.under(layer, x, y)
  local ids, prefix = idsOf(reached), buttonEvents(taker, device)
  tree.view.pressed[finger % MOST_POINTERS] = ids
  for _, id in ipairs(ids) do
    host.fire(id, "InputBegan", x, y, device)
  end
  if taker and prefix then host.fire(taker.id, prefix .. "Down", x, y, device) end
end

---@param layer integer
---@param x number
---@param y number
---@param device integer
---@param finger integer
function pointer.up(layer, x, y, device, finger)
  local ids, _, taker = tree.view.pressed[finger % MOST_POINTERS] or {}, pointer.under(layer, x, y)
  tree.view.pressed[finger % MOST_POINTERS] = nil
  for _, id in ipairs(ids) do
    host.fire(id, "InputEnded", x, y, device)
  end
  -- A finger that slides off a button still lets it go.
  if device == TOUCH then taker = ids[1] and layout.find(ids[#ids]) end
  local prefix = buttonEvents(taker, device)
  if not taker or not prefix then return end
  host.fire(taker.id, prefix .. "Up", x, y, device)
  if device == RIGHT and ids[#ids] == taker.id then host.fire(taker.id, "MouseButton2Click", x, y, device) end
end

---The browser decides what is a click, so that a key or a screen reader can make one, and a scrolling finger does not.
---@param id integer
---@param x number
---@param y number
---@param device integer
function pointer.click(id, x, y, device)
  local button = usable(id)
  if not button or not IS_BUTTON[button.class] then return end
  if device == KEYBOARD then
    host.fire(id, "MouseButton1Down", x, y, device)
    host.fire(id, "MouseButton1Up", x, y, device)
  end
  host.fire(id, "MouseButton1Click", x, y, device)
  if button.p.Active then host.fire(id, "Activated", x, y, device) end
end

---@param id integer
---@param isEntered boolean? whether the player pressed Enter
function pointer.blur(id, isEntered)
  if tree.view.focus ~= id then return end
  tree.view.focus = nil
  host.fire(id, "FocusLost", isEntered and 1 or 0)
end

---@param id integer
function pointer.focus(id)
  local view, box = tree.view, usable(id)
  if view.focus == id or not box or box.class ~= "TextBox" then return end
  if view.focus then pointer.blur(view.focus) end
  view.focus = id
  if box.p.ClearTextOnFocus and box.p.TextEditable then host.set(id, "Text", "") end
  host.fire(id, "Focused")
end

---The TextBox that the player is typing in. One that has been hidden loses the focus.
---@return integer?
function pointer.focused()
  local id = tree.view.focus
  if id and not usable(id) then pointer.blur(id) end
  return tree.view.focus
end

---@param id integer
---@param text string
function pointer.type(id, text)
  if pointer.focused() == id and host.get(id, "TextEditable") then host.set(id, "Text", text) end
end

---@param id integer
---@param x number
---@param y number
function pointer.scroll(id, x, y)
  if host.describe(id) == "ScrollingFrame" then host.set(id, "CanvasPosition", x, y) end
end

return pointer
