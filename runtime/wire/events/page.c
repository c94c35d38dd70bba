#include "play/character.h"
#include "play/gui/events.h"
#include "play/interact.h"
#include "process/clock.h"
#include "process/job.h"
#include "wire/events/deeds.h"
#include "wire/events/events.h"
#include "wire/events/listening.h"
#include "wire/events/remotes.h"
#include "wire/events/roster.h"
#include "wire/events/standing.h"
#include "wire/programs/programs.h"
#include "wire/serials.h"
#include "wire/world/divergence.h"
#include "wire/world/replica.h"

static Bytes message;

static void begin_message(AskKind kind) {
  message.length = 0;
  bytes_put_byte(&message, (uint8_t)kind);
}

// A late click would surprise the player, so one that was made while the link was down is not kept.
static void report_pointing(const Pointing *pointing) {
  begin_message(ASK_POINT);
  bytes_put_byte(&message, (uint8_t)pointing->kind);
  bytes_put_varint(&message, serials_to_serial(pointing->part));
  bytes_put(&message, &pointing->origin, sizeof pointing->origin);
  bytes_put(&message, &pointing->direction, sizeof pointing->direction);
  channel_send(CHANNEL_EVENTS, &message, DELIVERY_IF_LINKED);
}

static void report_prompt(Id prompt, bool down) {
  begin_message(ASK_PROMPT);
  bytes_put_varint(&message, serials_to_serial(prompt));
  bytes_put_byte(&message, down);
  channel_send(CHANNEL_EVENTS, &message, DELIVERY_IF_LINKED);
}

static void report_button(Id button, const GuiEvent *event) {
  begin_message(ASK_BUTTON);
  bytes_put_varint(&message, serials_to_serial(button));
  bytes_put_byte(&message, (uint8_t)event->id);
  bytes_put(&message, &event->x, sizeof event->x);
  bytes_put(&message, &event->y, sizeof event->y);
  bytes_put_byte(&message, (uint8_t)event->device);
  channel_send(CHANNEL_EVENTS, &message, DELIVERY_IF_LINKED);
}

void events_ask_download(void) {
  programs_send_selection();
  begin_message(ASK_DOWNLOAD);
  channel_send(CHANNEL_EVENTS, &message, DELIVERY_ONCE);
}

static void show_own_position(void) {
  const Instance *root = character_root(replica_player->instance);
  Vec3 position = replica_player->editor.position;
  if (root && replica_player->epoch && !glms_vec3_eqv(instance_solid(root)->frame.position, position))
    character_follow(replica_player, position, replica_player->yaw);
}

static void run_correction(Job *job) {
  job_free(job);
  show_own_position();
}

// The page's script moves the character, and so is told as it is of the server's teleports.
static void follow_teleport(const CFrame *frame) {
  replica_player->editor.position = frame->position;
  replica_player->yaw = cframe_to_angles(frame, ORDER_YXZ).y;
  player_mark(replica_player, DIRTY_PLACE);
}

// The server may send a pose of the root part from before the player's last moves. A job puts that right before any
// tool can read it.
static void observe_own_root(const Change *change) {
  if (change->kind != CHANGE_SET || change->field.property != PROP_CFRAME || !replica_player) return;
  if (!replica_player->character || instance_id(change->instance->parent) != replica_player->character) return;
  bool is_root = change->instance == character_root(replica_player->instance);
  if (is_root) divergence_end(change->instance, change->field, NIL);
  if (glms_vec3_eqv(change->after.frame.position, replica_player->editor.position)) return;
  if (is_root && actor->side && !instance_is_on(replica_player->instance, PROP_MOVES_CHECKED))
    follow_teleport(&change->after.frame);
  else
    list_append(jobs_ready.next, &job_new(NULL, run_correction)->queue);
}

static void start(void) {
  static const InteractReporter reporter = {report_pointing, report_prompt};
  interact_reporter = &reporter;
  gui_reporter = report_button;
  clock_serial_of = serials_to_serial;
  world_observe_for(observe_own_root, ROUTINE_POSE);
  standing_start_page();
  listening_start();
  roster_start();
  remotes_start_page();
}

static void open_link(void) {
  interact_leave(replica_player);
  listening_renew();
  deeds_open_link();
}

static void loaded(void) {
  standing_catch_up();
  roster_load();
  remotes_loaded();
}

static void read_place(Reader *in) {
  replica_player->epoch = (uint32_t)reader_varint(in);
  reader_copy(in, &replica_player->editor.position, sizeof(Vec3));
  reader_copy(in, &replica_player->yaw, sizeof(float));
  show_own_position();
}

static void read_time(Reader *in) {
  ClockReading reading;
  reader_copy(in, &reading, sizeof reading);
  clock_adopt(&reading);
}

static void read_section(Reader in) {
  while (!in.failed && !reader_is_empty(in)) {
    switch (reader_byte(&in)) {
    case NEWS_SETTINGS: standing_read_settings(&in); break;
    case NEWS_STANDING: standing_read(&in); break;
    case NEWS_PLACE: read_place(&in); break;
    case NEWS_TIME: read_time(&in); break;
    case NEWS_SIGNAL: listening_read(&in); break;
    case NEWS_LINE: remotes_read_line(&in); break;
    case NEWS_REMOTE: remotes_read(&in); break;
    case NEWS_HAND: deeds_read_news(&in); break;
    default: in.failed = true;
    }
  }
  listening_end_section();
}

static void flush(void) {
  standing_catch_up();
  roster_flush();
  listening_flush();
  remotes_flush();
}

const PageChannel events_page = {
    .start = start, .open = open_link, .loaded = loaded, .read = read_section, .flush = flush, .greet = remotes_greet};
