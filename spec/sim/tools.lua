return {
  name = "bank",
  services = { { name = "Bank", script = "bank.lua" } },
  tools = {
    { name = "Wallet", script = "wallet.lua" },
    { name = "Listener", script = "listener.lua" },
    { name = "Selector", script = "listener.lua", selects = true },
  },
}
