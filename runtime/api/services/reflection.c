// ReflectionService, which hands out the class table. Every call makes new tables, so a script can change nothing.
#include "api/api.h"
#include "lua/frozen.h"
#include "lua/own_lua.h"

static bool is_listed(ClassId class) { return classes[class].name && !class_has(class, CLASS_INTERNAL); }

static void push_class(lua_State *L, ClassId class) {
  lua_newtable(L);
  own_lua_set_string(L, "Name", classes[class].name);
  own_lua_set_string(L, "Superclass", classes[classes[class].base].name);
  own_lua_set_string(L, "Description", classes[class].doc);
  own_lua_set_boolean(L, "Buildable", class_has(class, CLASS_BUILDABLE));
  lua_newtable(L);
  for (ClassId other = 1; other < CLASS_LIMIT; other++) {
    if (!is_listed(other) || classes[other].base != class) continue;
    lua_pushstring(L, classes[other].name);
    own_lua_append(L);
  }
  lua_setfield(L, -2, "Subclasses");
  lua_newtable(L);
  if (class_has(class, CLASS_CREATABLE)) own_lua_set_boolean(L, "New", true);
  if (class_has(class, CLASS_FIXED)) own_lua_set_boolean(L, "GetService", true);
  lua_setfield(L, -2, "Permits");
}

static void set_type(lua_State *L, const Property *row) {
  lua_newtable(L);
  own_lua_set_string(L, "ScriptType", value_type_name(row->type));
  if (row->type == VALUE_INTEGER) own_lua_set_boolean(L, "IsInteger", true);
  if (row->type == VALUE_ENUM) own_lua_set_string(L, "EnumType", enum_types[row->initial.item.type].name);
  if (row->type == VALUE_INSTANCE)
    own_lua_set_string(L, "InstanceType", classes[row->refers_to ? row->refers_to : CLASS_INSTANCE].name);
  lua_setfield(L, -2, "Type");
}

static void set_bounds(lua_State *L, const Property *row) {
  if (row->type == VALUE_TEXT) {
    own_lua_set_integer(L, "MaxLength", (lua_Integer)row->most);
    return;
  }
  lua_pushnumber(L, row->least);
  lua_setfield(L, -2, "MinValue");
  if (isinf(row->most)) return;
  lua_pushnumber(L, row->most);
  lua_setfield(L, -2, "MaxValue");
}

static void push_property(lua_State *L, const Property *row) {
  lua_newtable(L);
  own_lua_set_string(L, "Name", row->name);
  own_lua_set_string(L, "Owner", classes[row->class].name);
  own_lua_set_string(L, "Description", row->doc);
  own_lua_set_string(L, "ViewOf", properties[row->view_of].name);
  own_lua_set_boolean(L, "Serialized", !row->view_of && !(row->flags & PROPERTY_UNSAVED));
  set_type(L, row);
  if (row->most > 0) set_bounds(L, row);
  lua_newtable(L);
  own_lua_set_boolean(L, "Read", true);
  if (!(row->flags & PROPERTY_READ_ONLY)) own_lua_set_boolean(L, "Write", true);
  lua_setfield(L, -2, "Permits");
}

static void append_properties(lua_State *L, ClassId class, bool with_inherited) {
  if (with_inherited && classes[class].base) append_properties(L, classes[class].base, true);
  for (const Property *row = properties; row < properties + PROP_LIMIT; row++) {
    if (!row->name || row->class != class || row->flags & (PROPERTY_INTERNAL | PROPERTY_SECRET | PROPERTY_INERT))
      continue;
    push_property(L, row);
    own_lua_append(L);
  }
}

// Pushes one member of the filter at `index`, or nil if there is no filter.
static void push_option(lua_State *L, int index, const char *name) {
  if (lua_isnoneornil(L, index)) {
    lua_pushnil(L);
    return;
  }
  luaL_checktype(L, index, LUA_TTABLE);
  frozen_open(L, index);
  lua_pushstring(L, name);
  lua_rawget(L, index);
}

static ClassId check_class(lua_State *L) {
  api_self(L, CLASS_REFLECTION_SERVICE);
  return class_named(luaL_checkstring(L, 2));
}

static int l_get_class(lua_State *L) {
  ClassId class = check_class(L);
  if (class)
    push_class(L, class);
  else
    lua_pushnil(L);
  return 1;
}

static int l_get_classes(lua_State *L) {
  api_self(L, CLASS_REFLECTION_SERVICE);
  push_option(L, 2, "IsA");
  luaL_argcheck(L, lua_isnil(L, -1) || lua_type(L, -1) == LUA_TSTRING, 2, "IsA must be the name of a class");
  ClassId base = lua_isnil(L, -1) ? CLASS_INSTANCE : class_named(lua_tostring(L, -1));
  lua_newtable(L);
  for (ClassId class = 1; class < CLASS_LIMIT; class ++) {
    if (!is_listed(class) || !class_is_a(class, base)) continue;
    push_class(L, class);
    own_lua_append(L);
  }
  return 1;
}

static int l_get_properties_of_class(lua_State *L) {
  ClassId class = check_class(L);
  push_option(L, 3, "ExcludeInherited");
  bool with_inherited = !lua_toboolean(L, -1);
  lua_pushnil(L);
  if (!class) return 1;
  lua_newtable(L);
  append_properties(L, class, with_inherited);
  return 1;
}

const ApiType api_reflection_service = {
    "ReflectionService",
    .methods =
        (const ApiMember[]){
            {"GetClass", l_get_class, "(className: string): table?",
             "Its Name, Superclass, Subclasses, Description, Buildable (whether any player's tool may commit a new "
             "one) "
             "and Permits (New, GetService). Nil if there is no such class."},
            {"GetClasses", l_get_classes, "(filter: table?): table[]",
             "The same for every class, or with `{ IsA = name }` for that one and those derived from it."},
            {"GetPropertiesOfClass", l_get_properties_of_class, "(className: string, filter: table?): table[]?",
             "For each, inherited ones first: Name, Owner (its class), Description, Type (ScriptType, EnumType, "
             "InstanceType, IsInteger), Permits (Read, Write), Serialized, and where they apply MinValue, MaxValue, "
             "MaxLength and ViewOf (the property that stores it). The filter may set `ExcludeInherited`."},
            {0},
        },
};
