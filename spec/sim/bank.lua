-- Reads its gold as it starts, and saves one more as it stops.
local gold = service.Data:GetAttribute("Gold") or 0
workspace:SetAttribute("Gold", gold)
workspace:SetAttribute("Debt", game:GetService("DataStoreService"):GetDataStore("Debts"):GetAsync("all"))
workspace:SetAttribute("Shelves", #service.Data:GetChildren())
game:BindToClose(function()
  service.Data:SetAttribute("Gold", gold + 1)
end)
