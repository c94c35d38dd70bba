#include "base/assets.h"
#include <stdlib.h>
#include <string.h>

static int compare_to_name(const void *name, const void *asset) { return strcmp(name, ((const Asset *)asset)->name); }

const Asset *asset_find(const char *name) {
  return bsearch(name, assets, asset_count, sizeof *assets, compare_to_name);
}
