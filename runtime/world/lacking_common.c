// What Blockyard lacks of Roblox's API, and public scripts often use. A member is listed under the highest class that
// has it. Remove a name when Blockyard gains it.
#include "world/lacking.h"

// clang-format off
const LackingNames lacking_common[] = {
  {"ArcHandles", "Color MouseEnter MouseLeave Transparency"},
  {"BasePart",
   "AssemblyAngularVelocity BackSurface BottomSurface BreakJoints CollisionGroup Elasticity Friction FrontSurface "
   "GetMass GetRootPart LeftSurface LocalTransparencyModifier Mass Massless RightSurface SetNetworkOwner TopSurface "
   "Velocity resize"},
  {"BaseScript", "LinkedSource"},
  {"DataModel",
   "AllowedGearTypeChanged BindToClose Close CreatorId CreatorType Environment GameId IsLoaded JobId Loaded OnClose "
   "PlaceId PrivateServerId PrivateServerOwnerId SetPlaceId SetUniverseId VIPServerId VIPServerOwnerId lighting"},
  {"Enum",
   "AnalyticsLogLevel AnimationPriority ApplyStrokeMode AssetCreatorType AssetFetchStatus AssetType AutomaticSize "
   "BundleType Button ButtonStyle CameraMode CameraType ChatCallbackType ComputerCameraMovementMode "
   "ComputerMovementMode ContentSourceType ContextActionPriority ContextActionResult ControlMode CoreGuiType "
   "CreateAssetResult CreatorType DataStoreRequestType DevCameraOcclusionMode DevComputerCameraMovementMode "
   "DevComputerMovementMode DevTouchCameraMovementMode DevTouchMovementMode ElasticBehavior FillDirection "
   "FinishRecordingOperation FontSize FontStyle FormFactor FrameStyle GuiState HashAlgorithm HighlightDepthMode "
   "HorizontalAlignment HttpError HumanoidDisplayDistanceType HumanoidRigType HumanoidStateType InOut "
   "InitialDockState ItemLineAlignment LineJoinMode MouseBehavior PathStatus PathWaypointAction PlayerActions "
   "PreferredInput ProductPurchaseDecision RenderPriority RigType RotationType ScaleType ScreenOrientation "
   "ScrollBarInset ScrollingDirection SizeConstraint SortDirection Status StudioStyleGuideColor "
   "StudioStyleGuideModifier SwipeDirection TextFilterContext TextTruncate "
   "TextXAlignment TextYAlignment ThumbnailSize ThumbnailType TouchCameraMovementMode TouchMovementMode "
   "UIFlexAlignment UIFlexMode UserCFrame VRLaserPointerMode VRTouchpad VRTouchpadMode VerticalAlignment "
   "VerticalScrollBarPosition VibrationMotor WebStreamClientType"},
  {"Enum.KeyCode",
   "ButtonA ButtonB ButtonDown ButtonL2 ButtonL3 ButtonR2 ButtonR3 ButtonUp DPadDown DPadLeft DPadRight DPadUp "
   "MouseWheel Thumbstick1 Thumbstick2 TouchPinch"},
  {"Enum.UserInputType", "Gamepad1 Gamepad2 Gamepad3 Gamepad4"},
  {"Handles", "Color MouseEnter MouseLeave Transparency"},
  {"HttpService", "CreateWebStreamClient GetAsync HttpEnabled RequestAsync UrlEncode"},
  {"Humanoid",
   "AutoRotate AutomaticScalingEnabled CameraOffset Climbing Died DisplayDistanceType EquipTool FallingDown "
   "FreeFalling GetState GetStateEnabled GettingUp Health HealthChanged Jump Jumping LoadAnimation MaxHealth Move "
   "MoveDirection MoveTo PlatformStanding Ragdoll RigType RootPart Running SeatPart Seated SetStateEnabled Sit "
   "StateEnabledChanged Swimming TakeDamage TargetPoint Torso Touched UnequipTools maxHealth takeDamage"},
  {"InputObject", "Delta Position"},
  {"Instance", "Capabilities QueryDescendants ResetPropertyToDefault RobloxLocked"},
  {"Lighting", "Ambient Brightness GetSunDirection OutdoorAmbient"},
  {"Model", "BreakJoints GetModelCFrame GetScale Scale ScaleTo move"},
  {"ModuleScript", "LinkedSource"},
  {"Mouse", "Icon Idle KeyDown KeyUp"},
  {"OverlapParams", "CollisionGroup"},
  {"PVInstance", "Origin"},
  {"Part", "FormFactor"},
  {"Player",
   "Backpack CameraMaxZoomDistance CameraMinZoomDistance CameraMode DevCameraOcclusionMode DevComputerCameraMode "
   "DevComputerMovementMode DevEnableMouseLock DevTouchCameraMode DevTouchMovementMode GetNetworkPing GetRankInGroup "
   "IsInGroup LoadCharacterAsync Move Neutral PlayerGui PlayerScripts Team TeamColor User"},
  {"Players", "BanAsync Chat GetUserIdFromNameAsync GetUserThumbnailAsync UnbanAsync numPlayers"},
  {"ProximityPrompt", "AutoLocalize Style"},
  {"RBXScriptSignal", "ConnectParallel"},
  {"RaycastParams", "CollisionGroup"},
  {"RunService", "BindToRenderStep IsEdit Pause PreSimulation Reset Run Stop UnbindFromRenderStep"},
  {"Seat", "Occupant Sit"},
  {"SelectionBox", "Color Transparency"},
  {"SpawnLocation", "Duration Neutral TeamColor"},
  {"TweenService", "SmoothDamp"},
  {"UserInputService",
   "DeviceAccelerationChanged DeviceGravityChanged DeviceRotationChanged GamepadConnected GamepadDisconnected "
   "GamepadEnabled GetConnectedGamepads GetDeviceAcceleration GetDeviceGravity GetDeviceRotation GetGamepadConnected "
   "GetGamepadState GetLastInputType GetMouseDelta GetMouseLocation GetNavigationGamepads IsGamepadButtonDown "
   "KeyboardEnabled LastInputTypeChanged MouseBehavior MouseEnabled MouseIconEnabled PointerAction PreferredInput "
   "TextBoxFocusReleased TextBoxFocused TouchEnabled TouchEnded TouchLongPress TouchMoved TouchPan TouchPinch "
   "TouchRotate TouchStarted TouchSwipe TouchTap TouchTapInWorld VREnabled WindowFocused"},
  {"VehicleSeat", "Occupant Sit SteerFloat Throttle ThrottleFloat"},
  {"WedgePart", "FormFactor"},
  {"Workspace", "CurrentCamera StreamingEnabled Terrain"},
  {LACKING_GLOBALS,
   "ColorSequence ColorSequenceKeypoint Content DockWidgetPluginGuiInfo FloatCurveKey Font NumberRange "
   "NumberSequence NumberSequenceKeypoint Path2DControlPoint PathWaypoint PhysicalProperties Rect Region3int16 "
   "RotationCurveKey SecurityCapabilities SharedTable UDim UDim2 User UserSettings ValueCurveKey Vector2int16 "
   "Vector3int16 getfenv loadstring printidentity setfenv settings stats version"},
  {LACKING_CLASSES,
   "AlignPosition Animation Animator Atmosphere Attachment Backpack Beam BillboardGui BodyVelocity Bone "
   "BoxHandleAdornment BrickColorValue Camera CanvasGroup ConeHandleAdornment Configuration CustomEvent "
   "CylinderHandleAdornment Decal DistortionSoundEffect Explosion Fire Flag ForceField GetTextBoundsParams "
   "Highlight ImageHandleAdornment IntConstrainedValue Keyframe LineHandleAdornment "
   "LocalizationTable MeshPart Message Pants ParticleEmitter Path2D PitchShiftSoundEffect RayValue RemoteEvent "
   "RemoteFunction ReverbSoundEffect Rotate ScreenGui ScrollingFrame Shirt SkateboardPlatform Sound "
   "SphereHandleAdornment StyleRule SurfaceGui Team TeleportOptions TerrainRegion TextBox TextChannel "
   "Texture Tool Torque Trail Tween UIAspectRatioConstraint UICorner UIFlexItem UIGradient UIGridLayout "
   "UIListLayout UIPadding UIPageLayout UIScale UISizeConstraint UIStroke UITableLayout UITextSizeConstraint "
   "UnreliableRemoteEvent VectorForce VehicleController VideoFrame ViewportFrame WeldConstraint "
   "WireframeHandleAdornment"},
  {LACKING_SERVICES,
   "AnalyticsService AssetService BadgeService ChangeHistoryService Chat ContentProvider ContextActionService "
   "CoreGui DataStoreService EncodingService GameSettings Geometry GuiService HapticService InsertService "
   "LuaWebService MarketplaceService PathfindingService PhysicsService ProximityPromptService ReplicatedFirst "
   "ScriptContext ScriptEditorService Selection SerializationService SharedTableRegistry SoundService StarterGui "
   "StarterPlayer Stats Studio StudioService TaskScheduler Teams TeleportService TestService TextChatService "
   "TextService UserGameSettings VRService Visit"},
  {0},
};
// clang-format on
