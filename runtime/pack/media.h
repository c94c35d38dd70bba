// Packs' sounds and pictures, and the texts that name them. A page has the list, and fetches the bytes by HTTP.
#pragma once
#include "base/bytes.h"
#include "base/memory.h"
#include "base/text.h"

struct Pack;

typedef struct {
  char *path;
  char *type;            // the media type, which the file's own bytes have shown
  uint64_t version;      // a hash of those
  uint32_t milliseconds; // of a sound
  Reader content;        // empty in a page
  Text *keeper;          // holds the content, unless that is embedded. A download retains it, to outlast a reload
  char *loose_path;      // what all spellings of the path share
} MediaFile;
typedef Array(MediaFile) MediaFiles;

typedef struct {
  const struct Pack *pack;
  const MediaFile *file; // NULL if there is none
} Media;

typedef enum { MEDIA_PICTURE, MEDIA_SOUND } MediaKind;

// Whether the name ends as a sound's or a picture's does.
bool media_has_ending(const char *path);
// Fills the pack's `media`. A file that cannot be used is left out, and the log says why.
void media_read(struct Pack *pack);
// Takes over what the file holds, and fills in its `loose_path`.
void media_add(MediaFiles *files, MediaFile file);
void media_free(MediaFiles *files);

// The list as it is in a pack's image.
void media_put_list(Bytes *out, const MediaFiles *files);
void media_read_list(Reader *in, MediaFiles *files);

// Finds what "pack://NAME/PATH", a bare PATH or a Roblox asset id names. A bare path is looked for in the trusted
// packs, then in the stock pack, then in the others. The id 123 is short for the path assets/123, with any ending.
Media media_find(const char *text, MediaKind kind);
// Whether the text names something on Roblox's servers, or in its program.
bool media_is_of_roblox(const char *text);
