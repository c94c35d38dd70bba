// A starter is a script by which a project runs TestEZ itself. Under `spec` it must not run the suite a second time.
#pragma once
#include "world/world.h"

bool starter_is_in(const char *code);
// Disables the starters in a world whose scripts have not begun. Returns the first, with the server's before any
// client's, or NULL.
Instance *starters_disable(void);
