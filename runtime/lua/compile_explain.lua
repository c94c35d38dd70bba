-- Explains a syntax error that comes from writing Luau, or from a character that only looks like one of Lua's.
-- Each rule matches only tokens that Lua never accepts.

---@class SourceToken
---@field kind "end"|"word"|"number"|"string"|"label"|"symbol"|"foreign" a foreign token is one character beyond ASCII
---@field text string empty for a string
---@field line integer
---@field offset integer in bytes, from no fixed place
---@field invisible boolean? whether a foreign character shows as nothing
---@field normal string? a foreign character in Unicode's form NFKC

---@param words string separated by spaces
---@return table<string, true>
local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do
    set[word] = true
  end
  return set
end

local EXPECTS_EXPRESSION =
  set_of("= ( [ { , + - * / // % ^ .. == ~= < <= >= and or not return in if elseif while until")
local ARITHMETIC = set_of("+ - * / // % ^ ..")
local ENDS_STATEMENT = set_of("end else elseif until ;")
local EXPECTS_NAME = set_of("goto local . > #")
local OPENS_ARGUMENTS = set_of("( {")
local BASIC_TYPES = set_of("number string boolean any")

local LOOK_ALIKES = {
  ["“”„‟″«»"] = '"',
  ["‘’‚‛′´"] = "'",
  ["−‐‑"] = "-",
  ["–—―"] = "- or --",
  ["×∗"] = "*",
  ["÷⁄∕"] = "/",
  ["≠"] = "~=",
  ["≤"] = "<=",
  ["≥"] = ">=",
  ["˜∼"] = "~",
}

---Unicode itself knows the wide forms and the ellipsis.
---@param token SourceToken
---@return string? ascii what the character stands for
local function find_meant(token)
  for characters, meant in pairs(LOOK_ALIKES) do
    if characters:find(token.text, 1, true) then return meant end
  end
  return token.normal and token.normal:match("^[\1-\127]+$")
end

---@param token SourceToken
---@return string
local function explain_character(token)
  if not utf8.len(token.text) then return "this line holds a byte that is not UTF-8; save the file as UTF-8" end
  local code = ("U+%04X"):format(utf8.codepoint(token.text))
  if token.invisible then return ("a word here holds an invisible character (%s); type the word again"):format(code) end
  local meant = find_meant(token)
  if meant then return ("%s (%s) only looks like Lua; type %s instead"):format(token.text, code, meant) end
  return ("%s (%s) can only be in a string or a comment; names take A to Z, digits and _"):format(token.text, code)
end

---In Lua a colon starts a method's name, and its arguments follow. Without a space, it is a call that lacks them.
---@param colon SourceToken
---@param name SourceToken
---@param after SourceToken
---@return boolean
local function is_annotation(colon, name, after)
  if name.kind ~= "word" then return OPENS_ARGUMENTS[name.text] end
  if after.kind == "string" or OPENS_ARGUMENTS[after.text] then return false end
  return name.offset > colon.offset + 1 or BASIC_TYPES[name.text]
end

---@param before SourceToken
---@param token SourceToken
---@param second SourceToken the token after `token`
---@param third SourceToken
---@return string?
local function explain(before, token, second, third)
  local text, in_expression = token.text, EXPECTS_EXPRESSION[before.text]
  if token.kind == "foreign" then
    return explain_character(token)
  elseif ARITHMETIC[text] and second.text == "=" then
    return ("'%s=' is Luau; in Lua, write 'x = x %s y' for 'x %s= y'"):format(text, text, text)
  elseif text == "continue" and ENDS_STATEMENT[second.text] and not in_expression and not EXPECTS_NAME[before.text] then
    return "'continue' is Luau; in Lua, write 'goto continue' and put '::continue::' before the loop's 'end'"
  elseif text == "if" and in_expression then
    return "an if-expression is Luau; in Lua, write 'condition and a or b', or use an if statement"
  elseif text == ":" and is_annotation(token, second, third) then
    return "a type annotation is Luau; in Lua, leave out ': Type', or write '---@type Type' on the line above"
  elseif text == "function" and (second.text == "<" or third.text == "<") then
    return "a generic function is Luau; in Lua, leave out '<T>', or write '---@generic T' on the line above"
  elseif text == "type" and not in_expression and before.text ~= "local" and before.text ~= "." then
    local declares = second.kind == "word" and second.line == token.line and (third.text == "=" or third.text == "<")
    return declares and "a type declaration is Luau; in Lua, write it as a comment: '---@alias Name Type'" or nil
  elseif text == "::" then
    return "a cast with '::' is Luau; in Lua, leave it out, or write '--[[@as Type]]'"
  elseif text == "`" then
    return "a `backtick {string}` is Luau; in Lua, write (\"text %s\"):format(value), or join with '..'"
  elseif token.kind == "number" and text:find("_", 1, true) then
    return "'_' in a number is Luau; in Lua, write 1000 for 1_000"
  elseif token.kind == "number" and text:find("^0[bB].") then
    return 'a binary number is Luau; in Lua, write 0x5 or tonumber("101", 2) for 0b101'
  end
end

return {
  ---@param tokens SourceToken[] the first and the last two are there only as neighbours
  ---@return string? explanation of the first token that a rule matches
  ---@return integer? line
  first = function(tokens)
    for at = 2, #tokens - 2 do
      local explanation = explain(table.unpack(tokens, at - 1, at + 2))
      if explanation then return explanation, tokens[at].line end
    end
  end,
}
