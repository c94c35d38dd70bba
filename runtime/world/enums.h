// The enums of the API, with Roblox's names and numbers.
#pragma once
#include <stddef.h>
#include <stdint.h>

// Worlds store these numbers: add new ones at the end.
typedef enum {
  ENUM_NORMAL_ID,
  ENUM_AXIS,
  ENUM_PART_TYPE,
  ENUM_MATERIAL,
  ENUM_ROTATION_ORDER,
  ENUM_RAYCAST_FILTER_TYPE,
  ENUM_KEY_CODE,
  ENUM_USER_INPUT_TYPE,
  ENUM_USER_INPUT_STATE,
  ENUM_EASING_STYLE,
  ENUM_EASING_DIRECTION,
  ENUM_PLAYBACK_STATE,
  ENUM_HANDLES_STYLE,
  ENUM_CLOCK_MODE, // RealTime 0, Synchronous 1
  ENUM_MESH_TYPE,
  ENUM_STYLE,
  ENUM_SORT_ORDER,
  ENUM_Z_INDEX_BEHAVIOR,
  ENUM_SIZING_MODE,
  ENUM_SURFACE_TYPE,
  ENUM_FONT,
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
