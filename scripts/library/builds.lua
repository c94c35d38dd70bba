-- A build as a saved item. Its content is one Model, and its preview a likeness that says how many parts there are.
local Group = require("../tools/group")
local likeness = require("./likeness")
local tell_omissions = require("../tools/omissions")

-- With a mesh in each, so many parts still fit in a preview.
local PICTURE_PARTS = 300

local builds = { NAME_CHARACTERS = 100 }

---@param text string
---@return string # on one line, with single spaces between its words
function builds.tidy_name(text)
  return (text:gsub("[%c ]+", " "):match("^ ?(.-) ?$"))
end

---@param items Instance[]
---@return string # what to call them if the player gives no name
function builds.own_name(items)
  local name = #items == 1 and items[1].Name ~= items[1].ClassName and builds.tidy_name(items[1].Name) or ""
  return name ~= "" and name or "Build"
end

---@param build Model
---@return string? # why the player could place it nowhere
local function flaw_of(build)
  local parts, _, sizes = workspace:BulkGetParts({ build })
  local count, limits = #build:GetDescendants(), tool.Limits
  if #parts == 0 then return "There are no parts in that to save." end
  if count > limits.edits_per_commit then
    local text = "That is %d parts, groups and lights. One build can hold %d. Save it in pieces."
    return text:format(count, limits.edits_per_commit // 1)
  end
  for index, size in ipairs(tool.Player.IsAdmin and {} or sizes) do
    if math.max(size.X, size.Y, size.Z) > limits.largest_side then
      return ("%s is over %g studs long, so you could not place it."):format(parts[index].Name, limits.largest_side)
    end
  end
end

---Copies the items into one Model, unless it could never be placed, or never have that name.
---@param items Instance[]
---@param name string
---@return Model?
---@return string? why
function builds.gather(items, name)
  if (utf8.len(name) or #name) > builds.NAME_CHARACTERS then
    return nil, ("A name has at most %d characters."):format(builds.NAME_CHARACTERS)
  end
  local _, excess = Group.of(items) -- Copying so many would outlast the tool's budget.
  if excess then return nil, excess end
  local build = Instance.new("Model")
  for _, copy in ipairs(tool:CloneAll(items)) do
    copy.Parent = build
  end
  local flaw = flaw_of(build)
  if not flaw then tell_omissions(items) end
  return not flaw and build or nil, flaw
end

---@param name string
---@param build Model
---@param replaces boolean
---@return boolean
---@return string? why
function builds.save(name, build, replaces)
  local picture = likeness(build, PICTURE_PARTS)
  picture:SetAttribute("Parts", #workspace:BulkGetParts({ build }))
  return tool:Save(name, { build }, { preview = { picture }, replace = replaces })
end

---@param name string
---@return Model?
---@return string? why
function builds.load(name)
  local content, why = tool:LoadSaved(name)
  local build = type(content) == "table" and content[1] or nil
  if build and build:IsA("Model") and build:FindFirstChildWhichIsA("BasePart", true) then
    return build --[[@as Model]]
  end
  return nil, why or ('"%s" holds no parts that can be placed here.'):format(name)
end

return builds
