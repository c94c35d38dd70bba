-- Reads RichText's tags into runs of plain text, each with a style. No tag ever reaches the browser.

---@class GuiStyle
---@field weight integer? from 100 to 900
---@field italic boolean?
---@field underline boolean?
---@field strike boolean?
---@field upper boolean?
---@field smallCaps boolean?
---@field color integer? 0xRRGGBB
---@field transparency number?
---@field size number? a TextSize
---@field family string?
---@field mark integer? the colour behind it
---@field stroke integer? the colour around it
---@field thickness number? of that

---@class GuiRun
---@field text string
---@field style GuiStyle

local ESCAPES = { lt = "<", gt = ">", amp = "&", quot = '"', apos = "'" }
-- stylua: ignore
local WEIGHTS = {
  thin = 100, extralight = 200, light = 300, regular = 400, medium = 500, semibold = 600, bold = 700, extrabold = 800,
  heavy = 900,
}

---@param text string?
---@param least number
---@param most number
---@return number?
local function numberIn(text, least, most)
  local number = tonumber(text or "")
  return number and math.max(least, math.min(number, most))
end

---@param text string?
---@return integer?
local function colorIn(text)
  local hex = (text or ""):match("^#(%x%x%x%x%x%x)$")
  if hex then return tonumber(hex, 16) end
  local red, green, blue = (text or ""):match("^rgb%( ?(%d%d?%d?) ?, ?(%d%d?%d?) ?, ?(%d%d?%d?) ?%)$")
  return red and math.min(red + 0, 255) << 16 | math.min(green + 0, 255) << 8 | math.min(blue + 0, 255)
end

---@param flag string
---@param value any
---@return fun(): GuiStyle
local function plain(flag, value)
  return function()
    return { [flag] = value }
  end
end

---What each tag adds to the style, given its attributes.
---@type table<string, fun(given: table<string, string>): GuiStyle>
local TAGS = {
  b = plain("weight", 700),
  i = plain("italic", true),
  u = plain("underline", true),
  s = plain("strike", true),
  uc = plain("upper", true),
  uppercase = plain("upper", true),
  sc = plain("smallCaps", true),
  smallcaps = plain("smallCaps", true),
  mark = function(given)
    return { mark = colorIn(given.color) or 0xFFFF00 }
  end,
  stroke = function(given)
    return { stroke = colorIn(given.color) or 0, thickness = numberIn(given.thickness or given.th, 0, 100) or 1 }
  end,
  font = function(given)
    local weight = WEIGHTS[(given.weight or ""):lower()] or numberIn(given.weight, 100, 900)
    return {
      color = colorIn(given.color),
      size = numberIn(given.size, 1, 100),
      transparency = numberIn(given.transparency, 0, 1),
      family = given.face or given.family,
      weight = weight and math.floor(weight),
    }
  end,
}

---@param outer GuiStyle
---@param name string
---@param attributes string
---@return GuiStyle
local function styleInside(outer, name, attributes)
  local given = {}
  for key, _, value in attributes:gmatch("%s(%a+) ?= ?([\"'])(.-)%2") do
    given[key:lower()] = value
  end
  local style = TAGS[name](given)
  for key, value in pairs(outer) do
    if style[key] == nil then style[key] = value end
  end
  return style
end

---@param text string
---@return GuiRun[]? runs nil if a tag is unknown or unbalanced, and then the text is shown as it is
local function parse(text)
  local runs, open, at = {}, { { style = {} } }, 1
  local function add(words)
    local style = open[#open].style
    if style.upper then words = words:upper() end
    if words ~= "" then runs[#runs + 1] = { text = words, style = style } end
  end
  while true do
    local first = text:find("<", at, true)
    add((text:sub(at, first and first - 1):gsub("&(%a+);", ESCAPES)))
    if not first then return #open == 1 and runs or nil end
    local isComment = text:sub(first, first + 3) == "<!--"
    local _, last = text:find(isComment and "-->" or ">", first, true)
    if not last then return nil end
    local slash, name, attributes = text:sub(first + 1, last - 1):match("^(/?)(%a*)(.*)$")
    name, at = name:lower(), last + 1
    if name == "br" then
      add("\n")
    elseif slash == "/" and name == open[#open].name then
      table.remove(open)
    elseif slash == "" and TAGS[name] then
      open[#open + 1] = { name = name, style = styleInside(open[#open].style, name, attributes) }
    elseif not isComment then
      return nil
    end
  end
end

return { parse = parse }
