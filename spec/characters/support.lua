local support = {}

---@param position Vector3
---@param size Vector3
---@param class string?
function support.block(position, size, class)
  local part = Instance.new(class or "Part")
  part.Anchored, part.Size, part.Position, part.Parent = true, size, position, workspace
  return part
end

---Returns a list that gains the first argument of each firing, or `true` if there is none.
function support.record(signal)
  local heard = {}
  signal:Connect(function(first)
    heard[#heard + 1] = first == nil or first
  end)
  return heard
end

function support.near(expected, actual, tolerance)
  assert((expected - actual).Magnitude <= (tolerance or 0.01), ("expected %s, got %s"):format(expected, actual))
end

return support
