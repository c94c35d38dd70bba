#include "play/hearing.h"
#include "pack/media.h"
#include "world/attachment.h"
#include "world/local.h"

#define QUIETEST_GAIN 0.002F
#define LOUDEST_GAIN 2.0

typedef enum { INVERSE, LINEAR, LINEAR_SQUARE, INVERSE_TAPERED } RollOffMode;

static double number_of(const Lens *lens, const Instance *instance, PropertyId property) {
  return lens_get(lens, instance, field_of(property)).number;
}

static double roll_off(const Lens *lens, const Instance *sound, double distance) {
  double near = number_of(lens, sound, PROP_SOUND_NEAR), far = number_of(lens, sound, PROP_SOUND_FAR);
  if (distance > far) return 0;
  if (distance <= near) return 1;
  double inverse = near / distance, linear = 1 - (distance - near) / (far - near);
  switch ((RollOffMode)lens_get(lens, sound, field_of(PROP_SOUND_ROLL_OFF)).item.value) {
  case LINEAR: return linear;
  case LINEAR_SQUARE: return linear * linear;
  case INVERSE_TAPERED: return fmin(inverse, linear * linear);
  default: return inverse;
  }
}

static double volume_of(const Lens *lens, const Instance *sound) {
  double volume = number_of(lens, sound, PROP_SOUND_VOLUME);
  Value named = lens_get(lens, sound, field_of(PROP_SOUND_GROUP));
  const Instance *group = named.type == VALUE_INSTANCE ? world_find(named.id) : NULL;
  for (; group && group->class == CLASS_SOUND_GROUP; group = group->parent)
    volume *= number_of(lens, group, PROP_GROUP_VOLUME);
  return volume;
}

static bool is_for(UserId listener, const Playback *playback, const Instance *sound) {
  if (playback->kind == PLAYBACK_APART) return playback->listener == listener;
  if (sound_playback(sound, listener) != playback || !sound_is_on_stage(sound)) return false;
  if (local_is_removed(listener, sound)) return false;
  const Instance *player = instance_player(sound);
  return !player || instance_property(player, PROP_USER_ID).integer == listener;
}

static void locate(Heard *heard, const Lens *lens, const Instance *sound) {
  Value place = instance_property(sound, PROP_SOUND_PLACE);
  CFrame frame = cframe_at(heard->playback->kind == PLAYBACK_APART ? heard->playback->place : place.vector);
  if (heard->playback->kind == PLAYBACK_APART)
    heard->has_place = heard->playback->has_place;
  else
    heard->has_place = place.type != VALUE_NIL || attachment_locate(sound->parent, lens, &frame);
  heard->place = frame.position;
}

static bool has_something_to_play(const Heard *heard) {
  Playback *playback = heard->playback;
  return media_find(heard->sound_id->bytes, MEDIA_SOUND).file && playback_position(playback) < playback->length &&
         playback->speed > 0;
}

size_t hearing_list(UserId listener, Vec3 ears, Heard heard[MOST_HEARD]) {
  Lens lens = local_lens(listener);
  size_t count = 0;
  list_each (Playback, playback, &sounds_playbacks, link) {
    const Instance *sound = world_find(playback->sound);
    if (!sound || !playback->is_playing || !is_for(listener, playback, sound)) continue;
    Heard one = {playback, .sound_id = lens_get(&lens, sound, field_of(PROP_SOUND_ID)).text};
    locate(&one, &lens, sound);
    double share = one.has_place ? roll_off(&lens, sound, glms_vec3_distance(ears, one.place)) : 1;
    one.gain = (float)fmin(volume_of(&lens, sound) * (share > 0 ? share : 0), LOUDEST_GAIN);
    float to_beat = count == MOST_HEARD ? heard[count - 1].gain : QUIETEST_GAIN;
    if (one.gain <= to_beat || !has_something_to_play(&one)) continue;
    size_t at = count < MOST_HEARD ? count++ : count - 1;
    for (; at > 0 && heard[at - 1].gain < one.gain; at--) heard[at] = heard[at - 1];
    heard[at] = one;
  }
  return count;
}
