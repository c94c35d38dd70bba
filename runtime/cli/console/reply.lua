-- How a command answers. What users typed or named goes in as an argument, and never as the format.
local host = require("runtime.cli.console.bindings")
local own = require("runtime.lua.own_lua")

local reply = {}

---@param asker integer
---@param format string
---@param ... string|number
function reply.say(asker, format, ...)
  host.answer(asker, format:format(...))
end

---Ends the command, and shows the asker why.
---@param format string
---@param ... string|number
---@return any never it does not return, but may follow `or` in an expression
function reply.fail(format, ...)
  error(format:format(...), 0)
end

---@param format string
---@param ... string|number
function reply.log(format, ...)
  own.log(format:format(...))
end

---Returns the person with that name, or ends the command.
---@param name string
---@return ConsolePerson
function reply.need_person(name)
  return host.person(host.id_of(name) or reply.fail("Nobody called %s has joined this world", name))
end

return reply
