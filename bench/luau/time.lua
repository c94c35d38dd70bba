-- Times the programs, and the loading of a large file that repeats them. row.ts puts both files beside this one.
-- It runs unchanged in Blockyard and in lua5.4, which is told the folder.
local extension, folder = ...

---@param name string
---@return any
local function load_file(name)
  if folder then return dofile(("%s/%s.%s"):format(folder, name, extension)) end
  return require(("./%s.%s"):format(name, extension))
end

local programs, total = load_file("programs"), 0
for _, name in ipairs({ "creatures", "shop", "paths", "events", "ranking", "words" }) do
  local start = os.clock()
  print("answer", name, programs[name]())
  local cost = (os.clock() - start) * 1e3
  print("cost", name, cost)
  total = total + cost
end
print("cost", "all", total)

local start = os.clock()
print("answer", "loaded", #load_file("large"))
print("cost", "loading", (os.clock() - start) * 1e3)
