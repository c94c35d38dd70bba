// The functions that client/world/media.ts calls.
#include "edit/fingerprint.h"
#include "pack/pack.h"
#include "page/page.h"
#include "wire/control.h"
#include <stdio.h>

// Takes a text in the buffer. Leaves there the pack, the path and the version of the file that it names, or nothing.
PAGE_EXPORT("media_locate") void media_locate(MediaKind kind) {
  bytes_put_byte(&page_buffer, 0);
  Media media = media_find((const char *)page_buffer.data, kind);
  page_buffer.length = 0;
  if (!media.file) return;
  char version[17];
  snprintf(version, sizeof version, "%llx", (unsigned long long)media.file->version);
  control_write_to(&page_buffer);
  msgpack_pack_array(&control_packer, 3);
  control_string(media.pack->origin.name->bytes);
  control_string(media.file->path);
  control_string(version);
}

// The number changes when a pack comes, goes or is reloaded.
PAGE_EXPORT("media_stamp") uint32_t media_stamp(void) {
  uint64_t stamp = 0;
  array_each (pack, &packs) stamp = fingerprint(stamp, reader_of(&(*pack)->serial, sizeof(uint64_t)));
  return (uint32_t)stamp;
}
