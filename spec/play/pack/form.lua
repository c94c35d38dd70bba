-- Has a field of each typed kind, and prints what the player enters.
tool
  :Window({
    title = "Form",
    { name = "Number", type = "number", default = 1, min = -100, max = 10000 },
    { name = "Vector", type = "vector3", default = Vector3.one },
    { name = "Hex", type = "hex" },
    { name = "Text", type = "text" },
    { name = "Choice", type = "choice", options = { "Red", "Green" } },
    { name = "Copy", type = "button" },
    { name = "Note", type = "label", default = "fixed" },
  }).Edited
  :Connect(print)
