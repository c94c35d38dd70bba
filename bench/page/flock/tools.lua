return {
  name = "flock",
  services = { { name = "Flock", script = "flock.lua" } },
}
