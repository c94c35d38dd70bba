-- Reads whom or what a history command asks about.
local host = require("runtime.cli.console.bindings")
local reply = require("runtime.cli.console.reply")

local USUAL_RADIUS, LARGEST_COORDINATE = 8, 1000000 -- studs
local SEPARATOR = "[ \t,()%[%]]"

local history_topic = {}

---A topic is an instance, an author, or a place with its radius.
---@class ConsoleTopic
---@field serial string?
---@field author ConsoleAuthor?
---@field radius number?
---@field x number?
---@field y number?
---@field z number?

---Returns what follows the prefix and its colon, or nil if the text does not start with them.
---@param typed string
---@param prefix string
---@return string?
local function after_prefix(typed, prefix)
  local word, rest = typed:match("^(%a+) *: *(.*)")
  return word and word:lower() == prefix and rest or nil
end

---Reads a player's name, "player:NAME" or "pack:NAME".
---@param typed string
---@return ConsoleAuthor
function history_topic.read_author(typed)
  local pack = after_prefix(typed, "pack")
  if pack == "" then reply.fail("Name the pack, as in pack:paint") end
  local name = after_prefix(typed, "player") or typed
  return pack
    or host.id_of(name)
    or reply.fail("Nobody called %s has joined this world. For a pack, write pack:%s", name, name)
end

---Returns up to four numbers with spaces, commas or brackets around them, or none if the text is anything else.
---@param typed string
---@return number[]
local function read_numbers(typed)
  local numbers = {}
  while true do
    typed = typed:match("^" .. SEPARATOR .. "*(.*)")
    if typed == "" then return numbers end
    if #numbers == 4 or typed:find("^%a") then return {} end
    local number, rest = host.read_number(typed)
    if rest ~= "" and not rest:find("^" .. SEPARATOR) then return {} end
    table.insert(numbers, number)
    typed = rest
  end
end

---Rounds as the world does, which holds positions in single precision.
---@param number number
---@return number
local function single(number)
  return (string.unpack("f", string.pack("f", number)))
end

---@param typed string
---@param numbers number[]
---@return ConsoleTopic
local function read_place(typed, numbers)
  -- "1,5 2 3" could be three numbers or four.
  if typed:find("%d,%d") and typed:find(" ") then
    reply.fail("Write fractions with a point, as in: history 40.5 0 12")
  end
  if #numbers < 3 then reply.fail("A place is X, Y and Z, and a radius if you like, as in: history 40 0 12") end
  for _, number in ipairs(numbers) do
    local fits = math.abs(number) <= LARGEST_COORDINATE -- false for NaN too
    if not fits then reply.fail("%g is too large for a place", number) end
  end
  local radius = single(numbers[4] or USUAL_RADIUS)
  if radius <= 0 then reply.fail("The radius must be more than 0") end
  return { x = single(numbers[1]), y = single(numbers[2]), z = single(numbers[3]), radius = radius }
end

---A saved instance comes before a player, who can be asked about as player:NAME. A character has no history.
---@param typed string
---@return ConsoleTopic
local function read_path_or_player(typed)
  local serial, is_whole, is_saved = host.find_path(typed)
  local player = host.id_of(typed)
  if player and not is_saved then return { author = player } end
  if not serial then
    reply.fail("There is no %s in the workspace, and no player of that name", typed)
  elseif not is_whole then
    local holder = select(2, host.instance(serial))
    reply.fail("There is no %s in the workspace. If it is gone, ask about what held it: history %s", typed, holder)
  end
  return { serial = serial }
end

---Reads a path, a serial number, an author or a place. With nothing typed, it takes what the asker has selected or
---points at.
---@param asker integer
---@param typed string
---@return ConsoleTopic
function history_topic.read(asker, typed)
  if typed == "" or typed:lower() == "here" then
    local serial, x, y, z = host.pointed_at(asker, typed ~= "")
    if not serial and not x then
      reply.fail("Point at a part, or name a part, a player or a place: history Ana.reg.Part")
    end
    return { serial = serial, x = x, y = y, z = z, radius = x and USUAL_RADIUS }
  end
  if not typed:find("%D") then
    if not typed:find("[^0]") then reply.fail("Serial numbers start at 1") end
    return { serial = typed }
  end
  local numbers = read_numbers(typed)
  if #numbers > 1 then return read_place(typed, numbers) end
  if after_prefix(typed, "pack") or after_prefix(typed, "player") then
    return { author = history_topic.read_author(typed) }
  end
  return read_path_or_player(typed)
end

---@param topic ConsoleTopic
---@return string
function history_topic.describe(topic)
  local author = topic.author
  if type(author) == "string" then return "Changes by the pack " .. author end
  if author then
    local name = host.person(author).name
    return ("Changes by %s, and to %s's work"):format(name, name)
  end
  if topic.radius then
    return ("Within %g studs of (%.1f, %.1f, %.1f)"):format(topic.radius, topic.x, topic.y, topic.z)
  end
  local digits, name = host.instance(topic.serial)
  return ("%s (%s)"):format(name or "Not in the world", digits)
end

return history_topic
