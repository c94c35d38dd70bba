#include "lua/vm.h"
#include "base/memory.h"
#include "lua/budget.h"
#include "lua/coroutine.h"
#include "lua/library.h"
#include "lua/thread.h"

enum { MINOR_GROWTH_PERCENT = 50 };

// A sentinel is garbage whose finalizer marks the end of a collection, and leaves another sentinel for the next one.
static void drop_sentinel(lua_State *L, int metatable) {
  lua_newuserdatauv(L, 0, 0);
  lua_pushvalue(L, metatable);
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
}

static int on_collected(lua_State *L) {
  budget_end_collection(vm_of(L));
  lua_getmetatable(L, 1);
  drop_sentinel(L, 2);
  return 0;
}

static void watch_collections(lua_State *L) {
  lua_newtable(L);
  lua_pushcfunction(L, on_collected);
  lua_setfield(L, -2, "__gc");
  drop_sentinel(L, lua_gettop(L));
  lua_pop(L, 1);
}

Vm *vm_open(lua_Alloc allocator, size_t cap, const char *name, const void *owner) {
  budget_start_sampling();
  Vm *vm = must_alloc(sizeof *vm);
  vm->name = name;
  vm->owner = owner;
  vm->own = account_open(&vm->pool);
  budget_set_cap(vm, cap);
  list_init(&vm->over_cap);
  vm->L = lua_newstate(allocator, vm);
  if (!vm->L) abort();
  *thread_slot(vm->L) = NULL; // new threads copy it
  // The incremental collector, up to 5.4.8, can free a weak table's new metatable. With Lua's own 20% between minor
  // collections, a large list of values grows old while it is still being filled, and only a full collection frees it.
  lua_gc(vm->L, LUA_GCGEN, MINOR_GROWTH_PERCENT, 0);
  budget_watch(vm);
  library_open(vm->L);
  coroutine_open(vm->L);
  watch_collections(vm->L);
  return vm;
}

void vm_close(Vm *vm) {
  budget_allocated = 1; // Closing finalizes the sentinel, but the time since the last allocation was no collection.
  if (vm->L) lua_close(vm->L);
  account_close(vm->own);
  list_remove(&vm->over_cap);
  free(vm);
}
