---Calls `step` on each tick, with a progress that eases out to 1, for as long as `subject` has a parent. Steps should
---place things relative to their room, as the rooms may shift meanwhile.
---@param subject Instance
---@param seconds number
---@param step fun(progress: number)
---@param on_done fun()?
return function(subject, seconds, step, on_done)
  task.spawn(function()
    local progress = 0
    while progress < 1 do
      progress = math.min(1, progress + task.wait() / seconds)
      if not subject.Parent then return end
      step(1 - (1 - progress) ^ 3)
    end
    if on_done then on_done() end
  end)
end
