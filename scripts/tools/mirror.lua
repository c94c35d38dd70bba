-- A pose cannot be a mirror image. But each shape has a plane of symmetry, and reflecting in that too makes it one.
local geometry = require("./geometry")
local meshes = require("./meshes")

local X, Y, Z = Vector3.xAxis, Vector3.yAxis, Vector3.zAxis
local HAS_FACE = { Sign = true, SpotLight = true, SurfaceLight = true }

---@alias Symmetry { reflection: CFrame, faces: table<string, string> }

---@type Symmetry
local LEFT_TO_RIGHT = {
  reflection = CFrame.fromMatrix(Vector3.zero, -X, Y, Z),
  faces = { Right = "Left", Left = "Right" },
}
---@type Symmetry
local DIAGONAL = {
  reflection = CFrame.fromMatrix(Vector3.zero, -Z, Y, -X),
  faces = { Right = "Front", Front = "Right", Left = "Back", Back = "Left" },
}

---@param part BasePart
---@return Symmetry # of the shape that it is drawn in
local function symmetry_of(part)
  local _, mesh_type = meshes.of(part)
  local drawn = mesh_type ~= "FileMesh" and mesh_type or geometry.shape_of(part).Name
  return drawn == "CornerWedge" and DIAGONAL or LEFT_TO_RIGHT
end

---@param part BasePart
---@param symmetry Symmetry
local function mirror_children(part, symmetry)
  for _, child in ipairs(part:GetChildren()) do
    if HAS_FACE[child.ClassName] then
      ---@cast child Sign
      local face = symmetry.faces[child.Face.Name]
      if face then child.Face = Enum.NormalId[face] end
    elseif child:IsA("Attachment") then
      ---@cast child Attachment
      -- Reversing X makes a motor on that axis turn as its mirror image would.
      child.CFrame = symmetry.reflection * child.CFrame * LEFT_TO_RIGHT.reflection
    elseif child:IsA("DataModelMesh") then
      ---@cast child DataModelMesh
      child.Offset = symmetry.reflection * child.Offset
      if symmetry == DIAGONAL then child.Scale = Vector3.new(child.Scale.Z, child.Scale.Y, child.Scale.X) end
    end
  end
end

---Drafts the group's mirror image, in the plane through `centre` that is across `axis`.
---@param group Group
---@param centre Vector3
---@param axis Vector3 of the world
return function(group, centre, axis)
  local flip = Vector3.one - axis * 2
  local reflection = CFrame.fromMatrix(centre * axis * 2, X * flip, Y * flip, Z * flip)
  for index, part in ipairs(group.parts) do
    local symmetry = symmetry_of(part)
    part.CFrame = reflection * group.poses[index] * symmetry.reflection
    if symmetry == DIAGONAL then part.Size = (symmetry.reflection * part.Size):Abs() end
    if part:FindFirstChildWhichIsA("Instance") then mirror_children(part, symmetry) end
  end
  for index, model in ipairs(group.models) do
    model.WorldPivot = reflection * group.pivots[index] * LEFT_TO_RIGHT.reflection
  end
end
