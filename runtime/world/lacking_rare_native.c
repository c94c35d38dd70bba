// The rest of what Blockyard lacks of Roblox's API, as in lacking_common.c.
#include "world/lacking.h"

// clang-format off
const LackingNames lacking_rare[] = {
  {"BasePart",
   "AngularAccelerationToTorque ApplyAngularImpulse ApplyImpulse ApplyImpulseAtPosition AssemblyCenterOfMass "
   "AssemblyLinearVelocity AssemblyMass AssemblyRootPart AudioCanCollide BackParamA BackParamB BackSurfaceInput "
   "BottomParamA BottomParamB BottomSurfaceInput CanCollideWith CanSetNetworkOwnership CenterOfMass CollisionGroupId "
   "CurrentPhysicalProperties CustomPhysicalProperties EnableFluidForces ExtentsCFrame ExtentsSize FrontParamA "
   "FrontParamB FrontSurfaceInput GetClosestPointOnSurface GetConnectedParts GetJoints GetNetworkOwner "
   "GetNetworkOwnershipAuto GetNoCollisionConstraints GetRenderCFrame GetVelocityAtPosition IntersectAsync "
   "IsGrounded LeftParamA LeftParamB LeftSurfaceInput LocalSimulationTouched MakeJoints MaterialVariant "
   "OutfitChanged ReceiveAge Resize ResizeIncrement ResizeableFaces RightParamA RightParamB RightSurfaceInput "
   "RootPriority RotVelocity SetNetworkOwnershipAuto SpecificGravity StoppedTouching SubtractAsync TopParamA "
   "TopParamB TopSurfaceInput TorqueToAngularAcceleration UnionAsync breakJoints getMass makeJoints"},
  {"BaseScript", "RunContext"},
  {"ClickDetector", "CursorIcon CursorIconContent"},
  {"CollectionService", "CreateCollection GetCollection ItemAdded ItemRemoved"},
  {"DataModel",
   "GearGenreSetting Genre GetJobsInfo GetMessage GetRemoteBuildMode GraphicsQualityChangeRequest IsGearTypeAllowed "
   "ItemChanged MatchmakingType PlaceVersion SavePlace ServerRestartScheduled ServiceAdded ServiceRemoving"},
  {"Debris", "MaxItems"},
  {"Enum",
   "AccessModifierType AccessoryType ActionOnAutoResumeSync ActionOnStopSync ActionType ActivePayerStatus "
   "ActuatorRelativeTo ActuatorType AdAvailabilityResult AdEventType AdFormat AdShape AdTeleportMethod AdUIEventType "
   "AdUIType AdUnitStatus AdornCullingMode AdornShading AgeCheckStatus AlignType AlphaMode AnalyticsCustomFieldKeys "
   "AnalyticsEconomyAction AnalyticsEconomyFlowType AnalyticsEconomyTransactionType AnalyticsProgressionStatus "
   "AnalyticsProgressionType AnimationClipFromVideoStatus AnimationNodeType AnimatorRetargetingMode "
   "AnnotationEditingMode AnnotationRequestStatus AnnotationRequestType AntiAliasing AppLifecycleManagerState "
   "AppShellActionType AppShellFeature AppUpdateStatus ApplyShadowMode AspectType AssetTypeVerification "
   "AudioApiRollout AudioCaptureMode AudioChannelLayout AudioFilterType AudioSimulationFidelity AudioSubType "
   "AudioWindowSize AuthorityMode AutoIndentRule AvatarAssetType AvatarChatServiceFeature AvatarContextMenuOption "
   "AvatarItemType AvatarPromptResult AvatarSettingsAccessoryLimitMethod AvatarSettingsAccessoryMode "
   "AvatarSettingsAnimationClipsMode AvatarSettingsAnimationPacksMode AvatarSettingsAppearanceMode "
   "AvatarSettingsBuildMode AvatarSettingsClothingMode AvatarSettingsCollisionMode AvatarSettingsCustomAccessoryMode "
   "AvatarSettingsCustomBodyType AvatarSettingsCustomClothingMode AvatarSettingsHitAndTouchDetectionMode "
   "AvatarSettingsJumpMode AvatarSettingsLegacyCollisionMode AvatarSettingsScaleMode AvatarUnificationMode "
   "BenefitType BinType BodyPart BodyPartR15 BorderMode BorderStrokePosition BreakReason BreakpointRemoveReason "
   "BulkMoveMode CageType CameraNavigationModel CameraPanMode CameraSpeedAdjustBinding CaptureGalleryPermission "
   "CaptureType CatalogCategoryFilter CatalogSortAggregation CatalogSortType CellBlock CellMaterial CellOrientation "
   "CharacterControlMode ChatColor ChatMode ChatPrivacyMode ChatRestrictionStatus ChatStyle ChatVersion "
   "ClientAnimatorThrottlingMode CloseReason CollaboratorStatus CollisionFidelity CommandPermission CompileTarget "
   "CompletionAcceptanceBehavior CompletionItemKind CompletionItemTag CompositeValueCurveType CompressionAlgorithm "
   "ConfigSnapshotErrorState ConnectionState CreateContentResult CreateOutfitFailure CreatorTypeFilter CurrencyType "
   "CustomCameraMode DebugBreakModeType DebuggerEndReason DebuggerExceptionBreakMode DebuggerFrameType "
   "DebuggerPauseReason DebuggerResumeType DebuggerStatus DefaultScriptSyncFileType DeveloperMemoryTag DeviceForm "
   "DeviceLevel DeviceSimulatorScalingMode DeviceType DialogBehaviorType DialogPurpose DialogTone "
   "DigitsRigDescriptionSide DisplaySize DistanceAttenuationMode DomainType DominantAxis DraftStatusCode "
   "DragDetectorDragStyle DragDetectorPermissionPolicy DragDetectorResponseStyle DraggerCoordinateSpace "
   "DraggerMovementMode EmitterPositionType EnviromentalPhysicsThrottle ExperienceAuthScope ExperienceEventStatus "
   "ExplosionType ExternalEditorMode FACSDataLod FacialAgeEstimationResultType FacialAnimationStreamingState "
   "FacsActionUnit FieldOfViewMode FileMode FileSystemWalkMode FilterErrorType FilterResult FluidFidelity "
   "FluidForces ForceLimitMode FramerateManagerMode FunctionalTestResult GameAvatarType GamepadType GearGenreSetting "
   "GearType Genre GradientTileMode GradientType GraphicsMode GraphicsOptimizationMode GroupMembershipStatus "
   "HapticEffectType HoverAnimateSpeed HttpCachePolicy HttpCompression HttpContentType HumanoidCollisionType "
   "HumanoidHealthDisplayType IKCollisionsMode IKControlConstraintSupport IKControlType IXPLoadingStatus "
   "ImageAlphaType ImageCombineType InfoType InputActionType InputBindingType InputSink InputType "
   "InstanceFileSyncStatus IntermediateMeshGenerationResult InterpolationThrottlingMode InviteState JoinSource "
   "JointCreationMode KeyCodeStringFormat KeyInterpolationMode Language LeftRight LexemeType LightingStyle Limb "
   "ListDisplayMode ListenerLocation ListenerPositionType ListenerType LoadCharacterLayeredClothing LoadDynamicHeads "
   "LocationType LuauTypeCheckMode MakeupType MarketplaceBulkPurchasePromptStatus MarketplaceItemPurchaseStatus "
   "MarketplaceProductType MatchmakingType MaterialPattern MembershipType MeshAttribute MeshPartDetailLevel "
   "MeshPartHeadsAndAccessories MeshScaleUnit MessageType ModelLevelOfDetail ModelStreamingBehavior "
   "ModelStreamingMode ModerationStatus ModifierKey MoveState MuteState NameOcclusion NegateOperationHiddenHistory "
   "NetworkOwnership NetworkStatus NoiseType OperationType OrientationAlignmentMode OutfitSource OutfitType "
   "OutputLayoutMode OverrideMouseIconBehavior PackagePermission ParticleEmitterShape ParticleEmitterShapeInOut "
   "ParticleEmitterShapeStyle ParticleFlipbookLayout ParticleFlipbookMode ParticleFlipbookTextureCompatible "
   "ParticleOrientation PathfindingUseImprovedSearch PeoplePageLayout PermissionLevelShown PhysicalConstraintType "
   "PhysicsSteppingMethod Platform PlayerCharacterDestroyBehavior PlayerChatType PlayerExitReason "
   "PlayerPlatformSpenderStatus PluginConnectionTargetType PoseEasingDirection PoseEasingStyle PositionAlignmentMode "
   "PredictionMode PredictionStatus PredictiveStreamingMode PreferredTextSize PrimalPhysicsSolver PrimitiveType "
   "ProductLocationRestriction ProductPurchaseChannel PromptCreateAssetResult PromptCreateAvatarResult "
   "PromptExperienceDetailsResult PromptPublishAssetResult PropertyStatus ProximityPromptExclusivity "
   "ProximityPromptInputType ProximityPromptStyle PurchaseOption QualityLevel R15CollisionType "
   "ReadCapturesFromGalleryResult ReceiptDecision ReceiptType RecommendationActionType RecommendationImpressionType "
   "RecommendationItemContentType RecommendationItemVisibility RecommendationPreferenceTargetType "
   "RecommendationPreferenceType RejectCharacterDeletions RenderFidelity RenderingCacheOptimizationMode "
   "ReplicateInstanceDestroySetting ResamplerMode ReservedHighlightId RestPose ReverbType RibbonTool RigScale "
   "RollOffMode RolloutState RsvpStatus RtlTextSupport RunContext RunState RuntimeUndoBehavior SafeAreaCompatibility "
   "SalesTypeFilter SandboxedInstanceMode SaveFilter SavedQualitySetting ScopeCheckResult ScreenInsets "
   "ScreenshotCaptureResult ScriptStoppedReason ScriptVariableScope SecurityCapability SelectionBehavior "
   "SelectionRenderMode SelfViewPosition SensorMode SensorUpdateType ServiceVisibility Severity ShowAdResult "
   "SignalBehavior SimulationMode SlimTintMode SlimTranscoderStatus SolverConvergenceMetricType "
   "SolverConvergenceVisualizationMode StartCorner StateObjectFieldType StepFrequency StreamOutBehavior "
   "StreamingIntegrityMode StreamingPauseMode StrokeSizingMode StudioCaptureBufferStatus "
   "StudioCaptureScreenshotFormat StudioCloseMode StudioDataModelType StudioPlaceUpdateFailureReason "
   "StudioScriptEditorColorCategories StudioScriptEditorColorPresets SubscriptionExpirationReason "
   "SubscriptionPaymentStatus SubscriptionPeriod SubscriptionState SurfaceConstraint SystemThemeValue TableMajorAxis "
   "TeamCreateErrorState Technology TeleportMethod TeleportResult TeleportState TeleportType "
   "TerrainAcquisitionMethod TerrainFace TextChatMessageStatus TextDirection TextureMode TextureQueryType "
   "ThreadPoolConfig ThrottlingPriority TickCountSampleMethod TonemapperPreset TopBottom TrackerError "
   "TrackerExtrapolationFlagMode TrackerFaceTrackingStatus TrackerLodFlagMode TrackerLodValueMode TrackerMode "
   "TrackerPromptEvent TrackerType TriStateBoolean TweenStatus UICaptureMode UIDragDetectorBoundingBehavior "
   "UIDragDetectorDragRelativity UIDragDetectorDragSpace UIDragDetectorDragStyle UIDragDetectorResponseStyle "
   "UIDragSpeedAxisMapping UITheme UploadCaptureResult VRComfortSetting VRControllerModelMode VRSafetyBubbleMode "
   "VRScaling VRSessionState VelocityConstraintMode VerifiedLevel VideoCaptureResult VideoCaptureStartedResult "
   "VideoDeviceCaptureQuality VideoError VideoSampleSize ViewMode VirtualCursorMode VirtualInputMode "
   "VoiceChatDistanceAttenuationType VoiceChatState VoiceControlPath VolumetricAudio WaterDirection WaterForce "
   "WebSocketState WebStreamClientState WeldConstraintPreserve WhenUserFirstPlayed WhisperChatPrivacyMode "
   "WrapLayerAutoSkin WrapLayerDebugMode WrapTargetDebugMode"},
  {"Enum.KeyCode",
   "ButtonBack ButtonCenter ButtonL1 ButtonLeft ButtonR1 ButtonRight ButtonSelect ButtonStart ButtonX ButtonY "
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
  {"Enum.UserInputType", "Accelerometer Gamepad5 Gamepad6 Gamepad7 Gamepad8 Gyro InputMethod"},
  {"FileMesh", "MeshContent TextureContent"},
  {"HttpService", "GetSecret PostAsync"},
  {"Humanoid",
   "AddAccessory AddCustomStatus AddStatus AnimationPlayed ApplyDescription ApplyDescriptionAsync "
   "ApplyDescriptionFinished ApplyDescriptionReset ApplyDescriptionResetAsync AutoJumpEnabled BreakJointsOnDeath "
   "BuildRigFromAttachments ChangeState CollisionType CustomStatusAdded CustomStatusRemoved EvaluateStateMachine "
   "FloorMaterial GetAccessories GetAppliedDescription GetBodyPartR15 GetLimb GetMoveVelocity "
   "GetPlayingAnimationTracks GetRelativeVelocityAtFloor GetStatuses HasCustomStatus HasStatus HealthDisplayDistance "
   "HealthDisplayType HipHeight JumpHeight LeftLeg MaxSlopeAngle MoveToFinished NameDisplayDistance NameOcclusion "
   "PlatformStand PlayEmote PlayEmoteAsync RemoveAccessories RemoveCustomStatus RemoveStatus ReplaceBodyPartR15 "
   "RequiresNeck RightLeg StateChanged StatusAdded StatusRemoved Strafing UseJumpPower WalkToPart WalkToPoint "
   "loadAnimation"},
  {"InputObject", "IsModifierKeyDown"},
  {"Instance",
   "GetActor GetDebugId GetStyled GetStyledPropertyChangedSignal IsInSandbox IsPropertyModified PredictionMode "
   "Sandboxed StyledPropertiesChanged UniqueId"},
  {"Light", "Shadows"},
  {"Lighting",
   "ColorShift_Bottom ColorShift_Top EnvironmentDiffuseScale EnvironmentSpecularScale ExposureCompensation "
   "ExtendLightRangeTo120 FogColor FogEnd FogStart GeographicLatitude GetMoonDirection GetMoonPhase GlobalShadows "
   "LightingChanged LightingStyle Outlines PrioritizeLightingQuality ShadowColor ShadowSoftness Technology"},
  {"Model",
   "AddPersistentPlayer GetPersistentPlayers LevelOfDetail MakeJoints ModelStreamingMode RemovePersistentPlayer "
   "ResetOrientationToIdentity SetIdentityOrientation breakJoints makeJoints"},
  {"Mouse", "IconContent ViewSizeX ViewSizeY WheelBackward WheelForward X Y keyDown"},
  {"OverlapParams", "BruteForceAllSlow"},
  {"Part", "formFactor"},
  {"Player",
   "AccountAge AddReplicationFocus AgeChecked AutoJumpEnabled CanLoadCharacterAppearance CharacterAppearance "
   "CharacterAppearanceId CharacterAppearanceLoaded ClearCachedAvatarAppearance ClearCharacterAppearance "
   "DataComplexity DataReady FollowUserId GameplayPaused GetCameraState GetFriendsOnline GetFriendsOnlineAsync "
   "GetFriendsWhoPlayedAsync GetJoinData GetRankInGroupAsync GetRoleInGroup GetRoleInGroupAsync HasAppearanceLoaded "
   "HasRobloxSubscription HasVerifiedBadge HealthDisplayDistance Idled InputLatency IsBestFriendsWith IsFriendsWith "
   "IsFriendsWithAsync IsInGroupAsync IsVerified LoadBoolean LoadCharacterAppearance "
   "LoadCharacterWithHumanoidDescription LoadCharacterWithHumanoidDescriptionAsync LoadInstance LoadNumber "
   "LoadString LocaleId MembershipType NameDisplayDistance OnTeleport PartyId PromptAgeCheck RemoveReplicationFocus "
   "ReplicationFocus RequestStreamAroundAsync RespawnLocation SaveBoolean SaveInstance SaveNumber SaveString "
   "SetAccountAge SetSuperSafeChat StarterGear StepIdOffset ThirdPartyTextChatRestrictionStatus WaitForDataReady "
   "isFriendsWith loadBoolean loadInstance loadNumber loadString saveBoolean saveInstance saveNumber saveString "
   "waitForDataReady"},
  {"Players",
   "BanningEnabled BubbleChat CharacterAutoLoads ClassicChat CreateHumanoidModelFromDescription "
   "CreateHumanoidModelFromDescriptionAsync CreateHumanoidModelFromUserId CreateHumanoidModelFromUserIdAsync "
   "GetBanHistoryAsync GetCharacterAppearanceAsync GetCharacterAppearanceInfoAsync GetFriendsAsync "
   "GetHumanoidDescriptionFromOutfitId GetHumanoidDescriptionFromOutfitIdAsync GetHumanoidDescriptionFromUserId "
   "GetHumanoidDescriptionFromUserIdAsync GetNameFromUserIdAsync GetProfileConfigurationFromUserIdAsync MaxPlayers "
   "NumPlayers PlayerMembershipChanged PreferredPlayers RespawnTime SetChatStyle TeamChat UseStrafingAnimations "
   "UserSubscriptionStatusChanged"},
  {"ProximityPrompt",
   "ClickablePrompt Exclusivity GamepadKeyCode IndicatorHidden IndicatorShown InputHoldBegin InputHoldEnd "
   "MaxIndicatorDistance PromptHidden PromptShown RootLocalizationTable UIOffset"},
  {"RaycastParams", "BruteForceAllSlow"},
  {"ReflectionService", "GetClass GetClasses GetEventsOfClass GetMethodsOfClass GetPropertiesOfClass"},
  {"RunService",
   "BindToSimulation ClientGitHash GetPredictionStatus IsRunMode Misprediction PreAnimation Rollback RunState "
   "SetPredictionMode"},
  {"SelectionBox", "SurfaceColor SurfaceColor3"},
  {"ServerScriptService", "LoadStringEnabled"},
  {"SpawnLocation", "AllowTeamChangeOnTouch"},
  {"UserInputService",
   "AccelerometerEnabled CreateVirtualInput GamepadSupports GetFocusedTextBox GetImageForKeyCode GetKeysPressed "
   "GetMouseButtonsPressed GetStringForKeyCode GetSupportedGamepadKeyCodes GetUserCFrame GyroscopeEnabled "
   "IsNavigationGamepad JumpRequest ModalEnabled MouseDeltaSensitivity MouseIcon MouseIconContent "
   "OnScreenKeyboardPosition OnScreenKeyboardSize OnScreenKeyboardVisible RecenterUserHeadCFrame "
   "SetNavigationGamepad TouchDrag TouchScreenEnabled UserCFrameChanged UserHeadCFrame WindowFocusReleased"},
  {"VehicleSeat", "AreHingesDetected HeadsUpDisplay Steer"},
  {"WedgePart", "formFactor"},
  {"Workspace",
   "AirDensity AirTurbulenceIntensity AllowThirdPartySales ApplyRecommendedStreamingSettings ArePartsTouchingOthers "
   "AuthorityMode AvatarUnificationMode Blockcast ClientAnimatorThrottling DistributedGameTime EnableSLIMAvatars "
   "FallHeightEnabled FallenPartsDestroyHeight FilteringEnabled FluidForces GetNumAwakeParts GetPhysicsThrottling "
   "GetRealPhysicsFPS GetServerTimeNow GlobalWind Gravity IKControlConstraintSupport IKMoveTo "
   "ImprovedAnimationConstraint ImprovedPhysicsReplication InsertPoint InterpolationThrottling JoinToOutsiders "
   "LayeredClothingCacheOptimizations LuauTypeCheckMode MeshPartHeadsAndAccessories MeshStreamingAndImprovedLods "
   "ModelStreamingBehavior NextGenerationReplication NextGenerationReplicationAlias PGSIsEnabled "
   "PathfindingUseImprovedSearch PersistentLoaded PhysicsSteppingMethod PlayerCharacterDestroyBehavior "
   "PlayerScriptsUseInputActionSystem PlayerScriptsUseInputActionSystemAlias PredictiveStreamingMode "
   "PrimalPhysicsSolver RejectCharacterDeletions RenderingCacheOptimizations ReplicateInstanceDestroySetting "
   "Retargeting SandboxedInstanceMode Shapecast SignalBehavior SignalBehaviorAlias Spherecast StepPhysics "
   "StreamOutBehavior StreamingEnabledAlias StreamingIntegrityMode StreamingMinRadius StreamingTargetRadius "
   "TouchesUseCollisionGroups UnjoinFromOutsiders UseFixedSimulation UseFixedSimulationAlias UseNewLuauTypeSolver "
   "ZoomToExtents"},
  {LACKING_CLASSES,
   "Accessory AccessoryDescription Accoutrement Actor AdGui AdPortal AdvancedDragger AirController AlignOrientation "
   "AngularVelocity AnimationConstraint AnimationController AnimationNodeDefinition AnimationRigData Annotation "
   "AtmosphereSensor AudioAnalyzer AudioChannelMixer AudioChannelSplitter AudioChorus AudioCompressor "
   "AudioDeviceInput AudioDeviceOutput AudioDistortion AudioEcho AudioEmitter AudioEqualizer AudioFader AudioFilter "
   "AudioFlanger AudioGate AudioLimiter AudioListener AudioPitchShifter AudioPlayer AudioRecorder AudioReverb "
   "AudioSearchParams AudioSpeechToText AudioTextToSpeech AudioTremolo BallSocketConstraint BinaryStringValue "
   "BloomEffect BlurEffect BodyAngularVelocity BodyColors BodyForce BodyGyro BodyPartDescription BodyPosition "
   "BodyThrust BubbleChatMessageProperties BuoyancySensor CharacterMesh ChorusSoundEffect ClimbController Clouds "
   "ColorCorrectionEffect ColorGradingEffect CompositeValueCurve CompressorSoundEffect ControllerManager "
   "ControllerPartSensor CurveAnimation CustomEventReceiver CustomLog CylindricalConstraint DataStoreGetOptions "
   "DataStoreIncrementOptions DataStoreOptions DataStoreSetOptions DepthOfFieldEffect Dialog DialogChoice "
   "DigitsRigDescription DoubleConstrainedValue DragDetector Dragger EchoSoundEffect EqualizerSoundEffect "
   "EulerRotationCurve ExperienceInviteOptions FaceControls FlagStand FlangeSoundEffect FloatCurve FloorWire "
   "FluidForceSensor FunctionalTest GeneratedFolder Glue GroundController GuiMain HapticEffect Hat "
   "HiddenSurfaceRemovalAsset HingeConstraint Hint Hole HopperBin HumanoidController HumanoidDescription "
   "HumanoidRigDescription IKControl InputAction InputActionLabel InputBinding InputContext IntersectOperation "
   "KeyframeMarker KeyframeSequence LineForce LinearVelocity MakeupDescription ManualGlue ManualWeld MarkerCurve "
   "MaterialVariant Motor Motor6D MotorFeature NegateOperation NoCollisionConstraint NumberPose PartOperation "
   "PartOperationAsset PathfindingLink PathfindingModifier Plane PlaneConstraint PluginAction PluginCapabilities "
   "Pose PrismaticConstraint ProceduralModel PyramidHandleAdornment ReflectionMetadata ReflectionMetadataCallbacks "
   "ReflectionMetadataClass ReflectionMetadataClasses ReflectionMetadataEnum ReflectionMetadataEnumItem "
   "ReflectionMetadataEnums ReflectionMetadataEvents ReflectionMetadataFunctions ReflectionMetadataMember "
   "ReflectionMetadataProperties ReflectionMetadataYieldFunctions RigidConstraint RocketPropulsion RodConstraint "
   "RopeConstraint RotateP RotateV RotationCurve SelectionPartLasso SelectionPointLasso SelectionSphere ShirtGraphic "
   "SkateboardController Skin Sky Smoke Snap SoundGroup Sparkles SpringConstraint StandalonePluginScripts "
   "StarterGear StyleDerive StyleLink StyleQuery StyleSheet SunRaysEffect SurfaceAppearance SurfaceSelection "
   "SwimController TerrainDetail TextChannelWindow TextChatCommand TextChatMessageProperties TextGenerator "
   "TorsionSpringConstraint TremoloSoundEffect UIDragDetector UIShadow UnionOperation UniversalConstraint ValueCurve "
   "Vector3Curve VelocityMotor VideoDisplay VideoPlayer Weld Wire WorkspaceAnnotation WorldModel WrapDeformer "
   "WrapLayer WrapTarget WrapTextureTransfer"},
  {LACKING_SERVICES,
   "AdService AnimationClipProvider AnimationFromVideoCreatorService AssetDeliveryProxy AvatarCreationService "
   "AvatarEditorService BrowserService CacheableContentProvider CaptureService ClusterPacketCache CommerceService "
   "ConfigService ConfigureServerService ControllerService CookiesService CoreGuiConfiguration CreatorStoreService "
   "DebugSettings DraftsService DraggerService ExperienceNotificationService FeatureRestrictionManager "
   "FlagStandService FriendService GamePassService GamepadService GenerationService GenericChallengeService "
   "GeometryService GroupService GuidRegistryService HSRDataContentProvider HeapProfilerService "
   "HeightmapImporterService Hopper HttpRbxApiService ILegacyStudioBridge IncrementalPatchBuilder "
   "InstanceFileSyncService JointsService KeyboardService KeyframeSequenceProvider LocalizationService LogService "
   "LoginService LuaSettings MLService MatchmakingService MaterialService MemStorageService MemoryStoreService "
   "MeshContentProvider MessagingService MicroProfilerService ModerationService MouseService NetworkClient "
   "NetworkServer NetworkSettings NotificationService OpenCloudService PackageService PatchBundlerFileWatch "
   "PermissionsService PhysicsSettings PlacesService PlayerViewService PluginConnectionService PluginDebugService "
   "PluginGuiService PluginManagementService PointsService PolicyService ProcessInstancePhysicsService "
   "PublishService RecommendationService RemoteCommandService RemoteDebuggerServer RenderSettings "
   "SceneAnalysisService ScriptDebuggerService ScriptProfilerService ScriptService SelectionHighlightManager "
   "SessionCheckService SlimContentProvider SocialService SolidModelContentProvider SpawnerService StarterPack "
   "StartupMessageService StopWatchReporter StudioCaptureService StudioDeviceSimulatorService StudioTestService "
   "TeamCreateData TeamCreateService TextBoxService TimerService TouchInputService UniqueIdLookupService UserService "
   "VideoCaptureService VideoService VirtualInputManager VirtualUser VisibilityCheckDispatcher VoiceChatService"},
  {0},
};
// clang-format on
