-- What the mesh in a part means for scaling and mirroring it.
local meshes = {}

local TYPE_OF_CLASS = { BlockMesh = "Brick", CylinderMesh = "UprightCylinder", FileMesh = "FileMesh" }

---Of several meshes, the last is the one that is drawn.
---@param part BasePart
---@return DataModelMesh? mesh
---@return string? type the name of a MeshType, or "UprightCylinder". A "FileMesh" is drawn in its part's own shape.
function meshes.of(part)
  local mesh = part:FindFirstChildWhichIsA("DataModelMesh") --[[@as SpecialMesh?]]
  if not mesh then return nil end
  for _, child in ipairs(part:GetChildren()) do
    if child:IsA("DataModelMesh") then
      mesh = child --[[@as SpecialMesh]]
    end
  end
  return mesh, TYPE_OF_CLASS[mesh.ClassName] or mesh.MeshType.Name
end

---For each type that is always drawn round, 1 for the sides that are its diameter.
meshes.ROUND_SIDES = {
  Cylinder = Vector3.new(0, 1, 1),
  UprightCylinder = Vector3.new(1, 0, 1),
  Head = Vector3.new(1, 0, 1),
}

return meshes
