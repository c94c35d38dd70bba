local SECONDS_BETWEEN_YIELDS = 0.02

---Returns a function that yields when its caller has been working for long, to stay within a service's budget.
---@return fun()
return function()
  local since, tick = os.clock(), time()
  return function()
    if time() ~= tick then
      since, tick = os.clock(), time()
    elseif os.clock() - since > SECONDS_BETWEEN_YIELDS and coroutine.isyieldable() then
      task.wait()
    end
  end
end
