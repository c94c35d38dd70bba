#include "formats/placing.h"
#include "formats/export.h"
#include "play/pointer.h"
#include "process/scheduler.h"

enum { UPLOAD_PROGRAM = 0x8, UPLOAD_MEMORY_LIMIT = 32 << 20, DOWNLOAD_INSTANCE_LIMIT = 20000 };
enum { POINTING_RANGE = 300, HALF_A_BODY = 3, STEP_AHEAD = 8 }; // studs

// The box is aligned to the world's axes.
static void bounds_of(const Instance *root, Vec3 *low, Vec3 *high) {
  *low = glms_vec3_broadcast(INFINITY), *high = glms_vec3_broadcast(-INFINITY);
  instance_each_within (item, root) {
    if (!item->is_part) continue;
    const Solid *solid = instance_solid(item);
    Vec3 reach = {0};
    for (int axis = 0; axis < 3; axis++)
      reach = glms_vec3_muladds(glms_vec3_abs(solid->frame.rotation.col[axis]), solid->size.raw[axis] / 2, reach);
    *low = glms_vec3_minv(*low, glms_vec3_sub(solid->frame.position, reach));
    *high = glms_vec3_maxv(*high, glms_vec3_add(solid->frame.position, reach));
  }
}

// Where the middle of the model's underside goes: under the pointer, or else on the ground ahead of the player.
static Vec3 landing_spot(Player *player, Vec3 size) {
  Pointer pointer = pointer_cast(player, NULL);
  Vec3 at = player->editor.position;
  if (pointer.target && glms_vec3_distance(pointer.position, at) < POINTING_RANGE) return pointer.position;
  float ahead = STEP_AHEAD + hypotf(size.x, size.z) / 2;
  return vec3_of(at.x - sinf(player->yaw) * ahead, at.y - HALF_A_BODY, at.z - cosf(player->yaw) * ahead);
}

static void shift_pose(Instance *instance, PropertyId property, Vec3 shift) {
  Value pose = instance_property(instance, property);
  if (pose.type == VALUE_NIL) return;
  pose.frame.position = glms_vec3_add(pose.frame.position, shift);
  if (value_is_finite(&pose)) world_set_property(instance, property, pose);
}

static void bring_to(Player *player, Instance *holder) {
  Vec3 low, high;
  bounds_of(holder, &low, &high);
  Vec3 spot = landing_spot(player, glms_vec3_sub(high, low)), centre = glms_vec3_center(low, high);
  // The model moves sideways by whole studs, so that what was on the grid stays on it.
  Vec3 shift = vec3_of(roundf(spot.x - centre.x), spot.y - low.y, roundf(spot.z - centre.z));
  instance_each_within (item, holder) {
    if (item->is_part) shift_pose(item, PROP_CFRAME, shift);
    if (item->class == CLASS_MODEL) shift_pose(item, PROP_WORLD_PIVOT, shift);
  }
}

static bool submit(Player *player, Instance *holder, MakerId maker, Refusal *refusal) {
  Draft draft = {0};
  instance_each_within (item, holder) item->transient = true;
  instance_each_child (root, holder) draft_set(&draft, root, field_of(PROP_PARENT), value_instance(CLASS_WORKSPACE));
  Request request = {&player->editor,           &draft,         UPLOAD_PROGRAM,
                     &(Rights){.create = true}, .maker = maker, .now = scheduler_now()};
  bool placed = ladder_submit(&request, refusal);
  draft_clear(&draft);
  return placed;
}

static bool has_parts(const Instance *holder, Problem *problem) {
  instance_each_within (item, holder)
    if (item->is_part) return true;
  return fail(problem, "it holds no parts");
}

// If the file is a place, the player gets only its workspace.
static void count_placed(Import *import) {
  import->instances = import->parts = 0;
  instance_each_within (item, import->holders[0]) {
    import->instances += item != import->holders[0];
    import->parts += item->is_part;
  }
}

bool placing_upload(Player *player, Reader file, Import *import, Refusal *refusal) {
  bool may_build = instance_is_on(player->instance, PROP_TOOLS_ENABLED);
  refusal_begin(refusal, UPLOAD_PROGRAM, may_build ? RUNG_SENSE : RUNG_ALLOWED);
  if (!may_build) return fail(&refusal->problem, "your tools are switched off");
  Actor uploader = {0}; // The ladder knows a request's own instances by their maker.
  actor_register(&uploader);
  const Actor *before = actor_switch(&uploader);
  bool read =
      import_read(file, &(ImportOptions){UPLOAD_MEMORY_LIMIT, .buildable_only = true}, import, &refusal->problem) &&
      has_parts(import->holders[0], &refusal->problem);
  actor_switch(before);
  if (read) count_placed(import);
  if (read) bring_to(player, import->holders[0]);
  bool placed = read && submit(player, import->holders[0], uploader.maker, refusal);
  actor_unregister(&uploader);
  return placed;
}

static bool is_under_any(const Map *selected, const Instance *instance) {
  for (instance = instance->parent; instance; instance = instance->parent)
    if (map_get(selected, instance->id)) return true;
  return false;
}

// Returns how many instances the roots hold, as far as the limit.
static size_t list_roots(const Player *player, Export *export) {
  Map selected = {0};
  size_t count = 0;
  array_each (id, &player->selection) map_put(&selected, *id, id);
  array_each (id, &player->selection) {
    const Instance *root = world_find(*id);
    if (!root || root->zone != ZONE_WORKSPACE || is_under_any(&selected, root)) continue;
    array_push(&export->roots, root);
    for (const Instance *item = root; item && count <= DOWNLOAD_INSTANCE_LIMIT; item = instance_next(item, root))
      count++;
  }
  map_free(&selected);
  return count;
}

bool placing_download(const Player *player, Bytes *file, Problem *problem) {
  Export export = {.without_scripts = true};
  size_t count = list_roots(player, &export), length = 0;
  char *text = NULL;
  FILE *out = count && count <= DOWNLOAD_INSTANCE_LIMIT ? open_memstream(&text, &length) : NULL;
  if (out) {
    export_write(&export, out);
    fclose(out);
  }
  bytes_put(file, text, length);
  free(text);
  array_free(&export.roots);
  if (!count) return fail(problem, "Select something to download first.");
  return length || fail(problem, "A download can hold at most %d instances.", DOWNLOAD_INSTANCE_LIMIT);
}
