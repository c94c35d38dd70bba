// A pack's place (pack/place.h) in the world. It is there for as long as the pack's `is_place` service runs, and is of
// that service's making, so it is never saved.
#pragma once

// From now on, pack_read takes Rojo projects and place files, and their places appear when they start.
void places_enable(void);
