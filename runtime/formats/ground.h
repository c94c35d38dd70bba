// The baseplate and the spawn belong to a world rather than to a build, so a place may replace them with its own.
#pragma once
#include "formats/import.h"

typedef enum { GROUND_BASEPLATE, GROUND_SPAWN } GroundPiece;

// The first child of `parent` that is named and made like that piece, is saved, and is no player's.
Instance *ground_find(const Instance *parent, GroundPiece piece);

// Fits the world's baseplate and spawn to a place, and notes in the import what the summary must say. The place is the
// workspace's children from `first` on, which may be NULL.
void ground_fit(const Instance *first, Import *import);

// For a place that is played, which must not change the world's pieces. Returns whether the place has a ground of its
// own. If its ground is terrain, `terrain` gets a new part with no parent, which stands in for that.
bool ground_survey(const Instance *first, bool has_terrain, Instance **terrain);
