-- What one player sees over the world: the door counter, what the player carries, short messages and the ending.
local WHITE, MUTED = Color3.fromRGB(244, 236, 220), Color3.fromRGB(190, 178, 160)
local GOLD, RED = Color3.fromRGB(255, 196, 64), Color3.fromRGB(255, 104, 88)
local DARK, PLAIN = Color3.fromRGB(24, 16, 14), Color3.fromRGB(74, 58, 50)
local FAINT = { BackgroundTransparency = 0.35, TextSize = 14 }
local MESSAGE_SECONDS = 3

---@alias Choice "NewRun"|"GoOn"|"CatchUp" the names of the buttons

---@class DoorsScreen
---@field gui ScreenGui
---@field private parts table<string, any> the labels, buttons and frames that change, by name
---@field private message_ends number
---@field private is_warning boolean
local Screen = {}
Screen.__index = Screen

---@param class string
---@param parent Instance?
---@param properties table<string, any>
---@return any
local function make(class, parent, properties)
  local made = Instance.new(class)
  for name, value in pairs(properties) do
    made[name] = value
  end
  made.Parent = parent
  return made
end

---Makes a rounded box that is centred on `x`, with its top at `y`, in pixels from the middle of its parent's top.
---@private
---@param class "Frame"|"TextLabel"|"TextButton"
---@param parent Instance
---@param name string
---@param box [number, number, number, number] x, y, width and height
---@param properties table<string, any>
---@return any
function Screen:add(class, parent, name, box, properties)
  local x, y, width, height = table.unpack(box)
  local look = { Name = name, BorderSizePixel = 0, BackgroundColor3 = DARK, AnchorPoint = Vector2.new(0.5, 0) }
  look.Position, look.Size = UDim2.new(0.5, x, 0, y), UDim2.fromOffset(width, height)
  if class ~= "Frame" then
    look.Font, look.TextColor3, look.TextSize, look.TextWrapped = Enum.Font.GothamBold, WHITE, 16, true
  end
  for property, value in pairs(properties) do
    look[property] = value
  end
  self.parts[name] = make(class, parent, look)
  make("UICorner", self.parts[name], { CornerRadius = UDim.new(0, 8) })
  return self.parts[name]
end

---@private
function Screen:add_status()
  local gui = self.gui
  local corner = make("Frame", gui, { Name = "Status", BackgroundTransparency = 1, Size = UDim2.fromOffset(160, 130) })
  local counter = { BackgroundColor3 = GOLD, TextColor3 = DARK, TextSize = 22 }
  self:add("TextLabel", corner, "Counter", { 0, 10, 140, 40 }, counter)
  self:add("TextLabel", corner, "Carried", { 0, 54, 140, 36 }, FAINT)
  self:add("TextButton", corner, "CatchUp", { -34, 94, 72, 36 }, FAINT).Text = "Stuck?"
  self:add("TextLabel", gui, "Message", { 0, 136, 300, 48 }, { BackgroundTransparency = 0.3, Visible = false })
end

---The buttons are above the score, because the chat covers the lower half of a phone that is held sideways.
---@private
function Screen:add_ending()
  local shade =
    make("Frame", self.gui, { Name = "Ending", Size = UDim2.fromScale(1, 1), BorderSizePixel = 0, ZIndex = 2 })
  local middle = { AnchorPoint = Vector2.new(0.5, 0.5), Position = UDim2.fromScale(0.5, 0.4) }
  local card = self:add("Frame", shade, "Card", { 0, 0, 320, 236 }, middle)
  self.parts.Ending, shade.BackgroundTransparency = shade, 0.55
  self:add("TextLabel", card, "Title", { 0, 12, 296, 44 }, { TextSize = 32 })
  self:add("TextLabel", card, "Reached", { 0, 56, 296, 28 }, { TextSize = 20 })
  self:add("TextLabel", card, "Score", { 0, 156, 296, 68 }, { TextColor3 = MUTED, Font = Enum.Font.Gotham })
  self:add("TextButton", card, "GoOn", { -76, 94, 144, 54 }, {})
  self:add("TextButton", card, "NewRun", { 76, 94, 144, 54 }, { Text = "New run", BackgroundColor3 = PLAIN })
end

---@param player Player
---@param on_choice fun(choice: Choice)
---@return DoorsScreen
function Screen.new(player, on_choice)
  local gui = make("ScreenGui", nil, { Name = "Doors", ResetOnSpawn = false, IgnoreGuiInset = true })
  local screen = setmetatable({ gui = gui, parts = {}, message_ends = 0, is_warning = false }, Screen)
  screen:add_status()
  screen:add_ending()
  for _, choice in ipairs({ "NewRun", "GoOn", "CatchUp" }) do
    screen.parts[choice].Activated:Connect(function()
      on_choice(choice)
    end)
  end
  gui.Parent = player:WaitForChild("PlayerGui")
  return screen
end

---@param door integer
---@param coins integer
---@param has_key boolean
---@param has_charm boolean
function Screen:show_status(door, coins, has_key, has_charm)
  self.parts.Counter.Text = ("Door %d"):format(door)
  self.parts.Carried.Text = ("%d coins%s%s"):format(coins, has_key and " · Key" or "", has_charm and " · Charm" or "")
end

---@private
---@param text string
---@param seconds number
---@param is_warning boolean
function Screen:show_message(text, seconds, is_warning)
  local label, ends = self.parts.Message, time() + seconds
  label.Text, label.TextColor3, label.Visible = text, is_warning and RED or WHITE, true
  self.message_ends, self.is_warning = ends, is_warning
  task.delay(seconds, function()
    if self.message_ends ~= ends then return end
    label.Visible, self.is_warning = false, false
  end)
end

---Shows a line for a few seconds, unless a warning is up.
---@param text string
function Screen:tell(text)
  if not self.is_warning then self:show_message(text, MESSAGE_SECONDS, false) end
end

---@param text string
---@param seconds number
function Screen:warn(text, seconds)
  self:show_message(text, seconds, true)
end

---@param ending Ending? nil takes the ending screen away
---@param can_go_on boolean false once another run has begun
function Screen:show_ending(ending, can_go_on)
  local parts = self.parts
  parts.Ending.Visible, parts.CatchUp.Visible = ending ~= nil, ending == nil
  if not ending then return end
  local color, seconds = ending.has_escaped and GOLD or RED, math.floor(ending.seconds)
  parts.Ending.BackgroundColor3 = color:Lerp(DARK, 0.6)
  parts.Title.Text, parts.Title.TextColor3 = ending.has_escaped and "You escaped!" or "Caught!", color
  parts.Reached.Text = ("Door %d"):format(ending.door)
  local score = "This run: %d doors in %d:%02d\nYour best run: %d doors\nCoins: %d"
  parts.Score.Text = score:format(ending.doors, seconds // 60, seconds % 60, ending.best, ending.coins)

  local is_offered = can_go_on and ending.coins >= ending.price
  local offer = ending.price == 0 and "Keep going" or ("Go on for %d coins"):format(ending.price)
  parts.GoOn.Text, parts.GoOn.AutoButtonColor = can_go_on and offer or "That run is over", is_offered
  parts.GoOn.BackgroundColor3, parts.GoOn.TextColor3 = is_offered and GOLD or DARK, is_offered and DARK or MUTED
end

return Screen
