-- Leaves a world with only its parts and their groups, as Colyseus holds no more, and prints each part in hexadecimal.
local parts = require("./parts")

for _, item in ipairs(game:GetDescendants()) do
  local is_built = item:IsA("BasePart") or item:IsA("Model") or item:IsA("Folder")
  if item.Parent ~= game and not (is_built and item:IsDescendantOf(workspace)) then pcall(item.Destroy, item) end
end

local digits = {}
for byte = 0, 255 do
  digits[string.char(byte)] = ("%02x"):format(byte)
end
for _, part in ipairs(parts.all()) do
  part.Anchored = true
  print((parts.pack(part):gsub(".", digits)))
end
