// Model files that a pack ships.
#include "formats/bindings.h"
#include "api/api.h"
#include "formats/import.h"
#include "lua/budget.h"
#include "pack/files.h"
#include "process/process.h"

enum { MODEL_MEMORY_LIMIT = 32 << 20 };

static bool read_model(const char *path, Import *import, Problem *problem) {
  static const char stock_prefix[] = "@stock/";
  const Pack *stock = strncmp(path, stock_prefix, strlen(stock_prefix)) == 0 ? pack_named("stock") : NULL;
  if (stock) path += strlen(stock_prefix);
  if (strncmp(path, "./", 2) == 0) path += 2;
  ImportOptions options = {MODEL_MEMORY_LIMIT, .buildable_only = process_is_tool(process_current())};
  Bytes file = {0};
  bool read = pack_read_file(stock ? stock : pack_of(process_current()->program), path, &file, problem) &&
              (import_read(reader_of(file.data, file.length), &options, import, problem) ||
               fail(problem, "cannot load %s: %s", path, problem->message));
  bytes_free(&file);
  return read;
}

static int get_objects(lua_State *L) {
  api_self(L, CLASS_DATA_MODEL);
  Import import;
  Problem problem;
  budget_check(L);
  if (!read_model(luaL_checkstring(L, 2), &import, &problem)) return luaL_error(L, "%s", problem.message);
  Instance *holder = import.holders[0];
  process_adopt(process_current(), holder);
  api_push_instance(L, holder); // keeps the rest from being collected meanwhile
  lua_newtable(L);
  while (holder->first_child) {
    api_push_instance(L, holder->first_child);
    world_set_parent(holder->first_child, NULL);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  }
  return 1;
}

static const ApiType data_model = {
    .name = "DataModel",
    .methods =
        (const ApiMember[]){
            {"GetObjects", get_objects, "(path: string): Instance[]",
             "Loads a Roblox model file, by its path from the root of the pack, as new instances with no parent. "
             "Scripts come disabled, and a tool gets none."},
            {0},
        },
};

const ApiType *const api_file_types[] = {&data_model, NULL};
