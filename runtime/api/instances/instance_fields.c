// Instance: attributes, tags, timed properties, and the signals for one of them.
#include "api/api.h"
#include "play/gui/gui.h"
#include "world/timers.h"
#include <string.h>

static Field check_field(lua_State *L, FieldKind kind) { return field_named(kind, api_check_text(L, 2)); }

static Value read_field(lua_State *L, FieldKind kind) {
  const Instance *instance = api_self(L, CLASS_INSTANCE);
  return api_read(instance, check_field(L, kind));
}

static int l_get_attribute(lua_State *L) {
  Value value = read_field(L, FIELD_ATTRIBUTE);
  api_push_value(L, &value);
  return 1;
}

static int l_set_attribute(lua_State *L) {
  Instance *instance = api_self(L, CLASS_INSTANCE);
  api_write(L, instance, check_field(L, FIELD_ATTRIBUTE), api_check_value(L, 3));
  return 0;
}

typedef struct {
  lua_State *L;
  const Instance *instance;
  FieldKind kind;
  bool overlaid; // the committed fields are done, and these are the draft's
} Listing;

static void list_field(Field field, const Value *stored, void *context) {
  const Listing *listing = context;
  lua_State *L = listing->L;
  if (field.kind != listing->kind) return;
  Value value = listing->overlaid ? *stored : api_read(listing->instance, field);
  if (value.type == VALUE_NIL || (listing->overlaid && instance_get(listing->instance, field).type != VALUE_NIL))
    return;
  if (field.kind == FIELD_TAG) lua_pushinteger(L, (lua_Integer)lua_rawlen(L, -1) + 1);
  lua_pushlstring(L, field.name->bytes, field.name->length);
  if (field.kind != FIELD_TAG) api_push_value(L, &value);
  lua_rawset(L, -3);
}

static int push_fields(lua_State *L, FieldKind kind) {
  Listing listing = {L, api_self(L, CLASS_INSTANCE), kind, false};
  const Lens *lens = api_lens();
  lua_newtable(L);
  instance_each_field(listing.instance, list_field, &listing);
  listing.overlaid = true;
  if (lens) lens->each_overlaid(lens->context, listing.instance, list_field, &listing);
  return 1;
}

static int l_get_attributes(lua_State *L) { return push_fields(L, FIELD_ATTRIBUTE); }
static int l_get_tags(lua_State *L) { return push_fields(L, FIELD_TAG); }

static int write_tag(lua_State *L, Value value) {
  Instance *instance = api_self(L, CLASS_INSTANCE);
  api_write(L, instance, check_field(L, FIELD_TAG), value);
  return 0;
}

static int l_add_tag(lua_State *L) { return write_tag(L, value_boolean(true)); }
static int l_remove_tag(lua_State *L) { return write_tag(L, NIL); }

static int l_has_tag(lua_State *L) {
  lua_pushboolean(L, read_field(L, FIELD_TAG).type != VALUE_NIL);
  return 1;
}

static int l_set_timed(lua_State *L) {
  Instance *instance = api_self(L, CLASS_INSTANCE);
  Field attribute = check_field(L, FIELD_ATTRIBUTE);
  lua_Integer units = dialect_opt_integer(L, 4, -1);
  luaL_argcheck(L, units >= -1 && units < TIME_LIMIT - timers_now(), 4,
                "units must be from 0 to 2^53, or -1 for never");
  api_write(L, instance, attribute, api_check_value(L, 3));
  if (!instance->transient) timers_save_now();
  api_write(L, instance, field_named(FIELD_TIMER, attribute.name), timers_due_in(units));
  return 0;
}

static int l_get_timer(lua_State *L) {
  Value due = read_field(L, FIELD_TIMER);
  lua_pushinteger(L, timers_left(&due));
  return 1;
}

static int push_named_signal(lua_State *L, EventId event) {
  const Instance *instance = api_self(L, CLASS_INSTANCE);
  api_push_signal(L, (Signal){instance->id, event, api_check_text(L, 2)});
  return 1;
}

static int l_get_timer_signal(lua_State *L) { return push_named_signal(L, EVENT_ONE_TIMER); }
static int l_get_attribute_changed_signal(lua_State *L) { return push_named_signal(L, EVENT_ONE_ATTRIBUTE); }

// These two members are other forms of a property, and change when it does.
static const char *stored_name(ClassId class, const char *name) {
  if (class_is_a(class, CLASS_BASE_PART) && strcmp(name, "BrickColor") == 0) return "Color";
  return class == CLASS_LIGHTING && strcmp(name, "TimeOfDay") == 0 ? "ClockTime" : name;
}

static int l_get_property_changed_signal(lua_State *L) {
  ClassId class = api_self(L, CLASS_INSTANCE)->class;
  const char *name = stored_name(class, luaL_checkstring(L, 2));
  lua_pushstring(L, name);
  lua_replace(L, 2);
  Problem problem;
  if (!property_named(class, name) && !property_explain_unknown(class, name, &problem))
    return luaL_error(L, "%s", problem.message);
  const Instance *instance = api_to_instance(L, 1);
  PropertyId property = property_named(class, name);
  if (properties[property].flags & PROPERTY_LAID_OUT) gui_watch(gui_viewer(instance), instance, property);
  return push_named_signal(L, EVENT_ONE_PROPERTY);
}

// clang-format off
const ApiType api_instance_fields = {
    .name = "Instance",
    .methods = (const ApiMember[]){
        {"GetAttribute", l_get_attribute, "(name: string): any", "The attribute's value, or nil."},
        {"SetAttribute", l_set_attribute, "(name: string, value: any)", "Sets an attribute; nil removes it. It cannot hold a table or an instance."},
        {"GetAttributes", l_get_attributes, "(): table<string, any>", "All its attributes."},
        {"GetAttributeChangedSignal", l_get_attribute_changed_signal, "(name: string): RBXScriptSignal", "Fires when that attribute changes."},
        {"GetPropertyChangedSignal", l_get_property_changed_signal, "(name: string): RBXScriptSignal", "Fires when that property changes."},
        {"AddTag", l_add_tag, "(tag: string)", "Gives it the tag."},
        {"RemoveTag", l_remove_tag, "(tag: string)", "Takes the tag away."},
        {"HasTag", l_has_tag, "(tag: string): boolean", "Whether it has the tag."},
        {"GetTags", l_get_tags, "(): string[]", "Its tags, in the order in which they were added."},
        {"SetTimed", l_set_timed, "(name: string, value: any, units: integer?)", "Sets an attribute, with a timer that fires once after so many units of world time; -1 or nil for never."},
        {"GetTimer", l_get_timer, "(name: string): integer", "The units left on the attribute's timer, or -1."},
        {"GetTimerSignal", l_get_timer_signal, "(name: string): RBXScriptSignal", "Fires, with the instance and the name, when that timer runs out."},
        {0}},
};
// clang-format on
