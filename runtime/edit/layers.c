#include "edit/layers.h"
#include "edit/built.h"
#include "world/mesh.h"
#include <limits.h>
#include <string.h>

#define TOUCHING_STUDS 0.02F // parts that reach no further into each other only touch
#define HIDDEN_TRANSPARENCY 0.9F
#define NOTICEABLE_STUDS 0.5F // in two directions, so a tile is noticed and a wire is not
#define SHOWING_STUDS 0.25F   // above the baseplate, of a block that is sunk in it
#define TOP_LAYER 1e9

// One commit looks at no more overlaps than this. The rest of its parts count as pushed into whatever they overlap.
enum { OVERLAPS_PER_COMMIT = 1000000 };

static double layer_of(const Instance *part) { return instance_property(part, PROP_LAYER).number; }

static bool overlap(const Instance *first, const Instance *second) {
  return solid_overlaps(instance_solid(first), instance_solid(second), TOUCHING_STUDS);
}

static bool is_noticeable(const Solid *solid) {
  Vec3 size = glms_vec3_scale(solid_half_size(solid), 2);
  return (size.x >= NOTICEABLE_STUDS) + (size.y >= NOTICEABLE_STUDS) + (size.z >= NOTICEABLE_STUDS) >= 2;
}

bool layers_is_visible(const Instance *part) {
  return is_noticeable(instance_solid(part)) && instance_property(part, PROP_TRANSPARENCY).number < HIDDEN_TRANSPARENCY;
}

// A block that a builder could stand in, or fail to see, gives its owner no right: it could be laid as a trap. A mesh
// can draw it smaller than it is, or elsewhere. And one that physics has moved is not where its layer was worked out.
static bool is_obvious(const Instance *part) {
  return instance_is_on(part, PROP_CAN_COLLIDE) && layers_is_visible(part) && !mesh_of(part) && !built_has_moved(part);
}

typedef struct {
  const Request *request;
  const Instance *baseplate; // or NULL
  long overlaps_left;
  const Instance *part;
  bool is_new;
  double layer;       // the part's, so far
  double least, most; // its new layer is at least the one, and if possible under the other
  double floor;       // to get under `most` it may settle for less than `least`, but never for less than this
} Placing;

static Value value_before(const Draft *draft, const Instance *part, PropertyId property) {
  const Edit *edit = draft_find(draft, part->id, field_of(property));
  return edit ? edit->before : instance_property(part, property);
}

static Solid solid_before(const Draft *draft, const Instance *part) {
  return (Solid){value_before(draft, part, PROP_CFRAME).frame, value_before(draft, part, PROP_SIZE).vector,
                 (uint8_t)value_before(draft, part, PROP_SHAPE).item.value};
}

static bool overlapped_before(const Placing *placing, const Instance *other) {
  if (placing->is_new) return false;
  Solid first = solid_before(placing->request->draft, placing->part);
  Solid second = solid_before(placing->request->draft, other);
  return solid_overlaps(&first, &second, TOUCHING_STUDS);
}

// Whether the block is sunk in the baseplate, and does not stand out of it anywhere near the part.
static bool is_buried(const Placing *placing, const Instance *block) {
  if (!placing->baseplate || !overlap(block, placing->baseplate)) return false;
  const Solid *ground = instance_solid(placing->baseplate), *part = instance_solid(placing->part);
  float lowest = ground->frame.position.y + solid_world_reach(ground).y + SHOWING_STUDS;
  Solid above = {CFRAME_IDENTITY, glms_vec3_scale(solid_world_reach(part), 2), SHAPE_BLOCK};
  above.frame.position = vec3_of(part->frame.position.x, lowest + above.size.y / 2, part->frame.position.z);
  above.frame.position.y = fmaxf(above.frame.position.y, part->frame.position.y);
  return !solid_overlaps(&above, instance_solid(block), 0);
}

// Whether the block's owner gains a right to the part that has just come into it.
static bool gives_right(const Placing *placing, const Instance *block) {
  const Request *request = placing->request;
  // Otherwise a friend who drew the part into their own block would keep a right when the trust had ended.
  if (request->editor->id == block->owner) return false;
  // An undo may be putting the part back around one that had been pushed into it.
  if (request->restores && layer_of(block) > placing->layer) return false;
  return is_obvious(block) && !is_buried(placing, block);
}

static void keep_above(Placing *placing, double floor, double least) {
  placing->floor = fmax(placing->floor, floor);
  placing->least = fmax(placing->least, least);
}

static bool note_overlap(const IndexEntry *entry, void *context) {
  Placing *placing = context;
  const Instance *part = placing->part, *other = instance_of_entry(entry);
  if (--placing->overlaps_left < 0) return false;
  if (other->owner <= 0 || other->owner == part->owner || !overlap(part, other)) return true;
  double layer = layer_of(other);
  if (overlapped_before(placing, other)) {
    // Parts that overlapped already keep their order, so nobody gains a right when the earlier one is adjusted.
    if (layer > placing->layer)
      placing->most = fmin(placing->most, layer);
    else
      keep_above(placing, placing->layer, placing->layer);
  } else {
    keep_above(placing, layer, gives_right(placing, other) ? layer + 1 : layer);
  }
  return true;
}

static void update(Placing *placing, Instance *part, bool is_new) {
  if (!part->is_part || part->owner <= 0 || part->zone != ZONE_WORKSPACE) return;
  *placing = (Placing){
      placing->request, placing->baseplate, placing->overlaps_left, part, is_new, layer_of(part), 0, INFINITY, 0};
  const Solid *solid = instance_solid(part);
  if (placing->overlaps_left >= 0) index_overlap_box(&solid->frame, solid->size, note_overlap, placing);
  double layer = placing->overlaps_left < 0 ? TOP_LAYER : placing->least;
  bool fits_between = placing->overlaps_left >= 0 && placing->floor < placing->most;
  if (layer >= placing->most && fits_between) layer = (placing->floor + placing->most) / 2;
  world_set_property(part, PROP_LAYER, value_number(layer));
}

static bool is_first_reshaping(const Edit *edit) {
  for (const Edit *earlier = edit->previous_of_instance; earlier; earlier = earlier->previous_of_instance)
    if (property_reshapes(earlier->field.property)) return false;
  return property_reshapes(edit->field.property);
}

static const Instance *find_baseplate(void) {
  const Instance *found = instance_find_child(world_service(CLASS_WORKSPACE), "Baseplate", strlen("Baseplate"));
  return found && found->is_part && found->owner <= 0 ? found : NULL;
}

// These changes are the player's in the world's history, but no part of the undo step: an undo works them out afresh.
void layers_update(const Plan *plan) {
  const Request *request = plan->request;
  Placing placing = {request, find_baseplate(), .overlaps_left = OVERLAPS_PER_COMMIT};
  array_each (set, &plan->sets)
    if (is_first_reshaping(set->edit)) update(&placing, set->instance, false);
  array_each (part, &plan->settled) update(&placing, *part, true);
  array_each (created, &plan->created) update(&placing, *created, true);
}

void layers_place(const Instances *parts) {
  layers_update(&(Plan){&(Request){.editor = &(Editor){0}}, .settled = *parts});
}

// The searches for one commit look at no more blocks than this. The rest of its parts count as pushed into nothing.
enum { SEARCHED_PER_COMMIT = 10000000 };

static long searched_left = LONG_MAX;
static Id last_found; // A pile is usually in one block, which is then not searched for again.

void layers_limit_searches(bool is_limited) { searched_left = is_limited ? SEARCHED_PER_COMMIT : LONG_MAX; }

typedef struct {
  const Instance *part;
  UserId owner;
  bool found;
} Search;

static bool is_earlier_block(const Search *search, const Instance *block) {
  return block->owner == search->owner && layer_of(block) < layer_of(search->part) && is_obvious(block) &&
         overlap(search->part, block);
}

static bool find_earlier_block(const IndexEntry *entry, void *context) {
  Search *search = context;
  const Instance *block = instance_of_entry(entry);
  search->found = is_earlier_block(search, block);
  if (search->found) last_found = block->id;
  return !search->found && --searched_left > 0;
}

bool layers_intrudes_on(const Instance *part, UserId owner) {
  if (part->owner <= 0 || layer_of(part) == 0) return false;
  Search search = {part, owner, false};
  const Instance *last = world_find(last_found);
  if (last && last->is_part && last->zone == ZONE_WORKSPACE && is_earlier_block(&search, last)) return true;
  if (searched_left <= 0) return false;
  index_overlap_box(&instance_solid(part)->frame, instance_solid(part)->size, find_earlier_block, &search);
  return search.found;
}
