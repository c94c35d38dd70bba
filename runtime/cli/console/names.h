// Console commands about who holds which name. Their rows are in console_people_commands.
#pragma once
#include "cli/console/console.h"

// As people_named, but says what is wrong.
Instance *console_find_person(const char *name, Problem *problem);

bool console_rename(UserId asker, char *rest, Problem *problem);
bool console_release(UserId asker, char *rest, Problem *problem);
bool console_forget(UserId asker, char *rest, Problem *problem);
