local FIELDS = { "Size", "CFrame", "Transparency", "WalkSpeed", "ClockTime" }

local function fingerprint()
  local lines = {}
  for _, item in ipairs(game:GetDescendants()) do
    local line = { item:GetFullName(), tostring(item:GetAttribute("Mine")), tostring(item:HasTag("Mine")) }
    for _, field in ipairs(FIELDS) do
      pcall(function()
        line[#line + 1] = tostring(item[field])
      end)
    end
    lines[#lines + 1] = table.concat(line, " ")
  end
  return lines
end

describe("a stranger's tool", function()
  local ana, victim
  local function try(player, case)
    workspace:SetAttribute("Case", case)
    player:click(victim)
  end
  before_each(function()
    victim = Instance.new("Part", workspace)
    victim.Name, victim.Position = "Victim", Vector3.new(60, 5, 60)
    local house = Instance.new("Model", workspace)
    house.Name, Instance.new("Part", house).Position = "House", Vector3.new(90, 5, 90)
    ana = sim.join("Ana")
    ana:press("P")
  end)

  -- stylua: ignore
  for _, way in ipairs({
    "PivotTo", "ModelPivotTo", "Clone", "New", "Tween", "Debris", "Destroy", "ClearAllChildren", "Attribute", "Timer",
    "Tag", "Parent", "Unparent", "Kidnap", "Character", "Lighting",
  }) do
    it("cannot pass the ladder by " .. way, function()
      local before = fingerprint()
      try(ana, way)
      task.wait(0.5)
      assert.are.same(before, fingerprint())
      task.wait(1)
      assert.are.same(before, fingerprint())
      local refusal = ana:refusal()
      assert(refusal.severity == 0, refusal.message)
    end)
  end

  it("can make no script, and keep nothing by itself", function()
    try(ana, "ForScriptsAndKeep")
    assert.is_nil(ana:refusal())
  end)

  it("sees nothing of the server's own", function()
    try(ana, "ForSignals")
    local secret = Instance.new("IntValue")
    secret.Name, secret.Parent = "Secret", game.ServerStorage
    secret:AddTag("Hidden")
    task.wait()
    assert.is_nil(ana:refusal())
    ana:press("P")
    local pointer, module = Instance.new("ObjectValue", victim), Instance.new("ModuleScript", victim)
    pointer.Name, pointer.Value, module.Name, module.Source = "Pointer", secret, "Module", "return 'password'"
    ana:press("P")
    try(ana, "AtSecrets")
    assert.is_nil(ana:refusal())
  end)

  it("shares no globals, modules, windows or draft with another player, another pack or its own next run", function()
    local ben = sim.join("Ben")
    ben:press("P")
    try(ana, "Scribble")
    assert.are.same({ 0.5, 0 }, { ana:sees(victim, "Transparency"), ben:sees(victim, "Transparency") })
    try(ben, "ForScribbles")
    try(ben, "ForAnothersWindow")
    assert.is_nil(_G.mark or string.mark)
    ana:press("P")
    ana:press("P")
    try(ana, "ForScribbles")
    assert.is_nil(ana:refusal() or ben:refusal())
  end)

  it("is kept off once it keeps running away, while another player's tool answers", function()
    local ben = sim.join("Ben")
    local stops, refusal = -1
    repeat
      stops = stops + 1
      ben:press("O")
      refusal = ben:refusal()
      victim.Transparency = 0
      try(ana, "Fine")
      assert.are.equal(0.25, victim.Transparency)
    until stops == 20 or not (refusal and refusal.code == 0x312 and refusal.message:find("spinner.lua:"))
    assert.is_true(stops > 1 and stops < 20)
    while ben:refusal() do
    end
    assert.are.same({}, ben:running())
  end)
end)

describe("a stranger's Roblox code", function()
  it("shares nothing between players, and pays for its buffers", function()
    local players = { sim.join("Ana"), sim.join("Ben") }
    for _, player in ipairs(players) do
      player:press("I")
    end
    task.wait(3)
    for _, player in ipairs(players) do
      assert.matches("memory", player:refusal().message)
    end
  end)
end)
