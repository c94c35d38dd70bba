---@meta
-- The types of the functions in api_rows.c, which hand over the class table and the bindings' rows as data.

---@class ApiRow
---@field name string
---@field signature string? as in an ApiMember; for an event, its parameters; nil if the row is not to be listed
---@field doc string?
---@field read_only boolean? for a property of the class table
---@field library string? for one of Luau's additions: the library that it is added to

---@class ApiClassRow
---@field name string
---@field doc string
---@field base string?
---@field creatable boolean
---@field buildable boolean
---@field properties ApiRow[]
---@field events ApiRow[]

---@class ApiTypeRow
---@field name string
---@field doc string?
---@field for_specs boolean?
---@field functions ApiRow[]?
---@field constants ApiRow[]?
---@field getters ApiRow[]?
---@field setters ApiRow[]?
---@field methods ApiRow[]?
---@field operators ApiRow[]?

---@class ApiEnumRow
---@field name string
---@field [integer] string the names of its items

---@class ApiRows
---@field classes fun(): ApiClassRow[] those that scripts can see
---@field types fun(): ApiTypeRow[]
---@field additions fun(): ApiRow[] the functions that Luau adds to Lua's libraries
---@field enums fun(): ApiEnumRow[]
---@field library_globals fun(): string[] the globals of the sandbox's standard library, in no order
---@field lacks_global fun(name: string): boolean whether Roblox has that global, and Blockyard does not
local api_rows = {}

return api_rows
