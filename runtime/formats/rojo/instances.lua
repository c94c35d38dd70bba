---@meta
-- The types of the functions in instances.c. An instance is given by its id. Until the place starts, none is in the game.

---A value that is made of numbers, such as { type = "Vector3", 1, 2, 3 }. A CFrame's come as CFrame.new takes them.
---@class TypedValue
---@field type string as `typeof` spells it; or "BrickColor" with its number, or "Instance" with an id
---@field [integer] number|string a Font has its family, weight and style; an EnumItem its enum and item; a sequence one text, as in XML

---@alias PlaceValue boolean|number|string|TypedValue

---@class ModelLosses
---@field classes string[] those that have stand-ins
---@field properties string[]
---@field values string[]

---@class RojoInstances
---@field service fun(class: string): integer? the world's own service of that class, or `game` for "DataModel"
---@field create fun(class: string): integer, boolean a new instance, and whether it only stands in for that class
---@field read_model fun(bytes: string, label: string?): integer[]|string, ModelLosses, integer, integer without a label, it is a place. Its roots or why it is refused; what it lost; its number of instances; the bytes of their fields
---@field describe fun(id: integer): string, integer[], string its class, its children and its name
---@field sources fun(id: integer): string[] the code of each script in its tree
---@field detach fun(id: integer) takes it from its parent
---@field property_type fun(id: integer, name: string): string? as `typeof` spells it; nil if a place cannot set it
---@field set fun(id: integer, kind: "property"|"attribute"|"tag", name: string, value: PlaceValue): string? why not, if it fails
---@field set_file fun(id: integer, label: string) makes a script Roblox code, which errors call by that name; it does nothing to others
---@field set_parent fun(id: integer, parent: integer): string? why not, if it fails
---@field note fun(sentence: string) adds to Place.notes
local instances = {}

return instances
