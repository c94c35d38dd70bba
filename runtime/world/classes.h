// The class table (classes.def) as C data.
#pragma once
#include "base/problem.h"
#include "world/value.h"

// No side of a part is outside these, in studs.
#define SHORTEST_PART_SIDE 0.001
#define LONGEST_PART_SIDE 2048

typedef enum {
  CLASS_NONE,
#define CLASS(code, id, ...) CLASS_##id = (code),
#define PROPERTY(...)
#define EVENT(...)
#include "world/classes.def"
} ClassId;

typedef enum {
  PROP_NONE,
#define CLASS(...)
#define PROPERTY(code, id, ...) PROP_##id = (code),
#define EVENT(...)
#include "world/classes.def"
} PropertyId;

// A union is as large as its largest member, so each of these is one more than the highest code.
typedef union {
#define CLASS(code, id, ...) char up_to_##id[(code) + 1];
#define PROPERTY(...)
#define EVENT(...)
#include "world/classes.def"
} ClassCodes;

typedef union {
#define CLASS(...)
#define PROPERTY(code, id, ...) char up_to_##id[(code) + 1];
#define EVENT(...)
#include "world/classes.def"
} PropertyCodes;

#define CLASS_LIMIT ((ClassId)sizeof(ClassCodes))
#define PROP_LIMIT ((PropertyId)sizeof(PropertyCodes))

typedef enum {
#define CLASS(...)
#define PROPERTY(...)
#define EVENT(id, ...) EVENT_##id,
#include "world/classes.def"
  EVENT_COUNT
} EventId;

enum {
  CLASS_CREATABLE = 1,                   // Instance.new makes it
  CLASS_BUILDABLE = CLASS_CREATABLE | 2, // and a tool's request may create it
  CLASS_FIXED = 4,                       // one per world, whose Id is its class code; never moved or destroyed
  CLASS_INTERNAL = 8,                    // out of every script's sight
  CLASS_INERT = CLASS_CREATABLE | 16, // it is only kept for Roblox's scripts, so of Roblox's files only a place has it
  CLASS_FAR_REACHING = CLASS_CREATABLE | 32, // it can show far from its part, so only an admin's request may create it
};

enum {
  PROPERTY_READ_ONLY = 1,  // for scripts
  PROPERTY_INTERNAL = 2,   // out of every script's sight
  PROPERTY_SECRET = 4,     // out of sight of tools
  PROPERTY_OPTIONAL = 8,   // nil until set
  PROPERTY_UNLISTED = 16,  // instance_each_field leaves it out
  PROPERTY_UNSAVED = 32,   // the store leaves it out
  PROPERTY_REVERTS = 64,   // a service's change to it ends with the service
  PROPERTY_LAID_OUT = 128, // it is not stored: play/gui/gui.h works it out
  PROPERTY_INERT = 256,    // it is only kept for Roblox's scripts, and ReflectionService leaves it out
};

// Unused codes have a NULL name, in this table and the next.
typedef struct {
  const char *name, *doc;
  ClassId base;
  unsigned flags;
} Class;

typedef struct {
  const char *name, *doc;
  ClassId class;
  ValueType type;
  unsigned flags;
  Value initial;            // read it through property_default. For an enum, `item.type` says which
  const char *initial_text; // the default of a TEXT; of a sequence, as for value_sequence_parse; a FONT's family
  double least, most;       // if `most` is set: the range of a number or of a vector's parts; a text's characters
  ClassId refers_to;        // what an INSTANCE property must point at, if not just any
  PropertyId view_of;       // set if it has no storage, and reads and writes a part of that property
  const char *file_name;    // its name in Roblox files, where that differs
} Property;

typedef struct {
  const char *name, *parameters, *doc;
  ClassId class;
} Event;

extern const Class classes[CLASS_LIMIT];
extern const Property properties[PROP_LIMIT];
extern const Event events[EVENT_COUNT];

static inline bool class_is_a(ClassId class, ClassId base) {
  while (class && class != base) class = classes[class].base;
  return class != CLASS_NONE;
}
static inline bool class_has(ClassId class, unsigned flags) { return (classes[class].flags & flags) == flags; }
// Whether the property helps to decide which space a part fills.
static inline bool property_reshapes(PropertyId id) { return id == PROP_CFRAME || id == PROP_SIZE || id == PROP_SHAPE; }

// CLASS_NONE or PROP_NONE if there is none. Inherited properties count; internal ones do not.
ClassId class_named(const char *name);
PropertyId property_named(ClassId class, const char *name);
// Fails, suggesting the nearest name.
bool property_explain_unknown(ClassId class, const char *name, Problem *problem);

// Name's default is not this but the name of the instance's class.
Value property_default(PropertyId property);

// Turns a value into the property's type where Roblox does (1 into 1.0, "Wood" into the enum item), or fails.
bool property_convert(PropertyId property, Value *value, Problem *problem);
// As value_is_finite, but a range whose `most` is infinity may be that. `property` may be PROP_NONE.
bool property_is_in_reach(PropertyId property, const Value *value);
// Fails on a converted value that no instance can hold: a pose or size that is not finite, a text that is too long.
bool property_check(PropertyId property, const Value *value, Problem *problem);
// What is stored when a converted value is assigned: clamped, quantised or squared. Idempotent.
void property_normalize(PropertyId property, Value *value);

// For a property with `view_of`: reads it out of, and writes it into, the value of the property behind it.
Value property_view(PropertyId view, const Value *whole);
Value property_merge(PropertyId view, const Value *whole, const Value *part);
