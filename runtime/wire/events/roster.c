// On the server a character comes a tick after its player, so that a PlayerAdded handler, or a tool that starts with
// its player, can still connect to CharacterAdded. A page may get both at once, so it withholds the character until
// those have run.
#include "wire/events/roster.h"
#include "play/character.h"
#include "play/instances.h"
#include "process/scheduler.h"
#include "process/scripts.h"
#include "wire/world/replica.h"

typedef struct {
  Instance *player;
  Id character; // the one for which CharacterAdded was last due, until it goes
  Id withheld;
} Entry;

static Array(Entry) roster;
static bool is_loaded, has_arrivals;

static Entry *entry_of(const Instance *player) {
  array_each (entry, &roster)
    if (entry->player == player) return entry;
  return NULL;
}

static Id character_of(const Instance *player) {
  Value character = instance_property(player, PROP_CHARACTER);
  return character.type == VALUE_INSTANCE ? character.id : 0;
}

static void lose_character(Entry *entry) {
  const Instance *model = world_find(entry->character);
  if (model) fire_with(entry->player, EVENT_CHARACTER_REMOVING, model);
  entry->character = 0;
}

static void observe(const Change *change) {
  Instance *player = change->instance;
  if (player->class != CLASS_PLAYER) return;
  bool has_new_character = change->kind == CHANGE_SET && change->field.property == PROP_CHARACTER;
  if (replica_player && player == replica_player->instance) replica_player->character = character_of(player);
  if (replica_player && player == replica_player->instance && has_new_character) scripts_hold(HOLD_FOR_CHARACTER, true);
  has_arrivals |= has_new_character || change->kind == CHANGE_ADD;
  Entry *entry = has_new_character || change->kind == CHANGE_REMOVE ? entry_of(player) : NULL;
  if (entry) lose_character(entry);
  if (!entry || has_new_character) return;
  fire_with(world_service(CLASS_PLAYERS), EVENT_PLAYER_REMOVING, player);
  array_keep(each, &roster, each->player != player);
}

void roster_start(void) { world_observe_for(observe, ROUTINE_NONE); }

static void add_without_character(Instance *player) {
  array_push(&roster, (Entry){player, .withheld = character_of(player)});
  world_set_property(player, PROP_CHARACTER, NIL);
}

void roster_load(void) {
  if (is_loaded) return;
  is_loaded = has_arrivals = true;
  instance_each_child (player, world_service(CLASS_PLAYERS)) {
    if (player == replica_player->instance)
      add_without_character(player);
    else if (player->class == CLASS_PLAYER)
      array_push(&roster, (Entry){player, .character = character_of(player)});
  }
}

static void greet_players(void) {
  instance_each_child (player, world_service(CLASS_PLAYERS)) {
    if (player->class != CLASS_PLAYER || entry_of(player)) continue;
    add_without_character(player);
    fire_with(player->parent, EVENT_PLAYER_ADDED, player);
  }
}

// Returns false if the character has yet to arrive whole.
static bool greet_character(Entry *entry) {
  if (entry->withheld) world_set_property(entry->player, PROP_CHARACTER, value_instance(entry->withheld));
  entry->withheld = 0;
  if (entry->character == character_of(entry->player)) return true;
  if (!character_root(entry->player)) return false;
  entry->character = character_of(entry->player);
  fire_with(entry->player, EVENT_CHARACTER_ADDED, world_find(entry->character));
  if (entry->player == replica_player->instance) scripts_reconsider(); // for the LocalScripts in it
  return true;
}

void roster_flush(void) {
  if (!is_loaded || !has_arrivals) return;
  greet_players();
  scheduler_settle();
  bool are_whole = true;
  array_each (entry, &roster) {
    bool is_whole = greet_character(entry);
    if (entry->player == replica_player->instance) scripts_hold(HOLD_FOR_CHARACTER, !is_whole);
    are_whole &= is_whole;
  }
  has_arrivals = !are_whole;
  scheduler_settle();
}
