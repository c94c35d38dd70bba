-- What an .rbxl or .rbxlx file becomes: the node of a DataModel, as if a project had described it.
local instances = require("runtime.formats.rojo.instances")
local nodes = require("runtime.formats.rojo.nodes")
local services = require("runtime.formats.rojo.services")

local place_file = {}

---@param path string
---@return boolean
function place_file.has_ending(path)
  return path:lower():find("%.rbxlx?$") ~= nil
end

---@param path string
---@param id integer the Folder that holds a service's children, and is named after its class
---@return Node
local function read_service(path, id)
  local _, children, name = instances.describe(id)
  local node = nodes.new(path, name, name)
  node.model = id
  for _, child in ipairs(name == "StarterPlayer" and children or {}) do
    if services.is_in_starter_player(select(3, instances.describe(child))) then
      instances.detach(child)
      table.insert(node.children, read_service(path, child))
    end
  end
  return node
end

---Studio saves dozens of services. Those that hold nothing for a game are left out.
---@param id integer
---@return boolean
local function is_wanted(id)
  local _, children, name = instances.describe(id)
  return #children > 0 and (instances.service(name) ~= nil or services.is_seen_by_players(name))
end

---@param path string
---@return Node
function place_file.read(path)
  local root = nodes.new(path, "Game", "DataModel")
  for _, id in ipairs(nodes.read_model(path, true)) do
    if is_wanted(id) then table.insert(root.children, read_service(path, id)) end
  end
  return root
end

return place_file
