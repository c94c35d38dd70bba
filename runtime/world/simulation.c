#include "world/simulation.h"

const Simulation *simulation;
Twist (*simulation_estimate)(const Instance *part);

bool simulation_takes(const Instance *part) {
  return part->is_part && part->zone == ZONE_WORKSPACE && !instance_is_on(part, PROP_ANCHORED) && !part->local &&
         part->class != CLASS_BODY_PART && !instance_character(part);
}
