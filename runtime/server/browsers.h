// Which browsers may join as a person: the first, which took the name, and the linked ones, which opened the person's
// personal link. A browser is known by the hash of its identity.
#pragma once
#include "server/links.h"
#include "world/people.h"

// A personal link's fragment is this, the UserId, a hyphen and a key.
#define PERSONAL_PREFIX "player-"

// Returns the SHA-256 in hexadecimal, as a temporary.
Text *browsers_hash(const char *secret);

// These two still answer for a name that was released while it was banned, so that its browsers stay banned.
const Text *browsers_first(const Instance *person);
bool browsers_are_linked(const Instance *person, const Text *browser);
// Whether the browser may join as the person.
bool browsers_include(const Instance *person, const Text *browser);
// Whether they are one person, or two names that one browser took.
bool browsers_share_first(const Instance *a, const Instance *b);
// Whether a connected person has come from the browser that took the other's name.
bool browsers_visits_from(const Instance *visitor, const Instance *other);

// Makes this the person's first and only browser, and notes that it is visiting.
void browsers_claim(Instance *person, Text *browser);
// Links the browser, unless it is the first.
void browsers_note_visit(Instance *person, Text *browser);

// Signs out every browser and ends the personal link, so that anyone may claim the name.
void browsers_release(Instance *person);
bool browsers_is_released(const Instance *person);

// Returns a temporary. The key is worked out from a secret in links.txt, so the world's database does not give it away.
Text *browsers_link_fragment(const Instance *person);
bool browsers_link_matches(const Instance *person, const char *key);
// Signs out the linked browsers, except the one that is visiting. The first browser always stays, so that whoever finds
// a leaked link cannot lock its owner out.
void browsers_replace_link(Instance *person);
