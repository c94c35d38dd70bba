// The table of enums (enums.def) as C data.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef enum {
#define ENUM(id, ...) ENUM_##id,
#include "world/enums.def"
#undef ENUM
  ENUM_COUNT
} EnumId;

typedef struct {
  const char *name;
  uint16_t value;
} EnumItem;

typedef struct {
  const char *name;
  const EnumItem *items;
  size_t count;
} EnumType;

extern const EnumType enum_types[ENUM_COUNT];

// NULL if there is none.
const EnumItem *enum_item_named(EnumId type, const char *name);
const EnumItem *enum_item_valued(EnumId type, int64_t value);
