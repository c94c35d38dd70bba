-- Roblox's DataStores. A write takes effect at once, and only then waits for the disk. So writes are applied in the
-- order of their calls, and none is lost when its script is stopped during the wait.

---@class DataPrimitives
---@field get fun(store: string, key: string): string?, string?
---@field put fun(store: string, key: string, content: string?, info: string?, score: number?): string?
---@field page fun(store: string, ...: any): { key: string, value: number }[]
---@field allow fun(bytes: integer) adds the time for converting that much to the caller's budget
---@field waitForDisk fun(): boolean
---@field fail fun(message: string)
local host = ...
local fail = host.fail

local Http = game:GetService("HttpService")

local NAME_LIMIT, PAGE_LIMIT, DEPTH_LIMIT, REQUEST_BUDGET = 50, 100, 100, 1000
-- Smaller values fit in any budget. One of many items takes about ten bytes for each, and at least two.
local LARGE_BYTES, LARGE_ITEMS, ITEM_LIMIT = 10000, 1000, 1 << 19

local itemsCopied = 0

---@param number number
---@return string
local function spell(number)
  return tostring(math.tointeger(number) or number)
end

---@param name any
---@param what string
---@return string
local function checkName(name, what)
  if type(name) == "number" then name = spell(name) end
  if type(name) ~= "string" then fail(("a DataStore's %s must be a string, not %s"):format(what, typeof(name))) end
  local length = not name:find("\0", 1, true) and utf8.len(name)
  if not length or length == 0 or length > NAME_LIMIT then
    fail(("a DataStore's %s must be text of 1 to %d characters"):format(what, NAME_LIMIT))
  end
  return name
end

---@param value any
---@param what string
---@return number
local function checkWhole(value, what)
  if type(value) ~= "number" or value % 1 ~= 0 then
    fail(("%s must be a whole number, not %s"):format(what, type(value) == "number" and value or typeof(value)))
  end
  return value
end

local function countItem()
  itemsCopied = itemsCopied + 1
  if itemsCopied > ITEM_LIMIT then fail("cannot store value in a DataStore: its JSON would be longer than 1 MB") end
  if itemsCopied % LARGE_ITEMS == 0 then host.allow(LARGE_BYTES) end
end

---Returns a copy that JSON can hold. As in Roblox, the number keys of a table that is no list become strings.
---@param value any
---@param path string[] the keys that lead to the value, for errors
---@return any
local function plain(value, path)
  countItem()
  local kind = type(value)
  if kind == "boolean" or (kind == "number" and value - value == 0) then return value end
  if kind == "string" and utf8.len(value) then return value end
  if kind ~= "table" then
    local what = kind == "string" and "not UTF-8" or kind == "number" and "not finite" or "of type " .. typeof(value)
    fail(("cannot store %s in a DataStore: it is %s"):format(table.concat(path, "."), what))
  end
  if #path > DEPTH_LIMIT then fail("cannot store a table that holds itself, or lies over 100 deep, in a DataStore") end
  local copy, count, isList = {}, 0, rawget(value, 1) ~= nil
  for key, item in pairs(value) do
    local name = type(key) == "number" and spell(key) or key
    if type(name) ~= "string" then
      fail(("cannot store %s: it has a key of type %s"):format(table.concat(path, "."), typeof(key)))
    end
    path[#path + 1] = name
    copy[isList and key or name] = plain(item, path)
    path[#path], count = nil, count + 1
  end
  for index = 1, isList and count or 0 do
    if copy[index] == nil then
      fail(("cannot store %s: it is a list with gaps or other keys"):format(table.concat(path, ".")))
    end
  end
  return copy
end

---@param value any
---@param name string
---@return string
local function encode(value, name)
  itemsCopied = 0
  local isEncoded, text = pcall(Http.JSONEncode, Http, plain(value, { name }))
  if not isEncoded then fail(("cannot store %s in a DataStore: %s"):format(name, text)) end
  return text
end

---@param content string
---@return any
local function decode(content)
  if #content > LARGE_BYTES then host.allow(#content) end
  return Http:JSONDecode(content)
end

---@class StoredInfo
---@field created number
---@field updated number
---@field version number
---@field users integer[]?
---@field metadata table?

---@class Store
---@field Name string
---@field id string its kind, name and scope
---@field isOrdered boolean
local Store = {}
Store.__index = Store

---@param store Store
---@param key string
---@return any, StoredInfo?
local function read(store, key)
  local content, info = host.get(store.id, key)
  if not content then return nil, nil end
  return decode(content), info ~= "" and Http:JSONDecode(info --[[@as string]]) or nil
end

---@param info StoredInfo
---@return string
local function spellVersion(info)
  return ("%016d"):format(info.version)
end

---@param value any
---@param info StoredInfo?
---@return any, DataStoreKeyInfo?
local function withKeyInfo(value, info)
  if not info then return value end
  return value,
    {
      CreatedTime = info.created,
      UpdatedTime = info.updated,
      Version = spellVersion(info),
      GetUserIds = function()
        return info.users or {}
      end,
      GetMetadata = function()
        return info.metadata or {}
      end,
    }
end

local function waitForDisk()
  if not host.waitForDisk() then fail("the disk has not taken this change yet; it is saved as soon as it can be") end
end

---@param store Store
---@param key string
---@param users integer[]?
---@param metadata table?
---@return StoredInfo
local function nextInfo(store, key, users, metadata)
  local _, text = host.get(store.id, key)
  local old, now = text and Http:JSONDecode(text), math.floor(tick() * 1000)
  local created, version = old and old.created or now, old and old.version + 1 or 1
  return { created = created, updated = now, version = version, users = users, metadata = metadata }
end

---@param store Store
---@param key string
---@param value any
---@param users integer[]?
---@param metadata table?
---@return string content, StoredInfo?
local function write(store, key, value, users, metadata)
  local score = store.isOrdered and checkWhole(value, "a value of an ordered DataStore") or 0
  local content = encode(value, "value")
  local info = not store.isOrdered and nextInfo(store, key, users, metadata) or nil
  local refusal = host.put(store.id, key, content, info and encode(info, "info") or "", score)
  if refusal then fail(refusal) end
  waitForDisk()
  return content, info
end

---Returns the value as a later read would.
---@param content string
---@param info StoredInfo?
---@return any, DataStoreKeyInfo?
local function readBack(content, info)
  return withKeyInfo(decode(content), info)
end

---@param key string|number
---@return any, DataStoreKeyInfo?
function Store:GetAsync(key)
  return withKeyInfo(read(self, checkName(key, "key")))
end

---@param key string|number
---@param value any
---@param users integer[]?
---@return string?
function Store:SetAsync(key, value, users)
  if value == nil then fail("SetAsync needs a value; RemoveAsync removes a key") end
  local _, info = write(self, checkName(key, "key"), value, users)
  return info and spellVersion(info)
end

---@param key string|number
---@param change fun(old: any, info: DataStoreKeyInfo?): any, integer[]?, table?
---@return any, DataStoreKeyInfo?
function Store:UpdateAsync(key, change)
  key = checkName(key, "key")
  if type(change) ~= "function" then fail("UpdateAsync needs a function, not " .. typeof(change)) end
  local thread = coroutine.create(change)
  local succeeded, value, users, metadata = coroutine.resume(thread, withKeyInfo(read(self, key)))
  if not succeeded then error(value, 0) end
  if coroutine.status(thread) ~= "dead" then
    task.cancel(thread)
    fail("the function given to UpdateAsync must not wait")
  end
  if value == nil then return nil end
  return readBack(write(self, key, value, users, metadata))
end

---@param key string|number
---@param delta integer?
---@param users integer[]?
---@return number, DataStoreKeyInfo?
function Store:IncrementAsync(key, delta, users)
  key = checkName(key, "key")
  local old = read(self, key)
  local sum = checkWhole(old == nil and 0 or old, "the value to add to") + 0.0 + checkWhole(delta or 1, "the amount")
  return readBack(write(self, key, sum, users))
end

---@param key string|number
---@return any, DataStoreKeyInfo?
function Store:RemoveAsync(key)
  key = checkName(key, "key")
  local value, info = read(self, key)
  host.put(self.id, key)
  waitForDisk()
  return withKeyInfo(value, info)
end

---@class PageQuery
---@field size any
---@field descending boolean?
---@field least number?
---@field most number?
---@field prefix string?

---Each page begins after the last entry of the one before, so entries that change in between do not shift the rest.
---@param store Store
---@param query PageQuery
---@param describe fun(entry: { key: string, value: number }): table
---@return Pages
local function pagesOf(store, query, describe)
  local size = math.tointeger(checkWhole(query.size, "the size of a page"))
  if not size or size < 1 or size > PAGE_LIMIT then fail(("a page has 1 to %d items"):format(PAGE_LIMIT)) end
  local least, most, prefix = query.least or -math.huge, query.most or math.huge, query.prefix or ""
  local pages, entries = { IsFinished = false }, {}
  function pages.AdvanceToNextPageAsync()
    if pages.IsFinished then fail("there are no more pages") end
    local last = entries[#entries] or {}
    entries = host.page(store.id, query.descending, size + 1, least, most, prefix, last.key, last.value)
    pages.IsFinished, entries[size + 1] = #entries <= size, nil
  end
  function pages.GetCurrentPage()
    local items = {}
    for index, entry in ipairs(entries) do
      items[index] = describe(entry)
    end
    return items
  end
  pages.AdvanceToNextPageAsync()
  return pages
end

---@param prefix string?
---@param size integer?
---@return Pages
function Store:ListKeysAsync(prefix, size)
  if self.isOrdered then fail("an ordered DataStore is listed by GetSortedAsync") end
  if prefix ~= nil and prefix ~= "" then prefix = checkName(prefix, "prefix") end
  local query = { size = size ~= 0 and size or PAGE_LIMIT, prefix = prefix, least = 0, most = 0 }
  return pagesOf(self, query, function(entry)
    return { KeyName = entry.key }
  end)
end

---@param ascending boolean
---@param size integer?
---@param least integer?
---@param most integer?
---@return Pages
function Store:GetSortedAsync(ascending, size, least, most)
  if not self.isOrdered then fail("only a store from GetOrderedDataStore has GetSortedAsync") end
  local query = { size = size or 50, descending = not ascending }
  query.least, query.most = least and checkWhole(least, "the least value"), most and checkWhole(most, "the top value")
  return pagesOf(self, query, function(entry)
    return { key = entry.key, value = tonumber(spell(entry.value)) }
  end)
end

---@param isOrdered boolean
---@param name string
---@param scope any
---@return Store
local function open(isOrdered, name, scope)
  scope = (scope == nil or scope == "") and "global" or checkName(scope, "scope")
  local id = table.concat({ isOrdered and "ordered" or "plain", name, scope }, "\0")
  return setmetatable({ Name = name, id = id, isOrdered = isOrdered }, Store)
end

return {
  plain = function(name, scope)
    return open(false, checkName(name, "name"), scope)
  end,
  ordered = function(name, scope)
    return open(true, checkName(name, "name"), scope)
  end,
  global = function()
    return open(false, "")
  end,
  budget = function()
    return REQUEST_BUDGET
  end,
}
