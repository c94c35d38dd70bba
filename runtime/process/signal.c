// Connections, and delivering what is fired. Firing costs the same however many listen: handlers are looked up later.
#include "lua/thread.h"
#include "process/inside.h"
#include "process/scheduler.h"
#include <lauxlib.h>

// Past this many jobs in a row, processes that keep triggering each other pay from their own budgets.
enum { CHAIN_LIMIT = 200 };

// A signal that has connections. Signals with a name hang under the topic of their instance and event.
typedef struct Topic {
  Signal signal;
  Link connections;
  Map named;
  struct Topic *parent;
  bool queued_once;
} Topic;

typedef struct {
  uint64_t serial;
  Link of_topic, of_process;
  Topic *topic;
  Process *process;
  int function;    // a registry reference; or else
  uint64_t ticket; // a parked thread
  bool once;
} Connection;

static Map topics, connections;
static uint64_t last_serial; // of connections and firings alike
static size_t waiting_threads[EVENT_COUNT];
static Array(Id) destroyed;

static uint64_t key_of(Id instance, EventId event) { return instance << 8 | event; }

static Topic *find_topic(Signal signal) {
  Topic *topic = map_get(&topics, key_of(signal.instance, signal.event));
  return topic && signal.name ? map_get(&topic->named, (uintptr_t)signal.name) : topic;
}

static Topic *make_topic(Signal signal) {
  Topic *topic = find_topic(signal);
  if (topic) return topic;
  topic = metered_alloc(sizeof *topic);
  topic->signal = signal;
  list_init(&topic->connections);
  if (signal.name) topic->parent = make_topic((Signal){signal.instance, signal.event, NULL});
  if (signal.name) map_put(&topic->parent->named, (uintptr_t)text_retain(signal.name), topic);
  if (!signal.name) map_put(&topics, key_of(signal.instance, signal.event), topic);
  return topic;
}

static void drop_if_unused(Topic *topic) {
  if (!topic || !list_is_empty(&topic->connections) || topic->named.count) return;
  Topic *parent = topic->parent;
  if (parent) map_remove(&parent->named, (uintptr_t)topic->signal.name);
  if (!parent) map_remove(&topics, key_of(topic->signal.instance, topic->signal.event));
  text_release(topic->signal.name);
  map_free(&topic->named);
  metered_free(topic, sizeof *topic);
  drop_if_unused(parent);
}

static uint64_t add_connection(Signal signal, Connection wanted) {
  Instance *instance = world_find(signal.instance);
  instance->watched = true;
  if (instance->destroyed) signal_note_destroyed(instance->id);
  Connection *connection = metered_alloc(sizeof *connection);
  *connection = wanted;
  connection->serial = ++last_serial;
  connection->topic = make_topic(signal);
  connection->process = process_current();
  list_append(&connection->topic->connections, &connection->of_topic);
  list_append(&process_current()->inside->connections, &connection->of_process);
  map_put(&connections, connection->serial, connection);
  waiting_threads[signal.event] += connection->ticket != 0;
  return connection->serial;
}

uint64_t signal_connect(lua_State *L, Signal signal, bool once) {
  return add_connection(signal, (Connection){.function = luaL_ref(L, LUA_REGISTRYINDEX), .once = once});
}

void signal_await(Signal signal, uint64_t ticket) {
  job_parked(ticket)->awaited =
      add_connection(signal, (Connection){.function = LUA_NOREF, .ticket = ticket, .once = true});
}

void signal_disconnect(uint64_t serial) {
  Connection *connection = map_remove(&connections, serial);
  if (!connection) return;
  waiting_threads[connection->topic->signal.event] -= connection->ticket != 0;
  list_remove(&connection->of_topic);
  list_remove(&connection->of_process);
  drop_if_unused(connection->topic);
  luaL_unref(connection->process->inside->vm->L, LUA_REGISTRYINDEX, connection->function);
  metered_free(connection, sizeof *connection);
}

void signal_warm(const Id *instances, size_t count, EventId event) {
  const Topic *found[count + 1];
  for (size_t i = 0; i < count; i++) found[i] = map_get(&topics, key_of(instances[i], event));
  for (size_t i = 0; i < count; i++)
    for (size_t k = 0; found[i] && found[i]->named.capacity <= 4 && k < found[i]->named.capacity; k++)
      __builtin_prefetch(found[i]->named.entries[k].value);
}

static Connection *first_connection(Signal signal) {
  Topic *topic = find_topic(signal);
  return topic && !list_is_empty(&topic->connections) ? CONTAINER_OF(topic->connections.next, Connection, of_topic)
                                                      : NULL;
}

bool signal_is_heard(Signal signal) { return first_connection(signal) != NULL; }
size_t signal_waiting_threads(EventId event) { return waiting_threads[event]; }
bool signal_has_names(Id instance, EventId event) { return map_get(&topics, key_of(instance, event)) != NULL; }

Process *signal_listener(Signal signal) {
  Connection *connection = first_connection(signal);
  return connection ? connection->process : NULL;
}

bool signal_is_connected(uint64_t serial) {
  const Connection *connection = map_get(&connections, serial);
  const Instance *instance = connection ? world_find(connection->topic->signal.instance) : NULL;
  return instance && !instance->destroyed;
}

void signal_disconnect_all(Signal signal) {
  for (Connection *connection; (connection = first_connection(signal));) signal_disconnect(connection->serial);
}

void signal_disconnect_process(Process *process) {
  Link *list = &process->inside->connections;
  while (!list_is_empty(list)) signal_disconnect(CONTAINER_OF(list->next, Connection, of_process)->serial);
}

static void abandon_listeners(Signal signal) {
  for (Connection *connection; (connection = first_connection(signal));) {
    uint64_t ticket = connection->ticket;
    signal_disconnect(connection->serial);
    Job *waiter = job_parked(ticket);
    if (waiter && !waiter->place_in_heap && list_is_empty(&waiter->queue)) job_free(waiter); // nothing can wake it now
  }
}

static void disconnect_event(Id instance, EventId event) {
  const Topic *topic = map_get(&topics, key_of(instance, event));
  if (!topic) return;
  Array(Text *) names = {0};
  for (size_t i = 0; i < topic->named.capacity; i++) {
    const Topic *named = topic->named.entries[i].value;
    if (named) array_push(&names, named->signal.name);
  }
  array_each (name, &names) abandon_listeners((Signal){instance, event, *name});
  array_free(&names);
  abandon_listeners((Signal){instance, event, NULL});
}

void signal_note_destroyed(Id id) { array_push(&destroyed, id); }

// Only once nothing is queued, since what was fired before a Destroy still reaches its handlers.
void signal_disconnect_destroyed(void) {
  array_each (id, &destroyed)
    for (EventId event = 0; event < EVENT_COUNT; event++) disconnect_event(*id, event);
  destroyed.count = 0;
}

void signal_close(void) {
  array_free(&destroyed);
  map_free(&topics);
  map_free(&connections);
}

static Instance *held_by(const Value *value) { return value->type == VALUE_INSTANCE ? world_find(value->id) : NULL; }

Firing *firing_new(const Value *values, int count) {
  Firing *firing = metered_alloc(sizeof *firing + (size_t)count * sizeof(Value));
  firing->references = 1;
  firing->count = count;
  for (int i = 0; i < count; i++) {
    Instance *instance = held_by(&values[i]);
    if (instance) world_hold(instance);
    firing->values[i] = instance || values[i].type != VALUE_INSTANCE ? value_retain(values[i]) : NIL;
  }
  return firing;
}

void firing_release(Firing *firing) {
  if (--firing->references > 0) return;
  for (int i = 0; i < firing->count; i++) {
    Instance *instance = held_by(&firing->values[i]);
    if (instance) world_release(instance);
    value_release(firing->values[i]);
  }
  text_release(firing->signal.name);
  metered_free(firing, sizeof *firing + (size_t)firing->count * sizeof(Value));
}

static int push_values(lua_State *L) {
  const Firing *firing = lua_touserdata(L, 1);
  luaL_checkstack(L, firing->count, NULL);
  for (int i = 0; i < firing->count; i++) script_options.api->push_value(L, &firing->values[i]);
  return firing->count;
}

// They are built on the main thread, as a suspended one cannot make the calls that this may take.
int firing_push(const Firing *firing, lua_State *thread) {
  lua_State *main = process_current()->inside->vm->L;
  if (firing->count == 0 || !lua_checkstack(thread, firing->count + 1)) return 0;
  lua_pushcfunction(main, push_values);
  lua_pushlightuserdata(main, (void *)firing);
  lua_call(main, 1, firing->count);
  lua_xmove(main, thread, firing->count);
  return firing->count;
}

static void call_handler(const Connection *connection, const Firing *firing) {
  Vm *vm = connection->process->inside->vm;
  lua_State *thread = thread_borrow(vm);
  lua_rawgeti(thread, LUA_REGISTRYINDEX, connection->function);
  if (connection->once) signal_disconnect(connection->serial);
  thread_run(thread, NULL, firing_push(firing, thread));
  thread_give_back(vm, thread);
}

static void deliver(const Connection *connection, const Firing *firing) {
  Process *process = connection->process;
  bool is_own_doing = firing->cause == process->serial || firing->signal.instance == CLASS_RUN_SERVICE;
  job_begin(process, is_own_doing || job_depth > CHAIN_LIMIT ? 0 : firing->serial);
  uint64_t ticket = connection->ticket;
  if (ticket) {
    signal_disconnect(connection->serial);
    job_resume_parked(ticket, firing);
  } else {
    call_handler(connection, firing);
  }
  job_end();
}

// Takes the job's firing, and frees the job.
static Firing *unwrap(Job *job) {
  Firing *firing = job->firing;
  job->firing = NULL;
  job_free(job);
  return firing;
}

static void run_put_off(Job *job) {
  const Connection *connection = map_get(&connections, job->ticket);
  Firing *firing = unwrap(job);
  if (connection) deliver(connection, firing);
  firing_release(firing);
}

// A slowed process skips ticks, and pays for the rest of its backlog itself.
static void put_off(const Connection *connection, const Firing *firing) {
  if (firing->signal.instance == CLASS_RUN_SERVICE) return;
  actor_switch(&connection->process->actor);
  Job *job = job_new(connection->process, run_put_off);
  job->ticket = connection->serial;
  job->firing = firing_new(firing->values, firing->count);
  job->firing->signal = (Signal){firing->signal.instance, firing->signal.event, NULL};
  job->firing->serial = firing->serial;
  job->firing->cause = firing->cause;
  list_append(&connection->process->inside->vm->held, &job->queue);
  job_end();
}

static bool is_for(const Connection *connection, const Firing *firing) {
  const Process *process = connection->process;
  if (firing->only_for && (!process->editor || process->editor->id != firing->only_for)) return false;
  const Instance *source = world_find(firing->signal.instance);
  const Instance *subject = firing->count ? held_by(&firing->values[0]) : NULL;
  return (!source || process_sees(process, source)) && (!subject || process_sees(process, subject));
}

static void offer(const Connection *connection, const Firing *firing) {
  if (connection) (vm_is_slowed(connection->process->inside->vm) ? put_off : deliver)(connection, firing);
}

static void run_firing(Job *job) {
  static Array(uint64_t) hearers; // after the first; by number, as a handler may disconnect any
  Firing *firing = unwrap(job);
  Topic *topic = find_topic(firing->signal);
  const Connection *first = NULL;
  hearers.count = 0;
  for (Link *link = topic ? topic->connections.next : NULL; topic && link != &topic->connections; link = link->next) {
    const Connection *connection = CONTAINER_OF(link, Connection, of_topic);
    if (connection->serial > firing->serial || !is_for(connection, firing)) continue;
    if (first) array_push(&hearers, connection->serial);
    if (!first) first = connection;
  }
  if (topic) topic->queued_once = false;
  offer(first, firing);
  array_each (serial, &hearers) offer(map_get(&connections, *serial), firing);
  firing_release(firing);
}

void signal_fire_for(const Editor *editor, Signal signal, const Value *arguments, int count) {
  // One assignment can fire millions of signals. A process that is past its limits stops hearing them at once.
  if (budget_alarm && budget_is_broken()) signal_disconnect_process(budget_process);
  if (!signal_is_heard(signal)) return;
  const Instance *instance = world_find(signal.instance);
  if (!instance || instance->destroyed) return;
  Job *job = job_new(NULL, run_firing);
  Firing *firing = job->firing = firing_new(arguments, count);
  text_retain(signal.name);
  firing->signal = signal;
  firing->serial = ++last_serial;
  firing->cause = budget_process ? budget_process->serial : 0;
  firing->only_for = editor ? editor->id : 0;
  job_make_ready(job);
}

void signal_fire(Signal signal, const Value *arguments, int count) { signal_fire_for(NULL, signal, arguments, count); }

void signal_fire_once(Signal signal) {
  Topic *topic = find_topic(signal);
  if (!topic || topic->queued_once) return;
  topic->queued_once = true;
  signal_fire(signal, NULL, 0);
}
