// The bytes are a version and a count, and then for each group: its number, the size of a mask, its mask, the length of
// its name, and its name.
#include "world/collision_groups.h"
#include "base/bytes.h"
#include "world/world.h"

enum { VERSION = 1 };

static CollisionGroups known;
static Text *known_from;

static void read_group(Reader *in) {
  uint8_t group = reader_byte(in), mask_size = reader_byte(in);
  const uint8_t *mask = reader_take(in, sizeof(uint32_t));
  uint8_t length = reader_byte(in);
  const uint8_t *name = reader_take(in, length);
  if (in->failed || group >= COLLISION_GROUP_LIMIT || mask_size != sizeof(uint32_t) || length > GROUP_NAME_LIMIT)
    return;
  memcpy(&known.masks[group], mask, sizeof(uint32_t));
  if (group != DEFAULT_GROUP) memcpy(known.names[group], name, length);
}

const CollisionGroups *collision_groups(void) {
  Text *data = instance_property(world_service(CLASS_WORKSPACE), PROP_COLLISION_GROUPS).text;
  if (data == known_from) return &known;
  text_release(known_from);
  known_from = text_retain(data);
  memset(known.names, 0, sizeof known.names);
  memset(known.masks, 0xFF, sizeof known.masks);
  strcpy(known.names[DEFAULT_GROUP], "Default");
  Reader in = reader_of(data->bytes, data->length);
  for (int left = reader_byte(&in) == VERSION ? reader_byte(&in) : 0; left > 0; left--) read_group(&in);
  return &known;
}

Value collision_groups_value(const CollisionGroups *groups) {
  Bytes out = {0};
  bytes_put(&out, (uint8_t[]){VERSION, 0}, 2);
  for (int group = 0; group < COLLISION_GROUP_LIMIT; group++) {
    size_t length = strlen(groups->names[group]);
    if (!length) continue;
    out.data[1]++;
    bytes_put(&out, (uint8_t[]){(uint8_t)group, sizeof(uint32_t)}, 2);
    bytes_put(&out, &groups->masks[group], sizeof(uint32_t));
    bytes_put_byte(&out, (uint8_t)length);
    bytes_put(&out, groups->names[group], length);
  }
  Value value = value_bytes((const char *)out.data, out.length);
  bytes_free(&out);
  return value;
}

int collision_group_named(const char *name) {
  const CollisionGroups *groups = collision_groups();
  for (int group = 0; group < COLLISION_GROUP_LIMIT && *name; group++)
    if (strcmp(groups->names[group], name) == 0) return group;
  return NO_GROUP;
}

int collision_group_of(const Instance *part) {
  int group = part ? collision_group_named(instance_property(part, PROP_COLLISION_GROUP).text->bytes) : NO_GROUP;
  return group == NO_GROUP ? DEFAULT_GROUP : group;
}

bool collision_groups_collide(int a, int b) {
  const uint32_t *masks = collision_groups()->masks;
  return masks[a] >> b & masks[b] >> a & 1;
}

bool collision_groups_meet(const Instance *a, const Instance *b) {
  return collision_groups_collide(collision_group_of(a), collision_group_of(b));
}

void collision_groups_close(void) {
  text_release(known_from);
  known_from = NULL;
}
