-- The RoomSamples service: answers the Room tool. It starts in every world, so it loads the rest only when asked.

---@param selection any
---@return boolean
local function is_selection(selection)
  if type(selection) ~= "table" then return false end
  for _, item in ipairs(selection) do
    if typeof(item) ~= "Instance" or not item:IsDescendantOf(workspace) then return false end
  end
  return true
end

---@param player Player
---@param name any
---@param weight any
---@param selection any
---@return Model
local function sample_from(player, name, weight, selection)
  if not player.IsAdmin then error("only an admin can save a sample, as it changes everyone's game", 0) end
  name = type(name) == "string" and name:match("^%s*(.-)%s*$") or ""
  if name == "" or #name > 100 then error("give it a name of up to 100 characters", 0) end
  if type(weight) ~= "number" or not (weight >= 0 and weight <= 1000) then error("its weight must be 0 to 1000", 0) end
  if not is_selection(selection) then error("select the room first", 0) end
  return require("./capture")(name, weight, selection)
end

service.Received:Connect(function(player, request, ...)
  if request == "ListRooms" then
    if not player.IsAdmin then return service:Say("Only an admin can list the samples.", player) end
    require("./sample_windows").list(player)
  elseif request == "SaveRoom" then
    local is_sound, result = pcall(sample_from, player, ...)
    if not is_sound then return service:Say(("The room was not saved: %s"):format(result), player) end
    require("./sample_windows").save(player, result)
  end
end)
