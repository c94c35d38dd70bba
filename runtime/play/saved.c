#include "play/saved.h"
#include "edit/ladder.h"
#include "pack/pack.h"
#include "play/player.h"
#include "play/settings.h"
#include "play/written.h"
#include "process/scheduler.h"
#include "world/people.h"
#include "world/record.h"

enum { MEGABYTE = 1 << 20, BYTES_PER_ITEM = 1024 }; // The second is counted for an item's name and its row.

typedef struct {
  Instance *person;
  uint64_t token;
  SavedRequest kind;
  Text *pack, *name, *new_name;
  bool replaces, is_written; // The second is for the items of written tools, and for their texts.
  Reader content, preview, names;
} Asking;

void (*saved_ask_away)(Reader request, uint64_t ticket);
static size_t world_bytes;

static Text *text_of(const Instance *item, PropertyId property) { return instance_property(item, property).text; }
static Reader span_of(const Text *text) { return reader_of(text->bytes, text->length); }

static size_t size_of(const Instance *item) {
  if (!item) return 0;
  return BYTES_PER_ITEM + text_of(item, PROP_SAVED_CONTENT)->length + text_of(item, PROP_SAVED_PREVIEW)->length;
}

// An item's size never changes: saving over it makes a new one.
static void observe(const Change *change) {
  if (change->instance->class != CLASS_SAVED_ITEM) return;
  if (change->kind == CHANGE_ADD) world_bytes += size_of(change->instance);
  if (change->kind == CHANGE_REMOVE) world_bytes -= size_of(change->instance);
}

void saved_open(void) {
  world_bytes = 0;
  people_each (person)
    instance_each_child (item, person) world_bytes += size_of(item);
  world_observe_for(observe, ROUTINE_NONE);
}

void saved_close(void) { world_unobserve(observe); }

static bool is_of_pack(const Instance *item, const Asking *asking) {
  return text_of(item, PROP_SAVED_PACK) == asking->pack;
}

static Instance *item_named(const Asking *asking, const Text *name) {
  instance_each_child (item, asking->person)
    if (item->name == name && is_of_pack(item, asking)) return item;
  return NULL;
}

static bool is_name(Text *name, Problem *problem) {
  Value value = value_text(name);
  for (uint32_t i = 0; i < name->length; i++)
    if ((uint8_t)name->bytes[i] < ' ') return fail(problem, "A name must be one line of text.");
  if (name->length && property_check(PROP_NAME, &value, problem)) return true;
  return fail(problem, "A name has 1 to %.0f characters.", properties[PROP_NAME].most);
}

static bool is_free(const Asking *asking, const Text *name, Problem *problem) {
  return !item_named(asking, name) || fail(problem, "The name \"%s\" is taken.", name->bytes);
}

bool saved_sizes_fit(size_t content, size_t preview, Problem *problem) {
  if (content > SAVED_CONTENT_LIMIT)
    return fail(problem, "That is too large to save: the limit is %d MB.", SAVED_CONTENT_LIMIT / MEGABYTE);
  return preview <= SAVED_PREVIEW_LIMIT ||
         fail(problem, "The preview is too large to save: the limit is %d KB.", SAVED_PREVIEW_LIMIT >> 10);
}

// What takes no more room than the item that it replaces always fits, even after the operator has lowered a limit.
static bool has_room(const Asking *asking, const Instance *old, Problem *problem) {
  size_t size = BYTES_PER_ITEM + reader_length(asking->content) + reader_length(asking->preview), count = 0, bytes = 0;
  if (size <= size_of(old)) return true;
  instance_each_child (item, asking->person) {
    if (!is_of_pack(item, asking)) continue;
    count++;
    bytes += size_of(item);
  }
  if (!old && (double)count >= saved_items_per_player)
    return fail(problem, "You can keep at most %.0f saved items. Delete one first.", saved_items_per_player);
  if ((double)(bytes + size - size_of(old)) > saved_mb_per_player * MEGABYTE)
    return fail(problem, "You can keep at most %g MB of saved items. Delete one first.", saved_mb_per_player);
  return (double)(world_bytes + size - size_of(old)) <= saved_mb_per_world * MEGABYTE ||
         fail(problem, "This world has no room for more saved items. Its operator can raise saved_mb_per_world.");
}

static void set_bytes(Instance *item, PropertyId property, Reader bytes) {
  world_set_property(item, property, value_bytes((const char *)bytes.at, reader_length(bytes)));
}

static bool save(const Asking *asking, Instance *old, Problem *problem) {
  if (!is_name(asking->name, problem) || !(asking->replaces || is_free(asking, asking->name, problem)) ||
      !saved_sizes_fit(reader_length(asking->content), reader_length(asking->preview), problem) ||
      !has_room(asking, old, problem))
    return false;
  if (old) world_destroy(old);
  Instance *item = world_create(CLASS_SAVED_ITEM);
  world_set_property(item, PROP_NAME, value_text(asking->name));
  world_set_property(item, PROP_SAVED_PACK, value_text(asking->pack));
  set_bytes(item, PROP_SAVED_CONTENT, asking->content);
  set_bytes(item, PROP_SAVED_PREVIEW, asking->preview);
  world_set_parent(item, asking->person);
  return true;
}

static bool rename_item(const Asking *asking, Instance *item, Problem *problem) {
  if (asking->new_name == item->name) return true;
  if (!is_name(asking->new_name, problem) || !is_free(asking, asking->new_name, problem)) return false;
  world_set_property(item, PROP_NAME, value_text(asking->new_name));
  return true;
}

static void put_list(const Asking *asking, Bytes *out) {
  instance_each_child (item, asking->person) {
    if (!is_of_pack(item, asking)) continue;
    record_put_text(out, item->name);
    bytes_put_varint(out, size_of(item));
  }
}

static void put_previews(const Asking *asking, Bytes *out) {
  for (Reader names = asking->names; !reader_is_empty(names);) {
    const Instance *item = item_named(asking, record_read_text(&names));
    if (!item) continue;
    record_put_text(out, item->name);
    record_put_text(out, text_of(item, PROP_SAVED_PREVIEW));
  }
}

static bool carry_out(const Asking *asking, Bytes *out, Problem *problem) {
  Instance *item = item_named(asking, asking->name);
  if (saved_is_change(asking->kind) && ladder_suspension())
    return fail(problem, "Nothing has changed: %s.", ladder_suspension());
  if (asking->kind == SAVED_SAVE) return save(asking, item, problem);
  if (asking->name && !item) return fail(problem, "Nothing is saved as \"%.400s\".", asking->name->bytes);
  if (asking->kind == SAVED_RENAME) return rename_item(asking, item, problem);
  if (asking->kind == SAVED_DELETE) world_destroy(item);
  if (asking->kind == SAVED_LIST) put_list(asking, out);
  if (asking->kind == SAVED_LOAD) bytes_put_span(out, span_of(text_of(item, PROP_SAVED_CONTENT)));
  if (asking->kind == SAVED_PREVIEWS) put_previews(asking, out);
  return true;
}

static bool read_request(Reader in, Asking *asking) {
  asking->token = reader_varint(&in);
  SavedRequest kind = asking->kind = reader_byte(&in);
  Text *pack = record_read_text(&in), *shared = written_saving_pack(pack);
  asking->pack = shared ? shared : pack;
  asking->is_written = shared != NULL;
  if (kind == SAVED_LOAD || saved_is_change(kind)) asking->name = record_read_text(&in);
  if (kind == SAVED_RENAME) asking->new_name = record_read_text(&in);
  if (kind == SAVED_SAVE) {
    asking->replaces = reader_byte(&in);
    asking->content = reader_counted(&in);
    asking->preview = reader_counted(&in);
  }
  asking->names = in;
  for (int i = 0; kind == SAVED_PREVIEWS && i < SAVED_PREVIEWS_AT_ONCE && !reader_is_empty(in); i++)
    reader_counted(&in);
  return asking->token && kind <= SAVED_DELETE && !in.failed && reader_is_empty(in);
}

static void put_head(Bytes *answer, uint64_t token, SavedOutcome outcome) {
  bytes_put_varint(answer, token);
  bytes_put_byte(answer, outcome);
}

void saved_put_refusal(Bytes *answer, uint64_t token, const char *why) {
  put_head(answer, token, SAVED_REFUSED);
  bytes_put(answer, why, strlen(why));
}

// Limits are per pack, so a page must not be able to make up packs.
static bool is_loaded(const Text *pack, Problem *problem) {
  const Origin *origin = pack_origin_named(pack->bytes);
  return (origin && origin->name == pack) || pack_origin_named("")->name == pack ||
         fail(problem, "The tool's pack is no longer loaded.");
}

// A player who has lost the editor can still read what is kept.
static bool may_ask(const Asking *asking, Problem *problem) {
  if (!asking->is_written) return is_loaded(asking->pack, problem);
  const Player *player = player_find(people_id(asking->person));
  return !saved_is_change(asking->kind) || written_check_allowed(player ? &player->editor : &(Editor){0}, problem);
}

static void answer_asking(const Asking *asking, Bytes *answer) {
  Value token = value_integer((int64_t)asking->token);
  bool was_made = instance_property(asking->person, PROP_LAST_SAVED_CHANGE).integer == token.integer;
  size_t start = answer->length;
  put_head(answer, asking->token, asking->kind == SAVED_RECALL && !was_made ? SAVED_NOT_RECALLED : SAVED_DONE);
  if (was_made || asking->kind == SAVED_RECALL) return;
  Problem problem;
  if (!may_ask(asking, &problem) || !carry_out(asking, answer, &problem)) {
    answer->length = start;
    saved_put_refusal(answer, asking->token, problem.message);
  } else if (saved_is_change(asking->kind)) {
    world_set_property(asking->person, PROP_LAST_SAVED_CHANGE, token);
    people_note_active(people_id(asking->person));
  }
}

bool saved_answer(Instance *person, Reader request, Bytes *answer) {
  const Actor *before = actor_switch(NULL);
  Asking asking = {.person = person};
  bool is_sound = read_request(request, &asking);
  if (is_sound) answer_asking(&asking, answer);
  actor_switch(before);
  return is_sound;
}

bool saved_wake(uint64_t ticket, Reader answer) {
  Value text = value_bytes((const char *)answer.at, reader_length(answer));
  return scheduler_wake(ticket, &text, 1);
}

void saved_ask(Instance *person, Reader request, uint64_t ticket) {
  if (saved_ask_away) {
    saved_ask_away(request, ticket);
    return;
  }
  Bytes answer = {0};
  saved_answer(person, request, &answer);
  saved_wake(ticket, bytes_span(&answer));
  bytes_free(&answer);
}
