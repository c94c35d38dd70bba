// What the bindings of instances, signals and scripts share.
#pragma once
#include "api/api.h"
#include "api/types.h"
#include "api/values/values.h"

void handles_open(lua_State *L);
// Whether the handle is of an instance that the process can no longer see.
bool api_is_out_of_sight(lua_State *L, int index);
// Pushes the metatable of a class's handles.
void members_push_metatable(lua_State *L, ClassId class, lua_CFunction finalizer);

// How the current process reads fields: through its draft, or NULL.
const Lens *api_lens(void);
// Pushes and returns the start of a string, to quote in an error.
const char *api_excerpt(lua_State *L, int index);
// Frees unreachable instances, if many have piled up. For bindings that are about to make more.
void api_collect_garbage(void);
// Copies the arguments from `first` on into a temporary list.
Value api_check_arguments(lua_State *L, int first);

// Pushes a new table of globals. Its `require` resolves paths from the pack's file, or from the script instance.
void globals_push(lua_State *L, const Pack *pack, const char *path, const Instance *script);
void globals_share_service(lua_State *L);
void require_push(lua_State *L, const Pack *pack, const char *path, const Instance *script);
int require_run_program(lua_State *L);

void bindables_open(void);
void bindables_close(void);
void kept_open(void);
void kept_close(void);

extern const ApiType api_instance, api_instance_fields, api_data_model, api_pv_instance, api_model, api_signal;
extern const ApiType api_connection, api_task, api_legacy_task, api_globals, api_bindable_event, api_bindable_function;
extern const ApiType api_clock, api_run_service, api_instance_kept;
