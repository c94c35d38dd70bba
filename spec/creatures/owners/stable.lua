local creatures = require("@stock/creatures")

creatures.configure({ luck = false })
local stable = creatures.room({ name = "Stable" })
local carries, spells = { { name = "saddle" } }, { { name = "neigh" } }
creatures.creature({ name = "horse", room = stable, carries = carries, spells = spells })
creatures.item({ name = "oats", room = stable })
