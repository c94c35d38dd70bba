#include "api/api.h"
#include "api/objects.h"
#include "api/types.h"
#include "cli/bindings/bindings.h"
#include "lua/library.h"
#include "lua/own_lua.h"
#include "world/enums.h"
#include "world/lacking.h"

static void push_row(lua_State *L, const char *name, const char *signature, const char *doc) {
  lua_newtable(L);
  own_lua_set_string(L, "name", name);
  own_lua_set_string(L, "signature", signature);
  own_lua_set_string(L, "doc", doc);
}

static char *property_type(const Property *property) {
  if (property->type == VALUE_ENUM) return must_format("Enum.%s", enum_types[property->initial.item.type].name);
  if (property->type == VALUE_INTEGER) return must_strdup("integer");
  if (property->type != VALUE_INSTANCE) return must_strdup(value_type_name(property->type));
  return must_format("%s?", classes[property->refers_to ? property->refers_to : CLASS_INSTANCE].name);
}

static void push_class(lua_State *L, ClassId id) {
  push_row(L, classes[id].name, NULL, classes[id].doc);
  own_lua_set_string(L, "base", classes[classes[id].base].name);
  own_lua_set_boolean(L, "creatable", class_has(id, CLASS_CREATABLE));
  own_lua_set_boolean(L, "buildable", class_has(id, CLASS_BUILDABLE));
  lua_newtable(L);
  for (const Property *row = properties; row < properties + PROP_LIMIT; row++) {
    if (!row->name || row->class != id || row->flags & PROPERTY_INTERNAL) continue;
    char *type = property_type(row);
    push_row(L, row->name, type, row->doc);
    free(type);
    own_lua_set_boolean(L, "read_only", row->flags & PROPERTY_READ_ONLY);
    own_lua_append(L);
  }
  lua_setfield(L, -2, "properties");
  lua_newtable(L);
  for (const Event *row = events; row < events + EVENT_COUNT; row++) {
    if (!row->name || row->class != id) continue;
    push_row(L, row->name, row->parameters, row->doc);
    own_lua_append(L);
  }
  lua_setfield(L, -2, "events");
}

static int l_classes(lua_State *L) {
  lua_newtable(L);
  for (ClassId id = 1; id < CLASS_LIMIT; id++) {
    if (!classes[id].name || class_has(id, CLASS_INTERNAL)) continue;
    push_class(L, id);
    own_lua_append(L);
  }
  return 1;
}

static void set_members(lua_State *L, const char *key, const ApiMember *members) {
  lua_newtable(L);
  for (const ApiMember *row = members; row && row->name; row++) {
    push_row(L, row->name, row->signature, row->doc);
    own_lua_append(L);
  }
  lua_setfield(L, -2, key);
}

static void append_types(lua_State *L, const ApiType *const *types, bool for_specs) {
  for (; *types; types++) {
    const ApiType *type = *types;
    push_row(L, type->name, NULL, type->doc);
    own_lua_set_boolean(L, "for_specs", for_specs);
    set_members(L, "functions", type->functions);
    set_members(L, "constants", type->constants);
    set_members(L, "getters", type->getters);
    set_members(L, "setters", type->setters);
    set_members(L, "methods", type->methods);
    set_members(L, "operators", type->operators);
    own_lua_append(L);
  }
}

static int l_types(lua_State *L) {
  lua_newtable(L);
  for (const ApiType *const *const *group = api_groups; *group; group++) append_types(L, *group, false);
  append_types(L, api_file_types, false);
  append_types(L, api_spec_types, true);
  return 1;
}

static int l_additions(lua_State *L) {
  lua_newtable(L);
  for (const LibraryAddition *row = library_additions; row->name; row++) {
    push_row(L, row->name, row->signature, row->doc);
    own_lua_set_string(L, "library", row->library);
    own_lua_append(L);
  }
  return 1;
}

static int l_enums(lua_State *L) {
  lua_newtable(L);
  for (const EnumType *type = enum_types; type < enum_types + ENUM_COUNT; type++) {
    push_row(L, type->name, NULL, NULL);
    for (size_t at = 0; at < type->count; at++) {
      lua_pushstring(L, type->items[at].name);
      own_lua_append(L);
    }
    own_lua_append(L);
  }
  return 1;
}

static int l_library_globals(lua_State *L) {
  lua_State *sandbox = luaL_newstate();
  library_open(sandbox);
  lua_newtable(L);
  lua_pushglobaltable(sandbox);
  for (lua_pushnil(sandbox); lua_next(sandbox, -2); lua_pop(sandbox, 1)) {
    lua_pushstring(L, lua_tostring(sandbox, -2));
    own_lua_append(L);
  }
  lua_close(sandbox);
  return 1;
}

static int l_lacks_global(lua_State *L) {
  return give_boolean(L, lacking_has(LACKING_GLOBALS, luaL_checkstring(L, 1)));
}

const luaL_Reg api_rows_bindings[] = {
    {"classes", l_classes},
    {"types", l_types},
    {"additions", l_additions},
    {"enums", l_enums},
    {"library_globals", l_library_globals},
    {"lacks_global", l_lacks_global},
    {NULL, NULL},
};
