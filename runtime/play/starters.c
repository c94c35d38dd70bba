#include "play/starters.h"
#include "play/player_state.h"
#include "process/side.h"
#include "world/local.h"
#include <string.h>

static Instance *add_container(ClassId class, Instance *player) {
  Instance *container = world_create(class);
  container->transient = true;
  world_set_property(container, PROP_OWNER, value_integer(OWNER_OPERATOR));
  world_set_parent(container, player);
  return container;
}

static bool can_be_copied(const Instance *original, void *unused) {
  (void)unused;
  return class_has(original->class, CLASS_CREATABLE) && !original->local;
}

// The process with whose stop the instance goes, or NULL.
static Process *maker_of(const Instance *instance) {
  const Actor *maker = instance->transient ? actor_find(instance->maker) : NULL;
  return maker ? maker->process : NULL;
}

// Roblox's LocalScripts open doors, lay floors and change speeds, and the server is told of none of that.
static void note_local_scripts(const Player *player, const Instance *root) {
  instance_each_within (item, root)
    if (item->class == CLASS_LOCAL_SCRIPT && instance_property(item, PROP_SCRIPT_ROBLOX).boolean)
      world_set_property(player->instance, PROP_MOVES_CHECKED, value_boolean(false));
}

// The copy has the original's maker, and so goes when the original does.
static void give_copy(const Player *player, const Instance *original, Instance *container) {
  Process *maker = maker_of(original);
  const Actor *before = actor_switch(maker ? &maker->actor : NULL);
  Instance *copy = model_clone(original, NULL, can_be_copied, NULL);
  instance_each_within (item, copy) {
    item->owner = OWNER_OPERATOR;
    item->transient = true;
    if (maker) process_remember(maker, item);
  }
  if (copy && world_can_parent(copy, container, &(Problem){0})) world_set_parent(copy, container);
  actor_switch(before);
  note_local_scripts(player, copy);
}

// With a place, it copies only what that has made.
static void give_copies(const Player *player, const Instance *source, Instance *container, const Process *place) {
  if (!source || !container) return;
  instance_each_child (original, source)
    if (!place || process_made(place, original)) give_copy(player, original, container);
}

// StarterPlayer's CharacterWalkSpeed is a Humanoid's WalkSpeed, and so on.
static void give_properties(Instance *target) {
  static const char prefix[] = "Character";
  for (PropertyId id = 1; target && id < PROP_LIMIT; id++) {
    if (properties[id].class != CLASS_STARTER_PLAYER) continue;
    Value value = instance_property(world_service(CLASS_STARTER_PLAYER), id), initial = property_default(id);
    if (value_equal(&value, &initial)) continue;
    const char *name = properties[id].name;
    PropertyId same =
        property_named(target->class, name + (strncmp(name, prefix, strlen(prefix)) ? 0 : strlen(prefix)));
    if (same && properties[same].type == value.type) world_set_property(target, same, value);
  }
}

static void equip_player(const Player *player, const Process *place) {
  give_properties(player->instance);
  give_copies(player, world_service(CLASS_STARTER_PLAYER_SCRIPTS),
              instance_find_child_of_class(player->instance, CLASS_PLAYER_SCRIPTS), place);
  note_local_scripts(player, world_service(CLASS_REPLICATED_FIRST));
}

static void equip_character(const Player *player, Instance *character, const Process *place) {
  Instance *backpack = starters_backpack(player->instance);
  give_properties(instance_find_child_of_class(character, CLASS_HUMANOID));
  give_copies(player, world_service(CLASS_STARTER_CHARACTER_SCRIPTS), character, place);
  give_copies(player, world_service(CLASS_STARTER_PACK), backpack, place);
  give_copies(player, instance_find_child_of_class(player->instance, CLASS_STARTER_GEAR), backpack, place);
}

void starters_join(Player *player) {
  static const ClassId containers[] = {CLASS_PLAYER_GUI, CLASS_PLAYER_SCRIPTS, CLASS_BACKPACK, CLASS_STARTER_GEAR};
  for (size_t i = 0; i < COUNT_OF(containers); i++) add_container(containers[i], player->instance);
  equip_player(player, NULL);
}

static bool is_reset(const Instance *child) {
  if (!instance_is_on(world_service(CLASS_STARTER_GUI), PROP_RESETS_PLAYER_GUI)) return false;
  return !instance_is_a(child, properties[PROP_RESET_ON_SPAWN].class) || instance_is_on(child, PROP_RESET_ON_SPAWN);
}

static bool is_put_there_locally(const Instance *child, const Instance *gui) {
  return child->local || child->parent != gui || local_difference(SERVERS_SIDE, child, field_of(PROP_PARENT));
}

void starters_clear_local_gui(const Player *player) {
  const Instance *gui = starters_gui(player->instance);
  UserId side = player->editor.id;
  for (Instance *child = gui ? local_next_child(side, gui, NULL) : NULL, *next; child; child = next) {
    next = local_next_child(side, gui, child);
    if (is_put_there_locally(child, gui) && is_reset(child)) side_destroy(&player->editor, child);
  }
}

static void clear_gui(const Player *player, Instance *gui) {
  starters_clear_local_gui(player);
  for (Instance *child = gui->first_child, *next; child; child = next) {
    next = child->next_sibling;
    if (is_reset(child)) world_destroy(child);
  }
  world_set_property(gui, PROP_GUI_RESETS, value_integer(instance_property(gui, PROP_GUI_RESETS).integer + 1));
}

static void renew_backpack(Instance *player) {
  if (starters_backpack(player)) world_destroy(starters_backpack(player));
  add_container(CLASS_BACKPACK, player);
}

// What scripts have given a player before the first spawn stays.
void starters_spawn(Player *player, Instance *character) {
  Instance *gui = starters_gui(player->instance);
  bool is_first = !player->state->has_spawned;
  player->state->has_spawned = true;
  if (!is_first) renew_backpack(player->instance);
  equip_character(player, character, NULL);
  if (!gui) return;
  if (!is_first) clear_gui(player, gui);
  instance_each_child (original, world_service(CLASS_STARTER_GUI))
    if (is_first || is_reset(original)) give_copy(player, original, gui);
}

static void on_started(Process *place) {
  if (!place->program->is_place) return;
  array_each (each, &players) {
    const Player *player = *each;
    Instance *character = world_find(player->character);
    equip_player(player, place);
    if (character) equip_character(player, character, place);
    if (player->state->has_spawned)
      give_copies(player, world_service(CLASS_STARTER_GUI), starters_gui(player->instance), place);
  }
}

const ProcessWatcher starters_watcher = {.started = on_started};
