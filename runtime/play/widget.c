// The values of fields: what scripts may assign, and what people type.
#include "play/widget.h"
#include "math/color.h"
#include "play/window.h"
#include <strings.h>
#include <utf8proc.h>

enum { TYPED_LIMIT = 128 }; // bytes of a number, vector or hex code

const char *const widget_type_names[] = {"number", "vector3", "boolean", "text",  "choice",  "color",
                                         "hex",    "wheel",   "button",  "label", "preview", NULL};

static const char *name_of_option(const Value *option) {
  return option->type == VALUE_TEXT ? option->text->bytes
                                    : enum_item_valued(option->item.type, option->item.value)->name;
}

const char *widget_option_name(const Widget *widget, size_t index) {
  return name_of_option(&widget->options.table->items[index]);
}

Value widget_shown(const Widget *widget) {
  if (widget->type == WIDGET_CHOICE) return value_string(name_of_option(&widget->value));
  Color3 color;
  if (widget->type == WIDGET_HEX && color_from_hex(widget->value.text->bytes, widget->value.text->length, &color))
    return value_color(color);
  return widget->value;
}

Value widget_blank(const Widget *widget) {
  switch (widget->type) {
  case WIDGET_BOOLEAN: return value_boolean(false);
  case WIDGET_TEXT:
  case WIDGET_LABEL: return value_string("");
  case WIDGET_CHOICE: return widget->options.table->items[0];
  case WIDGET_COLOR: return value_color((Color3){1, 1, 1});
  case WIDGET_HEX: return value_string("ffffff");
  case WIDGET_WHEEL: return value_vector(vec3_of(0, 0, 1));
  default: return NIL;
  }
}

// Copies typed text with plain spaces and minus signs, and no spaces around it. False unless the rest is ASCII.
static bool to_plain(const Text *typed, char plain[static TYPED_LIMIT]) {
  size_t length = 0;
  for (utf8proc_ssize_t at = 0, size; at < typed->length; at += size) {
    utf8proc_int32_t point;
    size = utf8proc_iterate((const utf8proc_uint8_t *)typed->bytes + at, typed->length - at, &point);
    if (size < 0) return false;
    if (utf8proc_get_property(point)->ignorable) continue;
    if (point < ' ' || utf8proc_category(point) == UTF8PROC_CATEGORY_ZS) point = ' ';
    if (point == 0x2212) point = '-';
    if (point > '~' || length == TYPED_LIMIT - 1) return false;
    if (point != ' ' || length > 0) plain[length++] = (char)point;
  }
  while (length > 0 && plain[length - 1] == ' ') length--;
  plain[length] = '\0';
  return true;
}

// "1,500" is 1.5 to some and 1500 to others. "0,500" and "1234,500" can only be fractions.
static bool is_ambiguous(const char *digits) {
  size_t whole = strspn(digits, "0123456789");
  return whole >= 1 && whole <= 3 && *digits != '0' && digits[whole] == ',' && strlen(digits + whole + 1) == 3 &&
         strspn(digits + whole + 1, "0123456789") == 3;
}

// Changes `plain`.
static bool parse_number(char *plain, double *number, Problem *problem) {
  if (is_ambiguous(plain + strspn(plain, "+-")))
    return fail(problem, "%s can be read in two ways: use a point for a fraction, or leave the comma out", plain);
  char *comma = strchr(plain, ','), *end;
  if (comma) *comma = '.';
  *number = strtod(plain, &end);
  bool is_number = end > plain && !*end && strspn(plain, "0123456789+-.eE") == strlen(plain);
  return is_number || fail(problem, "Type a number, such as 2, 1.5 or 1,5");
}

static bool read_number(const Value *value, double *number, Problem *problem) {
  char plain[TYPED_LIMIT] = "";
  if (value->type == VALUE_INTEGER || value->type == VALUE_NUMBER) {
    *number = value->type == VALUE_INTEGER ? (double)value->integer : value->number;
    return true;
  }
  if (value->type != VALUE_TEXT || !to_plain(value->text, plain)) *plain = '\0';
  return parse_number(plain, number, problem);
}

static bool check_bounds(const Widget *widget, double number, Problem *problem) {
  if (!(fabs(number) <= 1e15)) return fail(problem, "That number is too large");
  // Compared as floats, which is what a vector holds.
  if ((float)number >= (float)widget->least && (float)number <= (float)widget->most) return true;
  if (isinf(widget->most)) return fail(problem, "Type at least %g", widget->least);
  if (isinf(widget->least)) return fail(problem, "Type at most %g", widget->most);
  return fail(problem, "Type a number from %g to %g", widget->least, widget->most);
}

// A comma belongs to the number before it: the 3 of "1, 2 ,3" is not 0.3.
static void close_up_commas(char *plain) {
  for (char *gap; (gap = strstr(plain, " ,"));) gap[0] = ',', gap[1] = ' ';
}

// Three numbers in one text. Commas part them only where semicolons or spaces do not, as they may be decimal commas.
static bool split_vector(const Text *typed, Value parts[3]) {
  static const char *const separators[] = {";", " ", ","};
  for (size_t i = 0; i < COUNT_OF(separators); i++) {
    char plain[TYPED_LIMIT], *rest;
    if (!to_plain(typed, plain)) return false;
    if (*separators[i] == ' ') close_up_commas(plain);
    int count = 0;
    for (char *part = strtok_r(plain, separators[i], &rest); part; part = strtok_r(NULL, separators[i], &rest), count++)
      if (count < 3) parts[count] = value_bytes(part, strlen(part) - (count < 2 && part[strlen(part) - 1] == ','));
    if (count == 3) return true;
  }
  return false;
}

static bool read_vector(const Widget *widget, Value *value, Problem *problem) {
  Value parts[3];
  if (value->type == VALUE_VECTOR3)
    for (int i = 0; i < 3; i++) parts[i] = value_number(value->vector.raw[i]);
  else if (value->type == VALUE_TABLE && value->table->length == 3)
    memcpy(parts, value->table->items, sizeof parts);
  else if (value->type != VALUE_TEXT || !split_vector(value->text, parts))
    return fail(problem, "Type three numbers, such as 4, 1, 2");
  Vec3 vector;
  for (int i = 0; i < 3; i++) {
    double number;
    if (!read_number(&parts[i], &number, problem) || !check_bounds(widget, number, problem)) return false;
    vector.raw[i] = (float)number;
  }
  *value = value_vector(vector);
  return true;
}

static bool parse_hex(const Text *typed, Color3 *color) {
  char plain[TYPED_LIMIT];
  return to_plain(typed, plain) && color_from_hex(plain, strlen(plain), color);
}

static Color3 color_from_bits(uint32_t bits) {
  return color_from_bytes((uint8_t[]){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits});
}

static bool convert_color(const Widget *widget, Value *value, Problem *problem) {
  Color3 color;
  double bits;
  if (value->type == VALUE_COLOR3 && value_is_finite(value))
    color = value->color;
  else if (value->type != VALUE_TEXT && read_number(value, &bits, problem) && bits >= 0 && bits <= 0xFFFFFF)
    color = color_from_bits((uint32_t)bits);
  else if (value->type != VALUE_TEXT || !parse_hex(value->text, &color))
    return fail(problem, "Type a colour as 3 or 6 hex digits, such as #FF8000");
  char digits[7];
  color_to_hex(color, digits);
  *value = widget->type == WIDGET_HEX ? value_string(digits) : value_color(color);
  return true;
}

static bool is_loosely(const Text *typed, const char *name) {
  char plain[TYPED_LIMIT];
  return to_plain(typed, plain) && strcasecmp(plain, name) == 0;
}

static bool convert_choice(const Widget *widget, Value *value, Problem *problem) {
  const Value *chosen = NULL;
  Text *name = value->type == VALUE_TEXT || value->type == VALUE_ENUM ? value_string(name_of_option(value)).text : NULL;
  for (size_t i = 0; name && i < widget_option_count(widget); i++) {
    const char *option = widget_option_name(widget, i);
    if (strcmp(name->bytes, option) == 0 || (!chosen && is_loosely(name, option)))
      chosen = &widget->options.table->items[i];
  }
  if (chosen) *value = *chosen;
  return chosen || fail(problem, "Pick one of the options, such as %s", widget_option_name(widget, 0));
}

static bool convert_text(const Value *value, Problem *problem) {
  if (value->type != VALUE_TEXT) return fail(problem, "expected a string, got %s", value_type_name(value->type));
  size_t characters = 0;
  for (size_t i = 0; i < value->text->length && characters <= WIDGET_TEXT_LIMIT; i++)
    characters += (value->text->bytes[i] & 0xC0) != 0x80;
  bool fits = characters <= WIDGET_TEXT_LIMIT && value->text->length <= 4 * WIDGET_TEXT_LIMIT;
  return fits || fail(problem, "Use at most %d characters", WIDGET_TEXT_LIMIT);
}

static bool expect(bool holds, const char *wanted, const Value *value, Problem *problem) {
  if (!value_is_finite(value)) return fail(problem, "expected %s that is finite", wanted);
  return holds || fail(problem, "expected %s, got %s", wanted, value_type_name(value->type));
}

bool widget_convert(const Widget *widget, Value *value, Problem *problem) {
  ValueType type = value->type;
  const Instance *part = type == VALUE_INSTANCE ? world_find(value->id) : NULL;
  switch (widget->type) {
  case WIDGET_NUMBER: return expect(!type || type == VALUE_INTEGER || type == VALUE_NUMBER, "a number", value, problem);
  case WIDGET_VECTOR3: return expect(!type || type == VALUE_VECTOR3, "a Vector3", value, problem);
  case WIDGET_WHEEL: return expect(type == VALUE_VECTOR3, "a Vector3", value, problem);
  case WIDGET_BOOLEAN: return expect(type == VALUE_BOOLEAN, "a boolean", value, problem);
  case WIDGET_PREVIEW: return expect(!type || (part && part->is_part), "a part", value, problem);
  case WIDGET_CHOICE: return convert_choice(widget, value, problem);
  case WIDGET_COLOR:
  case WIDGET_HEX: return convert_color(widget, value, problem);
  case WIDGET_BUTTON: return expect(!type, "no value for a button", value, problem);
  default: return convert_text(value, problem);
  }
}

bool widget_read(const Widget *widget, Value *value, Problem *problem) {
  double number;
  switch (widget->type) {
  case WIDGET_NUMBER:
    if (!read_number(value, &number, problem) || !check_bounds(widget, number, problem)) return false;
    *value = number == floor(number) ? value_integer((int64_t)number) : value_number(number);
    return true;
  case WIDGET_VECTOR3: return read_vector(widget, value, problem);
  case WIDGET_WHEEL: return read_vector(&(Widget){.least = 0, .most = 1}, value, problem);
  case WIDGET_BUTTON: *value = value_boolean(true); return true;
  case WIDGET_LABEL:
  case WIDGET_PREVIEW: return fail(problem, "This field cannot be changed");
  default: return widget_convert(widget, value, problem);
  }
}
