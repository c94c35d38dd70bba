return {
  name = "fields",
  tools = { { name = "Probe", key = "J", script = "probe.lua" } },
  services = { { name = "Shelf", script = "shelf.lua" } },
}
