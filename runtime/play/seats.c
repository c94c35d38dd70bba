#include "play/seats.h"
#include "play/character.h"
#include "play/driving.h"
#include "play/figure.h"
#include "play/free_space.h"
#include "play/humanoid.h"
#include "play/instances.h"
#include "play/pushing.h"
#include "play/sight.h"
#include "play/touch.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "world/simulation.h"

#define ROOT_ABOVE_SEAT 1.15F // studs from the seat's top to the root's centre, at which the figure's legs lie on it
#define FREE_SECONDS 1.0      // after getting up, in which no seat takes a player: a floor of seats is no trap
#define CLIMB_STUDS 6.0F      // from which a player who walks against a car climbs into it
#define PARKED_SPEED 2.0F     // Another player's seat that is faster than this takes nobody.
#define TELEPORT_STUDS 20.0F  // A seat that goes further in one tick touches nothing on the way.

typedef struct {
  Id seat, humanoid, root, weld;
  CFrame seat_pose, root_pose; // as they were when the root was last put on the seat
  Vec3 exit;                   // where the root goes when it gets up
  UserId editor;               // whose edit has moved the seat since then: 0 for nobody's, and -1 if nobody goes along
} Sitting;

static Array(Sitting) sittings;
// Seats and Humanoids that came into the game as copies of ones in use, and still say so.
static Array(Id) copies;

static PropertyId occupant_property(const Instance *seat) {
  return seat->class == CLASS_SEAT ? PROP_SEAT_OCCUPANT : PROP_VEHICLE_OCCUPANT;
}

Instance *seats_occupant(const Instance *seat) { return instance_referent(seat, occupant_property(seat)); }

const Instance *seats_under(const Instance *root) {
  const Instance *humanoid = root->parent ? instance_find_child_of_class(root->parent, CLASS_HUMANOID) : NULL;
  const Instance *seat = humanoid ? instance_referent(humanoid, PROP_SEAT_PART) : NULL;
  return is_in_workspace(seat) && instance_is_seat(seat) && seats_occupant(seat) == humanoid ? seat : NULL;
}

CFrame seats_pose(const Instance *seat, const Lens *lens) {
  CFrame pose = lens_get(lens, seat, field_of(PROP_CFRAME)).frame;
  float height = solid_half_size(instance_solid(seat)).y + ROOT_ABOVE_SEAT;
  pose.position = cframe_point_to_world(&pose, vec3_of(0, height, 0));
  return pose;
}

static Sitting *sitting_of(Id seat_or_humanoid) {
  array_each (sitting, &sittings)
    if (sitting->seat == seat_or_humanoid || sitting->humanoid == seat_or_humanoid) return sitting;
  return NULL;
}

static bool is_at(const Instance *part, const CFrame *pose) {
  Value now = value_frame(instance_solid(part)->frame), then = value_frame(*pose);
  return value_equal(&now, &then);
}

// Moves a non-player's whole Model so that its root has that pose.
static void move_rig(Instance *model, const Instance *root, const CFrame *pose) {
  CFrame pivot = model_pivot(model, NULL), offset = cframe_to_object(&instance_solid(root)->frame, &pivot);
  CFrame target = cframe_multiply(pose, &offset);
  target = cframe_orthonormalize(&target);
  if (cframe_is_finite(&target)) model_pivot_to(model, NULL, &target, model_write_pose, NULL);
}

static void follow(Sitting *sitting) {
  const Instance *seat = world_find(sitting->seat), *humanoid = world_find(sitting->humanoid);
  const Instance *root = world_find(sitting->root);
  const Solid *solid = instance_solid(seat);
  Player *player = character_player(humanoid);
  CFrame pose = seats_pose(seat, NULL);
  Vec3 from = instance_solid(root)->frame.position, to = pose.position;
  if (player) {
    character_carry(player, &pose);
    touch_along(character_body(player), glms_vec3_distance(from, to) > TELEPORT_STUDS ? to : from, to);
  } else {
    move_rig(humanoid->parent, root, &pose);
  }
  sitting->editor = 0;
  sitting->seat_pose = solid->frame;
  sitting->root_pose = instance_solid(root)->frame;
  sitting->exit = solid->frame.position;
  sitting->exit.y += solid_world_reach(solid).y + ROOT_SIZE.y / 2;
}

// It ends upright and on top of the seat, or of whatever has come to lie on that.
static void stand(const Sitting *sitting, const Instance *humanoid, const Instance *root) {
  Player *player = character_player(humanoid);
  CFrame pose = cframe_from_angles(vec3_of(0, cframe_to_angles(&sitting->root_pose, ORDER_YXZ).y, 0), ORDER_YXZ);
  pose.position = sitting->exit;
  if (player && free_space_is_inside(pose.position, NULL, NULL)) free_space_lift(&pose.position);
  if (player)
    character_move(player, pose.position);
  else
    move_rig(humanoid->parent, root, &pose);
}

static void clear_seat(Instance *seat) {
  world_set_property(seat, occupant_property(seat), NIL);
  if (seat->class == CLASS_VEHICLE_SEAT) driving_set(seat, 0, 0);
}

static void clear_humanoid(Instance *humanoid) {
  world_set_property(humanoid, PROP_SIT, value_boolean(false));
  world_set_property(humanoid, PROP_SEAT_PART, NIL);
}

// Whether the body is still whole, and where the seat last put it.
static bool is_in_place(const Sitting *sitting) {
  const Instance *humanoid = world_find(sitting->humanoid), *root = world_find(sitting->root);
  return is_in_workspace(humanoid) && is_in_workspace(root) && humanoid_root(humanoid) == root &&
         is_at(root, &sitting->root_pose);
}

static void end(Sitting *listed) {
  Sitting sitting = *listed;
  array_remove(&sittings, listed);
  Instance *seat = world_find(sitting.seat), *humanoid = world_find(sitting.humanoid), *weld = world_find(sitting.weld);
  if (weld && !weld->destroyed) world_destroy(weld);
  if (seat) clear_seat(seat);
  if (!humanoid) return;
  clear_humanoid(humanoid);
  if (is_in_place(&sitting)) stand(&sitting, humanoid, world_find(sitting.root));
  const Player *player = character_player(humanoid);
  if (!player) return;
  character_body(player)->left_seat = sitting.seat;
  character_body(player)->sits_after = scheduler_now() + FREE_SECONDS;
}

static bool is_games_wall(const Instance *part, void *unused) {
  return part->owner <= 0 && ride_is_scenery(part, unused);
}

// A player's seat must not be a way through a game's wall.
static bool is_within_reach(const Player *player, const Instance *seat) {
  Query walls = {.solid_only = true, .accept = is_games_wall};
  return line_is_clear_of(&walls, player->editor.position, seats_pose(seat, NULL).position, 0);
}

// Only one's own edit carries one along, or a builder could take whoever sat down anywhere.
static bool is_left_behind(const Sitting *sitting) {
  const Player *player = sitting->editor ? character_player(world_find(sitting->humanoid)) : NULL;
  bool is_own = player && player->editor.id == sitting->editor;
  return sitting->editor && !(is_own && is_within_reach(player, world_find(sitting->seat)));
}

static bool is_over(const Sitting *sitting) {
  const Instance *humanoid = world_find(sitting->humanoid);
  if (!is_in_workspace(world_find(sitting->seat)) || !is_in_place(sitting) || is_left_behind(sitting)) return true;
  if (sitting->weld && !is_in_workspace(world_find(sitting->weld))) return true;
  return !instance_is_on(humanoid, PROP_SIT) || instance_is_on(humanoid, PROP_JUMP) ||
         instance_is_on(humanoid, PROP_DEAD);
}

// Roblox's scripts watch for this child, and destroy it to get someone up. It joins nothing: see weld_is_of_body. A
// player's own seat gets none, as it would be a stranger's thing inside a build.
static Id add_weld(Instance *seat, const Instance *root) {
  if (seat->owner > 0) return 0;
  Instance *weld = figure_add(CLASS_WELD, "SeatWeld", NULL);
  world_set_property(weld, PROP_ARCHIVABLE, value_boolean(false));
  world_set_property(weld, PROP_JOINT_PART0, value_instance(seat->id));
  world_set_property(weld, PROP_JOINT_PART1, value_instance(root->id));
  world_set_parent(weld, seat);
  return weld->id;
}

static void begin(Instance *seat, Instance *humanoid, const Instance *root) {
  Player *player = character_player(humanoid);
  CFrame pose = seats_pose(seat, NULL);
  // This is a teleport, so that the page's moves up to now no longer count.
  if (player) world_set_property(world_find(root->id), PROP_CFRAME, value_frame(pose));
  if (player) player->flying = false;
  world_set_property(humanoid, PROP_JUMP, value_boolean(false));
  world_set_property(humanoid, PROP_SIT, value_boolean(true));
  world_set_property(humanoid, PROP_SEAT_PART, value_instance(seat->id));
  world_set_property(seat, occupant_property(seat), value_instance(humanoid->id));
  array_push(&sittings, (Sitting){.seat = seat->id, humanoid->id, root->id, add_weld(seat, root)});
  follow(&sittings.items[sittings.count - 1]);
  if (player && seat->class == CLASS_VEHICLE_SEAT) driving_begin(player, seat);
}

static void end_if_over(Id seat_or_humanoid) {
  Sitting *sitting = sitting_of(seat_or_humanoid);
  if (sitting && is_over(sitting)) end(sitting);
}

bool seats_sit(Instance *seat, Instance *humanoid, Problem *problem) {
  const Instance *root = is_in_workspace(humanoid) ? humanoid_root(humanoid) : NULL;
  if (!root || !is_in_workspace(seat) || instance_is_on(humanoid, PROP_DEAD)) return true;
  if (instance_is_within(seat, humanoid->parent)) return true;
  if (sittings.count >= SITTER_LIMIT) return fail(problem, "at most %d Humanoids can sit at once", SITTER_LIMIT);
  const Actor *caller = actor_switch(NULL);
  end_if_over(seat->id);
  if (!sitting_of(seat->id)) {
    if (sitting_of(humanoid->id)) end(sitting_of(humanoid->id));
    begin(seat, humanoid, root);
  }
  actor_switch(caller);
  return true;
}

// Whether another player's seat came to the player, and not the player to it. Nobody may be scooped up.
static bool is_thrust_on(const Player *player, const Instance *seat, bool has_moved) {
  if (!seat || !instance_is_seat(seat) || seat->owner <= 0 || seat->owner == player->editor.id) return false;
  return !has_moved || (simulation && glms_vec3_norm(simulation->velocity(seat).linear) > PARKED_SPEED);
}

static bool is_offered(const Player *player, const Instance *seat, bool has_moved) {
  if (!seat || !instance_is_seat(seat) || seat->local || (seat->owner > 0 && !has_moved)) return false;
  if (is_thrust_on(player, seat, has_moved)) return false;
  if (instance_is_on(seat, seat->class == CLASS_SEAT ? PROP_SEAT_DISABLED : PROP_VEHICLE_DISABLED)) return false;
  return seat->owner <= 0 || is_within_reach(player, seat);
}

// A passenger cannot keep a car from someone who may drive it.
static void make_room(Player *player, const Instance *seat) {
  Sitting *sitting = seat->class == CLASS_VEHICLE_SEAT ? sitting_of(seat->id) : NULL;
  const Instance *humanoid = sitting ? world_find(sitting->humanoid) : NULL;
  Player *sitter = humanoid ? character_player(humanoid) : NULL;
  if (sitter && !driving_is_allowed(sitter, seat) && driving_is_allowed(player, seat)) end(sitting);
}

typedef struct {
  Player *player;
  Instance *seat;
} Climb;

static bool note_drivers_seat(Instance *seat, void *context) {
  Climb *climb = context;
  if (seat->class != CLASS_VEHICLE_SEAT || seat->owner <= 0 || !simulation_takes(seat)) return true;
  Vec3 way = glms_vec3_sub(instance_solid(seat)->frame.position, climb->player->editor.position);
  way.y = 0;
  bool is_ahead =
      glms_vec3_dot(glms_vec3_normalize(way), glms_vec3_normalize(character_body(climb->player)->lean)) > 0.5F;
  if (is_ahead && is_offered(climb->player, seat, true) && driving_is_allowed(climb->player, seat)) climb->seat = seat;
  return !climb->seat;
}

// The floor of a built car is higher than a step, so walking up to its seat would otherwise only push it away.
static Instance *find_seat_to_climb_to(Player *player) {
  Climb climb = {player, NULL};
  query_ball(NULL, player->editor.position, CLIMB_STUDS, note_drivers_seat, &climb);
  if (climb.seat) make_room(player, climb.seat);
  return climb.seat;
}

// A seat that is thrust on the player counts as one just left: it takes nobody who only walks out of it.
void seats_offer(Player *player, bool has_moved) {
  Body *body = character_body(player);
  Instance *humanoid = world_find(body->humanoid), *found = NULL;
  if (!humanoid || player->flying || scheduler_now() < body->sits_after) return;
  if (instance_referent(humanoid, PROP_SEAT_PART) || !humanoid_allows(humanoid, STATE_SEATED)) return;
  bool touches_last = false;
  for (size_t i = 0; i < body->touching.count && !found; i++) {
    Instance *seat = world_find(body->touching.items[i]);
    if (!body->left_seat && is_thrust_on(player, seat, has_moved)) body->left_seat = seat->id;
    touches_last |= instance_id(seat) == body->left_seat;
    if (instance_id(seat) == body->left_seat || !is_offered(player, seat, has_moved)) continue;
    make_room(player, seat);
    if (!sitting_of(seat->id)) found = seat;
  }
  if (!touches_last) body->left_seat = 0;
  if (!found && pushing_goes_on(body)) found = find_seat_to_climb_to(player);
  if (found) seats_sit(found, humanoid, &(Problem){0});
}

bool seats_get_up(Player *player) {
  Instance *humanoid = world_find(character_body(player)->humanoid);
  if (!humanoid || !instance_is_on(humanoid, PROP_SIT)) return false;
  Sitting *sitting = script_side() == SIDE_PAGE ? NULL : sitting_of(humanoid->id);
  if (sitting) end(sitting);
  // A page waits for the server, unless a LocalScript has sat the character down with no seat.
  if (!instance_referent(humanoid, PROP_SEAT_PART)) clear_humanoid(humanoid);
  return true;
}

// A script may set the controls of a seat that it makes, but a builder's copy of a moving car must not drive off.
static bool is_copy_in_use(const Change *change) {
  const Instance *instance = change->instance;
  if (instance->class == CLASS_HUMANOID) return instance_property(instance, PROP_SEAT_PART).type != VALUE_NIL;
  return instance_property(instance, occupant_property(instance)).type != VALUE_NIL ||
         (instance->class == CLASS_VEHICLE_SEAT && change->author.player > 0);
}

static bool is_games_fixed_wall(const Instance *part, void *unused) {
  return instance_is_on(part, PROP_ANCHORED) && is_games_wall(part, unused);
}

// Physics takes a seat through a wall if the seat does not collide. Its occupant stays behind, as after a stranger's
// edit.
static void note_simulated(const Change *change) {
  Sitting *sitting = change->is_motion && change->instance->owner > 0 ? sitting_of(change->instance->id) : NULL;
  Query walls = {.solid_only = true, .accept = is_games_fixed_wall};
  if (sitting && !line_is_clear_of(&walls, change->before.frame.position, change->after.frame.position, 0))
    sitting->editor = -1;
}

void seats_observe(const Change *change) {
  const Instance *instance = change->instance;
  if (!instance_is_seat(instance) && instance->class != CLASS_HUMANOID) return;
  if (change->kind == CHANGE_ADD && is_copy_in_use(change)) array_push(&copies, instance->id);
  if (change->is_simulated) note_simulated(change);
  bool is_edit = change->kind == CHANGE_SET && !change->is_motion && change->author.player > 0;
  Sitting *sitting = is_edit && property_reshapes(change->field.property) ? sitting_of(instance->id) : NULL;
  if (sitting)
    sitting->editor = !sitting->editor || sitting->editor == change->author.player ? change->author.player : -1;
}

static void clear_copies(void) {
  array_each (id, &copies) {
    Instance *copy = sitting_of(*id) ? NULL : world_find(*id);
    if (copy) (copy->is_part ? clear_seat : clear_humanoid)(copy);
  }
  array_free(&copies);
}

static bool has_moved_on(const Sitting *sitting) {
  return sitting->editor || !is_at(world_find(sitting->seat), &sitting->seat_pose);
}

// Humanoid.Jump also gets up a player who sits with no seat.
static bool jumps_off_floor(const Player *player) {
  const Instance *humanoid = world_find(character_body(player)->humanoid);
  return humanoid && instance_is_on(humanoid, PROP_JUMP) && instance_is_on(humanoid, PROP_SIT);
}

void seats_tick(void) {
  clear_copies();
  for (size_t i = sittings.count; i-- > 0;) {
    Sitting *sitting = &sittings.items[i];
    if (is_over(sitting))
      end(sitting);
    else if (has_moved_on(sitting))
      follow(sitting);
  }
  array_each (player, &players)
    if (jumps_off_floor(*player)) seats_get_up(*player);
}

bool seats_have_work(void) {
  array_each (sitting, &sittings)
    if (is_over(sitting) || has_moved_on(sitting)) return true;
  return copies.count > 0;
}

void seats_close(void) {
  array_free(&sittings);
  array_free(&copies);
}
