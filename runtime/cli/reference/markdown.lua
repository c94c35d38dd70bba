-- The API's reference in Markdown, which is kept as docs/api.md.
local api_rows = require("runtime.cli.bindings.api_rows")
local catalog = require("runtime.cli.reference.catalog")

local INTRODUCTION = [[
# API reference

Everything that Lua code can use beyond Lua's own libraries. `make docs` writes this page from the tables that
bind the API, and `blockyard reference lua` gives the same to an editor.

]]
local LINKS_PER_LINE = 4

local OPERATORS = {
  __add = "a + b",
  __sub = "a - b",
  __mul = "a * b",
  __div = "a / b",
  __idiv = "a // b",
  __unm = "-a",
  __eq = "a == b",
  __len = "#a",
  __call = "a",
  __tostring = "tostring",
}

---The kinds of entry in the order in which they are listed, each with the format of its name and signature.
---@type { kind: EntryKind, format: string }[]
local KINDS = {
  { kind = "function", format = "`%s%s`" },
  { kind = "constant", format = "`%s: %s`" },
  { kind = "property", format = "`%s: %s`" },
  { kind = "method", format = "`:%s%s`" },
  { kind = "event", format = "`%s(%s)`" },
  { kind = "operator", format = "`%s %s`" },
}

---@param text string
---@return string
local function cell(text)
  return (text:gsub("|", "\\|"):gsub("\n", " "))
end

---@param name string
---@return string
local function link(name)
  return ("[%s](#%s)"):format(name, name:lower())
end

---@param section CatalogSection
---@return string
local function title(section)
  return section.name == "_G" and "Globals" or section.name
end

---@param section CatalogSection
---@param entry CatalogEntry
---@param format string
---@return string
local function entry_row(section, entry, format)
  local name = entry.kind == "operator" and OPERATORS[entry.name] or entry.name
  if entry.static and section.global then name = section.name .. "." .. name end
  local forms = {}
  for form in (entry.signature:gsub("`", "") .. "\n"):gmatch("(.-)\n") do
    table.insert(forms, format:format(name, cell(form)))
  end
  local note = entry.kind == "event" and "Signal. " or entry.read_only and "Read-only. " or ""
  return ("| %s | %s%s |\n"):format(table.concat(forms, "<br>"), note, cell(entry.doc or ""))
end

---@param section CatalogSection
---@return string
local function summary(section)
  local sentences, class = { section.doc or "Functions that Luau adds to Lua." }, section.class
  if section.for_specs then table.insert(sentences, "Only in specs.") end
  if class and class.base then table.insert(sentences, "Inherits " .. link(class.base) .. ".") end
  if class and class.buildable then
    table.insert(sentences, "`Instance.new` makes one, and a tool may commit it.")
  elseif class and class.creatable then
    table.insert(sentences, "`Instance.new` makes one.")
  end
  return table.concat(sentences, " ")
end

local out = { INTRODUCTION }
for at, section in ipairs(catalog) do
  table.insert(out, link(title(section)) .. (at % LINKS_PER_LINE == 0 and ",\n" or ", "))
end
table.insert(out, link("Items") .. "\n")

for _, section in ipairs(catalog) do
  table.insert(out, ("\n## %s\n\n%s\n"):format(title(section), summary(section)))
  if #section.entries > 0 then table.insert(out, "\n| Member | Meaning |\n|---|---|\n") end
  for _, listed in ipairs(KINDS) do
    for _, entry in ipairs(section.entries) do
      if entry.kind == listed.kind then table.insert(out, entry_row(section, entry, listed.format)) end
    end
  end
end

table.insert(out, "\n## Items\n\nThe items of each enum.\n\n| Enum | Items |\n|---|---|\n")
for _, enum in ipairs(api_rows.enums()) do
  table.insert(out, ("| `Enum.%s` | %s |\n"):format(enum.name, table.concat(enum, ", ")))
end

return table.concat(out)
