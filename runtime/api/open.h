#pragma once
#include "process/script.h"

extern const ScriptApi api_for_scripts;

// After script_open, and after script_close.
void api_open(void);
void api_close(void);
