-- Ordinary programs, as a Roblox developer writes them. programs.lua has the same ones, written for Lua 5.4.

type Enemy = { x: number, y: number, speed: number, health: number, isStunned: boolean }

local function creatures(): number
	local enemies: { Enemy } = {}
	for i = 1, 300 do
		table.insert(enemies, { x = i * 1.5, y = -i, speed = 4 + i % 5, health = 100, isStunned = i % 11 == 0 })
	end
	local hits = 0
	for _ = 1, 600 do
		for _, enemy in enemies do
			if enemy.isStunned then continue end
			local distance = math.sqrt(enemy.x * enemy.x + enemy.y * enemy.y)
			local pace = if enemy.health < 50 then enemy.speed / 2 else enemy.speed
			if distance > 3 then
				enemy.x -= enemy.x / distance * pace / 60
				enemy.y -= enemy.y / distance * pace / 60
			else
				enemy.health -= 1
				hits += 1
			end
		end
	end
	return hits
end

local function shop(): number
	local prices = { sword = 120, shield = 85, potion = 12, rope = 7, torch = 3 }
	local letters = 0
	for round = 1, 15000 do
		local lines, total = {}, 0
		for name, price in prices do
			local count = round % 4 + 1
			total += price * count
			table.insert(lines, `{count} x {name} at {price}`)
		end
		local receipt = "Order " .. round .. ": " .. table.concat(lines, ", ")
		receipt ..= " = " .. total
		letters += #receipt
	end
	return letters
end

local function paths(): number
	local size, total = 60, 0
	local walls = {}
	for y = 1, size do
		walls[y] = {}
		for x = 1, size do
			walls[y][x] = (x * 7 + y * 13) % 10 < 2
		end
	end
	local ways = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
	for start = 1, 20 do
		local steps, queue, head = { [start * size + 1] = 0 }, { { x = 1, y = start } }, 1
		while head <= #queue do
			local cell = queue[head]
			head += 1
			for _, way in ways do
				local x, y = cell.x + way[1], cell.y + way[2]
				if x < 1 or x > size or y < 1 or y > size or walls[y][x] or steps[y * size + x] then continue end
				steps[y * size + x] = steps[cell.y * size + cell.x] + 1
				total += steps[y * size + x]
				table.insert(queue, { x = x, y = y })
			end
		end
	end
	return total
end

local Signal = {}
Signal.__index = Signal

function Signal.new()
	return setmetatable({ handlers = {}, fired = 0 }, Signal)
end

function Signal:Connect(handler: (...any) -> ())
	table.insert(self.handlers, handler)
end

function Signal:Fire(...: any)
	self.fired += 1
	for _, handler in self.handlers do
		handler(...)
	end
end

local function events(): number
	local stats = { coins = 0, best = 0 }
	for _ = 1, 1000 do
		local scored = Signal.new()
		scored:Connect(function(points: number)
			stats.coins += points
		end)
		scored:Connect(function(points: number, isBonus: boolean)
			stats.best = math.max(stats.best, if isBonus then points * 2 else points)
		end)
		for points = 1, 100 do
			scored:Fire(points, points % 10 == 0)
		end
	end
	return stats.coins + stats.best
end

local function ranking(): number
	local seed, players = 42, {}
	for i = 1, 20000 do
		seed = seed * 16807 % 2147483647
		players[i] = { name = "Player" .. i, score = seed % 100000 }
	end
	table.sort(players, function(a, b)
		return if a.score == b.score then a.name < b.name else a.score > b.score
	end)
	local total = 0
	for rank, player in players do
		total += player.score // rank
	end
	return total
end

local function words(): number
	local text = string.rep("the quick brown fox jumps over the lazy dog and runs far away ", 200)
	local total = 0
	for _ = 1, 30 do
		local counts: { [string]: number } = {}
		for word in text:gmatch("%a+") do
			local key = word:sub(1, 1):upper() .. word:sub(2)
			counts[key] = (counts[key] or 0) + 1
		end
		for word, count in counts do
			total += #word * count
		end
	end
	return total
end

return { creatures = creatures, shop = shop, paths = paths, events = events, ranking = ranking, words = words }
