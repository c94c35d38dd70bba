#include "pack/pack.h"
#include "play/dragging.h"
#include "play/payload.h"
#include "play/selection.h"
#include "play/window.h"
#include "process/scheduler.h"
#include "wire/programs/catalog.h"
#include "wire/programs/copies.h"
#include "wire/programs/messages.h"
#include "wire/programs/orders.h"
#include "wire/programs/programs.h"
#include "wire/programs/reports.h"
#include "wire/programs/saved.h"
#include "wire/programs/selection.h"
#include "wire/stream.h"
#include "wire/values.h"
#include "world/people.h"

// This bounds the answers that wait to be sent. A page waits for each, so it never comes near.
enum { UNSENT_LIMIT = 1 << 20 };
enum { DRAGS_PER_SECOND = 30, DRAG_BURST = 100 };

// The server's half for one page.
typedef struct {
  Link link;
  Stream *stream;
  Player *player;
  CatalogCursor catalog;
  bool is_fresh;    // the page has yet to be sent what was kept for it
  uint64_t ordered; // the last order that it has been sent
  bool owes_handled, owes_selection;
  Bytes answers;
  Downloads downloads;
  SavedAnswer saved;
  Reports reports;
  Allowance drags;
  Id pointed_at;
  Vec3 pointed_position;
} Page;

static Link pages = EMPTY_LIST(pages);

// A page that is about to be closed may have lost its player, whose address a new player may have. So the newest
// counts.
static Page *page_of(const Player *player) {
  Page *found = NULL;
  list_each (Page, page, &pages, link)
    if (page->player == player) found = page;
  return found;
}

static void on_selection_set(Player *player) {
  Page *page = page_of(player);
  if (page) page->owes_selection = true;
}

static void start(void) {
  orders_start();
  selection_on_set = on_selection_set;
  catalog_start();
}

static void stop(void) {
  selection_on_set = NULL;
  catalog_stop();
}

static void *open_page(Stream *stream, Player *player) {
  Page *page = must_alloc(sizeof *page);
  *page = (Page){.stream = stream, .player = player, .is_fresh = true, .owes_handled = true, .reports.player = player};
  list_append(&pages, &page->link);
  return page;
}

static void greeted(void *state, Reader in) {
  Page *page = state;
  page->is_fresh = !reader_byte(&in);
  page->ordered = reader_varint(&in);
  catalog_read_greeting(&page->catalog, &in);
}

static void close_page(void *state) {
  Page *page = state;
  list_remove(&page->link);
  reports_free(&page->reports);
  array_free(&page->catalog.images);
  array_free(&page->downloads);
  bytes_free(&page->answers);
  bytes_free(&page->saved.bytes);
  free(page);
}

const PageProcesses *programs_running(const Player *player) {
  static const PageProcesses none;
  return page_of(player) ? &page_of(player)->reports.running : &none;
}

Pointer programs_pointer(const Player *player) {
  const Page *page = page_of(player);
  return page ? (Pointer){.target = world_find(page->pointed_at), .position = page->pointed_position} : (Pointer){0};
}

void programs_order(Player *player, const Program *tool, bool running) {
  orders_give(player, tool, running);
  if (page_of(player)) reports_foresee(&page_of(player)->reports, tool, running);
}

static bool is_local_script_of(const Instance *instance, const Origin *origin) {
  return instance->class == CLASS_LOCAL_SCRIPT &&
         pack_origin_named(instance_property(instance, PROP_SCRIPT_PACK).text->bytes) == origin;
}

static bool could_run_for(const Player *player, const Origin *origin) {
  array_each (program, &CONTAINER_OF(origin, Pack, origin)->programs)
    if ((*program)->kind == PROGRAM_TOOL) return true;
  const Instance *holders[] = {player->instance, world_find(player->character), world_service(CLASS_REPLICATED_FIRST)};
  for (size_t i = 0; i < COUNT_OF(holders); i++)
    instance_each_within (item, holders[i])
      if (is_local_script_of(item, origin)) return true;
  return false;
}

static void read_send(const Page *page, Reader *in) {
  const Origin *origin = pack_origin_named(record_read_text(in)->bytes);
  Value arguments[1 + SEND_VALUES_LIMIT] = {value_instance(page->player->instance->id)};
  int count = 1 + values_read(in, arguments + 1, SEND_VALUES_LIMIT);
  if (!in->failed && origin && could_run_for(page->player, origin))
    tool_receive(page->player, origin, arguments, count);
}

static void read_selection(Page *page, Reader *in) {
  bool owed = page->owes_selection;
  Reader selection = reader_counted(in);
  in->failed = in->failed || !selection_read(page->player, selection);
  page->owes_selection = owed;
}

static void read_pointer(Page *page, Reader *in) {
  Value values[2];
  in->failed |= values_read(in, values, 2) != 2 || values[1].type != VALUE_VECTOR3 || !value_is_finite(&values[1]);
  if (in->failed) return;
  payload_measure(values, 1, page->player->instance);
  page->pointed_at = values[0].type == VALUE_INSTANCE ? values[0].id : 0;
  page->pointed_position = values[1].vector;
}

// A page that asks too often holds nothing.
static void read_dragged(Page *page, Reader *in) {
  Id ids[DRAGGED_LIMIT];
  uint64_t count = reader_varint(in);
  in->failed |= count > DRAGGED_LIMIT;
  for (size_t i = 0; i < count && !in->failed; i++) ids[i] = reader_varint(in);
  bool is_heard = !in->failed && allowance_take(&page->drags, scheduler_now(), 1, DRAGS_PER_SECOND, DRAG_BURST);
  dragging_hold(page->player, ids, is_heard ? count : 0);
}

static void read_message(Page *page, UpKind kind, Reader *in) {
  page->owes_handled |= kind == UP_SEND || kind == UP_OBEYED;
  switch (kind) {
  case UP_SEND: read_send(page, in); break;
  case UP_OBEYED: reports_read_obeyed(&page->reports, in); break;
  case UP_TOOLS: reports_read_tools(&page->reports, in); break;
  case UP_FAULT: reports_read_fault(&page->reports, in); break;
  case UP_KEPT_OFF: reports_read_kept_off(&page->reports, in); break;
  case UP_SELECTION: read_selection(page, in); break;
  case UP_POINTER: read_pointer(page, in); break;
  case UP_REMEMBERED: reports_read_remembered(&page->reports, in); break;
  case UP_PART: copies_read_upload(kept_for(page->player), in, &page->answers); break;
  case UP_HAVE: copies_resume(kept_for(page->player), &page->downloads, in); break;
  case UP_SAVED: saved_read_request(people_find(page->player->editor.id), &page->saved, in); break;
  case UP_DRAGGED: read_dragged(page, in); break;
  default: in->failed = true;
  }
}

// Only the cheap kinds may come more than once, so that no message keeps the server busy for long.
static bool read_page(void *state, Reader in, Problem *problem) {
  Page *page = state;
  bool has_come[UINT8_MAX + 1] = {0};
  for (int count = 1; !in.failed && !reader_is_empty(in); count++) {
    UpKind kind = reader_byte(&in);
    in.failed |= has_come[kind] || count > MESSAGES_LIMIT || page->answers.length > UNSENT_LIMIT;
    has_come[kind] = kind != UP_FAULT && kind != UP_KEPT_OFF && kind != UP_REMEMBERED;
    size_t mark = value_mark_temporaries();
    if (!in.failed) read_message(page, kind, &in);
    value_drop_temporaries_since(mark);
  }
  return !in.failed || fail(problem, "a report of its tools was malformed");
}

static void put_remembered(Field field, const Value *value, void *out) {
  if (field.kind != FIELD_ATTRIBUTE || !window_can_remember(field.name, value)) return;
  bytes_put_byte(out, DOWN_REMEMBERED);
  record_put_text(out, field.name);
  record_put_value(out, value);
}

static void put_selection(Page *page, Bytes *out) {
  bytes_put_byte(out, DOWN_SELECTION);
  selection_put(page->player, out);
  page->owes_selection = false;
}

static void put_kept(Page *page, Kept *kept, Bytes *out) {
  orders_put_for_fresh_page(page->player, out);
  instance_each_field(people_find(page->player->editor.id), put_remembered, out);
  put_selection(page, out);
  copies_offer(kept, &page->downloads, out);
  page->is_fresh = false;
}

// An order may name a tool of a new pack, so it waits for the catalog. A selection waits for its instances.
static void put_news(Page *page, Bytes *out, size_t budget) {
  Kept *kept = kept_for(page->player);
  bytes_put(out, page->answers.data, page->answers.length);
  bytes_free(&page->answers);
  if (page->owes_handled) {
    bytes_put_byte(out, DOWN_HANDLED);
    bytes_put_varint(out, stream_handled(page->stream));
    page->owes_handled = false;
  }
  if (page->owes_selection && stream_is_current(page->stream)) put_selection(page, out);
  saved_put_answer(&page->saved, out, budget);
  catalog_put(&page->catalog, out, budget);
  if (!catalog_is_sent(&page->catalog)) return;
  if (page->is_fresh) put_kept(page, kept, out);
  page->ordered = orders_put_after(page->player, page->ordered, out);
  if (!stream_is_loading(page->stream)) copies_put(kept, &page->downloads, out, budget);
}

static bool has_news(const void *state) {
  const Page *page = state;
  return page->answers.length || page->owes_handled || page->owes_selection || page->downloads.count ||
         page->saved.bytes.length || orders_come_after(page->player, page->ordered) || !catalog_is_sent(&page->catalog);
}

static void put(void *state, Bytes *out, size_t budget) {
  if (!has_news(state)) return;
  size_t start = section_begin_channel(out, CHANNEL_PROGRAMS);
  put_news(state, out, budget);
  section_end_or_drop(out, start);
}

// A page that has tools already can use them while a new pack is on its way.
static bool is_loading(const void *state) { return ((const Page *)state)->is_fresh; }

const ServerChannel programs_server = {.start = start,
                                       .stop = stop,
                                       .open = open_page,
                                       .greeted = greeted,
                                       .close = close_page,
                                       .read = read_page,
                                       .put = put,
                                       .has_news = has_news,
                                       .is_loading = is_loading};
