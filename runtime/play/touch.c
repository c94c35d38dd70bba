#include "play/touch.h"
#include "play/character.h"
#include "play/controls/hotbar.h"
#include "play/instances.h"
#include "play/teams.h"
#include "process/options.h"
#include "world/query.h"

#define MARGIN 0.1F // studs around the root part within which a part counts as touched

enum { TOUCH_LIMIT = 256, TOUCH_STEP_LIMIT = 64 };

typedef struct {
  Solid body;
  const Instance *character;
  Id humanoid;
  Id found[TOUCH_LIMIT];
  size_t count;
} Contacts;

// Returns 0 for a body that is no player's.
static UserId player_with(Id humanoid) {
  const Player *player = world_find(humanoid) ? character_player(world_find(humanoid)) : NULL;
  return player ? player->editor.id : 0;
}

static bool note_contact(const IndexEntry *entry, void *context) {
  Contacts *contacts = context;
  const Instance *part = instance_of_entry(entry);
  // A page hears from the server of all touches but those of the parts that only it has.
  bool counts = part->local ? part->owner == player_with(contacts->humanoid) : script_side() != SIDE_PAGE;
  if (counts && instance_is_on(part, PROP_CAN_TOUCH) && !instance_is_within(part, contacts->character) &&
      solid_overlaps(&contacts->body, &entry->solid, 0))
    contacts->found[contacts->count++] = part->id;
  return contacts->count < TOUCH_LIMIT;
}

static void tell_humanoid(const Body *body, const Instance *humanoid, const Instance *part) {
  signal_fire(signal_of(humanoid, EVENT_HUMANOID_TOUCHED),
              (Value[]){value_instance(part->id), value_instance(body->root)}, 2);
}

static void begin_touch(const Body *body, const Instance *part) {
  const Instance *humanoid = world_find(body->humanoid);
  if (!humanoid) return;
  tell_humanoid(body, humanoid, part);
  Player *player = character_player(humanoid);
  if (player && part->class == CLASS_SPAWN_LOCATION) teams_touch(player->instance, part);
  if (player) hotbar_touch(player, part);
}

// Fires the event, on both sides, for each of `ids` that is not among the sorted `except`.
static void fire_touches(const Body *body, EventId event, const Id *ids, size_t count, const Id *except,
                         size_t except_count) {
  const Instance *root = world_find(body->root);
  for (size_t i = 0; i < count && root; i++) {
    const Instance *part = world_find(ids[i]);
    if (!part || (except_count && bsearch(&ids[i], except, except_count, sizeof(Id), compare_ids))) continue;
    fire_both(part, event, root);
    if (event == EVENT_TOUCHED && !part->local) begin_touch(body, part);
  }
}

void touch_at(Body *body, Vec3 position) {
  const Instance *root = world_find(body->root);
  Contacts contacts;
  contacts.body = (Solid){instance_solid(root)->frame, glms_vec3_adds(body->size, 2 * MARGIN), SHAPE_BLOCK};
  contacts.body.frame.position = position;
  contacts.body.frame.position.y += body->size.y / 2 - body->leg;
  contacts.character = instance_character(root);
  if (!contacts.character) contacts.character = root;
  contacts.humanoid = body->humanoid;
  contacts.count = 0;
  if (instance_is_on(root, PROP_CAN_TOUCH))
    index_overlap_box(&contacts.body.frame, contacts.body.size, note_contact, &contacts);
  qsort(contacts.found, contacts.count, sizeof(Id), compare_ids);
  fire_touches(body, EVENT_TOUCH_ENDED, body->touching.items, body->touching.count, contacts.found, contacts.count);
  fire_touches(body, EVENT_TOUCHED, contacts.found, contacts.count, body->touching.items, body->touching.count);
  body->touching.count = 0;
  for (size_t i = 0; i < contacts.count; i++) array_push(&body->touching, contacts.found[i]);
}

void touch_add(Body *body, const Instance *part) {
  const Instance *root = world_find(body->root), *humanoid = world_find(body->humanoid);
  size_t count = body->touching.count;
  if (!root || !humanoid || count >= TOUCH_LIMIT) return;
  if (count && bsearch(&part->id, body->touching.items, count, sizeof(Id), compare_ids)) return;
  body->needs_touch = true; // A fast part may be far away already, where it stirs nothing near the body.
  array_push(&body->touching, part->id);
  qsort(body->touching.items, count + 1, sizeof(Id), compare_ids);
  fire_both(part, EVENT_TOUCHED, root);
  tell_humanoid(body, humanoid, part);
}

void touch_end_all(Body *body) {
  fire_touches(body, EVENT_TOUCH_ENDED, body->touching.items, body->touching.count, NULL, 0);
  array_free(&body->touching);
}

// A step is no longer than the character is wide, so that it cannot skip a thin part.
void touch_along(Body *body, Vec3 from, Vec3 to) {
  int steps = (int)glm_clamp(ceilf(glms_vec3_distance(from, to) / body->size.x), 1, TOUCH_STEP_LIMIT);
  for (int i = 1; i <= steps; i++) touch_at(body, glms_vec3_lerp(from, to, (float)i / (float)steps));
}
