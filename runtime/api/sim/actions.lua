-- What sim players do: the methods of SimPlayer whose rows in sim.c name sim_action. Their arguments arrive checked,
-- and their errors are shown at the spec's line.

---An Input of play/input.h, with `target` for its id. A box has its four corners as a list.
---@alias SimInput table

---@class SimWindow
---@field instance Instance
---@field title string
---@field background boolean whether it belongs to a tool that starts by itself
---@field value any of the field that was asked for
---@field error string? shown at that field

---@class SimHost
---@field send fun(player: SimPlayer, input: SimInput) does nothing if the player has left
---@field settle fun(nextTick: boolean) waits until nothing else is ready, in this tick or at the end of the next
---@field camera fun(player: SimPlayer): Camera
---@field locate fun(player: SimPlayer, object: GuiObject): Instance|string|nil, number, number the billboard or surface, and the point, at which the player can press it; or why there is none
---@field notifications fun(player: SimPlayer): ... each one's title, and then its text
---@field pointerUse fun(player: SimPlayer): "captured"|"box"|"other" as PointerUse in play/drag.h
---@field isTool fun(name: string): boolean
---@field motion fun(player: SimPlayer, flying: boolean, seconds: number): integer?, Vector3, number the character's epoch, its position, and how far it can go in that time; nothing if there is no character
---@field leap fun(player: SimPlayer): number, number, number, number the speed of the character's jump, its yaw, gravity, and the speed of the fastest fall
---@field gap fun(position: Vector3, range: number): number from the soles of a character there down to the ground; infinite if that is out of range
---@field windows fun(player: SimPlayer, field: string?): SimWindow[] oldest first; only those with the field, if given
---@field tools fun(player: SimPlayer): { name: string, background: boolean, gui: Instance }[]
local host = ...

local STANDOFF = 0.05 -- studs between the pointer's origin and the face that it aims at
local MOVE_SECONDS = 1 / 20 -- between a browser's moves
local TICK_SECONDS = 1 / 60
local CHORD_LIMIT = 4

local actions = {}

---Sends the inputs with the host settled after each, as it is for a socket. Together they take one tick.
---@param player SimPlayer
---@param ... SimInput
local function perform(player, ...)
  local inputs = { ... }
  for index, input in ipairs(inputs) do
    host.send(player, input)
    host.settle(index == #inputs)
  end
end

---@param ... Enum.KeyCode
function actions:press(...)
  local keys, inputs = { ... }, {}
  if #keys < 1 or #keys > CHORD_LIMIT then error(("press takes 1 to %d keys"):format(CHORD_LIMIT)) end
  for index, key in ipairs(keys) do
    inputs[index] = { kind = "key", down = true, text = key.Name }
    inputs[2 * #keys + 1 - index] = { kind = "key", down = false, text = key.Name }
  end
  perform(self, table.unpack(inputs, 1, 2 * #keys))
end

---@param key Enum.KeyCode
function actions:keyDown(key)
  perform(self, { kind = "key", down = true, text = key.Name })
end

---@param key Enum.KeyCode
function actions:keyUp(key)
  perform(self, { kind = "key", down = false, text = key.Name })
end

---@param name string
---@param running boolean?
function actions:tool(name, running)
  if not host.isTool(name) then error("there is no tool named '" .. name .. "'") end
  perform(self, { kind = "tool", down = running ~= false, text = name })
end

---The left button of each player who holds it. This follows a Press of client/control/pointer.ts.
---@type table<Player, { isHeard: boolean, travelled: boolean }?>
local presses = {}

---The first move with the button held offers the tools a drag, from where the press was.
---@param player SimPlayer
---@param aim SimInput
local function movePointer(player, aim)
  local press = presses[player.Player]
  if not press or press.travelled then return perform(player, aim) end
  press.travelled = true
  perform(player, { kind = "grab" }, aim)
end

---@param origin Vector3
---@param direction Vector3
function actions:aim(origin, direction)
  movePointer(self, { kind = "aim", origin = origin, direction = direction })
end

---@param player SimPlayer
---@param button integer
---@param part BasePart?
---@param face Enum.NormalId?
local function click(player, button, part, face)
  if part then
    local normal = Vector3.FromNormalId(face or Enum.NormalId.Top)
    local origin = part.CFrame:PointToWorldSpace(normal * (part.Size * 0.5 + Vector3.one * STANDOFF))
    host.send(player, { kind = "aim", origin = origin, direction = part.CFrame:VectorToWorldSpace(-normal) })
    host.settle(false)
  end
  perform(player, { kind = "button", down = true, number = button }, { kind = "button", down = false, number = button })
end

---@param part BasePart?
---@param face Enum.NormalId?
function actions:click(part, face)
  click(self, 1, part, face)
end

---@param part BasePart?
---@param face Enum.NormalId?
function actions:rightClick(part, face)
  click(self, 2, part, face)
end

---The camera looks at the middle of the box, and is level.
---@param origin Vector3
---@param corner Vector3
---@param opposite Vector3
function actions:box(origin, corner, opposite)
  local first, second = (corner - origin).Unit, (opposite - origin).Unit
  local right = CFrame.lookAlong(origin, first + second).RightVector
  local across = right * (second - first):Dot(right)
  perform(self, { kind = "box", origin = origin, first, first + across, second, second - across })
end

---@return Instance[]
function actions:shown()
  local shown = {}
  for _, tool in ipairs(host.tools(self)) do
    local items = tool.gui:GetDescendants()
    table.move(items, 1, #items, #shown + 1, shown)
  end
  return shown
end

---@return string[]
function actions:running()
  local names = {}
  for _, tool in ipairs(host.tools(self)) do
    if not tool.background then table.insert(names, tool.name) end
  end
  return names
end

---The press that each player has not yet released.
---@type table<Player, SimInput?>
local held = {}

---@param player SimPlayer
---@param class string
---@param offered string the property that lists the handles of that class
---@param handle Enum.NormalId|Enum.Axis
---@return Instance
local function findHandles(player, class, offered, handle)
  for _, item in
    ipairs(actions.shown(player) --[[@as table]])
  do
    if item.ClassName == class and item.Visible and item.Adornee and item[offered][handle.Name] then return item end
  end
  error(("%s sees no such %s: is something selected?"):format(player.Player.Name, class))
end

---@param player SimPlayer
---@param handles Instance
---@param handle Enum.NormalId|Enum.Axis
---@param amount number
local function drag(player, handles, handle, amount)
  local press, move = held[player.Player], { kind = "drag", amount = amount }
  if press and press.target == handles and press.number == handle.Value then return perform(player, move) end
  press = { kind = "press", target = handles, number = handle.Value }
  held[player.Player] = press
  perform(player, press, move)
end

---@param face Enum.NormalId
---@param studs number
function actions:drag(face, studs)
  drag(self, findHandles(self, "Handles", "Faces", face), face, studs)
end

---@param axis Enum.Axis
---@param radians number
function actions:turn(axis, radians)
  drag(self, findHandles(self, "ArcHandles", "Axes", axis), axis, radians)
end

---A tool that selects hears the button only once the press has turned out to be a click.
function actions:mouseDown()
  local isHeard = host.pointerUse(self) ~= "box"
  presses[self.Player] = { isHeard = isHeard, travelled = false }
  if not isHeard then return host.settle(true) end
  perform(self, { kind = "button", down = true, number = 1 })
end

function actions:mouseUp()
  local press, inputs = presses[self.Player] or { isHeard = true }, {}
  presses[self.Player] = nil
  if not press.isHeard and not press.travelled then return click(self, 1) end
  if press.travelled and host.pointerUse(self) == "captured" then table.insert(inputs, { kind = "release" }) end
  if press.isHeard then table.insert(inputs, { kind = "button", down = false, number = 1 }) end
  if #inputs == 0 then return host.settle(true) end
  perform(self, table.unpack(inputs))
end

---@param player SimPlayer
---@return Tool?
local function toolInHand(player)
  local character = player.Player.Character
  return character and character:FindFirstChildOfClass("Tool") --[[@as Tool?]]
end

---@param name string
function actions:equip(name)
  local inHand, backpack = toolInHand(self), self.Player:FindFirstChildOfClass("Backpack")
  if inHand and inHand.Name == name then return end
  local wanted = backpack and backpack:FindFirstChild(name)
  if not (wanted and wanted:IsA("Tool")) then error(("%s has no Tool named '%s'"):format(self.Player.Name, name)) end
  perform(self, { kind = "equip", target = wanted })
end

function actions:unequip()
  local inHand = toolInHand(self)
  if inHand then perform(self, { kind = "equip", target = inHand }) end
end

function actions:drop()
  perform(self, { kind = "drop" })
end

---@return Camera
function actions:camera()
  return host.camera(self)
end

---@param x number
---@param y number
function actions:pointAt(x, y)
  local ray = host.camera(self):ViewportPointToRay(x, y)
  movePointer(self, { kind = "aim", origin = ray.Origin, direction = ray.Direction, value = Vector3.new(x, y, 0) })
end

---@param hasOne boolean?
function actions:touchScreen(hasOne)
  perform(self, { kind = "touchScreen", down = hasOne ~= false })
end

---@param byTouch boolean?
function actions:grab(byTouch)
  local press = presses[self.Player]
  if press then press.travelled = true end
  perform(self, { kind = "grab", down = byTouch == true })
end

function actions:release()
  held[self.Player] = nil
  perform(self, { kind = "release" })
end

---@param direction Vector3
function actions:nudge(direction)
  perform(self, { kind = "nudge", direction = direction })
end

function actions:undo()
  perform(self, { kind = "undo" })
end

function actions:redo()
  perform(self, { kind = "redo" })
end

function actions:getOut()
  perform(self, { kind = "getOut" })
end

---@param text string
function actions:say(text)
  perform(self, { kind = "chat", text = text })
end

---@param other integer a UserId
---@param trusted boolean?
function actions:trust(other, trusted)
  perform(self, { kind = "trust", down = trusted ~= false, number = other })
end

---Returns the player's newest window with that field. The windows of tools that start by themselves are tried last.
---@param player SimPlayer
---@param field string
---@return SimWindow
local function windowWith(player, field)
  local found
  for _, window in ipairs(host.windows(player, field)) do
    if not found or found.background or not window.background then found = window end
  end
  return found or error(("%s has no window with a field named '%s'"):format(player.Player.Name, field))
end

---@param field string
---@param value any
function actions:set(field, value)
  perform(self, { kind = "field", target = windowWith(self, field).instance, text = field, value = value })
end

---@param field string
---@return any value
---@return string? error
function actions:get(field)
  local window = windowWith(self, field)
  if window.error then return window.value, window.error end
  return window.value
end

---@return string[]
function actions:windows()
  local titles = {}
  for index, window in ipairs(host.windows(self)) do
    titles[index] = window.title
  end
  return titles
end

---@param title string?
function actions:close(title)
  local newest
  for _, window in ipairs(host.windows(self)) do
    if not title or window.title == title then newest = window.instance end
  end
  if not newest then error(self.Player.Name .. " has no such window") end
  perform(self, { kind = "close", target = newest })
end

---@param prompt ProximityPrompt
---@param seconds number?
function actions:prompt(prompt, seconds)
  seconds = seconds or prompt.HoldDuration
  host.send(self, { kind = "prompt", down = true, target = prompt })
  if seconds > 0 then
    task.wait(seconds + TICK_SECONDS)
  else
    host.settle(false)
  end
  if self.Player then perform(self, { kind = "prompt", down = false, target = prompt }) end
end

---A new epoch means that the host has moved the character, which ends the walk.
---@param player SimPlayer
---@param goal Vector3
---@param flying boolean
---@return boolean arrived
local function travel(player, goal, flying)
  local isNear = goal.Magnitude <= 1e5
  if not isNear then error(("bad argument #1 to '%s' (too far away)"):format(flying and "fly" or "walk")) end
  local firstEpoch = host.motion(player, flying, MOVE_SECONDS)
  while true do
    local epoch, position, step = host.motion(player, flying, MOVE_SECONDS)
    if not epoch or epoch ~= firstEpoch then return false end
    local way = goal - position
    local left = way.Magnitude
    if not (left > 0 and step > 0) then return left == 0 end
    local next = left <= step and goal or position + way * (step / left)
    host.send(
      player,
      { kind = "move", down = flying, number = epoch, amount = math.atan(-way.X, -way.Z), origin = next }
    )
    task.wait(MOVE_SECONDS)
  end
end

---@param position Vector3
---@return boolean
function actions:walk(position)
  return travel(self, position, false)
end

---@param toward Vector3?
---@return boolean landed
function actions:jump(toward)
  host.send(self, { kind = "getUp" })
  local rise, yaw, gravity, fastestFall = host.leap(self)
  local firstEpoch = host.motion(self, false, MOVE_SECONDS)
  host.send(self, { kind = "jump" })
  if rise == 0 then return false end
  while true do
    local epoch, position, step = host.motion(self, false, MOVE_SECONDS)
    if not epoch or epoch ~= firstEpoch or host.leap(self) == 0 then return false end
    local way = toward and (toward - position) * Vector3.new(1, 0, 1) or Vector3.zero
    if way.Magnitude > 0 then yaw = math.atan(-way.X, -way.Z) end
    local next = position + (way.Magnitude > step and way.Unit * step or way)
    local slowed = math.max(rise - gravity * MOVE_SECONDS, -fastestFall)
    local drop = -(rise + slowed) / 2 * MOVE_SECONDS
    local gap = drop > 0 and host.gap(next, drop) or math.huge
    host.send(
      self,
      { kind = "move", number = epoch, amount = yaw, origin = next - Vector3.yAxis * math.min(drop, gap) }
    )
    rise = slowed
    task.wait(MOVE_SECONDS)
    if gap < math.huge then return host.motion(self, false, MOVE_SECONDS) == epoch end
  end
end

---@param throttle number
---@param steer number?
function actions:drive(throttle, steer)
  local character = self.Player.Character
  local humanoid = character and character:FindFirstChildOfClass("Humanoid") --[[@as Humanoid?]]
  local seat = humanoid and humanoid.SeatPart
  if not (seat and seat:IsA("VehicleSeat")) then error(self.Player.Name .. " does not sit on a VehicleSeat") end
  perform(self, { kind = "drive", direction = Vector3.new(steer or 0, 0, -throttle) })
end

---@param position Vector3
---@return boolean
function actions:fly(position)
  return travel(self, position, true)
end

local LEFT_BUTTON, MOVEMENT = Enum.UserInputType.MouseButton1.Value, Enum.UserInputType.MouseMovement.Value

---@param action string
---@param target Instance?
---@param value any
---@return SimInput
local function guiInput(action, target, value)
  return { kind = "gui", text = action, target = target, value = value }
end

---Returns the inputs that move the pointer onto the object, press it and let go.
---@param player SimPlayer
---@param object GuiObject
---@return SimInput[]
local function pressing(player, object)
  local layer, x, y = host.locate(player, object)
  if type(layer) == "string" then error(("%s cannot reach %s: %s"):format(player.Player.Name, object.Name, layer)) end
  local point = Vector3.new(x, y, LEFT_BUTTON)
  return {
    guiInput("point", layer, Vector3.new(x, y, MOVEMENT)),
    guiInput("down", layer, point),
    guiInput("up", layer, point),
    guiInput(object:IsA("TextBox") and "focus" or "click", object, point),
  }
end

---@param object GuiObject
function actions:activate(object)
  perform(self, table.unpack(pressing(self, object)))
end

---@param object GuiObject?
function actions:hover(object)
  perform(self, object and pressing(self, object)[1] or guiInput("point", nil, Vector3.new(-1e6, -1e6, MOVEMENT)))
end

---@param box TextBox
---@param text string
---@param enter boolean?
function actions:type(box, text, enter)
  local inputs = pressing(self, box)
  if not self:sees(box, "TextEditable") then error(box.Name .. " is not TextEditable") end
  inputs[#inputs + 1] = guiInput("type", box, text)
  inputs[#inputs + 1] = enter ~= false and guiInput("blur", box, true) or nil
  perform(self, table.unpack(inputs))
end

---@return { title: string, text: string }[]
function actions:notifications()
  local texts, list = { host.notifications(self) }, {}
  for at = 1, #texts, 2 do
    list[#list + 1] = { title = texts[at], text = texts[at + 1] }
  end
  return list
end

return actions
