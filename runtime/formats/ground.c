#include "formats/ground.h"
#include "world/query.h"

// These are in studs.
#define LOWEST_GROUND (-480.0F) // a character that falls a little further respawns
#define HIGHEST_GROUND 5000.0F
#define LEAST_GROUND_SIDE 32.0F // parts that cover less than a square of this side are a build, not a ground
#define WIDE_GROUND_SIDE 256.0F // a part as wide as this is a ground even beside terrain
#define HEADROOM 3.0F
#define CLEARANCE 0.05F // keeps the baseplate's top from flickering against a floor at the same height

// These shares of a place's area may end up under the baseplate. Makers hide things far below a place, and sink rocks
// and footings into terrain; a baseplate below all of those would leave a town hanging in the air.
#define BURIED_SHARE 0.01
#define BURIED_SHARE_IN_TERRAIN 0.05

static const struct {
  const char *name;
  ClassId class;
  Vec3 size;
} pieces[] = {[GROUND_BASEPLATE] = {"Baseplate", CLASS_PART, {{2048, 16, 2048}}},
              [GROUND_SPAWN] = {"SpawnLocation", CLASS_SPAWN_LOCATION, {{12, 1, 12}}}};

typedef struct {
  const Instance *first;       // of the place
  Instance *baseplate, *spawn; // the world's; NULL if there is none, or if someone has worked on it
  Array(Instance *) spawns;    // the place's, enabled
} Site;

typedef struct {
  float bottom, area;
} Footprint;

typedef Array(Footprint) Footprints;

#define each_part_between(part, first, end)                                                                            \
  for (Instance *part = (Instance *)(first); part != (end);                                                            \
       part = instance_next(part, world_service(CLASS_WORKSPACE)))                                                     \
    if (part->is_part)

Instance *ground_find(const Instance *parent, GroundPiece piece) {
  const Text *name = text_find(pieces[piece].name, strlen(pieces[piece].name));
  instance_each_child (child, parent)
    if (child->name == name && child->class == pieces[piece].class && child->owner <= 0 && !child->transient)
      return child;
  return NULL;
}

static void note_named(Field field, const Value *value, void *found) {
  (void)value;
  *(bool *)found |= field.name != NULL;
}

static bool comes_before(const Instance *child, const Instance *other) {
  do child = child->next_sibling;
  while (child && child != other);
  return child == other;
}

static Instance *find_untouched(GroundPiece piece, const Instance *first) {
  Instance *part = ground_find(world_service(CLASS_WORKSPACE), piece);
  if (!part || !comes_before(part, first) || part->first_child || !instance_is_on(part, PROP_LOCKED)) return NULL;
  const Solid *solid = instance_solid(part);
  bool is_marked = false, is_centred = solid->frame.position.x == 0 && solid->frame.position.z == 0;
  instance_each_field(part, note_named, &is_marked);
  return !is_marked && is_centred && glms_vec3_eqv(solid->size, pieces[piece].size) ? part : NULL;
}

static float top_of(const Instance *part) {
  return instance_solid(part)->frame.position.y + solid_world_reach(instance_solid(part)).y;
}

static bool is_floor(const Instance *part, void *site) {
  return part != ((const Site *)site)->baseplate && part->class != CLASS_SPAWN_LOCATION;
}

static const Instance *find_floor(Site *site, Vec3 from, float depth) {
  Query floors = {.solid_only = true, .accept = is_floor, .context = site};
  return depth > 0 ? query_raycast(&floors, from, vec3_of(0, -1, 0), depth, &(SolidHit){0}) : NULL;
}

// With no spawn, characters appear on whatever is highest at the origin.
static const Instance *floor_under(Site *site, const Instance *spawn) {
  Vec3 from = spawn ? instance_solid(spawn)->frame.position : vec3_of(0, 0, 0);
  from.y = spawn ? top_of(spawn) + HEADROOM : HIGHEST_GROUND;
  return find_floor(site, from, from.y - LOWEST_GROUND);
}

static bool is_wide(const Instance *floor) {
  Vec3 reach = solid_world_reach(instance_solid(floor));
  return 2 * fminf(reach.x, reach.z) >= WIDE_GROUND_SIDE;
}

static int compare_bottoms(const void *a, const void *b) {
  float first = ((const Footprint *)a)->bottom, second = ((const Footprint *)b)->bottom;
  return (first > second) - (first < second);
}

// Returns the area that the place's parts cover, overlaps included, and sets `level` to the height that they stand on.
static double measure(const Site *site, double buried_share, float *level) {
  Footprints footprints = {0};
  double total = 0;
  each_part_between(part, site->first, NULL) {
    if (instance_property(part, PROP_TRANSPARENCY).number == 1 && !instance_is_on(part, PROP_CAN_COLLIDE)) continue;
    Vec3 reach = solid_world_reach(instance_solid(part));
    array_push(&footprints, (Footprint){instance_solid(part)->frame.position.y - reach.y, 4 * reach.x * reach.z});
    total += 4 * reach.x * reach.z;
  }
  if (footprints.count) qsort(footprints.items, footprints.count, sizeof *footprints.items, compare_bottoms);
  double buried = 0;
  for (size_t i = 0; i < footprints.count && buried <= buried_share * total; i++) {
    *level = footprints.items[i].bottom;
    buried += footprints.items[i].area;
  }
  array_free(&footprints);
  array_each (spawn, &site->spawns) *level = fminf(*level, top_of(*spawn) - 0.1F);
  *level = glm_clamp(*level, LOWEST_GROUND, HIGHEST_GROUND);
  return total;
}

#define each_earlier_part(part, site)                                                                                  \
  each_part_between(part, world_service(CLASS_WORKSPACE)->first_child,                                                 \
                    (site)->first) if (part != (site)->baseplate && part != (site)->spawn)

static bool has_earlier_builds(const Site *site) {
  each_earlier_part(part, site) return true;
  return false;
}

// Whether each part that the world had would still have ground under it, at the baseplate's height.
static bool carries_earlier_builds(Site *site) {
  each_earlier_part(part, site) {
    Vec3 from = instance_solid(part)->frame.position;
    from.y = top_of(site->baseplate) + 0.01F;
    if (!find_floor(site, from, 0.02F)) return false;
  }
  return true;
}

static void shift(Instance *part, Vec3 by) {
  CFrame frame = instance_solid(part)->frame;
  frame.position = glms_vec3_add(frame.position, by);
  world_set_property(part, PROP_CFRAME, value_frame(frame));
}

static void slide_under(const Site *site, float level) {
  Vec3 by = vec3_of(0, level - top_of(site->baseplate), 0);
  Vec3 start = site->spawns.count ? instance_solid(site->spawns.items[0])->frame.position : vec3_of(0, 0, 0);
  if (fmaxf(fabsf(start.x), fabsf(start.z)) > pieces[GROUND_BASEPLATE].size.x / 4)
    by = vec3_of(roundf(start.x), by.y, roundf(start.z));
  shift(site->baseplate, by);
  if (site->spawn) shift(site->spawn, by);
}

static void remove_piece(Instance **piece) {
  if (*piece) world_destroy(*piece);
  *piece = NULL;
}

// Returns whether the place has floors that make the world's baseplate needless. One with spawns and no terrain is
// whole as it is: if it hangs in the sky, like an obstacle course, its players are meant to fall.
static bool survey_floors(Site *site, Import *import) {
  bool has_ground = false;
  for (size_t i = 0; i == 0 || i < site->spawns.count; i++) {
    const Instance *floor = floor_under(site, site->spawns.count ? site->spawns.items[i] : NULL);
    has_ground |= floor && (!import->has_terrain || is_wide(floor));
    if (!floor) import->footing = FOOTING_NONE_AT_SPAWN;
  }
  bool has_floors = false;
  each_part_between(part, site->first, NULL) has_floors |=
      is_floor(part, site) && instance_is_on(part, PROP_CAN_COLLIDE);
  if (!has_floors) import->footing = FOOTING_NONE;
  return has_ground || (has_floors && site->spawns.count && !import->has_terrain);
}

static size_t count_buried(const Site *site) {
  size_t count = 0;
  each_part_between(part, site->first, NULL) count += top_of(part) < top_of(site->baseplate);
  return count;
}

// A character would fall for ever from a spawn that is not solid and has nothing under it.
static void firm_up_spawns(Site *site, Import *import) {
  site->baseplate = NULL; // so that it counts as a floor
  array_each (spawn, &site->spawns) {
    if (instance_is_on(*spawn, PROP_CAN_COLLIDE) || floor_under(site, *spawn)) continue;
    world_set_property(*spawn, PROP_CAN_COLLIDE, value_boolean(true));
    import->firmed_spawns++;
  }
}

static void find_spawns(Site *site) {
  each_part_between(part, site->first, NULL) {
    if (part->class == CLASS_SPAWN_LOCATION && instance_is_on(part, PROP_SPAWN_ENABLED))
      array_push(&site->spawns, part);
  }
}

static Instance *make_terrain(Site *site) {
  float level = 0;
  measure(site, BURIED_SHARE_IN_TERRAIN, &level);
  Instance *part = site->baseplate = world_create(CLASS_PART);
  world_set_property(part, PROP_NAME, value_string("Ground"));
  world_set_property(part, PROP_SIZE, value_vector(pieces[GROUND_BASEPLATE].size));
  world_set_property(part, PROP_LOCKED, value_boolean(true));
  world_set_property(part, PROP_MATERIAL, value_enum(ENUM_MATERIAL, enum_item_named(ENUM_MATERIAL, "Grass")->value));
  world_set_property(part, PROP_COLOR, value_color((Color3){0.42F, 0.5F, 0.25F}));
  slide_under(site, level - CLEARANCE);
  return part;
}

bool ground_survey(const Instance *first, bool has_terrain, Instance **terrain) {
  Site site = {first, .baseplate = ground_find(world_service(CLASS_WORKSPACE), GROUND_BASEPLATE)};
  find_spawns(&site);
  bool has_floors = survey_floors(&site, &(Import){.has_terrain = has_terrain});
  *terrain = has_terrain && !has_floors ? make_terrain(&site) : NULL;
  array_free(&site.spawns);
  return has_floors || has_terrain;
}

void ground_fit(const Instance *first, Import *import) {
  Site site = {first, find_untouched(GROUND_BASEPLATE, first), .spawn = find_untouched(GROUND_SPAWN, first)};
  find_spawns(&site);
  float level = 0;
  double area = measure(&site, import->has_terrain ? BURIED_SHARE_IN_TERRAIN : BURIED_SHARE, &level);
  bool has_ground = survey_floors(&site, import) && area >= LEAST_GROUND_SIDE * LEAST_GROUND_SIDE;
  if (site.baseplate && has_ground && carries_earlier_builds(&site)) remove_piece(&site.baseplate);
  if (site.spawns.count || (has_ground && !has_earlier_builds(&site))) remove_piece(&site.spawn);
  if (site.baseplate && !has_earlier_builds(&site))
    slide_under(&site, import->has_terrain ? level - CLEARANCE : fminf(level, 0));
  import->keeps_baseplate = site.baseplate != NULL;
  if (site.baseplate) import->buried_parts = count_buried(&site);
  firm_up_spawns(&site, import);
  array_free(&site.spawns);
}
