---Stops a command with a message for the operator, which names no line of ours.
---@param format string
---@param ... any
return function(format, ...)
  error(format:format(...), 0)
end
