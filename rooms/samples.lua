-- The changes that an admin can make to ServerStorage.RoomSamples. Each returns a sentence that says what was done,
-- or raises with the reason and changes nothing.
local fit = require("./fit")
local lamps = require("./lamps")
local rooms = require("./init")
local stock = require("./stock")

local SAMPLE_LIMIT = 200
local FORMER_WEIGHT, USUAL_WEIGHT = "RarityBeforeRetiring", 4

local samples = {}

---@param name string
---@return Instance?
function samples.find(name)
  return rooms.samples():FindFirstChild(name)
end

---@param name string
---@return Model
local function existing(name)
  return samples.find(name) --[[@as Model?]] or error(("there is no sample named %s"):format(name), 0)
end

---@param sample Instance
---@return number weight 0 for one that is retired
function samples.weight(sample)
  local row = rooms.rarity[sample.Name]
  return tonumber(sample:GetAttribute("Rarity")) or row and row.Rarity or 0
end

---@param name string
local function check_space_for(name)
  if samples.find(name) or #rooms.samples():GetChildren() < SAMPLE_LIMIT then return end
  error(("there are %d samples already"):format(SAMPLE_LIMIT), 0)
end

---Adds a sample, or replaces the one of its name.
---@param sample Model
---@return string
function samples.save(sample)
  local name, weight = sample.Name, samples.weight(sample)
  check_space_for(name)
  local was_dark = lamps.add_if_dark(sample)
  local summary, old = fit.prove(rooms.samples(), name, sample), samples.find(name)
  if old then old:Destroy() end
  sample.Parent = rooms.samples()
  rooms.samples():Keep()
  return ("%s %s, with weight %g. %s%s"):format(
    old and "Replaced" or "Saved",
    name,
    weight,
    summary and summary .. " It can come up from the next run on." or "It is retired, and will not come up.",
    was_dark and " It had no light, so it was given a lamp." or ""
  )
end

---@param name string
---@return string
function samples.retire(name)
  local sample = existing(name)
  if samples.weight(sample) == 0 then return name .. " is retired already." end
  fit.prove(rooms.samples(), name, nil)
  sample:SetAttribute(FORMER_WEIGHT, samples.weight(sample))
  sample:SetAttribute("Rarity", 0)
  rooms.samples():Keep()
  return ("Retired %s. It will not come up from the next run on."):format(name)
end

---Gives a retired sample the weight that it had.
---@param name string
---@return string
function samples.restore(name)
  local sample = existing(name)
  if samples.weight(sample) > 0 then return name .. " is in use already." end
  local trial, weight = assert(sample:Clone()), sample:GetAttribute(FORMER_WEIGHT) or USUAL_WEIGHT
  trial:SetAttribute("Rarity", weight)
  local summary = fit.prove(rooms.samples(), name, trial --[[@as Model]])
  sample:SetAttribute("Rarity", weight)
  sample:SetAttribute(FORMER_WEIGHT, nil)
  rooms.samples():Keep()
  return ("%s is in use again, with weight %g. %s"):format(name, weight, summary)
end

---@param name string
---@return string
function samples.remove(name)
  local sample = existing(name)
  fit.prove(rooms.samples(), name, nil)
  sample:Destroy()
  rooms.samples():Keep()
  return ("Removed %s."):format(name)
end

---Brings back the stock rooms that have been removed.
---@return string
function samples.restock()
  local missing, names = {}, {}
  for _, sample in ipairs(stock.samples():GetChildren()) do
    if not samples.find(sample.Name) then missing[#missing + 1] = sample end
  end
  if not missing[1] then return "No stock room is missing." end
  if #rooms.samples():GetChildren() + #missing > SAMPLE_LIMIT then
    error(("a world has at most %d samples"):format(SAMPLE_LIMIT), 0)
  end
  for index, sample in ipairs(missing) do
    sample.Parent, names[index] = rooms.samples(), sample.Name
  end
  rooms.samples():Keep()
  return ("Brought back %s."):format(table.concat(names, ", "))
end

return samples
