---@meta
-- The types of the functions in inspection.c, which look at code without running it.

---@class Mentions
---@field [integer] { text: string, is_required: boolean } the plain arguments of `require`, and other strings that begin with @
---@field computes_require boolean whether it uses `require` in any other way
---@field loads_models boolean whether it names GetObjects

---@class InspectionBindings
---@field compile fun(label: string, source: string, is_roblox: boolean?): string?, string? the bytecode as it is written, or why it does not compile
---@field tokens fun(source: string): string[], integer[] the texts and the lines of its first two million tokens
---@field mentions fun(source: string): Mentions
---@field module_files fun(home: string, target: string): string[]? the files that a relative path may mean, in order; nil if it leaves the pack
---@field is_relative fun(target: string): boolean
---@field lacks fun(owner: "classes"|"services", name: string): boolean whether Roblox has it, and Blockyard does not
---@field services fun(): string[] those of the class table
---@field within fun(seconds: number, work: fun()): boolean false if it was stopped after that much of the processor's time; Ctrl+C raises an error
local inspection = {}

return inspection
