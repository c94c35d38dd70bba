// The rest of what Blockyard lacks of Roblox's API, as in lacking_common.c.
#include "world/lacking.h"

// clang-format off
const LackingNames lacking_rare[] = {
  {"AnimationController", "AnimationPlayed"},
  {"Animator", "ApplyJointVelocities EvaluationThrottled GetTrackByAnimationId PreferLodEnabled"},
  {"Attachment", "GetAxis GetSecondaryAxis Rotation SetAxis SetSecondaryAxis WorldRotation"},
  {"BackpackItem", "TextureContent"},
  {"BasePart",
   "AngularAccelerationToTorque "
   "AudioCanCollide BackParamA BackParamB BackSurfaceInput BottomParamA BottomParamB "
   "BottomSurfaceInput CanCollideWith "
   "EnableFluidForces ExtentsCFrame ExtentsSize FrontParamA FrontParamB FrontSurfaceInput "
   "GetClosestPointOnSurface GetNetworkOwnershipAuto "
   "GetRenderCFrame IntersectAsync LeftParamA LeftParamB LeftSurfaceInput "
   "LocalSimulationTouched MaterialVariant OutfitChanged ReceiveAge Resize ResizeIncrement ResizeableFaces "
   "RightParamA RightParamB RightSurfaceInput RootPriority RotVelocity SpecificGravity "
   "StoppedTouching SubtractAsync TopParamA TopParamB TopSurfaceInput TorqueToAngularAcceleration UnionAsync"},
  {"BasePlayerGui", "GetGuiObjectsAtPosition"},
  {"Beam", "LocalTransparencyModifier SetTextureOffset"},
  {"BillboardGui", "CurrentDistance DistanceLowerLimit DistanceStep DistanceUpperLimit"},
  {"BodyAngularVelocity", "angularvelocity"},
  {"BodyGyro", "cframe"},
  {"BodyPosition", "GetLastForce ReachedTarget lastForce"},
  {"BodyVelocity", "GetLastForce lastForce"},
  {"Camera",
   "DiagonalFieldOfView FieldOfViewMode GetLargestCutoffDistance GetPanSpeed GetPartsObscuringTarget GetRoll "
   "GetTiltSpeed HeadLocked HeadScale Interpolate InterpolationFinished MaxAxisFieldOfView NearPlaneZ PanUnits "
   "SetCameraPanMode SetRoll TiltUnits VRTiltAndRollEnabled ZoomToExtents"},
  {"ClickDetector", "CursorIcon CursorIconContent"},
  {"CollectionService", "CreateCollection GetCollection ItemAdded ItemRemoved"},
  {"ContextActionService",
   "BindActivate GetAllBoundActionInfo GetBoundActionInfo GetCurrentLocalToolIcon LocalToolEquipped "
   "LocalToolUnequipped UnbindActivate"},
  {"DataModel",
   "GearGenreSetting Genre GetJobsInfo GetMessage GetRemoteBuildMode GraphicsQualityChangeRequest IsGearTypeAllowed "
   "ItemChanged MatchmakingType SavePlace ServerRestartScheduled ServiceAdded ServiceRemoving"},
  {"DataStoreService", "ListDataStoresAsync SetRateLimitForRequestType"},
  {"Debris", "MaxItems"},
  {"Decal",
   "ColorMap ColorMapContent LocalTransparencyModifier MetalnessMapContent NormalMapContent Rotation "
   "RoughnessMapContent Shiny Specular TextureContent UVOffset UVScale"},
  {"Enum",
   "AccessModifierType AccessoryType ActionOnAutoResumeSync ActionOnStopSync ActionType ActivePayerStatus "
   "AdAvailabilityResult AdEventType AdFormat AdShape AdTeleportMethod AdUIEventType "
   "AdUIType AdUnitStatus AdornCullingMode AdornShading AgeCheckStatus AlignType AlphaMode AnalyticsCustomFieldKeys "
   "AnalyticsEconomyAction AnalyticsEconomyFlowType AnalyticsEconomyTransactionType AnalyticsProgressionStatus "
   "AnalyticsProgressionType AnimationClipFromVideoStatus AnimationNodeType AnimatorRetargetingMode "
   "AnnotationEditingMode AnnotationRequestStatus AnnotationRequestType AntiAliasing AppLifecycleManagerState "
   "AppShellActionType AppShellFeature AppUpdateStatus ApplyShadowMode AssetTypeVerification AudioApiRollout "
   "AudioCaptureMode AudioChannelLayout AudioFilterType AudioSimulationFidelity AudioSubType AudioWindowSize "
   "AuthorityMode AutoIndentRule AvatarAssetType AvatarChatServiceFeature AvatarContextMenuOption AvatarItemType "
   "AvatarPromptResult AvatarSettingsAccessoryLimitMethod AvatarSettingsAccessoryMode "
   "AvatarSettingsAnimationClipsMode AvatarSettingsAnimationPacksMode AvatarSettingsAppearanceMode "
   "AvatarSettingsBuildMode AvatarSettingsClothingMode AvatarSettingsCollisionMode AvatarSettingsCustomAccessoryMode "
   "AvatarSettingsCustomBodyType AvatarSettingsCustomClothingMode AvatarSettingsHitAndTouchDetectionMode "
   "AvatarSettingsJumpMode AvatarSettingsLegacyCollisionMode AvatarSettingsScaleMode AvatarUnificationMode "
   "BenefitType BinType BodyPart BodyPartR15 BorderStrokePosition BreakReason BreakpointRemoveReason BulkMoveMode "
   "CageType CameraNavigationModel CameraPanMode CameraSpeedAdjustBinding CaptureGalleryPermission CaptureType "
   "CatalogCategoryFilter CatalogSortAggregation CatalogSortType CellBlock CellMaterial CellOrientation "
   "CharacterControlMode ChatColor ChatMode ChatPrivacyMode ChatRestrictionStatus ChatStyle ChatVersion "
   "ClientAnimatorThrottlingMode CollaboratorStatus CollisionFidelity CommandPermission CompileTarget "
   "CompletionAcceptanceBehavior CompletionItemKind CompletionItemTag CompositeValueCurveType CompressionAlgorithm "
   "ConfigSnapshotErrorState ConnectionState CreateContentResult CreateOutfitFailure CreatorTypeFilter CurrencyType "
   "CustomCameraMode DebugBreakModeType DebuggerEndReason DebuggerExceptionBreakMode DebuggerFrameType "
   "DebuggerPauseReason DebuggerResumeType DebuggerStatus DefaultScriptSyncFileType DeveloperMemoryTag DeviceForm "
   "DeviceLevel DeviceSimulatorScalingMode DeviceType DialogBehaviorType DialogPurpose DialogTone "
   "DigitsRigDescriptionSide DisplaySize DistanceAttenuationMode DomainType DraftStatusCode DragDetectorDragStyle "
   "DragDetectorPermissionPolicy DragDetectorResponseStyle DraggerCoordinateSpace DraggerMovementMode "
   "EmitterPositionType EnviromentalPhysicsThrottle ExperienceAuthScope ExperienceEventStatus ExternalEditorMode "
   "FACSDataLod FacialAgeEstimationResultType FacialAnimationStreamingState FacsActionUnit FieldOfViewMode FileMode "
   "FileSystemWalkMode FilterErrorType FilterResult FluidFidelity FluidForces FramerateManagerMode "
   "FunctionalTestResult GameAvatarType GamepadType GearGenreSetting GearType Genre GradientTileMode GradientType "
   "GraphicsMode GraphicsOptimizationMode GroupMembershipStatus HapticEffectType HoverAnimateSpeed HttpCachePolicy "
   "HttpCompression HttpContentType HumanoidCollisionType IKCollisionsMode IKControlConstraintSupport IKControlType "
   "IXPLoadingStatus ImageAlphaType ImageCombineType InputActionType InputBindingType InputSink InputType "
   "InstanceFileSyncStatus IntermediateMeshGenerationResult InterpolationThrottlingMode InviteState JoinSource "
   "JointCreationMode KeyCodeStringFormat KeyInterpolationMode Language LeftRight LexemeType LightingStyle Limb "
   "ListDisplayMode ListenerLocation ListenerPositionType ListenerType LoadCharacterLayeredClothing LoadDynamicHeads "
   "LocationType LuauTypeCheckMode MakeupType MarketplaceBulkPurchasePromptStatus MarketplaceItemPurchaseStatus "
   "MarketplaceProductType MatchmakingType MaterialPattern MeshAttribute MeshPartDetailLevel "
   "MeshPartHeadsAndAccessories MeshScaleUnit MessageType ModelLevelOfDetail ModelStreamingBehavior "
   "ModelStreamingMode ModerationStatus ModifierKey MoveState MuteState NegateOperationHiddenHistory "
   "NetworkOwnership NetworkStatus NoiseType OperationType OutfitSource OutfitType "
   "OutputLayoutMode OverrideMouseIconBehavior PackagePermission ParticleFlipbookLayout ParticleFlipbookMode "
   "ParticleFlipbookTextureCompatible PathfindingUseImprovedSearch PeoplePageLayout PermissionLevelShown "
   "PhysicalConstraintType PhysicsSteppingMethod Platform PlayerCharacterDestroyBehavior PlayerChatType "
   "PlayerExitReason PlayerPlatformSpenderStatus PluginConnectionTargetType PoseEasingDirection PoseEasingStyle "
   "PredictionMode PredictionStatus PredictiveStreamingMode PreferredTextSize "
   "PrimalPhysicsSolver PrimitiveType ProductLocationRestriction ProductPurchaseChannel PromptCreateAssetResult "
   "PromptCreateAvatarResult PromptExperienceDetailsResult PromptPublishAssetResult PropertyStatus "
   "ProximityPromptExclusivity ProximityPromptInputType ProximityPromptStyle PurchaseOption QualityLevel "
   "R15CollisionType ReadCapturesFromGalleryResult ReceiptDecision ReceiptType RecommendationActionType "
   "RecommendationImpressionType RecommendationItemContentType RecommendationItemVisibility "
   "RecommendationPreferenceTargetType RecommendationPreferenceType RejectCharacterDeletions RenderFidelity "
   "RenderingCacheOptimizationMode ReplicateInstanceDestroySetting ReservedHighlightId RestPose ReverbType "
   "RibbonTool RigScale RolloutState RsvpStatus RtlTextSupport RunState RuntimeUndoBehavior SafeAreaCompatibility "
   "SalesTypeFilter SandboxedInstanceMode SaveFilter SavedQualitySetting ScopeCheckResult ScreenshotCaptureResult "
   "ScriptStoppedReason ScriptVariableScope SecurityCapability SelectionBehavior SelectionRenderMode "
   "SelfViewPosition SensorMode SensorUpdateType ServiceVisibility Severity ShowAdResult SignalBehavior "
   "SimulationMode SlimTintMode SlimTranscoderStatus SolverConvergenceMetricType SolverConvergenceVisualizationMode "
   "StateObjectFieldType StepFrequency StreamOutBehavior StreamingIntegrityMode StreamingPauseMode StrokeSizingMode "
   "StudioCaptureBufferStatus StudioCaptureScreenshotFormat StudioCloseMode StudioDataModelType "
   "StudioPlaceUpdateFailureReason StudioScriptEditorColorCategories StudioScriptEditorColorPresets "
   "SubscriptionExpirationReason SubscriptionPaymentStatus SubscriptionPeriod SubscriptionState SurfaceConstraint "
   "SystemThemeValue TableMajorAxis TeamCreateErrorState Technology TeleportMethod TeleportResult TeleportState "
   "TeleportType TerrainAcquisitionMethod TerrainFace TextChatMessageStatus TextDirection TextureQueryType "
   "ThreadPoolConfig ThrottlingPriority TickCountSampleMethod TonemapperPreset TopBottom TrackerError "
   "TrackerExtrapolationFlagMode TrackerFaceTrackingStatus TrackerLodFlagMode TrackerLodValueMode TrackerMode "
   "TrackerPromptEvent TrackerType TriStateBoolean UICaptureMode UIDragDetectorBoundingBehavior "
   "UIDragDetectorDragRelativity UIDragDetectorDragSpace UIDragDetectorDragStyle UIDragDetectorResponseStyle "
   "UIDragSpeedAxisMapping UITheme UploadCaptureResult VRComfortSetting VRControllerModelMode VRSafetyBubbleMode "
   "VRScaling VRSessionState VerifiedLevel VideoCaptureResult VideoCaptureStartedResult "
   "VideoDeviceCaptureQuality VideoError VideoSampleSize ViewMode VirtualCursorMode VirtualInputMode "
   "VoiceChatDistanceAttenuationType VoiceChatState VoiceControlPath VolumetricAudio WaterDirection WaterForce "
   "WebSocketState WebStreamClientState WeldConstraintPreserve WhenUserFirstPlayed WhisperChatPrivacyMode "
   "WrapLayerAutoSkin WrapLayerDebugMode WrapTargetDebugMode"},
  {"Enum.KeyCode",
   "MouseBackButton MouseDelta MouseLeftButton MouseMiddleButton MouseNoButton MousePosition MouseRightButton MouseX "
   "MouseY Thumbstick1Down Thumbstick1Left Thumbstick1Right Thumbstick1Up Thumbstick2Down Thumbstick2Left "
   "Thumbstick2Right Thumbstick2Up TouchDelta TouchPosition TrackpadPan TrackpadPinch World0 World1 World10 World11 "
   "World12 World13 World14 World15 World16 World17 World18 World19 World2 World20 World21 World22 World23 World24 "
   "World25 World26 World27 World28 World29 World3 World30 World31 World32 World33 World34 World35 World36 World37 "
   "World38 World39 World4 World40 World41 World42 World43 World44 World45 World46 World47 World48 World49 World5 "
   "World50 World51 World52 World53 World54 World55 World56 World57 World58 World59 World6 World60 World61 World62 "
   "World63 World64 World65 World66 World67 World68 World69 World7 World70 World71 World72 World73 World74 World75 "
   "World76 World77 World78 World79 World8 World80 World81 World82 World83 World84 World85 World86 World87 World88 "
   "World89 World9 World90 World91 World92 World93 World94 World95"},
  {"Explosion", "LocalTransparencyModifier TimeScale"},
  {"FileMesh", "MeshContent TextureContent"},
  {"Fire", "LocalTransparencyModifier"},
  {"Frame", "Style"},
  {"GuiBase2d",
   "Localize RootLocalizationTable SelectionBehaviorDown SelectionBehaviorLeft SelectionBehaviorRight "
   "SelectionBehaviorUp SelectionChanged SelectionGroup"},
  {"GuiButton", "HoverHapticEffect PressHapticEffect SecondaryActivated Style"},
  {"GuiObject",
   "DragBegin DragStopped GuiState InputSink MouseWheelBackward MouseWheelForward NextSelectionDown "
   "NextSelectionLeft NextSelectionRight NextSelectionUp SelectionGained SelectionImageObject SelectionLost "
   "TouchLongPress TouchPan TouchPinch TouchRotate TouchSwipe TouchTap"},
  {"GuiService",
   "AddSelectionParent AddSelectionTuple CloseInspectMenu CoreGuiNavigationEnabled DismissNotification "
   "GetEmotesMenuOpen GetGameplayPausedNotificationEnabled GetInsetArea GetInspectMenuEnabled GuiNavigationEnabled "
   "InspectPlayerFromHumanoidDescription InspectPlayerFromUserId IsModalDialog IsWindows MenuClosed MenuOpened "
   "PreferredTextSize PreferredTransparency ReducedMotionEnabled RemoveSelectionGroup Select SendNotification "
   "SetEmotesMenuOpen SetGameplayPausedNotificationEnabled SetInspectMenuEnabled TouchControlsEnabled "
   "ViewportDisplaySize"},
  {"HttpService", "GetSecret"},
  {"Humanoid",
   "AddAccessory AddCustomStatus AddStatus AnimationPlayed ApplyDescription ApplyDescriptionAsync "
   "ApplyDescriptionFinished ApplyDescriptionReset ApplyDescriptionResetAsync AutoJumpEnabled "
   "BuildRigFromAttachments CollisionType CustomStatusAdded CustomStatusRemoved EvaluateStateMachine GetAccessories "
   "GetAppliedDescription GetBodyPartR15 GetLimb GetMoveVelocity GetRelativeVelocityAtFloor GetStatuses "
   "HasCustomStatus HasStatus HealthDisplayType LeftLeg MaxSlopeAngle NameOcclusion PlayEmote PlayEmoteAsync "
   "RemoveAccessories RemoveCustomStatus RemoveStatus ReplaceBodyPartR15 RequiresNeck RightLeg StatusAdded "
   "StatusRemoved Strafing"},
  {"ImageButton", "HoverImageContent ImageContent PressedImageContent"},
  {"ImageLabel", "ImageContent"},
  {"InputObject", "IsModifierKeyDown"},
  {"Instance",
   "GetActor GetDebugId GetStyled GetStyledPropertyChangedSignal IsInSandbox IsPropertyModified PredictionMode "
   "Sandboxed StyledPropertiesChanged UniqueId"},
  {"LayerCollector", "GetLayoutNodeTree"},
  {"Light", "Shadows"},
  {"Lighting",
   "EnvironmentDiffuseScale EnvironmentSpecularScale ExtendLightRangeTo120 GeographicLatitude GetMoonDirection "
   "GetMoonPhase LightingChanged LightingStyle Outlines PrioritizeLightingQuality ShadowColor ShadowSoftness "
   "Technology"},
  {"Model",
   "AddPersistentPlayer GetPersistentPlayers LevelOfDetail ModelStreamingMode RemovePersistentPlayer "
   "ResetOrientationToIdentity SetIdentityOrientation"},
  {"Mouse", "IconContent"},
  {"OverlapParams", "BruteForceAllSlow"},
  {"ParticleEmitter",
   "FlipbookBlendFrames FlipbookFramerate FlipbookIncompatible FlipbookLayout FlipbookMode FlipbookSizeX "
   "FlipbookSizeY FlipbookStartRandom LocalTransparencyModifier ShapePartial WindAffectsDrag"},
  {"Player",
   "AddReplicationFocus AgeChecked AutoJumpEnabled CanLoadCharacterAppearance CharacterAppearance "
   "CharacterAppearanceId CharacterAppearanceLoaded ClearCachedAvatarAppearance ClearCharacterAppearance "
   "DataComplexity DataReady FollowUserId GameplayPaused GetCameraState GetFriendsOnline GetFriendsOnlineAsync "
   "GetFriendsWhoPlayedAsync HasAppearanceLoaded HasRobloxSubscription HasVerifiedBadge HealthDisplayDistance Idled "
   "InputLatency IsBestFriendsWith IsVerified LoadBoolean LoadCharacterAppearance "
   "LoadCharacterWithHumanoidDescription LoadCharacterWithHumanoidDescriptionAsync LoadInstance LoadNumber "
   "LoadString LocaleId NameDisplayDistance OnTeleport PartyId PromptAgeCheck RemoveReplicationFocus "
   "ReplicationFocus RequestStreamAroundAsync SaveBoolean SaveInstance SaveNumber SaveString SetAccountAge "
   "SetSuperSafeChat StarterGear StepIdOffset ThirdPartyTextChatRestrictionStatus WaitForDataReady loadBoolean "
   "loadInstance loadNumber loadString saveBoolean saveInstance saveNumber saveString waitForDataReady"},
  {"PlayerGui", "CurrentScreenOrientation GetTopbarTransparency SelectionImageObject TopbarTransparencyChangedSignal"},
  {"PlayerScripts",
   "ClearComputerCameraMovementModes ClearComputerMovementModes ClearTouchCameraMovementModes "
   "ClearTouchMovementModes RegisterComputerCameraMovementMode RegisterComputerMovementMode "
   "RegisterTouchCameraMovementMode RegisterTouchMovementMode"},
  {"Players",
   "BanningEnabled BubbleChat ClassicChat CreateHumanoidModelFromDescription CreateHumanoidModelFromDescriptionAsync "
   "CreateHumanoidModelFromUserId CreateHumanoidModelFromUserIdAsync GetBanHistoryAsync GetCharacterAppearanceAsync "
   "GetCharacterAppearanceInfoAsync GetHumanoidDescriptionFromOutfitId GetHumanoidDescriptionFromOutfitIdAsync "
   "GetHumanoidDescriptionFromUserId GetHumanoidDescriptionFromUserIdAsync GetProfileConfigurationFromUserIdAsync "
   "MaxPlayers PlayerMembershipChanged PreferredPlayers SetChatStyle TeamChat UseStrafingAnimations "
   "UserSubscriptionStatusChanged"},
  {"ProximityPrompt",
   "ClickablePrompt Exclusivity GamepadKeyCode IndicatorHidden IndicatorShown InputHoldBegin InputHoldEnd "
   "MaxIndicatorDistance PromptHidden PromptShown RootLocalizationTable UIOffset"},
  {"ProximityPromptService",
   "Enabled IndicatorHidden IndicatorShown MaxIndicatorsVisible MaxPromptsVisible PromptHidden PromptShown"},
  {"RaycastParams", "BruteForceAllSlow"},
  {"ReflectionService", "GetEventsOfClass GetMethodsOfClass"},
  {"RunService",
   "BindToSimulation ClientGitHash GetPredictionStatus IsRunMode Misprediction PreAnimation Rollback RunState "
   "SetPredictionMode"},
  {"ScreenGui", "SafeAreaCompatibility"},
  {"ScrollingFrame",
   "BottomImage BottomImageContent GetScrollVelocity MidImage MidImageContent ResetScrollVelocity TopImage "
   "TopImageContent VerticalScrollBarPosition"},
  {"SelectionBox", "SurfaceColor SurfaceColor3"},
  {"ServerScriptService", "LoadStringEnabled"},
  {"Smoke", "LocalTransparencyModifier"},
  {"Sound", "AudioContent LoopRegion PlaybackRegion PlaybackRegionsEnabled"},
  {"SoundService",
   "AcousticSimulationEnabled AmbientReverb CharacterSoundsUseNewApi DiffractionEnabled GetListener GetMixerTime "
   "ListenerCFrame ListenerObject ListenerType OcclusionEnabled ReverbEnabled SetListener"},
  {"Sparkles", "LocalTransparencyModifier"},
  {"StarterGui", "GetCore ShowDevelopmentGui"},
  {"StarterPlayer",
   "AllowCustomAnimations CharacterBreakJointsOnDeath ClassicDeath DevCameraOcclusionMode "
   "DevComputerCameraMovementMode DevComputerMovementMode DevTouchCameraMovementMode DevTouchMovementMode "
   "LuaCharacterController UserEmotesEnabled"},
  {"SurfaceGui", "ToolPunchThroughDistance"},
  {"Team", "AutoColorCharacters"},
  {"Teams", "RebalanceTeams"},
  {"TextBox", "OpenTypeFeatures OpenTypeFeaturesError ReturnPressedFromOnScreenKeyboard ShowNativeInput TextDirection"},
  {"TextButton", "LocalizedText OpenTypeFeatures OpenTypeFeaturesError TextDirection"},
  {"TextLabel", "LocalizedText OpenTypeFeatures OpenTypeFeaturesError TextDirection"},
  {"Trail", "LocalTransparencyModifier"},
  {"UICorner", "BottomLeftRadius BottomRightRadius TopLeftRadius TopRightRadius"},
  {"UIGridStyleLayout", "ApplyLayout FillDirection SetCustomSortFunction"},
  {"UIStroke", "BorderOffset BorderStrokePosition StrokeSizingMode ZIndex"},
  {"UserInputService",
   "CreateVirtualInput GamepadSupports GetImageForKeyCode GetMouseButtonsPressed GetStringForKeyCode "
   "GetSupportedGamepadKeyCodes GetUserCFrame IsNavigationGamepad MouseIcon MouseIconContent "
   "OnScreenKeyboardPosition OnScreenKeyboardSize OnScreenKeyboardVisible RecenterUserHeadCFrame "
   "SetNavigationGamepad TouchDrag TouchScreenEnabled UserCFrameChanged UserHeadCFrame WindowFocusReleased"},
  {"VehicleSeat", "AreHingesDetected"},
  {"Workspace",
   "AirDensity AirTurbulenceIntensity AllowThirdPartySales ApplyRecommendedStreamingSettings ArePartsTouchingOthers "
   "AuthorityMode AvatarUnificationMode Blockcast ClientAnimatorThrottling DistributedGameTime EnableSLIMAvatars "
   "FallHeightEnabled FluidForces GetNumAwakeParts GetPhysicsThrottling GetRealPhysicsFPS GetServerTimeNow "
   "GlobalWind IKControlConstraintSupport IKMoveTo ImprovedAnimationConstraint ImprovedPhysicsReplication "
   "InsertPoint InterpolationThrottling JoinToOutsiders LayeredClothingCacheOptimizations LuauTypeCheckMode "
   "MeshPartHeadsAndAccessories MeshStreamingAndImprovedLods ModelStreamingBehavior NextGenerationReplication "
   "NextGenerationReplicationAlias PGSIsEnabled PathfindingUseImprovedSearch PersistentLoaded PhysicsSteppingMethod "
   "PlayerCharacterDestroyBehavior PlayerScriptsUseInputActionSystem PlayerScriptsUseInputActionSystemAlias "
   "PredictiveStreamingMode PrimalPhysicsSolver RejectCharacterDeletions RenderingCacheOptimizations "
   "ReplicateInstanceDestroySetting Retargeting SandboxedInstanceMode Shapecast SignalBehavior SignalBehaviorAlias "
   "Spherecast StepPhysics StreamOutBehavior StreamingEnabledAlias StreamingIntegrityMode StreamingMinRadius "
   "StreamingTargetRadius TouchesUseCollisionGroups UnjoinFromOutsiders UseFixedSimulation UseFixedSimulationAlias "
   "UseNewLuauTypeSolver ZoomToExtents"},
  {LACKING_CLASSES,
   "Accessory AccessoryDescription Accoutrement Actor AdGui AdPortal AdvancedDragger AirController "
   "AnimationConstraint AnimationNodeDefinition AnimationRigData Annotation AtmosphereSensor "
   "AudioAnalyzer AudioChannelMixer AudioChannelSplitter AudioChorus AudioCompressor AudioDeviceInput "
   "AudioDeviceOutput AudioDistortion AudioEcho AudioEmitter AudioEqualizer AudioFader AudioFilter AudioFlanger "
   "AudioGate AudioLimiter AudioListener AudioPitchShifter AudioPlayer AudioRecorder AudioReverb AudioSearchParams "
   "AudioSpeechToText AudioTextToSpeech AudioTremolo BinaryStringValue BloomEffect BodyColors "
   "BodyPartDescription BubbleChatMessageProperties BuoyancySensor CharacterMesh ChorusSoundEffect "
   "ClimbController Clouds ColorGradingEffect CompositeValueCurve CompressorSoundEffect ControllerManager "
   "ControllerPartSensor CurveAnimation CustomEventReceiver CustomLog DataStoreGetOptions "
   "DataStoreIncrementOptions DataStoreOptions DataStoreSetOptions DepthOfFieldEffect Dialog DialogChoice "
   "DigitsRigDescription DoubleConstrainedValue DragDetector Dragger EulerRotationCurve ExperienceInviteOptions "
   "FaceControls FlagStand FlangeSoundEffect FloatCurve FloorWire FluidForceSensor FunctionalTest GeneratedFolder "
   "GroundController GuiMain HapticEffect Hat HiddenSurfaceRemovalAsset Hint Hole HopperBin "
   "HumanoidController HumanoidDescription HumanoidRigDescription IKControl InputAction InputActionLabel "
   "InputBinding InputContext IntersectOperation KeyframeMarker KeyframeSequence LineForce "
   "MakeupDescription MarkerCurve MaterialVariant MotorFeature NegateOperation "
   "NumberPose PartOperation PartOperationAsset PathfindingLink PathfindingModifier Plane PlaneConstraint "
   "PluginAction PluginCapabilities Pose ProceduralModel PyramidHandleAdornment "
   "ReflectionMetadata ReflectionMetadataCallbacks ReflectionMetadataClass ReflectionMetadataClasses "
   "ReflectionMetadataEnum ReflectionMetadataEnumItem ReflectionMetadataEnums ReflectionMetadataEvents "
   "ReflectionMetadataFunctions ReflectionMetadataMember ReflectionMetadataProperties "
   "ReflectionMetadataYieldFunctions RigidConstraint RocketPropulsion RotateP "
   "RotationCurve SelectionPartLasso SelectionPointLasso SelectionSphere ShirtGraphic SkateboardController Skin Sky "
   "StandalonePluginScripts StyleDerive StyleLink StyleQuery StyleSheet SunRaysEffect "
   "SurfaceAppearance SurfaceSelection SwimController TerrainDetail TextChannelWindow TextChatCommand "
   "TextChatMessageProperties TextGenerator TorsionSpringConstraint TremoloSoundEffect UIDragDetector UIShadow "
   "UnionOperation UniversalConstraint ValueCurve Vector3Curve VelocityMotor VideoDisplay VideoPlayer Wire "
   "WorkspaceAnnotation WorldModel WrapDeformer WrapLayer WrapTarget WrapTextureTransfer"},
  {LACKING_SERVICES,
   "AdService AnimationClipProvider AnimationFromVideoCreatorService AssetDeliveryProxy AvatarCreationService "
   "AvatarEditorService BrowserService CacheableContentProvider CaptureService ClusterPacketCache CommerceService "
   "ConfigService ConfigureServerService ControllerService CookiesService CoreGuiConfiguration CreatorStoreService "
   "DebugSettings DraftsService DraggerService ExperienceNotificationService FeatureRestrictionManager "
   "FlagStandService FriendService GamePassService GamepadService GenerationService GenericChallengeService "
   "GeometryService GuidRegistryService HSRDataContentProvider HeapProfilerService HeightmapImporterService Hopper "
   "HttpRbxApiService ILegacyStudioBridge IncrementalPatchBuilder InstanceFileSyncService JointsService "
   "KeyboardService KeyframeSequenceProvider LogService LoginService LuaSettings MLService MatchmakingService "
   "MaterialService MemStorageService MemoryStoreService MeshContentProvider MicroProfilerService ModerationService "
   "MouseService NetworkClient NetworkServer NetworkSettings NotificationService OpenCloudService PackageService "
   "PatchBundlerFileWatch PermissionsService PhysicsSettings PlacesService PlayerViewService PluginConnectionService "
   "PluginDebugService PluginGuiService PluginManagementService ProcessInstancePhysicsService PublishService "
   "RecommendationService RemoteCommandService RemoteDebuggerServer RenderSettings SceneAnalysisService "
   "ScriptDebuggerService ScriptProfilerService ScriptService SelectionHighlightManager SessionCheckService "
   "SlimContentProvider SolidModelContentProvider SpawnerService StartupMessageService StopWatchReporter "
   "StudioCaptureService StudioDeviceSimulatorService StudioTestService TeamCreateData TeamCreateService "
   "TextBoxService TimerService TouchInputService UniqueIdLookupService UserService VideoCaptureService VideoService "
   "VirtualInputManager VirtualUser VisibilityCheckDispatcher VoiceChatService"},
  {0},
};
// clang-format on
