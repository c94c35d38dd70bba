-- Puts a light, a sign or a spawn where the player clicks, or changes the one that is there.
local follow = require("./follow")
local sites = require("./place_sites")

local SPAWN = "SpawnLocation"
---@type { name: string, class: string, properties: string[] }[]
local KINDS = {
  { name = "Point light", class = "PointLight", properties = { "Color", "Brightness", "Range" } },
  { name = "Spot light", class = "SpotLight", properties = { "Color", "Brightness", "Range", "Angle" } },
  { name = "Surface light", class = "SurfaceLight", properties = { "Color", "Brightness", "Range", "Angle" } },
  { name = "Sign", class = "Sign", properties = { "Text", "TextColor" } },
  { name = "Spawn", class = SPAWN, properties = {} },
}
local FIELDS = {
  Color = { type = "color", compact = true, default = Color3.fromRGB(255, 226, 170) },
  Brightness = { type = "number", default = 2, min = 0, max = 40 },
  Range = { type = "number", default = 16, min = 0, max = 120, hint = "How far it reaches, in studs" },
  Angle = { type = "number", default = 90, min = 0, max = 180, hint = "How widely it spreads, in degrees" },
  Text = { type = "text", default = "Hello" },
  TextColor = { type = "color", label = "Color", compact = true, default = Color3.fromRGB(40, 30, 20) },
}

local settings, window = tool.Settings, tool:Window({})
local kind, is_admin = KINDS[1], tool.Player.IsAdmin
local edited ---@type any the light, sign or spawn that the fields are changing, if any
local connections = {} ---@type RBXScriptConnection[]
local ghost ---@type BasePart?
local outline = Instance.new("SelectionBox", tool.Gui)

---@param key "name"|"class"
---@param value string
local function kind_with(key, value)
  for _, each in ipairs(KINDS) do
    if each[key] == value then return each end
  end
end

---@return string # the field that asks for a part of its own
local function holder_switch()
  return kind.class == "Sign" and "On a board" or "In a lamp"
end

---@return table[]
local function fields_now()
  local options = {}
  for _, each in ipairs(KINDS) do
    options[#options + 1] = (is_admin or each.class ~= SPAWN) and each.name or nil
  end
  local fields = { { name = "Kind", type = "choice", options = options } }
  FIELDS.Text.live = not edited -- The preview follows the typing, but a real sign changes in one step to undo.
  for _, name in ipairs(kind.properties) do
    fields[#fields + 1], FIELDS[name].name = FIELDS[name], name
  end
  local noun = kind.name:lower()
  local advice = ("Click to place a %s, or click one to change it."):format(noun)
  if edited then
    advice = ("You are changing the %s on the outlined block."):format(noun)
    if kind.class == SPAWN then advice = "The Move and Scale tools work on this spawn." end
    fields[#fields + 1] = { name = "Remove", type = "button" }
    fields[#fields + 1] = { name = "Done", type = "button", hint = "Escape" }
  elseif kind.class ~= SPAWN then
    fields[#fields + 1] = { name = holder_switch(), type = "boolean", hint = "Even on a block of your own" }
  end
  fields[#fields + 1] = { name = "Advice", label = "", type = "label", default = advice }
  return fields
end

local function show_edited_values()
  for _, name in ipairs(edited and kind.properties or {}) do
    local value = edited[name]
    if value ~= settings[name] then settings[name] = value end
  end
end

local function show_fields()
  window:SetFields(fields_now())
  settings.Kind = kind.name
  show_edited_values()
end

---Makes what a click would place. For a part that is in the world already, it is the light or sign alone.
---@param site Site
---@return Instance
local function make(site)
  local item = Instance.new(kind.class) --[[@as any]]
  for _, name in ipairs(kind.properties) do
    item[name] = settings[name]
  end
  if site.face and kind.class ~= "PointLight" then item.Face = site.face end
  if not site.part then return item end
  local part = kind.class == SPAWN and item or Instance.new("Part")
  for name, value in pairs(site.part) do
    part[name] = value
  end
  part.Anchored = true
  if item:IsA("Light") then part.Color = item.Color end
  if item ~= part then
    item.Parent = part
    sites.mark_as_holder(part)
  end
  return part
end

---@param target BasePart
---@return Site?
local function site_on(target)
  return sites.under_pointer(target, kind.class, kind.class ~= SPAWN and not edited and settings[holder_switch()])
end

---A light or sign for a block that exists is shown on an invisible copy of that block.
---@param site Site
---@return BasePart
local function make_ghost(site)
  local made = make(site)
  local part = site.host and Instance.new("Part") or made --[[@as BasePart]]
  if site.host then
    part.CFrame, part.Size, made.Parent = site.host.CFrame, site.host.Size, part
  end
  part.Name, part.Transparency, part.CastShadow, part.Parent = "Ghost", site.host and 1 or 0.45, false, tool.Gui
  return part
end

---@param target BasePart?
local function preview(target)
  if ghost then ghost:Destroy() end
  local occupant = target and sites.occupant(target, kind.class)
  local site = target and not occupant and not edited and site_on(target)
  ghost = site and make_ghost(site) or nil
  local outlined = edited or occupant or site and site.host or nil
  outline.Adornee = outlined and (outlined:IsA("BasePart") and outlined or outlined.Parent)
end

---@param item Instance? Nil goes back to placing.
local function edit(item)
  for _, connection in ipairs(connections) do
    connection:Disconnect()
  end
  edited, connections = item, {}
  if item then
    kind = kind_with("class", item.ClassName)
    connections[1] = item.Changed:Connect(show_edited_values)
    connections[2] = item.AncestryChanged:Connect(function()
      edit(nil)
    end)
  end
  show_fields()
  preview(tool.Mouse.Target)
end

local function follow_rights()
  if is_admin == tool.Player.IsAdmin then return end
  is_admin = tool.Player.IsAdmin
  if kind.class == SPAWN then kind = KINDS[1] end
  edit(nil)
end

---@param target BasePart
local function place_on(target)
  local site = site_on(target)
  if not site then return window:SetError("Kind", "A spawn needs level ground") end
  if kind.class == "Sign" and not settings.Text:find("%S") then
    return window:SetError("Text", "Type the text first")
  end
  window:SetError("Kind", nil)
  make(site).Parent = site.host or workspace
  tool:Commit()
end

---@param name string
---@param value any
local function change_edited(name, value)
  if edited[name] == value then return end
  local holder = name == "Color" and sites.holder_of(edited) --[[@as BasePart?]]
  if holder then holder.Color = value end
  local is_done, _, reason = tool:Commit(edited, { [name] = value })
  if is_done then return end
  show_edited_values()
  window:SetError(name, reason)
end

local function remove_edited()
  local removed = sites.holder_of(edited) or edited
  removed:Destroy()
  local is_done, _, reason = tool:Commit()
  if not is_done then window:SetError("Remove", reason) end
end

window:SetFields(fields_now())
kind = kind_with("name", settings.Kind) -- It is remembered from the last visit.
show_fields()

local follow_pointer = follow(function(target)
  if edited and not edited.Parent then return edit(nil) end -- No signal says that it was put out of the tool's sight.
  follow_rights()
  preview(target)
end)

window.Edited:Connect(function(name, value)
  if name == "Kind" then kind = kind_with("name", value) end
  if name == "Kind" or name == "Done" or (edited and not edited.Parent) then return edit(nil) end
  if edited and name == "Remove" then remove_edited() end
  if edited and FIELDS[name] then change_edited(name, value) end
  follow_pointer()
end)

-- While something is being changed, a click elsewhere only ends that.
tool.Mouse.Button1Down:Connect(function()
  local target = tool.Mouse.Target
  local occupant = target and sites.occupant(target, kind.class)
  if occupant or edited then return edit(occupant) end
  if target then place_on(target) end
  follow_pointer()
end)

tool.Cancelled:Connect(function()
  if edited then edit(nil) end
end)
