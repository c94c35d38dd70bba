#include "play/dragging.h"
#include "play/player_state.h"
#include "play/tool.h"
#include "process/scheduler.h"
#include "world/simulation.h"

#define RECHECK_SECONDS 1.0 // A right can be taken away in the middle of a drag.

const Dragging *dragging_of(const Player *player) { return &player->state->dragging; }

// A tool that has stopped takes its draft's version with it, so its serial number counts too.
static uint64_t draft_versions(const Player *player) {
  uint64_t digest = 0;
  array_each (tool, &player->tools)
    if ((*tool)->draft.edits.count) digest = digest * 31 + ((uint64_t)(*tool)->serial << 32) + (*tool)->draft.version;
  return digest;
}

static bool is_loose(const Instance *part) {
  return part && part->is_part && part->zone == ZONE_WORKSPACE && !instance_is_on(part, PROP_ANCHORED);
}

bool dragging_update(Player *player) {
  Dragging *dragging = &player->state->dragging;
  if (dragging->draft_versions == draft_versions(player)) return false;
  dragging->draft_versions = draft_versions(player);
  size_t before = dragging->wanted.count;
  bool has_changed = false;
  dragging->wanted.count = 0;
  array_each (tool, &player->tools)
    array_each (edit, &(*tool)->draft.edits) {
      size_t place = dragging->wanted.count;
      if ((*edit)->field.property != PROP_CFRAME || place == DRAGGED_LIMIT || !is_loose(world_find((*edit)->id)))
        continue;
      has_changed |= place >= before || dragging->wanted.items[place] != (*edit)->id;
      array_push(&dragging->wanted, (*edit)->id);
    }
  return has_changed || dragging->wanted.count != before;
}

static bool may_hold(Player *player, const Instance *part) {
  Request request = {.editor = &player->editor, .may = &(const Rights){0}, .trusted = true};
  return is_loose(part) && player_has_tools(player) && ladder_can_edit(&request, part, &(Refusal){0});
}

// The new holds are taken before the old ones are given up, so a part in both is never let go.
void dragging_hold(Player *player, const Id *ids, size_t count) {
  if (!simulation) return;
  Dragging *dragging = &player->state->dragging, old = *dragging;
  memset(&dragging->held, 0, sizeof dragging->held);
  dragging->checked_at = scheduler_now();
  for (size_t i = 0; i < count; i++) {
    Instance *part = world_find(ids[i]);
    if (!may_hold(player, part)) continue;
    simulation->hold(part, true);
    array_push(&dragging->held, ids[i]);
  }
  array_each (id, &old.held) {
    Instance *part = world_find(*id);
    if (part && part->zone == ZONE_WORKSPACE) simulation->hold(part, false);
  }
  array_free(&old.held);
}

void dragging_tick(Player *player) {
  const Dragging *dragging = dragging_of(player);
  if (dragging_update(player))
    dragging_hold(player, dragging->wanted.items, dragging->wanted.count);
  else if (dragging->held.count && scheduler_now() >= dragging->checked_at + RECHECK_SECONDS)
    dragging_hold(player, dragging->held.items, dragging->held.count);
}

bool dragging_has_work(const Player *player) { return dragging_of(player)->draft_versions != draft_versions(player); }

void dragging_leave(Player *player) {
  dragging_hold(player, NULL, 0);
  array_free(&player->state->dragging.wanted);
}
