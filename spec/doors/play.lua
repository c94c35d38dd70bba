-- How a simulated player gets through Doors.
local play = {}

function play.opened()
  return workspace.Doors:GetAttribute("Opened") or 0
end

-- The room whose door is next: the one before the newest.
function play.room()
  local placed = workspace.Doors.GeneratedRooms:GetChildren()
  return placed[#placed - 1] or workspace.Doors.StartRoom
end

function play.rush()
  return workspace.Doors:FindFirstChild("Rush")
end

function play.is_locked()
  return play.room().Door:FindFirstChild("Lock") ~= nil
end

function play.position(player)
  return player.Player.Character:GetPivot().Position
end

function play.prompt_of(holder)
  return holder:FindFirstChildWhichIsA("ProximityPrompt", true)
end

-- Something on the player's screen, by name.
function play.on_screen(player, name)
  return player:gui().Doors:FindFirstChild(name, true)
end

-- The title of the ending screen, or nil while the player is running.
function play.ending(player)
  return play.on_screen(player, "Ending").Visible and play.on_screen(player, "Title").Text or nil
end

function play.press(player, button)
  player:activate(play.on_screen(player, button))
  task.wait(0.1)
end

function play.heard(player)
  local lines = {}
  for index, line in ipairs(player:chat()) do
    lines[index] = line.text
  end
  return table.concat(lines, "\n")
end

function play.let_it_pass()
  while play.rush() do
    sim.advance(1)
  end
end

local function waypoints(room)
  local origin, points = room:GetPivot(), {}
  while room:GetAttribute("Way" .. #points + 1) do
    points[#points + 1] = origin * room:GetAttribute("Way" .. #points + 1) + Vector3.new(0, 2.75, 0)
  end
  points[#points + 1] = room.Exit.CFrame * Vector3.new(0, -1.25, -3)
  return points
end

function play.walk(player, target)
  assert(player:walk(target), "the way through " .. play.room().Name .. " is blocked")
end

local function nearest(points, target)
  local best = points[1]
  for _, point in ipairs(points) do
    if (point - target).Magnitude < (best - target).Magnitude then best = point end
  end
  return best
end

local function approach(player, target)
  local from = play.position(player)
  local flat = (target - from) * Vector3.new(1, 0, 1)
  if flat.Magnitude > 4.5 then play.walk(player, from + flat - flat.Unit * 4.5) end
end

local function hide(player, wardrobe, tally)
  approach(player, wardrobe:GetPivot().Position)
  player:prompt(play.prompt_of(wardrobe))
  play.let_it_pass()
  player:prompt(play.prompt_of(wardrobe))
  tally.hidings = tally.hidings + 1
end

local function take_key(player, tally)
  local key = play.room():FindFirstChild("Key")
  if not key or (key.Position - play.position(player)).Magnitude > 7 then return end
  player:prompt(play.prompt_of(key))
  tally.keys = tally.keys + 1
end

local function search(player, drawer, tally)
  approach(player, drawer:GetPivot().Position)
  player:prompt(play.prompt_of(drawer))
  task.wait(0.4)
  take_key(player, tally)
end

function play.tally(habits)
  habits = habits or {}
  habits.keys, habits.hidings = 0, 0
  return habits
end

-- Walks through the room to its door. On the way the player hides from a monster, unless `tally.reckless`, and searches
-- the drawers of a locked room, or of any if `tally.greedy`, and of none if `tally.keyless`.
function play.cross(player, tally)
  local room = play.room()
  local points, wardrobe = waypoints(room), room:FindFirstChild("Wardrobe", true)
  local searches = not tally.keyless and (tally.greedy or play.is_locked())
  if room:FindFirstChild("Enter") then play.walk(player, room.Enter.CFrame * Vector3.new(0, -1.25, 2)) end
  if searches then take_key(player, tally) end
  for _, point in ipairs(points) do
    play.walk(player, point)
    if play.rush() and not tally.reckless and point == nearest(points, wardrobe:GetPivot().Position) then
      hide(player, wardrobe, tally)
      play.walk(player, point)
    end
    for _, drawer in ipairs(searches and room:GetChildren() or {}) do
      if
        drawer.Name == "Drawer"
        and play.prompt_of(drawer)
        and point == nearest(points, drawer:GetPivot().Position)
      then
        search(player, drawer, tally)
        play.walk(player, point)
      end
    end
  end
end

function play.try_door(player)
  player:prompt(play.prompt_of(play.room().Door))
end

-- Opens door after door until `stops` says so, and returns the tally of keys and hidings.
function play.go_until(player, stops, habits)
  local tally = play.tally(habits)
  while not stops() do
    local before = play.opened()
    play.cross(player, tally)
    play.try_door(player)
    assert.equal(before + 1, play.opened())
  end
  return tally
end

function play.go_to_door(player, number, habits)
  return play.go_until(player, function()
    return play.opened() == number
  end, habits)
end

return play
