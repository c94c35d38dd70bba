// Media are held in memory from when their pack is read, so that what is served is what was checked.
#include "base/assets.h"
#include "base/log.h"
#include "edit/fingerprint.h"
#include "lua/own_lua.h"
#include "pack/files.h"
#include <strings.h>

enum { FILE_MEGABYTES = 16, PACK_MEGABYTES = 128, MOST_FILES = 2000, MOST_COMPLAINTS = 10 };

typedef struct {
  Pack *pack;
  lua_State *L; // opened for the first file
  size_t bytes, complaints;
} Reading;

bool media_has_ending(const char *path) {
  static const char *const endings[] = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".ogg", ".opus", ".mp3", ".wav"};
  const char *ending = strrchr(path, '.');
  for (size_t i = 0; ending && i < COUNT_OF(endings); i++)
    if (strcasecmp(ending, endings[i]) == 0) return true;
  return false;
}

// Takes over the file's `keeper`. `shown` is as much of its content as is needed to tell what it is.
static bool add(Reading *reading, const char *path, MediaFile file, Reader shown, Problem *problem) {
  lua_State *L = reading->L = reading->L ? reading->L : own_lua_open();
  lua_settop(L, 0);
  lua_pushlstring(L, (const char *)shown.at, reader_length(shown));
  lua_pushinteger(L, (lua_Integer)reader_length(file.content));
  if (!own_lua_call(L, "runtime.formats.media", "inspect", 2, 2, problem)) {
    text_release(file.keeper);
    return false;
  }
  file.path = must_strdup(path);
  file.type = must_strdup(lua_tostring(L, 1));
  file.milliseconds = (uint32_t)lua_tointeger(L, 2);
  media_add(&reading->pack->media, file);
  return true;
}

static bool add_copy(Reading *reading, const char *path, Reader content, Problem *problem) {
  Text *copy = text_new((const char *)content.at, reader_length(content));
  MediaFile file = {
      .version = fingerprint(0, content), .content = reader_of(copy->bytes, copy->length), .keeper = copy};
  return add(reading, path, file, content, problem);
}

static bool read_file(Reading *reading, const char *path, Problem *problem) {
  if (reading->pack->media.count >= MOST_FILES || reading->bytes >> 20 >= PACK_MEGABYTES)
    return fail(problem, "a pack can have %d sounds and pictures, of %d MB in all", MOST_FILES, PACK_MEGABYTES);
  Bytes content = {0};
  bool added = pack_read_from_folder(reading->pack, path, FILE_MEGABYTES << 20, &content, problem) &&
               add_copy(reading, path, bytes_span(&content), problem);
  reading->bytes += content.length;
  bytes_free(&content);
  return added;
}

static void complain(Reading *reading, const char *path, const Problem *problem) {
  if (reading->complaints++ < MOST_COMPLAINTS)
    log_event("%s/%s is left out: %s", reading->pack->origin.name->bytes, path, problem->message);
}

static bool visit(const char *path, void *reading) {
  Problem problem;
  if (media_has_ending(path) && !read_file(reading, path, &problem)) complain(reading, path, &problem);
  return true;
}

// The headers of the stock pack's sounds are embedded apart, so that the samples stay on the disk
// until a player fetches them.
static void read_stock(Reading *reading) {
  Problem problem;
  for (const Asset *asset = assets; asset->name; asset++) {
    if (!media_has_ending(asset->name)) continue;
    MediaFile file = {.version = asset->checksum, .content = reader_of(asset->bytes, asset->length)};
    char *name = must_format("%s.header", asset->name);
    const Asset *header = asset_find(name), *shown = header ? header : asset;
    free(name);
    if (!add(reading, asset->name, file, reader_of(shown->bytes, shown->length), &problem))
      complain(reading, asset->name, &problem);
  }
}

void media_read(Pack *pack) {
  Reading reading = {.pack = pack};
  bool has_nothing_to_run = pack->place.is_unread && !pack->sources.count;
  if (!pack->folder)
    read_stock(&reading);
  else if (!has_nothing_to_run)
    pack_each_file(pack, visit, &reading, &(Problem){0}); // A pack that is one file has no folder to list.
  if (reading.L) lua_close(reading.L);
}
