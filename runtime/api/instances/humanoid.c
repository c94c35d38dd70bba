// Humanoid, and what other classes have for characters.
#include "api/instances/humanoid.h"
#include "api/api.h"
#include "play/character.h"
#include "play/controls/hotbar.h"
#include "play/gait.h"
#include "play/humanoid.h"
#include "play/walkers.h"

static Instance *self(lua_State *L) { return api_self(L, CLASS_HUMANOID); }

// What a tool or a LocalScript writes stays on its player's side, where nobody is walked.
static bool is_on_server(void) { return !process_is_tool(process_current()); }

static double read_number(const Instance *humanoid, PropertyId property) {
  return api_read(humanoid, field_of(property)).number;
}

static double check_assigned_number(lua_State *L) {
  if (!lua_isnumber(L, 3)) luaL_error(L, "%s must be of type number, not %s", lua_tostring(L, 2), luaL_typename(L, 3));
  if (isnan(lua_tonumber(L, 3))) luaL_error(L, "%s cannot be NaN", lua_tostring(L, 2));
  return lua_tonumber(L, 3);
}

// Returns whether a LocalScript has asked the server to kill its own player's character.
static bool ask_to_die(const Instance *humanoid) {
  Player *player = process_is_local(process_current()) ? player_of(process_current()) : NULL;
  return player && hotbar_player_of(humanoid->parent) == player && hotbar_do(player, &(Deed){.kind = DEED_DIE});
}

static void write_health(lua_State *L, Instance *humanoid, double health) {
  if (instance_is_on(humanoid, PROP_DEAD) || (health <= 0 && ask_to_die(humanoid))) return;
  double most = read_number(humanoid, PROP_MAX_HEALTH);
  api_write(L, humanoid, field_of(PROP_HEALTH), value_number(health > 0 ? fmin(health, most) : 0));
  if (is_on_server()) humanoid_die_if_spent(humanoid);
}

static int set_health(lua_State *L) {
  Instance *humanoid = self(L);
  write_health(L, humanoid, check_assigned_number(L));
  return 0;
}

static int set_max_health(lua_State *L) {
  Instance *humanoid = self(L);
  double most = fmax(check_assigned_number(L), 0);
  api_write(L, humanoid, field_of(PROP_MAX_HEALTH), value_number(most));
  if (read_number(humanoid, PROP_HEALTH) > most) write_health(L, humanoid, most);
  return 0;
}

static int take_damage(lua_State *L) {
  Instance *humanoid = self(L);
  double amount = luaL_checknumber(L, 2);
  luaL_argcheck(L, !isnan(amount), 2, "the damage cannot be NaN");
  if (!humanoid_is_shielded(humanoid)) write_health(L, humanoid, read_number(humanoid, PROP_HEALTH) - amount);
  return 0;
}

static Vec3 check_finite_vector(lua_State *L, int index) {
  Value vector = value_vector(api_check_vector(L, index));
  luaL_argcheck(L, value_is_finite(&vector), index, "it must be finite, but holds NaN or infinity");
  return vector.vector;
}

static int start_walk(lua_State *L, Instance *humanoid) {
  Problem problem;
  if (!is_on_server()) return luaL_error(L, "only the server can walk a Humanoid to a point; Move works here");
  return walkers_go(humanoid, &problem) ? 0 : luaL_error(L, "%s", problem.message);
}

static int move_to(lua_State *L) {
  Instance *humanoid = self(L);
  Vec3 goal = check_finite_vector(L, 2);
  const Instance *part = lua_isnoneornil(L, 3) ? NULL : api_check_instance(L, 3, CLASS_BASE_PART);
  if (part) goal = cframe_point_to_object(&instance_solid(part)->frame, goal);
  start_walk(L, humanoid);
  api_write(L, humanoid, field_of(PROP_WALK_TO_POINT), value_vector(goal));
  api_write(L, humanoid, field_of(PROP_WALK_TO_PART), value_instance(instance_id(part)));
  return 0;
}

static int set_walk_to_point(lua_State *L) {
  Instance *humanoid = self(L);
  api_write(L, humanoid, field_of(PROP_WALK_TO_POINT), api_check_value(L, 3));
  return start_walk(L, humanoid);
}

// A player's own controls override the server's Move, as in Roblox.
static int move(lua_State *L) {
  Instance *humanoid = self(L);
  Vec3 direction = check_finite_vector(L, 2);
  Problem problem;
  if (!is_on_server()) {
    api_write(L, humanoid, field_of(PROP_STEERING), value_vector(direction));
    api_write(L, humanoid, field_of(PROP_STEERS_BY_CAMERA), value_boolean(lua_toboolean(L, 3)));
  } else if (!character_player(humanoid) && !walkers_steer(humanoid, direction, &problem)) {
    luaL_error(L, "%s", problem.message);
  }
  return 0;
}

static void write_jump(lua_State *L, Instance *humanoid, Value jumps) {
  Problem problem;
  api_write(L, humanoid, field_of(PROP_JUMP), jumps);
  bool is_for_host = is_on_server() && instance_is_on(humanoid, PROP_JUMP) && !character_player(humanoid);
  if (is_for_host && !walkers_jump(humanoid, &problem)) luaL_error(L, "%s", problem.message);
}

static int set_jump(lua_State *L) {
  Instance *humanoid = self(L);
  write_jump(L, humanoid, api_check_value(L, 3));
  return 0;
}

static Body *body_of(const Instance *humanoid) {
  const Player *player = character_player(humanoid);
  return player ? character_body(player) : walkers_body(humanoid);
}

static int get_state(lua_State *L) {
  const Instance *humanoid = self(L);
  const Player *player = character_player(humanoid);
  Body *body = body_of(humanoid);
  int state = instance_is_on(humanoid, PROP_DEAD)  ? STATE_DEAD
              : instance_is_on(humanoid, PROP_SIT) ? STATE_SEATED
                                                   : STATE_RUNNING;
  return give_enum(L, ENUM_HUMANOID_STATE_TYPE, body ? gait_state(body, player && player->flying) : state);
}

static int change_state(lua_State *L) {
  Instance *humanoid = self(L);
  int state = api_check_enum(L, 2, ENUM_HUMANOID_STATE_TYPE);
  if (state == STATE_JUMPING) write_jump(L, humanoid, value_boolean(true));
  if (state == STATE_DEAD && is_on_server() && humanoid_allows(humanoid, state)) humanoid_kill(humanoid);
  if (state == STATE_DEAD) ask_to_die(humanoid);
  return 0;
}

static int revive(lua_State *L) {
  Instance *humanoid = self(L);
  double health = luaL_optnumber(L, 2, INFINITY);
  luaL_argcheck(L, health > 0, 2, "the health must be above 0");
  if (!is_on_server()) return luaL_error(L, "only the server can call Revive");
  world_set_property(humanoid, PROP_DEAD, value_boolean(false));
  write_health(L, humanoid, health);
  return 0;
}

static int64_t check_state_bit(lua_State *L) { return (int64_t)1 << api_check_enum(L, 2, ENUM_HUMANOID_STATE_TYPE); }

static int get_state_enabled(lua_State *L) {
  const Instance *humanoid = self(L);
  return give_boolean(L, !(api_read(humanoid, field_of(PROP_DISABLED_STATES)).integer & check_state_bit(L)));
}

static int set_state_enabled(lua_State *L) {
  Instance *humanoid = self(L);
  int64_t bit = check_state_bit(L), disabled = api_read(humanoid, field_of(PROP_DISABLED_STATES)).integer;
  luaL_checktype(L, 3, LUA_TBOOLEAN);
  disabled = lua_toboolean(L, 3) ? disabled & ~bit : disabled | bit;
  api_write(L, humanoid, field_of(PROP_DISABLED_STATES), value_integer(disabled));
  return 0;
}

static int get_root_part(lua_State *L) {
  api_push_instance(L, humanoid_root(self(L)));
  return 1;
}

static int get_move_direction(lua_State *L) {
  const Body *body = body_of(self(L));
  return give_vector(L, body ? gait_direction(body) : vec3_of(0, 0, 0));
}

static int get_floor_material(lua_State *L) {
  const Instance *humanoid = self(L), *root = humanoid_root(humanoid), *ground = NULL;
  const Body *body = body_of(humanoid);
  if (root && root->zone == ZONE_WORKSPACE) {
    float reach = body ? body->leg : ROOT_SIZE.y / 2;
    ground = ride_find_ground(instance_solid(root)->frame.position, 0, reach + 1, NULL);
  }
  int air = enum_item_named(ENUM_MATERIAL, "Air")->value;
  return give_enum(L, ENUM_MATERIAL, ground ? instance_property(ground, PROP_MATERIAL).item.value : air);
}

void humanoid_break_joints(lua_State *L, Instance *instance) {
  bool is_vital = strcmp(instance->name->bytes, "Head") == 0 || strstr(instance->name->bytes, "Torso");
  if (instance->is_part && (is_vital || instance_is_root(instance)) && instance->parent) {
    Instance *humanoid = instance_find_child_of_class(instance->parent, CLASS_HUMANOID);
    if (humanoid) write_health(L, humanoid, 0);
  } else if (!instance->is_part) {
    instance_each_within (item, instance)
      if (item->class == CLASS_HUMANOID) write_health(L, item, 0);
  }
}

static Instance *humanoid_beside(const Instance *part) {
  bool may_be_root = instance_is_root(part) || strcmp(part->name->bytes, "Torso") == 0;
  const Instance *model = may_be_root ? part->parent : NULL;
  return model && instance_character(model) == model ? instance_find_child_of_class(model, CLASS_HUMANOID) : NULL;
}

static void write_pose(Instance *instance, PropertyId property, CFrame frame, void *L) {
  api_write(L, instance, field_of(property), value_frame(frame));
}

// A building tool moves each part by itself, and a statue's anchored parts stay.
bool humanoid_move_rig(lua_State *L, Instance *instance) {
  if (!humanoid_beside(instance) || !api_tagged(L, 3, VALUE_CFRAME)) return false;
  const Instance *head = instance_find_child(instance->parent, "Head", strlen("Head"));
  bool is_jointed = head && head->is_part && !instance_is_limb(head) && !instance_is_on(head, PROP_ANCHORED);
  bool is_building = !is_on_server() && !process_is_local(process_current());
  if (!is_jointed || is_building || !cframe_is_finite(api_check_cframe(L, 3))) return false;
  CFrame before = api_read(instance, field_of(PROP_CFRAME)).frame, pivot = model_pivot(instance->parent, api_lens());
  CFrame offset = cframe_to_object(&before, &pivot), target = cframe_orthonormalize(api_check_cframe(L, 3));
  target = cframe_multiply(&target, &offset);
  target = cframe_orthonormalize(&target);
  model_pivot_to(instance->parent, api_lens(), &target, write_pose, L);
  return true;
}

Vec3 humanoid_velocity(const Instance *part) {
  const Instance *humanoid = humanoid_beside(part);
  const Body *body = humanoid ? body_of(humanoid) : NULL;
  return body ? gait_velocity(body) : vec3_of(0, 0, 0);
}

Instance *humanoid_root_of(const Instance *part) {
  const Instance *character = instance_character(part);
  return character ? humanoid_root(instance_find_child_of_class(character, CLASS_HUMANOID)) : NULL;
}

// clang-format off
const ApiType api_humanoid = {
    .name = "Humanoid",
    .methods = (const ApiMember[]){
        {"TakeDamage", take_damage, "(amount: number)", "Lowers Health, unless a ForceField is beside it or in its root part."},
        {"Revive", revive, "(health: number?)", "Brings it back from death where it lies, with that Health or MaxHealth. Roblox lacks this."},
        {"MoveTo", move_to, "(goal: Vector3, part: BasePart?)", "Walks straight toward the goal, which moves with `part`. Only on the server."},
        {"Move", move, "(direction: Vector3, relativeToCamera: boolean?)", "Walks that way until told otherwise. A player's obeys only that player's LocalScripts."},
        {"GetState", get_state, "(): Enum.HumanoidStateType", "Running, Freefall, Flying, Seated or Dead."},
        {"ChangeState", change_state, "(state: Enum.HumanoidStateType)", "Jumping makes it jump, and Dead kills it. Other states change nothing."},
        {"SetStateEnabled", set_state_enabled, "(state: Enum.HumanoidStateType, enabled: boolean)", "Turning Jumping or Dead off prevents that, and Seated off stops seats taking it by touch. Other states are only remembered."},
        {"GetStateEnabled", get_state_enabled, "(state: Enum.HumanoidStateType): boolean", "What SetStateEnabled last gave; true at first."},
        {0}},
    .getters = (const ApiMember[]){
        {"RootPart", get_root_part, "BasePart?", "The HumanoidRootPart beside it, or else the Torso, or else the Model's PrimaryPart."},
        {"Torso", get_root_part, "BasePart?", "An older name for RootPart."},
        {"MoveDirection", get_move_direction, "Vector3", "The level unit vector along which it moves, or zero."},
        {"FloorMaterial", get_floor_material, "Enum.Material", "Of the part that it stands on, or Air."},
        {0}},
    .setters = (const ApiMember[]){
        {"Health", set_health, "number", ""},
        {"MaxHealth", set_max_health, "number", ""},
        {"WalkToPoint", set_walk_to_point, "Vector3", ""},
        {"Jump", set_jump, "boolean", ""},
        {0}},
};

const ApiType api_part_joints = {
    .name = "BasePart",
};
// clang-format on
