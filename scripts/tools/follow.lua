---Calls `update` whenever something else may be under the pointer, even if it has not moved. Returns a function that
---does the same, for after a commit.
---@param update fun(target: BasePart?)
---@return fun()
return function(update)
  local target ---@type BasePart?
  local connections = {}

  local function follow()
    local now = tool.Mouse.Target
    if now ~= target then
      for _, connection in ipairs(connections) do
        connection:Disconnect()
      end
      target, connections = now, now and { now.Changed:Connect(follow), now.AncestryChanged:Connect(follow) } or {}
    end
    update(now)
  end

  tool.Mouse.Move:Connect(follow)
  tool.Cancelled:Connect(follow) -- An undo may have put something under the pointer.
  follow()
  return follow
end
