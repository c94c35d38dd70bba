#include "wire/downstream.h"
#include "play/session.h"
#include "process/scripts.h"
#include "wire/commits/commits.h"
#include "wire/opening.h"
#include "wire/serials.h"
#include "wire/world/divergence.h"
#include "wire/world/prediction.h"
#include "wire/world/replica.h"
#include "world/people.h"

uint64_t (*channel_send)(ChannelId channel, const Bytes *message, Delivery delivery);

static const PageChannel *const channels[CHANNEL_COUNT] = {
    [CHANNEL_COMMITS] = &commits_page,
    [CHANNEL_PROGRAMS] = &programs_page,
    [CHANNEL_EVENTS] = &events_page,
    [CHANNEL_MOTION] = &motion_page,
};

static NoticeHandler notify_player;
static Opening opening;
static uint64_t place, answered;
static uint64_t awaited_place; // what has come in part is whole once `place` is here; 0 if nothing is awaited
static bool is_whole;          // no snapshot is under way, or was cut short
static bool has_caught_up;     // since the last opening

void downstream_start(NoticeHandler notify) {
  notify_player = notify;
  world_skip_ids_below(FIRST_LOCAL_ID);
  divergence_start();
  for (int id = 0; id < CHANNEL_COUNT; id++)
    if (channels[id]->start) channels[id]->start();
}

void downstream_greet(Bytes *out) {
  greeting_put(out, (Greeting){opening.visit, is_whole ? opening.run : 0, place});
  has_caught_up = false;
  Bytes part = {0};
  for (int id = 0; id < CHANNEL_COUNT; id++, part.length = 0) {
    if (channels[id]->greet) channels[id]->greet(&part);
    bytes_put_counted(out, bytes_span(&part));
  }
  bytes_free(&part);
}

// A LocalScript must not start before the rest of its GUI or Tool has come.
static void hold_scripts_while_behind(void) { scripts_hold(HOLD_FOR_WORLD, !has_caught_up || awaited_place); }

static void read_place(Reader in) {
  place = reader_varint(&in);
  if (!awaited_place) awaited_place = place + reader_varint(&in);
  if (place >= awaited_place) awaited_place = 0;
}

static void open_stream(Opening next) {
  Instance *person = people_find((UserId)next.user);
  if (!person) return;
  // To the server a new Player has joined, so the LocalScripts start again from what it has.
  if (replica_player && (next.run != opening.run || next.player != opening.player))
    scripts_forget_player(&replica_player->editor);
  awaited_place = 0;
  if (next.visit != opening.visit) {
    serials_forget_all();
    commits_forget_leases();
  }
  if (next.run != opening.run) replica_begin_run();
  opening = next;
  has_caught_up = false;
  if (!replica_player) replica_player = player_join(person, opening.is_admin, notify_player, NULL);
  replica_player->editor.id = people_id(person); // A restored world may know the player by another number.
  serials_pair(opening.player, replica_player->instance->id);
  for (int id = 0; id < CHANNEL_COUNT; id++)
    if (channels[id]->open) channels[id]->open();
}

static void begin_snapshot(void) {
  is_whole = has_caught_up = false;
  replica_begin_snapshot();
}

// An answer waits until the replica has the effects of what was answered. Otherwise an accepted commit would be taken
// back for a moment.
static void apply_answers(void) {
  if (has_caught_up) prediction_settle(answered);
}

static void finish_loading(void) {
  replica_end_snapshot();
  is_whole = has_caught_up = true;
  apply_answers();
  for (int id = 0; id < CHANNEL_COUNT; id++)
    if (channels[id]->loaded) channels[id]->loaded();
}

static void read_channel(unsigned id, Reader in) {
  if (replica_player && id < CHANNEL_COUNT && channels[id]->read) channels[id]->read(in);
}

void downstream_read(SectionKind kind, Reader in) {
  switch (kind) {
  case SECTION_OPENING: open_stream(opening_read(in)); break;
  case SECTION_CHANGES: replica_apply(in); break;
  case SECTION_PLACE: read_place(in); break;
  case SECTION_LOADING: begin_snapshot(); break;
  case SECTION_LOADED:
    if (replica_player) finish_loading();
    break;
  default: read_channel((unsigned)kind - SECTION_CHANNEL, in);
  }
  hold_scripts_while_behind();
}

void downstream_answer(uint64_t number) {
  if (number > answered) answered = number;
  apply_answers();
}

uint64_t downstream_answered(void) { return answered; }

// Events come before programs, since they may run tools, and so give the programs' channel more to report.
double downstream_flush(void) {
  double next = INFINITY;
  for (int id = CHANNEL_COUNT; replica_player && id-- > 0;) {
    if (channels[id]->flush) channels[id]->flush();
    if (channels[id]->next_flush) next = fmin(next, channels[id]->next_flush());
  }
  return next;
}
