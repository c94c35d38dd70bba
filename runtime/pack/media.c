#include "pack/media.h"
#include "pack/pack.h"
#include "world/record.h"
#include "world/search.h"
#include <stdio.h>
#include <strings.h>

enum { LONGEST_PATH = 1024 };

static const char PACK_SCHEME[] = "pack://";

// People type paths as Windows and macOS accept them, and macOS may store an accent apart from its letter.
static char *loosen(const char *path) {
  path += strspn(path, " ");
  path += path[0] == '.' && (path[1] == '/' || path[1] == '\\');
  path += path[0] == '/' || path[0] == '\\';
  size_t length = strnlen(path, LONGEST_PATH);
  while (length > 0 && path[length - 1] == ' ') length--;
  char *loose = search_fold(path, length);
  for (char *slash = loose; (slash = strchr(slash, '\\'));) *slash = '/';
  return loose;
}

void media_add(MediaFiles *files, MediaFile file) {
  file.loose_path = loosen(file.path);
  array_push(files, file);
}

void media_free(MediaFiles *files) {
  array_each (file, files) {
    free(file->path);
    free(file->loose_path);
    free(file->type);
    text_release(file->keeper);
  }
  array_free(files);
}

void media_put_list(Bytes *out, const MediaFiles *files) {
  bytes_put_varint(out, files->count);
  array_each (file, files) {
    bytes_put_string(out, file->path);
    bytes_put_string(out, file->type);
    bytes_put_varint(out, file->version);
    bytes_put_varint(out, file->milliseconds);
  }
}

void media_read_list(Reader *in, MediaFiles *files) {
  for (uint64_t left = reader_varint(in); left > 0 && !in->failed; left--) {
    MediaFile file = {.path = must_strdup(record_read_text(in)->bytes)};
    file.type = must_strdup(record_read_text(in)->bytes);
    file.version = reader_varint(in);
    file.milliseconds = (uint32_t)reader_varint(in);
    media_add(files, file);
  }
}

static bool begins_with(const char *text, const char *start) { return strncasecmp(text, start, strlen(start)) == 0; }

bool media_is_of_roblox(const char *text) {
  bool is_address = begins_with(text, "http") && strstr(text, "roblox.com/");
  return is_address || (begins_with(text, "rbx") && strstr(text, "://"));
}

// A path that ends in a dot stands for any ending.
static const MediaFile *find_spelled(const Pack *pack, const char *path, bool is_loose, MediaKind kind) {
  size_t length = strlen(path), compared = length + (length == 0 || path[length - 1] != '.');
  array_each (file, &pack->media)
    if (strncmp(is_loose ? file->loose_path : file->path, path, compared) == 0 &&
        begins_with(file->type, kind == MEDIA_SOUND ? "audio" : "image"))
      return file;
  return NULL;
}

static const MediaFile *find_in(const Pack *pack, const char *path, MediaKind kind) {
  const MediaFile *file = find_spelled(pack, path, false, kind);
  if (file || !pack->media.count) return file;
  char *loose = loosen(path);
  file = find_spelled(pack, loose, true, kind);
  free(loose);
  return file;
}

static Media find_anywhere(const char *path, MediaKind kind) {
  enum { TRUSTED, STOCK, UNTRUSTED };
  for (int turn = TRUSTED; turn <= UNTRUSTED; turn++)
    array_each (pack, &packs) {
      int own_turn = !(*pack)->folder ? STOCK : (*pack)->origin.trusted ? TRUSTED : UNTRUSTED;
      const MediaFile *file = own_turn == turn ? find_in(*pack, path, kind) : NULL;
      if (file) return (Media){*pack, file};
    }
  return (Media){0};
}

static Media find_in_named(const char *name, MediaKind kind) {
  array_each (pack, &packs) {
    const Text *own = (*pack)->origin.name;
    if (begins_with(name, own->bytes) && name[own->length] == '/')
      return (Media){*pack, find_in(*pack, name + own->length + 1, kind)};
  }
  return (Media){0};
}

static Media find_for_asset(const char *text, MediaKind kind) {
  const char *before = begins_with(text, "rbxassetid://") ? "://" : "?id=", *id = strstr(text, before);
  if (!id || begins_with(text, "rbxthumb")) return (Media){0};
  id += strlen(before);
  char path[48];
  snprintf(path, sizeof path, "assets/%.*s.", (int)strspn(id, "0123456789"), id);
  return find_anywhere(path, kind);
}

Media media_find(const char *text, MediaKind kind) {
  if (begins_with(text, PACK_SCHEME)) return find_in_named(text + strlen(PACK_SCHEME), kind);
  return media_is_of_roblox(text) ? find_for_asset(text, kind) : find_anywhere(text, kind);
}
