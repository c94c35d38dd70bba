-- What `blockyard pack` says about packs.
local own = require("runtime.lua.own_lua")
local shell = require("runtime.cli.shell")

local LINE_LIMIT = 4095

local wording = { RELOAD_HINT = "If the world is being served, type `reload` at its console." }

---The line is escaped, since it may hold a pack's own words.
---@param format string
---@param ... any
function wording.say(format, ...)
  own.write(own.escape(format:format(...):sub(1, LINE_LIMIT)) .. "\n")
end

---@param words string[]
---@return string joined such as "a, b and c"
function wording.join(words)
  if #words < 2 then return words[1] or "" end
  return table.concat(words, ", ", 1, #words - 1) .. " and " .. words[#words]
end

---@param pack PackFacts
---@return string title its name, and its version if it has one
function wording.title(pack)
  return pack.version and pack.name .. " " .. pack.version or pack.name
end

---@param may ProgramRights
---@param old ProgramRights? rights to leave out
---@return string[] actions
local function list_rights(may, old)
  local fields, listed, actions = {}, {}, {}
  local function has(right)
    return may[right] and not (old and old[right])
  end
  for _, name in ipairs(old or {}) do
    listed[name] = true
  end
  for _, name in ipairs(may) do
    if not listed[name] then table.insert(fields, name) end
    listed[name] = true
  end
  if has("attributes") then table.insert(fields, "attributes") end
  if has("tags") then table.insert(fields, "tags") end
  if has("create") then table.insert(actions, old and "make new blocks" or "make new ones") end
  if has("destroy") then table.insert(actions, old and "delete blocks" or "delete them") end
  if #fields > 0 then table.insert(actions, (old and "change blocks' " or "change their ") .. wording.join(fields)) end
  return actions
end

---@param program ProgramFacts
---@param trusted boolean
---@param adjective string "" or "new "
local function describe_program(program, trusted, adjective)
  if program.kind == "tool" then
    local actions = { "look at blocks", table.unpack(list_rights(program.may)) }
    local nothing = #actions == 1 and ", and can change nothing" or ""
    return wording.say("  The %stool %s may %s%s.", adjective, program.name, wording.join(actions), nothing)
  end
  local condition = trusted and "" or ", so it stays off until you trust the pack"
  local what = program.name .. (program.is_place and ", which is its tree and its Scripts," or "")
  wording.say("  The %sservice %s may read and change anything in the world%s.", adjective, what, condition)
end

---Says what the pack needs, and what each of its programs may do.
---@param pack PackFacts
---@param trusted boolean
function wording.describe(pack, trusted)
  local needs = {}
  for at, need in ipairs(pack.dependencies) do
    needs[at] = need.least and ("%s %s or newer"):format(need.name, need.least) or need.name
  end
  if #needs > 0 then wording.say("  It needs %s.", wording.join(needs)) end
  for _, program in ipairs(pack.programs) do
    describe_program(program, trusted, "")
  end
end

---Says what the new version of a pack may do that the old one could not.
---@param old PackFacts? nil if it could not be read
---@param new PackFacts
---@param trusted boolean
function wording.describe_new_rights(old, new, trusted)
  local before, has_more = {}, false
  for _, program in ipairs(old and old.programs or {}) do
    before[program.kind .. program.name] = program
  end
  for _, program in ipairs(new.programs) do
    local earlier = before[program.kind .. program.name]
    local gained = earlier and list_rights(program.may, earlier.may) or {}
    if not earlier then describe_program(program, trusted, "new ") end
    if #gained > 0 then wording.say("  The tool %s may now also %s.", program.name, wording.join(gained)) end
    has_more = has_more or not earlier or #gained > 0
  end
  if not has_more then wording.say("  It has no new rights.") end
end

---Says what to type, if the pack has services.
---@param pack PackFacts
---@param name string its folder's
---@param world string
function wording.ask_for_trust(pack, name, world)
  for _, program in ipairs(pack.programs) do
    if program.kind == "service" then
      return wording.say(
        "To run its services: blockyard pack trust %s --world %s",
        shell.quote(name),
        shell.quote(world)
      )
    end
  end
end

return wording
