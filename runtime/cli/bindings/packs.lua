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
---@field key string?
---@field enabled boolean
---@field may ProgramRights

---@class PackFacts
---@field name string
---@field version string?
---@field folder string as it was given; the stock pack has none
---@field modules table<string, string> their paths, by name
---@field dependencies { name: string, least: string? }[]
---@field is_file boolean whether it is a place file, and not a folder
---@field programs ProgramFacts[]
---@field inputs string[] the files that its place is made of, and the folders, which end in a slash
---@field notes string[] what was left out of its place
---@field handle userdata

---@class PlaceRow
---@field name string
---@field parent_row integer? without this or a service, its parent is `game`
---@field service string? the class of the service that is its parent
---@field label string? what errors call it, if it is a script
---@field source string?

---@class PackBindings
---@field read fun(folder: string?, without_place: boolean?): PackFacts reads a manifest; with no folder, the stock pack's
---@field add fun(handle: userdata) fails if it clashes with a pack added before; starts nothing
---@field loaded fun(): PackFacts[] those that have been added, with the keys that they kept, and without handles
---@field unload fun(name: string) takes the stock pack or an installed one off that list, if it is there
---@field check_dependencies fun(handle: userdata) fails unless the loaded packs meet its dependencies
---@field check_dependents fun(handle: userdata) fails if it is too old for a loaded pack
---@field place_rows fun(handle: userdata): PlaceRow[] the instances of its place, each after its parent
---@field editable_properties fun(): string[] those that "properties" in `may` stands for
---@field add_installed fun(world: string) reads and adds the world's packs
---@field installed fun(world: string): string[], string? their folders, and a message if they cannot be listed
---@field trust_entries fun(world: string): string[] as installed_trust_entries
---@field is_trusted fun(world: string, folder: string): boolean
---@field trust_entry fun(world: string, folder: string): string? as installed_trust_entry
---@field confirm fun(question: string): boolean as trust_confirm
local packs = {}

return packs
