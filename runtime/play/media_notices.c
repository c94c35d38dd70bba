#include "play/media_notices.h"
#include "pack/media.h"
#include "play/shortfall.h"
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
static void check(const Instance *instance, PropertyId property) {
  static size_t missing_count;
  const char *text = instance_property(instance, property).text->bytes;
  bool is_sound = property == PROP_SOUND_ID, is_robloxs = media_is_of_roblox(text);
  if (!*text || (!is_robloxs && missing_count == MOST_MISSING)) return;
  if (media_find(text, is_sound ? MEDIA_SOUND : MEDIA_PICTURE).file) return;
  char subject[256], reason[1024], place[512];
  snprintf(place, sizeof place, "%.400s.%s", instance_full_name(instance)->bytes, properties[property].name);
  snprintf(subject, sizeof subject, "%s", is_robloxs ? "Roblox's sounds and pictures" : text);
  if (is_robloxs)
    snprintf(reason, sizeof reason,
             "they are on its own servers, so they stay silent or blank. The first is %.200s, in %s. "
             "A pack's file can stand in for one: assets/123.ogg for the id 123",
             text, place);
  else
    snprintf(reason, sizeof reason, "no pack has a %s at that path. It is in %s", is_sound ? "sound" : "picture",
             place);
  missing_count += shortfall_tell(subject, reason) && !is_robloxs;
}

// A page speaks only of what its own scripts do, since the server has spoken of the rest.
void media_notices_observe(const Change *change) {
  if (!change->in_game || change->instance->is_part || (script_side() == SIDE_PAGE && !process_current())) return;
  for (const PropertyId *id = media_properties(change->instance->class); *id; id++)
    if (change->kind == CHANGE_ADD || (change->kind == CHANGE_SET && change->field.property == *id))
      check(change->instance, *id);
}
