#include "physics/constraints.h"

void constraints_observe(const Change *change) { (void)change; }
void constraints_each_neighbour(const Instance *part, void (*visit)(Instance *neighbour)) { (void)part, (void)visit; }
void constraints_detach(const Instance *part) { (void)part; }
void constraints_attach(const Instance *part) { (void)part; }
bool constraints_part(const Instance *a, const Instance *b) { return (void)a, (void)b, false; }
void constraints_step(void) {}
void constraints_close(void) {}
