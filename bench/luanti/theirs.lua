-- Luanti's side, as a mod's init.lua. The setting bench_row names the row.
local globals = _G ---@type any
local core, vector = globals.core, globals.vector
local work = dofile(core.get_modpath("bench") .. "/work.lua")

local STEP_SECONDS = 0.1
local half = work.SIDE / 2
local centres, origins, rays
local objects, rows = {}, {}

core.register_entity("bench:box", {
  initial_properties = {
    static_save = false,
    visual = "cube",
    selectionbox = { -half, -half, -half, half, half, half },
  },
})

local function make_objects()
  for index, centre in ipairs(centres) do
    objects[index] = core.add_entity(centre, "bench:box")
  end
end

---@return number
local function sum_of_heights()
  local sum = 0
  for index = 1, #objects do
    sum = sum + objects[index]:get_pos().y
  end
  return sum
end

function rows.create()
  work.time("create", work.PARTS, make_objects, 1)
  work.answer("heights", sum_of_heights())
end

function rows.move()
  make_objects()
  local passes = 0
  local function move_all()
    for _ = 1, work.MOVES do
      passes = passes + 1
      for index = 1, #objects do
        objects[index]:set_pos(centres[(index + passes) % #objects + 1])
      end
    end
  end
  -- The two differ only in how often Blockyard queries.
  work.time("set", work.PARTS * work.MOVES, move_all)
  work.time("few", work.PARTS * work.MOVES, move_all)
  work.time("get", work.PARTS * work.MOVES, function()
    for _ = 1, work.MOVES do
      sum_of_heights()
    end
  end)
  work.answer("heights", sum_of_heights())
  work.answer("first", objects[1]:get_pos().x)
end

function rows.query()
  make_objects()
  local hits, found, ends = {}, {}, {}
  for index, origin in ipairs(origins) do
    ends[index] = origin + rays[index]
  end
  work.time("ray", #origins, function()
    for index, origin in ipairs(origins) do
      hits[index] = core.raycast(origin, ends[index], true, false):next() or false
    end
  end, 3)
  work.time("radius", #origins, function()
    for index, origin in ipairs(origins) do
      found[index] = core.get_objects_inside_radius(origin, work.RADIUS)
    end
  end, 3)
  local distances, count = 0, 0
  for index, origin in ipairs(origins) do
    distances = distances + (hits[index] and vector.distance(origin, hits[index].intersection_point) or 0)
    count = count + #found[index]
  end
  work.answer("distances", distances)
  work.answer("found", count)
end

-- The step of core.after is called directly, so that none of the server's other work is counted.
function rows.timers()
  local step, fired = core.registered_globalsteps[1], 0
  ---@param index integer
  local function again(index)
    fired = fired + index
    core.after((work.SPAN - 0.5) * STEP_SECONDS, again, index)
  end
  for index = 1, work.TIMERS do
    core.after((work.delay(index) - 0.5) * STEP_SECONDS, again, index)
  end
  work.time("step", work.STEPS, function()
    for _ = 1, work.STEPS do
      step(STEP_SECONDS)
    end
  end)
  work.answer("fired", fired)
end

local row, is_ready = core.settings:get("bench_row"), false

local function load_map()
  centres, origins, rays = work.scene(vector.new)
  local low, high = work.LOW, work.HIGH
  core.emerge_area(vector.new(low[1], low[2], low[3]), vector.new(high[1], high[2], high[3]), function(_, _, left)
    is_ready = left == 0
  end)
end

local steps = 0
core.register_globalstep(function()
  steps = steps + 1
  if steps == 1 and rows[row] then return load_map() end
  if steps > 1 and not is_ready then return end
  is_ready = false
  if rows[row] then rows[row]() end
  work.answer("done", 1)
end)
