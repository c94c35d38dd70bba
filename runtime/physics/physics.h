// Rigid bodies. Only a server has them; pages are sent the poses that result.
#pragma once
#include "world/simulation.h"

extern const Simulation physics;
