-- Roblox code for luau_spec.lua.
local module = { G = _G, shared = shared }

function module.describe(n: number): string
	return "Room" .. n / 2 .. ` {0.1 + 0.2} {n % 0} {n ^ 21} {("hello"):sub(1, n / 4)}`
end

function module.wait_twice(): string
	local waits, box = 0, { text = "" }
	local function pause(): number
		task.wait()
		waits += 1
		return waits
	end
	box.text ..= `{pause()} {if waits > 0 then pause() else nil}`
	return box.text
end

return module
