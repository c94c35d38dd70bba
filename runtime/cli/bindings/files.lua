---@meta
-- The types of the functions in files.c. A failure raises a message for the user, unless a function returns one.

---@class FileBindings
---@field exists fun(path: string): boolean
---@field replace fun(path: string, text: string) writes the whole file or nothing
---@field read fun(path: string, size_limit: integer): string?, string? nil if it is no plain file; nil and why, if it cannot be read
---@field create fun(path: string, content: string) a new file, which is not synced
---@field move fun(from: string, to: string) as folder_move
---@field swap fun(from: string, to: string) as folder_swap
---@field remove_if_empty fun(folder: string)
---@field remove fun(path: string) a file or a folder, which may be missing
---@field make_private_folder fun(path: string) for its owner alone; it may exist already
---@field make_shared_folder fun(path: string): boolean whether it made one
---@field real_path fun(path: string): string?, string? the absolute path with no links in it, or the system's reason
---@field copy_file fun(from: string, to: string, size_limit: integer): integer its size; skips all but plain files
---@field copy_database fun(world: string, to: string) as store_copy
---@field build_folder fun(path: string, fill: fun(draft: string)) as folder_build; all or nothing
---@field with_scratch fun(parent: string, work: fun(scratch: string)) as folder_with_scratch
---@field walk fun(root: string, suffix: string): string[], string? as walk_files; the message says why it stopped early
local files = {}

return files
