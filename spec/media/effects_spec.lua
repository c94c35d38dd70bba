-- Attachments, and what scripts can do with emitters. spec/browser/effects.test.ts looks at what is drawn.
local function near(wanted, found)
  assert.near(0, (wanted - found).Magnitude, 1e-3)
end

local function attachment_on(frame)
  local part = Instance.new("Part", workspace)
  part.CFrame = frame
  return Instance.new("Attachment", part)
end

describe("an Attachment", function()
  it("is placed relative to its part, and follows it", function()
    local attachment = attachment_on(CFrame.new(10, 0, 0) * CFrame.Angles(0, math.pi / 2, 0))
    attachment.Position, attachment.Orientation = Vector3.new(0, 0, -2), Vector3.new(0, 30, 0)
    near(Vector3.new(8, 0, 0), attachment.WorldPosition)
    near(Vector3.new(0, 120, 0), attachment.WorldOrientation)
    attachment.Parent.Position = Vector3.new(0, 5, 0)
    near(Vector3.new(-2, 5, 0), attachment.WorldCFrame.Position)
    near(Vector3.new(0, 0, -2), attachment.CFrame.Position)
  end)

  it("reads back any pose that is set in the world's terms", function()
    local random = Random.new(3)
    local function pose()
      return CFrame.fromAxisAngle(random:NextUnitVector(), random:NextNumber(0, 6)) + random:NextUnitVector() * 50
    end
    for _ = 1, 100 do
      local attachment, wanted, moved = Instance.new("Attachment", attachment_on(pose())), pose(), pose().Position
      attachment.Parent.CFrame = pose()
      attachment.WorldCFrame = wanted
      near(wanted.Position, attachment.WorldPosition)
      attachment.WorldPosition = moved
      near(moved, attachment.WorldPosition)
      near(wanted.RightVector, attachment.WorldAxis)
      near(wanted.UpVector, attachment.WorldSecondaryAxis)
    end
  end)

  it("holds a prompt, which its own part does not hide", function()
    local ana = sim.join("Ana")
    local attachment = attachment_on(ana.Player.Character:GetPivot() + Vector3.new(30, 0, 0))
    attachment.Parent.Size = Vector3.new(54, 4, 4)
    attachment.Position = Vector3.new(-25, 0, 0)
    local triggered = 0
    Instance.new("ProximityPrompt", attachment).Triggered:Connect(function()
      triggered = triggered + 1
    end)
    ana:press("E")
    assert.equal(1, triggered)
  end)
end)

it("older names reach the newer properties", function()
  local emitter, sparkles, sound = Instance.new("ParticleEmitter"), Instance.new("Sparkles"), Instance.new("Sound")
  emitter.VelocitySpread, sparkles.Color, sound.MaxDistance, sound.EmitterSize = 30, Color3.new(1, 0, 0), 50, 5
  assert.same({ Vector2.new(30, 30), Color3.new(1, 0, 0) }, { emitter.SpreadAngle, sparkles.SparkleColor })
  assert.same({ 5, 50 }, { sound.RollOffMinDistance, sound.RollOffMaxDistance })
end)
