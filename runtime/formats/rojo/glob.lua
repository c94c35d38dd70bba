-- Globs as Rojo has them: `*` and `?` match slashes too, `**/` matches any folders or none, and there are `[a-z]`,
-- `[!a-z]` and `{one,other}`. Matching follows all possibilities at once, so no glob can take exponential time.
local LENGTH_LIMIT = 256

---A step takes the set of places in the path that the glob has reached, and returns the next such set.
---@alias GlobStep fun(path: string, places: table<integer, true>): table<integer, true>

---@param pattern string a Lua pattern that matches in one way at most
---@return GlobStep
local function matching(pattern)
  pattern = "^" .. pattern .. "()"
  return function(path, places)
    local reached = {}
    for place in pairs(places) do
      local after = path:match(pattern, place)
      if after then reached[after] = true end
    end
    return reached
  end
end

---@param only_folders boolean whether what it passes over must be nothing, or end in a slash
---@return GlobStep
local function anything(only_folders)
  return function(path, places)
    local reached, has_begun = {}, false
    for place = 1, #path + 1 do
      if places[place] or has_begun and (not only_folders or path:byte(place - 1) == 47) then reached[place] = true end
      has_begun = has_begun or places[place]
    end
    return reached
  end
end

---@param steps GlobStep[]
---@param path string
---@param places table<integer, true>
---@return table<integer, true>
local function follow(steps, path, places)
  for _, step in ipairs(steps) do
    if not next(places) then break end
    places = step(path, places)
  end
  return places
end

---@param choices GlobStep[][]
---@return GlobStep
local function any_of(choices)
  return function(path, places)
    local reached = {}
    for _, steps in ipairs(choices) do
      for place in pairs(follow(steps, path, places)) do
        reached[place] = true
      end
    end
    return reached
  end
end

---@param text string
---@return string pattern
local function escape(text)
  return (text:gsub("%W", "%%%0"))
end

---@param members string what stands between the brackets, without a leading "!"
---@param is_negated boolean
---@return GlobStep
local function one_of(members, is_negated)
  local listed = {}
  local singles = members:gsub("(.)%-(.)", function(first, last)
    for byte = first:byte(), last:byte() do
      table.insert(listed, string.char(byte))
    end
    return first
  end)
  return matching("[" .. (is_negated and "^" or "") .. escape(singles .. table.concat(listed)) .. "]")
end

local read_steps

---@param glob string
---@param at integer after the opening brace
---@return GlobStep?, integer next
local function read_choices(glob, at)
  local choices = {}
  repeat
    local steps, after = read_steps(glob, at, true)
    if not steps or after > #glob then return nil, at end
    table.insert(choices, steps)
    at = after + 1
  until glob:sub(after, after) == "}"
  return any_of(choices), at
end

---@param glob string
---@param at integer
---@return GlobStep?, integer next
local function read_step(glob, at)
  local mark = glob:sub(at, at)
  if glob:find("^%*%*/", at) and (at == 1 or glob:find("^[/{,]", at - 1)) then return anything(true), at + 3 end
  if mark == "*" then return anything(false), at + 1 end
  if mark == "?" then return matching("."), at + 1 end
  if mark == "{" then return read_choices(glob, at + 1) end
  if mark == "[" then
    local negation, members, after = glob:match("^%[([!^]?)(.[^%]]*)%]()", at)
    return members and one_of(members, negation ~= ""), after
  end
  local text, after = glob:match(mark == "\\" and "^\\(.)()" or "^(.[^\\*?{},[]*)()", at)
  return text and matching(escape(text)), after
end

---@param glob string
---@param at integer
---@param is_choice boolean whether a comma or a closing brace ends it
---@return GlobStep[]?, integer next
function read_steps(glob, at, is_choice)
  local steps = {}
  while at <= #glob and not (is_choice and glob:find("^[,}]", at)) do
    local step, after = read_step(glob, at)
    if not step then return nil, at end
    table.insert(steps, step)
    at = after
  end
  return steps, at
end

---@param glob string
---@return (fun(path: string): boolean)? matches, string? problem
return function(glob)
  if #glob > LENGTH_LIMIT then return nil, ("it is longer than %d bytes"):format(LENGTH_LIMIT) end
  local steps = read_steps(glob, 1, false)
  if not steps then return nil, "a `[`, `{` or `\\` in it is not finished" end
  return function(path)
    return follow(steps, path, { true })[#path + 1] == true
  end
end
