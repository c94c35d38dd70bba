#include "cli/bindings/bindings.h"
#include "lua/own_lua.h"

lua_State *bindings_open(void) {
  lua_State *L = own_lua_open();
  own_lua_provide(L, "runtime.cli.bindings.api_rows", api_rows_bindings);
  own_lua_provide(L, "runtime.cli.bindings.child", child_bindings);
  own_lua_provide(L, "runtime.cli.bindings.files", files_bindings);
  own_lua_provide(L, "runtime.cli.bindings.inspection", inspection_bindings);
  own_lua_provide(L, "runtime.cli.bindings.packs", packs_bindings);
  own_lua_provide(L, "runtime.cli.bindings.zip", zip_bindings);
  return L;
}
