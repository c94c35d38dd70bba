// The controls of a VehicleSeat: who may work them, and for how long a page's word holds. physics/vehicles.h turns the
// wheels by them.
#pragma once
#include "play/player.h"

// Whoever may change a player's seat may drive it. Anyone may drive a script's.
bool driving_is_allowed(Player *player, const Instance *seat);
// Sets Throttle and Steer in both their forms. Each is from -1 to 1.
void driving_set(Instance *seat, double throttle, double steer);
// Throttle or Steer, for that ThrottleFloat or SteerFloat.
static inline int driving_notch(double amount) { return (int)lround(amount); }

// Tells a player who has sat down on that VehicleSeat why it will not go, if so.
void driving_begin(Player *player, Instance *seat);
// Trusts neither number, and does nothing unless the player sits on a VehicleSeat.
void driving_input(Player *player, double throttle, double steer);

// Lets go of the controls of a player whose page has stopped repeating them.
void driving_tick(Player *player);
double driving_next_work(const Player *player);
