// Everyone whom this world remembers. A Person is an instance under Records, so it is saved like any other.
#pragma once
#include "base/memory.h"
#include "world/world.h"
#include <time.h>

typedef Array(Instance *) People;

// The body must not add or forget anyone.
#define people_each(person)                                                                                            \
  instance_each_child (person, world_service(CLASS_RECORDS))                                                           \
    if (person->class == CLASS_PERSON)

// NULL if there is none. Names match whatever their letter case, spacing or Unicode form.
Instance *people_find(UserId id);
Instance *people_named(const char *name);

// Both take a tidied form of `name`. They fail, saying why, if that is no name or someone else has it.
Instance *people_add(const char *name, Problem *problem);
// The home folder is renamed too. For a player who may be connected, call profile_rename.
bool people_rename(Instance *person, const char *name, Problem *problem);
// Destroys the Person, which frees the name. Its UserId is never given out again. The home folder goes only if it is
// empty and the person was never active, as a rollback may have to put blocks back in it.
void people_forget(Instance *person);

UserId people_id(const Instance *person);
// For messages: the player's name, "a forgotten player", "the operator" or "nobody".
const char *people_name_of(UserId owner);

// workspace["Name.reg"], made if it is missing.
Instance *people_home(UserId id);
// How many instances in the game the player owns, and their field_weight. The operator's and nobody's count together.
size_t people_owned_count(UserId id);
size_t people_owned_weight(UserId id);

// When the person last came back, changed something saved, or lost something, to within an hour; 0 for never.
time_t people_last_active(const Instance *person);
void people_note_active(UserId id);
// Writes those times to the Persons, which an observer may not do. It is cheap enough to call after every tick.
void people_save_activity(void);

// Whether `owner` lets `friend` change the owner's protected blocks.
bool people_trusts(UserId owner, UserId friend);
// False if the owner's Person has no room for another friend.
bool people_set_trust(UserId owner, UserId friend, bool trusted);
// The caller frees the array.
People people_trusted_by(UserId owner);

// The world calls these as it opens and closes.
void people_open(void);
void people_close(void);
