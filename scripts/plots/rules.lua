-- What may be claimed. The tool asks for its preview, and the service asks again before it grants anything.
local areas = require("./areas")
local land = require("./land")

local PlotService = game:GetService("PlotService")

local rules = { SHORTEST_SIDE = 8, USUAL_SIDE = 32 }

local RISE_STUDS = 4 -- What the world has built higher above the ground than this is a building.
local CROWD = 1000 -- GetOccupants lists no more of the world's own parts.
local PATH_STUDS, MOST_RINGS = 4, 28
local WORK_PER_TICK, SURVEY_WORK = 200, 40 -- in looks at a cell that is taken

---@class Verdict
---@field problem string? nil if the area may be claimed
---@field obstacle BasePart? a part that is in the way
---@field level number? the height of the ground, if there is any

---Returns why the player can claim nothing anywhere, or nil.
---@param player Player
---@param old Plot? a plot that the new one would replace
---@return string?
function rules.bar(player, old)
  local most = PlotService.Limits.plots_per_player
  if PlotService.Mode == "off" then return "Plots are off in this world." end
  if not player.CanBuild then return "You cannot claim a plot while you cannot build." end
  if old or player.IsAdmin or #land.plots_of(player) < most then return nil end
  if most < 1 then return "Only admins can claim plots in this world." end
  return ("You can hold %d %s. Give one up to claim another."):format(most // 1, most < 2 and "plot" or "plots")
end

---@param player Player
---@param area Area
---@return string?
local function misfit(player, area)
  local limits, least = PlotService.Limits, rules.SHORTEST_SIDE
  if math.min(area.Width, area.Depth) < least or math.max(area.Width, area.Depth) > limits.largest_plot then
    return ("Each side must be %d to %g studs."):format(least, limits.largest_plot)
  end
  if area.Position.Magnitude > limits.world_radius then return "That is beyond the edge of the world." end
  return (area.Position - land.feet_of(player)).Magnitude > limits.reach and "That is too far away from you." or nil
end

---@param area Area
---@param distance number
---@return boolean
local function is_near_a_spawn(area, distance)
  local spawns = workspace:GetSpawns()
  for _, spawn in ipairs(spawns) do
    local frame, size = workspace:BulkGetBoundingBox({ spawn })
    local gap = areas.gap(area, { Position = frame.Position, Width = size.X, Depth = size.Z })
    if gap < distance or gap == 0 then return true end
  end
  return #spawns == 0 and areas.gap(area, areas.between(Vector3.zero, Vector3.zero)) <= distance
end

---The ground is the lowest of the top surfaces at the area's corners and middle.
---@param area Area
---@param parts BasePart[]
---@return number?
local function ground_level(area, parts)
  if #parts == 0 then return nil end
  local frame, size = workspace:BulkGetBoundingBox(parts)
  local params, level = RaycastParams.new(), nil
  params.FilterType, params.FilterDescendantsInstances = Enum.RaycastFilterType.Include, parts
  for _, side in ipairs({ { 0, 0 }, { -1, -1 }, { -1, 1 }, { 1, -1 }, { 1, 1 } }) do
    local x, z = area.Position.X + side[1] * (area.Width - 0.5) / 2, area.Position.Z + side[2] * (area.Depth - 0.5) / 2
    local hit = workspace:Raycast(Vector3.new(x, frame.Y + size.Y / 2 + 1, z), Vector3.new(0, -size.Y - 2, 0), params)
    if hit then level = math.min(level or math.huge, hit.Position.Y) end
  end
  return level or frame.Y - size.Y / 2
end

---@param parts BasePart[]
---@param height number
---@return BasePart?
local function first_above(parts, height)
  for _, part in ipairs(parts) do
    local frame, size = workspace:BulkGetBoundingBox({ part })
    if frame.Y + size.Y / 2 > height then return part end
  end
end

---A builder who trusts the player is no obstacle, as the player could remove those blocks anyway.
---@param player Player
---@param area Area
---@return Verdict
local function survey(player, area)
  local scenery, unowned, stranger = {}, 0, nil
  for _, part in ipairs(PlotService:GetOccupants(area.Position, area.Width, area.Depth)) do
    if part.Owner <= 0 then
      unowned = unowned + 1
      if part.Transparency < 1 then table.insert(scenery, part) end
    elseif part.Owner ~= player.UserId and not player:IsTrustedBy(part.Owner) then
      stranger = part
    end
  end
  local level = ground_level(area, scenery)
  if player.IsAdmin then return { level = level } end
  if stranger then
    return { level = level, obstacle = stranger, problem = land.owner_name(stranger) .. " has built there." }
  end
  local building = level and first_above(scenery, level + RISE_STUDS)
  local problem = (building or unowned >= CROWD) and "Something of the world's own stands there." or nil
  return { level = level, obstacle = building, problem = problem }
end

---@param player Player
---@param area Area
---@param old Plot?
---@return string?
local function clash(player, area, old)
  for _, plot in ipairs(PlotService:GetPlotsIn(area.Position, area.Width, area.Depth)) do
    if plot ~= old then
      return ("That overlaps %s plot."):format(plot.Owner == player.UserId and "your" or land.owner_name(plot) .. "'s")
    end
  end
end

---Judges the place alone: see also `bar`. Of a plot that is resized, only the new ground must be free.
---@param player Player
---@param area Area
---@param old Plot?
---@return Verdict
function rules.judge(player, area, old)
  local problem = misfit(player, area) or clash(player, area, old)
  if problem then return { problem = problem } end
  local distance, level = PlotService.Limits.plot_spawn_distance, nil
  for _, strip in ipairs(areas.without(area, old)) do
    if not player.IsAdmin and is_near_a_spawn(strip, distance) then
      return { problem = ("A plot must be more than %g studs from a spawn."):format(distance) }
    end
    local verdict = survey(player, strip)
    if verdict.problem then return verdict end
    level = verdict.level
  end
  return { level = old and old.Position.Y or level }
end

---The cells of a square ring, from the middles of its sides to its corners.
---@param ring integer
---@return integer[][]
local function ring_cells(ring)
  local cells = {}
  for step = 0, math.max(2 * ring - 1, 0) do
    local along = step % 2 == 1 and (step + 1) // 2 or -step // 2
    table.move(
      { { along, -ring }, { ring, along }, { -along, ring }, { -ring, -along } },
      1,
      ring > 0 and 4 or 1,
      #cells + 1,
      cells
    )
  end
  return cells
end

---Finds free ground of the usual size near the player, with room for a path around it. A long search yields.
---@param player Player
---@return Area?
function rules.find_free(player)
  local side = math.min(rules.USUAL_SIDE, PlotService.Limits.largest_plot // 1)
  local feet, pitch, work = land.feet_of(player), side + PATH_STUDS, 0
  local origin = Vector3.new(math.round(feet.X / pitch) * pitch, feet.Y, math.round(feet.Z / pitch) * pitch)
  for ring = 0, MOST_RINGS do
    for _, cell in ipairs(ring_cells(ring)) do
      local area = areas.around(origin + Vector3.new(cell[1] * pitch, 0, cell[2] * pitch), side, side)
      local verdict = not PlotService:GetPlotsIn(area.Position, side, side)[1] and rules.judge(player, area)
      if verdict and verdict.level and not verdict.problem then return areas.at_level(area, verdict.level) end
      work = work + (verdict and (verdict.level or verdict.obstacle) and SURVEY_WORK or 1)
      if work >= WORK_PER_TICK then
        work = 0
        task.wait()
        if not player.Parent then return nil end
      end
    end
  end
end

return rules
