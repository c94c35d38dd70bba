#include "api/sim/sim.h"
#include "api/services/data_store.h"
#include "api/sim/hears.h"
#include "api/sim/player.h"
#include "api/sim/restart.h"
#include "api/sim/saved.h"
#include "api/sim/settings.h"
#include "api/task.h"
#include "api/tool/tool.h"
#include "lua/own_lua.h"
#include "play/gui/gui.h"
#include "play/overlay.h"
#include "play/session.h"
#include "play/starters.h"
#include "process/clock.h"
#include "process/scheduler.h"
#include "world/people.h"

// UNREAD_LIMIT applies to each kind of notice. Past it, a spec that never reads them loses the newest.
enum { UNREAD_LIMIT = 10000, SIM_PLAYER_LIMIT = 1000 };

typedef struct {
  uint32_t tag;
  uint64_t serial;
} Handle;

static Array(SimPlayer *) sims;
static uint64_t last_serial;
static const ApiType sim_player_type;

static void free_lines(Lines *lines) {
  array_each (line, lines) {
    free(line->source);
    free(line->text);
  }
  array_free(lines);
}

void sim_reset(void) {
  array_each (sim, &sims) {
    if ((*sim)->player) player_leave((*sim)->player);
    array_free(&(*sim)->refusals);
    free_lines(&(*sim)->chat);
    free_lines(&(*sim)->output);
    free(*sim);
  }
  array_free(&sims);
  sim_restore_settings();
  spec_choose_pack(NULL);
}

bool sim_unread_failure(Problem *problem) {
  array_each (sim, &sims)
    array_each (refusal, &(*sim)->refusals) {
      if (refusal->severity == SEVERITY_WARNING) continue;
      problem_set(problem, "%s has an unread refusal 0x%X: %s", people_name_of((*sim)->id), (unsigned)refusal->code,
                  refusal->problem.message);
      return true;
    }
  return false;
}

static void note_line(Lines *lines, const Notice *notice) {
  if (lines->count < UNREAD_LIMIT)
    array_push(lines, (Line){notice->source ? must_strdup(notice->source) : NULL, must_strdup(notice->text)});
}

static void note_leaving(SimPlayer *sim) {
  sim->commits += sim->player->editor.commits;
  sim->player = NULL;
}

static void hear(Player *player, const Notice *notice) {
  SimPlayer *sim = player->connection;
  if (notice->kind == NOTICE_KICK) note_leaving(sim);
  if (notice->kind != NOTICE_REFUSAL)
    note_line(notice->kind == NOTICE_OUTPUT ? &sim->output : &sim->chat, notice);
  else if (sim->refusals.count < UNREAD_LIMIT)
    array_push(&sim->refusals, *notice->refusal);
}

SimPlayer *sim_check_at(lua_State *L, int index) {
  const Handle *handle = api_tagged(L, index, TAG_SIM_PLAYER);
  luaL_argexpected(L, handle, index, "a player from sim.join");
  array_each (sim, &sims)
    if ((*sim)->serial == handle->serial) return *sim;
  luaL_error(L, "that player joined in an earlier case; join the player in before_each");
  return NULL;
}

Player *sim_check_present(lua_State *L) {
  const SimPlayer *sim = sim_check(L);
  if (!sim->player) luaL_error(L, "%s has left the game", people_name_of(sim->id));
  return sim->player;
}

static SimPlayer *sim_for(lua_State *L, UserId id) {
  array_each (sim, &sims)
    if ((*sim)->id == id) return *sim;
  if (sims.count == SIM_PLAYER_LIMIT) luaL_error(L, "a case can have at most %d players", SIM_PLAYER_LIMIT);
  SimPlayer *sim = must_alloc(sizeof *sim);
  *sim = (SimPlayer){.serial = ++last_serial, .id = id};
  array_push(&sims, sim);
  return sim;
}

static Instance *check_person(lua_State *L, const char *name) {
  Problem problem;
  const Actor *caller = actor_switch(NULL);
  Instance *person = people_named(name) ? people_named(name) : people_add(name, &problem);
  actor_switch(caller);
  if (!person) luaL_argerror(L, 1, problem.message);
  return person;
}

static int return_at(lua_State *L, int status, lua_KContext index) {
  (void)status;
  lua_settop(L, (int)index);
  return 1;
}

static int sim_join(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  if (!lua_isnoneornil(L, 2)) luaL_checktype(L, 2, LUA_TTABLE);
  bool admin = lua_istable(L, 2) && lua_getfield(L, 2, "admin") && lua_toboolean(L, -1);
  Instance *person = check_person(L, name);
  SimPlayer *sim = sim_for(L, people_id(person));
  sim->player = player_join(person, admin, hear, sim);
  ((Handle *)api_new_tagged(L, &sim_player_type, TAG_SIM_PLAYER, sizeof(Handle), 0))->serial = sim->serial;
  return scheduler_wait_settled(L, true, lua_gettop(L), return_at);
}

static int sim_advance(lua_State *L) {
  lua_Integer units = luaL_checkinteger(L, 1);
  luaL_argcheck(L, units >= 0, 1, "time only runs forward");
  return scheduler_wait_units(L, units, 0, api_return_nothing);
}

static int sim_set_time(lua_State *L) {
  const double year_10000 = 253402300800;
  double seconds = luaL_checknumber(L, 1);
  luaL_argcheck(L, seconds >= 0 && seconds < year_10000, 1, "the date must lie in the years 1970 to 9999");
  clock_set_unix_seconds(seconds);
  return 0;
}

static int sim_leave(lua_State *L) {
  Player *player = sim_check_present(L);
  note_leaving(sim_check(L));
  player->notify = NULL;
  player_leave(player);
  return scheduler_wait_settled(L, true, 0, api_return_nothing);
}

static int sim_player(lua_State *L) {
  const Player *player = sim_check(L)->player;
  api_push_instance(L, player ? player->instance : NULL);
  return 1;
}

static int sim_commits(lua_State *L) {
  const SimPlayer *sim = sim_check(L);
  lua_pushinteger(L, (lua_Integer)sim->commits + (sim->player ? (lua_Integer)sim->player->editor.commits : 0));
  return 1;
}

static int sim_refusal(lua_State *L) {
  SimPlayer *sim = sim_check(L);
  Refusal *oldest = sim->refusals.items;
  if (sim->refusals.count == 0) return give_nil(L);
  lua_newtable(L);
  own_lua_set_integer(L, "code", oldest->code);
  own_lua_set_integer(L, "severity", oldest->severity);
  own_lua_set_string(L, "message", oldest->problem.message);
  array_remove(&sim->refusals, oldest);
  return 1;
}

static int sim_chat(lua_State *L) {
  Lines *chat = &sim_check(L)->chat;
  lua_newtable(L);
  array_each (line, chat) {
    lua_newtable(L);
    own_lua_set_string(L, "from", line->source);
    own_lua_set_string(L, "text", line->text);
    own_lua_append(L);
  }
  free_lines(chat);
  return 1;
}

static int sim_output(lua_State *L) {
  Lines *output = &sim_check(L)->output;
  lua_newtable(L);
  array_each (line, output) {
    lua_pushstring(L, line->text);
    own_lua_append(L);
  }
  free_lines(output);
  return 1;
}

static int sim_sees(lua_State *L) {
  const Player *player = sim_check_present(L);
  const Instance *instance = api_check_instance(L, 2, CLASS_INSTANCE);
  PropertyId property = property_named(instance->class, luaL_checkstring(L, 3));
  if (!property) luaL_error(L, "%s has no property %s", classes[instance->class].name, lua_tostring(L, 3));
  Value seen = properties[property].flags & PROPERTY_LAID_OUT ? gui_read(sim_check(L)->player, instance, property)
                                                              : overlay_get(player, instance, field_of(property));
  api_push_value(L, &seen);
  return 1;
}

static int sim_gui(lua_State *L) {
  api_push_instance(L, starters_gui(sim_check_present(L)->instance));
  return 1;
}

static int sim_selection(lua_State *L) {
  api_push_selection(L, sim_check_present(L));
  return 1;
}

static const ApiType sim_player_type = {
    "SimPlayer",
    "A player in a spec. Each action takes one tick, and returns once the host has settled.",
    .methods =
        (const ApiMember[]){
            {"leave", sim_leave, "()", "Disconnects the player."},
            {"press", sim_action, "(...: string|Enum.KeyCode)", "Holds the keys in turn, and lets them go."},
            {"keyDown", sim_action, "(key: string|Enum.KeyCode)", "Holds a key."},
            {"keyUp", sim_action, "(key: string|Enum.KeyCode)", "Lets it go."},
            {"tool", sim_action, "(name: string, running: boolean?)", "Turns a tool on, or off, by its icon."},
            {"aim", sim_action, "(origin: Vector3, direction: Vector3)", "Moves the player's pointer."},
            {"click", sim_action, "(part: BasePart?, face: Enum.NormalId?)",
             "Clicks where the player aims, or on the middle of that face (Top) from just outside."},
            {"rightClick", sim_action, "(part: BasePart?, face: Enum.NormalId?)", "The same, with the right button."},
            {"equip", sim_action, "(name: string)",
             "Takes the Tool of that name in hand, as from the hotbar. A click then activates it."},
            {"unequip", sim_action, "()", "Puts the Tool in hand away."},
            {"drop", sim_action, "()", "Drops the Tool in hand."},
            {"camera", sim_action, "(): Camera", "The player's CurrentCamera, on a screen of 1280 by 720."},
            {"pointAt", sim_action, "(x: number, y: number)", "Aims through that pixel of the Camera."},
            {"touchScreen", sim_action, "(hasOne: boolean?)",
             "From now on, TouchEnabled is true for the player, or with false, false."},
            {"mouseDown", sim_action, "()", "Holds the left button. An aim before mouseUp makes it a drag."},
            {"mouseUp", sim_action, "()", "Lets it go."},
            {"box", sim_action, "(origin: Vector3, corner: Vector3, opposite: Vector3)",
             "Drags a box between two points, as seen from `origin`."},
            {"drag", sim_action, "(face: Enum.NormalId, studs: number)", "Drags a handle, in total since the press."},
            {"turn", sim_action, "(axis: Enum.Axis, radians: number)", "Drags an arc, in total since the press."},
            {"grab", sim_action, "(byTouch: boolean?)",
             "Begins a drag where the player aims. Further aims continue it."},
            {"release", sim_action, "()", "Lets go of the handle, the arc or the grab."},
            {"nudge", sim_action, "(direction: Vector3)", "Presses a nudge key."},
            {"undo", sim_action, "()", "Takes back the player's last commit."},
            {"redo", sim_action, "()", "Makes it again."},
            {"set", sim_action, "(field: string, value: any?)", "Types into a field, or presses a button."},
            {"get", sim_action, "(field: string): any, string?", "A field's value, and the error shown at it."},
            {"windows", sim_action, "(): string[]", "The titles of the player's windows."},
            {"close", sim_action, "(title: string?)", "Closes that window, or the newest."},
            {"walk", sim_action, "(position: Vector3): boolean",
             "Moves the character there in a straight line, at full speed. False if the host put it elsewhere."},
            {"fly", sim_action, "(position: Vector3): boolean", "The same, flying."},
            {"jump", sim_action, "(toward: Vector3?): boolean",
             "Gets up if seated. Jumps, walking toward that point in the air, and returns once it has landed. False if "
             "it did not."},
            {"drive", sim_action, "(throttle: number, steer: number?)",
             "Holds the controls of the VehicleSeat that the player sits on. Each is from -1 to 1."},
            {"getOut", sim_action, "()", "Presses Get out, which leads out of players' blocks."},
            {"prompt", sim_action, "(prompt: ProximityPrompt, seconds: number?)",
             "Holds its key for that long, or for its HoldDuration."},
            {"say", sim_action, "(text: string)", "Types a line of chat."},
            {"chat", sim_chat, "(): { from: string?, text: string }[]", "The chat that the player has not read."},
            {"output", sim_output, "(): string[]", "The unread prints and tracebacks of the player's tools."},
            {"trust", sim_action, "(other: SimPlayer, trusted: boolean?)",
             "Lets another change the player's blocks, or not."},
            {"sees", sim_sees, "(instance: Instance, property: string): any",
             "A property, under the player's drafts and with what the player's LocalScripts have changed."},
            {"activate", sim_action, "(object: GuiObject)",
             "Clicks a button, or another object. It is an error, which says why, if the player could not."},
            {"hover", sim_action, "(object: GuiObject?)", "Moves the pointer over it, or off every GUI."},
            {"type", sim_action, "(box: TextBox, text: string, enter: boolean?)",
             "Clicks the box, types the text in place of what it holds, and presses Enter unless `enter` is false."},
            {"notifications", sim_action, "(): { title: string, text: string }[]",
             "What SendNotification has shown that the player has not read: the latest three."},
            {"gui", sim_gui, "(): PlayerGui", "The player's PlayerGui, as the player sees it."},
            {"shown", sim_action, "(): Instance[]", "The instances in the player's tools' Gui."},
            {"hears", sim_hears, "(): { Sound: Sound, SoundId: string, Volume: number, TimePosition: number }[]",
             "What the player hears now, loudest first. Volume takes groups and distance into account."},
            {"save", sim_save, "(name: string, content: string|Instance[])",
             "Gives the player a saved item of the pack under test, as tool:Save does."},
            {"saved", sim_saved, "(name: string?): any",
             "The content of that saved item, or nil. Without a name, the list that tool:ListSaved gives."},
            {"selection", sim_selection, "(): PVInstance[]", "What the player has selected."},
            {"running", sim_action, "(): string[]",
             "The player's running tools, except those that start by themselves."},
            {"refusal", sim_refusal, "(): { code: integer, severity: integer, message: string }?",
             "The oldest refusal that the player has not read."},
            {0},
        },
    .getters =
        (const ApiMember[]){
            {"Player", sim_player, "Player", "The Player instance; nil after leaving."},
            {"Commits", sim_commits, "integer", "How many of the player's requests were applied."},
            {0},
        },
};

static const ApiType sim_type = {
    "sim",
    "Players and time, for specs.",
    .functions =
        (const ApiMember[]){
            {"join", sim_join, "(name: string, options: { admin: boolean? }?): SimPlayer",
             "Connects a player. Joining again under that name is the same player."},
            {"restart", sim_restart, "(whileStopped: fun()?)",
             "Stops the server, calls the function, and starts it again. Every player leaves, and only what is saved "
             "remains."},
            {"data", sim_data, "(): Folder", "The service.Data of the pack under test."},
            {"usePack", sim_use_pack, "(name: string)",
             "Makes that the pack whose Data, DataStores and saved items the spec has, until the case ends."},
            {"setTime", sim_set_time, "(seconds: number)",
             "Sets the date, in seconds since 1970. No time passes, so no wait ends."},
            {"advance", sim_advance, "(units: integer)", "Runs world time forward."},
            {"configure", sim_configure, "(name: string, value: number|string)",
             "Changes one of the settings of tool.Limits, until the case ends."},
            {0},
        },
};

const ApiType *const api_spec_types[] = {&sim_type, &sim_player_type, NULL};
