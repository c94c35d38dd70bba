local PlotService = game:GetService("PlotService")

local support = {}

-- Makes a plot as a script can, by no rule.
function support.grant(player, x, z, width, depth)
  return PlotService:Claim(player.Player, Vector3.new(x, 0, z), width or 32, depth or width or 32)
end

function support.point(player, x, z)
  player:aim(Vector3.new(x, 300, z), -Vector3.yAxis)
  player:click()
end

function support.build(player, x, z)
  player:tool("Build")
  support.point(player, x, z)
  local refusal = player:refusal()
  if refusal then return nil, refusal.message end
  local built = workspace[player.Player.Name .. ".reg"]:GetChildren()
  return built[#built]
end

-- Such as "Ana 32x32 at 100,100", for each plot.
function support.plots()
  local lines = {}
  for index, plot in ipairs(PlotService:GetChildren()) do
    local name = game:GetService("Players"):GetNameFromUserIdAsync(plot.Owner)
    lines[index] = ("%s %gx%g at %g,%g"):format(name, plot.Width, plot.Depth, plot.Position.X, plot.Position.Z)
  end
  return table.concat(lines, "; ")
end

function support.heard(player)
  local lines = player:chat()
  return lines[#lines] and lines[#lines].text
end

return support
