// Keeps one player from taking the host for herself, by the number of her messages or by what they cost to answer.
#pragma once
#include "base/allowance.h"
#include "play/input.h"

enum { REPLACEABLE_KINDS = 3 }; // aim, drag and move: each states all that the one before it did

// A zeroed Intake is fresh.
typedef struct {
  Allowance messages, seconds;
  Input held[REPLACEABLE_KINDS];
  bool is_held[REPLACEABLE_KINDS];
} Intake;

// Counts a message of that many bytes. False if it is one too many.
bool intake_count(Intake *intake, size_t length, double now);
// Counts time spent on her. Returns how long she must now wait for more, which is usually 0.
double intake_charge(Intake *intake, double start, double now);

// Plays the input, and settles. While she is costly, a replaceable one is held in case a newer one has come too.
void intake_play(Intake *intake, Player *player, const Input *input);
// Plays what is held.
void intake_release(Intake *intake, Player *player);
