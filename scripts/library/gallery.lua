-- The rows of the gallery: the player's builds, newest first, as far as they match the search. One page of them is
-- shown at a time, and only that page's pictures are fetched.
local builds = require("./builds")

local PAGE_ROWS, PICTURES_AT_ONCE = 24, 8

---@class Gallery
---@field names string[] of all the builds
---@field on_change fun() called when a picture has come
local gallery = { names = {}, on_change = function() end }

local search, page = "", 1
local pictures = {} ---@type table<string, Model|false> false for a build that has none
local is_fetching = false

---What two spellings of one name share.
---@param text string
---@return string
local function fold(text)
  return (utf8.fold(text):gsub("%s+", " "))
end

---@param name string
---@return boolean
local function matches(name)
  local folded = fold(name)
  for word in fold(search):gmatch("%S+") do
    if not folded:find(word, 1, true) then return false end
  end
  return true
end

---@return string[] names
---@return integer pages
local function shown_names()
  local found = {}
  for _, name in ipairs(gallery.names) do
    if matches(name) then found[#found + 1] = name end
  end
  local pages = math.max(1, math.ceil(#found / PAGE_ROWS))
  page = (page - 1) % pages + 1
  return table.move(found, (page - 1) * PAGE_ROWS + 1, math.min(page * PAGE_ROWS, #found), 1, {}), pages
end

---@return string[]
local function lacking_pictures()
  local lacking = {}
  for _, name in ipairs((shown_names())) do
    if pictures[name] == nil and #lacking < PICTURES_AT_ONCE then lacking[#lacking + 1] = name end
  end
  return lacking
end

---Keeps a few pages' pictures, so that a search that is typed and cleared fetches nothing twice.
local function forget_spare_pictures()
  local shown, count = shown_names(), 0
  for name in pairs(pictures) do
    count = count + 1
    if count > 2 * PAGE_ROWS and not table.find(shown, name) then pictures[name] = nil end
  end
end

local function fetch_pictures()
  is_fetching = true
  local names = lacking_pictures()
  while #names > 0 do
    local previews = tool:LoadPreviews(names) or {}
    for _, name in ipairs(names) do
      local preview = previews[name]
      pictures[name] = type(preview) == "table" and preview[1] --[[@as Model]] or false
    end
    forget_spare_pictures()
    gallery.on_change()
    names = lacking_pictures()
  end
  is_fetching = false
end

---@param picture Model?
---@return string?
local function detail_of(picture)
  local parts = picture and picture:GetAttribute("Parts")
  return parts and (parts == 1 and "1 part" or ("%d parts"):format(parts))
end

---@param picked string?
---@param is_renamable boolean
---@return table[] rows
---@return integer page
---@return integer pages
function gallery.rows(picked, is_renamable)
  if not is_fetching then task.spawn(fetch_pictures) end
  local rows, names, pages = {}, shown_names()
  for index, name in ipairs(names) do
    local picture = pictures[name] or nil
    rows[index] = {
      id = name,
      text = name,
      detail = detail_of(picture),
      picture = picture,
      selected = name == picked,
      renamable = is_renamable,
    }
  end
  return rows, page, pages
end

---Waits for the list. The builds of those names may have changed, so their pictures are fetched again.
---@param ... string
---@return string? # why there is no list
function gallery.reload(...)
  local items, why = tool:ListSaved()
  if not items then return why end
  gallery.names = {}
  for index, item in ipairs(items) do
    gallery.names[#items + 1 - index] = item.Name
  end
  for _, name in ipairs({ ... }) do
    pictures[name] = nil
  end
end

---@param text string
function gallery.search(text)
  search, page = text, 1
end

---Past the last page comes the first.
---@param step integer
function gallery.turn_page(step)
  page = page + step
end

---The build whose name a person would take for this one.
---@param name string
---@return string?
function gallery.find(name)
  for _, known in ipairs(gallery.names) do
    if fold(known) == fold(name) then return known end
  end
end

---@param name string
---@return string # the name, with a number after it if it is taken
function gallery.free_name(name)
  local taken, free, number = {}, name, 1
  for _, known in ipairs(gallery.names) do
    taken[fold(known)] = true
  end
  while taken[fold(free)] do
    number = number + 1
    local ending = " " .. number
    local cut = utf8.offset(name, builds.NAME_CHARACTERS - #ending + 1) or #name + 1
    free = name:sub(1, cut - 1) .. ending
  end
  return free
end

return gallery
