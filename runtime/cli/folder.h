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
// Calls `work` with a hidden folder inside `parent`, and then removes it. Signals wait as they do for folder_build. One
// command at a time does this in `parent`; the others wait.
bool folder_with_scratch(const char *parent, bool (*work)(const char *scratch, void *context, Problem *problem),
                         void *context, Problem *problem);
// Whether a signal is waiting to end the command, within either of those.
bool folder_is_interrupted(void);

// These fail if the command is interrupted. The first needs `to` to be missing. The second exchanges two folders in one
// step, so that no crash leaves either name without one.
bool folder_move(const char *from, const char *to, Problem *problem);
bool folder_swap(const char *from, const char *to, Problem *problem);
