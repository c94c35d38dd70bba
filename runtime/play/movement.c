// The checks must pass an honest player on a bad link, whose moves come late, in bursts, and with some left out. So
// they test each move against the geometry, but test speed only over many moves.
#include "play/movement.h"
#include "play/character.h"
#include "play/gait.h"
#include "play/humanoid.h"
#include "play/player_state.h"
#include "play/pushing.h"
#include "play/seats.h"
#include "play/settings.h"
#include "play/sight.h"
#include "play/touch.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "world/collision_groups.h"
#include "world/local.h"
#include "world/query.h"
#include "world/simulation.h"

#define JITTER_SECONDS 2.0   // of moves that may arrive at once
#define REACH_DOWN 3.0F      // ground this near under the feet counts as footing
#define REPORT_SECONDS 0.06F // between two reports, and a little more
#define TELEPORT_STUDS 20.0F
#define SKIN 0.05F

enum { MOVES_PER_LOOK = 4 }; // for parts that carry a character on the ground

static bool note_part(Instance *part, void *found) {
  *(Instance **)found = part;
  return false;
}

// The page shows a moving part somewhere else, so only a part that stands still can be in the way.
static bool is_in_the_way(const Instance *part, void *context) {
  const Player *player = context;
  return !instance_is_within(part, world_find(player->character)) && !carriers_is_moving(part) &&
         !pushing_gives_way(player->editor.id, part) &&
         collision_groups_meet(world_find(character_body(player)->root), part);
}

static Query obstacles_for(const Player *player) {
  return (Query){.solid_only = true, .accept = is_in_the_way, .context = (void *)player};
}

// Whether the character's trunk would be inside something solid. The trunk is slimmer than the body that the page keeps
// clear of walls, and leaves out the legs, which stairs go through.
static bool is_embedded(const Player *player, Vec3 position) {
  Solid trunk = {CFRAME_IDENTITY, vec3_of(1, 2.5F, 1), SHAPE_BLOCK};
  trunk.frame.position = vec3_of(position.x, position.y + (float)TRUNK_HEIGHT, position.z);
  Query solids = obstacles_for(player);
  Instance *found = NULL;
  query_solid(&solids, &trunk, note_part, &found);
  return found != NULL;
}

// Tests the lines that the character's centre and head follow. A line may leave a part that it starts in, so that
// nobody is walled in by a block.
static bool is_clear(const Player *player, Vec3 from, Vec3 to) {
  Query solids = obstacles_for(player);
  Vec3 head = vec3_of(0, (float)HEAD_HEIGHT, 0);
  return line_is_clear_of(&solids, from, to, SKIN) &&
         line_is_clear_of(&solids, glms_vec3_add(from, head), glms_vec3_add(to, head), SKIN);
}

// The straight line between two reports may cut a corner that the player went around, so one bend is allowed.
static bool has_way(const Player *player, Vec3 from, Vec3 to) {
  if (is_embedded(player, to) && !is_embedded(player, from)) return false;
  if (is_clear(player, from, to)) return true;
  for (int axes = 1; axes < 7; axes++) {
    Vec3 bend = vec3_of((axes & 1 ? to : from).x, (axes & 2 ? to : from).y, (axes & 4 ? to : from).z);
    if (is_clear(player, from, bend) && is_clear(player, bend, to)) return true;
  }
  return false;
}

static double seconds_to_cover(double studs, double speed) { return studs < 1e-3 ? 0 : studs / speed; }

static double takeoff_speed(const Body *body, const Instance *humanoid) {
  return humanoid_jump_speed(humanoid, actor->side) + body->boost.launch;
}

// Returns the least time in which the character could make the move.
static double seconds_for(const Player *player, const Instance *humanoid, Vec3 step, bool flying) {
  const Body *body = &player->state->body;
  double speed = character_speed(player, flying) + body->boost.speed, jump = takeoff_speed(body, humanoid);
  double across = seconds_to_cover(hypot(step.x, step.z), speed);
  double vertical = seconds_to_cover(fabsf(step.y), step.y > 0 ? 2 * speed + jump : fmax(speed, FASTEST_FALL));
  return fmax(across, vertical) / speed_tolerance;
}

// A character may land and jump again between two reports, so the stronger its jump, the further down ground is sought.
static bool has_footing(const Instance *humanoid, Vec3 position) {
  float reach = fmaxf(REACH_DOWN, humanoid_jump_speed(humanoid, actor->side) * REPORT_SECONDS);
  CFrame under = CFRAME_IDENTITY;
  under.position = vec3_of(position.x, position.y - (ROOT_SIZE.y + reach) / 2, position.z);
  Instance *found = NULL;
  query_box(&(Query){.solid_only = true}, &under, vec3_of(ROOT_SIZE.x, reach, ROOT_SIZE.z), note_part, &found);
  return found != NULL;
}

// Returns how far above its last footing a jumping character can be, after that long in the air.
static double jump_ceiling(double jump, double seconds) {
  double gravity = humanoid_gravity(actor->side), falling = fmax(0, seconds - jump / gravity - 0.5);
  return REACH_DOWN + jump * jump / (2 * gravity) - falling * fmin(gravity * falling, FASTEST_FALL) / 2;
}

static bool renew_boost(Body *body, Vec3 position) {
  return carriers_renew(&body->boost, vec3_of(position.x, position.y - body->leg, position.z));
}

// Any ground that the character lands on is a new footing, however high: stairs, or a burst of moves, may lead there.
static bool gravity_allows(Body *body, const Instance *humanoid, Vec3 to, double seconds) {
  if (instance_is_on(humanoid, PROP_CAN_FLY) || has_footing(humanoid, to) || renew_boost(body, to) ||
      scheduler_now() < body->boost.lift_ends) {
    body->footing = to;
    body->air_seconds = 0;
    return true;
  }
  body->air_seconds += seconds;
  return to.y - body->footing.y <= jump_ceiling(takeoff_speed(body, humanoid), body->air_seconds);
}

static void send_back(Player *player, Vec3 position) {
  character_put(player, position, player->yaw);
  player->epoch++;
  player_mark(player, DIRTY_PLACE);
}

typedef enum { MOVE_SOUND, MOVE_BLOCKED, MOVE_TOO_HIGH } Verdict;

// A server cannot know what LocalScripts have changed. Where both sides share a world, it is asked as the player has
// it.
static Verdict judge(Player *player, Vec3 from, Vec3 to, bool flying) {
  if (script_side() == SIDE_SERVER && !instance_is_on(player->instance, PROP_MOVES_CHECKED)) return MOVE_SOUND;
  Body *body = &player->state->body;
  const Instance *humanoid = world_find(body->humanoid);
  Actor mover = actor_on_side(player->editor.id);
  const Actor *before = actor_switch(&mover);
  if (body->boost.moves++ % MOVES_PER_LOOK == 0) renew_boost(body, from);
  double seconds = seconds_for(player, humanoid, glms_vec3_sub(to, from), flying);
  bool has_time = allowance_take(&body->travel, scheduler_now(), seconds, 1, JITTER_SECONDS);
  Verdict verdict = !has_time || !has_way(player, from, to)       ? MOVE_BLOCKED
                    : gravity_allows(body, humanoid, to, seconds) ? MOVE_SOUND
                                                                  : MOVE_TOO_HIGH;
  actor_switch(before);
  return verdict;
}

// No character gets so far between two reports, unless a LocalScript has teleported it.
static void touch_on_the_way(const Player *player, Vec3 from, Vec3 to) {
  Body *body = character_body(player);
  if (!body->humanoid || !world_find(body->root)) return;
  bool is_teleport =
      !instance_is_on(player->instance, PROP_MOVES_CHECKED) && glms_vec3_distance(from, to) > TELEPORT_STUDS;
  touch_along(body, is_teleport ? to : from, to);
}

static bool is_simulated(const Instance *part, void *unused) {
  (void)unused;
  return simulation_takes(part);
}

static bool is_near_loose_part(Vec3 position) {
  Instance *found = NULL;
  query_ball(&(Query){.solid_only = true, .accept = is_simulated}, position, ROOT_SIZE.y / 2, note_part, &found);
  return found != NULL;
}

void movement_input(Player *player, const Input *input) {
  Body *body = &player->state->body;
  if (body->needs_spawn || body->is_dead || input->number != player->epoch) return;
  Vec3 from = player->editor.position, to = input->origin;
  float yaw = (float)remainder(input->amount, 2 * M_PI);
  if (script_side() == SIDE_PAGE) {
    character_follow(player, to, yaw);
    touch_on_the_way(player, from, to);
    gait_note_step(character_body(player), glms_vec3_sub(to, from), input->down);
    return;
  }
  if (seats_under(world_find(body->root))) return;
  // A spec's player has no page to say when it leans on something.
  if (script_side() == SIDE_BOTH && is_near_loose_part(to))
    pushing_begin(body, glms_vec3_normalize(glms_vec3_sub(to, from)));
  Verdict verdict = judge(player, from, to, input->down);
  if (verdict == MOVE_BLOCKED) {
    send_back(player, from);
  } else if (verdict == MOVE_TOO_HIGH) {
    body->air_seconds = 0;
    send_back(player, body->footing);
  } else {
    player->flying = input->down;
    character_put(player, to, yaw);
    touch_on_the_way(player, from, to);
    gait_note_step(body, glms_vec3_sub(to, from), input->down);
    if (character_is_lost(to)) character_lose(player);
    seats_offer(player, true);
  }
}
