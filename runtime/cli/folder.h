// Making and removing folders.
#pragma once
#include "base/problem.h"

bool folder_exists(const char *path);
// Makes a folder that only its owner can read. It is no failure if it exists already.
bool folder_make(const char *path, Problem *problem);
// Removes a folder with all that it holds. It is no failure if it is missing. Links are removed, not followed.
bool folder_remove(const char *path, Problem *problem);

// Fills a draft beside `path` and then moves it there, so that a failure leaves nothing. A signal that ends
// the command takes effect once the draft has been removed.
bool folder_build(const char *path, bool (*fill)(const char *draft, void *context, Problem *problem), void *context,
                  Problem *problem);
