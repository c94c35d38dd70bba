#include "wire/pictures.h"
#include "play/look.h"
#include "play/overlay.h"
#include "play/rows.h"
#include "wire/control.h"
#include "world/mesh.h"
#include "world/world.h"

// Parts and other instances count alike, since it takes time to pass over them.
enum { INSTANCES_PER_PICTURE = 10000, INSTANCES_PER_WINDOW = 100000 };

typedef struct {
  const Window *window;
  Map counts;    // as Window.pictures, for this message
  size_t total;  // of the counts
  Array(Id) ids; // in the order of the fields and rows
} Album;

Id pictures_previewed(const Widget *widget) {
  const Instance *shown = widget->value.type == VALUE_INSTANCE ? world_find(widget->value.id) : NULL;
  return shown && !shown->is_part ? shown->id : 0;
}

static size_t count_within(const Instance *root) {
  size_t count = 0;
  instance_each_within (item, root)
    if (++count == INSTANCES_PER_PICTURE) break;
  return count;
}

static void add(Album *album, Id id) {
  if (!id || album->total >= INSTANCES_PER_WINDOW || map_get(&album->counts, id)) return;
  size_t count = (uintptr_t)map_get(&album->window->pictures, id);
  const Instance *root = world_find(id);
  if (count == 0 && root && root->zone <= ZONE_SHARED) count = count_within(root);
  if (count == 0) return;
  map_put(&album->counts, id, (void *)count); // NOLINT(performance-no-int-to-ptr): a Map holds only pointers
  album->total += count;
  array_push(&album->ids, id);
}

static void add_widget(Album *album, const Widget *widget) {
  add(album, pictures_previewed(widget));
  if (widget->type != WIDGET_LIST || widget->value.type != VALUE_TABLE) return;
  for (size_t i = 0; i < widget->value.table->length; i++) {
    Value picture = rows_at(widget->value.table, i).values[ROW_PICTURE];
    if (picture.type == VALUE_INSTANCE) add(album, picture.id);
  }
}

static void put_looks(const Window *window, const Instance *root) {
  Lens lens = overlay_lens(window->player);
  Bytes looks = {0};
  size_t count = 0;
  instance_each_within (item, root) {
    if (count++ == INSTANCES_PER_PICTURE) break;
    if (!item->is_part || item->zone > ZONE_SHARED) continue;
    Look look = look_of(item, mesh_of(item), &lens);
    if (look.opacity > 0) bytes_put(&looks, &look, sizeof look);
  }
  msgpack_pack_bin(&control_packer, looks.length);
  if (looks.length > 0) msgpack_pack_bin_body(&control_packer, looks.data, looks.length);
  bytes_free(&looks);
}

void pictures_put(Window *window) {
  Album album = {.window = window};
  for (size_t i = 0; i < window->count; i++) add_widget(&album, &window->widgets[i]);
  msgpack_pack_array(&control_packer, album.ids.count);
  array_each (id, &album.ids) {
    msgpack_pack_array(&control_packer, 2);
    msgpack_pack_uint64(&control_packer, *id);
    if (map_get(&window->pictures, *id))
      msgpack_pack_nil(&control_packer);
    else
      put_looks(window, world_find(*id));
  }
  map_free(&window->pictures);
  window->pictures = album.counts;
  array_free(&album.ids);
}
