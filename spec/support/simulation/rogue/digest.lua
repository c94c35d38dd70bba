-- Describes the shared world exactly and in order, a line for each instance. It runs on the server and in a page alike.
local PROPERTIES = { "Name", "Owner", "Protected", "Color", "Material", "Transparency", "Shape" }
local ROOTS = { workspace, game:GetService("ReplicatedStorage"), game:GetService("Players") }
local REFERENCES = { "Parent", "PrimaryPart", "Character", "Value" }
local PERSONAL = { PlayerGui = true, PlayerScripts = true }

local function read(item, name)
  local exists, value = pcall(function()
    return item[name]
  end)
  return exists and value or nil
end

local function marks_of(item)
  local marks = item:GetTags()
  for name, value in pairs(item:GetAttributes()) do
    local left = item:GetTimer(name)
    marks[#marks + 1] = ("%s=%s@%d"):format(
      name,
      tostring(value),
      left < 0 and -1 or game:GetService("Clock").Now + left
    )
  end
  table.sort(marks)
  return table.concat(marks, ",")
end

local function describe(item, places)
  local line = { item.ClassName, tostring(item:IsKept()), marks_of(item) }
  for _, name in ipairs(REFERENCES) do
    line[#line + 1] = places[read(item, name) or game] or 0
  end
  for _, name in ipairs(PROPERTIES) do
    line[#line + 1] = tostring(read(item, name))
  end
  if item:IsA("BasePart") then
    for _, number in ipairs({ item.Size.X, item.Size.Y, item.Size.Z, item.CFrame:GetComponents() }) do
      line[#line + 1] = ("%.9g"):format(number)
    end
  end
  return table.concat(line, " ")
end

return function()
  local items, places, lines = {}, {}, {}
  for _, root in ipairs(ROOTS) do
    items[#items + 1] = root
    for _, item in ipairs(root:GetDescendants()) do
      items[#items + 1] = not PERSONAL[item.ClassName] and item or nil
    end
  end
  for place, item in ipairs(items) do
    places[item] = place
  end
  for place, item in ipairs(items) do
    lines[place] = describe(item, places)
  end
  local text = table.concat(lines, ";")
  for at = 1, #text, 4000 do
    print("<" .. text:sub(at, at + 3999) .. ">")
  end
  print("<.>")
end
