// Whatever a page sends on the events channel, it works no detector or prompt that its player cannot reach, and neither
// hears nor reaches anything of ServerStorage. The input is any number of messages, each after a byte that gives its
// length. A remote's message lacks the line's token, which is random.
#include "../events/stage.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  if (!ana) stage_open();
  host_tick(scheduler_now() + 10);
  page_open();
  for (Reader in = reader_of(bytes, length); !reader_is_empty(in);) {
    size_t size = reader_byte(&in);
    const uint8_t *message = reader_take(&in, size);
    last_source = 0;
    if (!message) break;
    bool is_remote = size > 2 && message[0] == ASK_REMOTE;
    if (!(is_remote ? page_sends_remote(message[1], reader_of(message + 2, size - 2)) : page_sends(message, size)))
      break;
    if (listener_count("Leaked")) abort();
    if (last_source && last_source != NEAR + 1 && last_source != LEVER + 1) abort();
  }
  ring(BELL, NIL);
  if (ring(SECRET_BELL, NIL) || ring(BELL, value_instance(STORED))) abort();
  stream_close(stream);
  return 0;
}
