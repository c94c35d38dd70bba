#include "play/blob.h"
#include "process/scripts.h"
#include "wire/programs/catalog.h"
#include "wire/programs/image.h"
#include "wire/programs/messages.h"

// A row of the catalog.
typedef struct {
  Pack *pack;
  uint64_t run, stamp, serial;
  bool is_new;   // its tools have yet to start
  Pack *earlier; // which it replaces
} Listed;
typedef Array(Listed) Listing;

static Array(Blob) images;
static Blob incoming;
static Listing loaded, awaited;
static PackList own;
static bool has_catalog; // in `awaited`

void catalog_put_greeting(Bytes *out) {
  for (size_t i = 0; i < images.count && i < GREETING_IMAGES_LIMIT; i++) bytes_put_varint(out, images.items[i].stamp);
}

static const Blob *image_stamped(uint64_t stamp) {
  array_each (image, &images)
    if (image->stamp == stamp) return image;
  return NULL;
}

// A LocalScript that has just come may need what is on its way, so none starts meanwhile.
void catalog_read_piece(Reader *in) {
  scripts_hold(HOLD_FOR_PACKS, true);
  blob_read_piece(&incoming, SIZE_MAX, in);
  if (!blob_is_whole(&incoming)) return;
  if (image_stamped(incoming.stamp))
    blob_free(&incoming);
  else
    array_push(&images, incoming);
  incoming = (Blob){0};
}

static bool is_awaited(const Blob *image) {
  array_each (row, &awaited)
    if (row->stamp == image->stamp) return true;
  return false;
}

void catalog_read(Reader *section) {
  Reader in = reader_counted(section);
  scripts_hold(HOLD_FOR_PACKS, true);
  array_each (row, &awaited) pack_free(row->pack);
  awaited.count = 0;
  for (uint64_t run = reader_varint(&in); !reader_is_empty(in);) {
    const Blob *image = image_stamped(reader_varint(&in));
    if (!image) break;
    Pack *pack = image_read(bytes_span(&image->bytes));
    array_push(&awaited, (Listed){pack, run, image->stamp, .serial = reader_varint(&in)});
    array_each (tool, &pack->programs) (*tool)->number = (int)reader_varint(&in);
  }
  blob_free(&incoming);
  array_each (image, &images)
    if (!is_awaited(image)) blob_free(image);
  array_keep(image, &images, image->stamp);
  has_catalog = true;
}

static void swap_files(PackSources *a, PackSources *b) {
  PackSources was = *a;
  *a = *b;
  *b = was;
}

// Another pack's coming or going can change a running pack's numbers, and which of its files tools need.
static void update_in_place(Pack *running, Pack *fresh) {
  swap_files(&running->sources, &fresh->sources);
  swap_files(&running->models, &fresh->models);
  for (size_t i = 0; i < running->programs.count && i < fresh->programs.count; i++)
    running->programs.items[i]->number = fresh->programs.items[i]->number;
  pack_free(fresh);
}

// A server that has started again numbers its packs anew, so then only other code counts as a reload.
static void match_with_loaded(Listed *row) {
  row->is_new = true;
  array_each (old, &loaded) {
    if (!old->pack || old->pack->origin.name != row->pack->origin.name) continue;
    row->is_new = old->run == row->run ? old->serial != row->serial : old->stamp != row->stamp;
    if (row->is_new) {
      row->earlier = old->pack;
    } else {
      update_in_place(old->pack, row->pack);
      row->pack = old->pack;
    }
    old->pack = NULL;
  }
}

bool catalog_apply(void) {
  if (!has_catalog) return false;
  has_catalog = false;
  array_each (row, &awaited) match_with_loaded(row);
  array_each (gone, &loaded)
    if (gone->pack) pack_free(gone->pack);
  array_free(&loaded);
  loaded = awaited;
  awaited = (Listing){0};
  packs.count = 0;
  array_each (row, &loaded) array_push(&packs, row->pack);
  array_each (pack, &own) array_push(&packs, *pack);
  array_each (row, &loaded) {
    if (row->earlier)
      pack_take_over(row->pack, row->earlier);
    else if (row->is_new)
      pack_start(row->pack);
  }
  scripts_hold(HOLD_FOR_PACKS, incoming.stamp != 0);
  return true;
}

void catalog_add_own(Pack *pack) {
  array_push(&own, pack);
  array_push(&packs, pack);
}

void catalog_remove_own(const Text *name) {
  array_each (pack, &own) {
    if ((*pack)->origin.name != name) continue;
    pack_free(*pack);
    *pack = NULL;
  }
  array_keep(pack, &own, *pack);
}
