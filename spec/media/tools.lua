return { name = "media", tools = { { name = "Ringer", script = "ringer.lua" } } }
