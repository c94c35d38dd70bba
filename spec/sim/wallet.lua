-- Prints its saved note, and answers it.
print(tool:LoadSaved("Note"))
tool:Save("Answer", { Instance.new("WedgePart") })
