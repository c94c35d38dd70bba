// The end of a refusal's message, which says what was refused: "... (Brick, with Size 0, 1, 2)".
#pragma once
#include "base/problem.h"
#include "world/field.h"
#include "world/instance.h"

// These add to the problem's message, and are false, for `return check(...) || culprit_name(...)`.
bool culprit_name(Problem *problem, const Instance *instance);
// The value is left out if it is of a type that has no short form.
bool culprit_name_with(Problem *problem, const Instance *instance, const char *field, const Value *value);

// Assignment clamps a Size long before the ladder sees it. This remembers what a tool gave, for recent parts.
void culprit_note_size(const Instance *part, Vec3 given);
// Returns the Size that was given for the part, if that became `size`; and otherwise `size`.
Vec3 culprit_given_size(const Instance *part, Vec3 size);
