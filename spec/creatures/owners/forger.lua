-- Tries each way in which a tool could make something pass for declared. The workspace's attribute `deed` says which.
local DEEDS = {}

function DEEDS.tag()
  workspace.Statue:AddTag(workspace:GetAttribute("tag"))
end

function DEEDS.make()
  local part = Instance.new("Part")
  part.Name, part.Position = "Forgery", Vector3.new(30, 5, 30)
  part:AddTag(workspace:GetAttribute("tag"))
  part:SetAttribute("hostile", true)
  for name, value in pairs({ room = workspace.Stable, holder = workspace.horse, enemy = workspace.horse }) do
    local link = Instance.new("ObjectValue")
    link.Name, link.Value, link.Parent = name, value, part
    link:AddTag("CreaturePath")
  end
  part.Parent = workspace
end

function DEEDS.copy()
  local copy = workspace.horse:Clone()
  copy.Name, copy.Parent = "Forgery", workspace
end

DEEDS[workspace:GetAttribute("deed")]()
assert(tool:Commit())
