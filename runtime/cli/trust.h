// Which packs may run services in a saved world. Trust always comes from the operator: by `pack trust`, by --trust, or
// by an answer at the terminal.
#pragma once
#include "pack/pack.h"

// Asks at the terminal, and returns whether the answer is yes. With no terminal, it asks nothing and returns false.
bool trust_confirm(const char *question);
// Asks about each --pack that has services and no trust, if there is a terminal to ask at. The world remembers a yes.
bool trust_ask(Problem *problem);
// Whether the pack may run services. A world in memory has nothing to lose, so it trusts every pack.
bool trust_covers(const char *pack_folder);
// If the pack has services and no trust, logs which they are and what to type.
void trust_explain(const Pack *pack);
