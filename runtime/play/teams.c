#include "play/teams.h"
#include "play/instances.h"
#include "play/player.h"
#include "world/spawns.h"

static bool teams_changed;

#define each_team(team)                                                                                                \
  instance_each_child (team, world_service(CLASS_TEAMS))                                                               \
    if (team->class == CLASS_TEAM)

static bool has_color(const Instance *instance, PropertyId property, Value color) {
  return instance_property(instance, property).brick == color.brick;
}

Allegiance teams_of_team(const Instance *player, const Instance *team) {
  Value color = team ? instance_property(team, PROP_TEAM_COLOR) : instance_property(player, PROP_PLAYER_TEAM_COLOR);
  return (Allegiance){team, color, !team};
}

Allegiance teams_of_color(Value color, bool is_neutral) {
  each_team(team) {
    if (!is_neutral && has_color(team, PROP_TEAM_COLOR, color)) return (Allegiance){team, color, false};
  }
  return (Allegiance){NULL, color, is_neutral};
}

void teams_apply(Instance *player, Allegiance allegiance) {
  world_set_property(player, PROP_PLAYER_TEAM_COLOR, allegiance.color);
  world_set_property(player, PROP_PLAYER_NEUTRAL, value_boolean(allegiance.is_neutral));
  world_set_property(player, PROP_PLAYER_TEAM, value_instance(instance_id(allegiance.team)));
}

static size_t count_members(const Instance *team) {
  size_t count = 0;
  array_each (player, &players) count += instance_referent((*player)->instance, PROP_PLAYER_TEAM) == team;
  return count;
}

void teams_assign(Instance *player) {
  const Instance *smallest = NULL;
  size_t least = SIZE_MAX;
  each_team(team) {
    size_t count = instance_is_on(team, PROP_AUTO_ASSIGNABLE) ? count_members(team) : SIZE_MAX;
    if (count >= least) continue;
    smallest = team;
    least = count;
  }
  teams_apply(player, teams_of_team(player, smallest));
}

void teams_touch(Instance *player, const Instance *spawn) {
  if (!instance_is_on(spawn, PROP_CHANGES_TEAM)) return;
  Value color = instance_property(spawn, PROP_SPAWN_TEAM_COLOR);
  teams_apply(player, teams_of_color(color, instance_is_on(spawn, PROP_SPAWN_NEUTRAL)));
}

static bool is_own(const Instance *spawn, const Instance *player) {
  return !instance_is_on(spawn, PROP_SPAWN_NEUTRAL) && !instance_is_on(player, PROP_PLAYER_NEUTRAL) &&
         has_color(spawn, PROP_SPAWN_TEAM_COLOR, instance_property(player, PROP_PLAYER_TEAM_COLOR));
}

static bool is_open(const Instance *spawn, const Instance *player) {
  return instance_is_on(spawn, PROP_SPAWN_NEUTRAL) || is_own(spawn, player);
}

// A team's own spawns come before those that are open to all.
const Instance *teams_choose_spawn(const Instance *player, size_t turn) {
  const Instance *chosen = instance_referent(player, PROP_RESPAWN_LOCATION), *spawns[SPAWNS_IN_USE];
  if (is_in_workspace(chosen) && instance_is_on(chosen, PROP_SPAWN_ENABLED) && is_open(chosen, player)) return chosen;
  size_t enabled = spawns_find(spawns), count = 0;
  bool has_own = false;
  for (size_t i = 0; i < enabled; i++) has_own |= is_own(spawns[i], player);
  for (size_t i = 0; i < enabled; i++)
    if ((has_own ? is_own : is_open)(spawns[i], player)) spawns[count++] = spawns[i];
  return count ? spawns[turn % count] : NULL;
}

static void fire_on(Value team, EventId event, const Instance *player) {
  const Instance *instance = team.type == VALUE_INSTANCE ? world_find(team.id) : NULL;
  if (instance) fire_with(instance, event, player);
}

void teams_observe(const Change *change) {
  const Instance *instance = change->instance;
  if (instance->class == CLASS_TEAM) {
    teams_changed = true;
  } else if (change->kind == CHANGE_REMOVE) {
    fire_on(instance_property(instance, PROP_PLAYER_TEAM), EVENT_TEAM_LEFT, instance);
  } else if (change->kind == CHANGE_SET && change->field.property == PROP_PLAYER_TEAM && change->in_game) {
    fire_on(change->before, EVENT_TEAM_LEFT, instance);
    fire_on(change->after, EVENT_TEAM_JOINED, instance);
  }
}

void teams_tick(void) {
  if (!teams_changed) return;
  teams_changed = false;
  array_each (each, &players) {
    Instance *player = (*each)->instance;
    if (instance_property(player, PROP_PLAYER_TEAM).type == VALUE_NIL) continue;
    const Instance *team = instance_referent(player, PROP_PLAYER_TEAM);
    teams_apply(player, teams_of_team(player, team && instance_in_game(team) ? team : NULL));
  }
}

bool teams_have_work(void) { return teams_changed; }
