-- DataStores with as many keys as the argument says. Each write has a thread of its own, as each player's would.
local common = require("../growth/common")

local count = math.tointeger(tonumber((...))) --[[@as integer]]
local service = game:GetService("DataStoreService")
local saves, scores = service:GetDataStore("Saves"), service:GetOrderedDataStore("Scores")
local QUERIES = 200

---@param index integer
---@return integer score from 0 to one less than the count, and no other index's
local function score_of(index)
  return index * 7919 % count
end

common.time("write", count * 2, function()
  for index = 1, count do
    task.spawn(saves.SetAsync, saves, "player" .. index, { coins = index, bag = { "sword", "rope" } })
    task.spawn(scores.SetAsync, scores, "player" .. index, score_of(index))
    if index % 200 == 0 then task.wait() end
  end
end)

common.time("read", count, function()
  for index = 1, count do
    assert(saves:GetAsync("player" .. score_of(index) + 1).coins == score_of(index) + 1)
  end
end)

common.time("top", QUERIES, function()
  for index = 1, QUERIES do
    scores:SetAsync("player" .. index, count + index)
    assert(scores:GetSortedAsync(false, 10):GetCurrentPage()[1].value == count + index)
  end
end)

common.time("list", count, function()
  local pages = saves:ListKeysAsync()
  local listed = #pages:GetCurrentPage()
  while not pages.IsFinished do
    pages:AdvanceToNextPageAsync()
    listed = listed + #pages:GetCurrentPage()
  end
  assert(listed == count)
end)
