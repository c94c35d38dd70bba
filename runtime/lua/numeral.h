// Numbers as Luau spells them: with the fewest digits that read back as the same number, and never with ".0".
#pragma once
#include <lua.h>

enum { NUMERAL_ROOM = 48 };

// Returns the length. The text has no terminator.
size_t numeral_write(double number, char text[NUMERAL_ROOM]);
// Replaces the number at that place of the stack with its text.
void numeral_replace(lua_State *L, int index);
