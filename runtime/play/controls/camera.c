#include "play/controls/camera.h"
#include "play/character.h"
#include "play/instances.h"
#include "play/player_state.h"
#include "process/options.h"
#include "process/scheduler.h"
#include "world/model.h"

#define FRAME_PATIENCE 0.5 // seconds without a frame, after which the page is taken to be hidden

// Where a spec's camera is, as it is in a page until the player turns it: see client/control/orbit.ts.
#define USUAL_PITCH (-0.42F)
#define USUAL_DISTANCE 20.0F
#define EYE_HEIGHT 1.8F

static const Signal render_stepped = {CLASS_RUN_SERVICE, EVENT_RENDER_STEPPED, NULL};
static double last_step, last_frame = -INFINITY;
static bool has_paused = true; // nobody has listened, at some time since the last step

static Viewpoint *viewpoint_of(const Player *player) { return &player->state->controls.viewpoint; }

static Instance *existing_camera(const Player *player) {
  Instance *camera = world_find(viewpoint_of(player)->camera);
  return camera && !camera->destroyed ? camera : NULL;
}

static void put(Instance *camera, PropertyId property, Value value) {
  const Actor *caller = actor_switch(NULL);
  world_set_property(camera, property, value);
  actor_switch(caller);
}

static const Instance *own_humanoid(const Player *player) {
  const Instance *character = instance_referent(player->instance, PROP_CHARACTER);
  return character ? instance_find_child_of_class(character, CLASS_HUMANOID) : NULL;
}

// As in Roblox, a respawn gives the camera back to the player. The first spawn does not, so that a script that runs
// before it can keep the camera.
static void follow_character(const Player *player, Instance *camera) {
  Viewpoint *viewpoint = viewpoint_of(player);
  const Instance *humanoid = own_humanoid(player);
  if (!humanoid || humanoid->parent->id == viewpoint->character) return;
  if (viewpoint->character) put(camera, PROP_CAMERA_TYPE, property_default(PROP_CAMERA_TYPE));
  if (viewpoint->character || !instance_referent(camera, PROP_CAMERA_SUBJECT))
    put(camera, PROP_CAMERA_SUBJECT, value_instance(humanoid->id));
  viewpoint->character = humanoid->parent->id;
}

// A spec has no page to move the camera, so it trails its subject, turned as it was last left.
static void trail_subject(Player *player, const Instance *camera, CFrame pose) {
  const Instance *subject = camera_subject(player, camera);
  Vec3 focus = subject ? model_pivot(subject, NULL).position : player->editor.position;
  focus.y += subject && subject->is_part ? 0 : EYE_HEIGHT;
  pose.position = glms_vec3_muladds(pose.rotation.col[2], USUAL_DISTANCE, focus);
  camera_show(player, &pose, focus);
}

void camera_replace(Player *player, Instance *camera) {
  Viewpoint *viewpoint = viewpoint_of(player);
  Instance *before = world_find(viewpoint->camera);
  world_hold(camera);
  if (before) world_release(before);
  viewpoint->camera = camera->id;
  viewpoint->character = 0;
  camera_resize(player, viewpoint->viewport);
  follow_character(player, camera);
}

Instance *camera_of(Player *player) {
  Instance *camera = existing_camera(player);
  if (camera) return camera;
  const Actor *caller = actor_switch(NULL);
  camera = world_create(CLASS_CAMERA);
  camera->local = camera->transient = true;
  camera->owner = player->editor.id;
  camera_replace(player, camera);
  trail_subject(player, camera, cframe_from_angles(vec3_of(USUAL_PITCH, player->yaw, 0), ORDER_YXZ));
  world_set_parent(camera, world_service(CLASS_WORKSPACE));
  actor_switch(caller);
  return camera;
}

// Whether the player runs a LocalScript other than `except`: one of that pack, or of any if it is NULL.
static bool runs_local_script(const Player *player, const Origin *origin, const Process *except) {
  array_each (tool, &player->tools)
    if (process_is_local(*tool) && *tool != except && (!origin || (*tool)->program->origin == origin)) return true;
  return false;
}

Instance *camera_in_use(Player *player) {
  Instance *camera = existing_camera(player);
  if (!camera || !runs_local_script(player, NULL, NULL)) return NULL;
  follow_character(player, camera);
  return camera;
}

const Instance *camera_subject(const Player *player, const Instance *camera) {
  const Instance *subject = instance_referent(camera, PROP_CAMERA_SUBJECT);
  if (subject && subject->class == CLASS_HUMANOID) subject = subject->parent;
  if (!is_in_workspace(subject) || !instance_is_a(subject, CLASS_PV_INSTANCE)) return NULL;
  return instance_is_within(subject, instance_referent(player->instance, PROP_CHARACTER)) ? NULL : subject;
}

static bool is_scriptable(const Instance *camera) {
  return instance_property(camera, PROP_CAMERA_TYPE).item.value == CAMERA_SCRIPTABLE;
}

void camera_show(Player *player, const CFrame *pose, Vec3 focus) {
  Instance *camera = existing_camera(player);
  if (!camera || is_scriptable(camera) || !cframe_is_finite(pose)) return;
  put(camera, PROP_CAMERA_CFRAME, value_frame(*pose));
  put(camera, PROP_CAMERA_FOCUS, value_frame(cframe_at(focus)));
  viewpoint_of(player)->is_posed = false;
}

void camera_resize(Player *player, Viewport viewport) {
  Instance *camera = existing_camera(player);
  viewpoint_of(player)->viewport = viewport;
  if (camera) put(camera, PROP_VIEWPORT_SIZE, (Value){VALUE_VECTOR2, .vector2 = viewport.size});
}

Viewport camera_viewport(const Player *player) { return viewpoint_of(player)->viewport; }
bool camera_is_posed(const Player *player) { return viewpoint_of(player)->is_posed; }

bool camera_is_stepped(void) { return signal_is_heard(render_stepped); }

static void step(double seconds) {
  last_step = scheduler_now();
  has_paused = false;
  array_each (player, &players) user_input_end_frame(*player);
  signal_fire(render_stepped, (Value[]){value_number(seconds)}, 1);
}

static double seconds_since_step(void) { return has_paused ? TICK_SECONDS : scheduler_now() - last_step; }

void camera_step_frame(double seconds) {
  bool follows_frame = last_step == last_frame;
  last_frame = scheduler_now();
  step(follows_frame ? seconds : seconds_since_step());
}

void camera_tick(double now) {
  array_each (player, &players) {
    const Instance *camera = script_side() == SIDE_BOTH ? camera_in_use(*player) : NULL;
    if (camera) trail_subject(*player, camera, instance_property(camera, PROP_CAMERA_CFRAME).frame);
  }
  has_paused |= !camera_is_stepped();
  if (now >= last_frame + FRAME_PATIENCE && camera_is_stepped()) step(seconds_since_step());
}

// The host asks this before it rests, so a pause is noticed here too.
double camera_next_work(void) {
  has_paused |= !camera_is_stepped();
  return camera_is_stepped() ? fmax(scheduler_now(), last_frame + FRAME_PATIENCE) : INFINITY;
}

static bool is_director(const Viewpoint *viewpoint, const Origin *origin) {
  array_each (director, &viewpoint->directors)
    if (*director == origin) return true;
  return false;
}

void camera_note_director(Player *player) {
  const Origin *origin = process_current()->program->origin;
  if (!is_director(viewpoint_of(player), origin)) array_push(&viewpoint_of(player)->directors, origin);
}

void camera_observe(const Change *change) {
  Player *player = player_of(process_current());
  if (!player || change->kind != CHANGE_SET || change->instance->id != viewpoint_of(player)->camera) return;
  camera_note_director(player);
  viewpoint_of(player)->is_posed |= change->field.property == PROP_CAMERA_CFRAME;
}

void camera_release(Player *player, const Process *stopped) {
  Viewpoint *viewpoint = viewpoint_of(player);
  const Origin *origin = stopped->program->origin;
  if (!is_director(viewpoint, origin) || runs_local_script(player, origin, stopped)) return;
  array_remove_value(&viewpoint->directors, origin);
  viewpoint->is_posed = false;
  user_input_free_mouse(player);
  Instance *camera = existing_camera(player);
  if (!camera) return;
  put(camera, PROP_CAMERA_TYPE, property_default(PROP_CAMERA_TYPE));
  put(camera, PROP_FIELD_OF_VIEW, property_default(PROP_FIELD_OF_VIEW));
  put(camera, PROP_CAMERA_SUBJECT, value_instance(instance_id(own_humanoid(player))));
}

void camera_leave(Player *player) {
  Instance *camera = world_find(viewpoint_of(player)->camera);
  if (camera && !camera->destroyed) world_destroy(camera);
  if (camera) world_release(camera);
  viewpoint_of(player)->camera = 0;
  array_free(&viewpoint_of(player)->directors);
}

void camera_close(void) {
  has_paused = true;
  last_frame = -INFINITY;
}
