return {
  name = "rig",
  tools = {
    {
      name = "Anything",
      program = 0x30,
      key = "K",
      script = "obey.lua",
      may = {
        "create",
        "destroy",
        "attributes",
        "tags",
        "Parent",
        "CFrame",
        "Size",
        "Name",
        "Protected",
        "Locked",
        "Scale",
        "Offset",
        "Range",
      },
    },
    { name = "Slide", program = 0x31, key = "L", script = "obey.lua", may = { "Position" } },
    { name = "Properties alone", script = "obey.lua", may = { "properties" } },
  },
}
