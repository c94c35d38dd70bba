-- The default parser. A line is a series of clauses, and a clause is one verb with any number of objects. Only the
-- first clause is read, because what the next one means depends on where the creature is by then.
local words = require("./words")

---@class Order
---@field verb string
---@field object? string|integer|Instance what is gone to, taken, attacked, cast or said; for `wait`, the units
---@field target? string|Instance of a spell
---@field with? string|Instance a weapon or a key
---@field except? (string|Instance)[] what `all` leaves out
---@field typed? string the text of a list's later object, which may instead be an order for a pack's parser

---@class Clause
---@field text string as typed
---@field orders Order[] one for each object
---@field rest? string the remainder of the line
---@field is_too_long? boolean it lists more than MOST_OBJECTS

---@class Sight
---@field things Instance[] what the creature holds, and what is in its room
---@field exits Instance[] the paths from its room, and the rooms that they lead to
---@field names_with_separators? string worked out when first needed

local grammar = { MOST_OBJECTS = 20 }

local PUNCTUATION = ",.;!?&"
local WORD = "()([^%s" .. PUNCTUATION .. "]+)()"

---@param list string
---@return table<string, boolean>
local function set_of(list)
  local set = {}
  for word in list:gmatch("%S+") do
    set[word] = true
  end
  return set
end

local CONJUNCTIONS, ALL = set_of("and then"), set_of("all everything")
local LIST_VERBS = set_of("take drop wield unwield wear remove look attack")

--- Each verb, with the other ways to say it. The second word of a pair may also follow the object: "pick it up".
local WAYS_TO_SAY = {
  again = "g",
  attack = "kill, hit, fight",
  back = "return",
  block = "parry",
  cancel = "",
  cast = "",
  dodge = "",
  drop = "put down",
  exits = "",
  go = "go to, walk, walk to, enter",
  help = "",
  inventory = "i, inv",
  look = "look at, look around, examine, read, x, l",
  open = "unlock",
  remove = "take off",
  say = "",
  take = "pick up, pick, get, grab",
  unwield = "put away",
  wait = "z",
  wear = "put on",
  wield = "equip",
}
local VERBS, FIRST_WORDS = {}, {}
for verb, others in pairs(WAYS_TO_SAY) do
  for phrase in (verb .. ", " .. others):gmatch("%a[^,]*") do
    VERBS[phrase], FIRST_WORDS[phrase:match("%a+")] = verb, true
  end
end

---@param text string
---@return boolean
local function has_separator(text)
  local lower = text:lower()
  return (lower:find("[" .. PUNCTUATION .. "]") or lower:find("%f[%a]and%f[%A]") or lower:find("%f[%a]then%f[%A]"))
    ~= nil
end

--- Whether two words and the separator between them are part of a number or of a name, like "salt and pepper".
---@param text string
---@param sight Sight
---@return boolean
local function is_one_phrase(text, sight)
  if text:find("%d[.,]%d") then return true end
  if not sight.names_with_separators then
    local names = {}
    for _, list in ipairs({ sight.things, sight.exits }) do
      for _, instance in ipairs(list) do
        if has_separator(instance.Name) then names[#names + 1] = words.fold(instance.Name) end
      end
    end
    sight.names_with_separators = " " .. table.concat(names, " | ") .. " "
  end
  return sight.names_with_separators:find(" " .. words.fold(text) .. " ", 1, true) ~= nil
end

---@class Piece
---@field first integer where it starts in the line
---@field last integer
---@field next? integer where the piece after it starts
---@field ends_clause? boolean it is followed by "then" or a full stop, not just by "and" or a comma

--- The words from `start` up to the next separator.
---@param line string
---@param start integer
---@param look fun(): Sight
---@return Piece
local function read_piece(line, start, look)
  local first, last, previous
  for from, word, after in line:gmatch(WORD, start) do
    if not CONJUNCTIONS[word:lower()] then
      local gap = last and line:sub(last + 1, from - 1) or ""
      if gap:find("%S") and not is_one_phrase(line:sub(previous, after - 1), look()) then
        local ends_clause = (gap:find("[.;!?]") or gap:lower():find("then")) ~= nil
        return { first = first, last = last, next = from, ends_clause = ends_clause }
      end
      first, last, previous = first or from, after - 1, from
    end
  end
  return { first = first or start, last = last or 0 }
end

---@param text? string folded
---@return string?
local function noun(text)
  if not text or text == "" then return nil end
  return text:match("^the (.+)") or text:match("^an? (.+)") or text:match("^my (.+)") or text
end

---@param folded string
---@return string typed_verb, string rest
local function split_verb(folded)
  local pair, rest = folded:match("^(%S+ %S+) ?(.*)")
  if VERBS[pair] then return pair, rest end
  return folded:match("^(%S*) ?(.*)")
end

--- Whether the words after an "and" or a comma are a new order, rather than one more object.
---@param folded string
---@param sight Sight
---@return boolean
local function starts_order(folded, sight)
  if FIRST_WORDS[folded:match("^%S*")] or words.is_direction(folded) then
    return not words.is_name(folded, sight.things)
  end
  return words.is_name(folded, sight.exits) and not words.matches(folded, sight.things)[1]
end

---@param phrase string folded
---@return string before, string? exception
local function split_exception(phrase)
  for _, marker in ipairs({ "except for", "except", "but not", "but", "apart from" }) do
    local before, exception = phrase:match("^(.-) ?%f[%w]" .. marker .. " (.+)")
    if before and (before == "" or ALL[before:match("%S+")]) then return before, exception end
  end
  return phrase
end

---@class Phrase
---@field text string folded
---@field typed? string
---@field verb? string the one that a word such as "up" after it gives
---@field is_exception? boolean

---@param phrases Phrase[]
---@param typed_verb string
---@param text string folded
---@param typed? string
local function add_phrase(phrases, typed_verb, text, typed)
  local function add(part, is_exception)
    local object, particle = part:match("^(.+) (%S+)$")
    local verb = particle and VERBS[typed_verb .. " " .. particle]
    phrases[#phrases + 1] = { text = verb and object or part, verb = verb, typed = typed, is_exception = is_exception }
  end
  local before, exception = split_exception(text)
  if before ~= "" or not phrases[1] then add(before, phrases[1] and phrases[#phrases].is_exception) end
  if exception then add(exception, true) end
end

---@param verb string
---@param text string folded
---@return Order
local function make_order(verb, text)
  if verb == "cast" then
    local spell, target = text:match("^(.-) at (.+)")
    if not spell then
      spell, target = text:match("^(.-) on (.+)")
    end
    return { verb = verb, object = noun(spell or text), target = noun(target) }
  end
  local before, with = text:match("^(.-) ?%f[%w]with (.+)")
  local object = noun(before or text)
  return { verb = verb, object = ALL[object] and "all" or object, with = noun(with) }
end

--- In "put the cup and the pot down", the last word gives the verb for both.
---@param typed_verb string
---@param phrases Phrase[]
---@return Order[]
local function make_orders(typed_verb, phrases)
  for index = #phrases - 1, 1, -1 do
    phrases[index].verb = phrases[index].verb or phrases[index + 1].verb
  end
  local orders, verb = {}, VERBS[typed_verb] or typed_verb
  for _, phrase in ipairs(phrases) do
    local last = orders[#orders]
    verb = phrase.verb or verb
    if phrase.is_exception and last then
      last.except = last.except or {}
      table.insert(last.except, noun(phrase.text))
    else
      orders[#orders + 1] = make_order(verb, phrase.text)
      orders[#orders].typed = phrase.typed
    end
  end
  return orders
end

--- All that follows the verb is said, unless it is in quotes.
---@param line string
---@param piece Piece
---@return Clause
local function read_speech(line, piece)
  local speech = line:match("^%S+%s+(.*%S)", piece.first)
  local quoted, after = (speech or ""):gsub("“", '"'):gsub("”", '"'):match('^"(.-)"%s*(.*)')
  local next_word = after and after:match("^%a*"):lower()
  if not (after == "" or CONJUNCTIONS[next_word] or after and after:find("^[" .. PUNCTUATION .. "]")) then
    return { text = line, orders = { { verb = "say", object = speech } } }
  end
  local rest = after:find("%w") and after or nil
  return { text = ('say "%s"'):format(quoted), orders = { { verb = "say", object = quoted } }, rest = rest }
end

--- Adds the objects that follow the first.
---@param line string
---@param piece Piece
---@param typed_verb string
---@param phrases Phrase[]
---@param look fun(): Sight
---@return Piece last
local function read_list(line, piece, typed_verb, phrases, look)
  while piece.next and not piece.ends_clause and #phrases <= grammar.MOST_OBJECTS do
    local following = read_piece(line, piece.next, look)
    local typed = line:sub(following.first, following.last)
    local folded = words.fold(typed)
    if starts_order(folded, look()) then break end
    add_phrase(phrases, typed_verb, folded, typed)
    piece = following
  end
  return piece
end

---@param line string
---@param look fun(): Sight called only if the line has more than one piece
---@return Clause
function grammar.read(line, look)
  line = line:gsub("\u{A0}", " "):gsub("\u{FEFF}", "")
  local piece = read_piece(line, 1, look)
  local first, typed = piece.first, line:sub(piece.first, piece.last)
  local typed_verb, rest = split_verb(words.fold(typed))
  local verb, phrases = VERBS[typed_verb], {}
  if verb == "say" then return read_speech(line, piece) end
  add_phrase(phrases, typed_verb, rest)
  if rest ~= "" and (LIST_VERBS[verb] or typed_verb == "put") then
    piece = read_list(line, piece, typed_verb, phrases, look)
  end
  if #phrases > grammar.MOST_OBJECTS then return { text = line, orders = { { verb = verb } }, is_too_long = true } end
  local orders = make_orders(typed_verb, phrases)
  if verb == "wait" then orders[1].object = typed:match("^%S+%s+(.*)") end
  return { text = line:sub(first, piece.last), orders = orders, rest = piece.next and line:sub(piece.next) }
end

return grammar
