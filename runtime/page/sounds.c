// The functions that client/world/hearing.ts calls.
#include "page/page.h"
#include "play/hearing.h"
#include "process/scheduler.h"
#include "wire/control.h"
#include "wire/world/replica.h"

enum { MOST_WANTED = 256 };

static Array(Text *) wanted;

static void note_wanted(const Text *sound_id) {
  array_each (known, &wanted)
    if (*known == sound_id) return;
  if (wanted.count < MOST_WANTED) array_push(&wanted, text_new(sound_id->bytes, sound_id->length));
  sounds_version++;
}

PAGE_EXPORT("hearing_open") void hearing_open(void) { sounds_on_loaded = note_wanted; }
PAGE_EXPORT("hearing_version") uint32_t hearing_version(void) { return sounds_version; }
PAGE_EXPORT("hearing_is_silent") bool hearing_is_silent(void) { return list_is_empty(&sounds_playbacks); }

// Leaves in the buffer the list of the SoundIds that have appeared since the last call.
PAGE_EXPORT("hearing_take_wanted") void hearing_take_wanted(void) {
  page_buffer.length = 0;
  control_write_to(&page_buffer);
  msgpack_pack_array(&control_packer, wanted.count);
  array_each (sound_id, &wanted) {
    control_string((*sound_id)->bytes);
    text_release(*sound_id);
  }
  array_free(&wanted);
}

// Leaves in the buffer the list of what the player hears from that point.
PAGE_EXPORT("hearing_list") void hearing_put_list(double now, float x, float y, float z) {
  scheduler_set_now(now);
  Heard heard[MOST_HEARD];
  size_t count = replica_player ? hearing_list(replica_player->editor.id, vec3_of(x, y, z), heard) : 0;
  page_buffer.length = 0;
  control_write_to(&page_buffer);
  msgpack_pack_array(&control_packer, count);
  for (const Heard *one = heard; one < heard + count; one++) {
    msgpack_pack_map(&control_packer, 7);
    control_integer_member("cue", one->playback->cue);
    control_string_member("soundId", one->sound_id->bytes);
    control_number_member("gain", one->gain);
    control_number_member("position", playback_position(one->playback));
    control_number_member("speed", one->playback->speed);
    control_boolean_member("looped", one->playback->is_looped);
    control_string("place");
    control_floats(one->place.raw, one->has_place ? 3 : 0);
  }
}
