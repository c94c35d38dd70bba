---@meta
-- The types of the functions in packs.c. A failure raises a message for the user, unless a function returns one.

---@class ProgramRights
---@field create boolean
---@field destroy boolean
---@field attributes boolean
---@field tags boolean
---@field [integer] string the properties that it may change; two classes may each have one of the same name

---@class ProgramFacts
---@field name string
---@field path string? within the pack
---@field is_place boolean whether it is the service that holds a project's tree
---@field kind "tool"|"service"
---@field may ProgramRights

---@class PackFacts
---@field name string
---@field is_file boolean whether it is a place file, and not a folder
---@field programs ProgramFacts[]
---@field inputs string[] the files that its place is made of, and the folders, which end in a slash
---@field notes string[] what was left out of its place
---@field handle userdata

---@class PackBindings
---@field read fun(folder: string?): PackFacts reads a manifest; with no folder, the stock pack's
---@field add fun(handle: userdata) fails if it clashes with a pack added before; starts nothing
---@field scripts fun(handle: userdata): { label: string, source: string }[] those of its place, with what errors call them
---@field compile fun(path: string, source: string?): string?, string? the bytecode of a Lua file, or of Roblox code by that name, as it is written; or why it does not compile
---@field add_installed fun(world: string) reads and adds the world's packs
---@field installed fun(world: string): string[], string? their folders, and a message if they cannot be listed
---@field trust_entries fun(world: string): string[] as installed_trust_entries
---@field is_trusted fun(world: string, folder: string): boolean
---@field trust_entry fun(world: string, folder: string): string? as installed_trust_entry
local packs = {}

return packs
