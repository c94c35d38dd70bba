#include "play/rescue.h"
#include "play/character.h"
#include "play/free_space.h"
#include "play/player_state.h"
#include "play/stirs.h"
#include "process/scheduler.h"

enum { ESCAPES_PER_SECOND = 2, ESCAPE_BURST = 5 };

// The parts of players, or changed by players, that may have come to fill new space since the last tick.
static Map landed;
static Stirs landings;

static bool may_fill_new_space(const Change *change) {
  PropertyId property = change->field.property;
  return change->kind == CHANGE_ADD || property_reshapes(property) || property == PROP_CAN_COLLIDE;
}

static void note_landed(const Instance *part, const Change *change) {
  if (!part->is_part || (part->owner <= 0 && change->author.player <= 0)) return;
  map_put(&landed, part->id, &landed);
  stirs_add(&landings, instance_solid(part)->frame.position, instance_solid(part)->size);
}

void rescue_observe(const Change *change) {
  // The page gets its character out of the way of what physics moves, and shows that a moment later than it happens.
  if (change->instance->zone != ZONE_WORKSPACE || change->is_simulated) return;
  if (may_fill_new_space(change)) note_landed(change->instance, change);
  if (change->field.property == PROP_PARENT && change->in_game && change->zone_before != ZONE_WORKSPACE)
    instance_each_within (item, change->instance) note_landed(item, change);
}

bool rescue_has_work(void) { return landed.count > 0; }

static bool has_landed(const Instance *part, void *unused) {
  (void)unused;
  return map_get(&landed, part->id) != NULL;
}

// A game holds a character still with a WalkSpeed of 0.
static bool can_move(const Player *player) {
  return !player->state->body.needs_spawn && character_speed(player, false) > 0;
}

void rescue_tick(void) {
  if (!rescue_has_work()) return;
  index_settle(); // Players' edits are taken in at each tick, so that no later query waits for a pile of them.
  array_each (player, &players) {
    Vec3 position = (*player)->editor.position;
    if (!stirs_are_near(&landings, position) || !can_move(*player)) continue;
    if (free_space_is_inside(position, has_landed, NULL) && free_space_lift(&position))
      character_move(*player, position);
  }
  map_free(&landed);
  stirs_clear(&landings);
}

void rescue_close(void) {
  map_free(&landed);
  stirs_free(&landings);
}

void rescue_input(Player *player) {
  if (!allowance_take(&player->state->escapes, scheduler_now(), 1, ESCAPES_PER_SECOND, ESCAPE_BURST)) return;
  Vec3 position = player->editor.position;
  if (!can_move(player))
    player_say(player, "The game is holding you still for now.");
  else if (free_space_leave_blocks(&position) || free_space_pass_wall(&position, player->yaw))
    character_move(player, position);
  else
    player_say(player, "No player's blocks are in your way here. If you are shut in, walk up to a wall and try again.");
}
