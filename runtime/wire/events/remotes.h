// The messages of remotes, on the wire. They belong to a line, which joins one page to one run of the server and lasts
// over dropped links. The server keeps what it sends on a line until the page has heard it, and the page's outbox does
// the same the other way. A page that is given a new line gives up its calls, and the server ignores the old line's
// messages, whose serial numbers may now name other instances.
#pragma once
#include "api/remotes/remotes.h"
#include "wire/events/messages.h"
#include "wire/serials.h"
#include "wire/values.h"

// The cost of the messages that a page may have sent and had no receipt for. It is a minute of one in every frame.
enum { UNANSWERED_COST_LIMIT = 3600 };

// A message is a RemoteKind byte, varints for the line, the remote and the ticket, and a list of values.
static inline void remotes_put_message(Bytes *out, const RemoteMessage *message) {
  bytes_put_byte(out, (uint8_t)message->kind);
  bytes_put_varint(out, message->line);
  bytes_put_varint(out, serials_to_serial(message->remote));
  bytes_put_varint(out, message->ticket);
  values_put(out, message->values.table->items, (int)message->values.table->length);
}

// The values are temporaries.
static inline RemoteMessage remotes_read_message(Reader *in, Direction direction, const Player *player) {
  static Value values[REMOTE_VALUES_LIMIT];
  uint8_t kind = reader_byte(in);
  in->failed |= kind >= REMOTE_KIND_COUNT;
  RemoteMessage message = {(RemoteKind)kind, direction, player->editor.id, .line = (uint32_t)reader_varint(in)};
  message.remote = serials_to_local(reader_varint(in));
  message.ticket = reader_varint(in);
  int count = values_read(in, values, REMOTE_VALUES_LIMIT);
  message.values = value_table((uint32_t)count, 0);
  for (int i = 0; i < count; i++) message.values.table->items[i] = value_retain(values[i]);
  return message;
}

// The server's half. These take the stream of a page, and do nothing once a later stream has taken over its line.
void lines_start(void);
void lines_stop(void);
void line_open(Stream *stream, Player *player, Reader greeting);
void line_close(const Stream *stream, UserId user);
// The token of that player's line, or 0.
uint32_t line_token(UserId user);
// These take the content of an ASK_REMOTE and of an ASK_HEARD.
bool line_read_message(Stream *stream, Player *player, Reader *in, Problem *problem);
bool line_read_heard(const Stream *stream, UserId user, Reader *in);
bool line_has_news(const Stream *stream, UserId user);
void line_put(const Stream *stream, UserId user, Bytes *out, size_t budget);

// The page's half.
void remotes_start_page(void);
void remotes_greet(Bytes *out);
void remotes_read_line(Reader *in);
void remotes_loaded(void);
void remotes_read(Reader *in);
void remotes_flush(void);
