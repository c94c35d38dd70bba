#include "edit/plot_rights.h"
#include "edit/built.h"
#include "edit/culprit.h"
#include "edit/extent.h"
#include "edit/joining.h"
#include "edit/layers.h"
#include "edit/protection.h"
#include "world/motion.h"
#include "world/people.h"
#include <float.h>

#define TOUCHING_STUDS 0.02F // what reaches no further over a border only touches it
#define SPILL_STUDS 16.0F    // a light may shine this far into a plot
#define ANY_HEIGHT 4e6F

static Area area_under(const Solid *solid) {
  Solid box = {solid->frame, glms_vec3_scale(solid_half_size(solid), 2), SHAPE_BLOCK};
  Vec3 reach = solid_world_reach(&box);
  return area_around(solid->frame.position, 2 * reach.x, 2 * reach.z);
}

static bool contains(Area outer, Area inner) {
  return inner.low.x >= outer.low.x && inner.high.x <= outer.high.x && inner.low.y >= outer.low.y &&
         inner.high.y <= outer.high.y;
}

static Solid column_over(Area area, float middle, float height) {
  Solid column = {CFRAME_IDENTITY, vec3_of(area.high.x - area.low.x, height, area.high.y - area.low.y), SHAPE_BLOCK};
  column.frame.position = vec3_of((area.low.x + area.high.x) / 2, middle, (area.low.y + area.high.y) / 2);
  return column;
}

// The column is only a little taller than the solid, which keeps the test exact at any height.
static bool reaches_into(const Solid *solid, Area area) {
  if (contains(area, area_under(solid))) return true;
  Solid column = column_over(area, solid->frame.position.y, 2 * solid_world_reach(solid).y + 2);
  return solid_overlaps(solid, &column, TOUCHING_STUDS);
}

// The space that a mesh or a light on that part counts as taking. False if it takes none.
static bool reach_of_extra(const Draft *draft, const Instance *extra, const Instance *part, Solid *reach) {
  if (instance_is_a(extra, CLASS_MESH)) {
    *reach = extent_of_mesh(draft, extra, part);
    return true;
  }
  float across = 2 * (extent_of_light(draft, extra) - SPILL_STUDS);
  bool is_from_a_face = extra->class == CLASS_SURFACE_LIGHT;
  *reach = extent_of_part(draft, part);
  reach->size = is_from_a_face ? glms_vec3_adds(reach->size, across) : glms_vec3_broadcast(across);
  reach->shape = is_from_a_face ? SHAPE_BLOCK : SHAPE_BALL;
  return across > 0;
}

typedef struct {
  UserId player;
  const Solid *solid;
} Search;

static bool is_open_to(const Instance *plot, UserId player) {
  return plot->owner == player || people_trusts(plot->owner, player);
}

static bool is_entered_and_closed(const Instance *plot, Area area, void *context) {
  const Search *search = context;
  return !is_open_to(plot, search->player) && reaches_into(search->solid, area);
}

static bool is_entered_and_own(const Instance *plot, Area area, void *context) {
  const Search *search = context;
  return plot->owner == search->player && reaches_into(search->solid, area);
}

static bool is_entered(const Instance *plot, Area area, void *context) {
  (void)plot;
  return reaches_into(((const Search *)context)->solid, area);
}

static const Instance *find_plot(PlotTest test, UserId player, const Solid *solid) {
  return plots_find(area_under(solid), test, &(Search){player, solid});
}

typedef struct {
  UserId player;
  Area wanted;
  double uncovered; // square studs
} Cover;

static double shared_size(Area a, Area b) {
  vec2s low = glms_vec2_maxv(a.low, b.low), high = glms_vec2_minv(a.high, b.high);
  return ((double)high.x - low.x) * ((double)high.y - low.y);
}

static bool completes_cover(const Instance *plot, Area area, void *context) {
  Cover *cover = context;
  if (!is_open_to(plot, cover->player)) return false;
  cover->uncovered -= shared_size(area, cover->wanted);
  return cover->uncovered <= 0;
}

// It may span several plots that lie side by side.
static bool is_within_open_plots(UserId player, const Solid *solid) {
  Area under = area_under(solid);
  vec2s inner = glms_vec2_subs(glms_vec2_sub(under.high, under.low), 2 * TOUCHING_STUDS);
  Area wanted = area_around(solid->frame.position, fmaxf(inner.x, TOUCHING_STUDS), fmaxf(inner.y, TOUCHING_STUDS));
  Cover cover = {player, wanted, shared_size(wanted, wanted) * (1 - DBL_EPSILON * 1000)};
  return plots_find(wanted, completes_cover, &cover);
}

bool plot_rights_apply(void) {
  return edit_limits.plots != PLOTS_OFF && world_service(CLASS_PLOT_SERVICE)->first_child;
}

bool plot_rights_shut_out(UserId player, const Solid *solid) {
  return plot_rights_apply() && find_plot(is_entered_and_closed, player, solid);
}

static bool is_under_way(const Instance *part) { return built_has_moved(part) && motion_is_moving(part); }

// Physics sends such a part back if it stays. Otherwise a plot would be a trap in which to delete strangers' cars.
static bool is_passing_through(UserId plot_owner, const Instance *part) {
  if (!is_under_way(part) || people_trusts(plot_owner, part->owner)) return false;
  Solid built = built_solid(part);
  return !plot_rights_shut_out(part->owner, &built);
}

bool plot_rights_give_claim(UserId owner, const Instance *instance) {
  const Instance *part = plan_is_block(instance) ? instance : instance->parent;
  if (!plot_rights_apply() || instance->owner <= 0 || !part || !part->is_part) return false;
  if (is_passing_through(owner, part)) return false;
  if (find_plot(is_entered_and_own, owner, instance_solid(part))) return true;
  Solid reach;
  instance_each_child (extra, instance) {
    bool has_reach = extent_bearer(NULL, extra) && reach_of_extra(NULL, extra, part, &reach);
    if (has_reach && find_plot(is_entered_and_own, owner, &reach)) return true;
  }
  return false;
}

typedef struct {
  const Request *request;
  UserId player;
  Map passed_groups;
  Problem *problem;
} Check;

static bool keeps_out(const Check *check, const Solid *solid, const char *doing) {
  const Instance *closed = find_plot(is_entered_and_closed, check->player, solid);
  if (!closed) return true;
  if (closed->owner <= 0) return fail(check->problem, "%s a reserved plot, where only admins can build", doing);
  const char *owner = people_name_of(closed->owner);
  return fail(check->problem, "%s %s's plot. To build there, ask %s to trust you", doing, owner, owner);
}

static bool is_on_open_ground(const Check *check, const Solid *solid, const char *doing) {
  if (!keeps_out(check, solid, doing)) return false;
  if (edit_limits.plots != PLOTS_REQUIRED || is_within_open_plots(check->player, solid)) return true;
  if (find_plot(is_entered, check->player, solid))
    return fail(check->problem, "That sticks out of the plot, and in this world you can build only inside one");
  return fail(check->problem, "In this world you can build only in a plot. Claim one with the Plot tool, under More");
}

// A plot is no shelter for a part that was pushed into someone's block.
static bool may_touch_part(const Check *check, const Instance *part) {
  return part->owner == check->player || is_on_open_ground(check, instance_solid(part), "That is in") ||
         protection_gives_claim(check->request->editor, part) || culprit_name(check->problem, part);
}

// Groups that have passed are not looked through again, however they are nested.
static bool may_touch_group(Check *check, Instance *group) {
  for (const Instance *item = group; item;) {
    if (item->is_part && !may_touch_part(check, item)) return false;
    bool has_passed = !item->is_part && map_get(&check->passed_groups, item->id);
    if (!item->is_part) map_put(&check->passed_groups, item->id, group);
    item = has_passed ? instance_after(item, group) : instance_next(item, group);
  }
  return true;
}

static bool may_touch(Check *check, Instance *target) {
  if (target->owner == check->player || protection_only_sends_home(check->request, target)) return true;
  if (joining_holds_part_of(target, check->player)) return true;
  const Instance *part = target;
  while (part && !part->is_part) part = part->parent;
  return (!part || may_touch_part(check, part)) && (target->is_part || may_touch_group(check, target));
}

static bool may_touch_all(Check *check, const Plan *plan) {
  array_each (target, &plan->targets)
    if (!may_touch(check, *target)) return false;
  array_each (descendant, &plan->descendants)
    if ((*descendant)->is_part && !may_touch_part(check, *descendant)) return false;
  return true;
}

// A sign, a light or a mesh is where its part is.
static bool ends_on_open_ground(const Check *check, const Instance *instance) {
  const Draft *draft = check->request->draft;
  Value parent = instance->is_part ? NIL : draft_get(draft, instance, field_of(PROP_PARENT));
  const Instance *part = parent.type == VALUE_INSTANCE ? world_find(parent.id) : instance;
  if (!part || !part->is_part) return true;
  Solid solid = extent_of_part(draft, part);
  return is_on_open_ground(check, &solid, "That would be in") || culprit_name(check->problem, part);
}

static bool all_ends_on_open_ground(const Check *check, const Plan *plan) {
  array_each (created, &plan->created)
    if (!ends_on_open_ground(check, *created)) return false;
  array_each (set, &plan->sets) {
    bool counts = instance_in_game(set->instance) && set->edit->field.property != PROP_BUILT_CFRAME;
    if (counts && !ends_on_open_ground(check, set->instance)) return false;
  }
  array_each (part, &plan->settled)
    if (!ends_on_open_ground(check, *part)) return false;
  // A new parent ends a part's motion, and with it the count of how long the part has been in a plot.
  array_each (move, &plan->moves) {
    bool counts = !plan_is_block(move->instance) || is_under_way(move->instance);
    if (counts && !ends_on_open_ground(check, move->instance)) return false;
  }
  return true;
}

static bool shows_on_open_ground(const Check *check, const Instance *extra) {
  const Instance *part = extent_bearer(check->request->draft, extra);
  Solid reach;
  if (!part || !reach_of_extra(check->request->draft, extra, part, &reach)) return true;
  bool shows = instance_is_a(extra, CLASS_MESH) ? is_on_open_ground(check, &reach, "A mesh would be drawn in")
                                                : keeps_out(check, &reach, "A light would shine too far into");
  return shows || culprit_name(check->problem, part);
}

static bool all_shows_on_open_ground(const Check *check, const Plan *plan) {
  Instances extras = extent_list_affected(plan);
  bool does = true;
  array_each (extra, &extras) does = does && shows_on_open_ground(check, *extra);
  array_free(&extras);
  return does;
}

static bool is_exempt(const Request *request) {
  return request_is_admins(request) || (!plot_rights_apply() && edit_limits.plots != PLOTS_REQUIRED);
}

bool plot_rights_have_room(const Request *request, const Solid *solid) {
  Problem problem;
  Check check = {request, request->editor->id, .problem = &problem};
  return is_exempt(request) || is_on_open_ground(&check, solid, "");
}

bool plot_rights_allow(const Plan *plan, Problem *problem) {
  const Request *request = plan->request;
  if (is_exempt(request)) return true;
  Check check = {request, request->editor->id, .problem = problem};
  layers_limit_searches(true);
  bool is_allowed =
      may_touch_all(&check, plan) && all_ends_on_open_ground(&check, plan) && all_shows_on_open_ground(&check, plan);
  layers_limit_searches(false);
  map_free(&check.passed_groups);
  return is_allowed;
}

typedef struct {
  Area area;
  size_t others_left;
  Map players;
  Instances parts;
} Census;

static bool is_unlisted_players(const Census *census, const Instance *part) {
  return part->owner > 0 && !map_get(&census->players, (uint64_t)part->owner);
}

static void list_occupant(Census *census, const Instance *part) {
  array_push(&census->parts, (Instance *)part);
  if (part->owner > 0) map_put(&census->players, (uint64_t)part->owner, census);
  if (part->owner <= 0) census->others_left--;
}

static bool note_part(const IndexEntry *entry, void *context) {
  Census *census = context;
  const Instance *part = instance_of_entry(entry);
  bool is_wanted = part->owner > 0 ? is_unlisted_players(census, part) : census->others_left > 0;
  if (is_wanted && reaches_into(&entry->solid, census->area) && !instance_living_body(part))
    list_occupant(census, part);
  return true;
}

static void note_extra(Census *census, const Instance *extra) {
  const Instance *part = extra->parent;
  Solid reach;
  if (extra->zone != ZONE_WORKSPACE || !part->is_part || !is_unlisted_players(census, part)) return;
  if (reach_of_extra(NULL, extra, part, &reach) && reaches_into(&reach, census->area)) list_occupant(census, part);
}

static Census count_parts(Area area, size_t most_others) {
  Census census = {area, most_others, .players = {0}};
  Solid column = column_over(area, 0, ANY_HEIGHT);
  index_overlap_box(&column.frame, column.size, note_part, &census);
  return census;
}

bool plot_rights_has_blocks(Area area) {
  Census census = count_parts(area, 0);
  bool has_blocks = census.parts.count;
  map_free(&census.players);
  array_free(&census.parts);
  return has_blocks;
}

Instances plot_rights_list_occupants(Area area, size_t most_others) {
  Census census = count_parts(area, most_others);
  const Map *extras = plots_meshes_and_lights();
  for (size_t i = 0; i < extras->capacity; i++)
    if (extras->entries[i].key) note_extra(&census, extras->entries[i].value);
  map_free(&census.players);
  return census.parts;
}

static bool is_any(const Instance *plot, Area area, void *context) {
  (void)plot;
  (void)area;
  (void)context;
  return true;
}

bool plot_rights_may_return(const Instance *plot) {
  Area area = plots_area_of(plot);
  bool is_free = !plots_find(area, is_any, NULL);
  Instances occupants = plot_rights_list_occupants(area, 0);
  array_each (part, &occupants)
    is_free = is_free && (is_open_to(plot, (*part)->owner) || people_trusts((*part)->owner, plot->owner));
  array_free(&occupants);
  return is_free;
}
