-- Makes a project's nodes into instances, and says which of the world's services holds each tree.
local files = require("runtime.formats.rojo.files")
local instances = require("runtime.formats.rojo.instances")
local json = require("runtime.formats.rojo.json")
local nodes = require("runtime.formats.rojo.nodes")
local notes = require("runtime.formats.rojo.notes")
local services = require("runtime.formats.rojo.services")
local values = require("runtime.formats.rojo.values")

local DEPTH_LIMIT = 200
local IS_SECRET = { ServerStorage = true, ServerScriptService = true }
local RUN_CONTEXTS = { [0] = "Legacy", "Server", "Client", "Plugin" }

local pack_name = ""
local has_stand_in = {} ---@type table<string, true?>
local instance_with_id = {} ---@type table<string, integer>
local references = {} ---@type { from: integer, property: string, to: string }[]

---@param node Node
---@param problem string?
local function check(node, problem)
  if problem then files.fail(node.path, "%s", problem) end
end

---@param id integer
---@param kind "property"|"attribute"|"tag"
---@param name string
---@param value PlaceValue?
---@param item Json where it is written
local function set_or_note(id, kind, name, value, item)
  local problem = value == nil and "Blockyard lacks its type"
    or instances.set(id, kind, name, value --[[@as PlaceValue]])
  if problem then notes.add("values", ("%s in %s (%s)"):format(name, item.file.label, problem)) end
end

---@param id integer
---@param attributes table<string, Json>
local function set_attributes(id, attributes)
  for _, name in ipairs(json.keys(attributes)) do
    local value, property = values.read(attributes[name], name), name:match("^Rojo_Target_(.+)")
    if name == "Rojo_Id" and type(value) == "string" then instance_with_id[value] = id end
    if property then table.insert(references, { from = id, property = property, to = value }) end
    set_or_note(id, "attribute", name, value, attributes[name])
  end
end

---@param id integer
---@param name string
---@param item Json
---@param is_stand_in boolean what a stand-in lacks is not worth a note of its own
local function set_property(id, name, item, is_stand_in)
  local stated, content = values.unwrap(item)
  local type = instances.property_type(id, name)
  if stated == "BinaryString" then
    set_or_note(id, "property", name, nil, item)
  elseif name == "Attributes" then
    set_attributes(id, json.check(stated == "Attributes" and content or item, "object", "`Attributes`"))
  elseif name == "Tags" then
    for _, tag in ipairs(json.check(content, "array", "`Tags`")) do
      set_or_note(id, "tag", json.check(tag, "string", "a tag"), true, tag)
    end
  elseif type then
    set_or_note(id, "property", name, values.read(item, name, name == "BrickColor" and name or type), item)
  elseif not is_stand_in then
    notes.add("properties", name)
  end
end

---In this order of names, CFrame comes before Orientation and Position, which change a part of it.
---@param id integer
---@param node Node
---@param is_stand_in boolean
local function set_fields(id, node, is_stand_in)
  for _, name in ipairs(json.keys(node.properties)) do
    local is_settled = name == "Name" or name == "Parent" or name == "RunContext"
    if not is_settled then set_property(id, name, node.properties[name], is_stand_in) end
  end
  set_attributes(id, node.attributes)
  if node.id then instance_with_id[node.id] = id end
end

---@param node Node
---@return string? context
local function run_context_of(node)
  local item = node.class == "Script" and node.properties.RunContext
  if not item then return node.context end
  local context = values.read(item, "RunContext", "EnumItem")
  return RUN_CONTEXTS[context] or context --[[@as string]]
end

---A model file's root gives way to another class only if it is a Folder, whose children then move.
---@param node Node
---@param id integer
local function adopt_model(node, id)
  if not node.model or node.model == id then return end
  for _, child in ipairs(select(2, instances.describe(node.model))) do
    check(node, instances.set_parent(child, id))
  end
end

---@param node Node
---@param context string?
---@return integer id, boolean is_stand_in
local function create(node, context)
  if node.model and instances.describe(node.model) == node.class then return node.model, false end
  -- Here a script's class says on which side it runs.
  local id, is_stand_in = instances.create(context == "Client" and "LocalScript" or node.class)
  if is_stand_in then notes.add("classes", node.class) end
  return id, is_stand_in
end

---@param node Node
---@param parent integer
---@param service string the class of the service that it is under
---@param depth integer
local function add(node, parent, service, depth)
  if IS_SECRET[node.class] and not IS_SECRET[service] then
    return notes.add("secrets", ("%s of %s"):format(node.class, node.path))
  end
  if depth > DEPTH_LIMIT then check(node, ("its instances are nested more than %d deep"):format(DEPTH_LIMIT)) end
  if node.text then services.scan(node.text) end
  local context = run_context_of(node)
  local id, is_stand_in = create(node, context)
  check(node, instances.set(id, "property", "Name", node.name))
  if node.text then
    check(node, instances.set(id, "property", node.class == "StringValue" and "Value" or "Source", node.text))
  end
  local file = node.text and node.path or node.path .. "/" .. node.name
  if node.model ~= id then instances.set_file(id, pack_name .. "/" .. file) end
  set_fields(id, node, is_stand_in)
  if context == "Server" or context == "Client" then instances.set(id, "property", "RunContext", context) end
  if context == "Plugin" then
    instances.set(id, "property", "Enabled", false)
    notes.add("idle", node.path)
  end
  check(node, instances.set_parent(id, parent))
  adopt_model(node, id)
  for _, child in ipairs(node.children) do
    add(child, id, service, depth + 1)
  end
end

---@param class string
---@return integer id
local function own_service(class)
  return instances.service(class) --[[@as integer]]
end

---@param node Node a child of the DataModel
local function add_service(node)
  local id = node.class ~= "DataModel" and instances.service(node.class)
  if not id then
    local home = services.is_seen_by_players(node.class) and "DataModel" or "ServerStorage"
    if home == "ServerStorage" then notes.add("strays", node.name) end
    if home == "DataModel" then has_stand_in[node.name] = true end
    return add(node, own_service(home), home, 2)
  end
  set_fields(id, node, false)
  adopt_model(node, id)
  for _, child in ipairs(node.children) do
    local is_service = node.class == "StarterPlayer" and services.is_in_starter_player(child.class)
    if is_service then
      add_service(child)
    else
      add(child, id, node.class, services.is_in_starter_player(node.class) and 3 or 2)
    end
  end
end

---Scripts get their services in their first lines, also those that they seldom use.
local function add_services_asked_for()
  for _, class in ipairs(json.keys(services.asked_for())) do
    if not has_stand_in[class] then add(nodes.new("", class, class), own_service("DataModel"), "DataModel", 2) end
  end
end

local function resolve_references()
  for _, reference in ipairs(references) do
    local target = instance_with_id[reference.to]
    local can_refer = target and instances.property_type(reference.from, reference.property) == "Instance"
    if
      not can_refer or instances.set(reference.from, "property", reference.property, { type = "Instance", target })
    then
      notes.add("values", reference.property)
    end
  end
end

---@param root Node
local function add_root(root)
  if root.class == "DataModel" then
    set_fields(own_service("DataModel"), root, false)
    adopt_model(root, own_service("ServerStorage"))
    for _, child in ipairs(root.children) do
      add_service(child)
    end
  elseif IS_SECRET[root.class] then
    add_service(root)
  else
    add(root, own_service("ReplicatedStorage"), "ReplicatedStorage", 2)
  end
end

---@param roots Node[]
---@param name string the pack's
return function(roots, name)
  pack_name = name
  for _, root in ipairs(roots) do
    add_root(root)
  end
  add_services_asked_for()
  resolve_references()
end
