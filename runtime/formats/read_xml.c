// .rbxmx and .rbxlx. As in Roblox, a property is known by its name, and its type is the one that the name has.
#include "formats/read_xml.h"
#include "base/map.h"
#include "formats/builder.h"
#include "formats/xml_bytes.h"
#include "math/palette.h"
#include "world/packed.h"
#include <ctype.h>
#include <nettle/base64.h>
#include <strings.h>

enum { PIECE_BYTES = 1 << 20, NESTING_LIMIT = 2 * TREE_DEPTH_LIMIT, FLOAT_DIGITS_MOST = 15 };

// What an open element is.
typedef enum {
  IN_NOTHING,
  IN_ROOT,
  IN_ITEM,
  IN_PROPERTIES,
  IN_PROPERTY,
  IN_PART,
  IN_TABLE,
  IN_SHARED,
  IN_LACKED,
  IN_OTHER
} Place;
typedef enum { SPELLED_PLAIN, SPELLED_FLOAT, SPELLED_BASE64, SPELLED_SHARED } Spelling;

// A reference or a shared string, whose target may come later in the file.
typedef struct {
  ItemIndex item;
  FileProperty property;
  Text *key;
} Pending;

typedef struct {
  Builder *builder;
  XML_Parser parser;
  struct {
    Place place;
    ItemIndex item;
  } stack[NESTING_LIMIT + 1];
  int depth;
  Bytes text;
  FileProperty property; // this and the next five are of the open property
  Spelling spelling;
  CFrame parts; // X, Y and Z, or R, G and B, are its position
  bool has_parts;
  Value floats; // the parts of the types that use that member, or a Font's weight and style
  Text *family;
  char lacked[FIELD_NAME_LIMIT]; // the name of an open property that we lack, until it has been counted
  Text *shared_key;
  Map item_of_referent, shared; // by Text
  Array(Pending) pending;
} Xml;

static void refuse(Xml *xml, const char *why) {
  builder_fail(xml->builder, "line %lu: %s", (unsigned long)XML_GetCurrentLineNumber(xml->parser), why);
}

static const char *attribute(const char **attributes, const char *name) {
  while (*attributes && strcmp(*attributes, name) != 0) attributes += 2;
  return *attributes ? attributes[1] : "";
}

// Takes over the reference to the key. If a key is used twice, the first use is kept.
static bool remember(Map *map, Text *key, void *value) {
  bool is_new = !map_get(map, (uintptr_t)key);
  if (is_new) map_put(map, (uintptr_t)key, value);
  if (!is_new) text_release(key);
  return is_new;
}

static Place open_item(Xml *xml, const char **attributes) {
  ItemIndex item = builder_add(xml->builder, attribute(attributes, "class"));
  if (!item) return IN_OTHER;
  builder_link(xml->builder, item, xml->stack[xml->depth - 1].item);
  xml->stack[xml->depth].item = item;
  const char *referent = attribute(attributes, "referent");
  if (*referent && strcmp(referent, "null") != 0)
    remember(&xml->item_of_referent, text_from(referent), (void *)(uintptr_t)item); // NOLINT(performance-no-int-to-ptr)
  return IN_ITEM;
}

static Place open_property(Xml *xml, const char *tag, const char **attributes) {
  const char *name = attribute(attributes, "name");
  xml->property = schema_find(builder_class(xml->builder, xml->stack[xml->depth].item), name);
  if (!xml->property) *stpncpy(xml->lacked, name, sizeof xml->lacked - 1) = 0;
  if (!xml->property) return IN_LACKED;
  xml->spelling = strcmp(tag, "float") == 0          ? SPELLED_FLOAT
                  : strcmp(tag, "BinaryString") == 0 ? SPELLED_BASE64
                  : strcmp(tag, "SharedString") == 0 ? SPELLED_SHARED
                                                     : SPELLED_PLAIN;
  xml->parts = CFRAME_IDENTITY;
  xml->has_parts = false;
  xml->floats = (Value){schema_type(xml->property), .floats = {0}};
  text_release(xml->family);
  xml->family = NULL;
  return IN_PROPERTY;
}

static Place open_shared(Xml *xml, const char **attributes) {
  xml->shared_key = text_from(attribute(attributes, "md5"));
  return IN_SHARED;
}

static Place open_within(Xml *xml, Place outer, const char *tag, const char **attributes) {
  if (outer == IN_PROPERTY || outer == IN_PART) return IN_PART;
  if (outer == IN_LACKED) return IN_LACKED;
  if (outer == IN_PROPERTIES) return open_property(xml, tag, attributes);
  if (outer == IN_TABLE) return open_shared(xml, attributes);
  if ((outer == IN_ROOT || outer == IN_ITEM) && strcmp(tag, "Item") == 0) return open_item(xml, attributes);
  if (outer == IN_ITEM && strcmp(tag, "Properties") == 0) return IN_PROPERTIES;
  if (outer == IN_ROOT && strcmp(tag, "SharedStrings") == 0) return IN_TABLE;
  if (outer == IN_NOTHING && strcmp(tag, "roblox") != 0)
    builder_fail(xml->builder, "it is not a Roblox model or place");
  return outer == IN_NOTHING ? IN_ROOT : IN_OTHER;
}

static void on_open(void *context, const char *tag, const char **attributes) {
  Xml *xml = context;
  if (xml->depth == NESTING_LIMIT) refuse(xml, "its elements are nested too deep");
  if (xml->builder->failed) return;
  xml->depth++;
  xml->stack[xml->depth] = xml->stack[xml->depth - 1];
  xml->stack[xml->depth].place = open_within(xml, xml->stack[xml->depth].place, tag, attributes);
  xml->text.length = 0;
}

static void on_text(void *context, const char *text, int length) {
  Xml *xml = context;
  Place place = xml->stack[xml->depth].place;
  if (place == IN_PROPERTY || place == IN_PART || place == IN_SHARED || (place == IN_LACKED && *xml->lacked))
    xml_bytes_put(&xml->text, text, (size_t)length);
}

static const char *trimmed(Bytes *text) {
  while (text->length && isspace(text->data[text->length - 1])) text->length--;
  bytes_put_byte(text, 0);
  text->length--;
  const char *start = (const char *)text->data;
  while (isspace((unsigned char)*start)) start++;
  return start;
}

static void check_number(Xml *xml, const char *text, const char *end) {
  // Old files spell infinity and NaN as Microsoft's printf did, such as 1.#INF.
  if (end != text && (!*end || *end == '#')) return;
  char *why = must_format("'%.40s' is not a number", text);
  refuse(xml, why);
  free(why);
}

// A float is read as one, so that it equals its twin in a binary file, unless it has more digits than any needs.
static double read_number(Xml *xml, bool is_float) {
  const char *text = trimmed(&xml->text);
  if (isdigit((unsigned char)*text) && !text[1]) return *text - '0'; // as most of a rotation is
  char *end;
  double number = is_float && strlen(text) <= FLOAT_DIGITS_MOST ? strtof(text, &end) : strtod(text, &end);
  check_number(xml, text, end);
  return !*end ? number : strncmp(end, "#INF", 4) == 0 ? number * INFINITY : NAN;
}

static int64_t read_integer(Xml *xml) {
  const char *text = trimmed(&xml->text);
  char *end;
  int64_t number = strtoll(text, &end, 10);
  check_number(xml, text, end);
  return number;
}

static bool read_boolean(Xml *xml) {
  const char *text = trimmed(&xml->text);
  if (strcasecmp(text, "true") != 0 && strcasecmp(text, "false") != 0) refuse(xml, "expected true or false");
  return strcasecmp(text, "true") == 0;
}

static float *part_named(Xml *xml, const char *tag) {
  static const char axes[] = "XYZRGB";
  const char *axis = tag[0] && !tag[1] ? strchr(axes, tag[0]) : NULL;
  if (axis) return &xml->parts.position.raw[(axis - axes) % 3];
  bool is_cell = tag[0] == 'R' && tag[1] >= '0' && tag[1] <= '2' && tag[2] >= '0' && tag[2] <= '2' && !tag[3];
  return is_cell ? &xml->parts.rotation.raw[tag[2] - '0'][tag[1] - '0'] : NULL;
}

// Which of the value's floats the element holds, or -1.
static int float_named(ValueType type, const char *tag) {
  static const char *const tags[VALUE_TYPE_COUNT][5] = {
      [VALUE_UDIM] = {"S", "O"},
      [VALUE_UDIM2] = {"XS", "XO", "YS", "YO"},
      [VALUE_VECTOR2] = {"X", "Y"},
      [VALUE_MATTER] = {"Density", "Friction", "Elasticity", "FrictionWeight", "ElasticityWeight"}};
  for (int i = 0; i < 5 && tags[type][i]; i++)
    if (strcmp(tag, tags[type][i]) == 0) return i;
  return -1;
}

static void close_font_part(Xml *xml, const char *tag) {
  if (strcmp(tag, "Weight") == 0) xml->floats.floats[0] = (float)(uint16_t)read_integer(xml);
  if (strcmp(tag, "Style") == 0) xml->floats.floats[1] = strcmp(trimmed(&xml->text), "Italic") == 0;
  if (strcmp(tag, "url") == 0 && !xml->family) xml->family = text_from(trimmed(&xml->text));
}

static void close_part(Xml *xml, const char *tag) {
  int place = float_named(xml->floats.type, tag);
  if (place >= 0) xml->floats.floats[place] = (float)read_number(xml, true);
  if (xml->floats.type == VALUE_FONT) close_font_part(xml, tag);
  if (xml->floats.type == VALUE_RECT && (strcmp(tag, "min") == 0 || strcmp(tag, "max") == 0))
    memcpy(xml->floats.floats + (strcmp(tag, "max") == 0 ? 2 : 0), xml->parts.position.raw, 2 * sizeof(float));
  if ((strcmp(tag, "url") == 0 || strcmp(tag, "uri") == 0) && schema_is_address(xml->property))
    builder_set_bytes(xml->builder, xml->stack[xml->depth].item, xml->property, bytes_span(&xml->text));
  float *part = part_named(xml, tag);
  if (part) *part = (float)read_number(xml, true);
  if (strcmp(tag, "faces") == 0 || strcmp(tag, "axes") == 0) xml->parts.position.x = (float)(read_integer(xml) & 63);
  xml->has_parts = true;
  xml->text.length = 0;
}

static Value read_range(Xml *xml) {
  char *rest;
  float least = strtof(trimmed(&xml->text), &rest);
  return (Value){VALUE_NUMBER_RANGE, .floats = {least, strtof(rest, NULL)}};
}

static Value read_value(Xml *xml, ValueType type) {
  Vec3 parts = xml->parts.position;
  switch (type) {
  case VALUE_BOOLEAN: return value_boolean(read_boolean(xml));
  case VALUE_NUMBER: return value_number(read_number(xml, xml->spelling == SPELLED_FLOAT));
  case VALUE_VECTOR3: return xml->has_parts ? value_vector(parts) : NIL;
  case VALUE_CFRAME: return xml->has_parts ? value_frame(xml->parts) : NIL;
  case VALUE_COLOR3:
    return value_color(xml->has_parts ? (Color3){parts.x, parts.y, parts.z}
                                      : color_from_packed((uint32_t)read_integer(xml)));
  case VALUE_UDIM:
  case VALUE_UDIM2:
  case VALUE_RECT:
  case VALUE_VECTOR2: return xml->has_parts ? xml->floats : NIL;
  case VALUE_MATTER: return xml->floats.floats[0] > 0 ? xml->floats : NIL; // Only custom ones have a density.
  case VALUE_NUMBER_RANGE: return read_range(xml);
  case VALUE_NUMBER_SEQUENCE:
  case VALUE_COLOR_SEQUENCE: return value_sequence_parse(type, trimmed(&xml->text));
  case VALUE_FONT:
    return xml->family ? value_font((Font){(int)xml->floats.floats[0], (int)xml->floats.floats[1], xml->family->bytes})
                       : NIL;
  case VALUE_FACES:
  case VALUE_AXES:
    return parts.x >= 0 && parts.x < (type == VALUE_FACES ? 64 : 8) ? (Value){type, .integer = (int64_t)parts.x} : NIL;
  default: return value_integer(read_integer(xml));
  }
}

// Replaces the text. The decoder passes over line breaks.
static void decode_base64(Xml *xml) {
  struct base64_decode_ctx decoder;
  base64_decode_init(&decoder);
  Bytes plain = {0};
  // Nettle 4 reads `plain.length` as the room that there is. Both 3 and 4 then set it to what they wrote.
  bytes_extend(&plain, BASE64_DECODE_LENGTH(xml->text.length));
  if (!base64_decode_update(&decoder, &plain.length, plain.data, xml->text.length, (const char *)xml->text.data)) {
    refuse(xml, "its base64 is damaged");
    plain.length = 0;
  }
  bytes_free(&xml->text);
  xml->text = plain;
}

static void close_property(Xml *xml, ItemIndex item) {
  ValueType type = schema_type(xml->property);
  if (xml->has_parts && schema_is_address(xml->property)) return;
  if (type == VALUE_INSTANCE || (type == VALUE_TEXT && xml->spelling == SPELLED_SHARED)) {
    array_push(&xml->pending, (Pending){item, xml->property, text_from(trimmed(&xml->text))});
  } else if (type == VALUE_TEXT) {
    if (xml->spelling == SPELLED_BASE64 && xml->text.length) decode_base64(xml);
    builder_set_bytes(xml->builder, item, xml->property, bytes_span(&xml->text));
  } else {
    size_t mark = value_mark_temporaries();
    Value value = read_value(xml, type);
    if (value.type != VALUE_NIL) builder_set(xml->builder, item, xml->property, value);
    value_drop_temporaries_since(mark);
  }
}

static void close_shared(Xml *xml) {
  decode_base64(xml);
  Text *content = text_new((const char *)xml->text.data, xml->text.length);
  if (!remember(&xml->shared, xml->shared_key, content)) text_release(content);
  xml->shared_key = NULL;
}

// An empty property does not count as a loss.
static void close_lacked(Xml *xml) {
  const char *text = trimmed(&xml->text);
  bool is_blank = !text[strspn(text, "-0")] || strcasecmp(text, "false") == 0 || strcmp(text, "null") == 0;
  xml->text.length = 0;
  if (is_blank || !*xml->lacked) return;
  builder_lack(xml->builder, xml->stack[xml->depth].item, xml->lacked);
  *xml->lacked = 0;
}

static void on_close(void *context, const char *tag) {
  Xml *xml = context;
  if (xml->builder->failed) return;
  Place place = xml->stack[xml->depth].place;
  if (place == IN_PART) close_part(xml, tag);
  if (place == IN_PROPERTY) close_property(xml, xml->stack[xml->depth].item);
  if (place == IN_SHARED) close_shared(xml);
  if (place == IN_LACKED) close_lacked(xml);
  xml->depth--;
}

// No Roblox file has a DOCTYPE, and its entities could unfold to any size.
static void on_doctype(void *context, const char *name, const char *system, const char *public, int has_subset) {
  (void)name, (void)system, (void)public, (void)has_subset;
  refuse(context, "a Roblox file has no DOCTYPE");
  XML_StopParser(((Xml *)context)->parser, XML_FALSE);
}

static void explain_error(Xml *xml) {
  enum XML_Error error = XML_GetErrorCode(xml->parser);
  bool ends_early = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
                    error == XML_ERROR_UNCLOSED_CDATA_SECTION || error == XML_ERROR_PARTIAL_CHAR;
  refuse(xml, ends_early ? "it is cut short" : XML_ErrorString(error));
}

static void resolve_pending(Xml *xml, const Pending *link) {
  if (schema_type(link->property) == VALUE_INSTANCE) {
    ItemIndex target = (ItemIndex)(uintptr_t)map_get(&xml->item_of_referent, (uintptr_t)link->key);
    builder_refer(xml->builder, link->item, link->property, target);
    return;
  }
  const Text *content = map_get(&xml->shared, (uintptr_t)link->key);
  if (content) builder_set_bytes(xml->builder, link->item, link->property, reader_of(content->bytes, content->length));
  if (!content) builder_lose(xml->builder, LOSS_VALUE, "a missing shared string");
}

static void free_keys(Map *map, bool values_too) {
  for (MapEntry *entry = map->entries; entry && entry < map->entries + map->capacity; entry++) {
    text_release((Text *)(uintptr_t)entry->key); // NOLINT(performance-no-int-to-ptr)
    if (values_too) text_release(entry->value);
  }
  map_free(map);
}

bool read_xml(Builder *builder, Reader file) {
  Xml xml = {builder, .parser = xml_bytes_parser()};
  XML_SetUserData(xml.parser, &xml);
  XML_SetElementHandler(xml.parser, on_open, on_close);
  XML_SetCharacterDataHandler(xml.parser, on_text);
  XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
  bool in_cdata = false;
  for (Reader in = file; in.at < in.end && !builder->failed; builder_progress(builder, file, in.at))
    if (!xml_bytes_feed(xml.parser, &in, PIECE_BYTES, &in_cdata)) explain_error(&xml);
  array_each (link, &xml.pending) {
    if (!builder->failed) resolve_pending(&xml, link);
    text_release(link->key);
  }
  XML_ParserFree(xml.parser);
  text_release(xml.shared_key);
  text_release(xml.family);
  free_keys(&xml.item_of_referent, false);
  free_keys(&xml.shared, true);
  array_free(&xml.pending);
  bytes_free(&xml.text);
  return !builder->failed;
}
