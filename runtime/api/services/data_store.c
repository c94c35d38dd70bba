// DataStoreService and BindToClose. The stores are written in data_store.lua, on the primitives here.
#include "api/services/data_store.h"
#include "api/api.h"
#include "api/globals.h"
#include "lua/budget.h"
#include "play/data.h"
#include "process/closing.h"
#include "process/scheduler.h"
#include <string.h>

enum { DISK_SECONDS = 20, BYTES_PER_MICROSECOND = 2 };
static const char STORES[] = "runtime/api/services/data_store.lua";

uint64_t (*data_store_mark)(void), (*data_store_saved)(void);

static const Pack *chosen_by_spec;

const Pack *spec_pack(void) { return chosen_by_spec ? chosen_by_spec : packs.items[packs.count - 1]; }
void spec_choose_pack(const Pack *pack) { chosen_by_spec = pack; }

static Text *current_pack(void) {
  const Program *program = process_current()->program;
  return program->kind == PROGRAM_SPEC ? spec_pack()->origin.name : program->origin->name;
}

static Text *opt_text(lua_State *L, int index) {
  size_t length;
  const char *bytes = luaL_optlstring(L, index, NULL, &length);
  return bytes ? value_bytes(bytes, length).text : NULL;
}

static DataPath path_of(lua_State *L) { return (DataPath){current_pack(), opt_text(L, 1), opt_text(L, 2)}; }

static void push_property(lua_State *L, const Instance *node, PropertyId property) {
  Value value = instance_property(node, property);
  api_push_value(L, &value);
}

static int l_get(lua_State *L) {
  const Instance *entry = data_find(path_of(L));
  if (!entry) return 0;
  push_property(L, entry, PROP_DATA_CONTENT);
  push_property(L, entry, PROP_DATA_INFO);
  return 2;
}

static int l_put(lua_State *L) {
  Problem problem;
  if (lua_isnoneornil(L, 3))
    data_remove(path_of(L));
  else if (!data_put(path_of(L), (DataValue){opt_text(L, 3), opt_text(L, 4), lua_tonumber(L, 5)}, &problem))
    return give_string(L, problem.message);
  return 0;
}

static int l_page(lua_State *L) {
  static Ranks page; // It is freed at the next call, since pushing may raise an error.
  RankingQuery query = {lua_toboolean(L, 2), (size_t)lua_tointeger(L, 3),
                        lua_tonumber(L, 4),  lua_tonumber(L, 5),
                        opt_text(L, 6),      {lua_tonumber(L, 8), opt_text(L, 7)}};
  array_free(&page);
  page = data_page((DataPath){current_pack(), opt_text(L, 1), NULL}, &query);
  lua_createtable(L, (int)page.count, 0);
  for (size_t i = 0; i < page.count; i++) {
    lua_createtable(L, 0, 2);
    lua_pushstring(L, page.items[i].key->bytes);
    lua_setfield(L, -2, "key");
    lua_pushnumber(L, page.items[i].score);
    lua_setfield(L, -2, "value");
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static int l_allow(lua_State *L) {
  budget_grant(lua_tointeger(L, 1) / BYTES_PER_MICROSECOND);
  return 0;
}

// The stack holds the mark of the write, and the time at which to give up.
static int poll_disk(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  lua_settop(L, 2);
  bool is_saved = !data_store_saved || data_store_saved() >= (uint64_t)lua_tointeger(L, 1);
  if (!is_saved && scheduler_now() < lua_tonumber(L, 2)) return scheduler_wait_delaying_close(L, poll_disk);
  return give_boolean(L, is_saved);
}

// Without a disk to wait for it still waits a tick, so that a spec sees the same order of events as a server.
static int l_wait_for_disk(lua_State *L) {
  if (closing_cannot_wait()) return give_boolean(L, true);
  lua_settop(L, 0);
  lua_pushinteger(L, data_store_mark ? (lua_Integer)data_store_mark() : 0);
  lua_pushnumber(L, scheduler_now() + DISK_SECONDS);
  return scheduler_wait_delaying_close(L, poll_disk);
}

// Raises an error at the line of the script that called a store.
static int l_fail(lua_State *L) {
  int level = 1;
  for (lua_Debug frame; lua_getstack(L, level, &frame) && lua_getinfo(L, "S", &frame); level++)
    if (strcmp(frame.short_src, STORES) != 0) break;
  luaL_where(L, level);
  lua_pushvalue(L, 1);
  lua_concat(L, 2);
  return lua_error(L);
}

static int call_lua(lua_State *L, const char *function) {
  static const luaL_Reg primitives[] = {{"get", l_get},
                                        {"put", l_put},
                                        {"page", l_page},
                                        {"allow", l_allow},
                                        {"waitForDisk", l_wait_for_disk},
                                        {"fail", l_fail},
                                        {0}};
  api_self(L, CLASS_DATA_STORE_SERVICE);
  if (process_is_tool(process_current())) return luaL_error(L, "DataStores can be used only on the server");
  api_push_builtin(L, STORES, primitives); // This gives the file its primitives, if it is not loaded yet.
  lua_pop(L, 1);
  lua_remove(L, 1);
  return api_call_builtin(L, STORES, function);
}

static int get_data_store(lua_State *L) { return call_lua(L, "plain"); }
static int get_ordered_data_store(lua_State *L) { return call_lua(L, "ordered"); }
static int get_global_data_store(lua_State *L) { return call_lua(L, "global"); }
static int get_request_budget(lua_State *L) { return call_lua(L, "budget"); }

static int finish_bound(lua_State *L, int status, lua_KContext context) {
  (void)context;
  closing_work_ended();
  return status == LUA_OK || status == LUA_YIELD ? 0 : lua_error(L);
}

static int run_bound(lua_State *L) {
  closing_work_began();
  lua_pushvalue(L, lua_upvalueindex(1));
  return finish_bound(L, lua_pcallk(L, 0, 0, 0, 0, finish_bound), 0);
}

static int bind_to_close(lua_State *L) {
  api_self(L, CLASS_DATA_MODEL);
  luaL_checktype(L, 2, LUA_TFUNCTION);
  if (process_is_tool(process_current())) return luaL_error(L, "BindToClose can be used only on the server");
  lua_settop(L, 2);
  lua_pushcclosure(L, run_bound, 1);
  signal_connect(L, closing_signal(), true);
  return 0;
}

// clang-format off
const ApiType api_bind_to_close = {
    .name = "DataModel",
    .methods = (const ApiMember[]){
        {"BindToClose", bind_to_close, "(callback: fun())",
         "Calls it before the server stops, which waits up to 30 s for it; or before this script is stopped or reloaded by the operator, which does not wait."},
        {0}},
};

const ApiType api_data_store_service = {
    .name = "DataStoreService",
    .methods = (const ApiMember[]){
        {"GetDataStore", get_data_store, "(name: string, scope: string?): DataStore", "This pack's store of that name."},
        {"GetOrderedDataStore", get_ordered_data_store, "(name: string, scope: string?): DataStore", "A store of whole numbers, which can be read in order."},
        {"GetGlobalDataStore", get_global_data_store, "(): DataStore", "The store that has no name."},
        {"GetRequestBudgetForRequestType", get_request_budget, "(type: any): integer", "Always 1,000: requests are not rationed."},
        {0}},
};

// These are tables made by data_store.lua. The rows only describe them.
const ApiType api_data_store = {
    "DataStore", "Values by key. A read answers at once, and a write returns once it is on the disk.",
    .methods = (const ApiMember[]){
        {"GetAsync", NULL, "(key: string|number): any, DataStoreKeyInfo?", "A copy of the value, or nil."},
        {"SetAsync", NULL, "(key: string|number, value: any, userIds: integer[]?): string", "Saves a copy, and returns its version."},
        {"UpdateAsync", NULL, "(key: string|number, change: fun(old: any, info: DataStoreKeyInfo?): any): any, DataStoreKeyInfo?",
         "Saves what `change` returns, unless that is nil. It may also return user ids and metadata, and must not wait."},
        {"IncrementAsync", NULL, "(key: string|number, delta: integer?, userIds: integer[]?): integer, DataStoreKeyInfo?", "Adds to a whole number, which starts at 0."},
        {"RemoveAsync", NULL, "(key: string|number): any, DataStoreKeyInfo?", "Removes the key, and returns what it held."},
        {"ListKeysAsync", NULL, "(prefix: string?, pageSize: integer?): Pages", "The keys in order, each as `{ KeyName = key }`."},
        {"GetSortedAsync", NULL, "(ascending: boolean, pageSize: integer, least: integer?, most: integer?): Pages",
         "An ordered store's entries, each as `{ key = key, value = value }`."},
        {0}},
};

const ApiType api_data_store_key_info = {
    "DataStoreKeyInfo", "What a DataStore knows of a key, apart from its value.",
    .getters = (const ApiMember[]){
        {"CreatedTime", NULL, "number", "Milliseconds since 1970."},
        {"UpdatedTime", NULL, "number", "Milliseconds since 1970."},
        {"Version", NULL, "string", "Changes with each write. Older versions are not kept."},
        {0}},
    .methods = (const ApiMember[]){
        {"GetUserIds", NULL, "(): integer[]", "Those that were saved with the value."},
        {"GetMetadata", NULL, "(): table", "What was saved with the value."},
        {0}},
};

const ApiType api_pages = {
    "Pages", "A long list, read up to 100 items at a time.",
    .getters = (const ApiMember[]){{"IsFinished", NULL, "boolean", "Whether this page is the last."}, {0}},
    .methods = (const ApiMember[]){
        {"GetCurrentPage", NULL, "(): table[]", "Its items."},
        {"AdvanceToNextPageAsync", NULL, "()", "Goes on to the next page."},
        {0}},
};
// clang-format on
