// What physics does when something else changes the world.
#pragma once
#include "world/world.h"

void changes_observe(const Change *change);
// Wakes every loose part, if the world has just opened, or its gravity or collision groups have changed.
void changes_catch_up(void);
bool changes_have_work(void);
void changes_open(void);
