-- Doors: who is playing, and when a run begins. Nothing that it makes is kept, apart from each player's best score.
local Run = require("./run")
local Runner = require("./runner")

local Players = game:GetService("Players")

-- For this long, a player who has dropped out keeps the others from beginning a new run.
local HELD_SECONDS = 60
local WATCH_SECONDS = 0.25

---@class DoorsGame
---@field private runners table<integer, Runner> by UserId: those who are here, and those who left the present run
---@field private run DoorsRun
---@field private seed integer?
---@field private is_beginning boolean whether a new run is being made
---@field private is_watching boolean
local Game = {}
Game.__index = Game

---Whether anyone but that runner is still in the run, or may be back in a moment.
---@private
---@param except Runner
---@return boolean
function Game:is_run_going(except)
  for _, runner in pairs(self.runners) do
    local is_near = not runner.left_at or time() - runner.left_at < HELD_SECONDS
    if runner ~= except and runner.run == self.run and not runner.ending and is_near then return true end
  end
  return false
end

---Replaces the run. Those who are on the ending screen come along, and stay on it.
---@private
function Game:begin_run()
  self.seed, self.is_beginning = self.seed and self.seed + 1, true
  local is_made, fresh = pcall(Run.new, self.runners, self.seed)
  self.is_beginning = false
  if not is_made then error(fresh, 0) end
  self.run:destroy()
  self.run = fresh
  for user, runner in pairs(self.runners) do
    if runner.player then
      runner.run = nil
      fresh:bring(runner)
      runner:show()
    else
      self.runners[user] = nil
    end
  end
end

---The player joins those who are still running, with a new score. If nobody is, a new run begins.
---@private
---@param runner Runner
function Game:enter_run(runner)
  while self.is_beginning do
    task.wait()
  end
  if not runner.player or (runner.run == self.run and not runner.ending) then return end
  if self.run.opened > 0 and not self:is_run_going(runner) then self:begin_run() end
  runner:start(self.run)
  self.run:bring(runner)
end

---@private
---@param runner Runner
---@param choice Choice
function Game:choose(runner, choice)
  local is_in_run = runner.run == self.run and not self.is_beginning
  if choice == "NewRun" then
    self:enter_run(runner)
  elseif choice == "GoOn" and is_in_run and runner.ending and runner:pay_to_go_on() then
    self.run:bring(runner)
  elseif choice == "CatchUp" and is_in_run and runner:is_running() then
    self.run:catch_up(runner)
  end
end

---Runs while anyone is here, so that an empty server can rest.
---@private
function Game:watch()
  if self.is_watching then return end
  self.is_watching = true
  while Players:FindFirstChildOfClass("Player") do
    local seconds = task.wait(WATCH_SECONDS)
    self.run:watch(seconds)
  end
  self.is_watching = false
end

---@param player Player
function Game:admit(player)
  local known = self.runners[player.UserId]
  if not player.Parent or (known and known.player == player) then return end
  local is_back = known ~= nil and (not known.ending or time() - (known.left_at or time()) < HELD_SECONDS)
  local runner = is_back and known or Runner.new(player.UserId)
  self.runners[player.UserId] = runner
  runner:arrive(player, function(choice)
    self:choose(runner, choice)
  end)
  player.CharacterAdded:Connect(function()
    self.run:bring(runner)
  end)
  task.spawn(self.watch, self)
  if is_back then return self.run:bring(runner) end
  service:Say("Open the doors and search the drawers. When the lights flicker, hide in a wardrobe.", player)
  self:enter_run(runner)
end

---@param player Player
function Game:dismiss(player)
  local runner = self.runners[player.UserId]
  if runner and runner.player == player then runner:leave() end
end

---The rooms go when the service stops, so everyone is first given a new character at the world's own spawn.
function Game:close()
  self.run:destroy()
  for _, player in ipairs(Players:GetPlayers()) do
    if player.Character then player.Character:Destroy() end
  end
end

local doors = {}

---Starts the game for everyone who is here, and everyone who comes.
---@param seed integer? for the first run, and counted up for each one after it
function doors.start(seed)
  local runners = {}
  local state =
    { runners = runners, run = Run.new(runners, seed), seed = seed, is_beginning = false, is_watching = false }
  local session = setmetatable(state, Game)
  game:GetService("Lighting").ClockTime = 0
  game:BindToClose(function()
    session:close()
  end)
  Players.PlayerAdded:Connect(function(player)
    session:admit(player)
  end)
  Players.PlayerRemoving:Connect(function(player)
    session:dismiss(player)
  end)
  for _, player in ipairs(Players:GetPlayers()) do
    session:admit(player)
  end
end

return doors
