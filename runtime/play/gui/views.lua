-- Keeps a view for each player who has a GUI laid out, and one for the server. engine.c calls `enter` before anything
-- else of this folder.
local tree = require("runtime.play.gui.tree")

---@class GuiNotification
---@field title string
---@field text string
---@field icon string
---@field seconds number

local MOST_NOTIFICATIONS = 3

local views = {}

---By UserId. The server's is 0.
---@type table<integer, GuiView>
local all = {}
---It is loaded only in a page.
---@type { note: fun(id: integer, name: string), forget: fun() }?
local scene

---@param viewer integer
---@param width number of the screen
---@param height number
---@param inset number
---@param changes (integer|string)[] each instance's id, and then the name of what has changed in it
function views.enter(viewer, width, height, inset, changes)
  local view = all[viewer]
    or { nodes = {}, zooms = {}, watches = {}, hovered = { has = {} }, pressed = {}, notifications = {} }
  all[viewer], tree.view, view.width, view.height, view.inset = view, view, width, height, inset
  for at = 1, #changes, 2 do
    local id, name = changes[at], changes[at + 1]
    ---@cast id integer
    ---@cast name string
    if scene then scene.note(id, name) end
    for _, each in pairs(all) do
      tree.outdate(each, id, name)
    end
  end
end

---@param viewer integer
function views.leave(viewer)
  all[viewer] = nil
end

---Has everything read and measured again.
function views.forget()
  for _, view in pairs(all) do
    view.nodes = {}
  end
  if scene then scene.forget() end
end

function views.followScene()
  scene = require("runtime.play.gui.scene")
end

---@param title string
---@param text string
---@param icon string
---@param seconds number
function views.notify(title, text, icon, seconds)
  local list = tree.view.notifications
  list[#list + 1] = { title = title, text = text, icon = icon, seconds = seconds }
  if #list > MOST_NOTIFICATIONS then table.remove(list, 1) end
end

---The unread notifications, for a spec: each one's title, and then its text.
---@return string ...
function views.takeNotifications()
  local texts = {}
  for _, notification in ipairs(tree.view.notifications) do
    table.move({ notification.title, notification.text }, 1, 2, #texts + 1, texts)
  end
  tree.view.notifications = {}
  return table.unpack(texts)
end

return views
