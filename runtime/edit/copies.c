#include "edit/copies.h"
#include "edit/attachments.h"
#include "edit/sense.h"

typedef Array(Field) Fields;

static void list_if_refused(Field field, const Value *value, void *refused) {
  Problem problem;
  if (!sense_allows_value(field, value, &problem) && !property_reshapes(field.property))
    array_push((Fields *)refused, field);
}

static Fields refused_fields(const Instance *instance) {
  Fields refused = {0};
  if (instance->extras) instance_each_field(instance, list_if_refused, &refused);
  return refused;
}

static void clear_refused_values(Instance *instance) {
  Fields refused = refused_fields(instance);
  array_each (field, &refused) world_set(instance, *field, field->name ? NIL : property_default(field->property));
  array_free(&refused);
}

// Its meshes are drawn as large as before.
static void resize(Instance *part, Vec3 size) {
  Vec3 shrinking = glms_vec3_div(instance_solid(part)->size, size);
  instance_each_child (mesh, part) {
    if (!instance_is_a(mesh, CLASS_MESH)) continue;
    Vec3 scale = instance_property(mesh, PROP_MESH_SCALE).vector;
    world_set_property(mesh, PROP_MESH_SCALE, value_vector(glms_vec3_mul(scale, shrinking)));
  }
  world_set_property(part, PROP_SIZE, value_vector(size));
}

static void fit_part(const Request *request, Instance *part) {
  if (instance_is_on(part, PROP_LOCKED)) world_set_property(part, PROP_LOCKED, value_boolean(false));
  Vec3 size = instance_solid(part)->size, least = glms_vec3_broadcast((float)edit_limits.smallest_side);
  if (!request_is_admins(request) && glms_vec3_min(size) < least.x) resize(part, glms_vec3_maxv(size, least));
}

// Committing it would join the copy to the original's neighbour.
static bool reaches_outside(const Instance *joint) {
  for (int i = 0; i < 2; i++) {
    PropertyId property = joint_end_property(joint->class, i);
    Value named = property && property != PROP_PARENT ? instance_property(joint, property) : NIL;
    const Instance *end = named.type == VALUE_INSTANCE ? world_find(named.id) : NULL;
    if (named.type == VALUE_INSTANCE && (!end || end->destroyed || instance_in_game(end))) return true;
  }
  return false;
}

static bool can_be_created(const Request *request, const Instance *instance) {
  return ladder_may_create_class(instance->class, request_is_admins(request)) &&
         (request_is_admins(request) || attachments_is_near(instance, NULL, &(Problem){0}));
}

void copies_fit(const Request *request, Instance *root) {
  for (Instance *item = root, *next; item; item = next) {
    if (item != root && (!can_be_created(request, item) || reaches_outside(item))) {
      next = instance_after(item, root);
      world_destroy(item);
      continue;
    }
    clear_refused_values(item);
    if (item->is_part) fit_part(request, item);
    next = instance_next(item, root);
  }
}

void copies_fit_clone(const Request *request, const Instance *original, Instance *copy) {
  if (original->zone == ZONE_WORKSPACE && instance_living_body(original) != original) copies_fit(request, copy);
}

bool copies_keep_all(const Request *request, const Instance *original) {
  for (const Instance *item = original; item; item = instance_next(item, original)) {
    if (item->local) continue;
    Fields refused = refused_fields(item);
    bool is_kept = !refused.count && instance_is_on(item, PROP_ARCHIVABLE) && can_be_created(request, item);
    array_free(&refused);
    if (!is_kept) return false;
  }
  return true;
}
