#include "play/sounds.h"
#include "pack/media.h"
#include "play/instances.h"
#include "play/player.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "process/signal.h"
#include "world/attachment.h"
#include "world/local.h"
#include "world/notable.h"

// MOST_PASSING bounds the sounds that PlayLocalSound and PlayOnRemove have playing at once.
enum { SILENCE_SECONDS = 1, SHORT_LOOP_SECONDS = 10, MOST_PASSING = 256 };
// Nothing can stop those, so they must end by themselves.
#define SLOWEST_PASSING_SPEED 0.05

Link sounds_playbacks = EMPTY_LIST(sounds_playbacks);
uint32_t sounds_version;
void (*sounds_on_loaded)(const Text *sound_id);

typedef struct {
  Instance *sound; // held
  Id audience;     // the Player that it was under, or 0
  Value place;
} Removal;

static Map by_sound; // the first of each sound's playbacks, except those apart
static Array(Id) loading;
static Array(Removal) removals;
static size_t passing_count;
static bool has_newcomer;
static double next_due = INFINITY; // no playback reaches its end before this

static Value value_of(const Instance *sound, UserId listener, PropertyId property) {
  return local_get(listener, sound, field_of(property));
}

bool sound_is_on_stage(const Instance *sound) {
  if (sound->zone != ZONE_SHARED) return sound->zone == ZONE_WORKSPACE;
  if (sound->parent->is_part || sound->parent->class == CLASS_ATTACHMENT) return false;
  while (sound->depth > 1) sound = sound->parent;
  return sound->class != CLASS_STARTER_GUI && sound->class != CLASS_STARTER_PACK &&
         sound->class != CLASS_STARTER_PLAYER;
}

double sound_length(const Instance *sound, UserId listener) {
  const Text *id = value_of(sound, listener, PROP_SOUND_ID).text;
  const MediaFile *file = media_find(id->bytes, MEDIA_SOUND).file;
  return file ? file->milliseconds / 1000.0 : id->length ? SILENCE_SECONDS : 0;
}

static void fire(const Instance *sound, UserId listener, EventId event, int64_t loops) {
  const Player *player = listener ? player_find(listener) : NULL;
  Value arguments[] = {value_of(sound, listener, PROP_SOUND_ID), value_integer(loops)};
  if (player || !listener)
    signal_fire_for(player ? &player->editor : NULL, signal_of(sound, event), arguments, loops ? 2 : 1);
}

// ---- Playbacks ----

static Playback *find(Id sound, UserId listener) {
  Playback *playback = map_get(&by_sound, sound);
  while (playback && playback->listener != listener) playback = playback->next_of_sound;
  return playback;
}

Playback *sound_playback(const Instance *sound, UserId listener) {
  Playback *own = find(sound->id, listener);
  return own ? own : find(sound->id, 0);
}

// A page waits for the server to end a shared sound.
static double due_time(const Playback *playback) {
  bool is_followed = !playback->listener && script_side() == SIDE_PAGE;
  if (!playback->is_playing || is_followed || playback->speed <= 0) return INFINITY;
  return playback->since + (playback->length - playback->position) / playback->speed;
}

// Brings its position up to now, and takes up what has changed in its Sound. The position may lie past the end.
static void advance(Playback *playback) {
  const Instance *sound = world_find(playback->sound);
  if (playback->is_playing) playback->position += (scheduler_now() - playback->since) * playback->speed;
  playback->since = scheduler_now();
  if (!sound) return;
  double slowest = playback->kind == PLAYBACK_OF_SOUND ? 0 : SLOWEST_PASSING_SPEED;
  playback->speed = fmax(value_of(sound, playback->listener, PROP_SOUND_SPEED).number, slowest);
  playback->is_looped =
      playback->kind == PLAYBACK_OF_SOUND && value_of(sound, playback->listener, PROP_SOUND_LOOPED).boolean;
  playback->length = sound_length(sound, playback->listener);
  if (playback->length == 0) playback->length = SILENCE_SECONDS;
  next_due = fmin(next_due, due_time(playback));
}

double playback_position(Playback *playback) {
  advance(playback);
  return playback->is_looped ? fmod(playback->position, playback->length) : fmin(playback->position, playback->length);
}

static void cue(Playback *playback, double position, bool is_playing) {
  playback->cue = ++sounds_version;
  playback->position = position;
  playback->since = scheduler_now();
  playback->is_playing = is_playing;
  advance(playback);
}

static Playback *add(Instance *sound, UserId listener, PlaybackKind kind) {
  Playback *playback = must_alloc(sizeof *playback);
  *playback = (Playback){.sound = sound->id, .listener = listener, .kind = kind};
  list_append(&sounds_playbacks, &playback->link);
  if (kind == PLAYBACK_APART) {
    world_hold(sound);
    passing_count++;
  } else {
    playback->next_of_sound = map_get(&by_sound, sound->id);
    map_put(&by_sound, sound->id, playback);
  }
  return playback;
}

static void unchain(Playback *playback) {
  Playback *first = map_remove(&by_sound, playback->sound), **link = &first;
  while (*link != playback) link = &(*link)->next_of_sound;
  *link = playback->next_of_sound;
  if (first) map_put(&by_sound, playback->sound, first);
}

static void drop(Playback *playback) {
  if (!playback) return;
  sounds_version++;
  passing_count -= playback->kind != PLAYBACK_OF_SOUND;
  if (playback->kind == PLAYBACK_APART)
    world_release(world_find(playback->sound));
  else
    unchain(playback);
  list_remove(&playback->link);
  free(playback);
}

static void drop_players_playbacks(Id sound) {
  for (Playback *playback = map_get(&by_sound, sound), *next; playback; playback = next) {
    next = playback->next_of_sound;
    if (playback->listener) drop(playback);
  }
}

static double reached(const Instance *sound) {
  Value said = instance_property(sound, PROP_SOUND_REACHED);
  return said.type == VALUE_NIL ? instance_property(sound, PROP_SOUND_START).number : said.number;
}

bool sound_is_playing(const Instance *sound, UserId listener) {
  const Playback *playback = sound_playback(sound, listener);
  return playback ? playback->is_playing : instance_is_on(sound, PROP_SOUND_PLAYING);
}

double sound_position(const Instance *sound, UserId listener) {
  Playback *playback = sound_playback(sound, listener);
  return playback ? playback_position(playback) : reached(sound);
}

// ---- Commands ----

static Playback *playback_for(Instance *sound, UserId listener) {
  Playback *playback = find(sound->id, listener);
  if (playback) return playback;
  playback = add(sound, listener, PLAYBACK_OF_SOUND);
  playback->start = instance_property(sound, PROP_SOUND_START).number;
  return playback;
}

static void set_state(Instance *sound, UserId listener, double position, bool is_playing) {
  if (!listener) {
    world_set_property(sound, PROP_SOUND_REACHED, value_number(position));
    world_set_property(sound, PROP_SOUND_CUES, value_integer(instance_property(sound, PROP_SOUND_CUES).integer + 1));
    world_set_property(sound, PROP_SOUND_PLAYING, value_boolean(is_playing));
  }
  if (listener || is_playing) cue(playback_for(sound, listener), position, is_playing);
}

static void set_start(Instance *sound, UserId listener, double seconds) {
  if (listener)
    playback_for(sound, listener)->start = seconds;
  else
    world_set_property(sound, PROP_SOUND_START, value_number(seconds));
}

void sound_command(Instance *sound, UserId listener, SoundCommand command, bool fires_event) {
  static const EventId fired[] = {EVENT_SOUND_PLAYED, EVENT_SOUND_PAUSED, EVENT_SOUND_RESUMED, EVENT_SOUND_STOPPED};
  const Playback *own = listener ? find(sound->id, listener) : NULL;
  double start = own ? own->start : instance_property(sound, PROP_SOUND_START).number;
  bool is_switch = command == SOUND_PAUSE || command == SOUND_RESUME,
       plays = command == SOUND_PLAY || command == SOUND_RESUME;
  if (is_switch && plays == sound_is_playing(sound, listener)) return;
  set_state(sound, listener, is_switch ? sound_position(sound, listener) : plays ? start : 0, plays);
  if (command == SOUND_STOP) set_start(sound, listener, 0);
  if (fires_event) fire(sound, listener, fired[command], 0);
}

void sound_seek(Instance *sound, UserId listener, double seconds) {
  set_state(sound, listener, seconds, sound_is_playing(sound, listener));
  set_start(sound, listener, seconds);
}

static void play_apart(Instance *sound, UserId listener, Value place) {
  if (passing_count >= MOST_PASSING) return;
  Playback *playback = add(sound, listener, PLAYBACK_APART);
  playback->has_place = place.type != VALUE_NIL;
  playback->place = place.vector;
  cue(playback, 0, true);
}

void sound_play_apart(Instance *sound, UserId listener) { play_apart(sound, listener, NIL); }

// ---- Following the world ----

// Starts a sound that is Playing, but that no script has played here.
static void take_up(Instance *sound) {
  if (sound->class != CLASS_SOUND || !instance_is_on(sound, PROP_SOUND_PLAYING) || !sound_is_on_stage(sound)) return;
  UserId listener = sound->local ? sound->owner : 0;
  if (!find(sound->id, listener)) cue(playback_for(sound, listener), reached(sound), true);
}

// A page plays only what its LocalScripts remove, since the server sends an echo of the rest.
static void play_on_remove(Instance *sound) {
  UserId listener = process_is_local(process_current()) ? process_current()->editor->id : 0;
  if (!value_of(sound, listener, PROP_SOUND_ON_REMOVE).boolean || !sound_is_on_stage(sound)) return;
  CFrame frame;
  Value place = attachment_locate(sound->parent, NULL, &frame) ? value_vector(frame.position) : NIL;
  if (listener) {
    play_apart(sound, listener, place);
  } else if (script_side() != SIDE_PAGE && !sound->local && passing_count + removals.count < MOST_PASSING) {
    world_hold(sound);
    array_push(&removals, (Removal){sound, instance_id(instance_player(sound)), place});
  }
}

static void observe_property(Instance *sound, PropertyId property) {
  Playback *shared = find(sound->id, 0);
  if (property == PROP_SOUND_PLAYING || property == PROP_SOUND_CUES) drop_players_playbacks(sound->id);
  if (property == PROP_SOUND_PLAYING && !instance_is_on(sound, property)) drop(shared);
  if (property == PROP_SOUND_PLAYING) take_up(sound);
  if (property == PROP_SOUND_CUES && shared) cue(shared, reached(sound), true);
  if (property == PROP_SOUND_START && shared) cue(shared, instance_property(sound, property).number, true);
  if (property == PROP_SOUND_ID) array_push(&loading, sound->id);
  for (Playback *playback = map_get(&by_sound, sound->id); playback; playback = playback->next_of_sound) {
    advance(playback);
    if (property == PROP_SOUND_ID && playback->is_playing) cue(playback, 0, true);
    if (property == PROP_SOUND_REACHED && !playback->listener) playback->position = reached(sound);
  }
}

static void observe_sound(const Change *change) {
  Instance *sound = change->instance;
  sounds_version++;
  if (change->kind == CHANGE_SET) observe_property(sound, change->field.property);
  if (change->kind == CHANGE_ADD) array_push(&loading, sound->id);
  if (change->kind == CHANGE_ADD) take_up(sound);
  if (change->kind == CHANGE_REMOVE) play_on_remove(sound);
  if (change->kind != CHANGE_REMOVE && change->kind != CHANGE_DESTROY) return;
  drop_players_playbacks(sound->id);
  drop(find(sound->id, 0));
}

static void observe_player(const Change *change) {
  has_newcomer |= change->kind == CHANGE_ADD && script_side() == SIDE_SERVER && by_sound.count > 0;
  if (change->kind != CHANGE_REMOVE) return;
  int64_t user = instance_property(change->instance, PROP_USER_ID).integer;
  list_each (Playback, playback, &sounds_playbacks, link)
    if (playback->listener == user) drop(playback);
}

static void observe(const Change *change) {
  const Instance *instance = change->instance;
  if (instance->class == CLASS_SOUND) observe_sound(change);
  if (instance->class == CLASS_SOUND_GROUP) sounds_version++;
  if (instance->class == CLASS_PLAYER) observe_player(change);
  bool is_move = change->in_game && change->kind == CHANGE_SET && change->field.property == PROP_PARENT;
  if (is_move && (instance->zone != change->zone_before || instance->zone == ZONE_SHARED))
    instance_each_within (item, instance) take_up(item);
}

// ---- The tick ----

// The removed Sound may never have reached a page, so a new one is played in its place.
static void echo(const Removal *removal) {
  static const PropertyId copied[] = {PROP_NAME,       PROP_SOUND_ID,  PROP_SOUND_VOLUME,   PROP_SOUND_SPEED,
                                      PROP_SOUND_NEAR, PROP_SOUND_FAR, PROP_SOUND_ROLL_OFF, PROP_SOUND_GROUP};
  Instance *parent = removal->audience ? world_find(removal->audience) : world_service(CLASS_SOUND_SERVICE);
  if (!parent || !instance_in_game(parent)) return;
  Instance *copy = world_create(CLASS_SOUND);
  copy->transient = true;
  for (size_t i = 0; i < COUNT_OF(copied); i++)
    world_set_property(copy, copied[i], instance_property(removal->sound, copied[i]));
  world_set_property(copy, PROP_SOUND_PLACE, removal->place);
  set_state(copy, 0, 0, true);
  find(copy->id, 0)->kind = PLAYBACK_OF_ECHO;
  passing_count++;
  world_set_parent(copy, parent);
}

static void announce_loaded(Id id) {
  const Instance *sound = world_find(id);
  Text *sound_id = sound ? instance_property(sound, PROP_SOUND_ID).text : NULL;
  if (!sound_id || !sound_id->length) return;
  if (sounds_on_loaded) sounds_on_loaded(sound_id);
  fire(sound, 0, EVENT_SOUND_LOADED, 0);
}

// A page that has just joined starts each sound at the time Reached. In a short loop, any time will do.
static void tell_positions(void) {
  list_each (Playback, playback, &sounds_playbacks, link) {
    Instance *sound = world_find(playback->sound);
    if (sound && !playback->listener && (!playback->is_looped || playback->length > SHORT_LOOP_SECONDS))
      world_set_property(sound, PROP_SOUND_REACHED, value_number(playback_position(playback)));
  }
}

static void reach_end(Playback *playback) {
  Instance *sound = world_find(playback->sound);
  UserId listener = playback->listener;
  if (!sound || playback->kind == PLAYBACK_APART) {
    drop(playback);
  } else if (playback->kind == PLAYBACK_OF_ECHO) {
    world_destroy(sound);
  } else if (playback->is_looped) {
    playback->position = fmod(fmax(playback->position, playback->length), playback->length);
    advance(playback);
    fire(sound, listener, EVENT_SOUND_DID_LOOP, ++playback->loops);
  } else {
    set_state(sound, listener, 0, false);
    fire(sound, listener, EVENT_SOUND_ENDED, 0);
  }
}

// Ending one playback may drop others of its sound, so those still to be looked at wait in a list of their own.
static void end_those_due(double now) {
  Link waiting = EMPTY_LIST(waiting);
  list_splice(&waiting, &sounds_playbacks);
  next_due = INFINITY;
  while (!list_is_empty(&waiting)) {
    Playback *playback = CONTAINER_OF(waiting.next, Playback, link);
    list_remove(&playback->link);
    list_append(&sounds_playbacks, &playback->link);
    if (due_time(playback) <= now) advance(playback);
    if (due_time(playback) <= now || !world_find(playback->sound))
      reach_end(playback);
    else
      next_due = fmin(next_due, due_time(playback));
  }
}

void sounds_tick(void) {
  const double rounding = 1e-6;
  array_each (removal, &removals) {
    echo(removal);
    world_release(removal->sound);
  }
  array_free(&removals);
  if (loading.count) qsort(loading.items, loading.count, sizeof(Id), compare_ids);
  array_each (id, &loading)
    if (id == loading.items || id[-1] != *id) announce_loaded(*id);
  array_free(&loading);
  if (has_newcomer) tell_positions();
  has_newcomer = false;
  if (next_due <= scheduler_now() + rounding) end_those_due(scheduler_now() + rounding);
}

double sounds_next_work(void) { return removals.count || loading.count || has_newcomer ? scheduler_now() : next_due; }

bool sounds_have_event_due(void) {
  if (loading.count) return true;
  list_each (Playback, playback, &sounds_playbacks, link)
    if (isfinite(due_time(playback)) && (!playback->is_looped || connections_waiting_threads(EVENT_SOUND_DID_LOOP)))
      return true;
  return false;
}

void sounds_open(void) {
  array_each (instance, &notables) take_up(*instance);
  world_observe_for(observe, ROUTINE_PARENT);
}

void sounds_close(void) {
  world_unobserve(observe);
  list_each (Playback, playback, &sounds_playbacks, link) drop(playback);
  array_each (removal, &removals) world_release(removal->sound);
  array_free(&removals);
  array_free(&loading);
  map_free(&by_sound);
  has_newcomer = false;
  next_due = INFINITY;
}
