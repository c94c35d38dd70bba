-- The Library: saves the selection under a name, shows the saved builds, and places them.
local builds = require("./builds")
local gallery = require("./gallery")
local keys = require("../tools/keys")
local stamp = require("./stamp")

local SEARCH_FROM = 5 -- builds

---While there is one, the window shows nothing else.
---@class LibraryQuestion
---@field text string
---@field answers { label: string, act: fun() }[]

local question ---@type LibraryQuestion?
local picked ---@type string? the build that is in the hand, or on its way there
local is_fetching = false
local flaw ---@type string? why the picked build did not come
local doing ---@type string? what the server has yet to answer. Until then the window offers no other change.
local outcome ---@type string? what came of the player's last act
local typed = { Name = "", Search = "" }
local window, shown_fields = tool:Window({}), ""

---@param name string
---@param label string?
---@param hint string?
local function button(name, label, hint)
  return { name = name, type = "button", label = label, hint = hint }
end

---@param name string
---@param submits boolean?
local function box(name, submits)
  return {
    name = name,
    type = "text",
    label = "",
    placeholder = name,
    live = true,
    submits = submits,
    remember = false,
  }
end

---The pictures come first, so that they stay under the pointer as the rest changes.
---@param pages integer
---@return table[]
local function fields_now(pages)
  local fields = {}
  local function add(is_wanted, ...)
    if is_wanted then table.move({ ... }, 1, select("#", ...), #fields + 1, fields) end
  end
  local count = question and 0 or #gallery.names
  local is_saving = #tool.Selection > 0 and not picked -- A phone has no room for both boxes.
  add((count >= SEARCH_FROM and not is_saving) or (count > 0 and typed.Search ~= ""), box("Search"))
  add(
    count > 0,
    { name = "Builds", type = "list", lines = count > 3 and 9 or 5, placeholder = "No build has that name." }
  )
  add(count > 0 and pages > 1, button("Newer"), button("Older"))
  add(true, { name = "Status", type = "label", label = "" })
  if question then
    for _, answer in ipairs(question.answers) do
      add(true, button(answer.label))
    end
    add(true, button("Cancel"))
  elseif picked then
    add(true, button("Turn", nil, "A quarter turn (R)"), button("Done", nil, "Escape"))
    add(not doing, button("Delete", nil, "From your library"))
  else
    add(is_saving and not doing, box("Name", true), button("Save", "Save the selection"))
  end
  return fields
end

---@return string
local function advice()
  if picked and is_fetching then return ('Fetching "%s"…'):format(picked) end
  if picked then return flaw or ('Click or tap to place "%s".'):format(picked) end
  if #tool.Selection > 0 then return "Give it a name, and save it." end
  return #gallery.names > 0 and "Pick a build to place it, or select something to save."
    or "Your library is empty. Select something to save it."
end

local function show()
  local rows, page, pages = gallery.rows(picked, not doing)
  local fields, names = fields_now(pages), {}
  for index, field in ipairs(fields) do
    field.default, names[index] = typed[field.name], field.name
  end
  if table.concat(names, " ") ~= shown_fields then window:SetFields(fields) end
  shown_fields = table.concat(names, " ")
  window.Title = pages > 1 and ("Library, page %d of %d"):format(page, pages) or "Library"
  window.Values.Status = question and question.text or doing or outcome or advice()
  if table.find(names, "Builds") then window.Values.Builds = rows end
end

---Shows `text` while the server is asked, and then what came of it.
---@param text string
---@param work fun(): string? gives what to say afterwards
local function wait_for(text, work)
  question, doing = nil, text
  show()
  local has_run, result = pcall(work)
  doing, outcome = nil, has_run and result or nil
  show()
  if not has_run then error(result, 0) end
end

local function put_down()
  stamp.drop()
  picked, tool.Mouse.Selects = nil, true
end

---The player may pick again meanwhile. Builds that were passed over are not fetched.
local function fetch_picked()
  local name, build
  is_fetching = true
  show()
  while picked and picked ~= name do
    name = picked
    build, flaw = builds.load(name --[[@as string]])
  end
  is_fetching = false
  if picked and build then stamp.take(build) end
end

---@param name string
local function pick(name)
  stamp.drop()
  picked, tool.Selection, tool.Mouse.Selects = name, {}, false
  if not is_fetching then fetch_picked() end
end

---The selection ends at once, as the player may select something else before the answer comes.
---@param name string
---@param build Model
---@param replaces boolean
local function save_as(name, build, replaces)
  local selection = tool.SelectionWithFolders
  tool.Selection = {}
  wait_for(('Saving "%s"…'):format(name), function()
    local is_saved, why = builds.save(name, build, replaces)
    if not is_saved then
      if #tool.Selection == 0 and not picked then tool.Selection = selection end
      return "Not saved. " .. why
    end
    if picked == name then put_down() end
    typed.Name, typed.Search, shown_fields = "", "", ""
    gallery.search("")
    return gallery.reload(name) or ('Saved "%s".'):format(name)
  end)
end

---@param name string
---@param text string
local function rename(name, text)
  local new_name = builds.tidy_name(text)
  local taken = gallery.find(new_name)
  wait_for(('Renaming "%s"…'):format(name), function()
    if taken and taken ~= name then return ('Not renamed. You already have "%s".'):format(taken) end
    local is_renamed, why = tool:RenameSaved(name, new_name)
    if not is_renamed then return "Not renamed. " .. why end
    if picked == name then picked = new_name end
    return gallery.reload(name, new_name)
  end)
end

---@param name string
local function delete(name)
  put_down()
  wait_for(('Deleting "%s"…'):format(name), function()
    local is_deleted, why = tool:DeleteSaved(name)
    if not is_deleted then return "Not deleted. " .. why end
    return gallery.reload(name) or ('Deleted "%s".'):format(name)
  end)
end

---@param label string
---@param act function
---@param ... any its arguments
local function answer(label, act, ...)
  local arguments = table.pack(...)
  return {
    label = label,
    act = function()
      act(table.unpack(arguments, 1, arguments.n))
    end,
  }
end

local function cancel()
  if not question then put_down() end
  question = nil
  show()
end

---By the names of their fields.
---@type table<string, fun(value: any)>
local actions = { Turn = stamp.turn, Done = cancel, Cancel = cancel, Search = gallery.search }

function actions.Save()
  local name = builds.tidy_name(typed.Name)
  if name == "" then name = gallery.free_name(builds.own_name(tool.SelectionWithFolders)) end
  local build, why = builds.gather(tool.SelectionWithFolders, name)
  outcome = why
  if not build then return end
  local taken = gallery.find(name)
  if not taken then return save_as(name, build, false) end
  question = {
    text = ('You already have "%s".'):format(taken),
    answers = {
      answer("Keep both", save_as, gallery.free_name(name), build, false),
      answer("Replace it", save_as, taken, build, true),
    },
  }
end

function actions.Builds(event)
  if event.action == "rename" then return rename(event.id, event.text) end
  if event.id ~= picked then pick(event.id) end
end

function actions.Delete()
  local text = ('Delete "%s" from your library? This cannot be undone.'):format(picked)
  question = { text = text, answers = { answer("Delete it", delete, picked) } }
end

function actions.Newer()
  gallery.turn_page(-1)
end

function actions.Older()
  gallery.turn_page(1)
end

window.Edited:Connect(function(name, value)
  if typed[name] then typed[name] = value end
  outcome = nil
  if actions[name] then actions[name](value) end
  for _, each in ipairs(question and question.answers or {}) do
    if each.label == name then each.act() end
  end
  show()
end)

tool.SelectionChanged:Connect(show)

tool.Mouse.Button1Down:Connect(function()
  if not question then outcome = nil end
  if picked and not question then stamp.place(picked) end
  show()
end)

keys.bind({ R = stamp.turn, Escape = cancel })
gallery.on_change = show
wait_for("Loading…", gallery.reload)
