// Keeps the time of the sounds that play. It makes no noise: a page does, from what hearing.h gives it.
//
// What the server plays is in a Sound's properties, so it reaches pages as any change does: Playing, a count of Cues
// that grows at each start, and the time Reached. Each side runs its own clock from there, and the server's says when
// the sound ends. What a tool or a LocalScript plays changes no property. It is a Playback of that player's, which
// hides the shared one until the server next starts or stops the sound.
#pragma once
#include "base/list.h"
#include "world/model.h"

typedef enum {
  PLAYBACK_OF_SOUND,
  PLAYBACK_OF_ECHO, // of the Sound that the server makes for PlayOnRemove, and destroys at the end
  PLAYBACK_APART,   // for one player, beside whatever the Sound itself does: it fires no event, and never loops
} PlaybackKind;

typedef struct Playback {
  Link link;
  struct Playback *next_of_sound;
  Id sound;
  UserId listener; // 0 for everyone
  PlaybackKind kind;
  uint32_t cue; // new whenever it starts or jumps
  bool is_playing, is_looped, has_place;
  Vec3 place;
  double position, since; // it was at that position at that time
  double start;           // of a player's: where Play starts it
  double speed, length;
  int64_t loops;
} Playback;

extern Link sounds_playbacks;
// Grows whenever what is heard may have changed, other than by movement.
extern uint32_t sounds_version;
// If it is set, this hears of each SoundId that is about to be wanted.
extern void (*sounds_on_loaded)(const Text *sound_id);

void sounds_open(void);
void sounds_close(void);
void sounds_tick(void);
double sounds_next_work(void);
// Whether a script may yet hear an event of a sound, though nothing else happens.
bool sounds_have_event_due(void);

// In these, `listener` is the player on whose side it happens, or 0 for the server's.
typedef enum { SOUND_PLAY, SOUND_PAUSE, SOUND_RESUME, SOUND_STOP } SoundCommand;
void sound_command(Instance *sound, UserId listener, SoundCommand command, bool fires_event);
void sound_seek(Instance *sound, UserId listener, double seconds);
// Plays it once for that player, from no direction.
void sound_play_apart(Instance *sound, UserId listener);
bool sound_is_playing(const Instance *sound, UserId listener);
double sound_position(const Instance *sound, UserId listener);
// A SoundId that names no file stands for a second of silence, so that a script which waits for it goes on.
double sound_length(const Instance *sound, UserId listener);
// The playback of the sound that holds on that side, or NULL.
Playback *sound_playback(const Instance *sound, UserId listener);
double playback_position(Playback *playback);

// Whether it is somewhere from which it can be heard. Those in storage and in the starter services are not.
bool sound_is_on_stage(const Instance *sound);
