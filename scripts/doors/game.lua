-- Doors: who is playing, and when a run begins. Nothing that it makes is kept, apart from each player's best score.
local Run = require("./run")
local Runner = require("./runner")

local Players = game:GetService("Players")
local doors = {}

---Starts the game for everyone who is here, and everyone who comes.
---@param seed integer? for the first run, and counted up for each one after it
function doors.start(seed)
  ---@type table<Player, Runner>
  local runners = {}
  ---@type DoorsRun
  local run
  local enter_run

  ---@param runner Runner
  local function on_caught(runner)
    service:Say(("%s was caught at door %d."):format(runner.player.Name, run.opened))
    runner:catch(run.opened, function()
      enter_run(runner)
    end)
  end

  local function anyone_alive()
    for _, runner in pairs(runners) do
      if runner.alive then return true end
    end
    return false
  end

  ---The player joins those who are still running. If nobody is, a new run begins.
  ---@param runner Runner
  function enter_run(runner)
    if runner.alive or runners[runner.player] ~= runner then return end
    local begins = run.opened > 0 and not anyone_alive()
    runner:revive()
    if begins then
      seed = seed and seed + 1
      local fresh = Run.new(runners, seed, on_caught) -- Making a run may yield.
      run:destroy()
      run = fresh
    end
    for _, other in pairs(runners) do
      if begins or other == runner then run:bring(other) end
    end
  end

  ---@param player Player
  local function admit(player)
    if runners[player] then return end
    local runner = Runner.new(player)
    runners[player], player.ToolsEnabled = runner, false
    player.CharacterAdded:Connect(function()
      run:bring(runner)
    end)
    enter_run(runner)
    service:Say("Open the doors with E. When the lights flicker, hide in a wardrobe.", player)
  end

  game:GetService("Lighting").ClockTime = 0
  run = Run.new(runners, seed, on_caught)
  Players.PlayerAdded:Connect(admit)
  Players.PlayerRemoving:Connect(function(player)
    if runners[player] then run:take_key_from(runners[player]) end
    runners[player] = nil
  end)
  for _, player in ipairs(Players:GetPlayers()) do
    admit(player)
  end
end

return doors
