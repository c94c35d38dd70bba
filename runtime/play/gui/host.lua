---@meta
-- The types of the functions in engine.c. They see the tree as the player of the current call does.

---@alias GuiRole "layer"|"object"|"modifier"|"folder"

---Properties by name. An enum item is its name, an instance is its id, and nil is false. A value that is made of
---numbers is a list of them: a UDim2 is { x scale, x offset, y scale, y offset }.
---@alias GuiProperties table<string, any>

---@class GuiHost
---@field describe fun(id: integer): string?, GuiRole? its class, and its part in a GUI. Its changes are reported from then on
---@field get fun(id: integer, name: string): any nil if there is no such instance or property
---@field all fun(id: integer): GuiProperties
---@field set fun(id: integer, name: string, value: string|number, y: number?) on this player's side: a text or a Vector2
---@field children fun(id: integer, most: integer): integer[] those that have a role
---@field screens fun(): integer[] the ScreenGuis in the player's PlayerGui
---@field isShown fun(layer: integer, byDistance: boolean?): boolean, string? whether it is where the player is shown it, or why not
---@field measure fun(text: string, font: GuiFont): number? its width at a TextSize of 1, if a browser is there to say
---@field fire fun(id: integer, event: string, x: number?, y: number?, device: integer?)
---@field changed fun(id: integer, name: string) fires the property's signal
local host = {}

return host
