// What parts are made of, and what they weigh. A cubic stud of water has a mass of 1.
#pragma once
#include "world/model.h"

// Where two parts meet, each one's friction and elasticity count by their weights.
typedef struct {
  float density, friction, elasticity, friction_weight, elasticity_weight;
} Matter;

Matter matter_of_material(int material);
// To and from a PhysicalProperties. Each number is brought within Roblox's range for it.
Matter matter_of_value(const Value *value);
Value value_matter(Matter matter);

Matter matter_of(const Instance *part, const Lens *lens);
// Whether or not it is Massless.
float matter_mass(const Instance *part, const Lens *lens);

#define CHARACTER_MASS 14.0F // about what a figure of plastic weighs

typedef struct {
  float mass;
  Vec3 centre;      // of mass, in the world
  bool is_grounded; // one of its parts is Anchored
} AssemblyMass;

// Of the part and all that is welded to it.
AssemblyMass assembly_mass(Instance *part);

float solid_volume(const Solid *solid);
// Its centre of mass, in its own frame.
Vec3 solid_centroid(const Solid *solid);
