#include "formats/export.h"
#include "base/map.h"
#include "formats/attributes.h"
#include "formats/binary_values.h"
#include "math/color.h"
#include "world/joints.h"
#include "world/matter.h"
#include "world/packed.h"
#include <inttypes.h>
#include <nettle/base64.h>
#include <utf8proc.h>

enum { FLUSH_BYTES = 1 << 16 };

typedef struct {
  const Export *export;
  FILE *stream;
  Bytes out, attributes, tags;
  Map roots;
  size_t written, total;
} Writer;

static void put(Writer *writer, const char *text) { bytes_put(&writer->out, text, strlen(text)); }

static void put_integer(Writer *writer, int64_t number) {
  char digits[24];
  snprintf(digits, sizeof digits, "%" PRId64, number);
  put(writer, digits);
}

// A number that is no float gets more digits than a float has, by which import tells them apart.
static void put_number(Writer *writer, double number, bool is_float) {
  char digits[32];
  if (isnan(number) || isinf(number)) {
    put(writer, isnan(number) ? "NAN" : number < 0 ? "-INF" : "INF");
  } else if (number == 1 || (number == 0 && !signbit(number))) {
    put(writer, number == 1 ? "1" : "0");
  } else {
    snprintf(digits, sizeof digits, !is_float ? "%.17g" : (float)number == number ? "%.9g" : "%.16e", number);
    put(writer, digits);
  }
}

static void put_tag(Writer *writer, const char *opening, const char *tag) {
  put(writer, opening);
  put(writer, tag);
  put(writer, ">");
}

static void put_part(Writer *writer, const char *tag, float number) {
  put_tag(writer, "<", tag);
  put_number(writer, number, true);
  put_tag(writer, "</", tag);
}

static void put_dim(Writer *writer, const char *scale_tag, const char *offset_tag, const float *dim) {
  put_part(writer, scale_tag, dim[0]);
  put_tag(writer, "<", offset_tag);
  put_integer(writer, offset_in_file(dim[1]));
  put_tag(writer, "</", offset_tag);
}

static void put_matter(Writer *writer, Matter matter) {
  put(writer, "<CustomPhysics>true</CustomPhysics>");
  put_part(writer, "Density", matter.density);
  put_part(writer, "Friction", matter.friction);
  put_part(writer, "Elasticity", matter.elasticity);
  put_part(writer, "FrictionWeight", matter.friction_weight);
  put_part(writer, "ElasticityWeight", matter.elasticity_weight);
}

// Without a tag, the point is the property itself.
static void put_point(Writer *writer, const char *tag, const float *point) {
  if (tag) put_tag(writer, "<", tag);
  put_part(writer, "X", point[0]);
  put_part(writer, "Y", point[1]);
  if (tag) put_tag(writer, "</", tag);
}

static void put_numbers(Writer *writer, const float *numbers, int count) {
  for (int i = 0; i < count; i++) {
    put_number(writer, numbers[i], true);
    put(writer, " ");
  }
}

static void put_sequence(Writer *writer, const Value *value) {
  bool is_color = value->type == VALUE_COLOR_SEQUENCE;
  Sequence sequence = sequence_of(value);
  for (int i = 0; i < sequence.count; i++) {
    put_numbers(writer, (const float *)&sequence.keypoints[i], is_color ? 4 : 3);
    if (is_color) put(writer, "0 ");
  }
}

static void put_vector(Writer *writer, Vec3 vector) {
  put_part(writer, "X", vector.x);
  put_part(writer, "Y", vector.y);
  put_part(writer, "Z", vector.z);
}

static void put_frame(Writer *writer, const CFrame *frame, bool optional) {
  if (optional) put(writer, "<CFrame>");
  put_vector(writer, frame->position);
  for (int i = 0; i < 9; i++)
    put_part(writer, (char[]){'R', (char)('0' + i / 3), (char)('0' + i % 3), 0}, frame->rotation.raw[i % 3][i / 3]);
  if (optional) put(writer, "</CFrame>");
}

static void put_color(Writer *writer, Color3 color, bool packed) {
  uint8_t rgb[3];
  color_to_bytes(color, rgb);
  if (packed) {
    put_integer(writer, 0xFF000000 | rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
  } else {
    put_part(writer, "R", color.r);
    put_part(writer, "G", color.g);
    put_part(writer, "B", color.b);
  }
}

// As in Roblox, what XML cannot carry goes as an entity for each byte.
static void put_text(Writer *writer, const Text *text) {
  for (const uint8_t *at = (const uint8_t *)text->bytes, *end = at + text->length; at < end;) {
    utf8proc_int32_t point;
    utf8proc_ssize_t size = utf8proc_iterate(at, end - at, &point);
    const char *named = *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : *at == '&' ? "&amp;" : NULL;
    bool is_plain = size > 0 && (point >= ' ' || point == '\n' || point == '\t') && point != 0xFFFE && point != 0xFFFF;
    if (named) {
      put(writer, named);
    } else if (is_plain) {
      bytes_put(&writer->out, at, (size_t)size);
    } else {
      put(writer, "&#");
      put_integer(writer, *at);
      put(writer, ";");
    }
    at += is_plain ? size : 1;
  }
}

static void put_font(Writer *writer, Font font) {
  Text *family = text_from(font.family);
  put(writer, "<Family><url>");
  put_text(writer, family);
  put(writer, "</url></Family>");
  put_part(writer, "Weight", (float)font.weight);
  put(writer, font.style ? "<Style>Italic</Style>" : "<Style>Normal</Style>");
  text_release(family);
}

static bool is_written(const Writer *writer, const Instance *instance) {
  if (instance_is_a(instance, CLASS_SOURCE_CONTAINER) && writer->export->without_scripts) return instance->first_child;
  return true;
}

static void put_reference(Writer *writer, Id id) {
  const Instance *target = world_find(id), *root = target;
  while (root && !map_get(&writer->roots, root->id)) root = root->parent;
  if (root && is_written(writer, target)) {
    put(writer, "RBX");
    put_integer(writer, (int64_t)id);
  } else {
    put(writer, "null");
  }
}

// Returns NULL for a type that Roblox files have no form for here.
static const char *tag_of(PropertyId property) {
  static const char *const tags[VALUE_TYPE_COUNT] = {[VALUE_BOOLEAN] = "bool",
                                                     [VALUE_INTEGER] = "int64",
                                                     [VALUE_NUMBER] = "float",
                                                     [VALUE_TEXT] = "string",
                                                     [VALUE_VECTOR3] = "Vector3",
                                                     [VALUE_CFRAME] = "CoordinateFrame",
                                                     [VALUE_COLOR3] = "Color3",
                                                     [VALUE_ENUM] = "token",
                                                     [VALUE_INSTANCE] = "Ref",
                                                     [VALUE_FACES] = "Faces",
                                                     [VALUE_AXES] = "Axes",
                                                     [VALUE_VECTOR2] = "Vector2",
                                                     [VALUE_BRICK_COLOR] = "int",
                                                     [VALUE_UDIM] = "UDim",
                                                     [VALUE_UDIM2] = "UDim2",
                                                     [VALUE_RECT] = "Rect2D",
                                                     [VALUE_NUMBER_RANGE] = "NumberRange",
                                                     [VALUE_NUMBER_SEQUENCE] = "NumberSequence",
                                                     [VALUE_COLOR_SEQUENCE] = "ColorSequence",
                                                     [VALUE_FONT] = "Font",
                                                     [VALUE_MATTER] = "PhysicalProperties"};
  if (schema_is_address(property)) return "Content";
  if (properties[property].type == VALUE_INTEGER && !class_is_a(properties[property].class, CLASS_VALUE_BASE))
    return "int";
  switch (property) {
  case PROP_COLOR: return "Color3uint8";
  case PROP_SOURCE: return "ProtectedString";
  case PROP_NUMBER_VALUE: return "double";
  case PROP_WORLD_PIVOT: return "OptionalCoordinateFrame";
  default: return tags[properties[property].type];
  }
}

static void put_value(Writer *writer, PropertyId property, const Value *value) {
  switch (value->type) {
  case VALUE_BOOLEAN: put(writer, value->boolean ? "true" : "false"); break;
  case VALUE_NUMBER: put_number(writer, value->number, property != PROP_NUMBER_VALUE); break;
  case VALUE_TEXT: put_text(writer, value->text); break;
  case VALUE_VECTOR3: put_vector(writer, value->vector); break;
  case VALUE_CFRAME: put_frame(writer, &value->frame, property == PROP_WORLD_PIVOT); break;
  case VALUE_COLOR3: put_color(writer, value->color, property == PROP_COLOR); break;
  case VALUE_ENUM: put_integer(writer, value->item.value); break;
  case VALUE_INSTANCE: put_reference(writer, value->id); break;
  case VALUE_FACES: put_part(writer, "faces", (float)value->integer); break;
  case VALUE_AXES: put_part(writer, "axes", (float)value->integer); break;
  case VALUE_BRICK_COLOR: put_number(writer, value->brick, true); break;
  case VALUE_VECTOR2: put_point(writer, NULL, value->floats); break;
  case VALUE_UDIM: put_dim(writer, "S", "O", value->floats); break;
  case VALUE_UDIM2:
    put_dim(writer, "XS", "XO", value->floats);
    put_dim(writer, "YS", "YO", value->floats + 2);
    break;
  case VALUE_RECT:
    put_point(writer, "min", value->floats);
    put_point(writer, "max", value->floats + 2);
    break;
  case VALUE_NUMBER_RANGE: put_numbers(writer, value->floats, 2); break;
  case VALUE_NUMBER_SEQUENCE:
  case VALUE_COLOR_SEQUENCE: put_sequence(writer, value); break;
  case VALUE_MATTER: put_matter(writer, matter_of_value(value)); break;
  case VALUE_FONT: put_font(writer, font_of(value)); break;
  default: put_integer(writer, value->integer);
  }
}

static void open_property(Writer *writer, const char *tag, const char *name) {
  put(writer, "\t<");
  put(writer, tag);
  put(writer, " name=\"");
  put(writer, name);
  put(writer, "\">");
}

static void put_property(Writer *writer, PropertyId property, Value value) {
  open_property(writer, tag_of(property), schema_name(property));
  if (schema_is_address(property)) put(writer, "<url>");
  put_value(writer, property, &value);
  if (schema_is_address(property)) put(writer, "</url>");
  put(writer, "</");
  put(writer, tag_of(property));
  put(writer, ">\n");
}

// Empties the blob.
static void put_blob(Writer *writer, const char *name, Bytes *blob) {
  if (!blob->length) return;
  open_property(writer, "BinaryString", name);
  base64_encode_raw((char *)bytes_extend(&writer->out, BASE64_ENCODE_RAW_LENGTH(blob->length)), blob->length,
                    blob->data);
  put(writer, "</BinaryString>\n");
  blob->length = 0;
}

// These properties are written even at their defaults, because readers differ on what the defaults are.
static const PropertyId always_written[] = {
    PROP_NAME, PROP_CFRAME, PROP_SIZE, PROP_COLOR, PROP_SCRIPT_DISABLED, PROP_Z_INDEX_BEHAVIOR, PROP_ANCHORED};

static bool is_written_apart(PropertyId property) {
  for (size_t i = 0; i < COUNT_OF(always_written); i++)
    if (property == always_written[i] || property == properties[always_written[i]].view_of) return true;
  return false;
}

typedef struct {
  Writer *writer;
  ClassId class;
} Visit;

static void put_field(Field field, const Value *value, void *context) {
  const Visit *visit = context;
  Writer *writer = visit->writer;
  if (field.kind == FIELD_ATTRIBUTE) attributes_put(&writer->attributes, field.name, value);
  if (field.kind == FIELD_TAG && writer->tags.length) bytes_put_byte(&writer->tags, 0);
  if (field.kind == FIELD_TAG) bytes_put(&writer->tags, field.name->bytes, field.name->length);
  if (schema_holds(field.property) && tag_of(field.property) && !is_written_apart(field.property) &&
      class_is_a(visit->class, properties[field.property].class))
    put_property(writer, field.property, *value);
}

static void put_weld_state(Writer *writer, const Instance *weld) {
  put(writer,
      instance_is_on(weld, PROP_WELD_ENABLED) ? "\t<int name=\"State\">3</int>\n" : "\t<int name=\"State\">0</int>\n");
  Instance *parts[2];
  if (!joint_parts(weld, NULL, parts) || !parts[0] || !parts[1]) return;
  CFrame offset = cframe_to_object(&instance_solid(parts[0])->frame, &instance_solid(parts[1])->frame);
  open_property(writer, "CoordinateFrame", "CFrame0");
  put_frame(writer, &offset, false);
  put(writer, "</CoordinateFrame>\n");
}

static void put_properties(Writer *writer, const Instance *instance, ClassId class) {
  for (const PropertyId *id = always_written; id < always_written + COUNT_OF(always_written); id++)
    if (class_is_a(class, properties[*id].class)) put_property(writer, *id, instance_property(instance, *id));
  instance_each_field(instance, put_field, &(Visit){writer, class});
  put_blob(writer, "AttributesSerialize", &writer->attributes);
  put_blob(writer, "Tags", &writer->tags);
  // Without this, a script would come back as Roblox code.
  if (class_is_a(class, CLASS_SOURCE_CONTAINER) && !instance_property(instance, PROP_SCRIPT_ROBLOX).boolean)
    put_property(writer, PROP_SCRIPT_ROBLOX, value_boolean(false));
  // Without this, Studio takes the model for an old one, and discards its pivot.
  if (class_is_a(class, CLASS_MODEL)) put(writer, "\t<bool name=\"NeedsPivotMigration\">false</bool>\n");
  // Studio reads these in place of Enabled, and of the parts' poses.
  if (class == CLASS_WELD_CONSTRAINT) put_weld_state(writer, instance);
  // Without these, Roblox gives a part studs.
  if (instance->is_part) put(writer, "\t<token name=\"TopSurface\">0</token><token name=\"BottomSurface\">0</token>\n");
}

static void flush(Writer *writer) {
  fwrite(writer->out.data, 1, writer->out.length, writer->stream);
  writer->out.length = 0;
  if (writer->export->progress && writer->total)
    writer->export->progress((double)writer->written / (double)writer->total);
}

static void put_item(Writer *writer, const Instance *instance) {
  if (!is_written(writer, instance)) return;
  bool is_hidden = writer->export->without_scripts && instance_is_a(instance, CLASS_SOURCE_CONTAINER);
  ClassId class = is_hidden ? CLASS_FOLDER : instance->class;
  put(writer, "<Item class=\"");
  put(writer, classes[class].name);
  put(writer, "\" referent=\"RBX");
  put_integer(writer, (int64_t)instance->id);
  put(writer, "\"><Properties>\n");
  put_properties(writer, instance, class);
  put(writer, "</Properties>\n");
  writer->written += !class_has(class, CLASS_FIXED);
  if (writer->out.length > FLUSH_BYTES) flush(writer);
  instance_each_child (child, instance) put_item(writer, child);
  put(writer, "</Item>\n");
}

size_t export_write(const Export *export, FILE *out) {
  Writer writer = {export, .stream = out};
  array_each (root, &export->roots) {
    map_put(&writer.roots, (*root)->id, (void *)*root);
    instance_each_within (item, *root) writer.total++;
  }
  put(&writer, "<roblox version=\"4\">\n");
  array_each (root, &export->roots) put_item(&writer, *root);
  put(&writer, "</roblox>\n");
  flush(&writer);
  bytes_free(&writer.out);
  bytes_free(&writer.attributes);
  bytes_free(&writer.tags);
  map_free(&writer.roots);
  return writer.written;
}
