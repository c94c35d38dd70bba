local Group = require("./group")
local geometry = require("./geometry")
local keys = require("./keys")
local materials = require("./materials")
local stroke = require("./stroke")

local KEEP = "Keep as it is"
local mouse, settings = tool.Mouse, tool.Settings

local window = tool:Window({
  { name = "Wheel", type = "wheel", remember = false },
  { name = "Hex", type = "hex", default = "e25c4a" },
  { name = "RGB", type = "vector3", min = 0, max = 255, remember = false },
  {
    name = "HSV",
    type = "vector3",
    min = 0,
    max = 1,
    remember = false,
    hint = "Hue, saturation and value, from 0 to 1",
  },
  { name = "Material", type = "choice", options = { KEEP, table.unpack(materials()) } },
  { name = "Transparency", type = "number", default = 0, min = 0, max = 1, step = 0.05, slider = true },
  { name = "PaintsTransparency", label = "Paint transparency", type = "boolean" },
  { name = "Eyedropper", type = "boolean", remember = false, hint = "The next click picks up a look. So does R" },
  { name = "Paint", label = "Paint the selection", type = "button" },
})

---@param color Color3
---@param hsv Vector3? as the player gave it: grey and black have no hue of their own
local function show(color, hsv)
  hsv = hsv or Vector3.new(color:ToHSV())
  settings.Hex, settings.Wheel, settings.HSV = color:ToHex(), hsv, geometry.tidy_vector(hsv)
  settings.RGB = Vector3.new(math.round(color.R * 255), math.round(color.G * 255), math.round(color.B * 255))
end

---@param parts BasePart[]
local function draft(parts)
  local color, material = Color3.fromHex(settings.Hex), settings.Material
  local transparency = settings.PaintsTransparency and settings.Transparency
  for _, part in ipairs(parts) do
    part.Color = color
    if material ~= KEEP then part.Material = material end
    if transparency then part.Transparency = transparency end
  end
end

---@param parts BasePart[]
local function paint(parts)
  draft(parts)
  tool:Commit()
end

---@param is_on boolean
local function switch_eyedropper(is_on)
  settings.Eyedropper, mouse.Selects = is_on, not is_on
end

local function pick_up()
  local target = mouse.Target
  if not target then return end
  show(target.Color)
  settings.Material = target.Material == Enum.Material.Air and KEEP or target.Material
  settings.Transparency, settings.PaintsTransparency = geometry.tidy(target.Transparency), true
  switch_eyedropper(false)
end

---@param hsv Vector3
local function show_hsv(hsv)
  show(Color3.fromHSV(hsv.X, hsv.Y, hsv.Z), hsv)
end

---@type table<string, fun(value: any)>
local when_edited = {
  Wheel = show_hsv,
  HSV = show_hsv,
  Hex = function(hex)
    show(Color3.fromHex(hex))
  end,
  RGB = function(rgb)
    show(Color3.fromRGB(math.round(rgb.X), math.round(rgb.Y), math.round(rgb.Z)))
  end,
  Eyedropper = switch_eyedropper,
  Transparency = function()
    settings.PaintsTransparency = true
  end,
  Paint = function()
    local group, excess = Group.of(tool.SelectionWithFolders)
    if not group then
      return window:SetError("Paint", excess or "Shift-click blocks, or drag a box around them, first")
    end
    paint(group.parts)
  end,
}

window.Edited:Connect(function(name, value)
  if when_edited[name] then when_edited[name](value) end
end)

mouse.Button1Down:Connect(function()
  if settings.Eyedropper then return pick_up() end
  local target = mouse.Target
  if not target or keys.held("Shift") then return end
  tool.Selection = {} -- The selection's outline would hide the new colour.
  paint({ target })
end)

-- A drag that starts anywhere else, or with Shift, is left to draw a box or turn the camera.
mouse.DragBegan:Connect(function()
  local target = mouse.Target
  if not target or settings.Eyedropper or keys.held("Shift") or not tool:CanEdit(target) or not mouse:Capture() then
    return
  end
  stroke.begin(draft)
end)

tool.Cancelled:Connect(function()
  switch_eyedropper(false)
end)

tool.SelectionChanged:Connect(function()
  window:SetError("Paint", nil)
end)

keys.bind({ R = pick_up })
show(Color3.fromHex(settings.Hex))
