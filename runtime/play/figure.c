#include "play/figure.h"
#include "base/assets.h"
#include "math/palette.h"
#include "pack/pack.h"

#define SKIN_COLOR 0xFFD9A8
#define TROUSERS_COLOR 0x1C2440

typedef enum { SKIN, SHIRT, TROUSERS } Cloth;

// client/draw/figure.ts draws each of these in more detail.
static const struct {
  const char *name;
  Vec3 size, centre;
  Cloth cloth;
} limbs[] = {
    {"Head", {{1.4F, 1.2F, 1.3F}}, {{0, 1.7F, 0}}, SKIN},
    {"Torso", {{1.8F, 1.8F, 1}}, {{0, 0.2F, 0}}, SHIRT},
    {"Left Arm", {{0.6F, 1.75F, 0.7F}}, {{-1.2F, 0.17F, 0}}, SKIN},
    {"Right Arm", {{0.6F, 1.75F, 0.7F}}, {{1.2F, 0.17F, 0}}, SKIN},
    {"Left Leg", {{0.82F, 1.8F, 0.85F}}, {{-0.45F, -1.6F, 0}}, TROUSERS},
    {"Right Leg", {{0.82F, 1.8F, 0.85F}}, {{0.45F, -1.6F, 0}}, TROUSERS},
};

Instance *figure_add(ClassId class, const char *name, Instance *parent) {
  Instance *instance = world_create(class);
  instance->transient = true;
  world_set_property(instance, PROP_NAME, value_string(name));
  world_set_property(instance, PROP_OWNER, value_integer(OWNER_OPERATOR));
  world_set_parent(instance, parent);
  return instance;
}

static Instance *add_part(ClassId class, const char *name, Instance *model, Vec3 size, uint32_t color) {
  Instance *part = figure_add(class, name, model);
  world_set_property(part, PROP_SIZE, value_vector(size));
  world_set_property(part, PROP_COLOR, value_color(color_from_packed(color)));
  world_set_property(part, PROP_ANCHORED, value_boolean(false));
  world_set_property(part, PROP_CAN_COLLIDE, value_boolean(false));
  return part;
}

static uint32_t shirt_of(const Player *player) {
  static const uint32_t colors[] = {0x4285D6, 0xE25C4A, 0xF0B43C, 0x9268CE, 0x30B0A6, 0xE878AA, 0xEE8634, 0x78BE50};
  return colors[(size_t)(player->editor.id - 1) % COUNT_OF(colors)];
}

// Roblox's weapons look these up, to aim an arm or the head. They move nothing.
static void add_joints(Instance *model) {
  static const char *const joints[][2] = {{"Neck", "Head"},
                                          {"Left Shoulder", "Left Arm"},
                                          {"Right Shoulder", "Right Arm"},
                                          {"Left Hip", "Left Leg"},
                                          {"Right Hip", "Right Leg"}};
  Instance *torso = instance_find_child(model, "Torso", strlen("Torso"));
  for (size_t i = 0; i < COUNT_OF(joints); i++) {
    Instance *joint = figure_add(CLASS_MOTOR_6D, joints[i][0], torso);
    const Instance *limb = instance_find_child(model, joints[i][1], strlen(joints[i][1]));
    world_set_property(joint, PROP_JOINT_PART0, value_instance(torso->id));
    world_set_property(joint, PROP_JOINT_PART1, value_instance(limb->id));
  }
}

Instance *figure_make(const Player *player, const CFrame *pose, Body *body) {
  uint32_t colors[] = {[SKIN] = SKIN_COLOR, [SHIRT] = shirt_of(player), [TROUSERS] = TROUSERS_COLOR};
  Instance *model = figure_add(CLASS_MODEL, player_name(player), NULL);
  Instance *humanoid = figure_add(CLASS_HUMANOID, "Humanoid", model);
  Instance *root = add_part(CLASS_PART, ROOT_NAME, model, ROOT_SIZE, colors[SHIRT]);
  figure_add(CLASS_ANIMATOR, "Animator", humanoid);
  for (size_t i = 0; i < COUNT_OF(limbs); i++) {
    Instance *limb = add_part(CLASS_BODY_PART, limbs[i].name, model, limbs[i].size, colors[limbs[i].cloth]);
    world_set_property(limb, PROP_BODY_OFFSET, value_frame(cframe_at(limbs[i].centre)));
  }
  if (figure_game()) add_joints(model);
  world_set_property(root, PROP_CFRAME, value_frame(*pose));
  world_set_property(model, PROP_PRIMARY_PART, value_instance(root->id));
  *body = (Body){.root = root->id, .humanoid = humanoid->id, .size = ROOT_SIZE, .leg = ROOT_SIZE.y / 2};
  return model;
}

void figure_paint(const Instance *root) {
  Instance *torso = instance_find_child(root->parent, "Torso", strlen("Torso"));
  if (torso && torso->is_part) world_set_property(torso, PROP_COLOR, instance_property(root, PROP_COLOR));
}

// All that a library holds is in ReplicatedStorage.
static bool is_game(const Place *place) {
  for (Reader homes = bytes_span(&place->homes); !reader_is_empty(homes);)
    if (reader_varint(&homes) != CLASS_REPLICATED_STORAGE) return true;
  return false;
}

Process *figure_game(void) {
  array_each (process, &processes)
    if ((*process)->program->is_place && !(*process)->stopped && is_game(&pack_of((*process)->program)->place))
      return *process;
  return NULL;
}

// The Script is the place's, and so goes with it.
void figure_add_regeneration(Instance *model) {
  Process *place = figure_game();
  if (!place || instance_find_child(model, "Health", strlen("Health"))) return;
  const Asset *source = asset_find("runtime/play/regenerate.lua");
  const Actor *before = actor_switch(&place->actor);
  Instance *script = figure_add(CLASS_SCRIPT, "Health", NULL);
  world_set_property(script, PROP_SOURCE, value_bytes(source->bytes, source->length));
  process_sign(place, script);
  process_remember(place, script);
  world_set_parent(script, model);
  actor_switch(before);
}
