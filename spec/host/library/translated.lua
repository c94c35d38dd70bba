-- Luau's syntax in both dialects, and Luau's meanings in Roblox code.
local harness = ...
local BOTH = { "file.lua", "file.luau" }

local function run(source, name, ...)
  local chunk = harness.compile(source, name)
  assert(type(chunk) == "function", chunk)
  return chunk(...)
end

local function show(...)
  local values = table.pack(...)
  for i = 1, values.n do
    values[i] = math.type(values[i]) and ("%.17g"):format(values[i]) or tostring(values[i])
  end
  return table.concat(values, " ")
end

local function gives(wanted, source, names)
  for _, name in ipairs(names or BOTH) do
    local got = show(run(source, name, 5, 6))
    assert(got == wanted, ("%s: %s\n  gave %s, not %s"):format(name, source, got, wanted))
  end
end

local function roblox_gives(wanted, source)
  gives(wanted, source, { "file.luau" })
end

local function lua_gives(wanted, source)
  gives(wanted, source, { "file.lua" })
end

local function fails(wanted, source, names)
  for _, name in ipairs(names or BOTH) do
    local chunk = harness.compile(source, name)
    local message = type(chunk) == "string" and chunk or select(2, pcall(chunk))
    assert(message == name .. wanted, ("%s\n  said %s"):format(source, message))
  end
end

local function repeated(count, format)
  local pieces = {}
  for i = 1, count do
    pieces[i] = format:gsub("#", i)
  end
  return table.concat(pieces)
end

-- Types
gives("1", "local a: A<B<C>>= 1 return a")
gives("1", "export type T<A = string, B... = ...any> = | { read x: A, [K]: (n: A, B...) -> ...A }? return 1")
gives("1", "type F = <T>(T) -> (T, T) type function Keys(t) return t % 2 end return 1 :: typeof(f(1 .. 2))")
gives("5 6", "@native @[deprecated { use = 'g' }] local function f<T...>(...: T...): T... return ... end return f(...)")
gives("5", "return ... :: any")
gives("1 2", "local b = 0 local a = 1 :: number\n(function() b = 2 end)() return a, b")
roblox_gives("5 8", "local function f(a) return a end return f<<number>>(5), 1 << 3")
gives("5", "local function f(a) return a end f<<T>>() return f < <A<B>, ()> > (5)")
gives("3", "const a, b = 1, 2 const function f() return a + b end return f()")
fails(":1: attempt to assign to const variable 'a'", "const a = 1 a += 1")
fails(":2: type expected near '='", "\nlocal a: = 1")

-- Compound assignment
local TRACE = "local log, t = '', { 10, n = 10 } local function f(s, v) log = log .. s return v end "
gives("tkv 4", TRACE .. "f('t', t)[f('k', 1)] -= f('v', 1) + 5 return log, t[1]")
gives("kv 30", TRACE .. "t[f('k', 'n')] *= f('v', 3) return log, t.n")
gives(
  "11 0",
  "local t = { n = 10 } local old = t ;(function() t.n += (function() t = { n = 0 } "
    .. "return 1 end)() end)() return old.n, t.n"
)
gives("a5", "local s = 'a' s ..= ... return s")
fails(":2: attempt to index a nil value", "local t = {}\nt.a.b += 1")
fails(":1: attempt to perform arithmetic on a nil value (field 'n')", "local t = { a = {} } t.a.n += 1")
fails(":2: attempt to perform arithmetic on a nil value (field 'n')", "local t = {}\nt.n +=\n1")
fails(":1: syntax error near '+='", "f() += 1")

local SPY = "local log = '' local t = setmetatable({}, { __newindex = function(_, k, v) log ..= `{k}={v} ` end }) "
roblox_gives("a=5 1=6 2=nil ", SPY .. "local i = 1 t.a, t[i], ({ t })[1][i + 1] = ... return log")
roblox_gives("1=3 b=4  2", SPY .. "local i = 1 i, t[i], t.b = 2, 3, 4 return log, i")
lua_gives("b=2 a=1 ", SPY .. "t.a, t.b = 1, 2 return log")
fails(":1: attempt to index a nil value", "local t = {} t.a.x, t.y = 1, 2", { "file.luau" })

-- continue
gives("4", "local n = 0 for i = 1, 3 do if i == 2 then continue end local a = i n += a end return n")
gives("3", "for i = 1, 3 do if i < 3 then continue end return i end")
gives(
  "3 1",
  "local i, n = 0, 0 repeat i += 1 local done = i == 3 if i > 1 then continue end "
    .. "local a = 1 n += a until done return i, n"
)
gives(
  "1 2",
  "local fs = {} for i = 1, 2 do local a = i fs[i] = function() return a end continue end return fs[1](), fs[2]()"
)
fails(
  ":1: 'until' uses the local 'a', but a 'continue' jumps over its declaration",
  "repeat if x then continue end local a until a"
)
fails(":1: 'continue' is outside any loop", "while x do f(function() continue end) end")

-- If-expressions
gives(
  "nil false 5 5",
  "return if true then nil else 1, if false then 1 elseif true then false else 2, "
    .. "if 1 then ... else 0, if nil then 0 else ..."
)
gives("5", "return if true then ... else 0")
gives("2", "local a = 1 local a = if a == 1 then a + 1 else 0 return a")
gives("false", "local a = 1 a = if a == 2 then 3 else if a == 1 then false else 4 return a")
gives("400", "local n = 400 return (" .. repeated(400, "if n == # then # else ") .. "0)")
local resume = coroutine.wrap(
  harness.compile("return `{if coroutine.yield() then coroutine.yield() else 0}` .. coroutine.yield()", "a.luau")
)
resume()
resume(true)
resume(false)
assert(resume(1.0) == "false1")

-- Interpolation, strings and numerals
gives('"{5}` nil é', 'return `"\\{{...}}\\` {nil} \\u{E9}`')
gives("a1b", "return `a{`{({ 1 })[1]}`}b`")
gives("492", "return #`" .. repeated(200, "{#}") .. "`")
gives("1260", "return 1_000 + 0b101 + 0xF_F")
lua_gives("2.0", "return `{4 / 2}`")
roblox_gives("d.", [[return "\d\."]])
fails(":1: '{{' cannot be in backticks; write '\\{' for a brace", "return `{{1}}`")
fails(":1: malformed number near '0b12'", "return 0b12")
fails(":1: unfinished string near '}b'", "return `a{1}b\n`")

-- Iteration
gives("6", "local n = 0 for _, v in { 1, 2, x = 3 } do n += v end return n")
gives("7", "for v in setmetatable({}, { __iter = function() return next, { [7] = 1 } end }) do return v end")
gives("1", "local function pairs(t) return t end for k in pairs({ 0 }) do return k end")
roblox_gives("true", "for k in { [2 ^ 40] = 1 } do return k * k == 2 ^ 80 end")
roblox_gives(
  "true",
  "for i in ipairs({ 1, 2 }) do local p = i for _ = 1, 70 do p *= i end if p > 2 ^ 64 then return true end end"
)
gives(
  "x",
  "local stock = ipairs local function f() for i in ipairs() do local j = i return j end "
    .. "end function ipairs() return { x = 1 } end local key = f() ipairs = stock return key"
)
gives("9", "for v in setmetatable({ 1 }, { __call = function() return 9 end }) do return v end")
lua_gives(
  "true",
  "local closed for _ in next, {}, nil, setmetatable({}, { __close = function() closed = true "
    .. "end }) do end return closed"
)
fails(":1: attempt to iterate over a nil value", "for _ in nil do end", { "file.luau" })

-- The keys from 1 on come first and in order, however the table stores them. Each other key comes once.
local KEYS = "local keys = {} for k in LOOP do keys[#keys + 1] = k BODY end return keys"
math.randomseed(17)
for _ = 1, 500 do
  local entries, listed = { "x = 0", "[0] = 0", "[-1] = 0", "[1.5] = 0" }, math.random(0, 20)
  for key = 1, listed + math.random(0, 4) do
    table.insert(entries, math.random(#entries), ("[%d] = 0"):format(key > listed and key + 1 or key))
  end
  local body = ({ "", "t[k] = nil", "t[k] = 1" })[math.random(3)]
  local made = (body == "" and "table.freeze" or "") .. "({" .. table.concat(entries, ", ") .. "})"
  local source = "local t = " .. made .. KEYS:gsub("%u+", { LOOP = "t", BODY = body })
  for _, name in ipairs(BOTH) do
    local keys, seen = run(source, name), {}
    assert(#keys == #entries, source)
    for place, key in ipairs(keys) do
      assert(not seen[key] and (place > listed or key == place), source)
      seen[key] = true
    end
  end
end
lua_gives("integer", "for k in { 0 } do return math.type(k) end")
gives("5", "local t = { 0 } for k in t do if k < 5 then t[k + 1] = 0 end end return #t")

-- Names
gives(
  "10",
  "local continue, type, export, const = 1, 2, 3, 4 continue = continue type += 0 "
    .. "return continue + type + export + const"
)
gives(
  "7 7",
  "local goto = { n = 2 } function goto:goto(a) return self.n + a end return goto:goto(5), goto.goto(goto, 5)"
)
gives("a1 1", "local _luau_join, next, tostring = 1 for _, v in { 1 } do return `a{v}`, _luau_join end")
roblox_gives("1 number", "local _ENV = 1 return _ENV, type(_ENV)")
lua_gives("1", "local _ENV = { a = { 1 } } for _, v in a do return v end")

-- Lua 5.4 keeps its meanings.
lua_gives("1", "local a = 1 goto continue a = a ::continue:: ::other:: return a")
lua_gives("4 0 2.0", "local a <const>, b = 1, 3 return a << b >> (1), math.mininteger * 2, 4 / 2 .. ''")
lua_gives("1", "local function f(n) if n == 0 then return 1 end return f(n - 1) end return f(1e6)")

-- Lines
fails(":6: here", "type T = {\r\n a: number,\r x\n: T }\nlocal a = `\\z\n{1}` error('here')")
fails(
  ":3: blamed",
  "local function f() error('blamed', 2) end\nlocal function g()\nreturn f() end\ng()",
  { "file.luau" }
)
fails(":2: attempt to concatenate string with nil", "local a\nreturn 1 .. 'a' .. 'b' .. a", { "file.luau" })
fails(":1: attempt to perform arithmetic (mod) on string and number", "return 'a' % 2", { "file.luau" })

-- Numbers
roblox_gives(
  "0.30000000000000004 1e+21 1e-07 0.000001 -0 nan -inf",
  "return `{0.1 + 0.2} {1e21} {1e-7} {1e-6} {-0} {0 / 0} {-1 / 0}`"
)
roblox_gives(
  "nan inf nan 0 0 inf",
  "local t = {} return `{5 % 0} {5 // 0} {5 % (1 / 0)} {-4 % 2} {1 % 0.1} {#'a' // #t}`"
)
roblox_gives("18446744073709552000 9007199254740992", "return `{0xFFFFFFFFFFFFFFFF} {9007199254740993}`")
roblox_gives("true", "local a, b = 0, 1 for _ = 1, 100 do a, b = b, a + b end return a > 2 ^ 64")
roblox_gives("true", "for i = 3, 3 do local p = i for _ = 1, 50 do p *= i end return p > 2 ^ 64 end")
roblox_gives("x", "for i = 1, 1 do local j = i i = 'x' j = i return j end")
roblox_gives(
  "0 3",
  "local a, b = 0, 0 for _ = 1, 2, 0 do a += 1 end for _ = 2, 1, 0 do b += 1 if b == 3 then break end end return a, b"
)
roblox_gives(
  "m number",
  "local t = setmetatable({}, { __mod = function() return 'm' end, __concat = type }) return t % 2, 1 .. t"
)
roblox_gives("612", "return #(" .. repeated(240, "# .. ") .. "'')")

math.randomseed(17)
local spell = harness.compile("return '' .. ...", "file.luau")
for i = 1, 20000 do
  local number = i % 2 == 0 and string.unpack("d", string.pack("j", math.random(0)))
    or math.random(1e9) / 10 ^ math.random(0, 9)
  local text = spell(number)
  local digits = #text:gsub("e.*", ""):gsub("%D", ""):match("^0*(.-)0*$")
  assert(number ~= number or tonumber(text .. (text:find("[.e]") and "" or ".0")) == number, text)
  assert(number ~= number or digits < 2 or tonumber(("%." .. digits - 2 .. "e"):format(number)) ~= number, text)
end

-- Whichever numbers stay integers inside, a program gives what it would if all were floats.
local function pick(list)
  return list[math.random(#list)]
end

---Returns the same expression twice: as Roblox code, and as Lua that has only floats.
local function expression(depth)
  if depth == 0 then
    local leaf = pick({ "a", "b", "c", "i", "0", "1", "2", "7", "1000", "2147483647", "0.5" })
    return leaf, leaf:find("^%d+$") and leaf .. ".0" or leaf
  end
  local sign = pick({ "+", "-", "*", "//", "%" })
  local left, float_left = expression(math.random(0, depth - 1))
  local right, float_right = expression(math.random(0, depth - 1))
  local floats = sign == "%" and ("mod(%s, %s)"):format(float_left, float_right)
    or ("(%s %s %s)"):format(float_left, sign, float_right)
  return ("(%s %s %s)"):format(left, sign, right), floats
end

for _ = 1, 2000 do
  local roblox = "local a, b, c = 1, 2, 3 for i = 1, 70 do "
  local floats = "local function mod(x, y) return x - x // y * y end local a, b, c = 1.0, 2.0, 3.0 for i = 1.0, 70 do "
  for _ = 1, math.random(3) do
    local target, value, float_value = pick({ "a = ", "b = ", "c = " }), expression(math.random(0, 2))
    roblox, floats = roblox .. target .. value .. " ", floats .. target .. float_value .. " "
  end
  local wanted = show(run(floats .. "end return a, b, c")):gsub("%-nan", "nan")
  assert(show(run(roblox .. "end return a, b, c", "file.luau")):gsub("%-nan", "nan") == wanted, roblox)
end

-- Luau allows 200 locals, whatever the loops and the translation need.
local WORK =
  "local t = { { n = 0 } } for _, u in t do for i = 1, 2 do t[i - i + 1].n += v1 + v196 end end return tonumber(t[1].n)"
gives("394", repeated(196, "local v# = # ") .. WORK)
gives("394", "while true do " .. repeated(196, "local v#: number = # ") .. WORK .. " end")
gives(
  "394",
  "return (function() local "
    .. repeated(195, "v#, ")
    .. "v196 = "
    .. repeated(195, "#, ")
    .. "196 "
    .. WORK
    .. " end)()"
)
gives(
  "3",
  repeated(199, "local function f#() return # end ") .. "local a a = 1 a += f2() return (function() return a end)()"
)
gives(
  "20100",
  repeated(200, "local v# = # ") .. "return (function() return `{0" .. repeated(200, " + v#") .. "}` end)()"
)
fails(":1: too many local variables (limit is 200) near '='", repeated(201, "local v# = # "))
gives("1", ("while true do if false then continue end "):rep(150) .. "do return 1 end " .. ("end "):rep(150))
fails(":1: the code is nested too deeply", "type T = " .. ("{"):rep(100000))
fails(":1: the code is nested too deeply", "return " .. ("`{"):rep(100000))
