-- Console commands that read history, or change the world by it. Each starts a job, which the host carries out in
-- steps. The host then calls `show_entry` for each entry that a search finds, and `finish` at the end.
local history_line = require("runtime.cli.console.history_line")
local history_topic = require("runtime.cli.console.history_topic")
local host = require("runtime.cli.console.bindings")
local reply = require("runtime.cli.console.reply")

local ENTRIES_SHOWN, MOST_AUTHORS = 20, 64

local history = {}

---@class ConsoleOutcome
---@field problem string? why the job failed
---@field undone integer
---@field kept integer
---@field cleared integer
---@field is_partial boolean whether history may have forgotten some of the changes that were asked for

---The one job that is running.
---@type { asker: integer, shown: integer?, report: fun(outcome: ConsoleOutcome) }
local job

---@param entry ConsoleEntry
function history.show_entry(entry)
  if job.shown == ENTRIES_SHOWN then reply.say(job.asker, "Older removals:") end
  job.shown = (job.shown or 0) + 1
  host.answer(job.asker, history_line.describe(entry))
end

---@param outcome ConsoleOutcome
function history.finish(outcome)
  if outcome.problem then return host.answer(job.asker, outcome.problem, true) end
  job.report(outcome)
end

---@param asker integer
---@param rest string
function history.show(asker, rest)
  local topic = history_topic.read(asker, rest)
  reply.say(asker, "%s, newest first:", history_topic.describe(topic))
  local function report()
    if not job.shown then reply.say(asker, "History holds no change to it") end
  end
  job = { asker = asker, report = report }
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

---@param asker integer
---@param rest string
function history.roll_back(asker, rest)
  local names, last_word = rest:match("^(.*) (.*)")
  local minutes, unread = host.read_number(last_word or "")
  if not (minutes > 0 and unread == "") then reply.fail("End with a number of minutes, as in: rollback Ana 10") end
  local authors = read_authors(names)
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
