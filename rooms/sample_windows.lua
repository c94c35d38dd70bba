-- What the RoomSamples service shows an admin: the list of samples, and a question before one is lost. These are the
-- service's windows because a tool cannot see ServerStorage.
local rooms = require("./init")
local samples = require("./samples")

local sample_windows = {}

---@type table<Player, Window>, table<Player, Window>
local lists, questions = {}, {}
---@type table<Player, string>
local chosen = {}
local is_busy = false

game:GetService("Players").PlayerRemoving:Connect(function(player)
  lists[player], questions[player], chosen[player] = nil, nil, nil
end)

---@param player Player
local function show_rows(player)
  local window, rows = lists[player], {}
  if not window or not window.IsOpen then return end
  for _, sample in ipairs(rooms.samples():GetChildren()) do
    local name, weight = sample.Name, samples.weight(sample)
    if sample:IsA("Model") and samples.find(name) == sample then
      local detail = weight > 0 and ("weight %g"):format(weight) or "retired"
      rows[#rows + 1] = { id = name, text = name, detail = detail, selected = name == chosen[player] }
    end
  end
  table.sort(rows, function(a, b)
    return a.text < b.text
  end)
  window.Values.Samples = rows
end

---Makes one change to the samples, and tells the player how it went. A proof yields, and must not be made stale by
---another change, so there is one at a time.
---@param player Player
---@param failure string what to say before the reason, if it fails
---@param change fun(subject: any): string one of those in samples.lua
---@param subject any
local function attempt(player, failure, change, subject)
  if not player.IsAdmin then return service:Say(failure .. ": only an admin can change the samples", player) end
  if is_busy then return service:Say(failure .. ": another change is being checked. Try again", player) end
  is_busy = true
  local is_done, message = pcall(change, subject)
  is_busy = false
  if player.Parent then service:Say(is_done and message or ("%s: %s"):format(failure, message), player) end
  for viewer in pairs(lists) do
    show_rows(viewer)
  end
end

---@param player Player
---@param verb string the caption of the button that agrees
---@param name string
---@param on_agreed fun()
local function ask(player, verb, name, on_agreed)
  if questions[player] then questions[player]:Close() end
  local window = service:Window(player, {
    title = verb .. " a sample?",
    { name = "Question", type = "label", label = "", default = ("The saved room %s will be lost."):format(name) },
    { name = verb, type = "button" },
    { name = "Cancel", type = "button" },
  })
  questions[player] = window
  window.Edited:Once(function(button)
    window:Close()
    if button == verb then on_agreed() end
  end)
end

---Saves a sample, after asking if it would replace one.
---@param player Player
---@param sample Model
function sample_windows.save(player, sample)
  local function save()
    attempt(player, "The room was not saved", samples.save, sample)
  end
  if samples.find(sample.Name) then return ask(player, "Replace", sample.Name, save) end
  save()
end

---@param player Player
---@param button string
local function press(player, button)
  local name = chosen[player]
  if button == "Restock" then return attempt(player, "Nothing was brought back", samples.restock) end
  if not name then return lists[player]:SetError("Samples", "Select a sample first") end
  if button == "Retire" then return attempt(player, name .. " was not retired", samples.retire, name) end
  if button == "Restore" then return attempt(player, name .. " stays retired", samples.restore, name) end
  ask(player, "Remove", name, function()
    attempt(player, name .. " was not removed", samples.remove, name)
  end)
end

---@param player Player
function sample_windows.list(player)
  if lists[player] then lists[player]:Close() end
  local window = service:Window(player, {
    title = "Samples",
    { name = "Samples", type = "list", lines = 9 },
    { name = "Retire", type = "button", hint = "Keeps the sample, but it no longer comes up." },
    { name = "Restore", type = "button", label = "Use again", hint = "Gives a retired sample its weight back." },
    { name = "Delete", type = "button", label = "Remove…" },
    { name = "Restock", type = "button", label = "Bring back stock rooms" },
  })
  lists[player] = window
  window.Edited:Connect(function(field, act)
    if field ~= "Samples" then return press(player, field) end
    chosen[player] = act.id
    show_rows(player)
  end)
  show_rows(player)
end

return sample_windows
