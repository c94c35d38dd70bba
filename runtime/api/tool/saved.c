// A tool's saved items. Each method writes a request (play/saved.h), waits, and reads the answer.
//
// A content or a preview is nothing at all, or a Form byte and then a string or trees (world/trees.h).
#include "play/saved.h"
#include "api/api.h"
#include "api/tool/tool.h"
#include "base/system.h"
#include "edit/copies.h"
#include "lua/budget.h"
#include "lua/frozen.h"
#include "play/pack_state.h"
#include "process/scheduler.h"
#include "world/model.h"
#include "world/people.h"
#include "world/record.h"
#include "world/trees.h"

// Worlds store these numbers.
typedef enum { FORM_NOTHING, FORM_STRING, FORM_TREES } Form;

// These are static, so that an error in an argument leaks nothing.
static Bytes request, content, preview;

static void free_buffers(void) {
  bytes_free(&request);
  bytes_free(&content);
  bytes_free(&preview);
}

static void begin(lua_State *L, SavedRequest kind) {
  const Process *process = api_check_own(L, CLASS_BUILD_TOOL);
  free_buffers();
  bytes_put_varint(&request, system_random() | 1);
  bytes_put_byte(&request, kind);
  record_put_text(&request, process->program->origin->name);
}

static void put_name(lua_State *L, int index) {
  if (lua_type(L, index) != LUA_TSTRING) luaL_error(L, "a name must be a string, got %s", luaL_typename(L, index));
  // A longer name is refused for its length all the same.
  enum { MOST_BYTES = 1024 };
  size_t length;
  const char *name = lua_tolstring(L, index, &length);
  bytes_put_counted(&request, reader_of(name, length < MOST_BYTES ? length : MOST_BYTES));
}

typedef struct {
  lua_State *L;
  size_t weight;
} Saving;

// Copying stops once the limit has been passed.
static bool may_save(const Instance *original, void *context) {
  Saving *saving = context;
  budget_check(saving->L);
  if (saving->weight > SAVED_CONTENT_LIMIT || !tool_may_copy(original, process_current())) return false;
  saving->weight += instance_weight(original);
  return true;
}

// Copies of a text share their memory, so their bytes could be far more. Such trees only take `out` past the limit.
static void put_trees(lua_State *L, int index, Bytes *out, const char *member) {
  size_t count = api_check_instance_list(L, index, member), copied = 0;
  Instance **roots = lua_newuserdatauv(L, 2 * count * sizeof(Instance *), 0), **originals = roots + count;
  for (size_t i = 0; i < count; i++) originals[i] = api_instance_in_list(L, index, i);
  Saving saving = {L, 0};
  model_clone_all(originals, count, api_lens(), may_save, &saving, roots);
  size_t weight = 0;
  for (size_t i = 0; i < count; i++) {
    if (!roots[i]) continue;
    instance_each_within (item, roots[i]) weight += instance_weight(item);
    roots[copied++] = roots[i];
  }
  if (weight > SAVED_CONTENT_LIMIT || saving.weight > SAVED_CONTENT_LIMIT)
    bytes_extend(out, SAVED_CONTENT_LIMIT);
  else
    trees_put(out, roots, copied, NULL);
}

void api_put_saved(lua_State *L, int index, Bytes *out, const char *member) {
  if (lua_type(L, index) == LUA_TSTRING) {
    bytes_put_byte(out, FORM_STRING);
    bytes_put(out, lua_tostring(L, index), lua_rawlen(L, index));
  } else if (lua_istable(L, index)) {
    bytes_put_byte(out, FORM_TREES);
    put_trees(L, index, out, member);
  } else {
    luaL_error(L, "%s must be a string or a list of instances, got %s", member, luaL_typename(L, index));
  }
}

static void push_span(lua_State *L, Reader span) { lua_pushlstring(L, (const char *)span.at, reader_length(span)); }

static void push_trees(lua_State *L, Reader in) {
  world_collect();
  Trees trees = trees_read(in, NULL);
  Value list = value_table((uint32_t)trees.count, 0);
  Request fitting = process_request(process_current());
  for (size_t i = 0; i < trees.count; i++) {
    if (fitting.editor) copies_fit(&fitting, trees.items[i]);
    process_adopt(process_current(), trees.items[i]);
    list.table->items[i] = value_instance(trees.items[i]->id);
  }
  array_free(&trees);
  api_push_value(L, &list);
}

void api_push_saved(lua_State *L, Reader in) {
  Form form = reader_byte(&in);
  if (form == FORM_TREES)
    push_trees(L, in);
  else if (form == FORM_STRING)
    push_span(L, in);
  else
    lua_pushnil(L);
}

void api_push_saved_list(lua_State *L, Reader in) {
  lua_newtable(L);
  for (lua_Integer place = 1; !reader_is_empty(in); place++) {
    lua_createtable(L, 0, 2);
    push_span(L, reader_counted(&in));
    lua_setfield(L, -2, "Name");
    lua_pushinteger(L, (lua_Integer)reader_varint(&in));
    lua_setfield(L, -2, "Size");
    lua_rawseti(L, -2, place);
  }
}

static void push_previews(lua_State *L, Reader in) {
  lua_newtable(L);
  while (!reader_is_empty(in)) {
    push_span(L, reader_counted(&in));
    api_push_saved(L, reader_counted(&in));
    lua_rawset(L, -3);
  }
}

// The stack holds the token and the answer. A script that resumes the thread itself cannot know the token.
static int after_answer(lua_State *L, int status, lua_KContext context) {
  (void)status;
  SavedRequest kind = (SavedRequest)context;
  Reader in = lua_type(L, 2) == LUA_TSTRING ? reader_of(lua_tostring(L, 2), lua_rawlen(L, 2)) : reader_of("", 0);
  if (reader_varint(&in) != (uint64_t)lua_tointeger(L, 1)) return luaL_error(L, "resumed before the answer had come");
  bool is_done = reader_byte(&in) == SAVED_DONE;
  if (saved_is_change(kind))
    lua_pushboolean(L, is_done);
  else if (is_done)
    (kind == SAVED_LIST ? api_push_saved_list : kind == SAVED_LOAD ? api_push_saved : push_previews)(L, in);
  else
    lua_pushnil(L);
  if (!is_done) push_span(L, in);
  return is_done ? 1 : 2;
}

static int ask(lua_State *L) {
  Reader in = bytes_span(&request);
  lua_settop(L, 0);
  uint64_t ticket = scheduler_park(L, INFINITY);
  saved_ask(people_find(process_current()->editor->id), in, ticket);
  lua_pushinteger(L, (lua_Integer)reader_varint(&in));
  SavedRequest kind = reader_byte(&in);
  free_buffers();
  return lua_yieldk(L, 0, kind, after_answer);
}

static int l_list_saved(lua_State *L) {
  begin(L, SAVED_LIST);
  return ask(L);
}

static int l_load_saved(lua_State *L) {
  begin(L, SAVED_LOAD);
  put_name(L, 2);
  return ask(L);
}

static int l_load_previews(lua_State *L) {
  begin(L, SAVED_PREVIEWS);
  luaL_checktype(L, 2, LUA_TTABLE);
  frozen_open(L, 2);
  if (lua_rawlen(L, 2) > SAVED_PREVIEWS_AT_ONCE)
    return luaL_error(L, "LoadPreviews takes at most %d names", SAVED_PREVIEWS_AT_ONCE);
  for (lua_Integer place = 1; place <= (lua_Integer)lua_rawlen(L, 2); place++) {
    lua_rawgeti(L, 2, place);
    put_name(L, -1);
    lua_pop(L, 1);
  }
  return ask(L);
}

// Pushes `replace` and `preview`. No script may run here, as it could begin another request.
static void push_options(lua_State *L, int index) {
  if (lua_isnil(L, index)) {
    lua_newtable(L);
    lua_replace(L, index);
  }
  luaL_checktype(L, index, LUA_TTABLE);
  frozen_open(L, index);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    if (strcmp(key, "replace") != 0 && strcmp(key, "preview") != 0)
      luaL_error(L, "the options of Save are replace and preview, but it got \"%s\"", key);
  }
  lua_pushliteral(L, "replace");
  lua_rawget(L, index);
  lua_pushliteral(L, "preview");
  lua_rawget(L, index);
}

static int l_save(lua_State *L) {
  enum { NAME = 2, CONTENT, OPTIONS, REPLACE, PREVIEW };
  lua_settop(L, OPTIONS);
  push_options(L, OPTIONS);
  begin(L, SAVED_SAVE);
  put_name(L, NAME);
  world_collect(); // Nothing holds the copies that the last call made.
  api_put_saved(L, CONTENT, &content, "Save's content");
  if (!lua_isnil(L, PREVIEW)) api_put_saved(L, PREVIEW, &preview, "Save's preview");
  Problem problem;
  if (!saved_sizes_fit(content.length, preview.length, &problem)) {
    free_buffers();
    lua_pushboolean(L, false);
    lua_pushstring(L, problem.message);
    return 2;
  }
  bytes_put_byte(&request, (uint8_t)lua_toboolean(L, REPLACE));
  bytes_put_counted(&request, bytes_span(&content));
  bytes_put_counted(&request, bytes_span(&preview));
  return ask(L);
}

static int l_rename_saved(lua_State *L) {
  begin(L, SAVED_RENAME);
  put_name(L, 2);
  put_name(L, 3);
  return ask(L);
}

static int l_delete_saved(lua_State *L) {
  begin(L, SAVED_DELETE);
  put_name(L, 2);
  return ask(L);
}

const ApiType api_tool_saved = {
    "BuildTool",
    .methods =
        (const ApiMember[]){
            {"Save", l_save,
             "(name: string, content: string|Instance[], options: { replace: boolean?, preview: (string|Instance[])? "
             "}?)"
             ": boolean, string?",
             "Keeps the content for good, for the player's tools of this pack. Waits, and returns true once it is on "
             "the disk, or false and why not. A taken name is refused without `replace`."},
            {"ListSaved", l_list_saved, "(): { Name: string, Size: integer }[]?, string?",
             "Waits for the list of saved items, oldest first. Sizes are in bytes."},
            {"LoadSaved", l_load_saved, "(name: string): (string|Instance[])?, string?",
             "Waits for a saved item's content, or for nil and why not. Instances are new copies, made fit to commit "
             "as a clone is."},
            {"LoadPreviews", l_load_previews, "(names: string[]): table<string, string|Instance[]>?, string?",
             "Waits for the previews of up to 16 saved items, by name."},
            {"RenameSaved", l_rename_saved, "(name: string, new_name: string): boolean, string?",
             "Waits as Save does. A taken name is refused."},
            {"DeleteSaved", l_delete_saved, "(name: string): boolean, string?", "Waits as Save does."},
            {0},
        },
};
