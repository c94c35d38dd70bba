#include "play/kept.h"
#include "play/player_state.h"
#include "world/people.h"

static Map by_person;

Kept *kept_for(const Player *player) {
  if (player->state->kept) return player->state->kept;
  Id person = people_find(player->editor.id)->id;
  Kept *kept = map_get(&by_person, person);
  if (!kept) map_put(&by_person, person, kept = must_alloc(sizeof *kept));
  return player->state->kept = kept;
}

KeptPart *kept_part(Kept *kept, Text *pack, PackPart part) {
  array_each (each, &kept->parts)
    if (each->pack == pack && each->part == part) return each;
  array_push(&kept->parts, (KeptPart){.pack = text_retain(pack), .part = part});
  return &kept->parts.items[kept->parts.count - 1];
}

void kept_each(void (*visit)(Kept *kept, const void *context), const void *context) {
  for (size_t i = 0; i < by_person.capacity; i++)
    if (by_person.entries[i].key) visit(by_person.entries[i].value, context);
}

size_t kept_bytes(Id person) {
  const Kept *kept = person ? map_get(&by_person, person) : NULL;
  if (!kept) return 0;
  size_t bytes = sizeof *kept;
  array_each (part, &kept->parts) bytes += sizeof *part + part->blob.bytes.capacity;
  array_each (tool, &kept->tools) bytes += sizeof *tool + strlen(tool->name);
  array_each (order, &kept->orders) bytes += sizeof *order + strlen(order->tool);
  return bytes;
}

void kept_forget(Id person) {
  Kept *kept = person ? map_remove(&by_person, person) : NULL;
  if (!kept) return;
  array_each (player, &players)
    if ((*player)->state->kept == kept) (*player)->state->kept = NULL;
  array_each (part, &kept->parts) {
    text_release(part->pack);
    blob_free(&part->blob);
  }
  array_each (order, &kept->orders) free(order->tool);
  array_free(&kept->parts);
  array_free(&kept->orders);
  tool_choices_free(&kept->tools);
  free(kept);
  if (by_person.count == 0) map_free(&by_person);
}
