-- The Library: saves the selection under a name, shows the saved builds, and places them.
local builds = require("./builds")
local gallery = require("./gallery")
local keys = require("../tools/keys")
local stamp = require("./stamp")

local SEARCH_FROM = 5 -- builds

---While there is one, the window shows nothing else.
---@class Question
---@field text string
---@field takes_name boolean?
---@field answers { label: string, act: fun() }[]

local question ---@type Question?
local picked ---@type string?
local status = "Loading…" ---@type string?
local is_busy = true -- The server has yet to answer, and until then nothing else can be changed.
local typed = { Name = "", NewName = "", Search = "" }
local window = tool:Window({ { name = "Status", type = "label", label = "", default = status } })
local shown_fields = ""

---@param name string
---@param label string?
---@param hint string?
local function button(name, label, hint)
  return { name = name, type = "button", label = label, hint = hint }
end

---@param name string
---@param placeholder string
local function box(name, placeholder)
  return { name = name, type = "text", label = "", placeholder = placeholder, live = true, remember = false }
end

---@param asked Question
---@return table[]
local function question_fields(asked)
  local fields = { asked.takes_name and box("NewName", "New name") or nil }
  for _, answer in ipairs(asked.answers) do
    table.insert(fields, button(answer.label))
  end
  table.insert(fields, button("Cancel"))
  return fields
end

---@param pages integer
---@return table[]
local function gallery_fields(pages)
  local fields = {}
  if picked then
    fields =
      { button("Turn", nil, "A quarter turn (R)"), button("Done", nil, "Escape"), button("Rename"), button("Delete") }
  elseif #tool.Selection > 0 then
    fields = { box("Name", "Name"), button("Save", "Save the selection") }
  end
  if #gallery.names >= SEARCH_FROM or typed.Search ~= "" then table.insert(fields, box("Search", "Search")) end
  if #gallery.names > 0 then
    table.insert(fields, { name = "Builds", type = "list", placeholder = "No build has that name." })
  end
  if pages > 1 then table.move({ button("Newer"), button("Older") }, 1, 2, #fields + 1, fields) end
  return fields
end

---@return string
local function advice()
  if picked then return ('Click or tap to place "%s".'):format(picked) end
  if #tool.Selection > 0 then return "Give it a name, and save it." end
  return #gallery.names > 0 and "Pick a build to place it, or select something to save."
    or "Your library is empty. Select something to save it."
end

local function show()
  local rows, page, pages = gallery.rows(picked)
  local fields, names = question and question_fields(question) or gallery_fields(pages), {}
  table.insert(fields, 1, { name = "Status", type = "label", label = "" })
  for index, field in ipairs(fields) do
    field.default, names[index] = typed[field.name], field.name
  end
  if table.concat(names, " ") ~= shown_fields then window:SetFields(fields) end
  shown_fields = table.concat(names, " ")
  window.Title = pages > 1 and ("Library, page %d of %d"):format(page, pages) or "Library"
  window.Values.Status = question and question.text or status or advice()
  if table.find(names, "Builds") then window.Values.Builds = rows end
end

---Shows `doing` while the server is asked, and then what came of it.
---@param doing string
---@param work fun(): string? gives what to say afterwards
local function wait_for(doing, work)
  question, status, is_busy = nil, doing, true
  show()
  local has_run, outcome = pcall(work)
  status, is_busy = outcome, false
  show()
  if not has_run then error(outcome, 0) end
end

local function put_down()
  stamp.drop()
  picked, tool.Mouse.Selects = nil, true
end

---@param name string
local function pick(name)
  put_down()
  wait_for(('Fetching "%s"…'):format(name), function()
    local build, why = builds.load(name)
    if not build then return why end
    picked, tool.Selection, tool.Mouse.Selects = name, {}, false
    stamp.take(build)
  end)
end

---@param name string
---@param build Model
---@param replaces boolean
local function save_as(name, build, replaces)
  wait_for(('Saving "%s"…'):format(name), function()
    local is_saved, why = builds.save(name, build, replaces)
    if not is_saved then return "Not saved. " .. why end
    typed.Name, typed.Search, tool.Selection, shown_fields = "", "", {}, ""
    gallery.search("")
    return gallery.reload(name) or ('Saved "%s".'):format(name)
  end)
end

---@param text string
---@return string
local function trimmed(text)
  return text:match("^%s*(.-)%s*$")
end

---@param name string
---@param new_name string
local function rename(name, new_name)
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
  wait_for(('Deleting "%s"…'):format(name), function()
    local is_deleted, why = tool:DeleteSaved(name)
    if not is_deleted then return "Not deleted. " .. why end
    put_down()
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

---What is asked of the server, by the name of its field.
---@type table<string, fun(value: any)>
local requests = {}

function requests.Save()
  local selection, name = tool.Selection, trimmed(typed.Name)
  local build, why = builds.gather(selection)
  status = why
  if not build then return end
  local has_own_name = #selection == 1
    and selection[1].Name ~= selection[1].ClassName
    and trimmed(selection[1].Name) ~= ""
  if name == "" then name = gallery.free_name(has_own_name and trimmed(selection[1].Name) or "Build") end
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

function requests.Builds(event)
  if event.action == "rename" then return rename(event.id, event.text) end
  if event.id ~= picked then pick(event.id) end
end

function requests.Rename()
  local name = picked --[[@as string]]
  local function take_new_name()
    rename(name, trimmed(typed.NewName))
  end
  typed.NewName = name
  question = { text = ('Rename "%s" to:'):format(name), takes_name = true, answers = { answer("OK", take_new_name) } }
end

function requests.Delete()
  local text = ('Delete "%s" from your library? This cannot be undone.'):format(picked)
  question = { text = text, answers = { answer("Delete it", delete, picked) } }
end

local function cancel()
  if not question then put_down() end
  question = nil
  show()
end

---What takes effect at once.
---@type table<string, fun(value: any)>
local controls = { Turn = stamp.turn, Done = cancel, Cancel = cancel, Search = gallery.search }

function controls.Newer()
  gallery.turn_page(-1)
end

function controls.Older()
  gallery.turn_page(1)
end

window.Edited:Connect(function(name, value)
  if typed[name] then typed[name] = value end
  if not is_busy then status = nil end
  if controls[name] then controls[name](value) end
  if requests[name] and not is_busy then requests[name](value) end
  for _, each in ipairs(question and question.answers or {}) do
    if each.label == name then each.act() end
  end
  show()
end)

tool.SelectionChanged:Connect(function()
  if not is_busy and #tool.Selection > 0 then status = nil end
  show()
end)

tool.Mouse.Button1Down:Connect(function()
  if picked and not question then stamp.place(picked) end
end)

keys.bind({ R = stamp.turn, Escape = cancel })
gallery.on_change = show
wait_for("Loading…", gallery.reload)
