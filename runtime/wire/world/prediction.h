// In a page, a commit is shown before the server has answered. For each field that it has changed, the server's value
// is kept aside, and follows what the server sends. Once the last commit that covers the field is answered, that value
// is put in place. So an accepted commit changes nothing more, and a refused one is taken back.
//
// Where an instance is counts as its field Parent, which is nil for one that the server does not have in the game.
#pragma once
#include "edit/plan.h"

typedef Array(uint64_t) Numbers;

// The changes between these two calls are those of the commit with that number. With 0, they are taken back.
void prediction_begin(void);
void prediction_end(uint64_t number);

// The unanswered commits whose results the plan starts from. The caller frees the list.
Numbers prediction_supports(const Plan *plan);
// The number of the last unanswered commit, or 0.
uint64_t prediction_newest(void);

// Whether any commit is unanswered, and whether one covers the field.
bool prediction_is_pending(void);
bool prediction_covers(const Instance *instance, Field field);
// The server's value for a field that a commit covers, or else NULL.
const Value *prediction_confirmed(const Instance *instance, Field field);
// Keeps the server's value aside if a commit covers the field, and returns whether it did.
bool prediction_defer(const Instance *instance, Field field, Value value);
// The same for a move that cannot be made until the commits so far are answered.
void prediction_defer_move(Instance *instance, const Instance *parent);
// Visits each field of the instance that is covered.
void prediction_each_covered(const Instance *instance, void (*visit)(Field field, void *context), void *context);
// Visits each instance that a commit has taken out of the game. The server may have put more into it since.
void prediction_each_removed(void (*visit)(const Instance *instance, void *context), void *context);
// Notes that the server does not have any covered instance whose rank is below that.
void prediction_drop_below(uint32_t rank);

// Ends the commits up to that number.
void prediction_settle(uint64_t answered);
// Destroys what the server has destroyed, but not what a commit has put into it.
void prediction_destroy(Instance *root);
