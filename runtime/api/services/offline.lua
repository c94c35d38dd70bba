-- What Roblox's own servers would answer. Each answer is that of a player who owns nothing and is in no group, or the
-- error of a request that failed. Each subject has one notice, given when it is first used.

---@class OfflinePrimitives
---@field tell fun(subject: string, text: string)
---@field topic fun(name: string): RBXScriptSignal
---@field publish fun(name: string, message: table)
local host = ... --[[@as OfflinePrimitives]]

-- A service's member is a method if it is a function, an event that never fires if it is EVENT, a callback that can be
-- assigned if it is CALLBACK, and otherwise a property. One key may hold several names.
local EVENT, CALLBACK = {}, {}

local function nothing() end

local function answers(...)
  local results = table.pack(...)
  return function()
    return table.unpack(results, 1, results.n)
  end
end

local function fails(message)
  return function()
    error(message, 3)
  end
end

local function emptyList()
  return {}
end

local function noPages()
  return { IsFinished = true, GetCurrentPage = emptyList, AdvanceToNextPageAsync = fails("No pages to advance to") }
end

local function unfiltered(_, text)
  return text
end

local bells = {} ---@type table<string, BindableEvent>

local function bell(name)
  bells[name] = bells[name] or Instance.new("BindableEvent")
  return bells[name]
end

-- The prompt ends as if the player had closed it.
local function declines(event, isByUserId)
  return function(_, player, id)
    bell(event):Fire(isByUserId and player.UserId or player, id, false)
  end
end

local function textSize(text, size, font, width)
  local label = Instance.new("TextLabel")
  label.Text, label.TextSize, label.TextWrapped = text, size, true
  label[typeof(font) == "Font" and "FontFace" or "Font"] = font
  label.Size = UDim2.fromOffset(math.min(width, 1e6), 1e6)
  return label.TextBounds
end

-- Waypoints are 4 studs apart, as in Roblox, up to a number of them.
local function straightPath(start, goal)
  local path = { Status = Enum.PathStatus.NoPath, Blocked = bell("Blocked").Event, Unblocked = bell("Unblocked").Event }
  local points = {}
  function path:ComputeAsync(from, to)
    local steps = math.min(math.max(math.ceil((to - from).Magnitude / 4), 1), 250)
    self.Status, points = Enum.PathStatus.Success, {}
    for step = 0, steps do
      points[step + 1] = from:Lerp(to, step / steps)
    end
  end
  function path.GetWaypoints()
    local waypoints = {}
    for index, point in ipairs(points) do
      waypoints[index] = { Position = point, Action = Enum.PathWaypointAction.Walk, Label = "" }
    end
    return waypoints
  end
  function path.GetPointCoordinates()
    return table.move(points, 1, #points, 1, {})
  end
  path.CheckOcclusionAsync, path.Destroy = answers(-1), nothing
  if start then path:ComputeAsync(start, goal) end
  return path
end

local UNREACHABLE = fails("HTTP 503 (Service Unavailable): Blockyard does not reach Roblox's servers")

-- stylua: ignore
local SERVICES = {
  MarketplaceService = {
    "players own nothing, and each offer to buy is declined",
    ["PlayerOwnsAsset PlayerOwnsAssetAsync PlayerOwnsBundle PlayerOwnsBundleAsync"] = answers(false),
    UserOwnsGamePassAsync = answers(false),
    ["GetProductInfo GetProductInfoAsync"] = UNREACHABLE,
    GetDeveloperProductsAsync = noPages,
    GetUserSubscriptionStatusAsync = function() return { IsSubscribed = false, IsRenewing = false } end,
    PromptPurchase = declines("PromptPurchaseFinished"),
    PromptBundlePurchase = declines("PromptBundlePurchaseFinished"),
    PromptGamePassPurchase = declines("PromptGamePassPurchaseFinished"),
    PromptProductPurchase = declines("PromptProductPurchaseFinished", true),
    PromptSubscriptionPurchase = declines("PromptSubscriptionPurchaseFinished"),
    PromptPremiumPurchase = nothing,
    ["PromptPurchaseFinished PromptBundlePurchaseFinished PromptGamePassPurchaseFinished"] = EVENT,
    ["PromptProductPurchaseFinished PromptSubscriptionPurchaseFinished PromptPremiumPurchaseFinished"] = EVENT,
    ProcessReceipt = CALLBACK,
  },
  BadgeService = {
    "players have no badges, and are awarded none",
    ["AwardBadge AwardBadgeAsync UserHasBadge UserHasBadgeAsync"] = answers(false),
    CheckUserBadgesAsync = emptyList,
    GetBadgeInfoAsync = function() return { Name = "", Description = "", IconImageId = 0, IsEnabled = false } end,
  },
  PointsService = {
    "players are awarded no points",
    AwardPoints = function(_, user) return user, 0, 0, 0 end,
    ["GetAwardablePoints GetGamePointBalance GetPointBalance"] = answers(0),
    PointsAwarded = EVENT,
  },
  TeleportService = {
    "there is no other place to go to, so players stay here",
    ["TeleportAsync TeleportPartyAsync ReserveServer ReserveServerAsync GetPlayerPlaceInstanceAsync"] = UNREACHABLE,
    ["Teleport TeleportToPlaceInstance TeleportToPrivateServer TeleportToSpawnByName SetTeleportGui"] = nothing,
    ["GetLocalPlayerTeleportData GetArrivingTeleportGui GetTeleportSetting SetTeleportSetting"] = nothing,
    ["TeleportInitFailed LocalPlayerArrivedFromTeleport"] = EVENT,
  },
  InsertService = {
    "Roblox's assets cannot be loaded. game:GetObjects loads a model file of the pack",
    ["LoadAsset LoadAssetVersion GetLatestAssetVersionAsync CreateMeshPartAsync"] = UNREACHABLE,
  },
  MessagingService = {
    "there is one server, so only its own scripts hear what is published",
    PublishAsync = function(_, topic, data) host.publish(topic, { Data = data, Sent = os.time() }) end,
    SubscribeAsync = function(_, topic, handler) return host.topic(topic):Connect(handler) end,
  },
  TextService = {
    "text is not filtered",
    FilterStringAsync = function(_, text)
      local same = answers(text)
      return { GetChatForUserAsync = same, GetNonChatStringForBroadcastAsync = same,
        GetNonChatStringForUserAsync = same }
    end,
    GetTextSize = function(_, text, size, font, frame) return textSize(text, size, font, frame.X) end,
  },
  Chat = {
    "text is not filtered, and there are no chat bubbles",
    ["FilterStringAsync FilterStringForBroadcast FilterStringForPlayerAsync"] = unfiltered,
    ["CanUserChatAsync CanUsersChatAsync"] = answers(true),
    ["Chat RegisterChatCallback SetBubbleChatSettings"] = nothing,
    ["BubbleChatEnabled LoadDefaultChat"] = false,
    Chatted = EVENT,
  },
  PolicyService = {
    "every player gets the strictest policy",
    GetPolicyInfoForPlayerAsync = function()
      return { AllowedExternalLinkReferences = {}, AreAdsAllowed = false, ArePaidRandomItemsRestricted = true,
        IsContentSharingAllowed = false, IsPaidItemTradingAllowed = false, IsSubjectToChinaPolicies = false }
    end,
  },
  AnalyticsService = {
    "nothing is recorded",
    ["LogCustomEvent LogEconomyEvent LogFunnelStepEvent LogOnboardingFunnelStepEvent LogProgressionEvent"] = nothing,
    ["LogProgressionStartEvent LogProgressionCompleteEvent LogProgressionFailEvent"] = nothing,
    ["FireEvent FireCustomEvent"] = nothing,
  },
  ContentProvider = {
    "nothing is loaded ahead: a page fetches a pack's files when it needs them",
    ["Preload PreloadAsync"] = nothing,
    RequestQueueSize = 0,
    AssetFetchFailed = EVENT,
  },
  GroupService = {
    "players are in no group",
    GetGroupsAsync = emptyList,
    ["GetAlliesAsync GetEnemiesAsync"] = noPages,
    GetGroupInfoAsync = UNREACHABLE,
  },
  SocialService = {
    "players cannot invite friends from a game. Give them the invite link",
    CanSendGameInviteAsync = answers(false),
    PromptGameInvite = nothing,
    GameInvitePromptClosed = EVENT,
  },
  LocalizationService = {
    "text is not translated",
    ["RobloxLocaleId SystemLocaleId"] = "en-us",
    ["GetCountryRegionForPlayerAsync GetTranslatorForPlayerAsync GetTranslatorForLocaleAsync"] = UNREACHABLE,
  },
  PathfindingService = {
    "every path is a straight line, whatever is in its way",
    CreatePath = function() return straightPath() end,
    ["FindPathAsync ComputeRawPathAsync ComputeSmoothPathAsync"] = function(_, from, to)
      return straightPath(from, to)
    end,
    EmptyCutoff = 0,
  },
}

-- These are members of classes that Blockyard has. offline.c has their rows, and some rows share one.
-- stylua: ignore
local MEMBERS = {
  ["game.PlaceId and the like"] = {
    "the game has the ids of a place that was never published",
    ["PlaceId PlaceVersion GameId CreatorId PrivateServerOwnerId"] = answers(0),
    ["JobId PrivateServerId"] = answers(""),
    CreatorType = answers(Enum.CreatorType.User),
  },
  HttpService = {
    "scripts have no network",
    GetAsync = function() error("Http requests are not enabled: scripts have no network in Blockyard") end,
    HttpEnabled = answers(false),
  },
  ["Roblox accounts"] = {
    "players have none, and so no groups, friends, membership or pictures",
    IsInGroup = answers(false),
    ["GetRankInGroup AccountAge"] = answers(0),
    GetRoleInGroup = answers("Guest"),
    MembershipType = answers(Enum.MembershipType.None),
    GetJoinData = emptyList,
    GetFriendsAsync = noPages,
    GetUserThumbnailAsync = answers("", true),
  },
}

local TERRAIN = {
  "there is none, so it cannot be filled or read",
  ["FillBall FillBlock FillCylinder FillRegion FillWedge Clear SetMaterialColor ReplaceMaterial"] = nothing,
  ["GetCell WorldToCell WorldToCellPreferSolid WorldToCellPreferEmpty"] = nothing,
}

-- Returns the member's value, or nil.
local function find(members, name)
  for names, value in pairs(members) do
    if names ~= 1 and string.find(" " .. names .. " ", " " .. name .. " ", 1, true) then return value end
  end
end

local function telling(subject, members, method)
  return function(...)
    host.tell(subject, members[1])
    return table.unpack({ method(...) }) -- A tail call would hide the caller from `fails`.
  end
end

local function newService(class)
  local members, assigned = SERVICES[class], { Name = class, ClassName = class, Parent = game }
  local function check(name)
    local member = find(members, name)
    if member == nil then error(name .. " is not a valid member of " .. class .. " in Blockyard", 3) end
    return member
  end
  local function read(_, name)
    if assigned[name] ~= nil then return assigned[name] end
    local member = check(name)
    if member == EVENT then return bell(name).Event end
    if member == CALLBACK then return nil end
    if type(member) ~= "function" or name == "GetTextSize" then return member end
    return telling(class, members, member)
  end
  local function write(_, name, value)
    local member = check(name)
    if member == EVENT or type(member) == "function" then error(name .. " is read-only", 2) end
    assigned[name] = value
  end
  return setmetatable({}, { __index = read, __newindex = write, __tostring = answers(class), __metatable = false })
end

local offline, services = { SERVICES = SERVICES }, {}

---@param class string
---@return table? service nil if it is not one of these
function offline.service(class)
  services[class] = services[class] or SERVICES[class] and newService(class)
  return services[class]
end

---@param name string
function offline.member(name)
  for subject, members in pairs(MEMBERS) do
    local member = find(members, name)
    if member then return telling(subject, members, member)() end
  end
end

---@param name string
---@return function?
function offline.terrainMethod(name)
  local method = find(TERRAIN, name)
  return method and telling("Terrain", TERRAIN, method)
end

local function create(class)
  return function(fields)
    local instance = Instance.new(class)
    for key, value in pairs(fields or {}) do
      if type(key) == "number" then
        value.Parent = instance
      elseif key ~= "Parent" then
        instance[key] = value
      end
    end
    instance.Parent = fields and fields.Parent
    return instance
  end
end

-- Roblox has withdrawn LoadLibrary, but Studio's older templates call it.
---@param name string
---@return table?
function offline.library(name)
  local http = game:GetService("HttpService")
  -- Scripts call these with a dot or with a colon, so the value is the last argument.
  local function json(method)
    return function(...)
      return method(http, (select(-1, ...)))
    end
  end
  if name ~= "RbxUtility" then return nil end
  return { EncodeJSON = json(http.JSONEncode), DecodeJSON = json(http.JSONDecode), Create = create }
end

return offline
