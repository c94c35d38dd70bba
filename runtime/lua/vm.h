// One sandboxed Lua state, and the memory that all the code in it shares.
#pragma once
#include "base/account.h"
#include "base/list.h"
#include <lua.h>
#include <stdint.h>

typedef struct Vm {
  lua_State *L;
  const char *name;  // what the report of a jam calls it
  const void *owner; // passed to budget_on_jam
  Pool pool;
  size_t cap;            // in bytes; see budget_set_cap
  Account *own;          // pays for the libraries, and for whatever no actor does
  Link over_cap;         // listed from when the pool passes its cap until budget_enforce_caps has looked at it
  volatile int64_t debt; // microseconds of CPU: budgets add what they spend, and the owner takes off its share
  lua_State *spare;      // a thread that no script has seen, at the bottom of the main stack; or NULL
} Vm;

// Opens a state with Lua's safe libraries, and no more. `name` must last as long as the state does.
Vm *vm_open(size_t cap, const char *name, const void *owner);
void vm_close(Vm *vm);

static inline Vm *vm_of(lua_State *L) {
  void *vm;
  lua_getallocf(L, &vm);
  return vm;
}
