local copy = require("runtime.cli.copy")
local files = require("runtime.cli.bindings.files")
local own = require("runtime.lua.own_lua")

---@type LuaCommand
return {
  operands = "DIR",
  summary = "Copy a world, even while it is being served",
  details = [[
DIR must not exist yet. It becomes a whole world as of one moment, with its
history, settings, packs and links, readable by you alone. The copy is checked,
and a damaged world is refused.]],
  least = 1,
  most = 1,
  options = { { name = "world", placeholder = "DIR", doc = "The world to copy (default ./world)" } },
  main = function(operands, options)
    local world, target = options.world or "world", operands[1]
    if files.exists(target) then error(target .. " already exists; name a new folder", 0) end
    copy.make_parents(target)
    files.build_folder(target, function(draft)
      files.copy_database(world, draft)
      copy.folder(world, draft, math.maxinteger)
    end)
    own.write("Copied. To go back to it, serve the copy with --world.\n")
  end,
}
