// Each loop here takes one step for all the timers, so that the processor has several independent reads in hand.
#include "process/prefetch.h"
#include "process/connection.h"
#include "world/timers.h"

enum { MOST = 32, PUSHED = 3 };

void (*prefetch_push_handle)(lua_State *L, Id id);

// Finds each timer's first connection, or NULL.
static void find_listeners(const Timer *due, size_t count, const Connection **listeners) {
  const Topic *topics[MOST];
  for (size_t i = 0; i < count; i++) connections_prefetch(due[i].id, EVENT_ONE_TIMER);
  for (size_t i = 0; i < count; i++) {
    topics[i] = connections_topic((Signal){due[i].id, EVENT_ONE_TIMER, NULL});
    if (topics[i]) __builtin_prefetch(&topics[i]->named);
  }
  for (size_t i = 0; i < count; i++)
    if (topics[i]) map_prefetch(&topics[i]->named, (uintptr_t)due[i].name);
  for (size_t i = 0; i < count; i++) {
    if (topics[i]) topics[i] = map_get(&topics[i]->named, (uintptr_t)due[i].name);
    if (topics[i]) __builtin_prefetch(&topics[i]->connections);
    if (topics[i]) __builtin_prefetch(&topics[i]->queued_once);
  }
  for (size_t i = 0; i < count; i++) {
    bool is_heard = topics[i] && !list_is_empty(&topics[i]->connections);
    listeners[i] = is_heard ? CONTAINER_OF(topics[i]->connections.next, Connection, of_topic) : NULL;
    if (is_heard) __builtin_prefetch(listeners[i]);
    if (is_heard) __builtin_prefetch(&listeners[i]->once);
  }
}

static lua_State *state_with_room(const Connection *listener) {
  const Vm *vm = listener ? listener->process->budget.vm : NULL;
  return vm && !vm->is_abandoned && lua_checkstack(vm->L, PUSHED * MOST) ? vm->L : NULL;
}

// Lua has no way to prefetch, so the handlers and the handles are really read, and then dropped.
void prefetch_due_timers(void) {
  Timer due[MOST];
  const Connection *listeners[MOST];
  lua_State *states[MOST];
  size_t count = timers_peek(due, MOST);
  find_listeners(due, count, listeners);
  for (size_t i = 0; i < count; i++) states[i] = state_with_room(listeners[i]);
  for (size_t i = 0; i < count; i++) {
    if (!states[i]) continue;
    lua_rawgeti(states[i], LUA_REGISTRYINDEX, listeners[i]->function);
    prefetch_push_handle(states[i], due[i].id);
  }
  for (size_t i = count; i-- > 0;) {
    if (!states[i]) continue;
    __builtin_prefetch(lua_touserdata(states[i], -1));
    lua_pop(states[i], PUSHED);
  }
}
