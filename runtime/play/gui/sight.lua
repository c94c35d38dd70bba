-- Which children of a long list are near enough to the window of their ScrollingFrame to be drawn. A browser takes time
-- in every frame for each element that it has, even one that is scrolled out of sight.
local layout = require("runtime.play.gui.layout")
local tree = require("runtime.play.gui.tree")

local MOST_OF_A_SHORT_LIST = 50
-- The browser scrolls before the page hears of it, so this much is drawn beyond each edge, or a window's worth if that
-- is more. The choice is made again when half of it is used up.
local LEAST_MARGIN = 300

local TAKES_FOCUS = { TextButton = true, ImageButton = true, TextBox = true }

---The left, top, right and bottom of a rectangle, among the children of some node.
---@alias GuiRegion number[]

local sight = {}

---What the nearest ScrollingFrame shows of the node's children, and that share of the margin. It is nil if there is no
---such frame, or if something in between is turned or shrunk to nothing.
---@param node GuiNode?
---@param share number
---@return GuiRegion?
local function windowOf(node, share)
  if not node then return nil end
  if node.canvas then
    local left, top = layout.scrollOf(node)
    local across, down = math.max(node.width, LEAST_MARGIN) * share, math.max(node.height, LEAST_MARGIN) * share
    return { left - across, top - down, left + node.width + across, top + node.height + down }
  end
  local outer = node.rotation == 0 and node.scale > 0 and windowOf(node.parent, share)
  if not outer then return nil end
  local left, top = layout.fromParent(node, outer[1], outer[2])
  return { left, top, layout.fromParent(node, outer[3], outer[4]) }
end

---The region in which the node's children are to be drawn; nil if all of them are.
---@param node GuiNode
---@return GuiRegion?
function sight.regionOf(node)
  return #node.children > MOST_OF_A_SHORT_LIST and windowOf(node, 1) or nil
end

---Whether a region that was chosen earlier still serves.
---@param node GuiNode
---@param region GuiRegion
---@return boolean
function sight.serves(node, region)
  local needed = windowOf(node, 0.5)
  if not needed then return false end
  return region[1] <= needed[1] and region[2] <= needed[2] and region[3] >= needed[3] and region[4] >= needed[4]
end

---@param node GuiNode
---@return boolean
local function holdsTabStop(node)
  if not tree.isVisible(node) then return false end
  if TAKES_FOCUS[node.class] and node.p.Interactable then return true end
  for _, child in ipairs(node.children) do
    if holdsTabStop(child) then return true end
  end
  return false
end

---The nodes that may reach into the region, and the others that Tab or Shift+Tab goes to next, however far they are.
---@param nodes GuiNode[]
---@param region GuiRegion
---@return table<GuiNode, "near"|"next">
function sight.choose(nodes, region)
  local chosen, left, top, right, bottom = {}, table.unpack(region)
  for _, node in ipairs(nodes) do
    if layout.mayReach(node, left, top, right, bottom) then chosen[node] = "near" end
  end
  for step = -1, 1, 2 do
    local isSought = true
    for at = step > 0 and 1 or #nodes, step > 0 and #nodes or 1, step do
      local node = nodes[at]
      if chosen[node] == "near" then
        isSought = true
      elseif isSought and holdsTabStop(node) then
        chosen[node], isSought = "next", false
      end
    end
  end
  return chosen
end

return sight
