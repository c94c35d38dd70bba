// Plain data: what properties hold, signals carry, and packs pass to each other.
// A Value in a parameter or a result is borrowed. Whoever keeps one retains it.
#pragma once
#include "base/text.h"
#include "math/cframe.h"
#include "world/enums.h"

// An instance's serial number. It only grows, is saved, and comes back when a delete is undone. 0 is none.
typedef uint64_t Id;

// Worlds store these numbers, so a new type goes at the end, with a member in Value and a row in `value_types`. The
// store, undo and the wire then carry it, if it is made of floats, is a set of bits or is packed.
typedef enum {
  VALUE_NIL,
  VALUE_BOOLEAN,
  VALUE_INTEGER,
  VALUE_NUMBER,
  VALUE_TEXT,
  VALUE_VECTOR3,
  VALUE_CFRAME,
  VALUE_COLOR3,
  VALUE_VECTOR2,
  VALUE_ENUM,
  VALUE_INSTANCE, // a weak reference
  VALUE_FACES,    // `integer` has bit n set for NormalId n
  VALUE_AXES,     // likewise for Axis
  VALUE_TABLE,    // only in signals and messages, never in the world
  VALUE_BRICK_COLOR,
  VALUE_UDIM,            // `floats` has the scale and the offset
  VALUE_UDIM2,           // those of X, then those of Y
  VALUE_RECT,            // the least X and Y, then the greatest
  VALUE_NUMBER_RANGE,    // the least and the greatest
  VALUE_NUMBER_KEYPOINT, // the time, the value and the envelope
  VALUE_COLOR_KEYPOINT,  // the time, red, green and blue
  VALUE_NUMBER_SEQUENCE, // these three are packed: see packed.h
  VALUE_COLOR_SEQUENCE,
  VALUE_FONT,
  VALUE_BUFFER, // `text` has its bytes. It and the next are only in the messages of remotes
  VALUE_RAY,
  VALUE_MATTER, // a PhysicalProperties: see matter.h
  VALUE_TYPE_COUNT
} ValueType;

typedef struct {
  const char *name;    // as `typeof` spells it
  uint8_t size;        // of the member of Value that it uses
  uint8_t floats;      // how many that member is made of, if it holds nothing else
  bool is_set_of_bits; // it uses `integer`
} ValueTypeInfo;

extern const ValueTypeInfo value_types[VALUE_TYPE_COUNT];

typedef struct Table Table;

typedef struct {
  ValueType type;
  union {
    bool boolean;
    int64_t integer;
    double number;
    Text *text;
    Vec3 vector;
    CFrame frame;
    Color3 color;
    Vec2 vector2;
    Vec3 ray[2]; // the origin and the direction
    float floats[5];
    float brick; // a BrickColor's number
    struct {
      uint16_t type, value;
    } item;
    Id id;
    Table *table;
  };
} Value;

// `items` holds `length` list elements, then `pairs` times a key and its value. The table owns them.
struct Table {
  uint32_t references, length, pairs;
  Value items[];
};

#define NIL ((Value){.type = VALUE_NIL})
static inline Value value_boolean(bool b) { return (Value){VALUE_BOOLEAN, .boolean = b}; }
static inline Value value_integer(int64_t n) { return (Value){VALUE_INTEGER, .integer = n}; }
static inline Value value_number(double n) { return (Value){VALUE_NUMBER, .number = n}; }
static inline Value value_text(Text *text) { return (Value){VALUE_TEXT, .text = text}; }
static inline Value value_vector(Vec3 v) { return (Value){VALUE_VECTOR3, .vector = v}; }
static inline Value value_frame(CFrame frame) { return (Value){VALUE_CFRAME, .frame = frame}; }
static inline Value value_color(Color3 color) { return (Value){VALUE_COLOR3, .color = color}; }
static inline Value value_enum(EnumId type, int value) { return (Value){VALUE_ENUM, .item = {type, (uint16_t)value}}; }
static inline Value value_instance(Id id) { return id ? (Value){VALUE_INSTANCE, .id = id} : NIL; }

static inline bool value_is_packed(const Value *value) {
  return value->type >= VALUE_NUMBER_SEQUENCE && value->type <= VALUE_FONT;
}
// Whether it uses the member `text`.
static inline bool value_has_text(const Value *value) {
  return value->type == VALUE_TEXT || value->type == VALUE_BUFFER || value_is_packed(value);
}
// Whether the world can hold a value of that type.
static inline bool value_type_is_storable(unsigned type) {
  return type < VALUE_TYPE_COUNT && type != VALUE_TABLE && type != VALUE_BUFFER && type != VALUE_RAY;
}

// New values that nobody needs to release, so that a Lua error cannot leak them. They last until the next
// value_drop_temporaries, which comes whenever Lua code runs and at the end of each tick.
Value value_string(const char *string);
Value value_bytes(const char *bytes, size_t length);
// The same value, kept until then.
Value value_lend(Value value);
// Full of nils: fill it with `table->items[i] = value_retain(item)`.
Value value_table(uint32_t length, uint32_t pairs);
void value_drop_temporaries(void);
// For a loop that makes many: drops only those made since the mark.
size_t value_mark_temporaries(void);
void value_drop_temporaries_since(size_t mark);

static inline Value value_retain(Value value) {
  if (value_has_text(&value)) text_retain(value.text);
  if (value.type == VALUE_TABLE) value.table->references++;
  return value;
}

void value_free_table(Table *table);

static inline void value_release(Value value) {
  if (value_has_text(&value)) text_release(value.text);
  if (value.type == VALUE_TABLE && --value.table->references == 0) value_free_table(value.table);
}

// Bit for bit: NaN equals itself, and 0 differs from -0.
bool value_equal(const Value *a, const Value *b);
bool value_is_finite(const Value *value);
static inline const char *value_type_name(ValueType type) { return value_types[type].name; }
