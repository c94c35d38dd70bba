// Firing costs the same however many listen, as the handlers are looked up only when the signal is delivered.
#include "process/signal.h"
#include "process/firing.h"
#include "process/state.h"
#include "process/turn.h"
#include "world/local.h"
#include <lauxlib.h>

// Past this many jobs in a row, processes that keep triggering each other pay from their own budgets.
enum { CHAIN_LIMIT = 200 };

void (*signal_relay)(Signal signal, const Value *arguments, int count);
void (*signal_on_queued)(Firing *firing);

UserId signal_side;

const Editor signal_server = {.id = -1};

static Array(Id) destroyed;

static void watch(Id id) {
  Instance *instance = world_find(id);
  instance->watched = true;
  if (instance->destroyed) signal_note_destroyed(id);
}

uint64_t signal_connect(lua_State *L, Signal signal, bool once) {
  int function = luaL_ref(L, LUA_REGISTRYINDEX);
  watch(signal.instance);
  return connection_add(signal, (Connection){.function = function, .once = once});
}

void signal_await(Signal signal, uint64_t ticket) {
  watch(signal.instance);
  job_parked(ticket)->awaited =
      connection_add(signal, (Connection){.function = LUA_NOREF, .ticket = ticket, .once = true});
}

bool signal_is_connected(uint64_t serial) {
  const Connection *connection = connection_find(serial);
  const Instance *instance = connection ? world_find(connection->topic->signal.instance) : NULL;
  return instance && !instance->destroyed;
}

void signal_disconnect_all(Signal signal) {
  for (Connection *connection; (connection = connections_first(signal));) signal_disconnect(connection->serial);
}

static void disconnect_listeners(Signal signal) {
  for (Connection *connection; (connection = connections_first(signal));) {
    uint64_t ticket = connection->ticket;
    signal_disconnect(connection->serial);
    Job *waiter = job_parked(ticket);
    if (waiter && !waiter->place_in_heap && list_is_empty(&waiter->queue)) job_free(waiter); // nothing can wake it now
  }
}

static void disconnect_event(Id instance, EventId event) {
  const Topic *topic = connections_topic((Signal){instance, event, NULL});
  if (!topic) return;
  Array(Text *) names = {0};
  for (size_t i = 0; i < topic->named.capacity; i++) {
    const Topic *named = topic->named.entries[i].value;
    if (named) array_push(&names, named->signal.name);
  }
  array_each (name, &names) disconnect_listeners((Signal){instance, event, *name});
  array_free(&names);
  disconnect_listeners((Signal){instance, event, NULL});
}

void signal_note_destroyed(Id id) { array_push(&destroyed, id); }

void signal_disconnect_destroyed(void) {
  array_each (id, &destroyed)
    for (EventId event = 0; event < EVENT_COUNT; event++) disconnect_event(*id, event);
  destroyed.count = 0;
}

void signal_close(void) { array_free(&destroyed); }

static void run_handler(lua_State *thread, lua_State *from, const Connection *connection, const Firing *firing) {
  lua_rawgeti(thread, LUA_REGISTRYINDEX, connection->function);
  if (connection->once) signal_disconnect(connection->serial);
  turn_run_thread(thread, from, firing_push(firing, thread));
}

static void call_handler(const Connection *connection, const Firing *firing) {
  Vm *vm = connection->process->budget.vm;
  lua_State *thread = thread_borrow(vm);
  run_handler(thread, NULL, connection, firing);
  thread_give_back(vm, thread);
}

static void resume_waiter(const Connection *connection, const Firing *firing, lua_State *from) {
  uint64_t ticket = connection->ticket;
  signal_disconnect(connection->serial);
  Job *waiter = job_parked(ticket);
  if (waiter) turn_resume_job(waiter, firing, from);
}

static void wake_listener(void *listener, void *firing) {
  const Connection *connection = listener;
  if (connection->ticket)
    resume_waiter(connection, firing, NULL);
  else
    call_handler(connection, firing);
}

static void deliver(const Connection *connection, const Firing *firing) {
  Process *process = connection->process;
  bool is_own_doing = firing->cause == process->serial || firing->signal.instance == CLASS_RUN_SERVICE;
  uint64_t trigger = is_own_doing || job_depth > CHAIN_LIMIT ? 0 : firing->serial;
  turn_take(process, trigger, wake_listener, (void *)connection, (void *)firing);
}

// Takes the job's firing, and frees the job.
static Firing *take_firing(Job *job) {
  Firing *firing = job->firing;
  job->firing = NULL;
  job_free(job);
  return firing;
}

static void run_held(Job *job) {
  const Connection *connection = connection_find(job->ticket);
  Firing *firing = take_firing(job);
  if (connection) deliver(connection, firing);
  firing_release(firing);
}

// A slowed process skips ticks, and pays for the rest of its backlog itself.
static void hold(const Connection *connection, const Firing *firing) {
  if (firing->signal.instance == CLASS_RUN_SERVICE) return;
  actor_switch(&connection->process->actor);
  Job *job = job_new(connection->process, run_held);
  job->ticket = connection->serial;
  job->firing = firing_new(firing->values, firing->count);
  job->firing->signal = (Signal){firing->signal.instance, firing->signal.event, NULL};
  job->firing->serial = firing->serial;
  job->firing->cause = firing->cause;
  list_append(&connection->process->state->held, &job->queue);
  turn_end();
}

// A BindableEvent never carries from one side to another, and what a LocalScript has removed is touched no more.
static bool is_on_its_side(const Process *process, const Firing *firing, const Instance *source) {
  UserId side = process->actor.side;
  if (firing->side) return side == firing->side;
  if (!side || !source || source->local || !event_is_relayed(firing->signal.event)) return true;
  ClassId class = events[firing->signal.event].class;
  bool is_met = class == CLASS_BASE_PART || class == CLASS_CLICK_DETECTOR || class == CLASS_PROXIMITY_PROMPT;
  return firing->signal.event != EVENT_EVENT && !(is_met && local_is_removed(side, source));
}

static bool is_for(const Connection *connection, const Firing *firing) {
  const Process *process = connection->process;
  if (connection->serial > firing->serial || firing->served == process->serial) return false;
  if (firing->only_for && (process->editor ? process->editor : &signal_server)->id != firing->only_for) return false;
  const Instance *source = world_find(firing->signal.instance);
  const Instance *subject = firing->count ? firing_instance(&firing->values[0]) : NULL;
  if (!is_on_its_side(process, firing, source)) return false;
  return (!source || process_sees(process, source)) && (!subject || process_sees(process, subject));
}

static void deliver_or_hold(const Connection *connection, const Firing *firing) {
  if (connection) (state_is_slowed(connection->process->state) ? hold : deliver)(connection, firing);
}

static void run_firing(Job *job) {
  static Array(uint64_t) listeners; // all except the first, by number, as a handler may disconnect any of them
  Firing *firing = take_firing(job);
  Topic *topic = connections_topic(firing->signal);
  const Connection *first = NULL;
  listeners.count = 0;
  for (Link *link = topic ? topic->connections.next : NULL; topic && link != &topic->connections; link = link->next) {
    const Connection *connection = CONTAINER_OF(link, Connection, of_topic);
    if (!is_for(connection, firing)) continue;
    if (first) array_push(&listeners, connection->serial);
    if (!first) first = connection;
  }
  if (topic) topic->queued_once = false;
  deliver_or_hold(first, firing);
  array_each (serial, &listeners) deliver_or_hold(connection_find(*serial), firing);
  firing_release(firing);
}

// The list of listeners is Lua's, so that running out of memory cannot leak it.
void signal_deliver_own(lua_State *L, Firing *firing) {
  const Topic *topic = connections_topic(firing->signal);
  int base = lua_gettop(L);
  for (Link *link = topic ? topic->connections.next : NULL; topic && link != &topic->connections; link = link->next) {
    const Connection *connection = CONTAINER_OF(link, Connection, of_topic);
    if (connection->process != process_current() || !is_for(connection, firing)) continue;
    luaL_checkstack(L, 2, "too many handlers");
    lua_pushinteger(L, (lua_Integer)connection->serial);
  }
  firing->served = process_current()->serial;
  for (int i = base + 1, last = lua_gettop(L); i <= last && !budget_is_stopping(); i++) {
    lua_State *thread = lua_newthread(L);
    const Connection *connection = connection_find((uint64_t)lua_tointeger(L, i));
    if (connection && connection->ticket)
      resume_waiter(connection, firing, L);
    else if (connection)
      run_handler(thread, L, connection, firing);
    lua_pop(L, 1);
  }
  lua_settop(L, base);
}

static Job *queue_firing(UserId only_for, Signal signal, const Value *arguments, int count) {
  Job *job = job_new(NULL, run_firing);
  Firing *firing = job->firing = firing_new(arguments, count);
  text_retain(signal.name);
  firing->signal = signal;
  firing->serial = ++signal_last_serial;
  firing->cause = turn_process ? turn_process->serial : 0;
  firing->only_for = only_for;
  firing->side = signal_side;
  job_make_ready(job);
  if (signal_on_queued) signal_on_queued(firing);
  return job;
}

void signal_fire_for(const Editor *editor, Signal signal, const Value *arguments, int count) {
  // One assignment can fire millions of signals. A process that is past its limits stops hearing them at once.
  if (budget_alarm && turn_process && budget_is_broken()) connections_remove_all_of(turn_process);
  if (signal_relay && event_is_relayed(signal.event)) signal_relay(signal, arguments, count);
  if (!signal_is_heard(signal)) return;
  const Instance *instance = world_find(signal.instance);
  if (instance && !instance->destroyed) queue_firing(editor ? editor->id : 0, signal, arguments, count);
}

Job *signal_fire_relayed(Signal signal, const Value *arguments, int count) {
  return signal_is_heard(signal) ? queue_firing(0, signal, arguments, count) : NULL;
}

void signal_fire(Signal signal, const Value *arguments, int count) { signal_fire_for(NULL, signal, arguments, count); }

void signal_fire_once(Signal signal) {
  Topic *topic = connections_topic(signal);
  if (!topic || topic->queued_once) return;
  topic->queued_once = true;
  signal_fire(signal, NULL, 0);
}
