#include "world/enums.h"
#include "base/memory.h"
#include <string.h>

#define ENUM(id, name, ...) static const EnumItem items_of_##id[] = {__VA_ARGS__};
#include "world/enums.def"
#undef ENUM

const EnumType enum_types[ENUM_COUNT] = {
#define ENUM(id, name, ...) {name, items_of_##id, COUNT_OF(items_of_##id)},
#include "world/enums.def"
#undef ENUM
};

// Names that Roblox has replaced, and that its older scripts still use.
static const struct {
  EnumId type;
  const char *name;
  uint16_t value;
} former_names[] = {{ENUM_KEY_CODE, "Unknown", 0},
                    {ENUM_RAYCAST_FILTER_TYPE, "Blacklist", 0},
                    {ENUM_RAYCAST_FILTER_TYPE, "Whitelist", 1}};

const EnumItem *enum_item_named(EnumId type, const char *name) {
  const EnumType *list = &enum_types[type];
  for (size_t i = 0; i < list->count; i++)
    if (strcmp(list->items[i].name, name) == 0) return &list->items[i];
  for (size_t i = 0; i < COUNT_OF(former_names); i++)
    if (former_names[i].type == type && strcmp(former_names[i].name, name) == 0)
      return enum_item_valued(type, former_names[i].value);
  return NULL;
}

const EnumItem *enum_item_valued(EnumId type, int64_t value) {
  const EnumType *list = &enum_types[type];
  for (size_t i = 0; i < list->count; i++)
    if (list->items[i].value == value) return &list->items[i];
  return NULL;
}
