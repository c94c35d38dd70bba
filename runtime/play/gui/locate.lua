-- Finds, for a spec, a point at which a player could press an object, or says why there is none.
local host = require("runtime.play.gui.host")
local layout = require("runtime.play.gui.layout")
local pointer = require("runtime.play.gui.pointer")
local tree = require("runtime.play.gui.tree")

local SHARES = { 0.5, 0.25, 0.75, 0.02, 0.98 } -- of its width and height: the points that are tried

---@param node GuiNode
---@return string?
local function whyHidden(node)
  local root, hidden = node.root, pointer.lacking(node, "Visible")
  local locked = pointer.lacking(node, "Interactable")
  if root.role ~= "layer" then return "it is in no ScreenGui, BillboardGui or SurfaceGui" end
  local isShown, why = host.isShown(root.id, true)
  if not isShown then return root.p.Name .. " " .. why end
  if not root.p.Enabled then return root.p.Name .. " is not Enabled" end
  if hidden then return hidden.p.Name .. " is not Visible" end
  if locked then return locked.p.Name .. " is not Interactable" end
  if node.width * node.height * node.scale == 0 then return "it has no size" end
end

---Scrolls each frame around the node so that the node's middle is in the window, as its player would.
---@param node GuiNode
local function scrollTo(node)
  local x, y = node.width / 2, node.height / 2
  while node.parent do
    x, y, node = node.x + x * node.scale, node.y + y * node.scale, node.parent
    local left, top = layout.scrollOf(node)
    local isOutside = x < left or x > left + node.width or y < top or y > top + node.height
    if node.canvas and node.p.ScrollingEnabled and isOutside then
      left = node.p.ScrollingDirection == "Y" and left or math.min(x - node.width / 2, node.canvas[1] - node.width)
      top = node.p.ScrollingDirection == "X" and top or math.min(y - node.height / 2, node.canvas[2] - node.height)
      left, top = math.max(left, 0), math.max(top, 0)
      host.set(node.id, "CanvasPosition", left, top)
      node.p.CanvasPosition = nil
    end
    x, y = x - left, y - top
  end
end

---@param node GuiNode
---@param layer integer
---@param x number
---@param y number
---@return string?
local function whyMissed(node, layer, x, y)
  if layer == 0 and (x < 0 or y < 0 or x >= tree.view.width or y >= tree.view.height) then
    return "it is off the screen"
  end
  local reached, taker, all = pointer.under(layer, x, y)
  for at, other in ipairs(all) do
    if other == node then return taker and #all - at >= #reached and taker.p.Name .. " covers it" or nil end
  end
  return "it is cut off by a frame that clips it"
end

---@param id integer
---@return integer|string layer or why it cannot be pressed
---@return number? x
---@return number? y
local function locate(id)
  local node = layout.find(id)
  if not node then return ("its GUI has more than %d objects"):format(tree.MOST_LOAD) end
  local why, layer = whyHidden(node), node.root.class == "ScreenGui" and 0 or node.root.id
  if why then return why end
  scrollTo(node)
  for _, across in ipairs(SHARES) do
    for _, down in ipairs(SHARES) do
      local x, y = layout.toLayer(node, node.width * across, node.height * down)
      y = layer == 0 and y + tree.view.inset or y
      local missed = whyMissed(node, layer, x, y)
      if not missed then return layer, x, y end
      why = why or missed
    end
  end
  return why --[[@as string]]
end

return { locate = locate }
