// Sound and SoundService. play/sounds.h says whose side a sound plays on.
#include "api/api.h"
#include "play/sounds.h"

static UserId listener(void) { return process_is_tool(process_current()) ? process_current()->editor->id : 0; }

// A building tool that assigns to a property means to change the Sound itself, so that goes in its draft.
static bool is_editing(void) { return process_is_tool(process_current()) && !process_is_local(process_current()); }

static int command(lua_State *L, SoundCommand which) {
  sound_command(api_self(L, CLASS_SOUND), listener(), which, true);
  return 0;
}

static int l_play(lua_State *L) { return command(L, SOUND_PLAY); }
static int l_pause(lua_State *L) { return command(L, SOUND_PAUSE); }
static int l_resume(lua_State *L) { return command(L, SOUND_RESUME); }
static int l_stop(lua_State *L) { return command(L, SOUND_STOP); }

static bool is_playing(lua_State *L) {
  const Instance *sound = api_self(L, CLASS_SOUND);
  bool is_on = api_read(sound, field_of(PROP_SOUND_PLAYING)).boolean;
  return is_editing() && is_on != instance_is_on(sound, PROP_SOUND_PLAYING) ? is_on
                                                                            : sound_is_playing(sound, listener());
}

static int get_playing(lua_State *L) { return give_boolean(L, is_playing(L)); }
static int get_paused(lua_State *L) { return give_boolean(L, !is_playing(L)); }
static int get_length(lua_State *L) { return give_number(L, sound_length(api_self(L, CLASS_SOUND), listener())); }
static int get_loaded(lua_State *L) { return give_boolean(L, sound_length(api_self(L, CLASS_SOUND), listener()) > 0); }

// A building tool reads back what it has assigned, unless the sound is playing.
static int get_position(lua_State *L) {
  const Instance *sound = api_self(L, CLASS_SOUND);
  if (is_editing() && !is_playing(L)) return give_number(L, api_read(sound, field_of(PROP_SOUND_START)).number);
  return give_number(L, sound_position(sound, listener()));
}

static Value check_assigned(lua_State *L, PropertyId property) {
  Value value = api_check_value(L, 3);
  Problem problem;
  if (!property_convert(property, &value, &problem) || !property_check(property, &value, &problem))
    luaL_error(L, "%s", problem.message);
  property_normalize(property, &value);
  return value;
}

static int set_playing(lua_State *L) {
  Instance *sound = api_self(L, CLASS_SOUND);
  Value value = check_assigned(L, PROP_SOUND_PLAYING);
  if (is_editing())
    api_write(L, sound, field_of(PROP_SOUND_PLAYING), value);
  else
    sound_command(sound, listener(), value.boolean ? SOUND_RESUME : SOUND_PAUSE, false);
  return 0;
}

static int set_position(lua_State *L) {
  Instance *sound = api_self(L, CLASS_SOUND);
  Value value = check_assigned(L, PROP_SOUND_START);
  if (is_editing())
    api_write(L, sound, field_of(PROP_SOUND_START), value);
  else
    sound_seek(sound, listener(), value.number);
  return 0;
}

static const char *newer_name(lua_State *L) {
  const char *older = lua_tostring(L, 2);
  if (strcmp(older, "Pitch") == 0) return "PlaybackSpeed";
  return strcmp(older, "MaxDistance") == 0 ? "RollOffMaxDistance" : "RollOffMinDistance";
}

static int get_older(lua_State *L) {
  lua_getfield(L, 1, newer_name(L));
  return 1;
}

static int set_older(lua_State *L) {
  lua_setfield(L, 1, newer_name(L));
  return 0;
}

static int l_play_local_sound(lua_State *L) {
  api_self(L, CLASS_SOUND_SERVICE);
  Instance *sound = api_check_instance(L, 2, CLASS_SOUND);
  if (!listener()) return luaL_error(L, "only a LocalScript or a tool can call PlayLocalSound");
  sound_play_apart(sound, listener());
  return 0;
}

// clang-format off
// A row with no doc takes the place of a property of the class table, which describes it.
const ApiType api_sound = {
    .name = "Sound",
    .methods = (const ApiMember[]){
        {"Play", l_play, "()", "Starts it from the last TimePosition that was set, or from 0. A LocalScript or a tool plays it for its own player alone."},
        {"Pause", l_pause, "()", "Holds it where it is."},
        {"Resume", l_resume, "()", "Goes on from where it is."},
        {"Stop", l_stop, "()", "Stops it, and sets TimePosition to 0."},
        {0}},
    .getters = (const ApiMember[]){
        {"Playing", get_playing, "boolean", NULL},
        {"TimePosition", get_position, "number", NULL},
        {"IsPlaying", get_playing, "boolean", "The same as Playing."},
        {"IsPaused", get_paused, "boolean", "The opposite of Playing."},
        {"TimeLength", get_length, "number", "Its length in seconds. A SoundId that names no file is one second of silence."},
        {"IsLoaded", get_loaded, "boolean", "Whether it has a SoundId. A script never waits for a download."},
        {"Pitch", get_older, "number", "An older name for PlaybackSpeed."},
        {"MaxDistance", get_older, "number", "An older name for RollOffMaxDistance."},
        {"MinDistance", get_older, "number", "An older name for RollOffMinDistance."},
        {"EmitterSize", get_older, "number", "An older name for RollOffMinDistance."},
        {0}},
    .setters = (const ApiMember[]){
        {"Playing", set_playing, "boolean", NULL},
        {"TimePosition", set_position, "number", NULL},
        {"Pitch", set_older, "number", NULL},
        {"MaxDistance", set_older, "number", NULL},
        {"MinDistance", set_older, "number", NULL},
        {"EmitterSize", set_older, "number", NULL},
        {0}},
};

const ApiType api_sound_service = {
    .name = "SoundService",
    .methods = (const ApiMember[]){
        {"PlayLocalSound", l_play_local_sound, "(sound: Sound)", "In a LocalScript or a tool: plays it once for that player, wherever it is. The Sound itself does not change."},
        {0}},
};
// clang-format on
