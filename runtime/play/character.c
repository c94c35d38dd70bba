#include "play/character.h"
#include "math/color.h"
#include "play/free_space.h"
#include "play/instances.h"
#include "play/player_state.h"
#include "play/pointer.h"
#include "play/starters.h"
#include "play/touch.h"
#include "world/query.h"
#include "world/spawns.h"
#include <string.h>

enum { SPAWN_SPREAD = 4 };

void character_respawn(Player *player) {
  player->state->body.needs_spawn = true;
  player->state->body.is_returning = false;
}

float character_speed(const Player *player, bool flying) {
  const Instance *humanoid = world_find(player->state->body.humanoid);
  if (!humanoid) return 0;
  float speed = (float)instance_property(humanoid, PROP_WALK_SPEED).number;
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

// Players take the enabled spawns in turn.
static const Instance *choose_spawn(const Player *player) {
  const Instance *enabled[SPAWNS_IN_USE];
  size_t count = spawns_find(enabled);
  return count ? enabled[(size_t)(player->editor.id - 1) % count] : NULL;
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

static Instance *make(ClassId class, const char *name, Instance *parent) {
  Instance *instance = world_create(class);
  instance->transient = true;
  world_set_property(instance, PROP_NAME, value_string(name));
  world_set_property(instance, PROP_OWNER, value_integer(OWNER_OPERATOR));
  world_set_parent(instance, parent);
  return instance;
}

static Color3 color_of(const Player *player) {
  static const uint8_t colors[][3] = {{66, 133, 214}, {226, 92, 74},   {240, 180, 60}, {146, 104, 206},
                                      {48, 176, 166}, {232, 120, 170}, {238, 134, 52}, {120, 190, 80}};
  return color_from_bytes(colors[(size_t)(player->editor.id - 1) % COUNT_OF(colors)]);
}

static CFrame pose_for_newcomer(const Player *player) {
  const Instance *location = choose_spawn(player);
  CFrame pose = location ? pose_on(instance_solid(location), player) : fallback_pose();
  pose.position.y += ROOT_SIZE.y / 2;
  free_space_leave_blocks(&pose.position);
  return pose;
}

// Something may have been built where the player left off. A closed room is no reason to move the character: it may be
// the player's own house.
static CFrame pose_for_return(const Player *player) {
  Vec3 position = player->editor.position;
  bool is_free = !free_space_is_inside(position, NULL, NULL) || free_space_lift(&position);
  return is_free ? pose_at(position, player->yaw) : pose_for_newcomer(player);
}

static void spawn(Player *player) {
  CFrame pose = player->state->body.is_returning ? pose_for_return(player) : pose_for_newcomer(player);
  Instance *model = make(CLASS_MODEL, player_name(player), NULL);
  Instance *humanoid = make(CLASS_HUMANOID, "Humanoid", model), *root = make(CLASS_PART, ROOT_NAME, model);
  world_set_property(root, PROP_SIZE, value_vector(ROOT_SIZE));
  world_set_property(root, PROP_CFRAME, value_frame(pose));
  world_set_property(root, PROP_COLOR, value_color(color_of(player)));
  world_set_property(root, PROP_CAN_COLLIDE, value_boolean(false));
  world_set_property(model, PROP_PRIMARY_PART, value_instance(root->id));
  world_set_parent(model, world_service(CLASS_WORKSPACE));
  world_set_property(player->instance, PROP_CHARACTER, value_instance(model->id));
  player->character = model->id;
  player->state->body = (Body){.root = root->id, .humanoid = humanoid->id};
  note_placed(player, &pose);
  starters_spawn(player, model);
  fire_with(player->instance, EVENT_CHARACTER_ADDED, model);
}

void character_remove(Player *player) {
  Instance *model = world_find(player->character);
  touch_end_all(player);
  player->state->body.root = player->state->body.humanoid = player->character = 0;
  world_set_property(player->instance, PROP_CHARACTER, NIL);
  if (!model) return;
  fire_with(player->instance, EVENT_CHARACTER_REMOVING, model);
  world_destroy(model);
}

void character_catch_up(Player *player) {
  Body *body = &player->state->body;
  if (body->needs_spawn) {
    character_remove(player);
    spawn(player);
  } else if (body->needs_touch) {
    body->needs_touch = false;
    touch_at(player, player->editor.position);
  }
}

void character_observe(const Change *change) {
  bool moves = change->kind == CHANGE_SET && change->field.property == PROP_CFRAME;
  if ((!moves && change->kind != CHANGE_REMOVE) || change->instance->owner != OWNER_OPERATOR) return;
  array_each (player, &players) {
    Body *body = &(*player)->state->body;
    Id id = change->instance->id;
    if (moves && id == body->root && !body->host_is_moving) note_placed(*player, &change->after.frame);
    if (!moves && (id == body->root || id == body->humanoid)) body->needs_spawn = true;
  }
}
