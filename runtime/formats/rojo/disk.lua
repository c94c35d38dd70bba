---@meta
-- The types of the functions in disk.c. Paths start at the pack's root. To these functions, whatever lies outside the
-- pack's folder is missing, whether a link or ".." leads to it.

---@class RojoDisk
---@field find fun(path: string): ("file"|"folder")?, string? what is there, and its absolute path with no links in it
---@field list fun(path: string, room: integer): string[]?, string? up to room + 1 names, or the system's reason
---@field read fun(path: string, limit: integer): string? nil if it is unreadable, or has more bytes than the limit
---@field add_input fun(path: string, code: string?) adds to Place.inputs, and a script's code to the pack's sources
local disk = {}

return disk
