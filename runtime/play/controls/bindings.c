#include "play/controls/bindings.h"
#include "play/player_state.h"

static bool runs_before(const Binding *newer, const Binding *older) {
  return newer->event == EVENT_ACTION_OFFERED ? newer->priority >= older->priority : newer->priority < older->priority;
}

// A signal calls its connections in the order of its list, so the bindings are moved to the front of that.
static void put_in_order(const Bindings *bindings, EventId event) {
  for (size_t i = bindings->count; i-- > 0;) {
    Connection *connection = bindings->items[i].event == event ? connection_find(bindings->items[i].connection) : NULL;
    if (!connection) continue;
    list_remove(&connection->of_topic);
    list_append(connection->topic->connections.next, &connection->of_topic);
  }
}

bool bindings_add(Player *player, Binding binding) {
  Bindings *bindings = &player->state->controls.bindings;
  if (bindings->count >= BINDINGS_LIMIT) {
    signal_disconnect(binding.connection);
    return false;
  }
  size_t place = 0;
  while (place < bindings->count &&
         (bindings->items[place].event != binding.event || !runs_before(&binding, &bindings->items[place])))
    place++;
  text_retain(binding.name);
  array_insert(bindings, place, binding);
  put_in_order(bindings, binding.event);
  return true;
}

static bool matches(const Binding *binding, EventId event, const Text *name) {
  return binding->event == event && (!name || binding->name == name);
}

const Binding *bindings_find(const Player *player, EventId event, const Text *name) {
  array_each (binding, &player->state->controls.bindings)
    if (matches(binding, event, name)) return binding;
  return NULL;
}

// Returns whether the binding is kept.
static bool end_if(bool ends, const Binding *binding) {
  if (!ends) return true;
  Instance *gui = world_find(binding->gui);
  if (gui && !gui->destroyed) world_destroy(gui);
  signal_disconnect(binding->connection);
  text_release(binding->name);
  return false;
}

void bindings_remove(Player *player, EventId event, const Text *name) {
  array_keep(binding, &player->state->controls.bindings, end_if(matches(binding, event, name), binding));
}

// A process that stops may have lost its connections already.
static bool is_made_by(const Binding *binding, const Process *process) {
  const Connection *connection = connection_find(binding->connection);
  return !connection || connection->process == process;
}

void bindings_remove_made_by(Player *player, const Process *process) {
  Bindings *bindings = &player->state->controls.bindings;
  array_keep(binding, bindings, end_if(is_made_by(binding, process), binding));
  if (bindings->count == 0) array_free(bindings);
}
