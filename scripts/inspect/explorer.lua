-- A window with the world's tree, in which to find, select, rename and delete.
local commit = require("./commit")
local keys = require("../tools/keys")
local remove = require("../tools/remove")
local search = require("./search")
local throttle = require("./throttle")
local tree = require("./tree")

-- Listing the rows again costs the same however much has changed, which listening to every change would not.
local REFRESH_SECONDS = 0.3
local MOST_OUTLINES, MOST_SELECTED = 100, 10000

local window = tool:Window({
  {
    name = "Search",
    label = "",
    type = "text",
    live = true,
    placeholder = "Search by name or class",
    remember = false,
  },
  { name = "Tree", type = "list", lines = 14 },
  { name = "Status", label = "", type = "label" },
  { name = "Delete", type = "button", hint = "Deletes what is selected (Delete)" },
})

local is_searching = false
local selected = {} ---@type table<Instance, true>
local newest ---@type Instance? the last of the selection
local outlines = {} ---@type SelectionBox[]
local listed = {} ---@type TreeLine[]
local place_of = {} ---@type table<string, integer> in `listed`, by the id of the row
local id_of, last_id = {}, 0 ---@type table<Instance, string>, integer
local drawn = ""

---@param item Instance
---@return string
local function detail_of(item)
  local detail = item.Name ~= item.ClassName and item.ClassName or ""
  if detail == "" and item:IsA("BasePart") then -- Most parts are never named, and their size tells them apart.
    local size = (item --[[@as BasePart]]).Size
    detail = ("%.4g × %.4g × %.4g"):format(size.X, size.Y, size.Z)
  end
  return is_searching and item.Parent ~= game and ("%s in %s"):format(detail, item.Parent.Name) or detail
end

---@return TreeLine[] lines, string status
local function found_lines()
  local lines = {}
  for index = 1, math.min(#search.results, search.MOST_RESULTS) do
    local item = search.results[index]
    local is_listed = item.Parent and (item.Parent ~= game or tree.is_worth_showing(item))
    if is_listed then lines[#lines + 1] = { depth = 0, item = item } end
  end
  if not search.is_done then return lines, "Searching…" end
  if #search.results > search.MOST_RESULTS then
    return lines, ("These are the first %d. Type more to narrow the search."):format(search.MOST_RESULTS)
  end
  return lines, #lines == 0 and "Nothing has that name or class." or #lines .. " found."
end

---@return TreeLine[] lines, string status
local function current_lines()
  if is_searching then return found_lines() end
  local lines = tree.lines()
  return lines, #lines >= tree.MOST_LINES and "Too much is open to list it all. Close something, or search." or ""
end

---@param line TreeLine
---@param ids table<Instance, string> It gains the item's id, which stays the same for as long as the item is listed.
---@return table row
local function row_of(line, ids)
  local item = line.item
  if not item then return { id = ids[line.branch] .. line.text, text = line.text, depth = line.depth } end
  if not id_of[item] then last_id = last_id + 1 end
  ids[item] = id_of[item] or tostring(last_id)
  return {
    id = ids[item],
    text = item.Name,
    detail = detail_of(item),
    depth = line.depth,
    open = line.open,
    selected = selected[item],
    renamable = item ~= workspace and item:IsDescendantOf(workspace),
  }
end

local function draw()
  local lines, status = current_lines()
  local rows, ids, words = {}, {}, {}
  listed, place_of = lines, {}
  for index, line in ipairs(lines) do
    local row = row_of(line, ids)
    rows[index], place_of[row.id] = row, index
    words[index] = ("%s %d %s %s "):format(row.id, row.depth, row.open, row.selected) .. row.text .. (row.detail or "")
  end
  local text = table.concat(words, "\0")
  if text ~= drawn then window.Values.Tree = rows end
  if status ~= window.Values.Status then window.Values.Status = status end
  id_of, drawn = ids, text
end

---The page outlines only parts, models and folders. A light or a sign is shown by an outline around its part.
---@param extras Instance[]
local function outline(extras)
  for index = 1, math.max(#extras, #outlines) do
    local item, box = extras[index], outlines[index] or Instance.new("SelectionBox", tool.Gui)
    outlines[index] = box
    box.Adornee = item and (item:IsA("BasePart") and item or item:FindFirstAncestorWhichIsA("BasePart"))
  end
end

local function follow_selection()
  local items, proper = tool.FullSelection, #tool.SelectionWithFolders
  local last = items[#items]
  if last and last ~= newest and not selected[last] then tree.reveal(last) end
  if last ~= newest then window:SetError("Delete", nil) end
  selected, newest = {}, last
  for _, item in ipairs(items) do
    selected[item] = true
  end
  outline(table.move(items, proper + 1, math.min(#items, proper + MOST_OUTLINES), 1, {}))
  draw()
end

---@param item Instance
---@param adds boolean?
local function select_item(item, adds)
  local items = adds and tool.FullSelection or {}
  local place = table.find(items, item)
  if place then
    table.remove(items, place)
  elseif #items < MOST_SELECTED then
    items[#items + 1] = item
  end
  tool.FullSelection = items
  follow_selection()
end

---Adds the items of those lines and of all between them.
---@param from integer
---@param to integer
local function select_range(from, to)
  local items = tool.FullSelection
  for place = from, to, from < to and 1 or -1 do
    local item = listed[place].item
    if item and item.Parent and not selected[item] and #items < MOST_SELECTED then items[#items + 1] = item end
  end
  tool.FullSelection = items
  follow_selection()
end

---@param text string
local function search_for(text)
  is_searching = text:find("%S") ~= nil
  search.start(is_searching and text or nil, draw)
  if not is_searching and newest and newest.Parent then tree.reveal(newest) end
end

---@param item Instance
---@param name string
local function rename(item, name)
  local refusal = commit(function()
    if item.Name == name then return false end
    item.Name = name
  end)
  draw()
  window:SetError("Tree", refusal)
end

---@param act { action: string, id: string, text: string, adds: boolean?, from: string? }
local function act_on_row(act)
  local line = listed[place_of[act.id]]
  local item = line and line.item
  if line and line.turn then return line.turn() end
  if not item or not item.Parent then return end
  if place_of[act.from] then return select_range(place_of[act.from], place_of[act.id]) end
  if act.action == "select" then return select_item(item, act.adds) end
  if act.action == "rename" then return rename(item, act.text) end
  if not is_searching then return tree.toggle(item) end
  window.Values.Search = ""
  select_item(item)
  search_for("")
end

local function delete()
  local items = tool.FullSelection
  local refusal = commit(function()
    if #items == 0 then error("Select something first", 0) end
    for _, item in ipairs(items) do
      local _, _, reason = tool:CanEdit(item) -- Asking first spares a walk through all of the workspace.
      if reason then error(reason, 0) end
    end
    for _, item in ipairs(items) do
      if item.Parent then remove(item) end -- It may have gone with an earlier one.
    end
  end)
  window:SetError("Delete", refusal)
end

-- The Edit tool deletes parts, models and folders. This takes what that leaves.
local function delete_extras()
  if #tool.SelectionWithFolders == 0 and #tool.FullSelection > 0 then delete() end
end

local when_edited = { Search = search_for, Tree = act_on_row, Delete = delete }

window.Edited:Connect(function(name, value)
  when_edited[name](value)
  draw()
end)
keys.bind({ Delete = delete_extras, Backspace = delete_extras })
tool.SelectionChanged:Connect(throttle(follow_selection))
follow_selection()

while task.wait(REFRESH_SECONDS) do
  draw()
end
