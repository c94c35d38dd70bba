#include "play/full_selection.h"
#include "edit/plan.h"
#include "play/player_state.h"
#include "play/selection.h"
#include "process/signal.h"

typedef struct {
  Player *player;
  const Process *tool;
  Array(Id) ids;
  Map is_listed;
} Extras;

// A player has at most one entry, and none without extras.
static Array(Extras) chosen;

static void announce(const Player *player) {
  array_each (tool, &player->tools) signal_fire_once(signal_of((*tool)->self, EVENT_SELECTION_CHANGED));
}

// It observes the world only while someone has extras.
static void observe(const Change *change) {
  array_each (extras, &chosen) {
    if (!map_get(&extras->is_listed, change->instance->id)) continue;
    if (change->kind == CHANGE_REMOVE) map_remove(&extras->is_listed, change->instance->id);
    announce(extras->player);
  }
}

static Extras *extras_of(const Player *player) {
  array_each (extras, &chosen)
    if (extras->player == player) return extras;
  return NULL;
}

void full_selection_drop_extras(const Player *player) {
  Extras *extras = extras_of(player);
  if (!extras) return;
  array_free(&extras->ids);
  map_free(&extras->is_listed);
  array_remove(&chosen, extras);
  if (chosen.count == 0) world_unobserve(observe);
  announce(player);
}

static bool is_extra(const Player *player, Id id) {
  return plan_is_present(world_find(id)) && !map_get(&player->state->selected, id);
}

void full_selection_set(Process *tool, const Id *ids, size_t count) {
  Extras extras = {.player = tool->editor->player, .tool = tool};
  full_selection_drop_extras(extras.player);
  selection_set(extras.player, ids, count);
  for (const Id *id = ids; id < ids + count; id++) {
    if (!is_extra(extras.player, *id) || map_get(&extras.is_listed, *id)) continue;
    map_put(&extras.is_listed, *id, tool);
    array_push(&extras.ids, *id);
  }
  if (extras.ids.count == 0) return;
  if (chosen.count == 0) world_observe(observe);
  array_push(&chosen, extras);
  announce(extras.player);
}

size_t full_selection_room(const Player *player) {
  const Extras *extras = extras_of(player);
  return player->selection.count + (extras ? extras->ids.count : 0);
}

size_t full_selection_list(Player *player, Id *ids) {
  size_t count = 0;
  selection_tidy(player);
  array_each (id, &player->selection) ids[count++] = *id;
  const Extras *extras = extras_of(player);
  if (!extras) return count;
  array_each (id, &extras->ids)
    if (count < SELECTION_LIMIT && map_get(&extras->is_listed, *id) && is_extra(player, *id)) ids[count++] = *id;
  return count;
}

static void stopped(Process *process) {
  const Extras *extras = extras_of(player_of(process));
  if (extras && extras->tool == process) full_selection_drop_extras(extras->player);
}

static const ProcessWatcher watcher = {.stopped = stopped};

void full_selection_open(void) { process_watch(&watcher); }

void full_selection_close(void) {
  process_unwatch(&watcher);
  world_unobserve(observe);
  array_free(&chosen);
}
