// The part of the Lua API that reads model files in packs.
#pragma once
#include "api/type.h"

// The list to pass to api_open. It ends with NULL.
extern const ApiType *const api_file_types[];
