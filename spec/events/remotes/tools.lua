return {
  name = "remotes",
  tools = { { name = "Probe", script = "client.luau", enabled = true } },
  services = { { name = "Stage", script = "server.luau" } },
}
