---The materials that a block can be made of: Plastic, then the rest by name.
---@return Enum.Material[]
return function()
  local names, list = {}, { Enum.Material.Plastic }
  for _, material in ipairs(Enum.Material:GetEnumItems()) do
    local name = material.Name
    if name ~= "Air" and name ~= "Plastic" then names[#names + 1] = name end
  end
  table.sort(names)
  for index, name in ipairs(names) do
    list[index + 1] = Enum.Material[name]
  end
  return list
end
