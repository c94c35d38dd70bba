#include "cli/spec/testez/starter.h"
#include "cli/spec/testez/find.h"

bool starter_is_in(const char *code) {
  return strstr(code, "TestBootstrap") || (strcasestr(code, "TestEZ") && strstr(code, ".run("));
}

Instance *starters_disable(void) {
  Instance *first = NULL;
  instance_each_within (item, world_service(CLASS_DATA_MODEL)) {
    if (!instance_is_a(item, CLASS_BASE_SCRIPT) || !instance_is_on(item, PROP_SCRIPT_ENABLED)) continue;
    if (!starter_is_in(instance_property(item, PROP_SOURCE).text->bytes)) continue;
    world_set_property(item, PROP_SCRIPT_ENABLED, value_boolean(false));
    const char *path = strchr(instance_property(item, PROP_SCRIPT_FILE).text->bytes, '/');
    if (path && testez_is_foreign(NULL, path + 1)) continue;
    if (!first || (first->class != CLASS_SCRIPT && item->class == CLASS_SCRIPT)) first = item;
  }
  return first;
}
