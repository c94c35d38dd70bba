#include "play/media_notices.h"
#include "base/log.h"
#include "pack/media.h"
#include "process/options.h"
#include "process/process.h"

enum { MOST_NAMED = 4, MOST_MISSING = 50 };

static bool names_media(const Property *row) {
  static const char *const names[] = {"SoundId", "Texture", "TextureId", "Image", "HoverImage", "PressedImage"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (row->type == VALUE_TEXT && strcmp(row->name, names[i]) == 0) return row->class != CLASS_FILE_MESH;
  return false;
}

// The list ends with PROP_NONE.
static const PropertyId *media_properties(ClassId class) {
  static struct {
    bool is_known;
    PropertyId ids[MOST_NAMED + 1];
  } lists[CLASS_LIMIT];
  size_t count = 0;
  for (PropertyId id = 1; !lists[class].is_known && id < PROP_LIMIT && count < MOST_NAMED; id++)
    if (names_media(&properties[id]) && class_is_a(class, properties[id].class)) lists[class].ids[count++] = id;
  lists[class].is_known = true;
  return lists[class].ids;
}

// All of Roblox's assets share one notice. Each missing file has its own, up to a limit.
static bool is_news(const Text *text) {
  static uint32_t told[MOST_MISSING];
  static size_t count;
  static bool has_told_of_roblox;
  if (media_is_of_roblox(text->bytes)) return !has_told_of_roblox && (has_told_of_roblox = true);
  for (size_t i = 0; i < count; i++)
    if (told[i] == text->hash) return false;
  if (count == MOST_MISSING) return false;
  told[count++] = text->hash;
  return true;
}

static void check(const Instance *instance, PropertyId property) {
  const Text *text = instance_property(instance, property).text;
  MediaKind kind = strcmp(properties[property].name, "SoundId") == 0 ? MEDIA_SOUND : MEDIA_PICTURE;
  if (!text->length || media_find(text->bytes, kind).file || !is_news(text)) return;
  const char *reason = media_is_of_roblox(text->bytes)
                           ? "Roblox's sounds and pictures are on its own servers, so this and all others like it "
                             "stay silent or blank. A file of the pack can stand in: assets/123.ogg for the id 123"
                       : kind == MEDIA_SOUND ? "no pack has a sound at that path"
                                             : "no pack has a picture at that path";
  char *line = must_format("%s.%s is \"%.200s\": %s", instance_full_name(instance)->bytes, properties[property].name,
                           text->bytes, reason);
  if (script_options.side == SIDE_PAGE)
    process_print(process_current(), line, strlen(line), true);
  else
    log_event("%s", line);
  free(line);
}

// A page speaks only of what its own scripts do, since the server has spoken of the rest.
void media_notices_observe(const Change *change) {
  if (!change->in_game || change->instance->is_part || (script_options.side == SIDE_PAGE && !process_current())) return;
  for (const PropertyId *id = media_properties(change->instance->class); *id; id++)
    if (change->kind == CHANGE_ADD || (change->kind == CHANGE_SET && change->field.property == *id))
      check(change->instance, *id);
}
