-- The floor of tiles that a round is played on.
local SIDE, TILE, REACH = 9, 6, 24

local Arena = {}

function Arena.build(): Folder
  local floor = Instance.new("Folder")
  for index = 0, SIDE * SIDE - 1 do
    local tile = Instance.new("Part")
    tile.Name, tile.Anchored, tile.Size = "Tile", true, Vector3.new(TILE, 1, TILE)
    tile.Position = Vector3.new(index % SIDE - SIDE // 2, 0, index // SIDE - SIDE // 2) * TILE
    tile.Color = if index % 2 == 0 then Color3.fromRGB(235, 240, 250) else Color3.fromRGB(150, 190, 235)
    tile.Parent = floor
  end
  floor.Name, floor.Parent = "Floor", workspace
  return floor
end

-- Players start in a ring, facing its middle.
function Arena.start(number: number, count: number): CFrame
  return CFrame.Angles(0, 2 * math.pi * number / count, 0) * CFrame.new(0, 4, 3 * TILE)
end

-- The tile comes from the player's browser, so it may be anything.
function Arena.dig(player: Player, tile: unknown)
  if typeof(tile) ~= "Instance" or not tile:IsA("Part") or tile.Name ~= "Tile" then return end
  local character = player.Character
  if not character or not character:FindFirstChild("Spade") then return end
  if (character:GetPivot().Position - tile.Position).Magnitude <= REACH then tile:Destroy() end
end

return Arena
