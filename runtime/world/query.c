#include "world/query.h"
#include "world/local.h"

static const Query everything;

typedef struct {
  const Query *query;
  const Solid *solid; // what a candidate is tested against
  QueryVisitor found;
  void *context;
} Search;

static bool can_query(const Query *query, const Instance *part) {
  return instance_is_on(part, PROP_CAN_QUERY) ||
         (query->takes_built && part->owner > 0 && instance_property(part, PROP_TRANSPARENCY).number < 1);
}

// Where both sides share a world, the index has only the server's poses. So a part that the player has moved is not
// met at all.
static bool is_met_on_side(UserId side, const Query *query, const Instance *part) {
  if (local_difference(side, part, field_of(PROP_CFRAME)) ||
      !local_is_within(side, part, world_service(CLASS_WORKSPACE)))
    return false;
  return local_get(side, part, field_of(PROP_CAN_COLLIDE)).boolean ||
         (!query->solid_only && local_get(side, part, field_of(PROP_CAN_QUERY)).boolean);
}

static bool admits(const Query *query, const Instance *part) {
  if (part->local && part->owner != actor->side) return false;
  bool is_met = actor->side && local_differs(actor->side)
                    ? is_met_on_side(actor->side, query, part)
                    : instance_is_on(part, PROP_CAN_COLLIDE) || (!query->solid_only && can_query(query, part));
  if (!is_met) return false;
  return !query->accept || query->accept(part, query->context);
}

static bool accept_entry(const IndexEntry *entry, void *query) { return admits(query, instance_of_entry(entry)); }

Instance *query_raycast(const Query *query, Vec3 origin, Vec3 direction, float range, SolidHit *hit) {
  const IndexEntry *entry =
      index_raycast(origin, direction, range, accept_entry, (void *)(query ? query : &everything), hit);
  return entry ? instance_of_entry(entry) : NULL;
}

static bool report(const Search *search, const IndexEntry *entry) {
  Instance *part = instance_of_entry(entry);
  return !admits(search->query, part) || search->found(part, search->context);
}

static bool visit_box(const IndexEntry *entry, void *context) {
  const Search *search = context;
  float tolerance = search->query->tolerance;
  return (tolerance > 0 && !solid_boxes_overlap(search->solid, &entry->solid, tolerance)) || report(search, entry);
}

static bool visit_ball(const IndexEntry *entry, void *search) { return report(search, entry); }

static bool visit_solid(const IndexEntry *entry, void *context) {
  const Search *search = context;
  return !solid_overlaps(search->solid, &entry->solid, search->query->tolerance) || report(search, entry);
}

void query_box(const Query *query, const CFrame *frame, Vec3 size, QueryVisitor found, void *context) {
  Solid box = {*frame, size, SHAPE_BLOCK};
  index_overlap_box(frame, size, visit_box, &(Search){query ? query : &everything, &box, found, context});
}

void query_ball(const Query *query, Vec3 centre, float radius, QueryVisitor found, void *context) {
  Search search = {query ? query : &everything, NULL, found, context};
  index_overlap_ball(centre, radius - search.query->tolerance, visit_ball, &search);
}

void query_solid(const Query *query, const Solid *solid, QueryVisitor found, void *context) {
  index_overlap_box(&solid->frame, solid->size, visit_solid,
                    &(Search){query ? query : &everything, solid, found, context});
}
