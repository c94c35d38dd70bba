local harness = ...
local compile = harness.compile

local function refused(source, wanted)
  local message = compile(source)
  assert(type(message) == "string", "compiled: " .. source:sub(1, 80))
  assert(message:find(wanted), message .. "\n  does not match " .. wanted)
  return message
end

for _, preamble in ipairs({ "\n", "\r\n", "\r", "\u{FEFF}\r\n", "#!/usr/bin/env blockyard\n", "\u{FEFF}#!x\r\n" }) do
  assert(compile(preamble .. "return 'ñ', ...")(2) == "ñ")
  assert(select(2, pcall(compile(preamble .. "error('here')"))) == "file.lua:2: here")
end
assert(compile("")() == nil and compile("#!only")() == nil)

refused("\xFF\xFEx\0=\0001\0", "^file.lua:1: .*UTF%-16")
refused("\0x\0=\0001", "^file.lua:1: .*UTF%-16")
refused(harness.string.dump(function() end), "^file.lua:1: .*only source")
refused("\nreturn " .. ("("):rep(100000), "^file.lua:2: ")
refused((" "):rep((16 << 20) + 1), "limit of 16 MB")
refused(("goto a "):rep(5001) .. "::a::", "more than 5000 goto")
refused("return a" .. (".b"):rep(101), "more than 100 fields")
refused("return ((a" .. ("[1]"):rep(60) .. ")" .. (".b"):rep(60) .. ")", "more than 100 fields")
assert(type(compile(("a.b[c.d].e = f(g.h).i\n"):rep(500))) == "function")
assert(type(compile("return {" .. ("[1] = a.b, "):rep(500) .. "}")) == "function")

local name = ("folder: 1/"):rep(9) .. "a.lua"
assert(compile("\n\n)", name) == name .. ":3: unexpected symbol near ')'")

refused("x = 1 'C stack overflow'", "unexpected symbol")

-- Pasted spaces and invisible characters are spaces in code, and stay as they are in strings.
local BLANKS = { "\u{A0}", "\u{2009}", "\u{3000}", "\u{2028}", "\u{200B}", "\u{FEFF}", "\u{AD}", "\u{200E}" }
for _, blank in ipairs(BLANKS) do
  local source = ("@ local t@=@{@[@1@<@2@]@=@'@'@}@\nreturn @t[@1 < 2]@"):gsub("@", blank)
  assert(compile(source)() == blank)
  assert(compile((("local @n@:@number@=@1 @n@+=@1 @return @n"):gsub("@", blank)))() == 2)
end
assert(compile("return\u{A0}1")() == 1)
for source, wanted in pairs({
  ["local a\u{200B}b = 1"] = "invisible character %(U%+200B%)",
  ["\nprint(“hi”)"] = '^file.lua:2: “ %(U%+201C%) .* type " instead',
  ["x = 2 − 1"] = "type %- instead",
  ["– note: this"] = "type %- or %-%- instead",
  ["f（1）"] = "type %( instead",
  ["return …"] = "type %.%.%. instead",
  ["local größe = 1"] = "ö %(U%+00F6%) can only be in a string",
  ["x =\xA01"] = "not UTF%-8",
}) do
  refused(source, wanted)
end

-- Any bytes at all either compile or get a message with a place.
local PIECES = {
  "[",
  "]",
  "=",
  "-",
  "'",
  '"',
  "\\",
  "\r",
  "\n",
  ":",
  ".",
  "a",
  "1",
  " ",
  "(",
  ")",
  "\0",
  "if",
  "+",
  "\u{A0}",
  "\u{200B}",
  "\xC2",
  "<",
}
math.randomseed(3)
for _ = 1, 5000 do
  local source = ""
  for _ = 1, math.random(12) do
    source = source .. PIECES[math.random(#PIECES)]
  end
  local result = compile(source)
  assert(type(result) == "function" or result:find("^file.lua:%d+: "), source)
end

-- A key that is any mix of comparisons finds what the same value in a local would, with the table an upvalue.
local function key(depth)
  local forms = { "%s < 2", "(%s)", "not (%s)", "%s and %s", "%s or %s", "(%s) ~= (%s)", "t[%s]", "f(%s)" }
  local leaves = { "true", "false", "nil", "x", "x < 2", "x >= 2", "1 == 1", "x << 1", "({ x > 0 })[1]", "'<]'" }
  if depth == 0 then return leaves[math.random(#leaves)] end
  local form = forms[math.random(#forms)]
  return form:format(form == forms[1] and "x" or key(depth - 1), key(math.random(depth) - 1))
end
for _ = 1, 2000 do
  local text = key(math.random(0, 3))
  local source = [[local t, x, f = { [true] = "yes", [false] = "no" }, ...
    local function get() return t[KEY] end
    local key = KEY
    return get() == t[key] ]]
  assert(
    compile((source:gsub("KEY", text)))(math.random(3), function(...)
      return ...
    end),
    text
  )
end
assert(compile("local t = {} ;(function() t[1 < 2 --[[ ]] ] = { [2 > 1] = 7 } end)() return t[true][true]")() == 7)
assert(
  compile("local t = { [true] = 7 } return (function() return t[1 ~= function() return t and t end] end)()")() == 7
)
refused("return t[a < b, c]", "^file.lua:1: '%]' expected near ','")
