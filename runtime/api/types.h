// The lists of all the API's types, from which the bindings and the reference are made. Each list ends with NULL.
#pragma once
#include "api/type.h"

// The lists of the types that every script has, except those passed to api_open.
extern const ApiType *const *const api_groups[];
// The types that only spec files have.
extern const ApiType *const api_spec_types[];
// The types that were passed to api_open.
extern const ApiType *const *api_extra_types;
