-- Answers the admin's window. A request is a console command, which runs as if typed, or a question that starts with
-- "?". The page's end, with the types of the answers, is client/admin/requests.ts.
local commands = require("runtime.cli.console.commands")
local history = require("runtime.cli.console.history")
local history_line = require("runtime.cli.console.history_line")
local history_topic = require("runtime.cli.console.history_topic")
local host = require("runtime.cli.console.bindings")
local reply = require("runtime.cli.console.reply")

local AWAY_SHOWN, CHANGES_SHOWN = 100, 100

local admin_window = {}

---@type table<string, fun(asker: integer, rest: string)>
local questions = {}

---Lists all who are connected, and the most lately active of the others, whose names hold the text.
---"is:banned" lists the banned and the muted instead.
function questions.players(_, text)
  local wanted, here, away = host.fold(text), {}, {}
  for _, id in ipairs(host.people()) do
    local person = host.person(id)
    local fits = text == "" or host.fold(person.name):find(wanted, 1, true)
    if text == "is:banned" then fits = person.banned or person.muted end
    if fits then table.insert(person.peer and here or away, person) end
  end
  table.sort(away, function(a, b)
    if a.idle_seconds ~= b.idle_seconds then return a.idle_seconds < b.idle_seconds end
    return a.id > b.id
  end)
  local rows = table.move(away, 1, math.min(#away, AWAY_SHOWN), #here + 1, here)
  for at, person in ipairs(rows) do
    rows[at] = {
      id = person.id,
      name = person.name,
      peer = person.peer,
      admin = person.admin or nil,
      banned = person.banned or nil,
      muted = person.muted or nil,
      owned = person.owned,
    }
  end
  host.send_data({
    players = rows,
    connected = #host.players(),
    more = math.max(#away - AWAY_SHOWN, 0),
    closed = host.rule("closed"),
    locked = host.rule("locked"),
  })
end

function questions.packs()
  host.send_data({ packs = host.packs() })
end

---Takes the `mark` of the page's last answer, and an author or nothing. If nothing has changed since, it sends no data.
function questions.changes(asker, rest)
  local known, typed = rest:match("^(%d+) ?(.*)")
  local mark, rows = host.change_count() + 1, {}
  if tonumber(known) == mark then return end
  ---@param entry ConsoleEntry
  local function add(entry)
    local is_edit = not entry.by_rollback and not entry.by_clear
    table.insert(rows, {
      time = entry.time,
      author = history_line.describe_author(entry),
      change = history_line.describe_changes(entry),
      player = is_edit and entry.by_player and entry.player or nil,
      pack = is_edit and entry.pack or nil,
      others = is_edit and entry.by_player and entry.owner ~= entry.player or nil,
    })
  end
  history.search_recent(asker, typed ~= "" and history_topic.read_author(typed) or nil, CHANGES_SHOWN, add, function()
    host.send_data({ mark = mark, changes = rows, now = host.now() })
  end)
end

---Looking ahead changes nothing, so the window's previews are not logged as commands are.
function questions.preview(asker, rest)
  history.preview(asker, rest, host.send_data)
end

---@param asker integer
---@param line string
function admin_window.run(asker, line)
  local mark, word, rest = line:match("^(%??)([^ ]*) *(.*)")
  if mark == "" then return commands.run_named(asker, word, rest) end
  local answer = questions[word] or reply.fail("The window has no question %s", word)
  answer(asker, rest)
end

return admin_window
