// A page must end with the server's world, exactly and in order, however the world changes while it is sent, however
// little may be sent at a time, and whatever a cut link loses. A process has one world, so each case first plays the
// server and keeps what the page got, and then plays the page.
#include "check.h"
#include "cli/native.h"
#include "edit/fingerprint.h"
#include "play/session.h"
#include "wire/opening.h"
#include "wire/stream.h"
#include "wire/world/encode.h"
#include "wire/world/feed.h"
#include "wire/world/pieces.h"
#include "wire/world/replica.h"
#include "wire/world/snapshot.h"
#include "world/people.h"
#include "world/record.h"

enum { HELD = 50, SEEDS = 400, STEPS = 300, CROWDED = 33000, LARGE = 66000, OTHERS = 3 };

static unsigned short seed[3];
static Instance *held[HELD];
static Player *player;
static Stream *stream;
static Bytes received;
static Greeting known; // what the page would say if it joined now
static uint64_t run;
static size_t snapshots;
static Id id_gap;

static size_t pick(size_t count) { return (size_t)nrand48(seed) % count; }

typedef struct {
  const Instance *instance;
  uint64_t sum;
} Fields;

static void hash_field(Field field, const Value *value, void *context) {
  Fields *fields = context;
  if (!encode_sends_field(fields->instance, field)) return;
  Bytes bytes = {0};
  record_put_field(&bytes, field);
  record_put_value(&bytes, value);
  fields->sum += fingerprint(0, bytes_span(&bytes));
  bytes_free(&bytes);
}

static uint64_t hash_of_world(void) {
  uint64_t hash = 0;
  instance_each_within (item, world_service(CLASS_DATA_MODEL)) {
    if (!encode_sends(item)) continue;
    Fields fields = {item, 0};
    instance_each_field(item, hash_field, &fields);
    uint64_t numbers[] = {item->id, instance_id(item->parent), item->class, item->transient, fields.sum};
    hash = fingerprint(hash, reader_of(numbers, sizeof numbers));
  }
  return hash;
}

static Instance *any_place(void) {
  static const ClassId services[] = {CLASS_WORKSPACE, CLASS_WORKSPACE, CLASS_REPLICATED_STORAGE, CLASS_SERVER_STORAGE};
  return pick(4) ? held[pick(HELD)] : world_service(services[pick(COUNT_OF(services))]);
}

static void move(Instance *instance, Instance *parent) {
  if (!(parent && parent->destroyed) && world_can_parent(instance, parent, &(Problem){0}))
    world_set_parent(instance, parent);
}

static void make(size_t slot) {
  static const ClassId kinds[] = {CLASS_PART, CLASS_PART, CLASS_MODEL, CLASS_FOLDER, CLASS_WEDGE_PART, CLASS_SCRIPT};
  world_skip_ids_below(world_next_id() + id_gap);
  world_hold(held[slot] = world_create(kinds[pick(COUNT_OF(kinds))]));
  held[slot]->transient = pick(3) == 0;
  if (held[slot]->class == CLASS_SCRIPT) world_set_property(held[slot], PROP_SOURCE, value_string("hush"));
}

// Most of these are a player's, and keep the rotation.
static void repose(Instance *part) {
  CFrame pose = pick(3) ? instance_solid(part)->frame : cframe_from_angles(vec3_of(0, (float)pick(3), 1), ORDER_YXZ);
  pose.position = vec3_of((float)pick(3), (float)erand48(seed), 0);
  Actor builder = actor_on_behalf_of((Author){.player = pick(8) ? player->editor.id : OWNER_OPERATOR});
  const Actor *before = actor_switch(&builder);
  world_set_property(part, PROP_CFRAME, value_frame(pose));
  actor_switch(before);
}

static void change_field(Instance *instance) {
  static const char *const names[] = {"a", "b", "Part", "Model"};
  Value name = value_string(names[pick(COUNT_OF(names))]);
  switch (pick(instance->is_part ? 10 : 4)) {
  case 0: world_set_property(instance, PROP_NAME, name); break;
  case 1: world_set(instance, field_named(FIELD_ATTRIBUTE, name.text), pick(3) ? value_integer(pick(3)) : NIL); break;
  case 2: world_set(instance, field_named(FIELD_TAG, name.text), pick(2) ? value_boolean(true) : NIL); break;
  case 3: world_set_property(instance, PROP_PROTECTED, value_boolean(pick(2))); break;
  case 4: world_set_property(instance, PROP_TRANSPARENCY, value_number((double)pick(3) / 2)); break;
  case 5: world_set_property(instance, PROP_SIZE, value_vector(vec3_of(1, 2, (float)erand48(seed) + 1))); break;
  default: repose(instance);
  }
}

static void change_something(void) {
  size_t slot = pick(HELD), deed = pick(20);
  if (held[slot]->destroyed) {
    world_release(held[slot]);
    make(slot);
    move(held[slot], any_place());
  } else if (deed < 8) {
    move(held[slot], deed ? any_place() : NULL);
  } else if (deed == 8) {
    world_destroy(held[slot]);
  } else if (deed == 9) {
    world_keep(held[slot]);
  } else {
    change_field(held[slot]);
  }
  if (pick(10) == 0) world_collect();
}

static Reader next_section(Reader *in, SectionKind *kind) {
  uint32_t length;
  *kind = reader_byte(in);
  reader_copy(in, &length, sizeof length);
  return reader_of(reader_take(in, length), length);
}

static void deliver(size_t budget) {
  size_t start = received.length;
  stream_put(stream, &received, budget);
  SectionKind kind;
  for (Reader in = reader_of(received.data + start, received.length - start); !reader_is_empty(in);) {
    Reader section = next_section(&in, &kind);
    if (kind == SECTION_OPENING) known.visit = opening_read(section).visit;
    if (kind == SECTION_OPENING) run = opening_read(section).run;
    if (kind == SECTION_PLACE) known.place = reader_varint(&section);
    if (kind == SECTION_LOADING || kind == SECTION_LOADED) known.run = kind == SECTION_LOADED ? run : 0;
    snapshots += kind == SECTION_LOADING;
  }
}

static void open_stream(void) {
  Bytes greeting = {0};
  greeting_put(&greeting, known);
  stream = stream_open(player, bytes_span(&greeting));
  bytes_free(&greeting);
}

static void cut_link(int changes_meanwhile) {
  Bytes lost = {0};
  stream_put(stream, &lost, pick(300));
  bytes_free(&lost);
  stream_close(stream);
  while (changes_meanwhile-- > 0) change_something();
  open_stream();
}

static void catch_up(void) {
  while (!stream_is_current(stream)) deliver(1 << 14);
}

static void open_server(int scenery) {
  static const HostOptions options = {0};
  native_open(&options, &(Problem){0});
  streams_start();
  player = player_join(people_add("Ana", &(Problem){0}), false, NULL, NULL);
  for (size_t i = 0; i < HELD; i++) make(i);
  for (size_t i = 0; i < HELD; i++) move(held[i], i < 5 ? world_service(CLASS_WORKSPACE) : held[pick(i)]);
  Instance *far = world_create(CLASS_FOLDER);
  world_set_parent(far, world_service(CLASS_SERVER_STORAGE));
  while (scenery-- > 0) world_set_parent(world_create(CLASS_FOLDER), far);
  known = (Greeting){0};
  received.length = snapshots = 0;
  open_stream();
}

static uint64_t close_server(void) {
  catch_up();
  uint64_t hash = hash_of_world();
  stream_close(stream);
  player_leave(player);
  streams_stop();
  host_close(&(Problem){0});
  return hash;
}

static uint64_t hash_of_page(void) {
  world_open();
  SectionKind kind;
  for (Reader in = bytes_span(&received); !reader_is_empty(in); world_collect()) {
    Reader section = next_section(&in, &kind);
    if (kind == SECTION_CHANGES) replica_apply(section);
    if (kind == SECTION_LOADING) replica_begin_snapshot();
    if (kind == SECTION_LOADED) replica_end_snapshot();
  }
  uint64_t hash = hash_of_world();
  world_close();
  replica_forget();
  return hash;
}

// A crowded world sends what is near ahead of its walk.
static void the_page_ends_with_the_servers_world(void) {
  for (int i = 0; i < SEEDS; i++) {
    open_server(i % 8 ? 0 : CROWDED);
    size_t most_bytes = 1 + pick(i % 2 ? 60 : 600);
    for (int step = 0; step < STEPS; step++) {
      for (size_t changes = pick(4); changes > 0; changes--) change_something();
      deliver(pick(most_bytes + 1));
      if (pick(200) == 0) known.run = 0;
      if (pick(80) == 0) cut_link((int)pick(30));
    }
    uint64_t wanted = close_server();
    CHECK(!memmem(received.data, received.length, "hush", 4));
    CHECK(hash_of_page() == wanted);
  }
}

// Changes outdate pieces by their ranges of ids, so here each instance has a range to itself.
static void pages_that_join_together_end_with_the_servers_world(void) {
  id_gap = 1000;
  Bytes theirs = {0};
  for (int i = 0; i < SEEDS / 10; i++, theirs.length = 0) {
    open_server(LARGE);
    Snapshot *others[OTHERS] = {0};
    for (int step = 0; step < STEPS; step++) {
      if (step % 4 == 0) change_something();
      Snapshot **other = &others[pick(OTHERS)];
      if (!*other) *other = snapshot_new(vec3_of(0, 9000, 0));
      if (!snapshot_put_next(*other, &theirs, 1 + pick(60))) {
        snapshot_free(*other);
        *other = NULL;
      }
      if (step > STEPS / 2) deliver(pick(200));
    }
    catch_up();
    for (int other = 0; other < OTHERS; other++) snapshot_free(others[other]);
    uint64_t wanted = close_server();
    CHECK(hash_of_page() == wanted);
  }
  bytes_free(&theirs);
  id_gap = 0;
}

static void a_shared_piece_lasts_until_something_in_it_changes(void) {
  id_gap = 1000;
  open_server(LARGE);
  id_gap = 0;
  Snapshot *first = snapshot_new(vec3_of(0, 9000, 0)), *second = snapshot_new(vec3_of(0, 9000, 0));
  Bytes theirs = {0};
  while (snapshot_put_next(first, &theirs, 1)) continue;
  bytes_free(&theirs);
  CHECK(pieces_find(held[0]->id) && pieces_find(held[2]->id));
  world_set_property(held[0], PROP_NAME, value_string("New"));
  CHECK(!pieces_find(held[0]->id) && pieces_find(held[2]->id));
  snapshot_free(first);
  snapshot_free(second);
  close_server();
}

static void a_players_own_block_keeps_its_place_when_the_budget_ends_after_it(void) {
  open_server(0);
  catch_up();
  FeedReader reader = {0};
  feed_add_reader(&reader, feed_head());
  for (int i = 0; i < 100; i++) {
    feed_credit(i == 0 ? &reader : NULL);
    world_set_parent(world_create(CLASS_PART), world_service(CLASS_WORKSPACE));
  }
  while (reader.place < feed_head()) feed_put(&reader, &received, 100);
  feed_remove_reader(&reader);
  size_t length = received.length;
  uint64_t wanted = close_server();
  received.length = length;
  CHECK(hash_of_page() == wanted);
}

static void a_page_that_returns_gets_only_what_changed(void) {
  open_server(0);
  for (int i = 0; i < 20000; i++) world_set_parent(world_create(CLASS_PART), world_service(CLASS_WORKSPACE));
  catch_up();
  size_t before = received.length;
  cut_link(3);
  uint64_t wanted = close_server();
  CHECK(snapshots == 1 && received.length - before < before / 2);
  CHECK(hash_of_page() == wanted);
}

static void a_page_that_was_long_away_gets_the_world_again(void) {
  open_server(0);
  catch_up();
  cut_link(200000);
  uint64_t wanted = close_server();
  CHECK(snapshots == 2);
  CHECK(hash_of_page() == wanted);
}

static void a_slow_page_gets_the_latest_value_and_no_backlog(void) {
  open_server(0);
  Instance *counter = world_create(CLASS_INT_VALUE);
  world_set_parent(counter, world_service(CLASS_WORKSPACE));
  catch_up();
  size_t before = received.length;
  Stream *quick = stream_open(player_join(people_add("Bo", &(Problem){0}), false, NULL, NULL), reader_of(NULL, 0));
  Bytes theirs = {0};
  for (int i = 0; i < 300000; i++, theirs.length = 0) {
    world_set_property(counter, PROP_INT_VALUE, value_integer(i));
    stream_put(quick, &theirs, 1 << 16);
  }
  bytes_free(&theirs);
  stream_close(quick);
  player_leave(players.items[1]);
  uint64_t wanted = close_server();
  CHECK(snapshots == 1 && received.length - before < 300);
  CHECK(hash_of_page() == wanted);
}

int main(void) {
  RUN(the_page_ends_with_the_servers_world);
  RUN(pages_that_join_together_end_with_the_servers_world);
  RUN(a_shared_piece_lasts_until_something_in_it_changes);
  RUN(a_players_own_block_keeps_its_place_when_the_budget_ends_after_it);
  RUN(a_page_that_returns_gets_only_what_changed);
  RUN(a_page_that_was_long_away_gets_the_world_again);
  RUN(a_slow_page_gets_the_latest_value_and_no_backlog);
  bytes_free(&received);
  return check_summary();
}
