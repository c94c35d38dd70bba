// The host as a page runs it: a replica, one player and that player's tools. It has no disk, and its script does all
// the waiting, so every call here returns at once. `Exports` in client/wire/runtime.ts lists them.
#include "page/page.h"
#include "api/objects.h"
#include "host/host.h"
#include "page/gui.h"
#include "page/stalls.h"
#include "page/view.h"
#include "play/drag.h"
#include "play/session.h"
#include "process/scheduler.h"
#include "wire/commits/commits.h"
#include "wire/downstream.h"
#include "wire/events/events.h"
#include "wire/inbound.h"
#include "wire/messages.h"
#include "wire/programs/programs.h"
#include "wire/serials.h"
#include "wire/world/replica.h"

Bytes page_buffer, page_news;

static double next_slot; // no tick starts before it

PAGE_IMPORT("send") double page_send(ChannelId channel, const uint8_t *bytes, size_t length, Delivery delivery);

PAGE_EXPORT("buffer_resize") uint8_t *page_resize_buffer(size_t length) {
  page_buffer.length = 0;
  return bytes_extend(&page_buffer, length);
}

PAGE_EXPORT("buffer_address") const uint8_t *page_buffer_address(void) { return page_buffer.data; }
PAGE_EXPORT("buffer_length") size_t page_buffer_length(void) { return page_buffer.length; }

static uint64_t send_message(ChannelId channel, const Bytes *message, Delivery delivery) {
  return (uint64_t)page_send(channel, message->data, message->length, delivery);
}

static void notify(Player *player, const Notice *notice) {
  (void)player;
  message_notice(&page_news, notice);
}

static bool load_no_world(bool *is_new, Problem *problem) {
  (void)problem;
  *is_new = false;
  return true;
}

static bool succeed(Problem *problem) {
  (void)problem;
  return true;
}

static void do_nothing(void) {}
static bool never(void) { return false; }

PAGE_EXPORT("open") void page_open(void) {
  static const HostOptions options = {.serving = true, .is_page = true};
  static const ProcessWatcher no_output = {0};
  static const HostPlatform platform = {
      load_no_world, succeed, {do_nothing, never, succeed, succeed}, api_file_types, &no_output};
  channel_send = send_message;
  host_open(&options, &platform, &(Problem){0});
  view_open();
  page_gui_open();
  downstream_start(notify);
}

PAGE_EXPORT("greet") void page_greet(void) {
  page_buffer.length = 0;
  downstream_greet(&page_buffer);
}

PAGE_EXPORT("receive") void page_receive(SectionKind kind, double now) {
  scheduler_set_now(now);
  downstream_read(kind, bytes_span(&page_buffer));
}

PAGE_EXPORT("answered") void page_answered(double number) { downstream_answer((uint64_t)number); }

PAGE_EXPORT("input") void page_input(double now) {
  Inbound inbound;
  if (!replica_player || !inbound_read(page_buffer.data, page_buffer.length, &inbound, &(Problem){0})) return;
  scheduler_set_now(now);
  InputKind kind = inbound.input.kind;
  if (inbound.kind == INBOUND_DOWNLOAD)
    events_ask_download();
  else if (inbound.kind == INBOUND_CONSOLE)
    programs_send_selection();
  else if (inbound.kind == INBOUND_PLAY && (kind == INPUT_UNDO || kind == INPUT_REDO))
    commits_ask_undo(kind == INPUT_REDO);
  else if (inbound.kind == INBOUND_PLAY)
    play_input(replica_player, &inbound.input);
}

static double next_tick(void) { return fmax(next_slot, host_next_work()); }

static void tick_if_due(double now) {
  if (now < next_tick()) return;
  next_slot = host_next_slot(next_slot, now);
  host_tick(now);
}

static void take_news(void) {
  unsigned dirty = replica_player ? player_take_dirty(replica_player) : 0;
  if (dirty & DIRTY_OVERLAY) view_overlay_changed();
  if (dirty)
    message_lists(&page_news, replica_player, dirty & (DIRTY_TOOLS | DIRTY_WINDOWS | DIRTY_SELECTION | DIRTY_PLACE));
  page_buffer.length = 0;
  bytes_put(&page_buffer, page_news.data, page_news.length);
  page_news.length = 0;
}

PAGE_EXPORT("run") double page_run(double now) {
  scheduler_set_now(now);
  stalls_begin();
  scheduler_settle();
  tick_if_due(now);
  stalls_end();
  double next_flush = downstream_flush();
  take_news();
  value_drop_temporaries();
  world_collect();
  return fmin(next_flush, next_tick());
}

PAGE_EXPORT("pointer_use") PointerUse page_pointer_use(void) {
  return replica_player ? drag_pointer_use(replica_player) : USE_LOOK;
}

PAGE_EXPORT("local_of") double page_local_of(double serial) { return (double)serials_to_local((Id)serial); }
PAGE_EXPORT("serial_of") double page_serial_of(double id) { return (double)serials_to_serial((Id)id); }
