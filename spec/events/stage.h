// A served world with one player, whose page is played by hand. The test and the fuzzer of the server's half share it.
#pragma once
#include "cli/native.h"
#include "play/session.h"
#include "process/scheduler.h"
#include "process/signal.h"
#include "wire/events/remotes.h"
#include "wire/stream.h"
#include "world/people.h"

// The fuzzer's first inputs name these. Each part is a ball 4 studs wide, and the next id is its detector's or
// prompt's.
enum { NEAR = 5000, FAR = 5002, GHOSTLY = 5004, STORED = 5006, LEVER = 5008, FAR_LEVER = 5010, WALLED_LEVER = 5012 };
enum { BELL = 5020, SECRET_BELL = 5021 };
enum { REMOTE = 5030, SECRET_REMOTE = 5031, FUNCTION = 5032, SECRET_FUNCTION = 5033 };

static Player *ana;
static Stream *stream;
static void (*pass_on)(Signal signal, const Value *arguments, int count);
static int fired[EVENT_COUNT];
static Id last_source;

static void count_firing(Signal signal, const Value *arguments, int count) {
  fired[signal.event]++;
  if (signal.instance != CLASS_PROMPT_SERVICE) last_source = signal.instance;
  pass_on(signal, arguments, count);
}

static Instance *add(Id id, ClassId class, Instance *parent) {
  Instance *instance = world_recreate(id, class);
  world_set_parent(instance, parent);
  return instance;
}

static Instance *add_ball(Id id, ClassId service, float x, float z, ClassId child) {
  Instance *part = add(id, CLASS_PART, world_service(service));
  world_set_property(part, PROP_CFRAME, value_frame(cframe_at(vec3_of(x, 4, z))));
  world_set_property(part, PROP_SIZE, value_vector(vec3_of(4, 4, 4)));
  world_set_property(part, PROP_SHAPE, value_enum(ENUM_PART_TYPE, SHAPE_BALL));
  add(id + 1, child, part);
  return part;
}

// It counts what reaches it in attributes of the workspace.
static void add_listener(void) {
  Instance *script = world_create(CLASS_SCRIPT);
  world_set_property(
      script, PROP_SOURCE,
      value_string(
          "local function note(name) workspace:SetAttribute(name, (workspace:GetAttribute(name) or 0) + 1) end\n"
          "for name, service in pairs({ Heard = 'ReplicatedStorage', Leaked = 'ServerStorage' }) do\n"
          "  local function hear(_, value)\n"
          "    note(typeof(value) == 'Instance' and value:IsDescendantOf(game.ServerStorage) and 'Leaked' or name)\n"
          "  end\n"
          "  game[service].RemoteEvent.OnServerEvent:Connect(hear)\n"
          "  game[service].RemoteFunction.OnServerInvoke = hear\n"
          "end"));
  world_set_parent(script, world_service(CLASS_SERVER_SCRIPT_SERVICE));
}

static int64_t listener_count(const char *name) {
  scheduler_settle();
  Value count = instance_get(world_service(CLASS_WORKSPACE), field_named(FIELD_ATTRIBUTE, value_string(name).text));
  return count.type == VALUE_NIL ? 0 : count.type == VALUE_INTEGER ? count.integer : (int64_t)count.number;
}

static void stage_open(void) {
  static const HostOptions options = {.serving = true};
  Problem problem;
  if (!native_open(&options, &problem)) abort();
  add_ball(NEAR, CLASS_WORKSPACE, 34, 0, CLASS_CLICK_DETECTOR);
  add_ball(FAR, CLASS_WORKSPACE, 36, 0, CLASS_CLICK_DETECTOR);
  Instance *ghostly = add_ball(GHOSTLY, CLASS_WORKSPACE, 10, 10, CLASS_CLICK_DETECTOR);
  world_set_property(ghostly, PROP_CAN_COLLIDE, value_boolean(false));
  world_set_property(ghostly, PROP_CAN_QUERY, value_boolean(false));
  add_ball(STORED, CLASS_SERVER_STORAGE, 10, -10, CLASS_CLICK_DETECTOR);
  add_ball(LEVER, CLASS_WORKSPACE, 0, 4, CLASS_PROXIMITY_PROMPT);
  add_ball(WALLED_LEVER, CLASS_WORKSPACE, 0, 9, CLASS_PROXIMITY_PROMPT);
  add_ball(FAR_LEVER, CLASS_WORKSPACE, 0, -20, CLASS_PROXIMITY_PROMPT);
  add(BELL, CLASS_BINDABLE_EVENT, world_service(CLASS_REPLICATED_STORAGE));
  add(SECRET_BELL, CLASS_BINDABLE_EVENT, world_service(CLASS_SERVER_STORAGE));
  add(REMOTE, CLASS_REMOTE_EVENT, world_service(CLASS_REPLICATED_STORAGE));
  add(SECRET_REMOTE, CLASS_REMOTE_EVENT, world_service(CLASS_SERVER_STORAGE));
  add(FUNCTION, CLASS_REMOTE_FUNCTION, world_service(CLASS_REPLICATED_STORAGE));
  add(SECRET_FUNCTION, CLASS_REMOTE_FUNCTION, world_service(CLASS_SERVER_STORAGE));
  add_listener();
  streams_start();
  pass_on = signal_relay;
  signal_relay = count_firing;
  ana = player_join(people_add("Ana", &problem), false, NULL, NULL);
  host_tick(TICK_SECONDS);
}

// Returns whether all that the page is sent next holds those bytes.
static bool page_is_sent(const void *wanted, size_t length) {
  Bytes out = {0};
  do stream_put(stream, &out, 1 << 20);
  while (stream_has_news(stream));
  bool is_found = out.length && memmem(out.data, out.length, wanted, length);
  bytes_free(&out);
  return is_found;
}

// Gives Ana a new page, which has loaded the world.
static void page_open(void) {
  stream = stream_open(ana, reader_of("", 0));
  page_is_sent("", 1);
  memset(fired, 0, sizeof fired);
}

static bool page_sends(const uint8_t *bytes, size_t length) {
  return stream_read(stream, CHANNEL_EVENTS, reader_of(bytes, length), &(Problem){0});
}

// Sends an ASK_REMOTE on the page's line. `rest` is the remote, the ticket and the values.
static inline bool page_sends_remote(uint8_t kind, Reader rest) {
  Bytes message = {0};
  bytes_put_byte(&message, ASK_REMOTE);
  bytes_put_byte(&message, kind);
  bytes_put_varint(&message, line_token(ana->editor.id));
  bytes_put_span(&message, rest);
  bool is_sound = page_sends(message.data, message.length);
  bytes_free(&message);
  return is_sound;
}

// Returns whether the page is told of it.
static inline bool ring(Id bell, Value first) {
  Value arguments[] = {first, value_string("ding dong")};
  signal_fire((Signal){bell, EVENT_EVENT, NULL}, arguments, 2);
  return page_is_sent("ding dong", strlen("ding dong"));
}
