#include "base/system.h"
#include "process/scheduler.h"
#include "wire/events/queue.h"
#include "wire/events/remotes.h"
#include "wire/stream.h"

// A line ends when more than this is waiting on it.
enum { WAITING_BYTES_LIMIT = 32 << 20, WAITING_LIMIT = 100000 };

#define ABSENCE_SECONDS 120.0 // for which a line outlasts its link
#define LATE_SECONDS 0.25     // An unreliable message is dropped if the next one to be sent is so old.

typedef struct {
  uint32_t token;
  UserId user;
  Stream *stream; // NULL while the link is down
  double dropped_at;
  bool is_announced; // on this stream
  NewsQueue queue;   // all that the page has not said that it has heard
  uint64_t heard;    // how many messages came before those
  size_t sent;       // how many of them have gone into this stream
  Allowance received;
} Line;

static Map lines; // by UserId

static void end_line(Line *line) {
  map_remove(&lines, (uint64_t)line->user);
  queue_free(&line->queue);
  free(line);
}

static Line *line_of(const Stream *stream, UserId user) {
  Line *line = map_get(&lines, (uint64_t)user);
  return line && line->stream == stream ? line : NULL;
}

uint32_t line_token(UserId user) {
  const Line *line = map_get(&lines, (uint64_t)user);
  return line ? line->token : 0;
}

// Calls `visit`, which may end its line, for every line.
static void each_line(void (*visit)(Line *line, void *context), void *context) {
  Array(Line *) all = {0};
  for (size_t i = 0; i < lines.capacity; i++)
    if (lines.entries[i].value) array_push(&all, lines.entries[i].value);
  array_each (line, &all) visit(*line, context);
  array_free(&all);
}

static bool has_expired(const Line *line) {
  return !line->stream && scheduler_now() > line->dropped_at + ABSENCE_SECONDS;
}

static const News *next_to_send(const Line *line) {
  return line->sent < queue_length(&line->queue) ? queue_at(&line->queue, line->sent) : NULL;
}

static bool is_late(const Line *line) {
  const News *next = next_to_send(line);
  return !line->stream || stream_is_loading(line->stream) || (next && scheduler_now() > next->made_at + LATE_SECONDS);
}

typedef struct {
  const RemoteMessage *message;
  News *news;
} Parcel;

// A reliable message is never dropped unnoticed: the player is put out, or comes back to a new line.
static void enqueue(Line *line, void *context) {
  const Parcel *parcel = context;
  if (parcel->message->kind == REMOTE_UNRELIABLE && is_late(line)) return;
  if (parcel->message->kind == REMOTE_ANSWER && parcel->message->line != line->token) return;
  queue_push(&line->queue, parcel->news);
  if (line->queue.bytes <= WAITING_BYTES_LIMIT && queue_length(&line->queue) <= WAITING_LIMIT && !has_expired(line))
    return;
  Player *player = player_find(line->user);
  if (player) player_kick_soon(player, "The game sent you more than your connection can carry.");
  end_line(line);
}

static bool send_to_pages(const RemoteMessage *message) {
  Parcel parcel = {message, news_new()};
  bytes_put_byte(&parcel.news->bytes, NEWS_REMOTE);
  remotes_put_message(&parcel.news->bytes, message);
  Line *line = message->player ? map_get(&lines, (uint64_t)message->player) : NULL;
  if (line) enqueue(line, &parcel);
  if (!message->player) each_line(enqueue, &parcel);
  news_release(parcel.news);
  return true;
}

static void end_unless_kept(Line *line, void *keeps_recent) {
  if (!keeps_recent || has_expired(line)) end_line(line);
}

void lines_start(void) { remote_send_away = send_to_pages; }

void lines_stop(void) {
  remote_send_away = NULL;
  each_line(end_unless_kept, NULL);
  map_free(&lines);
}

// Reads a token and a count. Returns false unless they are the line's, and a count that the page can have reached.
static bool forget_heard(Line *line, Reader *in) {
  uint64_t token = reader_varint(in), heard = reader_varint(in);
  if (!line || token != line->token || heard < line->heard || heard - line->heard > line->sent) return false;
  for (; line->heard < heard; line->heard++, line->sent--) queue_drop_oldest(&line->queue);
  return true;
}

void line_open(Stream *stream, Player *player, Reader greeting) {
  each_line(end_unless_kept, &lines);
  UserId user = player->editor.id;
  Line *line = map_get(&lines, (uint64_t)user);
  if (!forget_heard(line, &greeting)) {
    if (line) end_line(line);
    line = must_alloc(sizeof *line);
    *line = (Line){(uint32_t)system_random_token(), .user = user};
    map_put(&lines, (uint64_t)user, line);
  }
  line->stream = stream;
  line->is_announced = false;
  line->sent = 0;
  line->received = (Allowance){0};
}

void line_close(const Stream *stream, UserId user) {
  Line *line = line_of(stream, user);
  if (!line) return;
  line->stream = NULL;
  line->dropped_at = scheduler_now();
}

// What waited for the link may come together with a burst. Answers were asked for, so the page does not count them.
static bool is_within_rate(Line *line, const RemoteMessage *message, double cost) {
  double burst = UNANSWERED_COST_LIMIT + TO_SERVER_RATE * REMOTE_BURST_SECONDS;
  return message->kind == REMOTE_ANSWER ||
         allowance_take(&line->received, scheduler_now(), cost, TO_SERVER_RATE, burst);
}

bool line_read_message(Stream *stream, Player *player, Reader *in, Problem *problem) {
  RemoteMessage message = remotes_read_message(in, TO_SERVER, player);
  if (in->failed || !reader_is_empty(*in)) return false;
  if (message.kind != REMOTE_UNRELIABLE) stream_skip_saving(stream);
  double cost = remote_cost(&message);
  if (isinf(cost)) return fail(problem, "it sent a remote too large a message");
  Line *line = line_of(stream, player->editor.id);
  if (!line || message.line != line->token) return true;
  if (is_within_rate(line, &message, cost))
    remote_receive(&message);
  else if (message.kind != REMOTE_UNRELIABLE)
    return fail(problem, "it used remotes too often");
  return true;
}

bool line_read_heard(const Stream *stream, UserId user, Reader *in) {
  forget_heard(line_of(stream, user), in);
  return !in->failed && reader_is_empty(*in);
}

bool line_has_news(const Stream *stream, UserId user) {
  const Line *line = line_of(stream, user);
  return line && (!line->is_announced || next_to_send(line));
}

// A message follows the changes that were made before it. One of those that has been changed again is listed later in
// the feed, so the message waits a little for the page to have everything.
static bool may_follow(const Stream *stream, const News *news) {
  if (stream_is_loading(stream) || stream_place(stream) < news->feed_place) return false;
  return stream_is_current(stream) || scheduler_now() > news->made_at + LATE_SECONDS;
}

void line_put(const Stream *stream, UserId user, Bytes *out, size_t budget) {
  Line *line = line_of(stream, user);
  if (!line) return;
  if (!line->is_announced) {
    bytes_put_byte(out, NEWS_LINE);
    bytes_put_varint(out, line->token);
    line->is_announced = true;
  }
  size_t start = out->length;
  for (const News *news; (news = next_to_send(line)) && out->length - start < budget && may_follow(stream, news);) {
    bytes_put_span(out, bytes_span(&news->bytes));
    line->sent++;
  }
}
