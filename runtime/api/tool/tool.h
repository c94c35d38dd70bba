// The globals `tool` and `service`.
#pragma once
#include "api/type.h"
#include "base/bytes.h"
#include "play/player.h"

// Pushes a new list of what the player has selected.
void api_push_selection(lua_State *L, Player *player);
// Pushes a new table of the settings for edits, by name.
void api_push_limits(lua_State *L);

// Raises unless the value at index 1 is the running process's own BuildTool or Service.
Process *api_check_own(lua_State *L, ClassId class);
// Returns the length of the list at `index`. Raises unless it is a list of at most SELECTION_LIMIT instances.
size_t api_check_instance_list(lua_State *L, int index, const char *member);
// `place` counts from 0.
Instance *api_instance_in_list(lua_State *L, int index, size_t place);

// These write and read the content of a saved item, and read the list of them: see play/saved.h.
void api_put_saved(lua_State *L, int index, Bytes *out, const char *member);
void api_push_saved(lua_State *L, Reader in);
void api_push_saved_list(lua_State *L, Reader in);
