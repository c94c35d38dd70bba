local Reflection = game:GetService("ReflectionService")

local function property_of(class, name, filter)
  for _, property in ipairs(Reflection:GetPropertiesOfClass(class, filter)) do
    if property.Name == name then return property end
  end
end

describe("ReflectionService", function()
  it("describes a class", function()
    local part = Reflection:GetClass("Part")
    assert.equal("BasePart", part.Superclass)
    assert.truthy(table.find(part.Subclasses, "SpawnLocation"))
    assert.same({ New = true }, part.Permits)
    assert.is_true(part.Buildable)
    assert.same({ GetService = true }, Reflection:GetClass("Workspace").Permits)
    assert.is_nil(Reflection:GetClass("Instance").Superclass)
    assert.is_nil(Reflection:GetClass("Nothing"))
    assert.is_nil(Reflection:GetPropertiesOfClass("Nothing"))
  end)

  it("gives a property's type, bounds and permits", function()
    local transparency = property_of("Part", "Transparency")
    assert.same({ "BasePart", 0, 1 }, { transparency.Owner, transparency.MinValue, transparency.MaxValue })
    assert.same({ ScriptType = "EnumItem", EnumType = "Material" }, property_of("Part", "Material").Type)
    assert.same({ ScriptType = "Instance", InstanceType = "BasePart" }, property_of("Model", "PrimaryPart").Type)
    assert.same({ Read = true }, property_of("Part", "Owner").Permits)
    assert.equal("CFrame", property_of("Part", "Position").ViewOf)
    assert.equal(1000, property_of("Sign", "Text").MaxLength)
  end)

  it("takes filters", function()
    assert.is_nil(property_of("Part", "Size", { ExcludeInherited = true }))
    assert.truthy(property_of("Part", "Shape", { ExcludeInherited = true }))
    local names = {}
    for index, class in ipairs(Reflection:GetClasses({ IsA = "Model" })) do
      names[index] = class.Name
    end
    assert.same({ "Model", "Workspace", "BackpackItem", "Tool" }, names)
    assert.same({}, Reflection:GetClasses({ IsA = "Nothing" }))
  end)

  it("leaves out what is secret or internal", function()
    assert.is_nil(property_of("Script", "Source"))
    assert.is_nil(property_of("Part", "Layer"))
    assert.is_nil(Reflection:GetClass("Person"))
    assert.is_nil(Reflection:GetPropertiesOfClass("Person"))
    assert.is_nil(table.find(Reflection:GetClass("Instance").Subclasses, "Records"))
  end)

  it("agrees with an instance of every class that can be made", function()
    for _, class in ipairs(Reflection:GetClasses()) do
      local instance = class.Permits.New and Instance.new(class.Name)
      for _, property in ipairs(instance and Reflection:GetPropertiesOfClass(class.Name) or {}) do
        local value = instance[property.Name]
        assert(value == nil or typeof(value) == property.Type.ScriptType, class.Name .. "." .. property.Name)
      end
    end
  end)
end)

describe("browsing a tree", function()
  local function folder_of(names)
    local folder = Instance.new("Folder", workspace)
    for _, name in ipairs(names) do
      Instance.new("Part", folder).Name = name
    end
    return folder
  end

  local function names_of(items)
    local names = {}
    for index, item in ipairs(items) do
      names[index] = item.Name
    end
    return table.concat(names, ",")
  end

  it("lists a range of children in either direction", function()
    local folder = folder_of({ "a", "b", "c", "d" })
    assert.equal("a,b", names_of(folder:GetChildRange(2)))
    assert.equal("c,d", names_of(folder:GetChildRange(9, folder.b)))
    assert.equal("d,c,b", names_of(folder:GetChildRange(-3)))
    assert.equal("b,a", names_of(folder:GetChildRange(math.mininteger, folder.c)))
    assert.equal("", names_of(folder:GetChildRange(0)) .. names_of(folder.a:GetChildRange(-1)))
    assert.error_matches(function()
      folder:GetChildRange(1, workspace)
    end, "not one of its children")
  end)

  it("searches names and classes, whatever the case, the accents and the order of words", function()
    local folder = folder_of({ "Café door", "CAFE\u{301}", "Straße", "ДВЕРЬ", "bad \xff", "Wall" })
    Instance.new("PointLight", folder.Wall).Name = "Glow"
    local found_by = {
      cafe = "Café door,CAFE\u{301}",
      ["  DOOR  CAFÉ "] = "Café door",
      strasse = "Straße",
      ["дверь"] = "ДВЕРЬ",
      BAD = "bad \xff",
      light = "Glow",
      ["part wall"] = "Wall",
      ["%"] = "",
    }
    for text, found in pairs(found_by) do
      assert.equal(found, names_of((folder:SearchDescendants(text, 10))))
    end
    assert.equal("eleve", utf8.fold("ÉLÈVE"))
  end)

  it("goes on from where a search stopped", function()
    local folder = folder_of(table.create(20005, "a"))
    Instance.new("Part", folder).Name = "zed"
    local found, after = folder:SearchDescendants("zed", 5)
    assert.same({}, found)
    assert.same({ { folder.zed } }, { folder:SearchDescendants("zed", 5, after) })
    found, after = folder:SearchDescendants("", 3)
    assert.equal(found[3], after)
  end)
end)

describe("Players:GetNameFromUserIdAsync", function()
  it("names a player who has left, and refuses an id that nobody has", function()
    local Players, ana = game:GetService("Players"), sim.join("Ana")
    local id = ana.Player.UserId
    ana:leave()
    assert.equal("Ana", Players:GetNameFromUserIdAsync(id))
    for _, unknown in ipairs({ 0, -1, id + 1, id + (1 << 32) }) do
      assert.is_false((pcall(Players.GetNameFromUserIdAsync, Players, unknown)))
    end
  end)
end)
