// What parts are made of, and what they weigh. A cubic stud of water has a mass of 1.
#pragma once
#include "world/model.h"

// Where two parts meet, each one's friction and elasticity count by their weights.
typedef struct {
  float density, friction, elasticity, friction_weight, elasticity_weight;
} Matter;

Matter matter_of_material(int material);
Matter matter_of(const Instance *part, const Lens *lens);

float solid_volume(const Solid *solid);
// Its centre of mass, in its own frame.
Vec3 solid_centroid(const Solid *solid);
