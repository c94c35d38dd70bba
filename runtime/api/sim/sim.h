// `sim`: the players of specs. Their input takes the same path as a browser's.
#pragma once
#include "base/problem.h"

// Whether a sim player, even one who has left, has an unread refusal of severity 1 or 2.
bool sim_unread_failure(Problem *problem);
// Makes every sim player leave, and forgets them.
void sim_reset(void);
