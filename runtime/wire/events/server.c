#include "play/gui/events.h"
#include "play/interact.h"
#include "process/clock.h"
#include "process/scheduler.h"
#include "wire/events/deeds.h"
#include "wire/events/events.h"
#include "wire/events/relay.h"
#include "wire/events/remotes.h"
#include "wire/events/standing.h"
#include "wire/stream.h"

// A page's clock drifts, so a reading goes along with other news this often, in seconds.
#define READING_INTERVAL 30.0
#define WARNING_INTERVAL 10.0

void (*events_download)(Player *player);

typedef struct {
  Stream *stream;
  Player *player;
  UserId user;
  Standing *standing;
  Relay *relay;
  DeedCounts deeds;
  // These say what the page was last told.
  uint32_t epoch;
  ClockReading reading;
  double next_warning;
} Page;

static void start(void) {
  standings_start();
  relays_start();
  lines_start();
}

static void stop(void) {
  lines_stop();
  relays_stop();
  standings_stop();
}

static void *open_page(Stream *stream, Player *player) {
  Page *page = must_alloc(sizeof *page);
  *page = (Page){stream, player, player->editor.id, standing_open(player), relay_open(), .reading.units = -1};
  return page;
}

static void greeted(void *state, Reader in) {
  const Page *page = state;
  line_open(page->stream, page->player, in);
}

static void close_page(void *state) {
  Page *page = state;
  line_close(page->stream, page->user);
  relay_close(page->relay);
  standing_close(page->standing);
  free(page);
}

static bool is_whole(const Reader *in) { return !in->failed && reader_is_empty(*in); }

static bool read_pointing(Player *player, Reader *in) {
  uint8_t kind = reader_byte(in);
  Pointing pointing = {(PointingKind)kind, .part = reader_varint(in)};
  reader_copy(in, &pointing.origin, sizeof pointing.origin);
  reader_copy(in, &pointing.direction, sizeof pointing.direction);
  if (!is_whole(in) || kind > POINTING_RIGHT_CLICK) return false;
  interact_point(player, &pointing);
  return true;
}

static bool read_prompt(Player *player, Reader *in) {
  Id prompt = reader_varint(in);
  bool down = reader_byte(in);
  if (!is_whole(in)) return false;
  interact_prompt(player, prompt, down);
  return true;
}

static bool read_button(Player *player, Reader *in) {
  Id button = reader_varint(in);
  GuiEvent event = {.id = (EventId)reader_byte(in)};
  reader_copy(in, &event.x, sizeof event.x);
  reader_copy(in, &event.y, sizeof event.y);
  event.device = reader_byte(in);
  if (!is_whole(in)) return false;
  gui_receive(player, button, &event);
  return true;
}

static bool read_download(Player *player, const Reader *in) {
  if (!is_whole(in)) return false;
  if (events_download) events_download(player);
  return true;
}

static bool read_message(void *state, Reader in, Problem *problem) {
  Page *page = state;
  problem_set(problem, "it sent a malformed event");
  size_t mark = value_mark_temporaries();
  bool is_sound = false;
  switch (reader_byte(&in)) {
  case ASK_LISTEN: is_sound = !in.failed && relay_read(page->relay, &in, problem); break;
  case ASK_POINT: is_sound = read_pointing(page->player, &in); break;
  case ASK_PROMPT: is_sound = read_prompt(page->player, &in); break;
  case ASK_BUTTON: is_sound = read_button(page->player, &in); break;
  case ASK_DOWNLOAD: is_sound = read_download(page->player, &in); break;
  case ASK_REMOTE: is_sound = line_read_message(page->stream, page->player, &in, problem); break;
  case ASK_HEARD: is_sound = line_read_heard(page->stream, page->user, &in); break;
  case ASK_DEED: is_sound = deeds_read(&page->deeds, page->player, &in); break;
  default: break;
  }
  value_drop_temporaries_since(mark);
  return is_sound;
}

static void put_place(Page *page, Bytes *out) {
  const Player *player = page->player;
  page->epoch = player->epoch;
  bytes_put_byte(out, NEWS_PLACE);
  bytes_put_varint(out, player->epoch);
  bytes_put(out, &player->editor.position, sizeof player->editor.position);
  bytes_put(out, &player->yaw, sizeof player->yaw);
}

// While time follows the real clock, the page and the server may round to different units.
static bool has_wrong_time(const Page *page) {
  ClockReading now = clock_read();
  int64_t error = clock_project(&page->reading, now.seconds - page->reading.seconds) - now.units;
  return now.unit_seconds != page->reading.unit_seconds || llabs(error) > (now.unit_seconds > 0);
}

static void put_time(Page *page, Bytes *out) {
  page->reading = clock_read();
  bytes_put_byte(out, NEWS_TIME);
  bytes_put(out, &page->reading, sizeof page->reading);
}

static void warn_of_overflow(Page *page) {
  if (!relay_take_overflow(page->relay) || scheduler_now() < page->next_warning) return;
  page->next_warning = scheduler_now() + WARNING_INTERVAL;
  player_say(page->player, "Your tools have missed some events, which came faster than your link carries them.");
}

// Signals come with the time, so that a timer's handler never finds the clock short of it.
static void put(void *state, Bytes *out, size_t budget) {
  Page *page = state;
  bool is_reading_due = out->length > 0 && scheduler_now() > page->reading.seconds + READING_INTERVAL;
  size_t start = section_begin_channel(out, CHANNEL_EVENTS);
  standing_put(page->standing, page->player, out);
  if (page->epoch != page->player->epoch) put_place(page, out);
  deeds_put(&page->deeds, page->player, out);
  size_t signals = out->length;
  relay_put(page->relay, out, budget, stream_is_current(page->stream));
  line_put(page->stream, page->user, out, budget);
  if (out->length > signals || is_reading_due || has_wrong_time(page)) put_time(page, out);
  section_end_or_drop(out, start);
  warn_of_overflow(page);
}

static bool has_news(const void *state) {
  const Page *page = state;
  return relay_has_news(page->relay) || deeds_have_news(&page->deeds) || page->epoch != page->player->epoch ||
         has_wrong_time(page) || standing_has_news(page->standing, page->player) ||
         line_has_news(page->stream, page->user);
}

const ServerChannel events_server = {.start = start,
                                     .stop = stop,
                                     .open = open_page,
                                     .greeted = greeted,
                                     .close = close_page,
                                     .read = read_message,
                                     .put = put,
                                     .has_news = has_news};
