// Keeps one player from using up the host, whether by sending many messages or by sending ones that are costly to
// answer.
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

// Counts a message of that many bytes. Returns false if it is one too many.
bool intake_count(Intake *intake, size_t length, double now);
// Counts time spent on the player. Returns how long the player's next message must wait, which is usually 0.
double intake_charge(Intake *intake, double start, double now);

// Plays the input, and settles the scheduler. While the player's input is costly, a replaceable input is held back in
// case a newer one has arrived too.
void intake_play(Intake *intake, Player *player, const Input *input);
// Plays what is held.
void intake_release(Intake *intake, Player *player);
