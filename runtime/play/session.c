#include "play/session.h"
#include "pack/pack.h"
#include "play/absence.h"
#include "play/character.h"
#include "play/controls/controls.h"
#include "play/instances.h"
#include "play/interact.h"
#include "play/look.h"
#include "play/player_state.h"
#include "play/selection.h"
#include "play/starters.h"
#include "play/teams.h"
#include "play/tool.h"
#include "play/window.h"
#include "process/manager.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "world/people.h"

static Instance *make_instance(const Instance *person) {
  Instance *instance = world_create(CLASS_PLAYER);
  instance->transient = true;
  world_hold(instance);
  world_set_property(instance, PROP_NAME, value_text(person->name));
  world_set_property(instance, PROP_OWNER, value_integer(OWNER_OPERATOR));
  world_set_property(instance, PROP_ARCHIVABLE, value_boolean(false));
  world_set_property(instance, PROP_USER_ID, value_integer(people_id(person)));
  world_set_parent(instance, world_service(CLASS_PLAYERS));
  return instance;
}

Player *player_join(Instance *person, bool admin, NoticeHandler notify, void *connection) {
  const Actor *caller = actor_switch(NULL);
  Player *earlier = player_find(people_id(person)), *player = must_alloc(sizeof *player);
  if (earlier) player_kick(earlier, "You joined again from somewhere else.");
  *player = (Player){.editor = {.id = people_id(person), .admin = admin, .player = player},
                     .instance = make_instance(person),
                     .notify = notify,
                     .connection = connection,
                     .state = must_alloc(sizeof *player->state)};
  // The character comes a tick later, so that a PlayerAdded handler can still connect to CharacterAdded.
  player->state->body.needs_spawn = script_side() != SIDE_PAGE;
  player->state->dirty = DIRTY_ALL & ~DIRTY_PLACE;
  controls_take_screen(player);
  array_push(&players, player);
  if (script_side() != SIDE_PAGE) people_home(player->editor.id);
  if (script_side() != SIDE_PAGE) starters_join(player);
  if (script_side() != SIDE_PAGE) teams_assign(player->instance);
  player_mark(NULL, DIRTY_VISITS);
  fire_with(world_service(CLASS_PLAYERS), EVENT_PLAYER_ADDED, player->instance);
  manager_player_joined(&player->editor, player->instance);
  pack_start_tools(&player->editor);
  absence_end(player, person);
  actor_switch(caller);
  return player;
}

static void free_player(Player *player) {
  array_free(&player->windows);
  free(player->state->kick_reason);
  free(player->state);
  free(player);
}

void player_leave(Player *player) {
  const Actor *caller = actor_switch(NULL);
  absence_begin(player);
  tools_leave(player);
  dragging_leave(player);
  controls_leave(player);
  interact_leave(player);
  window_close_all(player, NULL);
  selection_leave(player);
  character_remove(player);
  fire_with(world_service(CLASS_PLAYERS), EVENT_PLAYER_REMOVING, player->instance);
  array_remove_value(&players, player);
  world_destroy_whole(player->instance); // Handlers of PlayerRemoving read what the player holds, in order to save it.
  world_release(player->instance);
  player_mark(NULL, DIRTY_VISITS);
  free_player(player);
  actor_switch(caller);
}

void player_kick(Player *player, const char *reason) {
  player->notify(player, &(Notice){.kind = NOTICE_KICK, .text = reason});
  player->notify = NULL;
  player_leave(player);
}

unsigned player_take_dirty(Player *player) {
  struct PlayerState *state = player->state;
  uint64_t versions = 0;
  array_each (tool, &player->tools) versions += (*tool)->draft.version;
  selection_tidy(player);
  array_each (window, &player->windows) {
    uint64_t previews = look_digest_previews(*window);
    if (previews != (*window)->previews) player_mark(player, DIRTY_WINDOWS);
    (*window)->previews = previews;
  }
  unsigned dirty = state->dirty | (versions == state->draft_versions ? 0 : DIRTY_OVERLAY);
  state->draft_versions = versions;
  state->dirty = 0;
  return dirty;
}
