#include "edit/authorship.h"
#include "base/map.h"
#include "base/memory.h"
#include "edit/fingerprint.h"

enum { NOTE_LIMIT = 1 << 18 }; // about 20 MB

typedef struct {
  UserId player;                         // who changed the field last
  uint64_t by_player, by_another_player; // when that was, and when a different player last did
  uint64_t by_operator;
} Note;

static Map notes;  // by field_fingerprint
static Map shared; // the ids that have notes
static uint64_t now, forgotten_until;
static size_t references;

static void forget_all(void) {
  for (size_t i = 0; i < notes.capacity; i++) free(notes.entries[i].value);
  map_free(&notes);
  map_free(&shared);
  forgotten_until = now;
}

static void write_note(Id id, Field field, UserId person) {
  uint64_t key = field_fingerprint(id, field);
  Note *note = map_get(&notes, key);
  if (!note) {
    map_put(&notes, key, note = must_alloc(sizeof *note));
    map_put(&shared, id, note);
  }
  if (person == OWNER_OPERATOR) {
    note->by_operator = now;
    return;
  }
  if (person != note->player) note->by_another_player = note->by_player;
  note->player = person;
  note->by_player = now;
}

static void observe(const Change *change) {
  UserId person = change->author.player;
  if (!person || !change->in_game || change->kind > CHANGE_REMOVE) return;
  const Instance *instance = change->instance;
  if (person == instance->owner && !map_get(&shared, instance->id)) return;
  now++;
  if (notes.count >= NOTE_LIMIT) forget_all();
  write_note(instance->id, change->kind == CHANGE_SET ? change->field : field_of(PROP_PARENT), person);
}

void authorship_retain(void) {
  if (references++ == 0) world_observe(observe);
}

void authorship_release(void) {
  if (--references > 0) return;
  world_unobserve(observe);
  forget_all();
}

uint64_t authorship_now(void) { return now; }

bool authorship_by_other_player(Id id, Field field, UserId except, uint64_t since) {
  const Note *note = map_get(&notes, field_fingerprint(id, field));
  if (since < forgotten_until) return true;
  return note && (note->player == except ? note->by_another_player : note->by_player) > since;
}

bool authorship_by_operator(Id id, Field field, uint64_t since) {
  const Note *note = map_get(&notes, field_fingerprint(id, field));
  return since < forgotten_until || (note && note->by_operator > since);
}
