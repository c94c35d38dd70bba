// Joining, leaving, and telling a player things.
#include "play/inside.h"
#include "play/tool.h"
#include "process/manager.h"
#include "world/people.h"

enum { REFUSALS_PER_SECOND = 60 };

PlayerList players;

Player *player_find(UserId id) {
  array_each (player, &players)
    if ((*player)->editor.id == id) return *player;
  return NULL;
}

Player *player_for(const Instance *instance) {
  array_each (player, &players)
    if ((*player)->instance == instance) return *player;
  return NULL;
}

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
                     .inside = must_alloc(sizeof *player->inside)};
  // Her body comes a tick later, so that a PlayerAdded handler can still connect to CharacterAdded.
  player->inside->body.needs_spawn = true;
  player->inside->dirty = DIRTY_ALL & ~DIRTY_PLACE;
  array_push(&players, player);
  people_home(player->editor.id);
  player_mark(NULL, DIRTY_PLAYERS);
  fire_with(world_service(CLASS_PLAYERS), EVENT_PLAYER_ADDED, player->instance);
  manager_player_joined(&player->editor, player->instance);
  absence_end(player, person);
  actor_switch(caller);
  return player;
}

static void free_player(Player *player) {
  array_free(&player->windows);
  free(player->inside->kick_reason);
  free(player->inside);
  free(player);
}

void player_leave(Player *player) {
  const Actor *caller = actor_switch(NULL);
  absence_begin(player);
  tools_leave(player);
  interact_leave(player);
  window_close_all(player, NULL);
  selection_leave(player);
  character_remove(player);
  fire_with(world_service(CLASS_PLAYERS), EVENT_PLAYER_REMOVING, player->instance);
  array_remove_value(&players, player);
  world_destroy(player->instance);
  world_release(player->instance);
  player_mark(NULL, DIRTY_PLAYERS);
  free_player(player);
  actor_switch(caller);
}

void player_kick(Player *player, const char *reason) {
  player->notify(player, &(Notice){.kind = NOTICE_KICK, .text = reason});
  player->notify = NULL;
  player_leave(player);
}

void player_kick_soon(Player *player, const char *reason) {
  if (!player->inside->kick_reason) player->inside->kick_reason = must_format("%.*s", NOTICE_TEXT_LIMIT, reason);
}

void player_set_admin(Player *player, bool admin) {
  player->editor.admin = admin;
  player_mark(NULL, DIRTY_PLAYERS);
}

unsigned player_take_dirty(Player *player) {
  struct PlayerInside *inside = player->inside;
  uint64_t versions = 0;
  array_each (tool, &player->tools) versions += (*tool)->draft.version;
  selection_tidy(player);
  unsigned dirty = inside->dirty | (versions == inside->draft_versions ? 0 : DIRTY_OVERLAY);
  inside->draft_versions = versions;
  inside->overlay_is_held = (dirty & DIRTY_OVERLAY) && scheduler_now() < inside->overlay_due;
  inside->dirty = inside->overlay_is_held ? DIRTY_OVERLAY : 0;
  return dirty & ~inside->dirty;
}

void player_mark(Player *player, unsigned dirty) {
  if (player)
    player->inside->dirty |= dirty;
  else
    array_each (each, &players) (*each)->inside->dirty |= dirty;
}

void player_notify(Player *player, Notice notice) {
  if (player->notify) player->notify(player, &notice);
}

void player_refuse(Player *player, const Refusal *refusal) {
  bool is_fatal = refusal->severity == SEVERITY_FATAL;
  if (is_fatal ||
      allowance_take(&player->inside->refusals, scheduler_now(), 1, REFUSALS_PER_SECOND, REFUSALS_PER_SECOND))
    player_notify(player, (Notice){.kind = NOTICE_REFUSAL, .refusal = refusal});
}
