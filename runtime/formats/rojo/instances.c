#include "formats/anchoring.h"
#include "formats/rojo/bindings.h"
#include "lua/own_lua.h"
#include "math/palette.h"
#include "world/packed.h"
#include "world/record.h"

enum { MODEL_MEMORY_LIMIT = 256 << 20, LABEL_LIMIT = 200 };

static Instance *check_instance(lua_State *L, int index) { return world_find((Id)luaL_checkinteger(L, index)); }

// A service is known by its id alone, because no world need be open.
static bool is_service(lua_State *L, int index) { return luaL_checkinteger(L, index) < FIRST_SERIAL; }

static ClassId check_class(lua_State *L, int index) {
  return is_service(L, index) ? (ClassId)lua_tointeger(L, index) : check_instance(L, index)->class;
}

static int push_problem(lua_State *L, const Problem *problem) {
  lua_pushstring(L, problem->message);
  return 1;
}

static int l_service(lua_State *L) {
  ClassId class = class_named(luaL_checkstring(L, 1));
  lua_pushinteger(L, class);
  return class && class_has(class, CLASS_FIXED);
}

static int l_create(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  ClassId class = class_named(name);
  bool is_ours = class && class_has(class, CLASS_CREATABLE);
  Instance *instance = world_create(is_ours ? class : import_stand_in_for(name));
  if (instance->is_part) world_set_property(instance, PROP_ANCHORED, value_boolean(false));
  reading_of(L)->lacks_joint |= !is_ours && anchoring_is_joint_class(name);
  lua_pushinteger(L, (lua_Integer)instance->id);
  lua_pushboolean(L, !is_ours);
  return 2;
}

static void push_children(lua_State *L, const Instance *parent) {
  lua_newtable(L);
  instance_each_child (child, parent) {
    lua_pushinteger(L, (lua_Integer)child->id);
    own_lua_append(L);
  }
}

static void add_losses(lua_State *L, const char *key, const Losses *losses) {
  luaL_getsubtable(L, -1, key);
  for (size_t i = 0; i < losses->listed_count; i++) {
    lua_pushstring(L, losses->listed[i].name);
    own_lua_append(L);
  }
  lua_pop(L, 1);
}

static void set_file(Instance *script, const char *label) {
  world_set_property(script, PROP_SCRIPT_FILE, value_string(label));
  world_set_property(script, PROP_SCRIPT_ROBLOX, value_boolean(true));
}

// Errors call a script in a model by the model's file and the script's own name.
static void name_scripts(lua_State *L, const Instance *holder, const char *label) {
  instance_each_within (item, holder) {
    if (!instance_is_a(item, CLASS_SOURCE_CONTAINER)) continue;
    set_file(item, lua_pushfstring(L, "%s/%s", label, item->name->bytes));
    lua_pop(L, 1);
  }
}

// Errors call a script in a place by its path in the tree, as Roblox's do.
static void name_scripts_by_path(lua_State *L, const Instance *holder) {
  instance_each_within (item, holder) {
    if (!instance_is_a(item, CLASS_SOURCE_CONTAINER)) continue;
    reading_check_limits(L);
    size_t mark = value_mark_temporaries();
    const char *path = instance_full_name(item)->bytes + holder->name->length + 1;
    bool is_roblox = instance_is_on(item, PROP_SCRIPT_ROBLOX);
    set_file(item, strlen(path) <= LABEL_LIMIT ? path : item->name->bytes);
    world_set_property(item, PROP_SCRIPT_ROBLOX, value_boolean(is_roblox));
    value_drop_temporaries_since(mark);
  }
}

static void note_anchoring(Place *place, const char *label, const Anchoring *anchoring) {
  char *sentences = anchoring_describe(anchoring), *rest = NULL;
  for (char *line = strtok_r(sentences, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
    char *note = must_format("%s%s%.*s", label ? label : "", label ? ": " : "", (int)strlen(line) - 1, line);
    bytes_put_string(&place->notes, note);
    free(note);
  }
  free(sentences);
}

static int l_read_model(lua_State *L) {
  size_t length;
  const char *bytes = luaL_checklstring(L, 1, &length), *label = lua_tostring(L, 2);
  Place *place = label ? NULL : &reading_of(L)->pack->place;
  reading_check_limits(L);
  Import import;
  Problem problem;
  ImportOptions options = {MODEL_MEMORY_LIMIT, .is_to_run = true, .settings = place ? &place->settings : NULL};
  if (!import_read(reader_of(bytes, length), &options, &import, &problem)) return push_problem(L, &problem);
  if (place && !import.is_place) return push_problem(L, &(Problem){"it is not a place, as it has no Workspace"});
  if (place) {
    place->is_from_file = true;
    place->has_terrain |= import.has_terrain;
    if (import.has_terrain) bytes_put_string(&place->notes, "its terrain cannot come, so players walk on flat ground");
    name_scripts_by_path(L, import.holders[0]);
  } else {
    name_scripts(L, import.holders[0], label);
  }
  note_anchoring(&reading_of(L)->pack->place, label, &import.anchoring);
  push_children(L, import.holders[0]);
  lua_newtable(L);
  add_losses(L, "classes", &import.losses[LOSS_BOX]);
  add_losses(L, "classes", &import.losses[LOSS_FOLDER]);
  add_losses(L, "properties", &import.losses[LOSS_PROPERTY]);
  add_losses(L, "values", &import.losses[LOSS_VALUE]);
  lua_pushinteger(L, (lua_Integer)import.instances);
  size_t weight = 0;
  instance_each_within (item, import.holders[0]) weight += instance_weight(item);
  lua_pushinteger(L, (lua_Integer)weight);
  return 4;
}

static int l_describe(lua_State *L) {
  lua_pushstring(L, classes[check_class(L, 1)].name);
  push_children(L, check_instance(L, 1));
  lua_pushstring(L, check_instance(L, 1)->name->bytes);
  return 3;
}

static int l_sources(lua_State *L) {
  const Instance *root = check_instance(L, 1);
  lua_newtable(L);
  instance_each_within (item, root) {
    if (!instance_is_a(item, CLASS_SOURCE_CONTAINER)) continue;
    lua_pushstring(L, instance_property(item, PROP_SOURCE).text->bytes);
    own_lua_append(L);
  }
  return 1;
}

static int l_detach(lua_State *L) {
  world_set_parent(check_instance(L, 1), NULL);
  return 0;
}

// Of a service's own properties, a place sets only those that go back when it stops.
static PropertyId find_property(ClassId class, const char *name) {
  PropertyId id = property_named(class, name);
  FileProperty in_file = id ? PROP_NONE : schema_find(class, name);
  if (in_file == FILE_BRICK_COLOR) id = PROP_COLOR;
  if (in_file && in_file < FILE_ATTRIBUTES) id = (PropertyId)in_file;
  if (id == PROP_PARENT || properties[id].flags & PROPERTY_READ_ONLY) return PROP_NONE;
  return class_has(class, CLASS_FIXED) && !schema_is_setting(id) ? PROP_NONE : id;
}

static int l_property_type(lua_State *L) {
  PropertyId id = find_property(check_class(L, 1), luaL_checkstring(L, 2));
  lua_pushstring(L, id ? value_type_name(properties[id].type) : NULL);
  return 1;
}

static double number_at(lua_State *L, int table, int place) {
  lua_rawgeti(L, table, place);
  double number = lua_tonumber(L, -1);
  lua_pop(L, 1);
  return number;
}

static Value read_frame(lua_State *L, int table) {
  CFrame frame;
  for (int row = 0; row < 3; row++) {
    frame.position.raw[row] = (float)number_at(L, table, 1 + row);
    for (int column = 0; column < 3; column++)
      frame.rotation.raw[column][row] = (float)number_at(L, table, 4 + 3 * row + column);
  }
  return value_frame(frame);
}

static const char *text_at(lua_State *L, int table, int place) {
  lua_rawgeti(L, table, place);
  return luaL_checkstring(L, -1);
}

// Its name or its number.
static const EnumItem *item_at(lua_State *L, int table, int place, EnumId type) {
  if (lua_rawgeti(L, table, place) == LUA_TSTRING) return enum_item_named(type, lua_tostring(L, -1));
  return enum_item_valued(type, lua_tointeger(L, -1));
}

static Value read_font(lua_State *L, int table) {
  const EnumItem *weight = item_at(L, table, 2, ENUM_FONT_WEIGHT), *style = item_at(L, table, 3, ENUM_FONT_STYLE);
  return weight && style ? value_font((Font){weight->value, style->value, text_at(L, table, 1)}) : NIL;
}

static Value read_enum_item(lua_State *L, int table) {
  const char *name = text_at(L, table, 1);
  for (EnumId type = 0; type < ENUM_COUNT; type++) {
    const EnumItem *item = strcmp(enum_types[type].name, name) == 0 ? item_at(L, table, 2, type) : NULL;
    if (item) return value_enum(type, item->value);
  }
  return NIL;
}

// Returns nil for a type or a value that Blockyard lacks.
static Value read_typed(lua_State *L, int table) {
  lua_getfield(L, table, "type");
  const char *name = lua_tostring(L, -1);
  double first = number_at(L, table, 1);
  if (strcmp(name, "BrickColor") == 0 && !brick_numbered(first)) return NIL;
  if (strcmp(name, "Instance") == 0) return value_instance((Id)first);
  if (strcmp(name, "CFrame") == 0) return read_frame(L, table);
  if (strcmp(name, "Font") == 0) return read_font(L, table);
  if (strcmp(name, "EnumItem") == 0) return read_enum_item(L, table);
  if (strcmp(name, "NumberSequence") == 0) return value_sequence_parse(VALUE_NUMBER_SEQUENCE, text_at(L, table, 1));
  if (strcmp(name, "ColorSequence") == 0) return value_sequence_parse(VALUE_COLOR_SEQUENCE, text_at(L, table, 1));
  for (ValueType type = 0; type < VALUE_TYPE_COUNT; type++) {
    if (!value_types[type].floats || strcmp(name, value_types[type].name) != 0) continue;
    Value value = {.type = type};
    float floats[sizeof(CFrame) / sizeof(float)];
    for (int i = 0; i < value_types[type].floats; i++) floats[i] = (float)number_at(L, table, i + 1);
    memcpy(&value.frame, floats, value_types[type].floats * sizeof(float));
    return value;
  }
  return NIL;
}

static Value read_value(lua_State *L, int index) {
  if (lua_istable(L, index)) return read_typed(L, index);
  if (lua_isboolean(L, index)) return value_boolean(lua_toboolean(L, index));
  if (lua_isinteger(L, index)) return value_integer(lua_tointeger(L, index));
  if (lua_type(L, index) == LUA_TNUMBER) return value_number(lua_tonumber(L, index));
  size_t length;
  const char *text = luaL_checklstring(L, index, &length);
  return value_bytes(text, length);
}

static bool set_on_instance(Instance *instance, Field field, Value value, Problem *problem) {
  if (!world_can_refer(field, &value, problem)) return false;
  if (!instance_has_room_for(instance, field))
    return fail(problem, "an instance can have at most %d attributes, tags and timers", FIELDS_PER_INSTANCE);
  import_store(instance, field, value);
  return true;
}

static int l_set(lua_State *L) {
  static const char *const kinds[] = {
      [FIELD_PROPERTY] = "property", [FIELD_ATTRIBUTE] = "attribute", [FIELD_TAG] = "tag", NULL};
  FieldKind kind = (FieldKind)luaL_checkoption(L, 2, NULL, kinds);
  Field field = kind == FIELD_PROPERTY ? field_of(find_property(check_class(L, 1), luaL_checkstring(L, 3)))
                                       : field_named(kind, read_value(L, 3).text);
  Value value = read_value(L, 4);
  if (properties[field.property].type == VALUE_COLOR3 && value.type == VALUE_BRICK_COLOR)
    value = value_color(color_from_packed(brick_numbered(value.brick)->rgb));
  Problem problem = {"Blockyard lacks that value"};
  if (value.type == VALUE_NIL || !field_convert(field, &value, &problem) || !field_check(field, &value, &problem))
    return push_problem(L, &problem);
  if (field.property) property_normalize(field.property, &value);
  if (!is_service(L, 1))
    return set_on_instance(check_instance(L, 1), field, value, &problem) ? 0 : push_problem(L, &problem);
  Bytes *settings = &reading_of(L)->pack->place.settings;
  bytes_put_varint(settings, check_class(L, 1));
  record_put_field(settings, field);
  record_put_value(settings, &value);
  return 0;
}

static int l_set_file(lua_State *L) {
  if (class_is_a(check_class(L, 1), CLASS_SOURCE_CONTAINER)) set_file(check_instance(L, 1), luaL_checkstring(L, 2));
  return 0;
}

static int l_set_parent(lua_State *L) {
  Instance *instance = check_instance(L, 1), *parent = is_service(L, 2) ? NULL : check_instance(L, 2);
  Problem problem;
  // A root lies two deep in the game.
  if ((parent ? parent->depth + 1 : 0) + instance_height(instance) + 2 > TREE_DEPTH_LIMIT) {
    problem_set(&problem, "its instances are nested more than %d deep", TREE_DEPTH_LIMIT);
    return push_problem(L, &problem);
  }
  world_set_parent(instance, parent);
  if (parent) return 0;
  array_push(&reading_of(L)->roots, instance);
  bytes_put_varint(&reading_of(L)->pack->place.homes, check_class(L, 2));
  return 0;
}

static int l_note(lua_State *L) {
  bytes_put_string(&reading_of(L)->pack->place.notes, luaL_checkstring(L, 1));
  return 0;
}

const luaL_Reg instances_bindings[] = {
    {"service", l_service},
    {"create", l_create},
    {"read_model", l_read_model},
    {"describe", l_describe},
    {"sources", l_sources},
    {"detach", l_detach},
    {"property_type", l_property_type},
    {"set", l_set},
    {"set_file", l_set_file},
    {"set_parent", l_set_parent},
    {"note", l_note},
    {NULL, NULL},
};
