std = "lua54"
max_line_length = 120
max_comment_line_length = false
self = false

-- lua-language-server checks the fields of globals, against the API's own tables.
ignore = { "122", "142", "143" }
read_globals = {
  "BrickColor", "DateTime", "Region3", "UDim", "UDim2", "Rect", "NumberRange", "Font", "PhysicalProperties",
  "NumberSequence", "NumberSequenceKeypoint", "ColorSequence", "ColorSequenceKeypoint",
  "Axes", "CFrame", "Color3", "Enum", "Faces", "Instance", "OverlapParams", "Random", "Ray", "RaycastParams",
  "TweenInfo", "Vector2", "Vector3", "bit32", "delay", "game", "script", "service", "spawn", "task", "tick", "time",
  "tool", "typeof", "unpack", "wait", "workspace",
}

-- Embedded code borrows the state's own globals as it uses them (runtime/api/globals.c), so it has no table of them all.
local embedded = { not_globals = { "_G" } }
files["scripts/**/*.lua"] = embedded
files["rooms/**/*.lua"] = embedded
files["runtime/api/**/*.lua"] = embedded

local specs = { std = "+busted", read_globals = { "sim", "match" } }
files["spec/**/*.lua"] = specs
files["**/*_spec.lua"] = specs
