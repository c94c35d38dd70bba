// The codecs of the programs channel, and the cost of finding what a hostile pack's tools need.
#include "check.h"
#include "pack/needs.h"
#include "play/blob.h"
#include "wire/serials.h"
#include "wire/values.h"
#include "world/record.h"
#include "world/trees.h"
#include <time.h>

static unsigned short seed[3] = {1, 5, 0};

static long below(long limit) { return nrand48(seed) % limit; }

static Value any_value(int depth) {
  switch (below(depth ? 6 : 4)) {
  case 0: return value_integer(below(1L << 30) - (1L << 29));
  case 1: return value_bytes("a\0bc", (size_t)below(5));
  case 2: return value_vector(vec3_of((float)erand48(seed), -0.0F, INFINITY));
  case 3: return value_instance((Id)below(3));
  default: break;
  }
  uint32_t length = (uint32_t)below(4), pairs = (uint32_t)below(3);
  Value table = value_table(length, pairs);
  for (uint32_t i = 0; i < length + 2 * pairs; i++) table.table->items[i] = value_retain(any_value(depth - 1));
  return table;
}

static bool are_alike(const Value *a, const Value *b) {
  if (a->type != VALUE_TABLE || b->type != VALUE_TABLE) return value_equal(a, b);
  bool alike = a->table->length == b->table->length && a->table->pairs == b->table->pairs;
  for (uint32_t i = 0; alike && i < a->table->length + 2 * a->table->pairs; i++)
    alike = are_alike(&a->table->items[i], &b->table->items[i]);
  return alike;
}

// Returns whether the value came back the same, when all but `cut` of its bytes are read.
static bool survives(Value value, size_t cut) {
  Bytes bytes = {0};
  values_put(&bytes, &value, 1);
  Reader in = reader_of(bytes.data, bytes.length - cut);
  Value read;
  bool is_same = values_read(&in, &read, 1) == 1 && reader_is_empty(in) && are_alike(&value, &read);
  bytes_free(&bytes);
  return is_same;
}

static void values_survive_unless_they_are_cut_short(void) {
  for (int round = 0; round < 2000; round++) {
    Value value = any_value(4);
    CHECK(survives(value, 0) && !survives(value, 1));
    value_drop_temporaries();
  }
}

static Value nested(int depth) {
  Value table = value_table(1, 0);
  if (depth > 1) table.table->items[0] = value_retain(nested(depth - 1));
  return table;
}

static void values_keep_to_the_limits_of_copies(void) {
  CHECK(survives(nested(32), 0) && !survives(nested(33), 0));
  CHECK(survives(value_table(100000, 100000), 0) && !survives(value_table(100001, 100000), 0));
  Value keyed = value_table(0, 1);
  keyed.table->items[0] = value_number(NAN);
  CHECK(!survives(keyed, 0));
  CHECK(survives((Value){VALUE_AXES, .integer = 7}, 0) && !survives((Value){VALUE_AXES, .integer = 8}, 0));
  value_drop_temporaries();
}

static void a_blob_is_whole_whatever_pieces_are_lost_or_repeated(void) {
  Blob sent = {0}, received = {0};
  for (int i = 0; i < 5000; i++) bytes_put_byte(&sent.bytes, (uint8_t)below(256));
  blob_seal(&sent);
  while (!blob_is_whole(&received)) {
    Bytes piece = {0};
    blob_put_piece(&sent, below(2) ? received.bytes.length : (size_t)below(5000), (size_t)below(300), &piece);
    Reader in = bytes_span(&piece);
    blob_read_piece(&received, 5000, &in);
    bytes_free(&piece);
    CHECK(!in.failed);
  }
  CHECK(memcmp(sent.bytes.data, received.bytes.data, 5000) == 0);
  blob_free(&sent);
  blob_free(&received);
}

static void trees_keep_their_references(void) {
  world_open();
  Instance *roots[] = {world_create(CLASS_MODEL), world_create(CLASS_MODEL)}, *part = world_create(CLASS_PART);
  Instance *outside = world_create(CLASS_PART);
  world_set_parent(part, roots[0]);
  world_set_property(part, PROP_SIZE, value_vector(vec3_of(1, 2, 3)));
  world_set_property(roots[0], PROP_PRIMARY_PART, value_instance(part->id));
  world_set_property(roots[1], PROP_PRIMARY_PART, value_instance(outside->id));
  Bytes bytes = {0}, record = {0};
  trees_put(&bytes, roots, COUNT_OF(roots), serials_to_serial);
  record_put(&record, part);
  Trees read = trees_read(bytes_span(&bytes), serials_to_local);
  CHECK(read.count == 2 && record_matches(read.items[0]->first_child, bytes_span(&record)));
  CHECK(instance_referent(read.items[0], PROP_PRIMARY_PART) == read.items[0]->first_child);
  CHECK(instance_referent(read.items[1], PROP_PRIMARY_PART) == outside);
  array_free(&read);
  bytes_free(&bytes);
  bytes_free(&record);
  world_close();
}

static void add_file(Pack *pack, char *path, char *code, int times) {
  PackSource source = {.path = path};
  while (times--) bytes_put(&source.bytes, code, strlen(code));
  array_push(&pack->sources, source);
  free(code);
}

// Work that grew with the strings times the files would take many minutes here.
static void a_long_chain_of_files_and_many_strings_take_little_time(void) {
  enum { FILES = 20000 };
  Pack *pack = pack_new("none");
  pack->origin.name = text_from("heavy");
  pack_new_program(pack, PROGRAM_TOOL, "Heavy")->path = must_strdup("tool.lua");
  pack_new_program(pack, PROGRAM_SERVICE, "Other")->path = must_strdup("service.lua");
  add_file(pack, must_strdup("tool.lua"), must_strdup("require('./a/' .. x) y = 'b0' "), 200000);
  add_file(pack, must_strdup("service.lua"), must_strdup("require(x)"), 1);
  for (int i = 0; i < FILES; i++) add_file(pack, must_format("a/%d.lua", i), must_strdup(""), 1);
  for (int i = 0; i < FILES; i++) add_file(pack, must_format("b%d.lua", i), must_format("return 'b%d'", i + 1), 1);
  CHECK(pack_add(pack, &(Problem){{0}}));
  clock_t began = clock();
  needs_update();
  CHECK(clock() - began < 10 * CLOCKS_PER_SEC);
  array_each (source, &pack->sources) CHECK(source->for_tools == (strcmp(source->path, "service.lua") != 0));
  pack_free(pack);
}

int main(void) {
  RUN(values_survive_unless_they_are_cut_short);
  RUN(values_keep_to_the_limits_of_copies);
  RUN(a_blob_is_whole_whatever_pieces_are_lost_or_repeated);
  RUN(trees_keep_their_references);
  RUN(a_long_chain_of_files_and_many_strings_take_little_time);
  return check_summary();
}
