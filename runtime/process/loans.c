// The settings that a service has changed for its game, such as a player's speed or the time of day. They are not
// saved. When a service stops, each goes to the value of the running service that set it last, or else to what it was
// before any did. A value that someone else has set since then stays.
#include "process/inside.h"

// The loans of one property form a chain, in the order of their services' last writes.
typedef struct Loan {
  Id id;
  PropertyId property;
  Value before, after;
  struct Loan *older, *newer;
} Loan;

// The newest loan of each property. A chain that is not listed here has been overruled, and gives nothing back.
static Map newest;

static uint64_t key_of(Id id, PropertyId property) { return id * PROP_LIMIT + property; }

static bool is_loan(const Process *process, const Instance *instance, PropertyId property) {
  const Program *program = process->program;
  if (program->kind != PROGRAM_SERVICE || program->script) return false; // a Script's changes stay, as in Roblox
  return properties[property].flags & PROPERTY_UNSAVED || (instance->transient && !instance->maker);
}

static void assign(Value *slot, Value value) {
  value_retain(value);
  value_release(*slot);
  *slot = value;
}

// Takes the loan out of its chain, as if its service had never written.
static void withdraw(Loan *loan) {
  uint64_t key = key_of(loan->id, loan->property);
  if (loan->newer) assign(&loan->newer->before, loan->before);
  if (loan->newer) loan->newer->older = loan->older;
  if (loan->older) loan->older->newer = loan->newer;
  if (map_get(&newest, key) == loan) {
    map_remove(&newest, key);
    if (loan->older) map_put(&newest, key, loan->older);
  }
  loan->older = loan->newer = NULL;
}

static void put_on_top(Loan *loan, Value before) {
  uint64_t key = key_of(loan->id, loan->property);
  withdraw(loan);
  assign(&loan->before, before);
  loan->older = map_get(&newest, key);
  if (loan->older) loan->older->newer = loan;
  map_put(&newest, key, loan);
}

void process_borrow(Process *process, const Instance *instance, PropertyId property, const Value *value) {
  uint64_t key = key_of(instance->id, property);
  Value now = instance_property(instance, property);
  const Loan *top = map_get(&newest, key);
  bool borrows = is_loan(process, instance, property);
  if (top && (!borrows || !value_equal(&now, &top->after))) map_remove(&newest, key);
  if (!borrows) return;
  Loan *loan = map_get(&process->inside->loans, key);
  if (!loan) {
    map_put(&process->inside->loans, key, loan = metered_alloc(sizeof *loan));
    *loan = (Loan){instance->id, property, NIL, NIL, NULL, NULL};
  }
  if (map_get(&newest, key) != loan) put_on_top(loan, now);
  assign(&loan->after, *value);
}

static void give_back(Loan *loan) {
  Instance *instance = map_get(&newest, key_of(loan->id, loan->property)) == loan ? world_find(loan->id) : NULL;
  Value now = instance ? instance_property(instance, loan->property) : NIL;
  if (instance && value_equal(&now, &loan->after)) world_set_property(instance, loan->property, loan->before);
  withdraw(loan);
  value_release(loan->before);
  value_release(loan->after);
  metered_free(loan, sizeof *loan);
}

void loans_give_back(Process *process) {
  Map *loans = &process->inside->loans;
  for (size_t i = 0; i < loans->capacity; i++)
    if (loans->entries[i].value) give_back(loans->entries[i].value);
  map_free(loans);
  if (!newest.count) map_free(&newest);
}
