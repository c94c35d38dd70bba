//   settings  any number of: a name and a double; then an empty name
//   standing  a byte of flags, the reason for a suspension or an empty text, the admins, those who trust the player
//
// The last two are UserIds as varints, each list ending with 0.
#include "wire/events/standing.h"
#include "play/settings.h"
#include "process/options.h"
#include "wire/world/replica.h"
#include "world/people.h"

enum { IS_ADMIN = 1, IS_LOCKED = 2, IS_LIMITED = 4 };

static const Setting *const setting_tables[] = {ladder_settings, script_settings, play_settings};

struct Standing {
  UserId player;
  bool is_admin; // on joining
  UserIds trusters;
  bool has_settings, is_stale;
  // These say what the page was last told.
  uint8_t flags;
  unsigned admin_changes;
  char *suspension; // or NULL
};

static Array(Standing *) standings;
static unsigned admin_visits; // grows when an admin joins or leaves

static bool holds(const UserIds *ids, UserId wanted) {
  array_each (id, ids)
    if (*id == wanted) return true;
  return false;
}

static void note_trust(Standing *standing, UserId owner) {
  bool trusts = people_trusts(owner, standing->player);
  if (trusts == holds(&standing->trusters, owner)) return;
  if (trusts) array_push(&standing->trusters, owner);
  if (!trusts) array_remove_value(&standing->trusters, owner);
  standing->is_stale = true;
}

static void observe_trust(const Change *change) {
  if (change->instance->class != CLASS_PERSON || change->kind != CHANGE_SET) return;
  if (change->field.kind != FIELD_TAG && change->field.property != PROP_PARENT) return;
  size_t mark = value_mark_temporaries();
  array_each (standing, &standings) note_trust(*standing, people_id(change->instance));
  value_drop_temporaries_since(mark);
}

void standings_start(void) { world_observe_for(observe_trust, ROUTINE_NAMED); }

void standings_stop(void) {
  world_unobserve(observe_trust);
  array_free(&standings);
}

Standing *standing_open(const Player *player) {
  Standing *standing = must_alloc(sizeof *standing);
  *standing = (Standing){player->editor.id, player->editor.admin, .is_stale = true};
  people_each (person) note_trust(standing, people_id(person));
  array_push(&standings, standing);
  admin_visits += standing->is_admin;
  return standing;
}

void standing_close(Standing *standing) {
  array_remove_value(&standings, standing);
  admin_visits += standing->is_admin;
  array_free(&standing->trusters);
  free(standing->suspension);
  free(standing);
}

static uint8_t flags_of(const Editor *editor) {
  return (editor->admin ? IS_ADMIN : 0) | (editor->locked ? IS_LOCKED : 0) |
         (ladder_is_limited(editor->id) ? IS_LIMITED : 0);
}

static bool is_same(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

bool standing_has_news(const Standing *standing, const Player *player) {
  return standing->is_stale || standing->flags != flags_of(&player->editor) ||
         standing->admin_changes != player_admin_changes + admin_visits ||
         !is_same(standing->suspension, ladder_suspension());
}

static void put_settings(Bytes *out) {
  bytes_put_byte(out, NEWS_SETTINGS);
  for (size_t i = 0; i < COUNT_OF(setting_tables); i++) {
    for (const Setting *setting = setting_tables[i]; setting->name; setting++) {
      bytes_put_string(out, setting->name);
      bytes_put(out, setting->value, sizeof *setting->value);
    }
  }
  bytes_put_string(out, "");
}

void standing_put(Standing *standing, const Player *player, Bytes *out) {
  if (!standing_has_news(standing, player)) return;
  if (!standing->has_settings) put_settings(out);
  standing->has_settings = true;
  standing->is_stale = false;
  standing->flags = flags_of(&player->editor);
  standing->admin_changes = player_admin_changes + admin_visits;
  free(standing->suspension);
  standing->suspension = ladder_suspension() ? must_strdup(ladder_suspension()) : NULL;
  bytes_put_byte(out, NEWS_STANDING);
  bytes_put_byte(out, standing->flags);
  bytes_put_string(out, standing->suspension ? standing->suspension : "");
  array_each (other, &players)
    if ((*other)->editor.admin) bytes_put_varint(out, (uint64_t)(*other)->editor.id);
  bytes_put_varint(out, 0);
  array_each (id, &standing->trusters) bytes_put_varint(out, (uint64_t)*id);
  bytes_put_varint(out, 0);
}

static UserIds own_trusters;
static bool has_new_people;

static void observe_people(const Change *change) {
  has_new_people |= change->kind == CHANGE_ADD && change->instance->class == CLASS_PERSON;
}

void standing_start_page(void) { world_observe_for(observe_people, ROUTINE_NONE); }

static void apply_setting(const Text *name, double value) {
  for (size_t i = 0; i < COUNT_OF(setting_tables); i++) {
    const Setting *setting = setting_named(setting_tables[i], name->bytes);
    if (setting) *setting->value = value;
  }
}

void standing_read_settings(Reader *in) {
  for (const Text *name; (name = record_read_text(in))->length;) {
    double value;
    reader_copy(in, &value, sizeof value);
    apply_setting(name, value);
  }
}

static void read_ids(Reader *in, UserIds *ids) {
  ids->count = 0;
  for (UserId id; (id = (UserId)reader_varint(in));) array_push(ids, id);
}

static void mark_trusters(bool trusted) {
  array_each (id, &own_trusters) people_set_trust(*id, replica_player->editor.id, trusted);
}

void standing_read(Reader *in) {
  Editor *editor = &replica_player->editor;
  uint8_t flags = reader_byte(in);
  editor->admin = flags & IS_ADMIN;
  editor->locked = flags & IS_LOCKED;
  ladder_limit_to_own_work(&(PlayerSet){.has_all = flags & IS_LIMITED});
  const Text *reason = record_read_text(in);
  ladder_suspend(reason->length ? reason->bytes : NULL);
  read_ids(in, &player_remote_admins);
  mark_trusters(false);
  read_ids(in, &own_trusters);
  mark_trusters(true);
}

void standing_catch_up(void) {
  if (has_new_people) mark_trusters(true);
  has_new_people = false;
}
