return {
  name = "checker",
  tools = { { name = "Checker", script = "checker.lua" } },
}
