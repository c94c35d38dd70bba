#include "play/pointer.h"
#include "play/player_state.h"
#include "world/query.h"

typedef struct {
  const Instance *character, *filter;
} Skipped;

static bool stops_pointer(const Instance *part, void *context) {
  const Skipped *skipped = context;
  return !instance_is_within(part, skipped->character) && !instance_is_within(part, skipped->filter);
}

Pointer pointer_ray(const Player *player) {
  const struct PlayerState *state = player->state;
  if (state->has_aimed) return (Pointer){.origin = state->aim_origin, .direction = state->aim_direction};
  return (Pointer){.origin = player->editor.position, .direction = vec3_of(0, 0, -1)};
}

Pointer pointer_cast(Player *player, const Instance *filter) {
  Pointer pointer = pointer_ray(player);
  SolidHit hit;
  if (player->state->has_aimed) {
    Query query = {
        .takes_built = true, .accept = stops_pointer, .context = &(Skipped){world_find(player->character), filter}};
    pointer.target = query_raycast(&query, pointer.origin, pointer.direction, POINTER_RANGE, &hit);
  }
  if (!pointer.target) hit = (SolidHit){POINTER_RANGE, glms_vec3_negate(pointer.direction), FACE_RIGHT};
  pointer.position = glms_vec3_add(pointer.origin, glms_vec3_scale(pointer.direction, hit.distance));
  pointer.normal = hit.normal;
  pointer.face = hit.face;
  return pointer;
}
