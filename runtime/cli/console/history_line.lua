-- Words an entry of history, as in: 2027-01-02 09:30:00  Ana (stock) set Size from (4, 1, 2) to (8, 1, 2)
local history_line = {}

---A change, and those like it that one author made just before. Its values are already written as text.
---@class ConsoleEntry
---@field when string
---@field time integer seconds since 1970
---@field by_player boolean whether `player` is one whom the world knows
---@field player string? the author, or for a clearing the player whose work was cleared
---@field pack string?
---@field by_rollback boolean
---@field by_clear boolean
---@field serial integer 0 for the instance that was asked about
---@field owner string?
---@field name string?
---@field field string? what was set, or nil if the instance was added or removed
---@field field_kind string? nil for a property
---@field before string?
---@field after string?
---@field added boolean
---@field position string? where a part was added or removed
---@field more integer how many other changes the entry stands for

---@param entry ConsoleEntry
---@return string
function history_line.describe_author(entry)
  if entry.by_rollback then return "a rollback" end
  if entry.by_clear then return "the clearing of " .. (entry.player or "nobody") end
  if not entry.player then return entry.pack and "the pack " .. entry.pack or "the operator" end
  return entry.player .. (entry.pack and " (" .. entry.pack .. ")" or "")
end

---@param entry ConsoleEntry
---@return string
local function describe_change(entry)
  local owner = entry.owner and entry.owner .. "'s " or ""
  local subject = entry.serial ~= 0 and ("%s%s (%d)"):format(owner, entry.name or "block", entry.serial)
  if entry.field then
    local field = (entry.field_kind and entry.field_kind .. " " or "") .. entry.field
    return ("set %s%s from %s to %s"):format(field, subject and " of " .. subject or "", entry.before, entry.after)
  end
  local place = subject and entry.position and " at " .. entry.position or ""
  return (entry.added and "added " or "removed ") .. (subject or "it") .. place
end

---@param entry ConsoleEntry
---@return string
function history_line.describe_changes(entry)
  return describe_change(entry) .. (entry.more > 0 and (", and %d more like it"):format(entry.more) or "")
end

---The line holds users' text, unescaped.
---@param entry ConsoleEntry
---@return string
function history_line.describe(entry)
  return ("%s  %s %s"):format(entry.when, history_line.describe_author(entry), history_line.describe_changes(entry))
end

return history_line
