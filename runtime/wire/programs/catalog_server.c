// A catalog is one text. It holds a number that is new at each start of the server, and then for each pack the stamp of
// its image, its serial, and its tools' numbers.
#include "base/system.h"
#include "pack/needs.h"
#include "play/blob.h"
#include "wire/programs/catalog.h"
#include "wire/programs/image.h"
#include "wire/programs/messages.h"

typedef struct {
  uint64_t serial, needs; // of the pack
  Blob blob;
} Image;
typedef Array(Image) Images;

static Images images; // one for each pack
static Bytes catalog;
static uint64_t run, version, needs;

static Image image_for(const Pack *pack) {
  Image image = {.serial = pack->serial, .needs = image_digest_needs(pack)};
  array_each (old, &images) {
    if (old->serial != image.serial || old->needs != image.needs) continue;
    image.blob = old->blob;
    old->blob = (Blob){0};
    return image;
  }
  image_put(&image.blob.bytes, pack);
  blob_seal(&image.blob);
  return image;
}

static void free_images(void) {
  array_each (image, &images) blob_free(&image->blob);
  array_free(&images);
}

static void refresh(void) {
  uint64_t needs_now = needs_update();
  if (needs_now == needs) return;
  needs = needs_now;
  Images fresh = {0};
  Bytes listed = {0};
  bytes_put_varint(&listed, run);
  array_each (pack, &packs) {
    Image image = image_for(*pack);
    array_push(&fresh, image);
    bytes_put_varint(&listed, image.blob.stamp);
    bytes_put_varint(&listed, image.serial);
    array_each (program, &(*pack)->programs)
      if ((*program)->kind == PROGRAM_TOOL) bytes_put_varint(&listed, (uint64_t)(*program)->number);
  }
  free_images();
  images = fresh;
  version += !reader_equal(bytes_span(&listed), bytes_span(&catalog));
  bytes_free(&catalog);
  catalog = listed;
}

static void note_script(const Instance *instance) {
  if ((instance->public || instance->personal) &&
      (instance->class == CLASS_LOCAL_SCRIPT || instance->class == CLASS_MODULE_SCRIPT))
    needs_add_script(instance);
}

static void observe(const Change *change) {
  if (!change->in_game) return;
  PropertyId property = change->kind == CHANGE_SET ? change->field.property : PROP_NONE;
  if (change->kind == CHANGE_ADD || property == PROP_SOURCE || property == PROP_SCRIPT_PACK)
    note_script(change->instance);
  if (property == PROP_PARENT && change->zone_before >= ZONE_SERVER && change->instance->zone < ZONE_SERVER)
    instance_each_within (item, change->instance) note_script(item);
}

void catalog_start(void) {
  run = system_random_token();
  instance_each_within (item, world_service(CLASS_DATA_MODEL)) note_script(item);
  world_observe_for(observe, ROUTINE_PARENT);
  refresh();
}

void catalog_stop(void) {
  world_unobserve(observe);
  needs_forget_scripts();
  free_images();
  bytes_free(&catalog);
}

void catalog_read_greeting(CatalogCursor *cursor, Reader *in) {
  while (!reader_is_empty(*in) && cursor->images.count < GREETING_IMAGES_LIMIT)
    array_push(&cursor->images, reader_varint(in));
}

bool catalog_is_sent(const CatalogCursor *cursor) {
  refresh();
  return cursor->catalog == version;
}

static bool page_has(const CatalogCursor *cursor, const Blob *image) {
  array_each (stamp, &cursor->images)
    if (*stamp == image->stamp) return true;
  return false;
}

// Returns whether the page now has all of it. A first piece goes even if it is empty, as it tells the page to wait.
static bool put_piece(CatalogCursor *cursor, const Blob *image, Bytes *out, size_t end) {
  size_t room = end > out->length ? end - out->length : 0;
  if (cursor->sending == image->stamp && room == 0) return false;
  if (cursor->sending != image->stamp) cursor->sent = 0;
  cursor->sending = image->stamp;
  bytes_put_byte(out, DOWN_IMAGE);
  cursor->sent = blob_put_piece(image, cursor->sent, room, out);
  if (cursor->sent < image->total) return false;
  cursor->sending = 0;
  array_push(&cursor->images, image->stamp);
  return true;
}

void catalog_put(CatalogCursor *cursor, Bytes *out, size_t budget) {
  if (catalog_is_sent(cursor)) return;
  size_t end = budget < SIZE_MAX - out->length ? out->length + budget : SIZE_MAX;
  array_each (image, &images)
    if (!page_has(cursor, &image->blob) && !put_piece(cursor, &image->blob, out, end)) return;
  bytes_put_byte(out, DOWN_CATALOG);
  bytes_put_counted(out, bytes_span(&catalog));
  cursor->catalog = version;
  cursor->sending = 0;
  cursor->images.count = 0;
  array_each (image, &images) array_push(&cursor->images, image->blob.stamp);
}
