// Remembers when people last changed each field, so that undo can tell another person's work from a script's. It keeps
// notes only on instances that someone other than their owner has changed.
#pragma once
#include "world/world.h"

// It watches the world from the first retain to the last release.
void authorship_retain(void);
void authorship_release(void);

// A count that grows with each change that a person makes.
uint64_t authorship_now(void);

// Whether the field has been changed, since that count, by a player other than `except`, or by the operator. Entering
// or leaving the game is a change of Parent. Both say yes if the notes no longer reach back that far.
bool authorship_by_other_player(Id id, Field field, UserId except, uint64_t since);
bool authorship_by_operator(Id id, Field field, uint64_t since);
