// The names that Roblox has and Blockyard lacks, so that an error can tell them from typing mistakes.
#pragma once
#include "base/suggest.h"
#include "world/classes.h"

// An owner is a class, a value type, "Enum", an enum such as "Enum.KeyCode", or one of these.
#define LACKING_CLASSES "classes"
#define LACKING_SERVICES "services"
#define LACKING_GLOBALS "_G"

// A list of these ends with a NULL owner. One space separates the names.
typedef struct {
  const char *owner, *names;
} LackingNames;

// The page carries only the common names.
extern const LackingNames lacking_common[], lacking_rare[];

bool lacking_has(const char *owner, const char *name);
// These give the end of an error's message: that Blockyard lacks what was typed, or else suggestion_hint.
const char *lacking_hint(const char *owner, const Suggestion *suggestion);
const char *lacking_member_hint(ClassId class, const Suggestion *suggestion);
