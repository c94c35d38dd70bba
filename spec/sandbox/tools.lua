return {
  name = "stranger",
  tools = {
    { name = "Stranger", program = 0x30, key = "P", script = "stranger.lua", may = { "Transparency" } },
    { name = "Spinner", program = 0x31, key = "O", script = "spinner.lua", may = {} },
    { name = "Hoarder", program = 0x32, key = "I", script = "hoarder.luau", may = {} },
  },
}
