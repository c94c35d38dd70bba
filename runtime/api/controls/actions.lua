-- ContextActionService, for one LocalScript. The host keeps the player's actions in order, and offers each input to all.

---@class ActionHost
---@field connect fun(name: string, priority: number, gui: Instance?, onOffer: fun(input: InputObject, offer: integer))
---@field disconnect fun(name: string?) ends that action or all, whichever script bound them, and destroys their GUIs
---@field guiOf fun(name: string): Instance?
---@field sink fun(offer: integer, isSunk: boolean): boolean false if it was so already, or the offer is over
local host = ...

local Key, Type, State = Enum.KeyCode, Enum.UserInputType, Enum.UserInputState

local MOST_BUTTONS = 7
local BUTTON_PIXELS, BUTTON_SPACING, BUTTONS_PER_ROW = 56, 64, 3
local JUMP_BUTTON_TOP = 104 -- pixels from the bottom of the screen

local KEYS_OF_PLAYER_ACTIONS = {
  [Enum.PlayerActions.CharacterForward] = Key.W,
  [Enum.PlayerActions.CharacterBackward] = Key.S,
  [Enum.PlayerActions.CharacterLeft] = Key.A,
  [Enum.PlayerActions.CharacterRight] = Key.D,
  [Enum.PlayerActions.CharacterJump] = Key.Space,
}

local actions = {}

---The handlers of this script's actions that have heard Begin and not yet End.
---@type table<string, function?>
local underWay = {}

---@param kind Enum.UserInputType
---@param state Enum.UserInputState
---@param position Vector3?
---@return InputObject
local function inputObject(kind, state, position)
  return {
    KeyCode = Key.None,
    UserInputType = kind,
    UserInputState = state,
    Position = position or Vector3.zero,
    Delta = Vector3.zero,
  }
end

---@param ... any
---@return table<EnumItem, true>
local function setOfInputs(...)
  local set, isTouch = {}, game:GetService("UserInputService").TouchEnabled
  for index = 1, select("#", ...) do
    local input = select(index, ...)
    -- Old scripts name a key by its character.
    if type(input) == "string" and #input == 1 then input = Key:FromValue(input:lower():byte()) end
    local enum = typeof(input) == "EnumItem" and input.EnumType
    if enum ~= Key and enum ~= Type and enum ~= Enum.PlayerActions then
      error(("input %d must be a KeyCode, a UserInputType or a PlayerActions item"):format(index))
    end
    set[KEYS_OF_PLAYER_ACTIONS[input] or input] = true
    if input == Type.Touch and isTouch then set[Type.MouseButton1] = true end
  end
  return set
end

---@param class string
---@param parent Instance?
---@param properties table<string, any>
---@return any
local function make(class, parent, properties)
  local made = Instance.new(class) --[[@as any]]
  for name, value in pairs(properties) do
    made[name] = value
  end
  made.Parent = parent
  return made
end

---@param playerGui Instance
---@return integer? slot from 0; nil if all are taken
local function freeSlot(playerGui)
  local taken = {}
  for _, gui in ipairs(playerGui:GetChildren()) do
    taken[gui:GetAttribute("ActionSlot") or -1] = true
  end
  for slot = 0, MOST_BUTTONS - 1 do
    if not taken[slot] then return slot end
  end
end

---The buttons stand in rows above the jump button. The frame that holds one is the area that SetPosition refers to.
---@param name string
---@param act fun(input: InputObject)
---@return Instance? gui
local function makeButton(name, act)
  local playerGui = game:GetService("Players").LocalPlayer:FindFirstChildOfClass("PlayerGui")
  local slot = playerGui and freeSlot(playerGui)
  if not slot then return nil end
  local gui = make("ScreenGui", nil, { Name = "ContextActionGui", ResetOnSpawn = false })
  gui:SetAttribute("ActionSlot", slot)
  local frame = make("Frame", gui, {
    Name = "ContextButtonFrame",
    Position = UDim2.fromScale(0.7, 0.5),
    Size = UDim2.fromScale(0.3, 0.5),
    BackgroundTransparency = 1,
  })
  local column, row = slot % BUTTONS_PER_ROW + 1, slot // BUTTONS_PER_ROW + 1
  local button = make("ImageButton", frame, {
    Name = "ContextActionButton",
    Position = UDim2.new(1, -24 - column * BUTTON_SPACING, 1, -JUMP_BUTTON_TOP - row * BUTTON_SPACING),
    Size = UDim2.fromOffset(BUTTON_PIXELS, BUTTON_PIXELS),
    BackgroundColor3 = Color3.fromRGB(20, 25, 37),
    BackgroundTransparency = 0.4,
  })
  make("UICorner", button, { CornerRadius = UDim.new(0.5, 0) })
  make("TextLabel", button, {
    Name = "ActionTitle",
    Text = name,
    Size = UDim2.fromScale(1, 1),
    BackgroundTransparency = 1,
    TextColor3 = Color3.new(1, 1, 1),
    TextSize = 13,
    TextWrapped = true,
  })
  local isDown = false
  local function follow(down)
    return function(x, y)
      if isDown == down then return end
      isDown = down
      act(inputObject(Type.Touch, down and State.Begin or State.End, Vector3.new(x, y, 0)))
    end
  end
  button.MouseButton1Down:Connect(follow(true))
  button.MouseButton1Up:Connect(follow(false))
  button.MouseLeave:Connect(follow(false))
  gui.Parent = playerGui
  return gui
end

---@param name string
local function cancel(name)
  local handler = underWay[name]
  underWay[name] = nil
  if handler then task.defer(handler, name, State.Cancel, inputObject(Type.None, State.Cancel)) end
end

---@param name string
function actions.unbind(name)
  host.disconnect(name)
  cancel(name)
end

function actions.unbindAll()
  host.disconnect(nil)
  for name in pairs(underWay) do
    cancel(name)
  end
end

---@param name string
---@param handler function
---@param wantsButton boolean?
---@param priority number
---@param ... any
function actions.bind(name, handler, wantsButton, priority, ...)
  local wanted = setOfInputs(...)
  actions.unbind(name)
  local function act(input)
    local state = input.UserInputState
    if state ~= State.Change then underWay[name] = state == State.Begin and handler or nil end
    return handler(name, state, input)
  end
  local gui = wantsButton and game:GetService("UserInputService").TouchEnabled and makeButton(name, act) or nil
  -- The input is sunk before the handler runs, as one that yields or fails sinks it too.
  host.connect(name, priority, gui, function(input, offer)
    if not (wanted[input.KeyCode] or wanted[input.UserInputType]) or not host.sink(offer, true) then return end
    if act(input) == Enum.ContextActionResult.Pass then host.sink(offer, false) end
  end)
end

---@param name string
---@return any button an ImageButton, or nil
function actions.button(name)
  local gui = host.guiOf(name)
  return gui and gui:FindFirstChildWhichIsA("ImageButton", true)
end

---Returns a method that does nothing for an action without a button.
---@param change fun(button: any, value: any)
---@return fun(name: string, value: any)
local function setter(change)
  return function(name, value)
    local button = actions.button(name)
    if button then change(button, value) end
  end
end

actions.setTitle = setter(function(button, title)
  button.ActionTitle.Text = title
end)

actions.setDescription = setter(function(button, description)
  button:SetAttribute("Description", description)
end)

actions.setImage = setter(function(button, image)
  button.Image = image
end)

actions.setPosition = setter(function(button, position)
  button.Position = position
end)

return actions
