-- Gathers what a project has and Blockyard lacks, and says it in a line for each kind.
local instances = require("runtime.formats.rojo.instances")

local NAMES_LISTED = 20

-- The kinds, in the order in which they are said.
local KINDS = {
  { "packages", "Wally's packages are missing, so run `wally install` in the project's folder. It should make" },
  { "submodules", "folders that are empty, so you may need to run `git submodule update --init`" },
  { "paths", "paths that are missing" },
  { "files", "files that were left out" },
  { "secrets", "left out, since players could read them there" },
  { "strays", "put in ServerStorage, since they are not services that players see" },
  { "classes", "classes that Blockyard lacks, for which Folders or plain Parts stand in" },
  { "properties", "properties that Blockyard lacks" },
  { "values", "values that were left out" },
  { "idle", "scripts that do not run, since they are for Studio" },
}

local notes = {}

local names_of, is_noted = {}, {}

---@param kind string
---@param name string
function notes.add(kind, name)
  local key = kind .. " " .. name
  if is_noted[key] then return end
  is_noted[key] = true
  names_of[kind] = names_of[kind] or {}
  table.insert(names_of[kind], name:sub(1, 160))
end

---@param kind string
function notes.forget(kind)
  names_of[kind] = nil
end

function notes.finish()
  for _, row in ipairs(KINDS) do
    local names = names_of[row[1]]
    if names then
      local more = #names > NAMES_LISTED and (" and %d more"):format(#names - NAMES_LISTED) or ""
      instances.note(("%s: %s%s"):format(row[2], table.concat(names, ", ", 1, math.min(#names, NAMES_LISTED)), more))
    end
  end
end

return notes
