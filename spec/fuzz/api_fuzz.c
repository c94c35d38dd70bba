// Random calls of the Lua API, with wrong types and stale instances, from a tool and from a service at once.
// Nothing may crash, and the tree and the index must stay sound.
#include "api/api.h"
#include "api/objects.h"
#include "api/types.h"
#include "base/log.h"
#include "cli/native.h"
#include "edit/undo.h"
#include "index/walker.h"
#include "pack/pack.h"
#include "play/player.h"
#include "play/session.h"
#include "process/manager.h"
#include "process/scheduler.h"
#include "world/people.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static Bytes member_names; // "Part.Size Part.Name ... Vector3.Dot ..."

static void list_member(const char *owner, const char *name) {
  char *entry = must_format("%s.%s ", owner, name);
  bytes_put(&member_names, entry, strlen(entry));
  free(entry);
}

static void list_rows(const char *owner, const ApiType *type) {
  const ApiMember *lists[] = {type->methods, type->getters, type->setters};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    for (const ApiMember *member = lists[i]; member && member->name; member++) list_member(owner, member->name);
}

static void list_type(const ApiType *type) {
  ClassId base = class_named(type->name);
  if (!base) list_rows(type->name, type);
  for (ClassId class = 1; base && class < CLASS_LIMIT; class ++)
    if (classes[class].name && class_is_a(class, base)) list_rows(classes[class].name, type);
}

static void list_members(void) {
  for (const ApiType *const *const *group = api_groups; *group; group++)
    for (const ApiType *const *type = *group; *type; type++) list_type(*type);
  for (const ApiType *const *type = api_file_types; *type; type++) list_type(*type);
  for (ClassId class = 1; class < CLASS_LIMIT; class ++) {
    for (PropertyId id = 1; id < PROP_LIMIT && classes[class].name; id++)
      if (properties[id].name && class_is_a(class, properties[id].class))
        list_member(classes[class].name, properties[id].name);
    for (EventId id = 0; id < EVENT_COUNT && classes[class].name; id++)
      if (events[id].name && class_is_a(class, events[id].class)) list_member(classes[class].name, events[id].name);
  }
}

static void ignore_notice(Player *player, const Notice *notice) {
  (void)player;
  (void)notice;
}
static void ignore_line(const char *line) { (void)line; }

static void open_once(void) {
  static HostOptions options;
  Problem problem;
  if (options.packs.count) return;
  log_sink = ignore_line;
  array_push(&options.packs, "spec/fuzz/monkey");
  if (!native_open(&options, &problem)) abort();
  list_members();
}

static void set_text(const char *attribute, const void *bytes, size_t length) {
  Field field = field_named(FIELD_ATTRIBUTE, value_string(attribute).text);
  world_set(world_service(CLASS_WORKSPACE), field, value_bytes(bytes, length));
}

static void check_the_world(void) {
  size_t parts = 0;
  instance_each_within (item, world_service(CLASS_DATA_MODEL)) {
    if (item->parent && (item->depth != item->parent->depth + 1 || !instance_in_game(item))) abort();
    if (item->is_part &&
        (!cframe_is_finite(&instance_solid(item)->frame) || !vec3_is_finite(instance_solid(item)->size)))
      abort();
    parts += item->is_part && item->zone == ZONE_WORKSPACE && item->class != CLASS_BODY_PART;
  }
  index_settle();
  if (index_infos[ROOT].entries != parts) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  Problem problem;
  open_once();
  host_reset();
  Player *ana = player_join(people_add("Ana", &problem), false, ignore_notice, NULL);
  UserId id = ana->editor.id;
  Instance *open = world_create(CLASS_PART);
  world_set_property(open, PROP_NAME, value_string("Open"));
  world_set_parent(open, world_service(CLASS_WORKSPACE));
  set_text("Members", member_names.data, member_names.length);
  set_text("Input", length ? (const void *)bytes : "", length);
  host_tick(TICK_SECONDS);
  manager_start(pack_find_program("Monkey"), &ana->editor, &problem);
  if (length && bytes[0] % 2) manager_start(pack_find_program("MonkeyService"), NULL, &problem);
  for (size_t tick = 0; tick < 4 + length / 32; tick++) host_tick(scheduler_now() + 0.1);
  if ((ana = player_find(id))) undo_step_back(&ana->editor, scheduler_now(), &(Refusal){0});
  check_the_world();
  return 0;
}
