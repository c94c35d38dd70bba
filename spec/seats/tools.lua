return { name = "copier", tools = { { name = "Copier", script = "copier.lua", may = { "create", "Parent" } } } }
