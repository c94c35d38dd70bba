#include "play/character.h"
#include "play/figure.h"
#include "play/free_space.h"
#include "play/humanoid.h"
#include "play/instances.h"
#include "play/player_state.h"
#include "play/pointer.h"
#include "play/pushing.h"
#include "play/seats.h"
#include "play/sight.h"
#include "play/starters.h"
#include "play/teams.h"
#include "play/tool.h"
#include "play/touch.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "world/query.h"
#include <string.h>

enum { SPAWN_SPREAD = 4 };
#define RIDING_GAP 2.0F // A spec's player does not fall, so it rides a part that is this near under it.

static Id moved_by_host; // the root whose pose is being set, as its player has moved or is carried

void character_respawn(Player *player) {
  player->state->body.needs_spawn = player->state->body.is_asked = true;
  player->state->body.is_returning = false;
}

float character_speed(const Player *player, bool flying) {
  const Instance *humanoid = world_find(player->state->body.humanoid);
  if (!humanoid || instance_is_on(humanoid, PROP_SIT)) return 0;
  float speed = humanoid_walk_speed(humanoid, player->editor.id);
  return flying && instance_is_on(humanoid, PROP_CAN_FLY) ? speed * FLYING_FACTOR : speed;
}

// Records that the host has placed the character. The browser must follow, and its earlier moves no longer count.
static void note_placed(Player *player, const CFrame *frame) {
  Body *body = &player->state->body;
  player->editor.position = body->footing = frame->position;
  player->yaw = cframe_to_angles(frame, ORDER_YXZ).y;
  player->epoch++;
  body->air_seconds = 0;
  body->needs_touch = true;
  body->ride.part = 0;
  player_mark(player, DIRTY_PLACE);
}

static CFrame pose_at(Vec3 position, float yaw) {
  CFrame pose = cframe_from_angles(vec3_of(0, yaw, 0), ORDER_YXZ);
  pose.position = position;
  return pose;
}

void character_move(Player *player, Vec3 position) {
  world_set_property(world_find(player->state->body.root), PROP_CFRAME, value_frame(pose_at(position, player->yaw)));
}

// A spec's player has no page to carry it.
static bool is_carried_by_host(void) { return script_side() == SIDE_BOTH; }

static Vec3 soles_at(Vec3 position) { return vec3_of(position.x, position.y - ROOT_SIZE.y / 2, position.z); }

static void board(Player *player) {
  const Instance *ground = ride_find_ground(soles_at(player->editor.position), RIDING_GAP / 2, RIDING_GAP, NULL);
  ride_board(&player->state->body.ride, player->flying ? NULL : ground, NULL);
}

static void put(Player *player, const CFrame *pose, float yaw) {
  Body *body = &player->state->body;
  player->editor.position = pose->position;
  player->yaw = yaw;
  moved_by_host = body->root;
  world_set_property(world_find(body->root), PROP_CFRAME, value_frame(*pose));
  moved_by_host = 0;
}

void character_put(Player *player, Vec3 position, float yaw) {
  CFrame pose = pose_at(position, yaw);
  put(player, &pose, yaw);
  if (is_carried_by_host()) board(player);
}

void character_carry(Player *player, const CFrame *pose) { put(player, pose, cframe_to_angles(pose, ORDER_YXZ).y); }

// A page makes no bodies, and so learns its own from the replica.
Body *character_body(const Player *player) {
  Body *body = &player->state->body;
  if (script_side() != SIDE_PAGE) return body;
  const Instance *root = character_root(player->instance);
  const Instance *humanoid = root ? instance_find_child_of_class(root->parent, CLASS_HUMANOID) : NULL;
  if (instance_id(humanoid) == body->humanoid) return body;
  touch_end_all(body);
  *body =
      (Body){.root = instance_id(root), .humanoid = instance_id(humanoid), .size = ROOT_SIZE, .leg = ROOT_SIZE.y / 2};
  return body;
}

Player *character_player(const Instance *child) {
  array_each (player, &players)
    if ((*player)->character && (*player)->character == instance_id(child->parent)) return *player;
  return NULL;
}

// A script may have renamed the root part, or given the model another PrimaryPart.
Instance *character_root(const Instance *player) {
  Instance *model = instance_referent(player, PROP_CHARACTER);
  if (!model || !instance_in_game(model)) return NULL;
  Instance *root = instance_find_child(model, ROOT_NAME, strlen(ROOT_NAME));
  return root && root->is_part ? root : instance_referent(model, PROP_PRIMARY_PART);
}

void character_follow(Player *player, Vec3 position, float yaw) {
  Instance *root = character_root(player->instance);
  player->editor.position = position;
  player->yaw = yaw;
  if (root) world_set_property(root, PROP_CFRAME, value_frame(pose_at(position, yaw)));
}

// With no spawn, the character stands on whatever is highest at the origin.
static CFrame fallback_pose(void) {
  CFrame pose = CFRAME_IDENTITY;
  SolidHit hit;
  if (query_raycast(&(Query){.solid_only = true}, vec3_of(0, POINTER_RANGE, 0), vec3_of(0, -1, 0), POINTER_RANGE + 400,
                    &hit))
    pose.position.y = POINTER_RANGE - hit.distance;
  return pose;
}

// The first player appears in the middle of the spawn's top, and the others stand around that point.
static CFrame pose_on(const Solid *spawn, const Player *player) {
  CFrame pose = cframe_from_angles(vec3_of(0, cframe_to_angles(&spawn->frame, ORDER_YXZ).y, 0), ORDER_YXZ);
  float room = glm_clamp(fminf(spawn->size.x, spawn->size.z) / 2 - 1, 0, SPAWN_SPREAD);
  float radius = player == players.items[0] ? 0 : room, angle = 2.4F * (float)player->editor.id;
  pose.position = glms_vec3_add(spawn->frame.position, vec3_of(radius * cosf(angle), 0, radius * sinf(angle)));
  for (int i = 0; i < 3; i++) pose.position.y += fabsf(spawn->frame.rotation.col[i].y) * spawn->size.raw[i] / 2;
  return pose;
}

static CFrame pose_at_spawn(const Player *player, const Instance *location) {
  CFrame pose = location ? pose_on(instance_solid(location), player) : fallback_pose();
  pose.position.y += ROOT_SIZE.y / 2;
  free_space_leave_blocks(&pose.position);
  return pose;
}

// Something may have been built where the player left off. A closed room is no reason to move the character: it may be
// the player's own house.
static bool can_return(const Player *player, CFrame *pose) {
  Vec3 position = player->editor.position;
  if (!player->state->body.is_returning) return false;
  bool is_free = !free_space_is_inside(position, NULL, NULL) || free_space_lift(&position);
  *pose = pose_at(position, player->yaw);
  return is_free;
}

static void shield(Body *body, Instance *model, const Instance *location) {
  double seconds = location ? (double)instance_property(location, PROP_SPAWN_DURATION).integer : 0;
  if (seconds <= 0) return;
  body->shield = figure_add(CLASS_FORCE_FIELD, "ForceField", model)->id;
  body->shield_ends = scheduler_now() + seconds;
}

static void spawn(Player *player) {
  CFrame pose;
  bool returns = can_return(player, &pose);
  const Instance *location = returns ? NULL : teams_choose_spawn(player->instance, (size_t)(player->editor.id - 1));
  if (!returns) pose = pose_at_spawn(player, location);
  Body *body = &player->state->body;
  Instance *model = figure_make(player, &pose, body);
  shield(body, model, location);
  world_set_parent(model, world_service(CLASS_WORKSPACE));
  world_set_property(player->instance, PROP_CHARACTER, value_instance(model->id));
  player->character = model->id;
  note_placed(player, &pose);
  starters_spawn(player, model);
  figure_add_regeneration(model);
  fire_with(player->instance, EVENT_CHARACTER_ADDED, model);
}

void character_remove(Player *player) {
  Instance *model = world_find(player->character);
  touch_end_all(&player->state->body);
  player->state->body.root = player->state->body.humanoid = player->character = 0;
  world_set_property(player->instance, PROP_CHARACTER, NIL);
  if (!model) return;
  fire_with(player->instance, EVENT_CHARACTER_REMOVING, model);
  world_destroy_whole(model);
}

bool character_is_lost(Vec3 position) {
  return position.y < instance_property(world_service(CLASS_WORKSPACE), PROP_FALLEN_HEIGHT).number;
}

void character_lose(Player *player) {
  Body *body = &player->state->body;
  humanoid_kill(world_find(body->humanoid));
  if (player_has_tools(player) && !figure_game()) body->respawn_at = scheduler_now();
}

static double spawns_at(const Body *body) {
  if (body->is_asked) return 0;
  if (!body->is_dead && !body->needs_spawn) return INFINITY;
  if (!instance_is_on(world_service(CLASS_PLAYERS), PROP_AUTO_LOADS)) return INFINITY;
  if (!body->is_dead) return 0;
  return body->needs_spawn || instance_is_on(world_find(body->humanoid), PROP_AUTO_RESPAWN) ? body->respawn_at
                                                                                            : INFINITY;
}

static void carry(Player *player, double seconds) {
  Vec3 from = player->editor.position;
  Carriage carriage = ride_advance(&player->state->body.ride, NULL, soles_at(from), seconds);
  Vec3 to = glms_vec3_add(from, carriage.shift);
  bool moves = carriage.turn != 0 || !glms_vec3_eqv(from, to);
  if (!moves || !line_is_clear(from, to, ROOT_SIZE.x / 2, world_find(player->character)))
    board(player);
  else
    character_put(player, to, player->yaw + carriage.turn);
}

static void live(Player *player, double seconds, bool is_stirred) {
  Body *body = &player->state->body;
  bool may_be_carried = is_carried_by_host() && !seats_under(world_find(body->root));
  if (may_be_carried && (is_stirred || body->needs_touch || ride_is_driven(&body->ride))) {
    Vec3 before = player->editor.position;
    carry(player, seconds);
    is_stirred |= !glms_vec3_eqv(before, player->editor.position);
  }
  if (body->needs_touch || is_stirred) {
    touch_at(body, player->editor.position);
    seats_offer(player, false);
  }
  if (pushing_goes_on(body)) seats_offer(player, true);
  if (pushing_goes_on(body))
    pushing_apply(body, player->editor.id, glms_vec3_scale(body->lean, character_speed(player, false)), (float)seconds);
  if (character_is_lost(player->editor.position)) character_lose(player);
  if (body->needs_death) humanoid_kill(world_find(body->humanoid));
}

void character_catch_up(Player *player, double seconds, bool is_stirred) {
  Body *body = &player->state->body;
  bool is_due = scheduler_now() >= spawns_at(body);
  if (is_due || (body->needs_spawn && player->character)) character_remove(player);
  if (is_due) spawn(player);
  if (is_due || body->needs_spawn) return;
  if (!body->is_dead) live(player, seconds, is_stirred && carriers_stirred_near(player->editor.position));
  if (body->needs_paint) figure_paint(world_find(body->root));
  body->needs_touch = body->needs_death = body->needs_paint = false;
  if (!body->shield || scheduler_now() < body->shield_ends) return;
  if (world_find(body->shield)) world_destroy(world_find(body->shield));
  body->shield = 0;
}

double character_next_work(const Player *player) {
  const Body *body = &player->state->body;
  double next = spawns_at(body);
  if (body->needs_spawn) return player->character ? 0 : next;
  bool is_driven = !body->is_dead && (ride_is_driven(&body->ride) || pushing_goes_on(body));
  if (body->needs_touch || body->needs_death || body->needs_paint || is_driven) return 0;
  return body->shield ? fmin(next, body->shield_ends) : next;
}

static bool is_vital(const Instance *part) {
  return instance_is_limb(part) && (strcmp(part->name->bytes, "Head") == 0 || strcmp(part->name->bytes, "Torso") == 0);
}

static void observe_removal(Player *player, const Instance *instance) {
  Body *body = &player->state->body;
  if (instance->id == body->root || instance->id == body->humanoid) body->needs_spawn = true;
  if (instance_id(instance->parent) == player->character && is_vital(instance)) body->needs_death = true;
}

static void observe_set(Player *player, const Change *change) {
  Body *body = &player->state->body;
  PropertyId property = change->field.property;
  if (property == PROP_CFRAME) note_placed(player, &change->after.frame);
  if (property == PROP_COLOR) body->needs_paint = true;
  if (property != PROP_DEAD) return;
  body->is_dead = change->after.boolean;
  body->respawn_at = scheduler_now() + instance_property(world_service(CLASS_PLAYERS), PROP_RESPAWN_TIME).number;
  if (!body->is_dead) note_placed(player, &instance_solid(world_find(body->root))->frame);
}

void character_observe(const Change *change) {
  const Instance *instance = change->instance;
  PropertyId property = change->kind == CHANGE_SET ? change->field.property : PROP_NONE;
  bool is_set = property == PROP_CFRAME || property == PROP_COLOR || property == PROP_DEAD;
  if ((!is_set && change->kind != CHANGE_REMOVE) || instance->owner != OWNER_OPERATOR) return;
  if (property == PROP_CFRAME && instance->id == moved_by_host) return;
  array_each (player, &players) {
    const Body *body = &(*player)->state->body;
    if (!is_set) observe_removal(*player, instance);
    if (is_set && !body->needs_spawn && (instance->id == body->root || instance->id == body->humanoid))
      observe_set(*player, change);
  }
}
