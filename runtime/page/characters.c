// The functions that client/world/characters.ts calls to learn what a character can do, how it is dressed, and how the
// players stand. Floats are good until the next call.
#include "page/characters.h"
#include "math/color.h"
#include "math/palette.h"
#include "page/page.h"
#include "play/humanoid.h"
#include "play/look.h"
#include "play/ride.h"
#include "play/seats.h"
#include "wire/control.h"
#include "world/limbs.h"

enum { LIMB_COUNT = 6, CHILDREN_SEARCHED = 64, MOST_STATS = 4, STAT_BYTES = 60 };

typedef struct {
  float walk_speed, jump_speed, health, max_health;
  float can_fly, is_dead, jumps, turns, steers_by_camera; // 1 or 0
  Vec3 steering, push;
  float sits, has_seat, drives; // 1 or 0
  float gravity;
} Traits;

typedef struct {
  float has_limbs, is_shielded; // 1 or 0
  struct {
    float color, opacity, material;
  } limbs[LIMB_COUNT];
} Outfit;

// NULL unless the Model has a Humanoid.
PAGE_EXPORT("characters_traits") const Traits *characters_traits(double model) {
  static Traits traits;
  const Instance *character = world_find((Id)model);
  const Instance *humanoid = character ? instance_find_child_of_class(character, CLASS_HUMANOID) : NULL;
  if (!humanoid) return NULL;
  const Instance *root = humanoid_root(humanoid), *seat = root ? seats_under(root) : NULL;
  Vec3 push = root ? instance_property(root, PROP_VELOCITY).vector : vec3_of(0, 0, 0);
  traits = (Traits){humanoid_walk_speed(humanoid, 0),
                    humanoid_jump_speed(humanoid, 0),
                    (float)instance_property(humanoid, PROP_HEALTH).number,
                    (float)instance_property(humanoid, PROP_MAX_HEALTH).number,
                    instance_is_on(humanoid, PROP_CAN_FLY),
                    instance_is_on(humanoid, PROP_DEAD),
                    instance_is_on(humanoid, PROP_JUMP),
                    instance_is_on(humanoid, PROP_AUTO_ROTATE),
                    instance_is_on(humanoid, PROP_STEERS_BY_CAMERA),
                    instance_property(humanoid, PROP_STEERING).vector,
                    glms_vec3_clamp(push, -FASTEST_PUSH, FASTEST_PUSH),
                    instance_is_on(humanoid, PROP_SIT),
                    seat != NULL,
                    seat && seat->class == CLASS_VEHICLE_SEAT,
                    (float)humanoid_gravity(0)};
  return &traits;
}

int characters_limb_number(const Instance *part) {
  static const char *const names[LIMB_COUNT] = {"Head", "Torso", "Left Arm", "Right Arm", "Left Leg", "Right Leg"};
  for (int i = 0; i < LIMB_COUNT && instance_is_limb(part); i++)
    if (strcmp(part->name->bytes, names[i]) == 0) return i;
  return -1;
}

// A limb that is missing has no opacity.
PAGE_EXPORT("characters_outfit") const Outfit *characters_outfit(double model) {
  static Outfit outfit;
  const Instance *character = world_find((Id)model), *child = character ? character->first_child : NULL;
  outfit = (Outfit){0};
  for (int i = 0; child && i < CHILDREN_SEARCHED; child = child->next_sibling, i++) {
    if (child->class == CLASS_FORCE_FIELD && instance_is_on(child, PROP_FIELD_VISIBLE)) outfit.is_shielded = 1;
    int number = characters_limb_number(child);
    if (number < 0) continue;
    outfit.has_limbs = 1;
    outfit.limbs[number].color = (float)color_to_integer(instance_property(child, PROP_COLOR).color);
    outfit.limbs[number].opacity = look_opacity(child, NULL);
    outfit.limbs[number].material = instance_property(child, PROP_MATERIAL).item.value;
  }
  return &outfit;
}

// The id of the Model's part named Head, or 0.
PAGE_EXPORT("characters_head") double characters_head(double model) {
  Instance *character = world_find((Id)model);
  const Instance *head = character ? instance_find_child(character, "Head", strlen("Head")) : NULL;
  return head && head->is_part ? (double)head->id : 0;
}

static bool scores_changed = true;

static bool is_stats(const Instance *instance) { return instance && strcmp(instance->name->bytes, "leaderstats") == 0; }

// A move or a new name may have taken something out of a leaderstats.
void characters_observe(const Change *change) {
  const Instance *instance = change->instance;
  if (scores_changed || (instance->zone != ZONE_SHARED && change->zone_before != ZONE_SHARED) || instance->personal)
    return;
  scores_changed = instance->class == CLASS_PLAYER || instance->class == CLASS_TEAM || is_stats(instance) ||
                   is_stats(instance->parent) || change->field.property == PROP_PARENT ||
                   change->field.property == PROP_NAME;
}

static void put_short_text(const Text *text) {
  size_t length = text->length < STAT_BYTES ? text->length : STAT_BYTES;
  while (length && length < text->length && (text->bytes[length] & 0xC0) == 0x80) length--;
  msgpack_pack_str_with_body(&control_packer, text->bytes, length);
}

static void put_stat(const Instance *stat) {
  Value value = instance_property(stat, property_named(stat->class, "Value"));
  const Instance *referent = value.type == VALUE_INSTANCE ? world_find(value.id) : NULL;
  msgpack_pack_array(&control_packer, 2);
  put_short_text(stat->name);
  switch (value.type) {
  case VALUE_INTEGER: msgpack_pack_double(&control_packer, (double)value.integer); break;
  case VALUE_NUMBER: msgpack_pack_double(&control_packer, value.number); break;
  case VALUE_TEXT: put_short_text(value.text); break;
  case VALUE_BOOLEAN: control_string(value.boolean ? "true" : "false"); break;
  default: referent ? put_short_text(referent->name) : control_string("-");
  }
}

static void put_player(Instance *player) {
  const Instance *folder = instance_find_child(player, "leaderstats", strlen("leaderstats")), *stats[MOST_STATS];
  size_t count = 0;
  for (const Instance *stat = folder ? folder->first_child : NULL; stat && count < MOST_STATS;
       stat = stat->next_sibling)
    if (instance_is_a(stat, CLASS_VALUE_BASE)) stats[count++] = stat;
  msgpack_pack_map(&control_packer, 3);
  control_integer_member("player", instance_property(player, PROP_USER_ID).integer);
  control_integer_member("team", (int64_t)instance_id(instance_referent(player, PROP_PLAYER_TEAM)));
  control_list_member("stats", count);
  for (size_t i = 0; i < count; i++) put_stat(stats[i]);
}

static void put_team(const Instance *team) {
  msgpack_pack_map(&control_packer, 3);
  control_integer_member("id", (int64_t)team->id);
  control_string_member("name", team->name->bytes);
  control_integer_member("color",
                         brick_or_default(brick_numbered(instance_property(team, PROP_TEAM_COLOR).brick))->rgb);
}

// If they may have changed since the last call, this leaves each Team and then each Player in the buffer.
PAGE_EXPORT("characters_take_scores") bool characters_take_scores(void) {
  if (!scores_changed) return false;
  scores_changed = false;
  page_buffer.length = 0;
  control_write_to(&page_buffer);
  instance_each_child (team, world_service(CLASS_TEAMS))
    if (team->class == CLASS_TEAM) put_team(team);
  instance_each_child (player, world_service(CLASS_PLAYERS))
    if (player->class == CLASS_PLAYER) put_player(player);
  return true;
}
