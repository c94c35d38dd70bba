#include "server/intake.h"
#include "process/scheduler.h"
#include "server/limits.h"

#define BURST_SECONDS 5   // of messages
#define FREE_SECONDS 0.01 // of the host's time, before the player's share applies
#define LONGEST_PAUSE 1.0

static const InputKind replaceable[REPLACEABLE_KINDS] = {INPUT_MOVE, INPUT_AIM, INPUT_DRAG};

// A message counts once, and once more for each kilobyte, though a file never uses more than half of a burst.
bool intake_count(Intake *intake, size_t length, double now) {
  double burst = limits.inputs_per_second * BURST_SECONDS, cost = fmin((double)(1 + (length >> 10)), burst / 2);
  allowance_drain(&intake->seconds, now, limits.input_share);
  return allowance_take(&intake->messages, now, cost, limits.inputs_per_second, burst);
}

double intake_charge(Intake *intake, double start, double now) {
  Allowance *seconds = &intake->seconds;
  seconds->used = allowance_drain(seconds, start, limits.input_share) + (now - start);
  seconds->used =
      fmin(allowance_drain(seconds, now, limits.input_share), FREE_SECONDS + LONGEST_PAUSE * limits.input_share);
  return fmax(seconds->used - FREE_SECONDS, 0) / limits.input_share;
}

static void play(Player *player, const Input *input) {
  play_input(player, input);
  scheduler_settle();
}

void intake_release(Intake *intake, Player *player) {
  for (int i = 0; i < REPLACEABLE_KINDS; i++) {
    if (!intake->is_held[i]) continue;
    intake->is_held[i] = false;
    play(player, &intake->held[i]);
  }
}

void intake_play(Intake *intake, Player *player, const Input *input) {
  bool is_costly = intake->seconds.used > FREE_SECONDS / 2 && limits.input_share < 1;
  for (int i = 0; i < REPLACEABLE_KINDS; i++) {
    if (input->kind != replaceable[i] || !(is_costly || intake->is_held[i])) continue;
    intake->held[i] = *input;
    intake->is_held[i] = true;
    return;
  }
  intake_release(intake, player);
  play(player, input);
}
