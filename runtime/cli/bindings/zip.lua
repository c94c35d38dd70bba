---@meta
-- The types of the functions in zip.c, which read a zip file's entries in order.

---@class ZipEntry
---@field name string as it is stored, cut at 1,024 bytes; a folder's ends in a slash
---@field size number what it claims to unpack to
---@field is_link boolean its content is then the link's target
---@field is_encrypted boolean
---@field is_readable boolean whether it is stored or deflated

---@class ZipBindings
---@field open fun(path: string): userdata? nil if it is no zip
---@field entry fun(zip: userdata, is_first: boolean): ZipEntry|false|nil moves on; nil at the end, false if it is damaged
---@field read fun(zip: userdata, size: integer): string? the current entry; nil unless it is whole and of that size
local zip = {}

return zip
