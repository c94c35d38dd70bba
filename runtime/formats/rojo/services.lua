-- The services of Roblox that projects name. Blockyard's own are in the class table.
local instances = require("runtime.formats.rojo.instances")

-- Roblox's players see what these hold.
local SEEN = [[Chat LocalizationService MaterialService Teams TestService TextChatService VoiceChatService]]
local OTHERS = [[AnalyticsService AssetService AvatarSettings BadgeService ContentProvider ContextActionService CoreGui
  CorePackages DataStoreService GamePassService GuiService InsertService JointsService LogService MarketplaceService
  PathfindingService PhysicsService PluginDebugService ProximityPromptService ServiceVisibilityService TeleportService
  TextService VRService]]

local is_seen = {} ---@type table<string, boolean>
for name in SEEN:gmatch("%S+") do
  is_seen[name] = true
end
for name in OTHERS:gmatch("%S+") do
  is_seen[name] = false
end

local services = {}

local is_asked_for = {} ---@type table<string, true>

-- Each word comes before a service's name in the given way. A plain search for it is far faster than a pattern's.
local WAYS_TO_ASK = { ervice = "^ ?%(? ?[\"'](%a+)", ["game."] = "^(%a+)" }

---Notes which of the services that Blockyard lacks a script gets by name.
---@param code string
function services.scan(code)
  for word, pattern in pairs(WAYS_TO_ASK) do
    local _, last = code:find(word, 1, true)
    while last do
      local name = code:match(pattern, last + 1)
      if is_seen[name] ~= nil and not instances.service(name) then is_asked_for[name] = true end
      _, last = code:find(word, last + 1, true)
    end
  end
end

---@return table<string, true> classes all that `scan` has noted
function services.asked_for()
  return is_asked_for
end

---@param class string
---@return boolean
function services.is_in_starter_player(class)
  return class == "StarterPlayerScripts" or class == "StarterCharacterScripts"
end

---@param class string
---@return boolean
local function is_service(class)
  return class ~= "DataModel"
    and not services.is_in_starter_player(class)
    and (is_seen[class] ~= nil or instances.service(class) ~= nil)
end

---@param class string a class that Blockyard lacks
---@return boolean
function services.is_seen_by_players(class)
  return is_seen[class] == true
end

---@param name string
---@param parent_class string?
---@return string? class that an entry of this name has there, without saying so
function services.infer_class(name, parent_class)
  local is_known = parent_class == "DataModel" and is_service(name)
    or parent_class == "StarterPlayer" and services.is_in_starter_player(name)
    or parent_class == "Workspace" and name == "Terrain"
  return is_known and name or nil
end

return services
