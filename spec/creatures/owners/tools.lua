return {
  name = "owners",
  tools = {
    { name = "Forger", script = "forger.lua", key = "G", may = { "create", "tags", "attributes" } },
  },
  services = {
    { name = "Stable", script = "stable.lua" },
  },
}
