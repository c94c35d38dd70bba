return {
  name = "dragger",
  tools = {
    {
      name = "Dragger",
      key = "M",
      script = "dragger.lua",
      may = { "Position" },
      description = "Slides a block over whatever is under the pointer",
      icon = "M4 14h8v6H4zM14 10l6-6M15 4h5v5",
    },
  },
}
