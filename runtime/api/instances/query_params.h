// RaycastParams and OverlapParams, as the queries read them.
#pragma once
#include "api/values/datatype.h"
#include "world/query.h"

// `query.context` points at this, so it must stay where it is. Its lists are slots of the Lua stack.
typedef struct {
  Query query;
  size_t most_parts;       // 0 for no limit
  const Instance *skipped; // one more part to leave out, or NULL
  int group;               // only parts that collide with it count, unless it is NO_GROUP
  lua_State *L;
  int excluded[2], included[2]; // 0 where there is none
} QueryFilter;

// Reads the optional argument, which has that tag. The stack must keep what this pushes while the filter is in use.
void query_filter_open(lua_State *L, int index, uint32_t tag, const Instance *skipped, QueryFilter *filter);
