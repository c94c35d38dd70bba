#include "process/connection.h"
#include <lauxlib.h>

uint64_t signal_last_serial, connections_relayed_changes;
Link connections_relayed = EMPTY_LIST(connections_relayed);

static Map topics, connections;
static Map relayed_counts; // of connections, by UserId
static size_t waiting_threads[EVENT_COUNT];

bool event_is_relayed(EventId event) {
  ClassId class = events[event].class;
  if (class == CLASS_SOUND) return event != EVENT_SOUND_LOADED;
  return class == CLASS_BASE_PART || class == CLASS_CLICK_DETECTOR || class == CLASS_PROXIMITY_PROMPT ||
         class == CLASS_PROMPT_SERVICE || event == EVENT_EVENT || event == EVENT_CHATTED || event == EVENT_ONE_TIMER ||
         event == EVENT_PLAYER_TAGGED;
}

// A tool's own BindableEvents never reach the server, so they do not count.
static UserId listener_to(Signal signal) {
  const Process *process = process_current();
  if (!process->editor || !event_is_relayed(signal.event)) return 0;
  return signal.event == EVENT_EVENT && process_owns(process, world_find(signal.instance)) ? 0 : process->editor->id;
}

bool connection_has_room(Signal signal) {
  UserId listener = listener_to(signal);
  const int *count = listener ? map_get(&relayed_counts, (uint64_t)listener) : NULL;
  return !count || *count < RELAYED_LIMIT;
}

static void count_relayed(UserId listener, int step) {
  if (!listener) return;
  int *count = map_get(&relayed_counts, (uint64_t)listener);
  if (!count) map_put(&relayed_counts, (uint64_t)listener, count = must_alloc(sizeof *count));
  *count += step;
  if (*count == 0) free(map_remove(&relayed_counts, (uint64_t)listener));
  connections_relayed_changes++;
}

static uint64_t key_of(Id instance, EventId event) { return instance << 8 | event; }

Topic *connections_topic(Signal signal) {
  Topic *topic = map_get(&topics, key_of(signal.instance, signal.event));
  return topic && signal.name ? map_get(&topic->named, (uintptr_t)signal.name) : topic;
}

static Topic *make_topic(Signal signal) {
  Topic *topic = connections_topic(signal);
  if (topic) return topic;
  topic = metered_alloc(sizeof *topic);
  topic->signal = signal;
  list_init(&topic->connections);
  list_init(&topic->of_relayed);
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
  list_remove(&topic->of_relayed);
  text_release(topic->signal.name);
  map_free(&topic->named);
  metered_free(topic, sizeof *topic);
  drop_if_unused(parent);
}

uint64_t connection_add(Signal signal, Connection wanted) {
  Connection *connection = metered_alloc(sizeof *connection);
  *connection = wanted;
  connection->serial = ++signal_last_serial;
  connection->topic = make_topic(signal);
  connection->process = process_current();
  connection->listener = listener_to(signal);
  count_relayed(connection->listener, 1);
  if (connection->listener && list_is_empty(&connection->topic->of_relayed))
    list_append(&connections_relayed, &connection->topic->of_relayed);
  list_append(&connection->topic->connections, &connection->of_topic);
  list_append(&process_current()->connections, &connection->of_process);
  map_put(&connections, connection->serial, connection);
  waiting_threads[signal.event] += connection->ticket != 0;
  return connection->serial;
}

void signal_disconnect(uint64_t serial) {
  Connection *connection = map_remove(&connections, serial);
  if (!connection) return;
  waiting_threads[connection->topic->signal.event] -= connection->ticket != 0;
  count_relayed(connection->listener, -1);
  list_remove(&connection->of_topic);
  list_remove(&connection->of_process);
  drop_if_unused(connection->topic);
  luaL_unref(connection->process->budget.vm->L, LUA_REGISTRYINDEX, connection->function);
  metered_free(connection, sizeof *connection);
}

void connections_prefetch(Id instance, EventId event) { map_prefetch(&topics, key_of(instance, event)); }

Connection *connections_first(Signal signal) {
  Topic *topic = connections_topic(signal);
  return topic && !list_is_empty(&topic->connections) ? CONTAINER_OF(topic->connections.next, Connection, of_topic)
                                                      : NULL;
}

Connection *connections_first_for(Signal signal, UserId player) {
  Topic *topic = connections_topic(signal);
  if (!topic) return NULL;
  list_each (Connection, connection, &topic->connections, of_topic) {
    const Editor *editor = connection->process->editor;
    if (!player || (editor && editor->id == player)) return connection;
  }
  return NULL;
}

Connection *connection_find(uint64_t serial) { return map_get(&connections, serial); }
size_t connections_waiting_threads(EventId event) { return waiting_threads[event]; }

void connections_remove_all_of(Process *process) {
  Link *list = &process->connections;
  while (!list_is_empty(list)) signal_disconnect(CONTAINER_OF(list->next, Connection, of_process)->serial);
}

void connections_close(void) {
  map_free(&topics);
  map_free(&connections);
  map_free(&relayed_counts);
}
