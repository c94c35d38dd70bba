-- Who holds which plot, and where a player stands.
local Players, PlotService = game:GetService("Players"), game:GetService("PlotService")

local land = {}

---@param item Instance a plot, or a player's part
---@return string
function land.owner_name(item)
  local is_known, name = pcall(Players.GetNameFromUserIdAsync, Players, item.Owner)
  return is_known and name or "the operator"
end

---@param player Player
---@return Plot[] # oldest first
function land.plots_of(player)
  local own, id = {}, player.UserId
  for _, plot in ipairs(PlotService:GetChildren()) do
    if plot.Owner == id and plot:IsA("Plot") then table.insert(own, plot) end
  end
  return own
end

---@param player Player
---@return Vector3
function land.feet_of(player)
  local root = player.Character and player.Character:FindFirstChild("HumanoidRootPart") --[[@as BasePart?]]
  return root and root.Position - Vector3.new(0, root.Size.Y / 2, 0) or Vector3.zero
end

return land
