// The plots are kept as a k-d tree in an array: the middle entry of a range has the bounds of that whole range, and its
// halves lie on either side of it. Plots seldom change, so the tree is built afresh after each change.
#include "world/plots.h"
#include "base/memory.h"

typedef struct {
  const Instance *plot;
  Area area, bounds;
} Entry;

static Array(Entry) entries;
static bool is_stale;
static Map meshes_and_lights;

static void observe(const Change *change) {
  Instance *instance = change->instance;
  is_stale |= instance->class == CLASS_PLOT && !change->field.name;
  if (instance->is_part || (change->kind != CHANGE_ADD && change->kind != CHANGE_REMOVE)) return;
  if (change->kind == CHANGE_REMOVE)
    map_remove(&meshes_and_lights, instance->id);
  else if (instance_is_a(instance, CLASS_MESH) || instance_is_a(instance, CLASS_LIGHT))
    map_put(&meshes_and_lights, instance->id, instance);
}

void plots_open(void) { world_observe_for(observe, ROUTINE_NONE); }

void plots_close(void) {
  world_unobserve(observe);
  array_free(&entries);
  map_free(&meshes_and_lights);
}

const Map *plots_meshes_and_lights(void) { return &meshes_and_lights; }

Area plots_area_of(const Instance *plot) {
  return area_around(instance_property(plot, PROP_PLOT_POSITION).vector,
                     (float)instance_property(plot, PROP_PLOT_WIDTH).number,
                     (float)instance_property(plot, PROP_PLOT_DEPTH).number);
}

static int compare(float a, float b) { return (a > b) - (a < b); }
static int by_x(const void *a, const void *b) {
  return compare(((const Entry *)a)->area.low.x, ((const Entry *)b)->area.low.x);
}
static int by_z(const void *a, const void *b) {
  return compare(((const Entry *)a)->area.low.y, ((const Entry *)b)->area.low.y);
}

static void build(Entry *range, size_t count) {
  if (!count) return;
  Area bounds = range->area;
  for (size_t i = 1; i < count; i++)
    bounds = (Area){glms_vec2_minv(bounds.low, range[i].area.low), glms_vec2_maxv(bounds.high, range[i].area.high)};
  qsort(range, count, sizeof *range, bounds.high.x - bounds.low.x > bounds.high.y - bounds.low.y ? by_x : by_z);
  size_t middle = count / 2;
  range[middle].bounds = bounds;
  build(range, middle);
  build(range + middle + 1, count - middle - 1);
}

static void rebuild(void) {
  entries.count = 0;
  instance_each_child (plot, world_service(CLASS_PLOT_SERVICE)) {
    if (plot->class != CLASS_PLOT) continue;
    Area area = plots_area_of(plot);
    if (isfinite(area.low.x + area.low.y)) array_push(&entries, (Entry){plot, .area = area});
  }
  build(entries.items, entries.count);
  is_stale = false;
}

static bool overlap(Area a, Area b) {
  return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

static const Instance *search(const Entry *range, size_t count, Area area, PlotTest accept, void *context) {
  size_t middle = count / 2;
  if (!count || !overlap(range[middle].bounds, area)) return NULL;
  const Entry *entry = &range[middle];
  if (overlap(entry->area, area) && accept(entry->plot, entry->area, context)) return entry->plot;
  const Instance *found = search(range, middle, area, accept, context);
  return found ? found : search(entry + 1, count - middle - 1, area, accept, context);
}

const Instance *plots_find(Area area, PlotTest accept, void *context) {
  if (is_stale) rebuild();
  return search(entries.items, entries.count, area, accept, context);
}
