// Whatever a page says of its tools, the server changes nothing of other people's, hands a service nothing
// hidden, and can still write to the player's next page. The same bytes are also read as a clipboard would be.
#include "../host/forgery.h"
#include "play/saved.h"
#include "process/options.h"
#include "wire/programs/messages.h"
#include "wire/serials.h"
#include "wire/values.h"
#include "world/trees.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static void check_value(const Value *value) {
  if (value->type == VALUE_INSTANCE && !world_find(value->id)->public) abort();
  for (size_t i = 0; value->type == VALUE_TABLE && i < value->table->length + 2 * (size_t)value->table->pairs; i++)
    check_value(&value->table->items[i]);
}

// Some bytes stand for names and ids, so that messages get past the first checks.
static void expand(Reader *in, size_t length) {
  static const char *const names[] = {"stranger", "stranger/Any", "stock", "stock/Edit", "stock/Build/Size"};
  scene.message.length = 0;
  while (length-- && !reader_is_empty(*in)) {
    uint8_t byte = reader_byte(in);
    if (byte >= 0xF0 && byte < 0xF0 + COUNT_OF(names))
      bytes_put_string(&scene.message, names[byte - 0xF0]);
    else if (byte == 0xF8)
      bytes_put_varint(&scene.message, choose_id(in));
    else
      bytes_put_byte(&scene.message, byte);
  }
}

static void send_to_page(size_t budget) {
  Bytes out = {0};
  stream_put(scene.stream, &out, budget);
  bytes_free(&out);
}

// The bytes follow a sound head, so that they reach the rules.
static void try_as_saved_request(Reader rest) {
  static uint64_t token;
  Bytes request = {0}, message = {0};
  bytes_put_varint(&request, ++token);
  bytes_put_byte(&request, reader_byte(&rest) % (SAVED_DELETE + 1));
  bytes_put_string(&request, "stranger");
  bytes_put_span(&request, rest);
  bytes_put_byte(&message, UP_SAVED);
  bytes_put_counted(&message, bytes_span(&request));
  stream_read(scene.stream, CHANNEL_PROGRAMS, bytes_span(&message), &(Problem){0});
  bytes_free(&request);
  bytes_free(&message);
}

static void try_message(Reader message) {
  Reader in = message;
  Value values[4];
  for (int count = values_read(&in, values, COUNT_OF(values)); count-- > 0;) check_value(&values[count]);
  Trees trees = trees_read(message, serials_to_local);
  array_free(&trees);
  try_as_saved_request(message);
  stream_read(scene.stream, CHANNEL_PROGRAMS, message, &(Problem){0});
}

static void rejoin(Reader greeting) {
  stream_close(scene.stream);
  scene.stream = stream_open(scene.mallory, greeting);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  if (!host_options) scene_open_host();
  scene_begin();
  script_options.side = SIDE_SERVER;
  for (Reader in = reader_of(bytes, length); !reader_is_empty(in);) {
    uint8_t choice = reader_byte(&in);
    if (choice % 64 == 0) forge_from(&in);
    expand(&in, choice % 64);
    (choice < 240 ? try_message
                  : rejoin)(reader_of(scene.message.length ? scene.message.data : bytes, scene.message.length));
    send_to_page(choice * (size_t)16);
    value_drop_temporaries();
    world_collect();
  }
  if (!scene_is_sound()) abort();
  scene_end();
  return 0;
}
