-- The Plots service: grants and frees plots, and finds one for a newcomer where they are required. It starts in every
-- world, so it loads its modules only when they are needed.
local Players, PlotService = game:GetService("Players"), game:GetService("PlotService")

local BURST, SECONDS_EACH = 10, 3

local rested_at = {} ---@type table<integer, number> by UserId: when the player may make a whole burst again
local welcomes = {} ---@type table<Player, Window>

---@param player Player
---@return string?
local function too_fast(player)
  local now = time()
  local rested = math.max(rested_at[player.UserId] or now, now) + SECONDS_EACH
  if rested > now + BURST * SECONDS_EACH then return "You are changing plots too fast. Wait a few seconds." end
  rested_at[player.UserId] = rested
end

---@param value any
---@return boolean
local function is_plot(value)
  return typeof(value) == "Instance" and value:IsA("Plot") and value.Parent == PlotService
end

---@param low any
---@param high any
---@return Area? # nil unless both are corners on whole studs
local function read_area(low, high)
  for _, corner in ipairs({ low or false, high or false }) do
    local is_finite = typeof(corner) == "Vector3" and corner.Magnitude < math.huge
    if not is_finite or corner.X % 1 ~= 0 or corner.Z % 1 ~= 0 then return nil end
  end
  return require("./areas").between(low, high)
end

---Each of these returns why it was refused, or nil.
---@type table<string, fun(player: Player, ...: any): string?>
local requests = {}

function requests.ClaimPlot(player, low, high, old)
  local areas, rules = require("./areas"), require("./rules")
  local area = read_area(low, high)
  if not area then return "A plot's corners must lie on whole studs." end
  if old and not (is_plot(old) and old.Owner == player.UserId) then return "That plot is not yours." end
  local bar = rules.bar(player, old)
  if bar then return bar end
  local verdict = rules.judge(player, area, old)
  if verdict.problem then return "You did not get that plot. " .. verdict.problem end
  if old then PlotService:GiveUp(player, old) end
  PlotService:Claim(player, areas.at_level(area, verdict.level).Position, area.Width, area.Depth)
  if welcomes[player] then welcomes[player]:Close() end
end

function requests.GiveUpPlot(player, plot)
  if not is_plot(plot) then return "That plot is gone already." end
  if plot.Owner ~= player.UserId and not player.IsAdmin then return "That plot is not yours." end
  local owner = Players:GetPlayerByUserId(plot.Owner)
  PlotService:GiveUp(player, plot)
  if owner and owner ~= player then
    service:Say(player.Name .. " has removed a plot of yours. Its blocks stay.", owner)
  end
end

---@param player Player
---@return string?
local function settle(player)
  local areas, land, rules = require("./areas"), require("./land"), require("./rules")
  local area = rules.find_free(player)
  if not area then return "There is no free ground near you. Look further off, with the Plot tool under More." end
  local problem = requests.ClaimPlot(player, areas.corners(area))
  if problem then return problem end
  local character = player.Character
  if character then character:PivotTo(character:GetPivot() + (area.Position - land.feet_of(player))) end
  service:Say("You are standing in your plot. Build inside its green border.", player)
end

---@param player Player
local function welcome(player)
  if PlotService.Mode ~= "required" or player.IsAdmin then return end
  if require("./land").plots_of(player)[1] or require("./rules").bar(player) then return end
  local advice = "In this world you build inside a plot: ground of your own. "
    .. "To choose the place yourself, use the Plot tool, under More."
  local window = service:Window(player, {
    title = "Welcome",
    { name = "Advice", label = "", type = "label", default = advice },
    { name = "Settle", label = "Find me a plot", type = "button" },
  })
  local is_searching = false
  welcomes[player] = window
  window.Edited:Connect(function()
    if is_searching or not window.IsOpen then return end
    is_searching, window.Values.Advice = true, "Looking for free ground…"
    local problem = too_fast(player) or settle(player)
    is_searching = false
    if window.IsOpen then window.Values.Advice = problem end
  end)
end

service.Received:Connect(function(player, request, ...)
  local problem = requests[request] and player.Parent and (too_fast(player) or requests[request](player, ...))
  if problem then service:Say(problem, player) end
end)

Players.PlayerAdded:Connect(welcome)
Players.PlayerRemoving:Connect(function(player)
  welcomes[player] = nil
end)
