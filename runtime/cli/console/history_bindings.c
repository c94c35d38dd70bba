#include "cli/console/history_bindings.h"
#include "base/log.h"
#include "lua/own_lua.h"
#include "play/selection.h"
#include "wire/programs/programs.h"
#include "world/people.h"
#include <strings.h>

static HistoryJob *job;

static char *describe_frame(const CFrame *frame) {
  Vec3 at = frame->position;
  Vec3 turn = glms_vec3_adds(glms_vec3_scale(cframe_to_angles(frame, ORDER_YXZ), 180 / GLM_PIf), 0);
  if (glms_vec3_eq(turn, 0)) return must_format("(%g, %g, %g)", at.x, at.y, at.z);
  return must_format("(%g, %g, %g) turned (%.4g, %.4g, %.4g)", at.x, at.y, at.z, turn.x, turn.y, turn.z);
}

static char *describe_value(const Value *value) {
  enum { TEXT_SHOWN = 60 };
  const EnumItem *item = value->type == VALUE_ENUM ? enum_item_valued(value->item.type, value->item.value) : NULL;
  const Instance *instance = value->type == VALUE_INSTANCE ? world_find(value->id) : NULL;
  if (item) return must_strdup(item->name);
  if (instance) return must_strdup(instance_full_name(instance)->bytes);
  switch (value->type) {
  case VALUE_BOOLEAN: return must_strdup(value->boolean ? "true" : "false");
  case VALUE_INTEGER: return must_format("%lld", (long long)value->integer);
  case VALUE_NUMBER: return must_format("%g", value->number);
  case VALUE_TEXT:
    return must_format("\"%.*s\"%s", TEXT_SHOWN, value->text->bytes, value->text->length > TEXT_SHOWN ? "..." : "");
  case VALUE_VECTOR3: return must_format("(%g, %g, %g)", value->vector.x, value->vector.y, value->vector.z);
  case VALUE_BRICK_COLOR: return must_format("BrickColor %g", value->brick);
  case VALUE_VECTOR2: return must_format("(%g, %g)", value->vector2.x, value->vector2.y);
  case VALUE_CFRAME: return describe_frame(&value->frame);
  case VALUE_COLOR3:
    return must_format("RGB(%.0f, %.0f, %.0f)", value->color.r * 255, value->color.g * 255, value->color.b * 255);
  case VALUE_INSTANCE: return must_format("#%llu", (unsigned long long)value->id);
  default: return must_strdup(value_type_name(value->type));
  }
}

static void set_described(lua_State *L, const char *key, Value value) {
  char *text = describe_value(&value);
  own_lua_set_string(L, key, text);
  free(text);
}

void console_push_history_entry(lua_State *L, const HistoryEntry *entry) {
  static const char *const field_kinds[] = {NULL, "attribute", "tag", "timer"};
  char when[32];
  strftime(when, sizeof when, "%F %T", localtime_r(&(time_t){(time_t)entry->time}, &(struct tm){0}));
  lua_newtable(L);
  own_lua_set_string(L, "when", when);
  own_lua_set_integer(L, "time", (lua_Integer)entry->time);
  own_lua_set_boolean(L, "by_player", people_find(entry->author.player) != NULL);
  own_lua_set_string(L, "player", entry->author.player ? people_name_of(entry->author.player) : NULL);
  own_lua_set_string(L, "pack", entry->author.pack ? entry->author.pack->bytes : NULL);
  own_lua_set_boolean(L, "by_rollback", entry->way == SEGMENT_ROLLBACK);
  own_lua_set_boolean(L, "by_clear", entry->way == SEGMENT_CLEAR);
  own_lua_set_boolean(L, "added", entry->kind == CHANGE_ADD);
  own_lua_set_integer(L, "serial", (lua_Integer)entry->id);
  own_lua_set_string(L, "owner", entry->owner ? people_name_of(entry->owner) : NULL);
  own_lua_set_string(L, "name", entry->name ? entry->name->bytes : NULL);
  own_lua_set_integer(L, "more", (lua_Integer)entry->more);
  if (entry->kind == CHANGE_SET) {
    own_lua_set_string(L, "field", field_name(entry->field));
    own_lua_set_string(L, "field_kind", field_kinds[entry->field.kind]);
    set_described(L, "before", entry->before);
    set_described(L, "after", entry->after);
  } else if (entry->after.type == VALUE_CFRAME) {
    set_described(L, "position", value_vector(entry->after.frame.position));
  }
}

static void call_history(lua_State *L, const char *function) {
  Problem problem;
  if (!own_lua_call(L, "runtime.cli.console.history", function, 1, 0, &problem)) log_event("%s", problem.message);
}

static void show_entry(const HistoryEntry *entry, void *L) {
  console_push_history_entry(L, entry);
  call_history(L, "show_entry");
}

bool console_history_is_busy(void) { return job != NULL; }

bool console_history_step(lua_State *L) {
  Problem problem;
  HistoryJobState state = history_job_step(job, &problem);
  if (state == HISTORY_WAITING || state == HISTORY_GOING) return state == HISTORY_GOING;
  HistoryResult result = history_job_end(job);
  job = NULL;
  lua_newtable(L);
  own_lua_set_string(L, "problem", state == HISTORY_FAILED ? problem.message : NULL);
  own_lua_set_integer(L, "undone", (lua_Integer)result.counts.undone);
  own_lua_set_integer(L, "kept", (lua_Integer)result.counts.kept);
  own_lua_set_integer(L, "cleared", (lua_Integer)result.cleared);
  own_lua_set_boolean(L, "is_partial", result.is_partial);
  call_history(L, "finish");
  return true;
}

// An author is a player's id, a pack's name, or nil. The pack's name is a temporary.
static Author to_author(lua_State *L, int index) {
  if (lua_type(L, index) == LUA_TSTRING) return (Author){0, value_string(lua_tostring(L, index)).text};
  return (Author){(UserId)lua_tointeger(L, index), NULL};
}

// Serial numbers cross as digits, because one that is typed may be too large for a Lua integer.
static Id to_serial(lua_State *L, int index) { return strtoull(luaL_optstring(L, index, "0"), NULL, 10); }

static void push_serial(lua_State *L, Id id) {
  char digits[24];
  snprintf(digits, sizeof digits, "%llu", (unsigned long long)id);
  lua_pushstring(L, digits);
}

static int l_search_history(lua_State *L) {
  HistoryTopic topic = {.instance = to_serial(L, 2), .author = to_author(L, 3), .radius = (float)lua_tonumber(L, 4)};
  for (int axis = 0; axis < 3; axis++) topic.centre.raw[axis] = (float)lua_tonumber(L, 5 + axis);
  job = history_of(topic, (size_t)luaL_checkinteger(L, 1), show_entry, L);
  return 0;
}

static int l_search_recent(lua_State *L) {
  HistoryTopic topic = {.author = to_author(L, 2), .is_recent = true};
  job = history_of(topic, (size_t)luaL_checkinteger(L, 1), show_entry, L);
  return 0;
}

static int add_other_culprits(lua_State *L) {
  for (int i = 3; i <= lua_gettop(L); i++) history_add_culprit(job, to_author(L, i));
  return 0;
}

static int l_roll_back(lua_State *L) {
  job = history_roll_back(to_author(L, 2), luaL_checknumber(L, 1));
  return add_other_culprits(L);
}

static void show_tally(const HistoryTally *tally, void *L) {
  lua_newtable(L);
  own_lua_set_string(L, "owner", people_name_of(tally->owner));
  own_lua_set_integer(L, "removed", tally->instances[FATE_REMOVED]);
  own_lua_set_integer(L, "returned", tally->instances[FATE_RETURNED]);
  own_lua_set_integer(L, "changed", tally->instances[FATE_CHANGED] + tally->instances[FATE_MOVED]);
  call_history(L, "show_entry");
}

static int l_preview(lua_State *L) {
  job = history_preview(to_author(L, 2), luaL_checknumber(L, 1), show_tally, L);
  return add_other_culprits(L);
}

static int l_unroll_back(lua_State *L) {
  job = history_unroll_back(to_author(L, 1));
  lua_pushboolean(L, job != NULL);
  return 1;
}

static int l_now(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)(journal_now() / 1000));
  return 1;
}

static int l_clear(lua_State *L) {
  job = history_clear((UserId)luaL_checkinteger(L, 1));
  return 0;
}

static int l_unclear(lua_State *L) {
  job = history_unclear((UserId)luaL_checkinteger(L, 1));
  return 0;
}

static int l_instance(lua_State *L) {
  Id id = to_serial(L, 1);
  const Instance *instance = world_find(id);
  push_serial(L, id);
  lua_pushstring(L, instance && instance_in_game(instance) ? instance_full_name(instance)->bytes : NULL);
  return 2;
}

// Names may hold dots, so each child whose name fits is tried in turn. `nearest` gets the deepest that fits.
static const Instance *follow_path(const Instance *parent, const char *path, const Instance **nearest) {
  instance_each_child (child, parent) {
    size_t length = child->name->length;
    if (strlen(path) < length || strncasecmp(path, child->name->bytes, length) != 0) continue;
    if (!path[length]) return child;
    if (path[length] != '.') continue;
    if (!*nearest || child->depth > (*nearest)->depth) *nearest = child;
    const Instance *found = follow_path(child, path + length + 1, nearest);
    if (found) return found;
  }
  return NULL;
}

static int l_find_path(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  const Instance *nearest = NULL, *found = follow_path(world_service(CLASS_WORKSPACE), path, &nearest);
  if (!found) found = follow_path(world_service(CLASS_DATA_MODEL), path, &nearest);
  if (!found && !nearest) return 0;
  push_serial(L, (found ? found : nearest)->id);
  lua_pushboolean(L, found != NULL);
  lua_pushboolean(L, found && !found->transient);
  return 3;
}

static int push_place(lua_State *L, Vec3 place) {
  lua_pushnil(L);
  for (int axis = 0; axis < 3; axis++) lua_pushnumber(L, place.raw[axis]);
  return 4;
}

// Ground that nobody can change has no history of its own, so pointing at it asks about that spot.
static int l_pointed_at(lua_State *L) {
  Player *player = player_find((UserId)luaL_checkinteger(L, 1));
  if (!player) return 0;
  if (lua_toboolean(L, 2)) return push_place(L, player->editor.position);
  selection_tidy(player);
  if (player->selection.count > 0) {
    push_serial(L, player->selection.items[0]);
    return 1;
  }
  Pointer pointer = programs_pointer(player);
  if (!pointer.target) return 0;
  if (instance_is_on(pointer.target, PROP_LOCKED)) return push_place(L, pointer.position);
  push_serial(L, pointer.target->id);
  return 1;
}

static int l_read_number(lua_State *L) {
  const char *text = luaL_checkstring(L, 1);
  char *end;
  lua_pushnumber(L, strtod(text, &end));
  lua_pushstring(L, end);
  return 2;
}

const luaL_Reg console_history_bindings[] = {
    {"search_history", l_search_history},
    {"search_recent", l_search_recent},
    {"roll_back", l_roll_back},
    {"preview", l_preview},
    {"unroll_back", l_unroll_back},
    {"now", l_now},
    {"clear", l_clear},
    {"unclear", l_unclear},
    {"instance", l_instance},
    {"find_path", l_find_path},
    {"pointed_at", l_pointed_at},
    {"read_number", l_read_number},
    {0},
};
