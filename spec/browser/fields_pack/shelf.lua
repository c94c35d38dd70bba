-- Shows a gallery, and fields with no value, to a player who says "shelf".
local function tower(color)
  local model = Instance.new("Model")
  for level = 0, 2 do
    local part = Instance.new("Part", model)
    part.Size, part.Position, part.Color = Vector3.new(8 - 2 * level, 2, 6), Vector3.new(900, 2 * level, 0), color
  end
  return model
end

local red, blue = tower(Color3.new(1, 0, 0)), tower(Color3.new(0, 0, 1))

local function rows(picked)
  return {
    { id = "red", text = "Red", detail = "3 parts", picture = red, selected = picked == "red", renamable = true },
    { id = "blue", text = "Blue", picture = blue, selected = picked == "blue" },
    { id = "none", text = "One with no picture" },
  }
end

local function show(player)
  local window = service:Window(player, {
    { name = "Builds", type = "list", lines = 5, default = rows() },
    { name = "Model", type = "preview", default = blue },
    { name = "Mixed", type = "heading" },
    { name = "Size", type = "vector3" },
    { name = "Anchored", type = "boolean" },
    { name = "Tint", type = "color", compact = true },
    { name = "Class", type = "text", default = "Part", readOnly = true },
    { name = "Typed", type = "label" },
  })
  local values = window.Values
  values.Size, values.Anchored, values.Tint = { X = 4 }, nil, nil
  window.Edited:Connect(function(name, value, typed)
    if name == "Builds" then values.Builds = rows(value.id) end
    if name == "Size" then values.Typed = ("%s/%s/%s"):format(typed.X, typed.Y, typed.Z) end
  end)
end

game:GetService("Players").PlayerAdded:Connect(function(player)
  player.Chatted:Connect(function(text)
    if text == "shelf" then show(player) end
  end)
end)
