-- Console commands that list and remove plots.
local host = require("runtime.cli.console.bindings")
local reply = require("runtime.cli.console.reply")

local PLOTS_SHOWN, IDLE_SECONDS = 100, 7 * 86400

local plots = {}

---@param keeps fun(plot: ConsolePlot): boolean
---@return ConsolePlot[]
local function plots_where(keeps)
  local kept = {}
  for _, plot in ipairs((host.plots())) do
    if keeps(plot) then table.insert(kept, plot) end
  end
  return kept
end

---@param id integer
---@return ConsolePlot[]
function plots.owned_by(id)
  return plots_where(function(plot)
    return plot.owner == id
  end)
end

---@param plot ConsolePlot
---@return string
local function describe(plot)
  return ("#%d of %s: %g x %g at X %g, Z %g"):format(
    plot.serial,
    plot.owner_name,
    plot.width,
    plot.depth,
    plot.x,
    plot.z
  )
end

---@param asker integer
---@param name string
function plots.list(asker, name)
  local all, mode = host.plots()
  local listed = name == "" and all or plots.owned_by(reply.need_person(name).id)
  for index = math.max(1, #listed - PLOTS_SHOWN + 1), #listed do
    host.answer(asker, describe(listed[index]))
  end
  local left_out = #listed > PLOTS_SHOWN and (", of which the newest %d are shown"):format(PLOTS_SHOWN) or ""
  reply.say(asker, "%d %s%s; plots are %s", #listed, #listed == 1 and "plot" or "plots", left_out, mode)
end

---@param typed string a player's name, or a plot's number after #
---@return ConsolePlot[]
local function find(typed)
  local digits = not host.id_of(typed) and typed:match("^#?%s*(%d+)$")
  if digits then
    local found = plots_where(function(plot)
      return plot.serial == tonumber(digits)
    end)
    return #found > 0 and found or reply.fail("There is no plot #%s: `plots` lists them", digits)
  end
  local person = reply.need_person(typed)
  local found = plots.owned_by(person.id)
  return #found > 0 and found or reply.fail("%s has no plot", person.name)
end

---@param asker integer
local function remove_unused(asker)
  local is_idle = {}
  for _, id in ipairs(host.people()) do
    local person = host.person(id)
    is_idle[id] = not person.peer and person.idle_seconds > IDLE_SECONDS
  end
  local unused = plots_where(function(plot)
    return is_idle[plot.owner] and not host.plot_has_blocks(plot.serial)
  end)
  for _, plot in ipairs(unused) do
    host.remove_plot(plot.serial)
  end
  reply.log("unused plots were removed: %d", #unused)
  reply.say(asker, "Plots removed: %d. Kept: those that hold blocks, or whose owners were active this week", #unused)
end

---@param asker integer
---@param typed string
function plots.remove(asker, typed)
  if typed:lower() == "unused" then return remove_unused(asker) end
  for _, plot in ipairs(find(typed)) do
    host.remove_plot(plot.serial)
    reply.log("removed plot %s", describe(plot))
    reply.say(asker, "Removed plot %s. Its blocks stay", describe(plot))
  end
end

return plots
