// Puts the poses that come into the replica, and tells glide.h of them and of whatever else moves those parts.
#include "wire/channel.h"
#include "wire/motion/glide.h"
#include "wire/serials.h"
#include "wire/world/replica.h"
#include "world/motion.h"

static HeardPoses heard;
static bool is_applying;

static void observe(const Change *change) {
  if (is_applying || !change->instance->is_part) return;
  bool is_placed = change->kind == CHANGE_SET && change->field.property == PROP_CFRAME;
  if (change->kind == CHANGE_REMOVE || (is_placed && change->author.player > 0))
    glide_stop(change->instance);
  else if (is_placed)
    glide_rest(change->instance);
}

// The replica keeps a pose aside while the player's own commit covers it, and then nothing glides.
static void apply(Instance *instance, const PoseHeader *header, Value pose) {
  Field field = motion_field(instance);
  Value before = instance_get(instance, field);
  replica_set(instance, field, pose);
  Value after = instance_get(instance, field);
  if (instance->is_part && value_equal(&after, &pose)) glide_add(instance, header, &before.frame);
}

static void read_poses(Reader in) {
  PoseSection section = pose_read_section(&in);
  glide_hear(section.time);
  is_applying = true;
  PoseHeader header;
  for (CFrame frame; pose_read(&in, &section, &heard, &header, &frame);) {
    Instance *instance = world_find(serials_to_local(header.id));
    bool has_pose = instance && (instance->is_part || instance_is_a(instance, CLASS_MODEL));
    if (has_pose && instance_in_game(instance)) apply(instance, &header, value_frame(frame));
  }
  is_applying = false;
}

static void start(void) {
  simulation_estimate = glide_velocity;
  world_observe(observe);
}

const PageChannel motion_page = {.start = start, .open = glide_reset, .read = read_poses};
