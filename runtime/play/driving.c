#include "play/driving.h"
#include "edit/protection.h"
#include "play/character.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "world/joints.h"
#include "world/matter.h"
#include "world/people.h"

// A page repeats held controls four times in this long: see client/control/rider.ts.
#define HELD_SECONDS 1.0

bool driving_is_allowed(Player *player, const Instance *seat) {
  return seat->owner <= 0 || protection_opens_contents(&player->editor, seat);
}

void driving_set(Instance *seat, double throttle, double steer) {
  world_set_property(seat, PROP_THROTTLE_FLOAT, value_number(throttle));
  world_set_property(seat, PROP_STEER_FLOAT, value_number(steer));
  world_set_property(seat, PROP_THROTTLE, value_integer(driving_notch(throttle)));
  world_set_property(seat, PROP_STEER, value_integer(driving_notch(steer)));
}

// A seat with no joint at all is only furniture.
static bool is_welded_in_place(Instance *seat) {
  InstanceArray joints = {0};
  joints_collect(seat, &joints);
  bool is_joined = joints.count > 0;
  array_free(&joints);
  return is_joined && assembly_mass(seat).is_grounded;
}

void driving_begin(Player *player, Instance *seat) {
  if (!driving_is_allowed(player, seat)) {
    char text[256];
    snprintf(text, sizeof text, "This seat belongs to %s, and is protected. You can ride, but not drive.",
             people_name_of(seat->owner));
    player_say(player, text);
  } else if (seat->owner > 0 && is_welded_in_place(seat)) {
    player_say(player, "This seat cannot move: it is anchored, or welded to something that is.");
  }
}

// Adding 0 turns -0 into 0.
static double within_range(double amount) { return isfinite(amount) ? fmax(-1, fmin(amount, 1)) + 0.0 : 0; }

void driving_input(Player *player, double throttle, double steer) {
  Body *body = character_body(player);
  const Instance *humanoid = world_find(body->humanoid);
  Instance *seat = humanoid ? instance_referent(humanoid, PROP_SEAT_PART) : NULL;
  body->drives_until = 0;
  if (!seat || seat->class != CLASS_VEHICLE_SEAT) return;
  bool obeys = !instance_is_on(seat, PROP_VEHICLE_DISABLED) && driving_is_allowed(player, seat);
  throttle = obeys ? within_range(throttle) : 0;
  steer = obeys ? within_range(steer) : 0;
  driving_set(seat, throttle, steer);
  if (script_side() == SIDE_SERVER && (throttle != 0 || steer != 0))
    body->drives_until = scheduler_now() + HELD_SECONDS;
}

double driving_next_work(const Player *player) {
  double until = character_body(player)->drives_until;
  return until > 0 ? until : INFINITY;
}

void driving_tick(Player *player) {
  if (scheduler_now() >= driving_next_work(player)) driving_input(player, 0, 0);
}
