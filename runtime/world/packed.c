//   sequence  its Keypoints, as they are in memory
//   font      a byte for the weight in hundreds, a byte for the style, then the family
#include "world/packed.h"
#include "base/memory.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *sequence_flaw(const Sequence *sequence) {
  const Keypoint *points = sequence->keypoints;
  if (sequence->count < 2 || sequence->count > KEYPOINT_LIMIT) return "needs 2 to 20 keypoints";
  for (int i = 0; i < sequence->count; i++) {
    if (i > 0 && !(points[i].time >= points[i - 1].time)) return "must have its keypoints in order of time";
    for (int part = 0; part < 3; part++)
      if (!isfinite(points[i].parts[part])) return "cannot hold NaN or infinity";
  }
  if (!(fabsf(points[0].time) < 1e-4F)) return "must start at time 0";
  return fabsf(points[sequence->count - 1].time - 1) < 1e-4F ? NULL : "must end at time 1";
}

static Value pack(ValueType type, const void *bytes, size_t length) {
  return (Value){type, .text = value_bytes(bytes, length).text};
}

Value value_sequence(ValueType type, const Sequence *sequence) {
  return sequence_flaw(sequence) ? NIL : pack(type, sequence->keypoints, (size_t)sequence->count * sizeof(Keypoint));
}

Value value_sequence_parse(ValueType type, const char *numbers) {
  int stride = type == VALUE_COLOR_SEQUENCE ? 5 : 3, read = 0;
  Sequence sequence = {0};
  for (char *end;; numbers = end, read++) {
    float number = strtof(numbers, &end);
    int place = read % stride;
    if (end == numbers) break;
    if (place == 0 && ++sequence.count > KEYPOINT_LIMIT) return NIL;
    if (place == 0) sequence.keypoints[read / stride].time = number;
    if (place > 0 && place <= 3) sequence.keypoints[read / stride].parts[place - 1] = number;
  }
  return read % stride ? NIL : value_sequence(type, &sequence);
}

Sequence sequence_of(const Value *value) {
  Sequence sequence = {.count = (int)(value->text->length / sizeof(Keypoint))};
  if (value->text->length <= sizeof sequence.keypoints)
    memcpy(sequence.keypoints, value->text->bytes, value->text->length);
  return sequence;
}

static bool font_is_valid(Font font) {
  return enum_item_valued(ENUM_FONT_WEIGHT, font.weight) && enum_item_valued(ENUM_FONT_STYLE, font.style) &&
         strlen(font.family) <= FONT_FAMILY_LIMIT;
}

Value value_font(Font font) {
  if (!font_is_valid(font)) return NIL;
  char bytes[FONT_FAMILY_LIMIT + 3];
  int length = snprintf(bytes, sizeof bytes, "%c%c%s", font.weight / 100, font.style, font.family);
  return pack(VALUE_FONT, bytes, (size_t)length);
}

Font font_of(const Value *value) {
  const char *bytes = value->text->bytes;
  return (Font){bytes[0] * 100, bytes[1], bytes + 2};
}

// An item is matched by the start of its name. Any other is named after its family.
static const struct {
  const char *item, *family;
} families[] = {
    {"Legacy", "LegacyArial"},      {"Arial", "Arial"},      {"SourceSans", "SourceSansPro"},
    {"Bodoni", "AccanthisADFStd"},  {"Garamond", "Guru"},    {"Cartoon", "ComicNeueAngular"},
    {"Code", "Inconsolata"},        {"SciFi", "Zekton"},     {"Highway", "HighwayGothic"},
    {"Arcade", "PressStart2P"},     {"Arimo", "Arimo"},      {"Antique", "RomanAntique"},
    {"BuilderSans", "BuilderSans"}, {"Gotham", "GothamSSm"}, {"Fantasy", "Balthazar"},
};

// The rest of its name gives the weight.
static const EnumItem weights[] = {{"Light", 300}, {"Medium", 500},    {"Semibold", 600},
                                   {"Bold", 700},  {"ExtraBold", 800}, {"Black", 900}};

Font font_of_enum(int item) {
  static char path[80];
  const char *name = enum_item_valued(ENUM_FONT, item)->name, *family = name, *rest = "";
  for (size_t i = 0; i < COUNT_OF(families); i++) {
    if (strncmp(name, families[i].item, strlen(families[i].item)) != 0) continue;
    family = families[i].family;
    rest = name + strlen(families[i].item);
  }
  snprintf(path, sizeof path, "rbxasset://fonts/families/%s.json", family);
  Font font = {400, strcmp(rest, "Italic") == 0, path};
  for (size_t i = 0; i < COUNT_OF(weights); i++)
    if (strcmp(rest, weights[i].name) == 0) font.weight = weights[i].value;
  return font;
}

int font_to_enum(Font font) {
  const EnumType *type = &enum_types[ENUM_FONT];
  for (const EnumItem *item = type->items; item < type->items + type->count; item++) {
    Font face = font_of_enum(item->value);
    if (face.weight == font.weight && face.style == font.style && strcmp(face.family, font.family) == 0)
      return item->value;
  }
  return UNKNOWN_FONT;
}

bool packed_is_valid(const Value *value) {
  size_t length = value->text->length;
  if (value->type == VALUE_FONT)
    return length >= 2 && strlen(value->text->bytes + 2) == length - 2 && font_is_valid(font_of(value));
  Sequence sequence = sequence_of(value);
  return length % sizeof(Keypoint) == 0 && !sequence_flaw(&sequence);
}
