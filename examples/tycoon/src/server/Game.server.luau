-- Gives each player a factory with buttons that buy more of it, and saves the cash and what was bought.
local Players = game:GetService("Players")
local saves = game:GetService("DataStoreService"):GetDataStore("Factories")
local Factory = require(script.Parent.Factory)

type Item = { name: string, price: number, build: (factory: Model) -> () }
type Save = { cash: number, bought: { [string]: boolean } }

local SPACING, PER_ROW = 44, 8
local ITEMS: { Item } = {
  { name = "Copper", price = 10, build = function(factory) Factory.addDropper(factory, -8, 3, "Bright orange") end },
  { name = "Polisher", price = 50, build = Factory.addPolisher },
  { name = "Gold", price = 200, build = function(factory) Factory.addDropper(factory, -2, 10, "Gold") end },
}

local owners: { [number]: Player } = {} -- by lot
local closers: { [Player]: () -> () } = {}

local function takeLot(player: Player): (number, Vector3)
  local lot = 0
  while owners[lot] do
    lot += 1
  end
  owners[lot] = player
  return lot, Vector3.new((lot % PER_ROW - (PER_ROW - 1) / 2) * SPACING, 0, -(lot // PER_ROW) * SPACING)
end

local function addButton(factory: Model, index: number, player: Player, save: Save)
  local item, cash = ITEMS[index], player.leaderstats.Cash
  local button = Factory.block(factory, `Buy{item.name}`, Vector3.new(4, 0.6, 4), Vector3.new(index * 9 - 18, 0.3, 2), "Bright red")
  Factory.label(button, `{item.name}: ${item.price}`)
  local function showPrice()
    button.BrickColor = BrickColor.new(if cash.Value >= item.price then "Lime green" else "Bright red")
  end
  local watching = cash.Changed:Connect(showPrice)
  showPrice()
  button.Touched:Connect(function(other: BasePart)
    if other.Parent ~= player.Character or save.bought[item.name] or cash.Value < item.price then return end
    save.bought[item.name] = true
    cash.Value -= item.price
    watching:Disconnect()
    button:Destroy()
    item.build(factory)
  end)
end

Players.PlayerAdded:Connect(function(player: Player)
  local save: Save = saves:GetAsync(player.UserId) or { cash = 0, bought = {} }
  if not player.Parent then return end
  local stats, cash = Instance.new("Folder"), Instance.new("IntValue")
  cash.Name, cash.Value, cash.Parent = "Cash", save.cash, stats
  stats.Name, stats.Parent = "leaderstats", player

  local lot, origin = takeLot(player)
  local factory = Factory.new(player, origin, cash)
  Factory.addDropper(factory, -14, 1, "Dark stone grey")
  for index, item in ITEMS do
    if save.bought[item.name] then item.build(factory) else addButton(factory, index, player, save) end
  end

  local function goHome(character: Model) character:PivotTo(CFrame.new(origin + Vector3.new(0, 4, 10))) end
  player.CharacterAdded:Connect(goHome)
  if player.Character then goHome(player.Character) end

  local function store()
    save.cash = cash.Value
    saves:SetAsync(player.UserId, save)
  end
  closers[player] = function()
    closers[player], owners[lot] = nil, nil
    factory:Destroy()
    store()
  end
  -- A crash then loses only the last few seconds.
  while task.wait(10) and closers[player] do
    store()
  end
end)

Players.PlayerRemoving:Connect(function(player: Player)
  if closers[player] then closers[player]() end
end)

game:BindToClose(function()
  for _, close in table.clone(closers) do
    close()
  end
end)
