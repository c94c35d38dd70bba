-- A player's view of GUI trees, kept between layouts. Properties are read as they are needed, so a change to one that
-- no layout has read, such as a colour, lays nothing out again.
local host = require("runtime.play.gui.host")

---@class GuiNode
---@field id integer
---@field class string
---@field role GuiRole
---@field p GuiProperties
---@field parent GuiNode?
---@field root GuiNode
---@field children GuiNode[] objects and folders. A layout sorts them
---@field modifiers GuiNode[]
---@field with table<string, GuiNode> its first modifier of each class, and its first layout as `layout`
---@field rank integer its place among its parent's children
---@field weight integer its share of its root's `load`
---@field load integer of a root: the weight of the whole tree
---@field isCut boolean? of a root: some of the tree was left out
---@field hasChildren boolean? whether the three lists are up to date
---@field isDirty boolean? it must be laid out again
---@field waiting table<integer, GuiNode>? by id: children that hold a change, which leaves their own size as it is
---@field revisited table<integer, GuiNode>? those that have been `waiting` since it was last drawn or laid out
---@field isRelaid boolean? it has been laid out since it was last drawn
---@field x number this and `y` are its top left corner in its parent, before it is turned
---@field y number
---@field width number this and `height` are before its own `scale`
---@field height number
---@field scale number
---@field rotation number
---@field overhang number? how far it may reach beyond its box, once that has been asked
---@field given any[] the width, height, room, AutomaticSize and parent's size that it was last laid out for
---@field content number[]? the size of what it holds. Of a layout: the size of what it arranges
---@field canvas number[]? of a ScrollingFrame
---@field cell number[]? of a UIGridLayout: a cell's size, and how many columns and rows there are
---@field words GuiWords?
---@field text GuiText?

---@class GuiView
---@field nodes table<integer, GuiNode>
---@field width number of the screen
---@field height number
---@field inset number the height of the host's own bar, which ScreenGuis start below
---@field zooms table<integer, number> the pixels to a stud of each BillboardGui that is drawn
---@field watches table<string, GuiWatch>
---@field hovered GuiTouched
---@field pressed table<integer, GuiTouched> by finger: the objects that it went down on
---@field focus integer? a TextBox
---@field notifications GuiNotification[]

---What a change of a property lays out again, if not the node itself.
-- stylua: ignore
local REACHES = {
  Position = "parent", AnchorPoint = "parent", Rotation = "parent", Size = "parent", Visible = "parent",
  SizeConstraint = "parent", LayoutOrder = "parent", Name = "parent", CanvasPosition = "nothing", ZIndex = "nothing",
}

local tree = { MOST_LOAD = 5000 }

---The view of the current call.
---@type GuiView
tree.view = nil

---@param id integer
---@return GuiProperties
local function lazyProperties(id)
  return setmetatable({}, {
    __index = function(properties, name)
      local value = host.get(id, name) or false
      properties[name] = value
      return value
    end,
  })
end

---Changes what a node weighs. Returns false, and changes nothing, if its tree has no room for that.
---@param node GuiNode
---@param weight integer
---@return boolean
function tree.weigh(node, weight)
  local root = node.root
  local load = root.load + weight - node.weight
  root.isCut = root.isCut or load > tree.MOST_LOAD
  if load > tree.MOST_LOAD then return false end
  root.load, node.weight = load, weight
  return true
end

---@param id integer
---@param parent GuiNode?
---@return GuiNode?
local function newNode(id, parent)
  local class, role = host.describe(id)
  -- stylua: ignore
  local node = {
    id = id, class = class, role = role, p = lazyProperties(id), parent = parent, children = {}, modifiers = {},
    with = {}, rank = 0, weight = 0, load = 0, isDirty = true, x = 0, y = 0, width = 0, height = 0, scale = 1,
    rotation = 0, given = {},
  }
  node.root = parent and parent.root or node
  if not role or (parent and role == "layer") or not tree.weigh(node, 1) then return nil end
  tree.view.nodes[id] = node
  return node
end

---@param node GuiNode
local function drop(node)
  if tree.view.nodes[node.id] == node then tree.view.nodes[node.id] = nil end
  tree.weigh(node, 0)
  for _, list in ipairs({ node.children, node.modifiers }) do
    for _, child in ipairs(list) do
      drop(child)
    end
  end
end

---Drops the children that have left, so that their room is free. Returns the others by id.
---@param node GuiNode
---@param ids integer[]
---@return table<integer, GuiNode>
local function keepChildren(node, ids)
  local isPresent, kept = {}, {}
  for _, id in ipairs(ids) do
    isPresent[id] = true
  end
  for _, list in ipairs({ node.children, node.modifiers }) do
    for _, child in ipairs(list) do
      if isPresent[child.id] and tree.view.nodes[child.id] == child then
        kept[child.id] = child
      else
        drop(child)
      end
    end
  end
  return kept
end

---@param node GuiNode
function tree.readChildren(node)
  if node.hasChildren then return end
  local ids = host.children(node.id, tree.MOST_LOAD)
  local kept = keepChildren(node, ids)
  node.hasChildren, node.children, node.modifiers, node.with = true, {}, {}, {}
  for rank, id in ipairs(ids) do
    local child = kept[id] or newNode(id, node)
    if child and child.role == "modifier" then
      local key = child.class:find("Layout$") and "layout" or child.class
      node.with[key] = node.with[key] or child
      table.insert(node.modifiers, child)
    elseif child then
      child.rank = rank
      table.insert(node.children, child)
    end
  end
end

---The top of the tree that holds the instance: its layer, or else its highest ancestor that could be in one.
---@param id integer
---@return GuiNode?
function tree.rootOf(id)
  local _, role = host.describe(id)
  local top = id
  while role and role ~= "layer" do
    id = host.get(id, "Parent")
    if not id then break end
    _, role = host.describe(id)
    if role == "object" or role == "layer" then top = id end
  end
  local node = tree.view.nodes[top]
  return node and not node.parent and node or newNode(top)
end

---Puts the node, and each of its ancestors, in that set of its parent, so that a walk from the root finds it.
---@param node GuiNode
---@param set "waiting"|"revisited"
function tree.markPath(node, set)
  local parent = node.parent
  if not parent then return end
  local marked = parent[set] or {}
  parent[set], marked[node.id] = marked, node
  return tree.markPath(parent, set)
end

---Has the node laid out again, and each ancestor up to an object whose size does not depend on what it holds.
---@param node GuiNode
---@param mayResize boolean whether the change is to the node's own size, and not only to what it holds
local function markUpward(node, mayResize)
  node.isDirty = true
  if not node.parent then return end
  local keepsSize = node.role == "object" and not mayResize and rawget(node.p, "AutomaticSize") == "None"
  if not keepsSize then return markUpward(node.parent, node.role == "modifier") end
  tree.markPath(node, "waiting")
end

---Notes a change. The name "Children" says that one has come or gone.
---@param view GuiView
---@param id integer
---@param name string
function tree.outdate(view, id, name)
  local node = view.nodes[id]
  if not node or (name ~= "Children" and rawget(node.p, name) == nil) then return end
  node.p[name] = nil
  if name == "Children" then node.hasChildren = false end
  if REACHES[name] == "nothing" then return end
  local at = REACHES[name] == "parent" and node.parent or node
  -- A modifier, even one that has only come or gone, may change the size of its object.
  markUpward(at, name == "Children" or node.role == "modifier" and at ~= node)
end

---@param node GuiNode
---@return boolean
function tree.isVisible(node)
  return node.role ~= "object" or node.p.Visible
end

return tree
