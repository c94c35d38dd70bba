// What Blockyard lacks of Roblox's API, and public scripts often use. A member is listed under the highest class that
// has it. Remove a name when Blockyard gains it.
#include "world/lacking.h"

// clang-format off
const LackingNames lacking_common[] = {
  {"ArcHandles", "Color MouseEnter MouseLeave Transparency"},
  {"BasePart", "Elasticity Friction resize"},
  {"BaseScript", "LinkedSource"},
  {"DataModel",
   "AllowedGearTypeChanged Close Environment OnClose SetPlaceId SetUniverseId VIPServerId VIPServerOwnerId lighting"},
  {"Enum",
   "AnalyticsLogLevel AssetCreatorType AssetFetchStatus AssetType BundleType Button ButtonStyle ChatCallbackType "
   "ComputerCameraMovementMode ComputerMovementMode ContentSourceType ControlMode CreateAssetResult "
   "DevCameraOcclusionMode DevComputerCameraMovementMode DevComputerMovementMode DevTouchCameraMovementMode "
   "DevTouchMovementMode FinishRecordingOperation FrameStyle GuiState HashAlgorithm HttpError InOut InitialDockState "
   "RigType RotationType SortDirection Status StudioStyleGuideColor StudioStyleGuideModifier SwipeDirection "
   "TouchCameraMovementMode TouchMovementMode UserCFrame VRLaserPointerMode VRTouchpad VRTouchpadMode "
   "VerticalScrollBarPosition VibrationMotor WebStreamClientType"},
  {"Enum.KeyCode", "MouseWheel TouchPinch"},
  {"Handles", "Color MouseEnter MouseLeave Transparency"},
  {"HttpService", "CreateWebStreamClient UrlEncode"},
  {"Humanoid", "AutomaticScalingEnabled CameraOffset Ragdoll StateEnabledChanged"},
  {"Instance", "Capabilities QueryDescendants ResetPropertyToDefault RobloxLocked"},
  {"Lighting", "GetSunDirection"},
  {"Model", "GetModelCFrame GetScale Scale ScaleTo move"},
  {"ModuleScript", "LinkedSource"},
  {"Mouse", "Idle"},
  {"PVInstance", "Origin"},
  {"Player",
   "Backpack DevCameraOcclusionMode DevComputerCameraMode DevComputerMovementMode DevEnableMouseLock "
   "DevTouchCameraMode DevTouchMovementMode GetNetworkPing LoadCharacterAsync Move PlayerGui PlayerScripts User"},
  {"Players", "BanAsync Chat UnbanAsync"},
  {"ProximityPrompt", "AutoLocalize Style"},
  {"RBXScriptSignal", "ConnectParallel"},
  {"RunService", "IsEdit Pause PreSimulation Reset Run Stop"},
  {"SelectionBox", "Color Transparency"},
  {"TweenService", "SmoothDamp"},
  {"UserInputService",
   "DeviceAccelerationChanged DeviceRotationChanged GetConnectedGamepads GetDeviceAcceleration GetDeviceGravity "
   "GetDeviceRotation GetGamepadConnected GetGamepadState GetNavigationGamepads IsGamepadButtonDown PointerAction "
   "TextBoxFocusReleased TextBoxFocused TouchLongPress TouchPan TouchPinch TouchRotate TouchTapInWorld WindowFocused"},
  {"Workspace", "Terrain"},
  {LACKING_GLOBALS,
   "Content DockWidgetPluginGuiInfo FloatCurveKey Path2DControlPoint PathWaypoint Region3int16 "
   "RotationCurveKey SecurityCapabilities SharedTable User UserSettings ValueCurveKey Vector2int16 Vector3int16 "
   "getfenv loadstring printidentity setfenv settings stats version"},
  {LACKING_CLASSES,
   "Atmosphere Bone BoxHandleAdornment ConeHandleAdornment CustomEvent CylinderHandleAdornment Flag "
   "GetTextBoundsParams ImageHandleAdornment IntConstrainedValue Keyframe LineHandleAdornment LocalizationTable "
   "MeshPart Message Pants Path2D RayValue Shirt SkateboardPlatform SphereHandleAdornment StyleRule "
   "TeleportOptions TerrainRegion TextChannel Tween UIPageLayout UITableLayout VehicleController "
   "VideoFrame ViewportFrame WireframeHandleAdornment"},
  {LACKING_SERVICES,
   "AssetService ChangeHistoryService CoreGui EncodingService GameSettings Geometry HapticService LuaWebService "
   "ScriptContext ScriptEditorService Selection SerializationService SharedTableRegistry Stats Studio StudioService "
   "TaskScheduler TestService TextChatService UserGameSettings VRService Visit"},
  {0},
};
// clang-format on
