#include "play/absence.h"
#include "edit/undo.h"
#include "play/kept.h"
#include "play/player_state.h"
#include "play/selection.h"
#include "play/settings.h"
#include "play/tool.h"
#include "process/scheduler.h"
#include "world/people.h"

typedef struct {
  Id person; // a UserId could be given to someone else, once its name is forgotten
  double left_at;
  size_t bytes;
  Editor editor; // for its history and its position
  PackStates pack_states;
  ToolChoices tools;
  Array(Id) selection;
  bool has_place, flying;
  float yaw;
} Absence;

static Array(Absence) absences; // oldest first
static size_t total_bytes;

static void forget(Absence *absence) {
  total_bytes -= absence->bytes;
  editor_close(&absence->editor);
  pack_states_free(&absence->pack_states);
  tool_choices_free(&absence->tools);
  kept_forget(absence->person);
  array_free(&absence->selection);
  array_remove(&absences, absence);
}

void absence_expire(void) {
  double oldest_kept = scheduler_now() - away_hours * 3600;
  while (absences.count &&
         (absences.items[0].left_at < oldest_kept || (double)total_bytes > away_megabytes * (1 << 20)))
    forget(&absences.items[0]);
}

bool absence_has_place(const Player *player) {
  const Body *body = &player->state->body;
  return player_has_tools(player) && !body->is_dead && (body->is_returning || !body->needs_spawn);
}

void absence_begin(Player *player) {
  Absence absence = {.person = instance_id(people_find(player->editor.id)),
                     .left_at = scheduler_now(),
                     .editor = {.history = player->editor.history, .position = player->editor.position},
                     .pack_states = player->state->pack_states,
                     .tools = tools_choices(player),
                     .has_place = absence_has_place(player),
                     .flying = player->flying,
                     .yaw = player->yaw};
  player->editor.history = NULL;
  player->state->pack_states = (PackStates){0};
  selection_tidy(player);
  array_each (id, &player->selection) array_push(&absence.selection, *id);
  absence.bytes = sizeof absence + editor_history_bytes(&absence.editor) + pack_states_bytes(&absence.pack_states) +
                  absence.selection.capacity * sizeof(Id) + absence.tools.capacity * sizeof(ToolChoice) +
                  kept_bytes(absence.person);
  total_bytes += absence.bytes;
  array_push(&absences, absence);
  absence_expire();
}

void absence_return_to(Player *player, Vec3 position) {
  player->state->body.is_returning = true;
  player->editor.position = position;
}

static void give_back(Player *player, Absence *absence) {
  player->editor.history = absence->editor.history;
  absence->editor.history = NULL;
  player->state->pack_states = absence->pack_states;
  absence->pack_states = (PackStates){0};
  absence->person = 0; // so that forgetting the absence leaves the player's Kept
  selection_set(player, absence->selection.items, absence->selection.count);
  tools_restore(player, &absence->tools);
  if (!absence->has_place) return;
  absence_return_to(player, absence->editor.position);
  player->yaw = absence->yaw;
  player->flying = absence->flying;
}

void absence_end(Player *player, const Instance *person) {
  absence_expire();
  array_each (absence, &absences) {
    if (absence->person != person->id) continue;
    give_back(player, absence);
    forget(absence);
    return;
  }
}

void absence_close(void) {
  while (absences.count) forget(&absences.items[absences.count - 1]);
  array_free(&absences);
}
