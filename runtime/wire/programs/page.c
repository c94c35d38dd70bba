#include "api/objects.h"
#include "play/dragging.h"
#include "process/scheduler.h"
#include "process/scripts.h"
#include "wire/channel.h"
#include "wire/programs/catalog.h"
#include "wire/programs/copies.h"
#include "wire/programs/image.h"
#include "wire/programs/messages.h"
#include "wire/programs/orders.h"
#include "wire/programs/programs.h"
#include "wire/programs/reports.h"
#include "wire/programs/saved.h"
#include "wire/programs/selection.h"
#include "wire/serials.h"
#include "wire/values.h"
#include "wire/world/replica.h"
#include "world/people.h"

enum { REPORTS_PER_SECOND = 2, REPORT_BURST = 20 };

static bool has_started; // the first catalog has been applied
static Bytes given_selection;
static bool was_given_selection;
static bool owes_dragged; // the server has forgotten it

typedef struct {
  uint64_t number;
  double cost;
} Sent;

static Array(Sent) unhandled_sends;
static Allowance reports; // new copies count as a report too

// The server allows for as many messages on their way as this does, so it drops none of them.
static bool send_to_services(const Origin *origin, const Value *values, int count, double cost) {
  double unhandled = cost;
  array_each (sent, &unhandled_sends) unhandled += sent->cost;
  if (unhandled > tool_send_burst()) return false;
  Bytes message = {0};
  bytes_put_byte(&message, UP_SEND);
  bytes_put_string(&message, origin->operators ? "" : origin->name->bytes);
  values_put(&message, values, count);
  uint64_t number = channel_send(CHANNEL_PROGRAMS, &message, DELIVERY_ONCE);
  bytes_free(&message);
  if (number) array_push(&unhandled_sends, (Sent){number, cost});
  return number != 0;
}

static void start(void) {
  reports_start();
  tool_send_away = send_to_services;
  saved_ask_away = saved_ask_server;
  api_model_reader = image_read_model;
  scripts_hold(HOLD_FOR_PACKS, true);
}

static void greet(Bytes *out) {
  bytes_put_byte(out, has_started);
  bytes_put_varint(out, orders_last_obeyed());
  catalog_put_greeting(out);
}

static void read_remembered(Reader *in) {
  Text *name = record_read_text(in);
  Value value = record_read_value(in);
  Instance *person = people_find(replica_player->editor.id);
  if (person && !in->failed) world_set(person, field_named(FIELD_ATTRIBUTE, name), value);
}

static void read_handled(Reader *in) {
  uint64_t handled = reader_varint(in);
  array_keep(sent, &unhandled_sends, sent->number > handled);
  reports_note_handled(handled);
}

static void read_selection(Reader *in) {
  given_selection.length = 0;
  bytes_put_span(&given_selection, reader_counted(in));
  was_given_selection = true;
}

static void read_section(Reader in) {
  while (!in.failed && !reader_is_empty(in)) {
    switch ((DownKind)reader_byte(&in)) {
    case DOWN_IMAGE: catalog_read_piece(&in); break;
    case DOWN_CATALOG: catalog_read(&in); break;
    case DOWN_ORDER: orders_read(&in); break;
    case DOWN_SELECTION: read_selection(&in); break;
    case DOWN_REMEMBERED: read_remembered(&in); break;
    case DOWN_PART: copies_read_download(&in); break;
    case DOWN_HAVE: copies_read_receipt(&in); break;
    case DOWN_SAVED: saved_read_answer(&in); break;
    case DOWN_HANDLED: read_handled(&in); break;
    }
  }
}

static void rejoin(void) {
  orders_forget();
  copies_rejoin();
  saved_rejoin();
  reports_rejoin();
  owes_dragged = dragging_of(replica_player)->wanted.count;
}

// Returns whether there was anything to do.
static bool catch_up(void) {
  if (!replica_is_loaded()) return false;
  bool has_packs = catalog_apply();
  has_started |= has_packs;
  if (has_packs) player_mark(replica_player, DIRTY_TOOLS);
  bool had_orders = orders_obey(), has_work = has_packs || had_orders || was_given_selection;
  if (has_packs || had_orders) reports_list_tools();
  if (was_given_selection) selection_read(replica_player, bytes_span(&given_selection));
  was_given_selection = false;
  return has_work;
}

static void loaded(void) { catch_up(); }

void programs_send_selection(void) {
  if (!has_started) return;
  Pointer pointer = pointer_cast(replica_player, NULL);
  Value values[] = {value_instance(instance_id(pointer.target)), value_vector(pointer.position)};
  Bytes message = {0};
  reports_put_selection(&message);
  if (value_is_finite(&values[1])) {
    bytes_put_byte(&message, UP_POINTER);
    values_put(&message, values, COUNT_OF(values));
  }
  channel_send(CHANNEL_PROGRAMS, &message, DELIVERY_ONCE);
  bytes_free(&message);
}

static double next_allowed(void) {
  double excess = allowance_drain(&reports, scheduler_now(), REPORTS_PER_SECOND) + 1 - REPORT_BURST;
  return scheduler_now() + fmax(0, excess / REPORTS_PER_SECOND);
}

static double next_report(void) { return fmax(reports_next_due(), next_allowed()); }

static void send_dragged(void) {
  const Dragging *dragging = dragging_of(replica_player);
  Bytes message = {0};
  bytes_put_byte(&message, UP_DRAGGED);
  bytes_put_varint(&message, dragging->wanted.count);
  array_each (id, &dragging->wanted) bytes_put_varint(&message, serials_to_serial(*id));
  owes_dragged = !channel_send(CHANNEL_PROGRAMS, &message, DELIVERY_ONCE);
  bytes_free(&message);
}

// Nothing else is sent during a drag. But a tool that has been stopped is reported at once, as its drag is over.
static bool may_send(void) {
  return has_started && (reports_have_fatal_fault() || !tools_are_dragging(replica_player));
}

static double next_flush(void) {
  if (!may_send()) return INFINITY;
  return fmin(next_report(), copies_are_due() ? scheduler_now() : copies_have_changed() ? next_allowed() : INFINITY);
}

static void flush(void) {
  if (catch_up()) scheduler_settle();
  if (saved_send()) scheduler_settle();
  if (has_started && (dragging_update(replica_player) || owes_dragged)) send_dragged();
  if (!may_send()) return;
  bool has_report = next_report() <= scheduler_now();
  bool renews_copies = next_allowed() <= scheduler_now() && copies_have_changed();
  if (has_report || renews_copies) reports.used++;
  if (has_report) reports_send();
  if (renews_copies) copies_renew();
  if (copies_are_due()) copies_send();
}

const PageChannel programs_page = {.start = start,
                                   .greet = greet,
                                   .open = rejoin,
                                   .loaded = loaded,
                                   .read = read_section,
                                   .flush = flush,
                                   .next_flush = next_flush};
