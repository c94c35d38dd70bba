-- The properties that layout decides, such as AbsoluteSize, and their signals.
local host = require("runtime.play.gui.host")
local layout = require("runtime.play.gui.layout")
local text = require("runtime.play.gui.text")
local tree = require("runtime.play.gui.tree")

---@class GuiWatch
---@field id integer
---@field name string
---@field last any[]

local results = {}

---@param node GuiNode?
---@return number
local function zoomOf(node)
  return node and node.scale * zoomOf(node.parent) or 1
end

---@param node GuiNode
---@param size number[]?
---@return number
---@return number
local function zoomed(node, size)
  local zoom = zoomOf(node)
  return size and size[1] * zoom or 0, size and size[2] * zoom or 0
end

---A Vector2 is returned as two numbers.
---@type table<string, fun(node: GuiNode): any, number?>
local READERS = {}

function READERS.AbsoluteSize(node)
  return zoomed(node, { node.width, node.height })
end

function READERS.AbsolutePosition(node)
  local width, height = READERS.AbsoluteSize(node)
  local x, y = layout.toLayer(node, node.width / 2, node.height / 2)
  return x - width / 2, y - height / 2
end

function READERS.AbsoluteRotation(node)
  return node.rotation + (node.parent and READERS.AbsoluteRotation(node.parent) or 0.0)
end

function READERS.AbsoluteContentSize(node)
  return zoomed(node, node.content)
end

function READERS.AbsoluteCellSize(node)
  return zoomed(node, node.cell)
end

function READERS.AbsoluteCellCount(node)
  return node.cell and node.cell[3] or 0, node.cell and node.cell[4] or 0
end

function READERS.AbsoluteCanvasSize(node)
  return zoomed(node, node.canvas)
end

READERS.AbsoluteWindowSize = READERS.AbsoluteSize

function READERS.TextBounds(node)
  return zoomed(node, { node.text.width, node.text.height })
end

function READERS.TextFits(node)
  return node.text.fits
end

function READERS.ContentText(node)
  local pieces = {}
  for index, run in ipairs(text.runsOf(node.p.Text, node.p.RichText)) do
    pieces[index] = run.text
  end
  return table.concat(pieces)
end

---Returns nothing for an instance that has no room in its tree.
---@param id integer
---@param name string
---@return any, number?
function results.read(id, name)
  local node = layout.find(id)
  if node then return READERS[name](node) end
end

---@param id integer
---@param name string
function results.watch(id, name)
  local watches, key = tree.view.watches, ("%16x %s"):format(id, name)
  watches[key] = watches[key] or { id = id, name = name, last = { results.read(id, name) } }
end

---Fires the signal of each watched property that has changed, oldest instance first.
function results.check()
  local watches, changed = tree.view.watches, {}
  for key, watch in pairs(watches) do
    local first, second = results.read(watch.id, watch.name)
    if not host.describe(watch.id) then
      watches[key] = nil
    elseif first ~= watch.last[1] or second ~= watch.last[2] then
      watch.last, changed[#changed + 1] = { first, second }, key
    end
  end
  table.sort(changed)
  for _, key in ipairs(changed) do
    host.changed(watches[key].id, watches[key].name)
  end
end

return results
