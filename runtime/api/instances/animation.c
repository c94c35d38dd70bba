// LoadAnimation, whose tracks are made by animation.lua.
#include "api/api.h"
#include "api/globals.h"
#include "play/shortfall.h"

// A Humanoid or an AnimationController shares the tracks of its Animator.
static int call(lua_State *L, const char *function) {
  const Instance *animator = instance_find_child_of_class(api_self(L, CLASS_INSTANCE), CLASS_ANIMATOR);
  if (animator) api_push_instance(L, animator);
  if (animator) lua_replace(L, 1);
  return api_call_builtin(L, "runtime/api/instances/animation.lua", function);
}

static int load(lua_State *L) {
  api_check_instance(L, 2, CLASS_ANIMATION);
  shortfall_tell("LoadAnimation", "animations need Roblox's servers, so nothing moves. Scripts can still play them");
  return call(L, "load");
}

static int get_playing(lua_State *L) { return call(L, "playing"); }

// clang-format off
static const ApiMember LOADER_METHODS[] = {
    {"LoadAnimation", load, "(animation: Animation): AnimationTrack", "A track that moves nothing. The first call says so."},
    {"GetPlayingAnimationTracks", get_playing, "(): AnimationTrack[]", "Those of the calling script's tracks that are playing."},
    {0},
};

const ApiType api_animator = {.name = "Animator", .methods = LOADER_METHODS};
const ApiType api_animation_controller = {.name = "AnimationController", .methods = LOADER_METHODS};
const ApiType api_humanoid_animations = {.name = "Humanoid", .methods = LOADER_METHODS};

// A track is a table. These rows only describe it.
const ApiType api_animation_track = {
    "AnimationTrack", "A loaded Animation. It has no length, and moves nothing.",
    .methods = (const ApiMember[]){
        {"Play", NULL, "(fadeTime: number?, weight: number?, speed: number?)", "Plays until the next tick, or until Stop if it is Looped."},
        {"Stop", NULL, "(fadeTime: number?)", "Stops it, and fires Stopped and Ended."},
        {"AdjustSpeed", NULL, "(speed: number?)", "Sets Speed."},
        {"AdjustWeight", NULL, "(weight: number?, fadeTime: number?)", "Sets WeightCurrent and WeightTarget."},
        {"GetMarkerReachedSignal", NULL, "(name: string): RBXScriptSignal", "It never fires, nor do KeyframeReached and DidLoop."},
        {"Destroy", NULL, "()", "Stops it."},
        {0}},
    .getters = (const ApiMember[]){
        {"Animation", NULL, "Animation", "What was loaded."},
        {"IsPlaying", NULL, "boolean", "Whether it is playing."},
        {"Length", NULL, "number", "Always 0."},
        {"Speed", NULL, "number", "What Play or AdjustSpeed last gave."},
        {"Stopped", NULL, "RBXScriptSignal", "It stopped."},
        {"Ended", NULL, "RBXScriptSignal", "The same."},
        {0}},
    .setters = (const ApiMember[]){
        {"Looped", NULL, "boolean", "Whether it plays until it is stopped."},
        {"Priority", NULL, "Enum.AnimationPriority", "Kept for Roblox scripts."},
        {"TimePosition", NULL, "number", "Kept for Roblox scripts."},
        {0}},
};
// clang-format on
