local input = game:GetService("UserInputService")

local keys = {}

---@param modifier "Shift"|"Control"|"Alt"
---@return boolean
function keys.held(modifier)
  return keys.down("Left" .. modifier) or keys.down("Right" .. modifier)
end

---@param name string of an Enum.KeyCode
---@return boolean
function keys.down(name)
  return input:IsKeyDown(Enum.KeyCode[name])
end

---Calls the action whose name the player presses: "R", "Ctrl+D" or "Ctrl+Shift+G".
---@param actions table<string, fun()>
function keys.bind(actions)
  input.InputBegan:Connect(function(event, processed)
    local modifiers = (keys.held("Control") and "Ctrl+" or "") .. (keys.held("Shift") and "Shift+" or "")
    local action = actions[modifiers .. event.KeyCode.Name]
    if action and not processed then action() end
  end)
end

return keys
