#include "wire/stream.h"
#include "base/system.h"
#include "play/absence.h"
#include "process/scheduler.h"
#include "wire/messages.h"
#include "wire/opening.h"
#include "wire/world/encode.h"
#include "wire/world/feed.h"
#include "wire/world/snapshot.h"
#include "world/people.h"

enum {
  LOADING_MOTION_SHARE = 8, // Motion gets one part in so many of the budget while a snapshot is sent,
  MOTION_SHARE = 3,         // and at least one part in so many afterwards.
};

// A page can use up a lease with one request, and a world's serial numbers must last.
enum { LEASES_PER_SECOND = 2, LEASE_BURST = 8 };

#define SAVED_POSITION_STUDS 100 // The visit is saved again once its player has gone so far.

typedef enum {
  STAGE_NEW,
  STAGE_SNAPSHOT,    // the snapshot is being sent
  STAGE_CATCHING_UP, // the changes up to `loaded_at` are being sent
  STAGE_LOADED,
} Stage;

struct Stream {
  Link link;
  Player *player;
  UserId user;
  Visit visit;
  Allowance leases;
  bool is_resumed, has_replica;
  uint64_t unsaved_messages; // numbered ones, since the number was last saved
  Vec3 saved_position;
  Stage stage;
  FeedReader feed;
  Snapshot *snapshot;
  uint64_t loaded_at;
  size_t walked;
  void *states[CHANNEL_COUNT];
};

static const ServerChannel *const channels[CHANNEL_COUNT] = {
    [CHANNEL_COMMITS] = &commits_server,
    [CHANNEL_PROGRAMS] = &programs_server,
    [CHANNEL_EVENTS] = &events_server,
    [CHANNEL_MOTION] = &motion_server,
};

static Link streams = EMPTY_LIST(streams);
static uint64_t run; // tells this run's feed from that of any other

void streams_start(void) {
  run = system_random_token();
  feed_open();
  for (int id = 0; id < CHANNEL_COUNT; id++)
    if (channels[id]->start) channels[id]->start();
}

void streams_stop(void) {
  for (int id = CHANNEL_COUNT; id-- > 0;)
    if (channels[id]->stop) channels[id]->stop();
  feed_close();
}

static void save_number(Stream *stream) {
  Instance *person = stream->unsaved_messages ? people_find(stream->user) : NULL;
  if (person) visit_save_handled(person, &stream->visit);
  stream->unsaved_messages = 0;
}

static void save_visit(Stream *stream) {
  Instance *person = stream->user ? people_find(stream->user) : NULL;
  if (person) visit_save(person, &stream->visit);
  stream->unsaved_messages = 0;
  stream->saved_position = stream->visit.position;
}

// A stream may outlast its player by a tick.
static void save_news(Stream *stream) {
  const Player *player = player_find(stream->user);
  Visit *visit = &stream->visit;
  bool had_position = visit->has_position;
  if (player) visit->has_position = absence_has_place(player);
  if (player && visit->has_position) visit->position = player->editor.position;
  if (visit->has_position != had_position ||
      glms_vec3_distance(visit->position, stream->saved_position) > SAVED_POSITION_STUDS)
    save_visit(stream);
  else
    save_number(stream);
}

void streams_save(void) {
  list_each (Stream, stream, &streams, link) save_news(stream);
}

// The player's earlier stream may not have been closed yet. It saves its visit now, and never again.
static void supersede_streams_of(UserId user) {
  list_each (Stream, earlier, &streams, link) {
    if (earlier->user != user) continue;
    save_visit(earlier);
    earlier->user = 0;
  }
}

static void open_channel(Stream *stream, int id, Reader *greeting) {
  Reader part = reader_counted(greeting);
  if (channels[id]->open) stream->states[id] = channels[id]->open(stream, stream->player);
  if (channels[id]->greeted) channels[id]->greeted(stream->states[id], part);
}

Stream *stream_open(Player *player, Reader bytes) {
  Greeting greeting = greeting_read(&bytes);
  supersede_streams_of(player->editor.id);
  Stream *stream = must_alloc(sizeof *stream);
  stream->player = player;
  stream->user = player->editor.id;
  stream->visit = visit_begin(people_find(stream->user), greeting.visit);
  stream->is_resumed = stream->visit.token == greeting.visit;
  if (stream->visit.has_position && greeting.run != run && !absence_has_place(player))
    absence_return_to(player, stream->visit.position);
  stream->has_replica = stream->is_resumed && greeting.run == run && feed_reaches(greeting.place);
  feed_add_reader(&stream->feed, stream->has_replica ? greeting.place : feed_head());
  list_append(&streams, &stream->link);
  for (int id = 0; id < CHANNEL_COUNT; id++) open_channel(stream, id, &bytes);
  return stream;
}

void stream_close(Stream *stream) {
  if (!stream) return;
  for (int id = CHANNEL_COUNT; id-- > 0;)
    if (channels[id]->close) channels[id]->close(stream->states[id]);
  save_visit(stream);
  list_remove(&stream->link);
  feed_remove_reader(&stream->feed);
  snapshot_free(stream->snapshot);
  free(stream);
}

bool stream_is_resumed(const Stream *stream) { return stream->is_resumed; }
uint64_t stream_handled(const Stream *stream) { return stream->visit.handled; }

bool stream_admit(Stream *stream, uint64_t number) {
  if (number <= stream->visit.handled) return false;
  stream->visit.handled = number;
  stream->unsaved_messages++;
  return true;
}

void stream_skip_saving(Stream *stream) { stream->unsaved_messages -= stream->unsaved_messages > 0; }

static void renew_lease_if_due(Stream *stream) {
  if (!visit_needs_lease(&stream->visit)) return;
  if (!allowance_take(&stream->leases, scheduler_now(), 1, LEASES_PER_SECOND, LEASE_BURST)) return;
  visit_renew(&stream->visit);
  save_visit(stream);
}

bool stream_read(Stream *stream, ChannelId channel, Reader in, Problem *problem) {
  if ((unsigned)channel >= CHANNEL_COUNT || !channels[channel]->read)
    return fail(problem, "a message was for no known channel");
  feed_credit(&stream->feed);
  bool is_sound = channels[channel]->read(stream->states[channel], in, problem);
  feed_credit(NULL);
  renew_lease_if_due(stream);
  return is_sound;
}

uint64_t stream_visit(const Stream *stream) { return stream->visit.token; }
bool stream_use_serial(Stream *stream, Id serial) { return visit_use_serial(&stream->visit, serial); }
const Lease *stream_leases(const Stream *stream) { return stream->visit.leases; }

static void put_empty_section(Bytes *out, SectionKind kind) { section_end(out, section_begin(out, kind)); }

static void put_place(const Stream *stream, Bytes *out) {
  size_t start = section_begin(out, SECTION_PLACE);
  bytes_put_varint(out, stream->feed.place);
  bytes_put_varint(out, feed_head() - stream->feed.place);
  section_end(out, start);
}

static void begin_snapshot(Stream *stream, Bytes *out) {
  snapshot_free(stream->snapshot);
  stream->snapshot = snapshot_new(stream->player->editor.position);
  stream->stage = STAGE_SNAPSHOT;
  feed_skip(&stream->feed);
  put_empty_section(out, SECTION_LOADING);
  put_place(stream, out);
}

// The page makes its own player from the Person, so that comes first.
static void put_opening(Stream *stream, Bytes *out) {
  const Player *player = stream->player;
  encode_begin(out);
  encode_whole(instance_id(people_find(player->editor.id)));
  encode_end();
  size_t start = section_begin(out, SECTION_OPENING);
  opening_put(out, (Opening){stream->visit.token, run, (uint64_t)player->editor.id, player->editor.admin,
                             player->instance->id});
  section_end(out, start);
  stream->stage = STAGE_CATCHING_UP;
  stream->loaded_at = feed_head();
  if (!stream->has_replica) begin_snapshot(stream, out);
}

static void put_snapshot(Stream *stream, Bytes *out, size_t budget) {
  bool has_more = snapshot_put_next(stream->snapshot, out, budget);
  stream->walked = snapshot_progress(stream->snapshot);
  size_t total = world_instance_count();
  message_loading(out, stream->walked, total > stream->walked ? total : stream->walked + 1);
  if (has_more) return;
  snapshot_free(stream->snapshot);
  stream->snapshot = NULL;
  stream->stage = STAGE_CATCHING_UP;
  stream->loaded_at = feed_head();
}

static size_t left_of(size_t budget, size_t used) { return budget > used ? budget - used : 0; }

static void put_world(Stream *stream, Bytes *out, size_t budget) {
  size_t start = out->length;
  if (stream->stage == STAGE_NEW) put_opening(stream, out);
  if (!feed_reaches(stream->feed.place)) begin_snapshot(stream, out);
  uint64_t place = stream->feed.place;
  feed_put(&stream->feed, out, stream->stage == STAGE_SNAPSHOT ? budget / 2 : budget);
  if (stream->feed.place != place) put_place(stream, out);
  size_t left = left_of(budget, out->length - start);
  if (stream->stage == STAGE_SNAPSHOT && left > 0) put_snapshot(stream, out, left);
}

static void put_loaded_if_so(Stream *stream, Bytes *out) {
  if (stream->stage != STAGE_CATCHING_UP || stream->feed.place < stream->loaded_at) return;
  for (int id = 0; id < CHANNEL_COUNT; id++)
    if (channels[id]->is_loading && channels[id]->is_loading(stream->states[id])) return;
  stream->stage = STAGE_LOADED;
  put_empty_section(out, SECTION_LOADED);
  message_loading(out, stream->walked, stream->walked);
}

static bool channel_has_news(const Stream *stream, int id) {
  return channels[id]->has_news && channels[id]->has_news(stream->states[id]);
}

// The other channels are small, or rare. So that a busy world cannot starve them, they may go a little over the budget.
void stream_put(Stream *stream, Bytes *out, size_t budget) {
  size_t start = out->length, share = budget / (stream->stage == STAGE_LOADED ? MOTION_SHARE : LOADING_MOTION_SHARE);
  renew_lease_if_due(stream);
  encode_address(stream->player->instance);
  put_world(stream, out, channel_has_news(stream, CHANNEL_MOTION) ? budget - share : budget);
  encode_address(NULL);
  for (int id = 0; id < CHANNEL_COUNT; id++) {
    size_t left = left_of(budget, out->length - start);
    if (channels[id]->put) channels[id]->put(stream->states[id], out, left > share ? left : share);
  }
  put_loaded_if_so(stream, out);
}

bool stream_has_news(const Stream *stream) {
  for (int id = 0; id < CHANNEL_COUNT; id++)
    if (channel_has_news(stream, id)) return true;
  return !stream_is_current(stream) || visit_needs_lease(&stream->visit);
}

uint64_t stream_place(const Stream *stream) { return stream->feed.place; }
bool stream_is_loading(const Stream *stream) { return stream->stage != STAGE_LOADED; }
bool stream_is_current(const Stream *stream) {
  return stream->stage == STAGE_LOADED && stream->feed.place == feed_head();
}
