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

function module.keys_of_levels(): string
	local levels, keys = { [1] = 0, [2] = 0, [3] = 0, [4] = 0 }, ""
	for _, each in { levels, table.freeze(table.clone(levels)) } do
		for key in pairs(each) do
			keys ..= key
		end
		for key in next, each do
			keys ..= key
		end
	end
	return keys
end

function module.square_changes(cash: IntValue, squares: { number })
	cash.Changed:Connect(function(value)
		table.insert(squares, value * value)
	end)
	local value = cash.Changed:Wait()
	table.insert(squares, value * value)
end

return module
