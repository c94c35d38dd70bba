-- A tree of 5,000 rows under a search box, and a vector that reads its angles back from a CFrame.
local names, selected, open, search = {}, {}, { [1] = true }, ""
for id = 1, 5000 do
  names[id] = "Item " .. id
end

local function rows()
  local list = {}
  for id, name in ipairs(names) do
    local row = { id = id, text = name, detail = "Part", selected = selected[id], renamable = true }
    local isChild = id == 2 or id == 3
    row.depth, row.open = isChild and 1 or 0, open[id]
    if name:find(search, 1, true) and (open[1] or not isChild) then table.insert(list, row) end
  end
  return list
end

local function fields()
  return {
    { name = "Search", type = "text", label = "", live = true, placeholder = "Search", remember = false },
    { name = "Tree", type = "list", lines = 6, default = rows(), placeholder = "Nothing matches" },
    { name = "Angles", type = "vector3", default = Vector3.zero, remember = false },
    { name = "Heard", type = "label", label = "Last act" },
    { name = "Last", type = "button" },
    search ~= "" and { name = "Clear", type = "button" } or nil,
  }
end

local window = tool:Window(fields())
local values = window.Values

local function act(given)
  local id = given.id
  if given.action == "select" then
    selected = given.adds and selected or {}
    selected[id] = true
  end
  if given.action == "toggle" then open[id] = not open[id] end
  if given.action == "rename" then names[id] = given.text end
  values.Heard, values.Tree = ("%s %d%s"):format(given.action, id, given.adds and " too" or ""), rows()
end

window.Edited:Connect(function(name, value)
  if name == "Tree" then act(value) end
  if name == "Last" then act({ action = "select", id = #names }) end
  if name == "Search" then
    search = value
    window:SetFields(fields())
  end
  if name == "Angles" then
    local part = Instance.new("Part")
    part.CFrame = CFrame.fromOrientation(math.rad(value.X), math.rad(value.Y), math.rad(value.Z))
    values.Angles, values.Heard = part.Orientation, tostring(value)
  end
end)
