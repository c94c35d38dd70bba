-- The cases of luau_library_spec.lua. Those in `portable` also pass in Luau itself.
local portable, here = {}, {}

local function same(got, wanted)
	if got ~= wanted then error(`wanted {wanted}, got {got}`, 2) end
end

local function joined(...)
	local values = table.pack(...)
	for i = 1, values.n do values[i] = tostring(values[i]) end
	return table.concat(values, " ")
end

local function fails(text, work, ...)
	local ok, message = pcall(work, ...)
	if ok or not message:find(text, 1, true) then error(`wanted "{text}", got {message}`, 2) end
end

portable["refuses every write to a frozen table"] = function()
	local t = table.freeze({ 3, 1, 2, name = "a" })
	for _, key in { 1, 4, "name", "other" } do
		fails("readonly", function() t[key] = 0 end)
		fails("readonly", rawset, t, key, 0)
	end
	for _, change in { table.remove, table.sort, table.clear } do fails("readonly", change, t) end
	fails("readonly", table.insert, t, 4)
	fails("readonly", table.move, { 9 }, 1, 1, 1, t)
	fails("readonly", setmetatable, t, {})
	fails("already frozen", table.freeze, t)
	fails("protected metatable", table.freeze, setmetatable({}, { __metatable = false }))
	same(joined(t.name, getmetatable(t), unpack(t)), "a nil 3 1 2")
end

portable["reads a frozen table as it read before"] = function()
	local function readings(t)
		local keys = {}
		for key in t do table.insert(keys, `in {key}`) end
		for key in pairs(t) do table.insert(keys, `pairs {key}`) end
		for key in next, t do table.insert(keys, `next {key}`) end
		for key in ipairs(t) do table.insert(keys, `ipairs {key}`) end
		table.foreach(table.clone(t), function(key, value) table.insert(keys, `{key}={value}`) end)
		table.sort(keys)
		local moved = table.move(t, 1, #t, 1, {})
		local found = joined(#t, rawlen(t), table.maxn(t), rawget(t, 2), t.k1, table.find(t, 3), #moved)
		return joined(table.concat(keys), found, table.concat(t), getmetatable(t), table.unpack(t))
	end
	math.randomseed(7)
	for _ = 1, 200 do
		local t = if math.random() < 0.5 then {} else setmetatable({}, { __index = { k1 = "inherited" } })
		for i = 1, math.random(0, 12) do t[i] = math.random(5) end
		for _ = 1, math.random(0, 4) do t[`k{math.random(4)}`] = math.random(5) end
		if math.random() < 0.3 then t.__index = 1 end
		local before = readings(t)
		same(readings(table.freeze(t)), before)
		assert(table.isfrozen(t) and not table.isfrozen(table.clone(t)))
	end
end

portable["keeps the metamethods of frozen classes and objects"] = function()
	local Point = {}
	Point.__index = Point
	function Point.__add(a, b) return table.freeze(setmetatable({ x = a.x + b.x }, Point)) end
	function Point:__tostring() return `({self:get()})` end
	function Point:get() return self.x end
	local early = setmetatable({ x = 1 }, Point)
	table.freeze(Point)
	local sum = early + setmetatable({ x = 2 }, Point)
	same(tostring(sum + sum), "(6)")
	same(getmetatable(table.clone(sum)), Point)

	local written = {}
	local mirror = setmetatable({ own = 1 }, { __index = function(self) return self end, __newindex = written })
	same(table.freeze(mirror).anything, mirror)
	mirror.new = 2
	same(written.new, 2)
	fails("readonly", function() mirror.own = 2 end)
end

portable["passes over metamethods in ipairs and the table functions"] = function()
	local t = setmetatable({ 2, 1 }, { __index = error, __newindex = error, __len = error })
	table.insert(t, 3)
	table.sort(t, function(a, b) return a < b end)
	for index, value in ipairs(t) do same(value, index) end
	same(joined(table.concat(t, 0), unpack(t, 3, 4)), "10203 3 nil")
	table.insert(t, 9, "far")
	same(select("#", table.remove(t, 20)), 0)
end

portable["drops fractions, and returns numbers that do not wrap"] = function()
	same(joined(("abc"):byte(1.9), string.char(65.5), utf8.char(233.2), ("a.b"):find("b", 1.5)), "97 A é 3 3")
	same(joined(#table.create(2.5, 0), string.len(10 / 2), select(2.5, "a", "b")), "2 1 b")
	same(joined(("%d %* %s"):format(2.7, 4 / 2, 6 / 2), ("a"):gsub("a", 10 / 2)), "2 2 3 5 1")
	for _ = 1, 50 do assert(math.abs(math.random(-4.5, 4.5)) <= 4) end
	fails("interval is empty", math.random, 0)
	math.randomseed(1.8e19)
	same(bit32.bnot(0) * bit32.bnot(0), (2 ^ 32 - 1) ^ 2)
	same(tonumber("4294967296") * math.round(2 ^ 32), 2 ^ 64)
	same(joined(tonumber("inf"), tonumber("ff", 16), tonumber(" "), tonumber({}), math.modf(-2.5)), "inf 255 nil nil -2 -0.5")
end

portable["finds an empty match after a full one"] = function()
	same(joined(("ab"):gsub("%a*", "x")), "xx 2")
	local pieces = {}
	for piece in ("a,b"):gmatch("[^,]*") do table.insert(pieces, piece) end
	same(table.concat(pieces, "|"), "a||b|")
end

portable["gives errors their place"] = function()
	assert(select(2, pcall(function() assert(false, "no") end)):find("luau_library.*:%d+: no$"))
	assert(select(2, pcall(function() error(5) end)):find(":%d+: 5$"))
	same(select(2, pcall(error, portable)), portable)
	same(coroutine.wrap(function() return select("#", coroutine.running()) end)(), 1)
end

portable["tells where a thread is"] = function()
	local function inner(_a, _b, ...)
		return debug.traceback("why"), debug.info(1, "nfa")
	end
	local trace, name, found, count, is_variadic = inner()
	assert(trace:find("^why\n[^\n]*luau_library[^\n]*:%d+ function inner\n"), trace)
	same(joined(name, found == inner, count, is_variadic), "inner true 2 true")
	local line = debug.info(1, "l")
	local _, blamed = xpcall(function() error("x") end, function() return debug.info(3, "l") end)
	same(blamed, line + 1)
	same("" .. setmetatable({}, { __concat = function() return debug.info(2, "l") end }), line + 3)
	local thread = coroutine.create(function() coroutine.yield() end)
	coroutine.resume(thread)
	same(debug.info(thread, 1, "l"), line + 4)
	assert(debug.traceback(thread):find(`:{line + 4}\n$`))
	same(joined(debug.info(print, "sl")), "[C] -1")
	same(select("#", debug.info(1e6, "l")), 0)
	fails("invalid option", debug.info, 1, "x")
	fails("duplicate option", debug.info, 1, "ll")
end

portable["has proxies, vectors, noise and bits"] = function()
	local proxy = newproxy(true)
	getmetatable(proxy).__name, getmetatable(proxy).__index = "Vector3", { x = 1 }
	same(joined(type(proxy), typeof(proxy), proxy.x, getmetatable(newproxy())), "userdata userdata 1 nil")
	assert(not pcall(vector.magnitude, proxy))
	local v = vector.clamp(vector.create(3, 9), -vector.one, vector.one * 4)
	same(joined(type(v), vector.magnitude(v), v.x), "vector 5 3")
	same(joined(math.noise(0.5, 0.25, -1.75), math.noise(7.5)), "-0.06662368774414062 0.5")
	same(joined(bit32.countlz(0), bit32.countrz(8), bit32.byteswap(0x01020304)), "32 3 67305985")
	same(os.time({ year = 2000, month = 14, day = 1, hour = 0 }), 980985600)
end

portable["keeps buffers within their bounds"] = function()
	local b = buffer.create(8)
	buffer.writei16(b, 0, -2)
	buffer.writebits(b, 20, 12, 0xABC)
	same(joined(type(b), buffer.readu16(b, 0), buffer.readu32(b, 0), buffer.readbits(b, 24, 8)), "buffer 65534 2881552382 171")
	for _, offset in { -1, 5, 2 ^ 31 - 1, -2 ^ 31 } do
		fails("out of bounds", buffer.readf32, b, offset)
		fails("out of bounds", buffer.writestring, b, offset, "four")
		fails("out of bounds", buffer.fill, b, offset, 0, 4)
		fails("out of bounds", buffer.copy, b, 0, b, offset, 4)
	end
	fails("out of bounds", buffer.readbits, b, 60, 5)
	local text = ("0123456"):rep(30000)
	for _, shift in { 3, -3 } do
		local long, to, from = buffer.fromstring(text), math.max(shift, 0), math.max(-shift, 0)
		buffer.copy(long, to, long, from, #text - 3)
		assert(buffer.readstring(long, to, #text - 3) == text:sub(from + 1, from + #text - 3))
	end
end

here["gives frozen tables to the API"] = function()
	local freeze, part = table.freeze, Instance.new("Part", workspace)
	same(game:GetService("HttpService"):JSONEncode(freeze({ list = freeze({ 1, 2 }) })), '{"list":[1,2]}')
	local params = RaycastParams.new()
	params.FilterDescendantsInstances = freeze({ part })
	same(params.FilterDescendantsInstances[1], part)
	workspace:BulkMoveTo(freeze({ part }), freeze({ CFrame.new(0, 9, 0) }))
	same(part.Position.Y, 9)
	local echo = Instance.new("BindableFunction")
	echo.OnInvoke = function(t) return t.inner[2], (next((next(t.keys)))) end
	same(joined(echo:Invoke(freeze({ inner = freeze({ 1, 2 }), keys = { [freeze({ k = 1 })] = 1 } }))), "2 k")
	fails("readonly", Random.new().Shuffle, Random.new(), freeze({ 1, 2 }))
end

local chunk = debug.info(1, "f")

here["hands out none of the host's functions"] = function()
	same(chunk, nil)
	local _, caught = xpcall(function() return Vector3.one.Missing end, function() return debug.info(2, "f") end)
	same(caught, nil)
	assert(not debug.traceback():find("runtime/") and not debug.traceback():find("0x"))
	local function descend(depth) return if depth == 0 then debug.traceback() else descend(depth - 1) end
	same(select(2, descend(5000):gsub("\n", "")), 200)
	same(select(2, xpcall(error, debug.traceback, here)), here)
end

here["has clocks that follow the world's"] = function()
	local start, date = os.clock(), os.time()
	assert(start > 86400, "a cooldown that began at 0 would not have ended")
	task.wait(100)
	assert(math.abs(os.clock() - start - 100) < 0.1 and math.abs(os.time() - date - 100) <= 1)
	same(os.date("!%c"), os.date("!%c", tick()))
	start = os.clock()
	repeat until os.clock() > start + 0.001
end

here["splits and normalizes text"] = function()
	local text, pieces = "e\u{301}\u{1F1EB}\u{1F1F7}\u{1F1EE}\u{1F1F9}!", {}
	for first, last in utf8.graphemes(text) do table.insert(pieces, `{first}-{last}`) end
	same(table.concat(pieces, " "), "1-3 4-11 12-19 20-20")
	same(joined(utf8.nfcnormalize("e\u{301}"), utf8.nfdnormalize("\u{E9}"), utf8.nfcnormalize("")), "\u{E9} e\u{301} ")
	fails("not UTF-8", utf8.nfcnormalize, "\255")
	fails("4,096", utf8.nfdnormalize, ("a"):rep(4097))
end

here["refuses sizes that no buffer has"] = function()
	for _, size in { -1, 2 ^ 30 + 1, math.huge } do fails("1 GB", buffer.create, size) end
	for _, offset in { math.huge, -math.huge, 2 ^ 32 } do fails("out of bounds", buffer.fill, buffer.create(1), offset, 0) end
end

return { portable = portable, here = here, G = _G, shared = shared }
