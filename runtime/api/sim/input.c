// What sim players do. A call is a short run of inputs, with the host settled after each, as it is for a socket.
#include "play/input.h"
#include "api/sim/player.h"
#include "api/task.h"
#include "pack/pack.h"
#include "play/character.h"
#include "play/handles.h"
#include "play/window.h"
#include "process/scheduler.h"

#define STANDOFF 0.05F          // studs between the pointer's origin and the face that it aims at
#define MOVE_SECONDS (1.0 / 20) // between a browser's moves

enum { CHORD_LIMIT = 4 };

// A Gesture lives on the calling thread's stack, where the arguments keep its texts alive too.
typedef struct {
  int count, next;
  Input inputs[2 * CHORD_LIMIT];
} Gesture;

static int play_next(lua_State *L, int status, lua_KContext index) {
  (void)status;
  Gesture *gesture = lua_touserdata(L, (int)index);
  Player *player = sim_check(L)->player;
  if (player) play_input(player, &gesture->inputs[gesture->next]);
  bool is_last = ++gesture->next == gesture->count;
  return scheduler_wait_settled(L, is_last, index, is_last ? api_return_nothing : play_next);
}

// Only the first input may hold a temporary, as temporaries are dropped when the host settles.
static int perform(lua_State *L, const Input *inputs, int count) {
  sim_check_present(L);
  Gesture *gesture = lua_newuserdatauv(L, sizeof *gesture, 0);
  *gesture = (Gesture){.count = count};
  memcpy(gesture->inputs, inputs, (size_t)count * sizeof *inputs);
  return play_next(L, LUA_OK, lua_gettop(L));
}

static int perform_one(lua_State *L, Input input) { return perform(L, &input, 1); }

static bool opt_true(lua_State *L, int index) { return lua_isnoneornil(L, index) || lua_toboolean(L, index); }

static Input check_key(lua_State *L, int index, bool down) {
  const char *name = enum_item_valued(ENUM_KEY_CODE, api_check_enum(L, index, ENUM_KEY_CODE))->name;
  return (Input){INPUT_KEY, down, .text = name};
}

int sim_press(lua_State *L) {
  int count = lua_gettop(L) - 1;
  if (count < 1 || count > CHORD_LIMIT) luaL_error(L, "press takes 1 to %d keys", CHORD_LIMIT);
  Input inputs[2 * CHORD_LIMIT];
  for (int i = 0; i < count; i++) {
    inputs[i] = check_key(L, 2 + i, true);
    inputs[2 * count - 1 - i] = check_key(L, 2 + i, false);
  }
  return perform(L, inputs, 2 * count);
}

int sim_key_down(lua_State *L) { return perform_one(L, check_key(L, 2, true)); }
int sim_key_up(lua_State *L) { return perform_one(L, check_key(L, 2, false)); }

int sim_tool(lua_State *L) {
  const char *name = luaL_checkstring(L, 2);
  const Program *program = pack_find_program(name);
  if (!program || program->kind != PROGRAM_TOOL) luaL_error(L, "there is no tool named '%s'", name);
  return perform_one(L, (Input){INPUT_TOOL, opt_true(L, 3), .text = name});
}

int sim_aim(lua_State *L) {
  return perform_one(L, (Input){INPUT_AIM, .origin = api_check_vector(L, 2), .direction = api_check_vector(L, 3)});
}

static Input aim_at_face(lua_State *L) {
  const Solid *solid = instance_solid(api_check_instance(L, 2, CLASS_BASE_PART));
  Vec3 normal = face_normal(lua_isnoneornil(L, 3) ? FACE_TOP : (Face)api_check_enum(L, 3, ENUM_NORMAL_ID));
  Vec3 outside = glms_vec3_mul(normal, glms_vec3_adds(glms_vec3_scale(solid->size, 0.5F), STANDOFF));
  return (Input){INPUT_AIM, .origin = cframe_point_to_world(&solid->frame, outside),
                 .direction = glms_mat3_mulv(solid->frame.rotation, glms_vec3_negate(normal))};
}

static int click(lua_State *L, int button) {
  Input inputs[] = {{0}, {INPUT_BUTTON, true, .number = button}, {INPUT_BUTTON, false, .number = button}};
  if (lua_gettop(L) < 2) return perform(L, inputs + 1, 2);
  inputs[0] = aim_at_face(L);
  return perform(L, inputs, 3);
}

int sim_click(lua_State *L) { return click(L, 1); }
int sim_right_click(lua_State *L) { return click(L, 2); }

// The camera looks at the middle of the box, and is level.
int sim_box(lua_State *L) {
  Input input = {INPUT_BOX, .origin = api_check_vector(L, 2)};
  Vec3 first = glms_vec3_normalize(glms_vec3_sub(api_check_vector(L, 3), input.origin));
  Vec3 second = glms_vec3_normalize(glms_vec3_sub(api_check_vector(L, 4), input.origin));
  Vec3 right = cframe_look_along(input.origin, glms_vec3_add(first, second), vec3_of(0, 1, 0)).rotation.col[0];
  Vec3 across = glms_vec3_scale(right, glms_vec3_dot(glms_vec3_sub(second, first), right));
  Vec3 corners[] = {first, glms_vec3_add(first, across), second, glms_vec3_sub(second, across)};
  memcpy(input.corners, corners, sizeof corners);
  return perform_one(L, input);
}

static Id check_handles(lua_State *L, ClassId class, int handle) {
  const Player *player = sim_check_present(L);
  array_each (tool, &player->tools)
    instance_each_within (item, (*tool)->gui)
      if (item->class == class && handles_offer(item, handle)) return item->id;
  return (Id)luaL_error(L, "%s sees no such %s: is something selected?", player_name(player), classes[class].name);
}

static int drag(lua_State *L, ClassId class, EnumId type) {
  SimPlayer *sim = sim_check(L);
  int handle = api_check_enum(L, 2, type);
  Input inputs[] = {{INPUT_PRESS, .id = check_handles(L, class, handle), .number = handle},
                    {INPUT_DRAG, .amount = luaL_checknumber(L, 3)}};
  bool is_held = sim->held_handles == inputs[0].id && sim->held_handle == handle;
  sim->held_handles = inputs[0].id;
  sim->held_handle = handle;
  return perform(L, inputs + is_held, 2 - is_held);
}

int sim_drag(lua_State *L) { return drag(L, CLASS_HANDLES, ENUM_NORMAL_ID); }
int sim_turn(lua_State *L) { return drag(L, CLASS_ARC_HANDLES, ENUM_AXIS); }

int sim_release(lua_State *L) {
  sim_check(L)->held_handles = 0;
  return perform_one(L, (Input){.kind = INPUT_RELEASE});
}

int sim_nudge(lua_State *L) { return perform_one(L, (Input){INPUT_NUDGE, .direction = api_check_vector(L, 2)}); }
int sim_undo(lua_State *L) { return perform_one(L, (Input){.kind = INPUT_UNDO}); }
int sim_redo(lua_State *L) { return perform_one(L, (Input){.kind = INPUT_REDO}); }
int sim_get_out(lua_State *L) { return perform_one(L, (Input){.kind = INPUT_GET_OUT}); }
int sim_say(lua_State *L) { return perform_one(L, (Input){INPUT_CHAT, .text = luaL_checkstring(L, 2)}); }

int sim_set(lua_State *L) {
  Id window = sim_check_window(L)->instance->id;
  lua_settop(L, 3);
  return perform_one(L, (Input){INPUT_FIELD, .id = window, .text = lua_tostring(L, 2), .value = api_check_value(L, 3)});
}

int sim_close(lua_State *L) {
  const Player *player = sim_check_present(L);
  const char *title = luaL_optstring(L, 2, NULL);
  Id newest = 0;
  array_each (window, &player->windows)
    if (!title || strcmp(title, (*window)->title->bytes) == 0) newest = (*window)->instance->id;
  if (!newest) luaL_error(L, "%s has no such window", player_name(player));
  return perform_one(L, (Input){INPUT_CLOSE, .id = newest});
}

int sim_trust(lua_State *L) {
  return perform_one(L, (Input){INPUT_TRUST, opt_true(L, 3), .number = sim_check_at(L, 2)->id});
}

static int end_prompt(lua_State *L, int status, lua_KContext prompt) {
  (void)status;
  return sim_check(L)->player ? perform_one(L, (Input){INPUT_PROMPT, false, .id = (Id)prompt}) : 0;
}

int sim_prompt(lua_State *L) {
  const Instance *prompt = api_check_instance(L, 2, CLASS_PROXIMITY_PROMPT);
  double seconds = luaL_optnumber(L, 3, instance_property(prompt, PROP_HOLD_DURATION).number);
  play_input(sim_check_present(L), &(Input){INPUT_PROMPT, true, .id = prompt->id});
  if (seconds > 0) return scheduler_wait(L, seconds + TICK_SECONDS, (lua_KContext)prompt->id, end_prompt);
  return scheduler_wait_settled(L, false, (lua_KContext)prompt->id, end_prompt);
}

// Takes one step. The goal is at index 2, and whether to fly is at 3. A new epoch means that the host has moved the
// character, which ends the walk.
static int stride(lua_State *L, int status, lua_KContext epoch) {
  (void)status;
  Player *player = sim_check(L)->player;
  bool flying = lua_toboolean(L, 3), is_on_course = player && player->character && player->epoch == (uint32_t)epoch;
  Vec3 goal = api_check_vector(L, 2), way = is_on_course ? glms_vec3_sub(goal, player->editor.position) : goal;
  float left = glms_vec3_norm(way), step = is_on_course ? character_speed(player, flying) * (float)MOVE_SECONDS : 0;
  if (!(left > 0 && step > 0)) {
    lua_pushboolean(L, is_on_course && left == 0);
    return 1;
  }
  Vec3 next = left <= step ? goal : glms_vec3_add(player->editor.position, glms_vec3_scale(way, step / left));
  play_input(player, &(Input){INPUT_MOVE, flying, .number = epoch, .amount = atan2f(-way.x, -way.z), .origin = next});
  return scheduler_wait(L, MOVE_SECONDS, epoch, stride);
}

static int travel(lua_State *L, bool flying) {
  luaL_argcheck(L, glms_vec3_norm(api_check_vector(L, 2)) <= 1e5F, 2, "too far away");
  lua_settop(L, 2);
  lua_pushboolean(L, flying);
  return stride(L, LUA_OK, sim_check_present(L)->epoch);
}

int sim_walk(lua_State *L) { return travel(L, false); }
int sim_fly(lua_State *L) { return travel(L, true); }
