// Keeps welded parts in place when something other than physics moves them: a script sets a CFrame or a C0, a character
// walks, or a Motor turns. Only the server does this. A commit moves just the parts that it names.
#pragma once
#include "world/world.h"

void welds_open(void);
void welds_close(void);
void welds_observe(const Change *change);

// Moves what the changes so far call for. That happens by itself before the next handler runs. A binding calls this so
// that its script sees the result at once.
void welds_catch_up(void);
// Says that the part which has just been moved takes nothing with it.
void welds_leave_behind(const Instance *part);

// Turns the Motors.
void welds_tick(void);
bool welds_have_work(void);
