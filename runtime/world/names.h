// The spelling of players' names. Both functions return temporaries.
#pragma once
#include "base/problem.h"
#include "base/text.h"

// What two spellings of one name share; NULL if the name is not UTF-8.
Text *name_fold(const char *name);
// The name as it is shown. Fails, saying why, if the text is no name.
Text *name_tidy(const char *typed, Problem *problem);
