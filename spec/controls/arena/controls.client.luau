local Actions, RunService = game:GetService("ContextActionService"), game:GetService("RunService")
local camera, player = workspace.CurrentCamera, game:GetService("Players").LocalPlayer

local function bind(name, key, act)
  Actions:BindAction(name, function(_, state)
    if state == Enum.UserInputState.Begin then act() end
  end, name == "Overhead", key)
end

bind("Overhead", Enum.KeyCode.O, function()
  camera.CameraType, camera.FieldOfView = Enum.CameraType.Scriptable, 50
  RunService:BindToRenderStep("Overhead", Enum.RenderPriority.Camera.Value, function()
    local centre = player.Character.HumanoidRootPart.Position
    camera.CFrame = CFrame.lookAt(centre + Vector3.new(0, 40, 15), centre)
  end)
end)

bind("Where", Enum.KeyCode.P, function()
  local handle = player.Character:FindFirstChild("Handle", true)
  local offset = handle.Position - player.Character.HumanoidRootPart.Position
  print(("Handle %.1f %.1f %.1f"):format(offset.X, offset.Y, offset.Z))
end)

bind("Project", Enum.KeyCode.L, function()
  local point = camera:WorldToViewportPoint(Vector3.new(6, 0, -5))
  print(`Pixel {point.X} {point.Y}`)
end)

bind("Lock", Enum.KeyCode.K, function()
  player.CameraMode = Enum.CameraMode.LockFirstPerson
end)

bind("Stay", Enum.PlayerActions.CharacterBackward, function()
  print("Stay")
end)

print("Ready")
