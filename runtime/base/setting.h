// A number that the operator can change in a world's settings file. Each module lists its own in an array that ends
// with a NULL name; a variable's initial value is the default.
#pragma once
#include <string.h>

typedef struct {
  const char *name;
  double *value;
  double least, most;
  const char *doc;
} Setting;

// Returns NULL if the list has no setting of that name.
static inline const Setting *setting_named(const Setting *list, const char *name) {
  while (list->name && strcmp(list->name, name) != 0) list++;
  return list->name ? list : NULL;
}
