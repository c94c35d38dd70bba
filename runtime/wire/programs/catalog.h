// Keeps a page's list of packs the same as the server's. The server sends the images that the page lacks, and then a
// catalog that lists them all.
#pragma once
#include "base/bytes.h"
#include "base/memory.h"
#include "pack/pack.h"

// On the server.

// What one page has been sent.
typedef struct {
  Array(uint64_t) images; // the stamps of those that it has whole
  uint64_t sending;       // the stamp of the one that it has a part of
  size_t sent;
  uint64_t catalog; // the version that it has
} CatalogCursor;

void catalog_start(void);
void catalog_stop(void);
// Reads the stamps of the images that the page has, which end its greeting.
void catalog_read_greeting(CatalogCursor *cursor, Reader *in);
bool catalog_is_sent(const CatalogCursor *cursor);
void catalog_put(CatalogCursor *cursor, Bytes *out, size_t budget);

// In a page.

void catalog_put_greeting(Bytes *out);
// These read DOWN_IMAGE and DOWN_CATALOG. They load nothing, as no Lua may run yet.
void catalog_read_piece(Reader *in);
void catalog_read(Reader *in);
// Loads, reloads and unloads packs as the newest catalog says, and starts their tools. Returns false if there is no
// new catalog.
bool catalog_apply(void);
// These are for packs that only this page has, which follow the server's on the list. The second frees the pack.
void catalog_add_own(Pack *pack);
void catalog_remove_own(const Text *name);
