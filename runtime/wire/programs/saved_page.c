// The outbox sends a change again after a dropped link, but the answer may be what was lost. So at each join the page
// asks whether the change was made, and sends it anew only if it was not.
#include "play/player.h"
#include "wire/channel.h"
#include "wire/programs/messages.h"
#include "wire/programs/saved.h"

enum { WAITING_LIMIT = 256, WAITING_BYTES_LIMIT = 32 << 20 };

typedef struct {
  Bytes request;
  uint64_t token, ticket;
} Waiting;

void (*saved_answer_script)(Reader answer);

static Array(Waiting) queue;
static size_t queued_bytes;
// What must be sent about the first of the queue.
static enum { OWES_REQUEST, OWES_RECALL, OWES_NOTHING } owed;
static Bytes answer;

// If the tool that asked for a change has stopped meanwhile, the page's one player is told of a refusal in its stead.
static void deliver(Reader request, uint64_t ticket, Reader reply) {
  if (ticket == SAVED_SCRIPTS_TICKET) saved_answer_script(reply);
  if (ticket == SAVED_SCRIPTS_TICKET || saved_wake(ticket, reply)) return;
  reader_varint(&request);
  reader_varint(&reply);
  SavedRequest kind = reader_byte(&request);
  if (!saved_is_change(kind) || reader_byte(&reply) != SAVED_REFUSED) return;
  reader_counted(&request); // the pack
  Reader name = reader_counted(&request);
  const char *verb = kind == SAVED_SAVE ? "saved" : kind == SAVED_RENAME ? "renamed" : "deleted";
  Problem problem;
  problem_set(&problem, "\"%.*s\" was not %s. %.*s", (int)reader_length(name), (const char *)name.at, verb,
              (int)reader_length(reply), (const char *)reply.at);
  player_say(NULL, problem.message);
}

static void refuse(Reader request, uint64_t token, uint64_t ticket) {
  Bytes refusal = {0};
  saved_put_refusal(&refusal, token, "Too much is waiting for the server already. Try again later.");
  deliver(request, ticket, bytes_span(&refusal));
  bytes_free(&refusal);
}

void saved_ask_server(Reader request, uint64_t ticket) {
  Waiting waiting = {.token = reader_varint(&(Reader){request.at, request.end, false}), .ticket = ticket};
  if (queue.count >= WAITING_LIMIT || queued_bytes + reader_length(request) > WAITING_BYTES_LIMIT) {
    refuse(request, waiting.token, ticket);
    return;
  }
  bytes_put_span(&waiting.request, request);
  queued_bytes += waiting.request.length;
  array_push(&queue, waiting);
}

static void drop_first(void) {
  queued_bytes -= queue.items->request.length;
  bytes_free(&queue.items->request);
  memmove(queue.items, queue.items + 1, --queue.count * sizeof *queue.items);
  owed = OWES_REQUEST;
}

static bool first_is_change(void) { return saved_is_change(saved_kind_of(bytes_span(&queue.items->request))); }

void saved_rejoin(void) {
  if (owed == OWES_NOTHING) owed = first_is_change() ? OWES_RECALL : OWES_REQUEST;
}

static void take_answer(Reader whole) {
  Reader in = whole;
  if (queue.count == 0 || reader_varint(&in) != queue.items->token) return;
  if (reader_byte(&in) == SAVED_NOT_RECALLED) {
    owed = OWES_REQUEST;
    return;
  }
  deliver(bytes_span(&queue.items->request), queue.items->ticket, whole);
  drop_first();
}

void saved_read_answer(Reader *in) {
  uint64_t total = reader_varint(in), offset = reader_varint(in);
  if (offset == 0) answer.length = 0;
  bytes_put_span(&answer, reader_counted(in));
  if (answer.length != total) return;
  take_answer(bytes_span(&answer));
  bytes_free(&answer);
}

static bool send(Reader request, Delivery delivery) {
  Bytes message = {0};
  bytes_put_byte(&message, UP_SAVED);
  bytes_put_counted(&message, request);
  bool is_sent = channel_send(CHANNEL_PROGRAMS, &message, delivery) != 0;
  bytes_free(&message);
  return is_sent;
}

static bool send_recall(uint64_t token) {
  Bytes recall = {0};
  bytes_put_varint(&recall, token);
  bytes_put_byte(&recall, SAVED_RECALL);
  bytes_put_string(&recall, "");
  bool is_sent = send(bytes_span(&recall), DELIVERY_ONCE);
  bytes_free(&recall);
  return is_sent;
}

bool saved_send(void) {
  if (queue.count == 0 || owed == OWES_NOTHING) return false;
  const Waiting *first = queue.items;
  if (owed == OWES_RECALL) {
    if (send_recall(first->token)) owed = OWES_NOTHING;
    return false;
  }
  owed = OWES_NOTHING;
  if (send(bytes_span(&first->request), first_is_change() ? DELIVERY_EDIT : DELIVERY_ONCE)) return false;
  refuse(bytes_span(&first->request), first->token, first->ticket);
  drop_first();
  return true;
}
