-- Console commands that read history, or change the world by it. Each starts a job, which the host carries out in
-- steps. The host then calls `show_entry` for each entry of a search or a preview, and `finish` at the end.
local history_line = require("runtime.cli.console.history_line")
local history_topic = require("runtime.cli.console.history_topic")
local host = require("runtime.cli.console.bindings")
local reply = require("runtime.cli.console.reply")

local ENTRIES_SHOWN, OWNERS_SHOWN, MOST_AUTHORS = 20, 20, 64

local history = {}

---@class ConsoleOutcome
---@field problem string? why the job failed
---@field undone integer
---@field kept integer
---@field cleared integer
---@field is_partial boolean whether history may have forgotten some of the changes that were asked for

---The one job that is running.
---@type { asker: integer, add: fun(entry: any)?, report: fun(outcome: ConsoleOutcome) }
local job

---@param entry ConsoleEntry|ConsoleTally
function history.show_entry(entry)
  job.add(entry)
end

---@param outcome ConsoleOutcome
function history.finish(outcome)
  if outcome.problem then return host.answer(job.asker, outcome.problem, true) end
  job.report(outcome)
end

---Returns the two functions of a job that prints its entries.
---@param asker integer
---@param if_none string
---@return fun(entry: ConsoleEntry) add
---@return fun() report
local function print_entries(asker, if_none)
  local shown = 0
  return function(entry)
    if shown == ENTRIES_SHOWN then reply.say(asker, "Older removals:") end
    shown = shown + 1
    host.answer(asker, history_line.describe(entry))
  end, function()
    if shown == 0 then host.answer(asker, if_none) end
  end
end

---@param asker integer
---@param author ConsoleAuthor? nil for all players
---@param limit integer
---@param add fun(entry: ConsoleEntry)
---@param report fun()
function history.search_recent(asker, author, limit, add, report)
  job = { asker = asker, add = add, report = report }
  host.search_recent(limit, author)
end

---@param asker integer
function history.show_recent(asker)
  history.search_recent(asker, nil, ENTRIES_SHOWN, print_entries(asker, "No player has changed anything lately"))
end

---@param asker integer
---@param rest string
function history.show(asker, rest)
  local topic = history_topic.read(asker, rest)
  reply.say(asker, "%s, newest first:", history_topic.describe(topic))
  local add, report = print_entries(asker, "History holds no change to it")
  job = { asker = asker, add = add, report = report }
  host.search_history(ENTRIES_SHOWN, topic.serial, topic.author, topic.radius, topic.x, topic.y, topic.z)
end

---@param outcome ConsoleOutcome
---@param if_none string what to say if the job found no change
local function report_counts(outcome, if_none)
  if outcome.undone + outcome.kept == 0 then return host.answer(job.asker, if_none) end
  reply.say(job.asker, "%d changes undone; %d kept, because later work rests on them", outcome.undone, outcome.kept)
end

---Commas separate the authors, as no name holds one.
---@param typed string
---@return ConsoleAuthor[]
local function read_authors(typed)
  local authors = {}
  for name in typed:gmatch("[^, ][^,]*") do
    if #authors == MOST_AUTHORS then reply.fail("Name at most %d at once", MOST_AUTHORS) end
    table.insert(authors, history_topic.read_author(name:match("^.*[^ ]")))
  end
  if #authors == 0 then reply.fail("Name a player or a pack, as in: rollback Ana 10") end
  return authors
end

---@param rest string
---@return string names as they were typed
---@return ConsoleAuthor[] authors
---@return number minutes
local function read_rollback(rest)
  local names, last_word = rest:match("^(.*) (.*)")
  local minutes, unread = host.read_number(last_word or "")
  if not (minutes > 0 and unread == "") then reply.fail("End with a number of minutes, as in: rollback Ana 10") end
  return names, read_authors(names), minutes
end

---How many of one owner's instances a rollback would remove, bring back and change.
---@class ConsoleTally
---@field owner string
---@field removed integer
---@field returned integer
---@field changed integer

---@class ConsolePreview
---@field owners ConsoleTally[] those with most first. The last may stand for many
---@field undone integer
---@field kept integer
---@field is_partial boolean

---@param tally ConsoleTally
---@return integer
local function size_of(tally)
  return tally.removed + tally.returned + tally.changed
end

---@param owners ConsoleTally[]
local function rank_owners(owners)
  table.sort(owners, function(a, b)
    if size_of(a) ~= size_of(b) then return size_of(a) > size_of(b) end
    return a.owner < b.owner
  end)
  local others, last = #owners - OWNERS_SHOWN + 1, owners[OWNERS_SHOWN]
  while #owners > OWNERS_SHOWN do
    local tally = table.remove(owners)
    last.owner = others .. " others"
    last.removed, last.returned = last.removed + tally.removed, last.returned + tally.returned
    last.changed = last.changed + tally.changed
  end
end

---@param asker integer
---@param rest string as for `rollback`
---@param show fun(preview: ConsolePreview)
function history.preview(asker, rest, show)
  local _, authors, minutes = read_rollback(rest)
  local owners = {}
  ---@param tally ConsoleTally
  local function add(tally)
    if size_of(tally) > 0 then table.insert(owners, tally) end
  end
  ---@param outcome ConsoleOutcome
  local function report(outcome)
    rank_owners(owners)
    show({ owners = owners, undone = outcome.undone, kept = outcome.kept, is_partial = outcome.is_partial })
  end
  job = { asker = asker, add = add, report = report }
  host.preview(minutes * 60, table.unpack(authors))
end

---@param asker integer
---@param rest string
function history.show_preview(asker, rest)
  history.preview(asker, rest, function(preview)
    for _, tally in ipairs(preview.owners) do
      local format = "Owned by %s: %d removed, %d brought back, %d changed back"
      reply.say(asker, format, tally.owner, tally.removed, tally.returned, tally.changed)
    end
    reply.say(asker, "That rollback would undo about %d changes, and keep %d", preview.undone, preview.kept)
  end)
end

---@param asker integer
---@param name string
function history.unroll_back(asker, name)
  ---@param outcome ConsoleOutcome
  local function report(outcome)
    reply.log("took back the rollback of %s: %d changes undone", name, outcome.undone)
    report_counts(outcome, "Nothing to bring back: no change by that rollback is left")
    if outcome.is_partial then
      host.answer(asker, "Some of that rollback is too far back in history, and stays", true)
    end
  end
  job = { asker = asker, report = report }
  if not host.unroll_back(history_topic.read_author(name)) then
    reply.fail("No rollback of %s is left to take back. They are forgotten when the host stops", name)
  end
end

---@param asker integer
---@param rest string
function history.roll_back(asker, rest)
  local names, authors, minutes = read_rollback(rest)
  ---@param outcome ConsoleOutcome
  local function report(outcome)
    reply.log("rolled back %g minutes of %s: %d changes undone", minutes, names, outcome.undone)
    report_counts(outcome, ("Nothing to undo: no change by %s is left from that time"):format(names))
    if outcome.is_partial then
      host.answer(asker, ("History had no room for some older changes by %s, so those stay"):format(names), true)
    end
  end
  job = { asker = asker, report = report }
  host.roll_back(minutes * 60, table.unpack(authors))
end

---@param asker integer
---@param rest string
function history.clear(asker, rest)
  local person = reply.need_person(rest)
  local name = person.name
  ---@param outcome ConsoleOutcome
  local function report(outcome)
    if outcome.cleared == 0 then return reply.say(asker, "Nothing to clear: %s owns nothing", name) end
    reply.log("cleared all that %s built: %d instances", name, outcome.cleared)
    reply.say(asker, "%d instances of %s's are removed. To bring them back: unclear %s", outcome.cleared, name, name)
  end
  job = { asker = asker, report = report }
  host.clear(person.id)
end

---@param asker integer
---@param rest string
function history.unclear(asker, rest)
  local person = reply.need_person(rest)
  ---@param outcome ConsoleOutcome
  local function report(outcome)
    reply.log("took back the clearing of %s: %d changes undone", person.name, outcome.undone)
    report_counts(outcome, "Nothing to bring back: history holds no clearing of " .. person.name)
  end
  job = { asker = asker, report = report }
  host.unclear(person.id)
end

return history
