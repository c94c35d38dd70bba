#include "cli/serve/completions.h"
#include "base/log.h"
#include "base/memory.h"
#include "cli/bindings/bindings.h"
#include "lua/own_lua.h"

const char *completions_json(void) {
  static char *json;
  static bool was_tried;
  if (was_tried) return json;
  was_tried = true;
  lua_State *L = bindings_open();
  Problem problem;
  if (own_lua_call(L, "runtime.cli.reference.completions", "json", 0, 1, &problem))
    json = must_strdup(lua_tostring(L, -1));
  else
    log_event("the editor has no completion: %s", problem.message);
  lua_close(L);
  return json;
}
