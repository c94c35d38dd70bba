-- How large a text is, and how large it can be. A browser gives the width of each word, and wraps the lines that it
-- draws by the same rule as here. With no browser, widths are estimated.
local host = require("runtime.play.gui.host")
local richText = require("runtime.play.gui.rich_text")
local tree = require("runtime.play.gui.tree")

---@class GuiFont
---@field family string
---@field weight integer
---@field italic boolean

---A word, the spaces before it, and whether it begins a paragraph. Sizes are for a TextSize of 1.
---@class GuiWord
---@field gap number
---@field width number
---@field height number
---@field isFirst boolean?

---@class GuiWords
---@field source string this and the next three are what it was made from
---@field face GuiFont
---@field isRich boolean
---@field base number? the TextSize, if a run has a size of its own
---@field runs GuiRun[]
---@field [integer] GuiWord

---@class GuiText
---@field size number the height of a line, in pixels, before LineHeight
---@field width number
---@field height number
---@field wraps boolean whether any line was too long
---@field fits boolean
---@field box number[] the left, top, width and height that it has to fill

local LARGEST_SIZE = 100
local LEGACY_ZOOM = 1.5 -- Roblox draws its oldest font this much larger
local BYTES_PER_WEIGHT = 50
local SLACK = 0.01 -- of a pixel, for rounding

local text = {}

---@param word string
---@param font GuiFont
---@return number
local function widthOf(word, font)
  if word == "" then return 0 end
  local measured = host.measure(word, font)
  if measured then return measured end
  local count = utf8.len(word) or #word
  if font.family:find("Mono") or font.family:find("Inconsolata") then return count * 0.5 end
  local _, narrow = word:gsub("[ !',.:;Ifijlrt|]", "")
  local _, wide = word:gsub("[A-HJ-Zmw@\227-\244]", "")
  return (count * 0.46 - narrow * 0.23 + wide * 0.14) * (font.weight >= 600 and 1.07 or 1)
end

---@param words GuiWords
---@param run GuiRun
local function addWords(words, run)
  local style, face = run.style, words.face
  local font =
    { family = style.family or face.family, weight = style.weight or face.weight, italic = style.italic or face.italic }
  local zoom = style.size and style.size / words.base or 1
  local space = widthOf(" ", font) * zoom
  for newline, spaces, letters in run.text:gmatch("(\n?)([ \t]*)([^ \t\n]*)") do
    local word = words[#words]
    if newline ~= "" or (spaces ~= "" and word.width > 0) then
      word = { gap = 0, width = 0, height = 0, isFirst = newline ~= "" }
      words[#words + 1] = word
    end
    word.gap = word.gap + #spaces * space
    word.width = word.width + widthOf(letters, font) * zoom
    word.height = math.max(word.height, zoom)
  end
end

---@param source string
---@param isRich boolean
---@return GuiRun[]
function text.runsOf(source, isRich)
  return isRich and richText.parse(source) or { { text = source, style = {} } }
end

---@param node GuiNode
---@return GuiWords
local function wordsOf(node)
  local p, old = node.p, node.words
  local isBox = node.class == "TextBox"
  local source, face, isRich = isBox and p.Text == "" and p.PlaceholderText or p.Text, p.FontFace, p.RichText
  local base = isRich and p.TextSize or nil
  if old and old.source == source and old.face == face and old.isRich == isRich and old.base == base then return old end
  local hasRoom = tree.weigh(node, 1 + #source // BYTES_PER_WEIGHT)
  ---@type GuiWords
  local words = {
    { gap = 0, width = 0, height = 0, isFirst = true },
    source = source,
    face = face,
    isRich = isRich,
    base = base,
    runs = text.runsOf(hasRoom and source or "", isRich and not isBox),
  }
  for _, run in ipairs(words.runs) do
    addWords(words, run)
  end
  node.words = words
  return words
end

---Breaks the words into lines of at most `room`. All is in units of the TextSize.
---@param words GuiWords
---@param room number
---@return number width
---@return number height
---@return boolean wraps
---@return boolean splitsWord
local function flow(words, room)
  local widest, above, line, tallest, wraps, splitsWord = 0, 0, 0, 0, false, false
  for _, word in ipairs(words) do
    local overflows = not word.isFirst and word.width > 0 and line + word.gap + word.width > room
    if word.isFirst or overflows then
      above, line, tallest = above + tallest, 0, 0
    end
    line = line + word.width + (overflows and 0 or word.gap)
    tallest = math.max(tallest, word.height)
    if word.width > room then
      local extra = math.ceil(line / math.max(room, 0.5)) - 1
      above, widest, line, splitsWord = above + extra * tallest, room, line - extra * math.max(room, 0.5), true
    end
    widest, wraps = math.max(widest, math.min(line, room)), wraps or overflows
  end
  return widest, above + tallest, wraps or splitsWord, splitsWord
end

---The largest whole size at which the text fits with no word split.
---@param words GuiWords
---@param width number
---@param height number
---@return integer
local function largestSize(words, width, height)
  local low, high = 1, LARGEST_SIZE
  while low < high do
    local size = (low + high + 1) // 2
    local _, lines, _, splitsWord = flow(words, (width + SLACK) / size)
    if splitsWord or lines * size > height + SLACK then
      high = size - 1
    else
      low = size
    end
  end
  return low
end

---@param node GuiNode a label, a button or a box
---@param box number[] the left, top, width and height inside its padding
---@param room number how wide a line may be
---@return GuiText
function text.fit(node, box, room)
  local p, words, limits = node.p, wordsOf(node), node.with.UITextSizeConstraint
  local size = p.TextScaled and largestSize(words, room, box[4] / p.LineHeight) or p.TextSize
  if limits then size = math.max(limits.p.MinTextSize, math.min(size, limits.p.MaxTextSize), 1) end
  if not p.TextScaled and words.face.family:find("LegacyArial") then size = size * LEGACY_ZOOM end
  local width, height, wraps = flow(words, (p.TextWrapped or p.TextScaled) and (room + SLACK) / size or math.huge)
  width, height = math.ceil(width * size - SLACK), math.ceil(math.max(height, 1) * size * p.LineHeight - SLACK)
  local fits = width < box[3] + 1 and height < box[4] + 1
  return { size = size, width = width, height = height, wraps = wraps, fits = fits, box = box }
end

return text
