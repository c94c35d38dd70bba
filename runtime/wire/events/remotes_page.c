#include "wire/downstream.h"
#include "wire/events/remotes.h"
#include "wire/world/replica.h"

// The server is told what has been heard after so many bytes. Until then it only keeps them a little longer.
enum { REPORT_BYTES = 4096 };

typedef struct {
  uint64_t number;
  double cost;
} Sent;

static uint32_t line, offered_line;
static uint64_t heard; // how many messages have come on the line
static size_t unreported_bytes;
static Array(Sent) unanswered;
static double unanswered_cost;

static void forget_answered(void) {
  if (unanswered.count == 0 || unanswered.items[0].number > downstream_answered()) return;
  array_keep(sent, &unanswered, sent->number > downstream_answered());
  unanswered_cost = 0;
  array_each (sent, &unanswered) unanswered_cost += sent->cost;
}

static bool send_to_server(const RemoteMessage *message) {
  bool is_reliable = message->kind != REMOTE_UNRELIABLE;
  double cost = remote_cost(message);
  forget_answered();
  if (unanswered_cost + cost > UNANSWERED_COST_LIMIT) return false;
  RemoteMessage on_line = *message;
  if (message->kind != REMOTE_ANSWER) on_line.line = line;
  Bytes bytes = {0};
  bytes_put_byte(&bytes, ASK_REMOTE);
  remotes_put_message(&bytes, &on_line);
  uint64_t number = channel_send(CHANNEL_EVENTS, &bytes, is_reliable ? DELIVERY_ONCE : DELIVERY_IF_LINKED);
  bytes_free(&bytes);
  if (!number) return false;
  array_push(&unanswered, (Sent){number, cost});
  unanswered_cost += cost;
  return true;
}

void remotes_start_page(void) { remote_send_away = send_to_server; }

void remotes_greet(Bytes *out) {
  bytes_put_varint(out, line);
  bytes_put_varint(out, heard);
}

void remotes_read_line(Reader *in) { offered_line = (uint32_t)reader_varint(in); }

// A new line is taken only now, as until the replica is whole a script may name instances of an earlier run.
void remotes_loaded(void) {
  if (offered_line == line) return;
  line = offered_line;
  heard = 0;
  remote_fail_awaiting(replica_player->instance, TO_SERVER, "the connection to the server was lost");
}

void remotes_read(Reader *in) {
  size_t length = reader_length(*in);
  RemoteMessage message = remotes_read_message(in, TO_CLIENT, replica_player);
  heard++;
  unreported_bytes += length - reader_length(*in);
  if (message.kind == REMOTE_CALL) message.line = line;
  if (!in->failed) remote_receive(&message);
}

void remotes_flush(void) {
  if (unreported_bytes < REPORT_BYTES || offered_line != line) return;
  unreported_bytes = 0;
  Bytes bytes = {0};
  bytes_put_byte(&bytes, ASK_HEARD);
  remotes_greet(&bytes);
  channel_send(CHANNEL_EVENTS, &bytes, DELIVERY_IF_LINKED);
  bytes_free(&bytes);
}
