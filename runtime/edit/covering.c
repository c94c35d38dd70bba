#include "edit/covering.h"
#include "edit/extent.h"
#include "edit/layers.h"
#include "world/people.h"

#define TOUCHING_STUDS 0.02F // what reaches no further into a block only touches it
#define STRAYING_STUDS 1.0F  // a mesh that stays this near to its part's box counts as the part

enum { OVERLAPS_PER_COMMIT = 1000000 };

typedef struct {
  const Request *request;
  Problem *problem;
  long overlaps_left;
  bool passes;
  Solid drawn, drawn_before;
  bool strayed_before;
} Check;

static bool strays(const Solid *drawn, const Solid *part) {
  Solid seen = {cframe_to_object(&part->frame, &drawn->frame), drawn->size, drawn->shape};
  Vec3 reach = glms_vec3_add(glms_vec3_abs(seen.frame.position), solid_world_reach(&seen));
  return glms_vec3_max(glms_vec3_sub(reach, solid_half_size(part))) > STRAYING_STUDS;
}

static bool is_closed_to(const Instance *block, UserId player) {
  return block->owner > 0 && block->owner != player && instance_is_on(block, PROP_PROTECTED) &&
         !people_trusts(block->owner, player);
}

// A mesh may stay over a block that was built into it.
static bool comes_over(const Check *check, const Solid *block) {
  return solid_overlaps(&check->drawn, block, TOUCHING_STUDS) &&
         !(check->strayed_before && solid_overlaps(&check->drawn_before, block, TOUCHING_STUDS));
}

static bool spares(const IndexEntry *entry, void *context) {
  Check *check = context;
  const Instance *block = instance_of_entry(entry);
  if (--check->overlaps_left < 0)
    check->passes = fail(check->problem, "Those meshes overlap too many parts. Take fewer at once");
  else if (is_closed_to(block, check->request->editor->id) && layers_is_visible(block) &&
           comes_over(check, &entry->solid))
    check->passes = fail(check->problem, "A mesh would be drawn over a block of %s's", people_name_of(block->owner));
  return check->passes;
}

static void check_mesh(Check *check, const Instance *mesh) {
  const Draft *draft = check->request->draft;
  const Instance *part = extent_bearer(draft, mesh);
  if (!part) return;
  Solid solid = extent_of_part(draft, part);
  check->drawn = extent_of_mesh(draft, mesh, part);
  if (!strays(&check->drawn, &solid)) return;
  check->drawn_before = extent_of_mesh(NULL, mesh, part);
  check->strayed_before =
      instance_in_game(mesh) && mesh->parent == part && strays(&check->drawn_before, instance_solid(part));
  index_overlap_box(&check->drawn.frame, check->drawn.size, spares, check);
}

bool covering_allows(const Plan *plan, Problem *problem) {
  if (request_is_admins(plan->request)) return true;
  Check check = {plan->request, problem, OVERLAPS_PER_COMMIT, .passes = true};
  Instances extras = extent_list_affected(plan);
  array_each (extra, &extras)
    if (check.passes && instance_is_a(*extra, CLASS_MESH)) check_mesh(&check, *extra);
  array_free(&extras);
  return check.passes;
}
