// How undo, rollback and clearing see the saved instances that services have hidden. The scripts' layer fills it in.
#pragma once
#include "world/world.h"

typedef struct {
  bool (*is_hidden)(Id id);
  void (*show_work_of)(UserId player); // brings all that the player owns back into the game
  void (*save)(void);                  // writes what has changed in hidden instances to the world's records
} Hiding;

// NULL while no scripts can run.
extern const Hiding *hiding;
