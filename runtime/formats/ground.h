// The baseplate and the spawn belong to a world rather than to a build, so a place may replace them with its own.
#pragma once
#include "formats/import.h"

typedef enum { GROUND_BASEPLATE, GROUND_SPAWN } GroundPiece;

// The first child of `parent` that is named and made like that piece, is saved, and is no player's.
Instance *ground_find(const Instance *parent, GroundPiece piece);

// Fits the world's baseplate and spawn to a place, and notes in the import what the summary must say. The place is the
// workspace's children from `first` on, which may be NULL.
void ground_fit(const Instance *first, Import *import);
