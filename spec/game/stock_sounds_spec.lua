it("a stock sound has the length of its samples", function()
  local sound = Instance.new("Sound")
  sound.SoundId, sound.Parent = "pack://stock/scripts/doors/sounds/caught.wav", workspace
  assert.near(19200 / 16000, sound.TimeLength, 0.001)
end)
