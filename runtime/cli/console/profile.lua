-- The console's `profile` command.
local host = require("runtime.cli.console.bindings")
local reply = require("runtime.cli.console.reply")

local MOST_SECONDS = 3600

local profile = {}

---@param asker integer
local function show(asker)
  for line in host.profile_tables():gmatch("[^\n]+") do
    host.answer(asker, line)
  end
  reply.say(asker, "Tools and LocalScripts run in players' pages, and are not here: profile them with `spec --profile`")
end

---Ends the profile, also when its time is up. If the file cannot be written, it goes on, so that nothing is lost.
---@param asker integer
function profile.stop(asker)
  show(asker)
  reply.say(asker, "The stacks for a flame graph are in %s", host.save_profile(asker))
  host.stop_profile()
end

---@param asker integer
---@param rest string
function profile.run(asker, rest)
  local seconds, unread = host.read_number(rest)
  if rest:lower() == "stop" then
    if not host.is_profiling() then reply.fail("No profile is being taken: `profile` starts one") end
    profile.stop(asker)
  elseif rest == "" and host.is_profiling() then
    show(asker)
    reply.say(asker, "The profile goes on: `profile stop` ends it, and writes the flame graph's file")
  elseif rest == "" or rest:lower() == "start" then
    host.start_profile(asker)
    reply.say(asker, "Profiling. `profile` shows the result so far, and `profile stop` ends it")
  elseif unread == "" and seconds > 0 and seconds <= MOST_SECONDS then
    host.start_profile(asker, seconds)
    reply.say(asker, "Profiling for %g s", seconds)
  else
    reply.fail("Give start, stop or up to %d seconds, as in: profile 10", MOST_SECONDS)
  end
end

return profile
