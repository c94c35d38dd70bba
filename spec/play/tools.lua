return {
  name = "playground",
  tools = {
    { name = "Form", key = "J", script = "pack/form.lua" },
    { name = "Echo", key = "K", program = 0x30, script = "pack/echo.lua", may = { "create", "Size" }, selects = true },
    { name = "Grabber", script = "pack/grabber.lua", selects = true },
  },
  services = { { name = "Desk", script = "pack/desk.lua" } },
}
