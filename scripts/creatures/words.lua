-- Matching what a player typed to the names of things.
local words = {}

local PLAIN = {}
for plain, accented in
  ("a=àáâãäåÀÁÂÃÄÅ c=çÇ e=èéêëÈÉÊË i=ìíîïÌÍÎÏ n=ñÑ o=òóôõöøÒÓÔÕÖØ u=ùúûüÙÚÛÜ y=ýÿÝ"):gmatch(
    "(%l)=(%S+)"
  )
do
  for letter in accented:gmatch(utf8.charpattern) do
    PLAIN[letter] = plain
  end
end
PLAIN["\u{A0}"], PLAIN["\u{FEFF}"], PLAIN["’"] = " ", "", " "
for combining_accent = 0x300, 0x36F do
  PLAIN[utf8.char(combining_accent)] = ""
end

local SHORT = { n = "north", s = "south", e = "east", w = "west", u = "up", d = "down" }
SHORT.ne, SHORT.nw, SHORT.se, SHORT.sw = "northeast", "northwest", "southeast", "southwest"

local DIRECTIONS = { ["in"] = true, out = true }
for short, direction in pairs(SHORT) do
  DIRECTIONS[short], DIRECTIONS[direction] = true, true
end

--- Lower case, without accents or punctuation, and with one space between words.
---@param text string
---@return string
function words.fold(text)
  if not text:find("%L") then return text end
  local spaced = text:gsub("[\xC2-\xF4][\x80-\xBF]*", PLAIN):lower():gsub("[%p%s%c]+", " ")
  return spaced:match("^ ?(.-) ?$")
end

local MOST_REMEMBERED = 5000
local remembered, remembered_count = {}, 0

--- The folded name with a space at each end. Names are remembered, as a line may be compared with a thousand.
---@param instance Instance
---@return string
local function padded_name(instance)
  local name = instance.Name
  if remembered[name] then return remembered[name] end
  if remembered_count == MOST_REMEMBERED then
    remembered, remembered_count = {}, 0
  end
  remembered[name], remembered_count = " " .. words.fold(name) .. " ", remembered_count + 1
  return remembered[name]
end

---@param folded string
---@return boolean
function words.is_direction(folded)
  return DIRECTIONS[folded] == true
end

--- Whether it is the whole name of one of them.
---@param folded string
---@param candidates Instance[]
---@return boolean
function words.is_name(folded, candidates)
  local padded = " " .. folded .. " "
  for _, candidate in ipairs(candidates) do
    if padded_name(candidate) == padded then return true end
  end
  return false
end

---@param name string padded
---@param typed_words string[] padded
---@return boolean
local function has_every_word(name, typed_words)
  for index = 1, #typed_words do
    if not name:find(typed_words[index], 1, true) then return false end
  end
  return typed_words[1] ~= nil
end

--- The things with that whole name or, if there are none, those whose name has each of its words.
---@generic T: Instance
---@param wanted string|integer|Instance
---@param candidates T[]
---@return T[]
function words.matches(wanted, candidates)
  if typeof(wanted) == "Instance" then return table.find(candidates, wanted) and { wanted } or {} end
  local typed, typed_words, whole, partial = words.fold(tostring(wanted)), {}, {}, {}
  for word in typed:gmatch("%S+") do
    typed_words[#typed_words + 1] = " " .. word .. " "
  end
  local padded, spelled_out = " " .. typed .. " ", SHORT[typed] and " " .. SHORT[typed] .. " "
  for _, candidate in ipairs(candidates) do
    local name = padded_name(candidate)
    if name == padded or name == spelled_out then
      whole[#whole + 1] = candidate
    elseif not whole[1] and has_every_word(name, typed_words) then
      partial[#partial + 1] = candidate
    end
  end
  return whole[1] and whole or partial
end

--- Of several with one name, the first is meant.
---@generic T: Instance
---@param wanted string|integer|Instance
---@param candidates T[]
---@return T? match, string? question when several names fit
function words.match(wanted, candidates)
  local found = words.matches(wanted, candidates) ---@type Instance[]
  for _, rival in ipairs(found) do
    if padded_name(rival) ~= padded_name(found[1]) then
      return nil, ("Which: %s or %s?"):format(found[1].Name, rival.Name)
    end
  end
  return found[1]
end

return words
