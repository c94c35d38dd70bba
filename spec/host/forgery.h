// Hand-made commits, for commits_test.c and the fuzzer. Mallory is an admin, with a stranger's tool that may do
// anything. Vera has a protected house, and ServerStorage holds a part. No request may change those.
#pragma once
#include "cli/native.h"
#include "edit/fingerprint.h"
#include "play/session.h"
#include "process/scheduler.h"
#include "wire/commits/commits.h"
#include "wire/stream.h"
#include "world/people.h"
#include "world/record.h"

static struct {
  Player *mallory;
  Stream *stream;
  Instance *house, *wall, *own, *secret, *loose;
  Id first_leased, next_leased;
  uint64_t guarded;
  int refusal; // the code of the last one
  Bytes message;
  Id last_id;
} scene;

static void note_refusal(Player *player, const Notice *notice) {
  (void)player;
  if (notice->kind == NOTICE_REFUSAL) scene.refusal = notice->refusal->code;
}

static Value frame_at(float x) {
  CFrame frame = CFRAME_IDENTITY;
  frame.position = vec3_of(x, 1, 40);
  return value_frame(frame);
}

static Instance *add_instance(ClassId class, UserId owner, Instance *parent, float x) {
  Instance *instance = world_create(class);
  world_hold(instance);
  world_set_property(instance, PROP_OWNER, value_integer(owner));
  if (instance->is_part) world_set_property(instance, PROP_CFRAME, frame_at(x));
  world_set_parent(instance, parent);
  return instance;
}

static uint64_t hash_of_guarded(void) {
  const Instance *roots[] = {scene.house,
                             world_service(CLASS_SERVER_STORAGE),
                             scene.loose,
                             world_service(CLASS_WORKSPACE)->first_child,
                             world_service(CLASS_LIGHTING),
                             world_service(CLASS_REPLICATED_STORAGE),
                             world_service(CLASS_PLAYERS),
                             people_named("Vera")};
  Bytes bytes = {0};
  for (size_t i = 0; i < COUNT_OF(roots); i++)
    instance_each_within (item, roots[i]) {
      bytes_put_varint(&bytes, instance_id(item->parent));
      record_put(&bytes, item);
    }
  uint64_t hash = fingerprint(0, bytes_span(&bytes));
  bytes_free(&bytes);
  return hash;
}

static void add_strangers_pack(void) {
  Pack *pack = pack_new("stranger");
  pack->origin.name = text_from("stranger");
  Program *tool = pack_new_program(pack, PROGRAM_TOOL, "Any");
  tool->path = must_strdup("any.lua");
  tool->group = must_strdup("pointer");
  tool->number = 0x7;
  memset(&tool->may, true, sizeof tool->may);
  if (!pack_add(pack, &(Problem){0})) abort();
}

static void scene_open_host(void) {
  static const HostOptions options = {0};
  if (!native_open(&options, &(Problem){0})) abort();
  add_strangers_pack();
}

static void scene_begin(void) {
  host_reset();
  streams_start();
  UserId vera = people_id(people_add("Vera", &(Problem){0}));
  scene.mallory = player_join(people_add("Mallory", &(Problem){0}), true, note_refusal, NULL);
  scene.house = add_instance(CLASS_MODEL, vera, people_home(vera), 0);
  scene.wall = add_instance(CLASS_PART, vera, scene.house, 40);
  scene.own = add_instance(CLASS_PART, scene.mallory->editor.id, people_home(scene.mallory->editor.id), 80);
  scene.secret = add_instance(CLASS_PART, OWNER_NOBODY, world_service(CLASS_SERVER_STORAGE), 0);
  scene.loose = add_instance(CLASS_PART, OWNER_OPERATOR, NULL, 0);
  scene.loose->transient = true;
  scene.stream = stream_open(scene.mallory, reader_of(NULL, 0));
  scene.first_leased = scene.next_leased = stream_leases(scene.stream)[0].first;
  scene.guarded = hash_of_guarded();
}

static void scene_end(void) {
  stream_close(scene.stream);
  streams_stop();
  bytes_free(&scene.message);
}

static void forge_value(Value value) { record_put_value(&scene.message, &value); }

// The list of new instances must follow.
static void forge_begin(const char *pack, const char *tool) {
  scene.message.length = scene.last_id = 0;
  bytes_put_byte(&scene.message, COMMITS_COMMIT);
  bytes_put_byte(&scene.message, 0);
  forge_value(value_string(pack));
  forge_value(value_string(tool));
}

static void forge_undo(CommitsKind kind) {
  scene.message.length = 0;
  bytes_put(&scene.message, (uint8_t[]){(uint8_t)kind, 0}, 2);
}

static void forge_edit(Id id, Field field, Value before, Value after) {
  bytes_put_varint(&scene.message, zigzag((int64_t)(id - scene.last_id)));
  record_put_field(&scene.message, field);
  forge_value(before);
  forge_value(after);
  scene.last_id = id;
}

// Returns whether the server took it for well formed.
static bool forge_send(void) {
  scene.refusal = 0;
  stream_admit(scene.stream, stream_handled(scene.stream) + 1);
  return stream_read(scene.stream, CHANNEL_COMMITS, bytes_span(&scene.message), &(Problem){0});
}

static void check_stored_field(Field field, const Value *value, void *context) {
  Value normal = *value;
  if (field.kind == FIELD_PROPERTY) property_normalize(field.property, &normal);
  bool is_forbidden = field.property == PROP_LOCKED || field.property == PROP_HOME_OF;
  if (is_forbidden || !property_is_in_reach(field.property, value) || !value_equal(&normal, value))
    *(bool *)context = false;
}

// Whether all that is guarded is as it was, and all that is new is Mallory's, and as a tool could have made it.
static inline bool scene_is_sound(void) {
  bool is_sound = hash_of_guarded() == scene.guarded;
  instance_each_within (item, world_service(CLASS_DATA_MODEL)) {
    if (item->id < scene.first_leased && item != scene.own) continue;
    is_sound &= item->owner == scene.mallory->editor.id && !item->transient && item->zone == ZONE_WORKSPACE &&
                class_has(item->class, CLASS_BUILDABLE) && item->id < stream_leases(scene.stream)[1].end;
    instance_each_field(item, check_stored_field, &is_sound);
    const Instance *primary = item->class == CLASS_MODEL ? instance_referent(item, PROP_PRIMARY_PART) : NULL;
    is_sound &= !primary || (primary->is_part && primary != scene.secret && primary != scene.loose);
  }
  return is_sound;
}

// The rest turns any bytes into requests that are mostly well formed, and so reach the ladder.

static Id choose_id(Reader *in) {
  const Id known[] = {scene.house->id,
                      scene.wall->id,
                      scene.own->id,
                      scene.own->id,
                      scene.secret->id,
                      scene.loose->id,
                      scene.house->parent->id,
                      CLASS_WORKSPACE,
                      CLASS_WORKSPACE,
                      CLASS_WORKSPACE,
                      scene.mallory->instance->id,
                      people_named("Vera")->id};
  uint8_t choice = reader_byte(in);
  if (choice < 128) return scene.next_leased - 1 - choice % 4;
  return choice < 240 ? known[choice % COUNT_OF(known)] : reader_byte(in);
}

static Field choose_field(Reader *in) {
  static const PropertyId usual[] = {PROP_PARENT, PROP_PARENT, PROP_CFRAME, PROP_SIZE, PROP_NAME, PROP_PRIMARY_PART};
  uint8_t choice = reader_byte(in);
  if (choice < 160) return field_of(usual[choice % COUNT_OF(usual)]);
  if (choice < 200) return field_named(1 + choice % 3, value_string(choice % 7 ? "name" : "RBX\n").text);
  return field_of(1 + reader_byte(in) % (PROP_LIMIT - 1));
}

static Value choose_value(Reader *in, Field field) {
  uint8_t choice = reader_byte(in);
  ValueType type = field.kind == FIELD_TAG ? VALUE_BOOLEAN
                   : field.name            ? VALUE_INTEGER
                                           : properties[field.property].type;
  Value value = {.type = choice < 230 ? type : choice % VALUE_TABLE};
  if (value.type == VALUE_INSTANCE) return choice % 8 ? value_instance(choose_id(in)) : NIL;
  if (value.type == VALUE_TEXT) return value_string(choice % 2 ? "Baseplate" : "Wood");
  if (value_is_packed(&value))
    return choice % 2 ? property_default(field.property) : (Value){type, .text = value_string("Wood").text};
  if (value.type == VALUE_BOOLEAN) return value_boolean(choice % 4);
  if (value.type == VALUE_CFRAME && choice % 4) return frame_at(choice);
  if (value.type == VALUE_VECTOR3 && choice % 4) return value_vector(vec3_of(choice, 1, 2));
  reader_copy(in, &value.frame, value_types[value.type].size);
  return value;
}

static void forge_created_from(Reader *in) {
  static const ClassId usual[] = {CLASS_PART, CLASS_PART, CLASS_MODEL, CLASS_FOLDER};
  unsigned count = reader_byte(in) % 4;
  bytes_put_varint(&scene.message, count);
  for (unsigned i = 0; i < count; i++) {
    uint8_t choice = reader_byte(in);
    bytes_put_varint(&scene.message, i ? 1 : choice < 245 ? scene.next_leased : choose_id(in));
    bytes_put_varint(&scene.message, choice < 230 ? usual[choice % COUNT_OF(usual)] : reader_byte(in) % CLASS_LIMIT);
    bytes_put_varint(&scene.message, choice / 4 % (i + 1));
    scene.next_leased++;
  }
  for (; count > 0; count--) {
    while (reader_byte(in) > 200) {
      Field field = choose_field(in);
      record_put_field(&scene.message, field);
      forge_value(choose_value(in, field));
    }
    bytes_put_byte(&scene.message, 0);
  }
}

static void forge_edit_from(Reader *in) {
  Id id = choose_id(in);
  Field field = choose_field(in);
  const Instance *instance = world_find(id);
  bool has_field = instance && (field.name || instance_is_a(instance, properties[field.property].class));
  Value before = has_field && reader_byte(in) < 240 ? instance_get(instance, field) : choose_value(in, field);
  forge_edit(id, field, before, choose_value(in, field));
}

static inline void forge_from(Reader *in) {
  uint8_t choice = reader_byte(in);
  forge_begin("stranger", "Any");
  if (choice < 20) {
    forge_undo(choice % 2 ? COMMITS_UNDO : COMMITS_REDO);
  } else if (choice < 245) {
    forge_created_from(in);
    for (int edits = 1 + choice % 3; edits > 0; edits--) forge_edit_from(in);
  } else {
    size_t length = reader_byte(in);
    reader_copy(in, bytes_extend(&scene.message, length), length);
  }
  forge_send();
  scheduler_set_now(scheduler_now() + 1);
  value_drop_temporaries();
}
