-- Tells the page's script what to draw, and after that only what has changed. client/gui/scene.ts has the types.
local host = require("runtime.play.gui.host")
local layout = require("runtime.play.gui.layout")
local pointer = require("runtime.play.gui.pointer")
local sight = require("runtime.play.gui.sight")
local tree = require("runtime.play.gui.tree")

---What the script has been told of a node.
---@class GuiDrawn
---@field node GuiNode
---@field children GuiDrawn[]
---@field box number[]
---@field text GuiText?
---@field words GuiWords?
---@field modifiers GuiNode[]?
---@field record table? its news in this frame

---@class GuiScene
---@field drawn table<integer, GuiDrawn>
---@field roots GuiDrawn[]
---@field regions table<GuiNode, GuiRegion> of each long list: its children are chosen by it
---@field focused table<GuiNode, true> the TextBox that has the focus, and its ancestors, which are drawn wherever they are
---@field layers table<integer, boolean> false for those that have changed
---@field stale table<integer, table<string, true>> the properties that have changed, by instance

local MOST_DRAWN = 2 * tree.MOST_LOAD
local MOST_OF_A_CLASS = 4 -- of the modifiers of one object
local IS_DECOR = { UICorner = true, UIStroke = true, UIGradient = true }

local scene = {}

---There is one page, so there is one scene. It is nil until the script has asked.
---@type GuiScene?
local shown
---@type { gone: integer[], records: table[] }
local news

function scene.forget()
  shown = nil
end

---@param id integer
---@param name string
function scene.note(id, name)
  if not shown or name == "Children" then return end
  if shown.layers[id] then shown.layers[id] = false end
  local node = tree.view.nodes[id]
  if node and node.parent and IS_DECOR[node.class] then
    id, name = node.parent.id, "decor"
  end
  if not shown.drawn[id] then return end
  shown.stale[id] = shown.stale[id] or {}
  shown.stale[id][name] = true
end

---@param drawn GuiDrawn
---@return table
local function recordOf(drawn)
  if not drawn.record then
    drawn.record = { id = drawn.node.id }
    table.insert(news.records, drawn.record)
  end
  return drawn.record
end

---@param drawn GuiDrawn
local function tellDecor(drawn)
  local decor = {}
  for _, modifier in ipairs(drawn.node.modifiers) do
    local properties, list = IS_DECOR[modifier.class] and host.all(modifier.id), decor[modifier.class] or {}
    if properties and properties.Enabled ~= false and #list < MOST_OF_A_CLASS then
      list[#list + 1], decor[modifier.class] = properties, list
    end
  end
  recordOf(drawn).decor, drawn.modifiers = decor, drawn.node.modifiers
end

---@param a any[]
---@param b any[]
---@return boolean
local function isSame(a, b)
  for index = 1, math.max(#a, #b) do
    if a[index] ~= b[index] then return false end
  end
  return true
end

---@param drawn GuiDrawn
local function tellBox(drawn)
  local node, old = drawn.node, drawn.box
  local isInPlace = old[1] == node.x and old[2] == node.y and old[6] == node.rotation
  if isInPlace and not node.isRelaid then return end
  local box = { node.x, node.y, node.width, node.height, node.scale, node.rotation, table.unpack(node.canvas or {}) }
  if not isSame(box, old) then
    recordOf(drawn).box, drawn.box = box, box
  end
end

---@param drawn GuiDrawn
local function tellText(drawn)
  local text, words, old = drawn.node.text, drawn.node.words, drawn.text
  if not text or not words then return end
  local isAlike = old
    and old.size == text.size
    and old.wraps == text.wraps
    and old.fits == text.fits
    and old.height == text.height
  if not (old and isAlike and isSame(old.box, text.box)) then recordOf(drawn).text = text end
  if words ~= drawn.words then recordOf(drawn).runs = words.runs end
  drawn.text, drawn.words = text, words
end

---@param drawn GuiDrawn
local function erase(drawn)
  assert(shown)
  if shown.drawn[drawn.node.id] == drawn then shown.drawn[drawn.node.id] = nil end
  shown.regions[drawn.node] = nil
  for _, child in ipairs(drawn.children) do
    erase(child)
  end
end

local update

---Returns what is drawn for these nodes, in place of `old`.
---@param old GuiDrawn[]
---@param nodes GuiNode[]
---@param region GuiRegion?
---@return GuiDrawn[]
local function updateAll(old, nodes, region)
  local before, list, chosen, focused = {}, {}, region and sight.choose(nodes, region), assert(shown).focused
  for _, drawn in ipairs(old) do
    before[drawn.node] = drawn
  end
  for _, node in ipairs(nodes) do
    if (not chosen or chosen[node] or focused[node]) and tree.isVisible(node) then
      list[#list + 1], before[node] = update(node, before[node]), nil
    end
  end
  for _, drawn in pairs(before) do
    table.insert(news.gone, drawn.node.id)
    erase(drawn)
  end
  return list
end

---Updates only those children. Returns false, and does nothing, if one of them has come to reach into the region.
---@param nodes table<integer, GuiNode> by id
---@param region GuiRegion?
---@return boolean
local function updateSome(nodes, region)
  local all = assert(shown).drawn
  for id, node in pairs(nodes) do
    local isLeftOut = not all[id] and tree.isVisible(node)
    if region and isLeftOut and layout.mayReach(node, table.unpack(region)) then return false end
  end
  for id, node in pairs(nodes) do
    if all[id] then update(node, all[id]) end
  end
  return true
end

---@param node GuiNode
---@param drawn GuiDrawn?
---@return GuiDrawn
function update(node, drawn)
  if not drawn then
    drawn, node.isRelaid = { node = node, children = {}, box = {} }, true
    assert(shown).drawn[node.id] = drawn
    local record = recordOf(drawn)
    record.class, record.properties = node.class, host.all(node.id)
  end
  tellBox(drawn)
  local revisited, regions = node.revisited, assert(shown).regions
  node.revisited = nil
  if not node.isRelaid and (not revisited or updateSome(revisited, regions[node])) then return drawn end
  node.isRelaid = false
  tellText(drawn)
  if not isSame(drawn.modifiers or {}, node.modifiers) then tellDecor(drawn) end
  local old = drawn.children
  regions[node] = sight.regionOf(node)
  drawn.children = updateAll(old, node.children, regions[node])
  if isSame(old, drawn.children) then return drawn end
  local ids = {}
  for index, child in ipairs(drawn.children) do
    ids[index] = child.node.id
  end
  recordOf(drawn).children = ids
  return drawn
end

---Has `update` find its way to the node, and choose its children again.
---@param node GuiNode
local function redraw(node)
  node.isRelaid = true
  tree.markPath(node, "revisited")
end

---Notes the long lists that have been scrolled or moved, or that hold the focus.
---@param focus integer?
local function followSight(focus)
  assert(shown)
  local before, node = shown.focused, focus and tree.view.nodes[focus]
  shown.focused = {}
  while node do
    if node.parent and not before[node] then redraw(node.parent) end
    shown.focused[node], node = true, node.parent
  end
  for list, region in pairs(shown.regions) do
    if tree.view.nodes[list.id] == list and not sight.serves(list, region) then redraw(list) end
  end
end

---@param stale table<integer, table<string, true>>
local function tellProperties(stale)
  for id, names in pairs(stale) do
    local drawn = assert(shown).drawn[id]
    if drawn and names.decor then tellDecor(drawn) end
    names.decor, names.Position, names.Size, names.Rotation = nil, nil, nil, nil -- the box says these
    for name in pairs(drawn and names or {}) do
      local record = recordOf(drawn)
      record.properties = record.properties or {}
      record.properties[name] = host.get(id, name)
    end
  end
end

---The layers that are new or have changed. One that has gone has only an id.
---@param ids integer[]? all that the player may be shown, if that has changed
---@return table[]
local function changedLayers(ids)
  assert(shown)
  local layers, changed = shown.layers, {}
  if ids then
    shown.layers = {}
    for _, id in ipairs(ids) do
      shown.layers[id], layers[id] = layers[id] or false, nil
    end
    for id in pairs(layers) do
      changed[#changed + 1] = { id = id }
    end
  end
  for id, isTold in pairs(shown.layers) do
    if not isTold then
      changed[#changed + 1], shown.layers[id] = { id = id, class = host.describe(id), properties = host.all(id) }, true
    end
  end
  return changed
end

---@param wanted number[] each layer's id, and then its pixels to a stud
---@return GuiNode[] roots
---@return boolean isCut whether there was no room for something
local function layOut(wanted)
  local roots, load, isCut = {}, 0, false
  tree.view.zooms = {}
  for at = 1, #wanted, 2 do
    local id = math.floor(wanted[at])
    tree.view.zooms[id] = wanted[at + 1]
    local root = assert(shown).layers[id] ~= nil and layout.find(id)
    if root then
      load, isCut = load + root.load, isCut or root.isCut or false
      if load > MOST_DRAWN then return roots, true end
      roots[#roots + 1] = root
    end
  end
  return roots, isCut
end

---The first half of a frame: what the script needs to choose the layers that it draws.
---@param list fun(): integer[] gives the layers that the player may be shown
---@param hasChanged boolean whether those are others than before
---@param player integer the Player instance
---@return table
function scene.layers(list, hasChanged, player)
  local isNew, notifications = not shown, tree.view.notifications
  shown, tree.view.notifications =
    shown or { drawn = {}, roots = {}, regions = {}, focused = {}, layers = {}, stale = {} }, {}
  return {
    isNew = isNew,
    layers = changedLayers((isNew or hasChanged) and list() or nil),
    notifications = notifications,
    player = player,
  }
end

---The second half. Returns nothing if the scene was forgotten in between.
---@param wanted number[]
---@return table?
function scene.draw(wanted)
  if not shown then return nil end
  local roots, isCut = layOut(wanted)
  local focus = pointer.focused()
  followSight(focus)
  news = { gone = {}, records = {}, isCut = isCut, focus = focus or 0 }
  shown.roots = updateAll(shown.roots, roots)
  tellProperties(shown.stale)
  shown.stale = {}
  for _, record in ipairs(news.records) do
    shown.drawn[record.id].record = nil
  end
  return news
end

return scene
