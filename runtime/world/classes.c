#include "world/classes.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "math/color.h"
#include "world/lacking.h"
#include "world/packed.h"
#include <stdio.h>
#include <string.h>

// The page's module has few docs: the Properties window's hints for the classes that builders use, and those of
// unnamed events, which errors give in place of a name.
#ifdef __wasm__
#define DOC(is_in_page, text) ((is_in_page) ? (text) : "")
#else
#define DOC(is_in_page, text) (text)
#endif

const Class classes[CLASS_LIMIT] = {
#define CLASS(code, id, name, base, flags, doc) [code] = {name, DOC(false, doc), CLASS_##base, flags},
#define PROPERTY(...)
#define EVENT(...)
#include "world/classes.def"
};

const Property properties[PROP_LIMIT] = {
#define CLASS(...)
#define PROPERTY(code, id, owner, spelling, kind, text, ...)                                                           \
  [code] = {.name = (spelling),                                                                                        \
            .doc = DOC(CLASS_##owner < CLASS_GUI_OBJECT, text),                                                        \
            .class = CLASS_##owner,                                                                                    \
            .type = VALUE_##kind,                                                                                      \
            __VA_ARGS__},
#define EVENT(...)
#include "world/classes.def"
};

const Event events[EVENT_COUNT] = {
#define CLASS(...)
#define PROPERTY(...)
#define EVENT(id, owner, name, parameters, doc) {name, DOC(false, parameters), DOC(!(name), doc), CLASS_##owner},
#include "world/classes.def"
};

static bool is_spelled(const char *spelling, const char *name) {
  return spelling && *spelling == *name && strcmp(spelling, name) == 0;
}

static ClassId search_classes(const char *name) {
  for (ClassId class = 1; class < CLASS_LIMIT; class ++)
    if (is_spelled(classes[class].name, name) && !class_has(class, CLASS_INTERNAL)) return class;
  return CLASS_NONE;
}

// Scripts ask for the same few again and again, and Lua keeps each name at one address.
ClassId class_named(const char *name) {
  static ClassId guesses[61];
  ClassId *guess = &guesses[(uintptr_t)name % COUNT_OF(guesses)];
  if (!is_spelled(classes[*guess].name, name)) *guess = search_classes(name);
  return *guess;
}

PropertyId property_named(ClassId class, const char *name) {
  for (PropertyId id = 1; id < PROP_LIMIT; id++) {
    const Property *row = &properties[id];
    if (is_spelled(row->name, name) && !(row->flags & PROPERTY_INTERNAL) && class_is_a(class, row->class)) return id;
  }
  return PROP_NONE;
}

bool property_explain_unknown(ClassId class, const char *name, Problem *problem) {
  Suggestion suggestion = {.typed = name};
  for (PropertyId id = 1; id < PROP_LIMIT; id++)
    if (properties[id].name && property_named(class, properties[id].name))
      suggestion_offer(&suggestion, properties[id].name);
  return fail(problem, "%s has no property %.100s%s", classes[class].name, name,
              lacking_member_hint(class, &suggestion));
}

static Text *new_default_text(const Property *row) {
  const char *text = row->initial_text ? row->initial_text : "";
  if (row->type == VALUE_TEXT) return text_from(text);
  Value value = row->type == VALUE_FONT ? value_font((Font){400, 0, text}) : value_sequence_parse(row->type, text);
  return text_retain(value.text);
}

Value property_default(PropertyId property) {
  static Text *texts[PROP_LIMIT];
  const Property *row = &properties[property];
  if (row->type == VALUE_INSTANCE || row->flags & PROPERTY_OPTIONAL) return NIL;
  Value value = row->initial;
  value.type = row->type;
  if (!value_has_text(&value)) return value;
  if (!texts[property]) texts[property] = new_default_text(row);
  value.text = texts[property];
  return value;
}

static bool convert_enum(const Property *row, Value *value, Problem *problem) {
  EnumId id = row->initial.item.type;
  const EnumType *type = &enum_types[id];
  const EnumItem *item = NULL;
  if (value->type == VALUE_ENUM && value->item.type == id) return true;
  if (value->type == VALUE_TEXT) item = enum_item_named(id, value->text->bytes);
  if (value->type == VALUE_INTEGER) item = enum_item_valued(id, value->integer);
  if (value->type == VALUE_NUMBER && fabs(value->number) <= UINT16_MAX && value->number == floor(value->number))
    item = enum_item_valued(id, (int64_t)value->number);
  if (item) {
    *value = value_enum(id, item->value);
    return true;
  }
  if (value->type != VALUE_TEXT)
    return fail(problem, "%s must be an Enum.%s, not this %s", row->name, type->name, value_type_name(value->type));
  Suggestion suggestion = {.typed = value->text->bytes};
  for (size_t i = 0; i < type->count; i++) suggestion_offer(&suggestion, type->items[i].name);
  char owner[64];
  snprintf(owner, sizeof owner, "Enum.%s", type->name);
  return fail(problem, "%s has no item \"%.60s\"%s", owner, value->text->bytes, lacking_hint(owner, &suggestion));
}

static Value number_as_text(const Value *number) {
  char text[32];
  if (number->type == VALUE_INTEGER) snprintf(text, sizeof text, "%lld", (long long)number->integer);
  if (number->type == VALUE_NUMBER) snprintf(text, sizeof text, "%.14g", number->number);
  return value_string(text);
}

bool property_convert(PropertyId property, Value *value, Problem *problem) {
  const Property *row = &properties[property];
  ValueType given = value->type;
  if (row->type == VALUE_ENUM) return convert_enum(row, value, problem);
  // A bar whose width is 0 / 0 of its parent's is no error in Roblox.
  for (int i = 0; i < 4 && (given == VALUE_UDIM || given == VALUE_UDIM2); i++)
    if (!isfinite(value->floats[i])) value->floats[i] = 0;
  if (given == row->type || (given == VALUE_NIL && row->type == VALUE_INSTANCE)) return true;
  if (row->type == VALUE_NUMBER && given == VALUE_INTEGER) *value = value_number((double)value->integer);
  if (row->type == VALUE_TEXT && (given == VALUE_INTEGER || given == VALUE_NUMBER)) *value = number_as_text(value);
  if (row->type == VALUE_INTEGER && given == VALUE_NUMBER) {
    if (!(fabs(value->number) < 0x1p63)) return fail(problem, "%s must fit in an integer", row->name);
    *value = value_integer(llround(value->number));
  }
  if (value->type == row->type) return true;
  return fail(problem, "%s must be of type %s, not %s", row->name, value_type_name(row->type), value_type_name(given));
}

static bool is_longer_than(const Text *text, size_t most) {
  if (text->length <= most) return false;
  size_t characters = 0;
  for (size_t i = 0; i < text->length; i++) characters += (text->bytes[i] & 0xC0) != 0x80;
  return characters > most || text->length > most * 4;
}

bool property_is_in_reach(PropertyId property, const Value *value) {
  double most = properties[property].most;
  if (value->type == VALUE_VECTOR2 && isinf(most)) return value->floats[0] > -INFINITY && value->floats[1] > -INFINITY;
  if (value->type == VALUE_VECTOR3 && isinf(most))
    return value->vector.x > -INFINITY && value->vector.y > -INFINITY && value->vector.z > -INFINITY;
  return value_is_finite(value) || (value->type == VALUE_NUMBER && value->number == most);
}

bool property_check(PropertyId property, const Value *value, Problem *problem) {
  const Property *row = &properties[property];
  if (value->type == VALUE_TEXT && row->most > 0 && is_longer_than(value->text, (size_t)row->most))
    return fail(problem, "%s is longer than %.0f characters", row->name, row->most);
  if (!property_is_in_reach(property, value) && !class_is_a(row->class, CLASS_VALUE_BASE) &&
      !class_has(row->class, CLASS_INERT))
    return fail(problem, "%s must be finite, but holds NaN or infinity", row->name);
  return true;
}

// NaN stays NaN, for property_check to find.
static double clamp(double number, double least, double most) {
  if (number < least) return least;
  return number > most && isfinite(number) ? most : number;
}

static Color3 quantize(Color3 color) {
  uint8_t channels[3];
  color_to_bytes(color, channels);
  return color_from_bytes(channels);
}

// The second remainder is for an hour just below 0, which rounds up to a whole day.
static double wrap(double number, double period) {
  double rest = fmod(number, period);
  return rest < 0 ? fmod(rest + period, period) : rest + 0.0;
}

void property_normalize(PropertyId property, Value *value) {
  const Property *row = &properties[property];
  if (property == PROP_CLOCK_TIME) value->number = wrap(value->number, row->most);
  if (row->most > 0 && value->type == VALUE_NUMBER) value->number = clamp(value->number, row->least, row->most);
  for (int i = 0; i < 3 && row->most > 0 && value->type == VALUE_VECTOR3; i++)
    value->vector.raw[i] = (float)clamp(value->vector.raw[i], row->least, row->most);
  if (property == PROP_TRANSPARENCY) value->number = (float)value->number;
  if (property == PROP_COLOR && value_is_finite(value)) value->color = quantize(value->color);
  if (value->type == VALUE_CFRAME && row->class != CLASS_CFRAME_VALUE && cframe_is_finite(&value->frame))
    value->frame = cframe_orthonormalize(&value->frame);
}

static bool is_position(PropertyId view) { return view == PROP_POSITION || view == PROP_ATTACHMENT_POSITION; }
static RotationOrder order_of(PropertyId view) { return view == PROP_ROTATION ? ORDER_XYZ : ORDER_YXZ; }

Value property_view(PropertyId view, const Value *whole) {
  if (whole->type == VALUE_BOOLEAN) return value_boolean(!whole->boolean);
  if (whole->type == VALUE_FONT) return value_enum(ENUM_FONT, font_to_enum(font_of(whole)));
  if (is_position(view)) return value_vector(whole->frame.position);
  Vec3 angles = cframe_to_angles(&whole->frame, order_of(view));
  // To a thousandth of a degree, as Roblox shows it, so that 30 reads back as 30.
  for (int i = 0; i < 3; i++) angles.raw[i] = (float)(round(angles.raw[i] * (180000 / GLM_PI)) / 1000 + 0.0);
  return value_vector(angles);
}

Value property_merge(PropertyId view, const Value *whole, const Value *part) {
  if (whole->type == VALUE_BOOLEAN) return value_boolean(!part->boolean);
  if (whole->type == VALUE_FONT)
    return part->item.value == UNKNOWN_FONT ? *whole : value_font(font_of_enum(part->item.value));
  if (is_position(view)) return (Value){VALUE_CFRAME, .frame = {whole->frame.rotation, part->vector}};
  CFrame frame = whole->frame;
  Vec3 radians;
  for (int i = 0; i < 3; i++) radians.raw[i] = (float)(remainder(part->vector.raw[i], 360) * (GLM_PI / 180));
  frame.rotation = cframe_from_angles(radians, order_of(view)).rotation;
  return value_frame(frame);
}
