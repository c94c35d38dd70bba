// Decides who gets in. A newcomer needs a link; from then on an identity, a secret that the browser made, proves who it
// is. An admin shows the admin link at every visit. A ban holds whatever the link.
#pragma once
#include "world/people.h"

// Rules are saved with the world.
typedef enum {
  RULE_CLOSED, // to newcomers
  RULE_LOCKED, // only admins can build
} Rule;

bool admission_rule(Rule rule);
void admission_set_rule(Rule rule, bool on);
// Applies RULE_LOCKED to every player. Call it after a player has joined, or has stopped being an admin.
void admission_apply_lock(void);

typedef struct {
  Instance *person; // NULL if the joiner is turned away
  bool admin;
  const char *ask; // what else might work: "name", "link" or NULL
  Problem problem;
} Admission;

// `secrets` holds words with spaces between them: the fragments of any links that the page has, and "player-ID" for
// the UserId that it last joined as. A page tries its link at once, with no name: if only the name is missing, the
// problem is empty.
Admission admission_decide(const char *name, const char *secrets, const char *identity);
// As people_forget. It also makes room for a new name in this hour.
void admission_forget(Instance *person);
