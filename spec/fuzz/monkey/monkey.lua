-- Reads, writes and calls the members of whatever it has, with whatever it has, as the input's bytes choose.
local input, at = workspace:GetAttribute("Input"), 0

local function pick(list)
  at = at + 1
  return list[(input:byte(at) or 0) % math.max(#list, 1) + 1]
end

local members = {}
for owner, name in workspace:GetAttribute("Members"):gmatch("(%S+)%.(%S+)") do
  members[owner] = members[owner] or {}
  table.insert(members[owner], name)
end

local function members_of(value)
  if type(value) == "table" then
    local keys = {}
    for key in next, value do
      keys[#keys + 1] = type(key) == "string" and key or nil
    end
    table.sort(keys)
    return keys
  end
  return members[typeof(value) == "Instance" and value.ClassName or typeof(value)] or members.Instance
end

local open, destroyed, cycle = workspace.Open, Instance.new("Part"), {}
destroyed:Destroy()
cycle[1] = cycle
-- stylua: ignore
local objects = {
  _G, game, workspace, workspace.Baseplate, workspace.Open, workspace.Ana, game.Players.Ana, destroyed, tool or service,
  Instance, task, coroutine, table, string, Vector3, CFrame, Color3, Random.new(1), Ray, Faces, Axes,
  RaycastParams.new(),
  OverlapParams.new(), workspace.ChildAdded, Vector3.new(40, 3, 40), Vector2.one, CFrame.new(30, 4, 30), Color3.new(),
}
for _, service_name in ipairs({ "Clock", "CollectionService", "Debris", "HttpService", "Players", "TweenService" }) do
  objects[#objects + 1] = game:GetService(service_name)
end
for _, class in ipairs({ "Part", "Model", "Folder", "ObjectValue", "BindableFunction", "BindableEvent", "Handles" }) do
  objects[#objects + 1] = Instance.new(class)
end
-- stylua: ignore
local plain = {
  0, 1, -1, 2.5, 0 / 0, math.huge, math.mininteger, true, false, "", "a", "Part", "Script", "Model", "Name", "\0\255",
  "Size", "return script", {}, cycle, { workspace.Open }, { Size = Vector3.one },
  { Parent = workspace }, TweenInfo.new(0),
  { { name = "a", type = "number" } }, Vector3.one * (0 / 0), Vector3.one * 3e38, CFrame.new(0, 0, 0, 0, 0, 0, 0),
  Enum.Material.Wood, Enum.NormalId.Top, error, task.wait, coroutine.running(), coroutine.create(coroutine.yield),
}

local function any_value()
  return pick(pick({ objects, plain, plain, {} }))
end

local function keep(...)
  for _, value in ipairs({ ... }) do
    if type(value) == "userdata" or type(value) == "thread" then
      table.insert(objects, math.min(#objects, 200), value)
    end
    objects[250] = nil
  end
end

local function act()
  local object = pick(objects)
  local name, action = pick(members_of(object)), pick({ "write", "call", "call", "misuse" })
  if action == "write" then
    object[name] = any_value()
  elseif type(object[name]) ~= "function" then
    keep(object[name], tostring(object[name]))
  elseif action == "misuse" or type(object) == "table" then
    keep(object[name](any_value(), any_value(), any_value()))
  else
    keep(object[name](object, any_value(), any_value(), any_value()))
  end
end
plain[#plain + 1] = function()
  if at < #input then pcall(act) end
end

while at < #input do
  task.spawn(pcall, act)
  if at % 16 == 0 then task.wait() end
end
-- A random draft seldom passes, so a plain edit stands in for it, which leaves something to undo.
if tool and not tool:Commit() then tool:Commit(open, { Name = "Edited" }) end
