---@meta
-- The types of the functions in own_lua.c.

---@class OwnLua
---@field asset fun(path: string): string an embedded file
---@field write fun(text: string) writes to the standard output, unescaped
---@field log fun(line: string) logs one event, escaped
---@field escape fun(text: string, keep_newlines: boolean?): string spells what a terminal would act on as \xNN
---@field suggest fun(typed: string, names: string[]): string "; did you mean X?" or ""
local own = {}

return own
