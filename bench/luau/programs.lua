-- The programs of programs.luau, written for Lua 5.4.

---@return integer
local function creatures()
  local enemies = {}
  for i = 1, 300 do
    table.insert(enemies, { x = i * 1.5, y = -i, speed = 4 + i % 5, health = 100, isStunned = i % 11 == 0 })
  end
  local hits = 0
  for _ = 1, 600 do
    for _, enemy in ipairs(enemies) do
      if enemy.isStunned then goto continue end
      local distance = math.sqrt(enemy.x * enemy.x + enemy.y * enemy.y)
      local pace = enemy.health < 50 and enemy.speed / 2 or enemy.speed
      if distance > 3 then
        enemy.x = enemy.x - enemy.x / distance * pace / 60
        enemy.y = enemy.y - enemy.y / distance * pace / 60
      else
        enemy.health = enemy.health - 1
        hits = hits + 1
      end
      ::continue::
    end
  end
  return hits
end

---@return integer
local function shop()
  local prices = { sword = 120, shield = 85, potion = 12, rope = 7, torch = 3 }
  local letters = 0
  for round = 1, 15000 do
    local lines, total = {}, 0
    for name, price in pairs(prices) do
      local count = round % 4 + 1
      total = total + price * count
      table.insert(lines, count .. " x " .. name .. " at " .. price)
    end
    local receipt = "Order " .. round .. ": " .. table.concat(lines, ", ")
    receipt = receipt .. " = " .. total
    letters = letters + #receipt
  end
  return letters
end

---@return integer
local function paths()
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
      head = head + 1
      for _, way in ipairs(ways) do
        local x, y = cell.x + way[1], cell.y + way[2]
        if x < 1 or x > size or y < 1 or y > size or walls[y][x] or steps[y * size + x] then goto continue end
        steps[y * size + x] = steps[cell.y * size + cell.x] + 1
        total = total + steps[y * size + x]
        table.insert(queue, { x = x, y = y })
        ::continue::
      end
    end
  end
  return total
end

local Signal = {}
Signal.__index = Signal

---@return table
function Signal.new()
  return setmetatable({ handlers = {}, fired = 0 }, Signal)
end

---@param handler function
function Signal:Connect(handler)
  table.insert(self.handlers, handler)
end

---@param ... any
function Signal:Fire(...)
  self.fired = self.fired + 1
  for _, handler in ipairs(self.handlers) do
    handler(...)
  end
end

---@return integer
local function events()
  local stats = { coins = 0, best = 0 }
  for _ = 1, 1000 do
    local scored = Signal.new()
    scored:Connect(function(points)
      stats.coins = stats.coins + points
    end)
    scored:Connect(function(points, isBonus)
      stats.best = math.max(stats.best, isBonus and points * 2 or points)
    end)
    for points = 1, 100 do
      scored:Fire(points, points % 10 == 0)
    end
  end
  return stats.coins + stats.best
end

---@return integer
local function ranking()
  local seed, players = 42, {}
  for i = 1, 20000 do
    seed = seed * 16807 % 2147483647
    players[i] = { name = "Player" .. i, score = seed % 100000 }
  end
  table.sort(players, function(a, b)
    if a.score == b.score then return a.name < b.name end
    return a.score > b.score
  end)
  local total = 0
  for rank, player in ipairs(players) do
    total = total + player.score // rank
  end
  return total
end

---@return integer
local function words()
  local text = string.rep("the quick brown fox jumps over the lazy dog and runs far away ", 200)
  local total = 0
  for _ = 1, 30 do
    local counts = {}
    for word in text:gmatch("%a+") do
      local key = word:sub(1, 1):upper() .. word:sub(2)
      counts[key] = (counts[key] or 0) + 1
    end
    for word, count in pairs(counts) do
      total = total + #word * count
    end
  end
  return total
end

return { creatures = creatures, shop = shop, paths = paths, events = events, ranking = ranking, words = words }
