#include "base/slab.h"

// A small world stays small: only past the first 4 MB do chunks take huge pages.
enum { SMALL_CHUNK = 64 << 10, SMALL_CHUNKS = 64, LARGE_CHUNK = 8 << 20 };

// ASan sees a use after free only in blocks of malloc's own.
#ifdef __SANITIZE_ADDRESS__
static const int uses_malloc = 1;
#else
static const int uses_malloc = 0;
#endif

static void add_chunk(Slab *slab) {
  size_t size = slab->chunks.count < SMALL_CHUNKS ? SMALL_CHUNK : LARGE_CHUNK;
  slab->unused = must_alloc_pages(size);
  slab->end = slab->unused + size - size % slab->block_size;
  array_push(&slab->chunks, slab->unused);
}

void *slab_take(Slab *slab) {
  if (uses_malloc) return must_realloc(NULL, slab->block_size);
  void **block = slab->freed;
  if (block) {
    slab->freed = *block;
    return block;
  }
  if (slab->unused == slab->end) add_chunk(slab);
  slab->unused += slab->block_size;
  return slab->unused - slab->block_size;
}

void slab_give(Slab *slab, void *block) {
  if (uses_malloc) {
    free(block);
    return;
  }
  *(void **)block = slab->freed;
  slab->freed = block;
}

void slab_free(Slab *slab) {
  array_each (chunk, &slab->chunks) free(*chunk);
  array_free(&slab->chunks);
  *slab = (Slab){.block_size = slab->block_size};
}
