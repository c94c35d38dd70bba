-- Blockyard's side of the rows beside Luanti. The argument names the row.
local work = require("./work")

local centres, origins, rays = work.scene(Vector3.new)
local parts = {} ---@type Part[]
local rows = {}

local function make_parts()
  local size = Vector3.one * work.SIDE
  for index, centre in ipairs(centres) do
    local part = Instance.new("Part")
    part.Size = size
    part.Position = centre
    part.Parent = workspace
    parts[index] = part
  end
end

---@return number
local function sum_of_heights()
  local sum = 0
  for index = 1, #parts do
    sum = sum + parts[index].Position.Y
  end
  return sum
end

-- The index takes in what has changed at the next query, so each row ends its work with one. Luanti 5.6 has no index.
---@param part Part
local function look_for(part)
  assert(table.find(workspace:GetPartBoundsInRadius(part.Position, 0.1), part), "the index has lost a part")
end

function rows.create()
  work.time("create", work.PARTS, function()
    make_parts()
    look_for(parts[#parts])
  end, 1)
  work.answer("heights", sum_of_heights())
end

function rows.move()
  make_parts()
  look_for(parts[#parts])
  local shift = 0
  -- No part moves twice between two queries, so the index is spared none of the moves.
  ---@param name string
  ---@param batch integer
  local function time_moves(name, batch)
    work.time(name, work.PARTS * work.MOVES, function()
      for _ = 1, work.MOVES do
        shift = shift + 1
        for last = batch, #parts, batch do
          for index = last - batch + 1, last do
            parts[index].Position = centres[(index + shift) % #parts + 1]
          end
          look_for(parts[last])
        end
      end
    end)
  end
  time_moves("set", work.PARTS)
  time_moves("few", 100)
  work.time("get", work.PARTS * work.MOVES, function()
    for _ = 1, work.MOVES do
      sum_of_heights()
    end
  end)
  work.answer("heights", sum_of_heights())
  work.answer("first", parts[1].Position.X)
end

function rows.query()
  make_parts()
  local hits, found = {}, {}
  work.time("ray", #origins, function()
    for index, origin in ipairs(origins) do
      hits[index] = workspace:Raycast(origin, rays[index]) or false
    end
  end)
  work.time("radius", #origins, function()
    for index, origin in ipairs(origins) do
      found[index] = workspace:GetPartBoundsInRadius(origin, work.RADIUS)
    end
  end)
  -- Luanti finds the boxes whose centres are in the ball, which are some of those that touch it.
  local distances, centred = 0, 0
  for index, origin in ipairs(origins) do
    distances = distances + (hits[index] and hits[index].Distance or 0)
    for _, part in ipairs(found[index]) do
      if (part.Position - origin).Magnitude <= work.RADIUS then centred = centred + 1 end
    end
  end
  work.answer("distances", distances)
  work.answer("found", centred)
end

---The first argument is how many are pending. Ten are due in each unit, whatever that is.
---@param pending string?
function rows.timers(pending)
  local count, folders = tonumber(pending) or work.TIMERS, {}
  work.SPAN = count // 10
  ---@param folder Instance
  local function again(folder)
    folder:SetTimed("fuse", true, work.SPAN)
  end
  for index = 1, count do
    local folder = Instance.new("Folder")
    folder.Parent, folders[index] = workspace, folder
    folder:GetTimerSignal("fuse"):Connect(again)
    folder:SetTimed("fuse", true, work.delay(index))
  end
  task.wait(0.05)
  work.time("step", work.STEPS, function()
    task.wait(work.STEPS / 10)
  end)
  local now, fired = game:GetService("Clock").Now, 0
  for index, folder in ipairs(folders) do
    local times = (now + folder:GetTimer("fuse") - work.delay(index)) / work.SPAN
    assert(times == (now + work.SPAN - work.delay(index)) // work.SPAN)
    fired = fired + times * index
  end
  work.answer("fired", fired)
end

rows[...](select(2, ...))
work.answer("done", 1)
