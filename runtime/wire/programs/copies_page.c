// One piece is on its way at a time. Pieces grow while the link takes them without a wait, and shrink when it does not.
#include "process/scheduler.h"
#include "wire/channel.h"
#include "wire/programs/copies.h"
#include "wire/programs/messages.h"
#include "wire/serials.h"
#include "wire/world/replica.h"
#include "world/trees.h"

enum { SMALLEST_PIECE = 4 << 10, LARGEST_PIECE = 256 << 10 };
#define TOLERATED_DELAY 0.05 // seconds that a piece may add to the round trip

typedef struct {
  Text *pack;
  PackPart part;
  Blob blob;
  uint64_t version;  // of the PackState's part, when the blob was made or announced
  bool is_due;       // the server may lack something of it, or must be told to go on sending it
  size_t offset;     // from which to send
  bool may_be_there; // the server may have it all, so the next piece is empty
} Copy;

static Array(Copy) copies;
static bool is_waiting;
static double sent_at, shortest_trip;
static size_t piece_size;

static Copy *copy_of(Text *pack, PackPart part) {
  array_each (copy, &copies)
    if (copy->pack == pack && copy->part == part) return copy;
  array_push(&copies, (Copy){.pack = text_retain(pack), .part = part});
  return &copies.items[copies.count - 1];
}

static Copy *read_head(Reader *in) {
  Text *pack = record_read_text(in);
  return copy_of(pack, reader_byte(in) % PACK_PART_COUNT);
}

void copies_rejoin(void) {
  is_waiting = false;
  shortest_trip = INFINITY;
  piece_size = SMALLEST_PIECE;
  array_each (copy, &copies) {
    copy->is_due = copy->may_be_there = copy->blob.stamp != 0;
    copy->offset = 0;
  }
}

static void restore(PackState *state, const Copy *copy) {
  Reader in = bytes_span(&copy->blob.bytes);
  if (copy->part == PART_MEMO) {
    pack_state_set_memo(state, copy->blob.total ? value_bytes((const char *)in.at, copy->blob.total).text : NULL);
    return;
  }
  Trees items = trees_read(in, serials_to_local);
  pack_state_set_clipboard(state, items.items, items.count);
  array_free(&items);
}

// What a tool has set in this page is newer than anything that the server has.
void copies_read_download(Reader *in) {
  Copy *copy = read_head(in);
  PackState *state = pack_state_of(replica_player, copy->pack);
  bool is_wanted = state->versions[copy->part] == 0;
  Blob unwanted = {0};
  blob_read_piece(is_wanted ? &copy->blob : &unwanted, SIZE_MAX, in);
  blob_free(&unwanted);
  if (!is_wanted) return;
  copy->is_due = false;
  if (!blob_is_whole(&copy->blob)) return;
  restore(state, copy);
  copy->version = state->versions[copy->part];
}

void copies_read_receipt(Reader *in) {
  Copy *copy = read_head(in);
  uint64_t stamp = reader_varint(in), length = reader_varint(in);
  double trip = scheduler_now() - sent_at;
  shortest_trip = fmin(shortest_trip, trip);
  bool was_full = length - copy->offset >= piece_size;
  if (trip > shortest_trip + TOLERATED_DELAY)
    piece_size -= piece_size > SMALLEST_PIECE ? piece_size / 2 : 0;
  else if (was_full && piece_size < LARGEST_PIECE)
    piece_size *= 2;
  is_waiting = false;
  if (stamp != copy->blob.stamp || length > copy->blob.total) return;
  copy->offset = (size_t)length;
  copy->is_due = length < copy->blob.total;
}

static void renew(Copy *copy, const PackState *state) {
  Blob blob = {0};
  if (copy->part == PART_CLIPBOARD)
    trees_put(&blob.bytes, state->clipboard.items, state->clipboard.count, serials_to_serial);
  if (copy->part == PART_MEMO && state->memo) bytes_put(&blob.bytes, state->memo->bytes, state->memo->length);
  if (blob.bytes.length > copies_limit(copy->part)) blob.bytes.length = 0;
  blob_seal(&blob);
  copy->version = state->versions[copy->part];
  if (blob.stamp == copy->blob.stamp && blob_is_whole(&copy->blob)) {
    blob_free(&blob);
    return;
  }
  blob_free(&copy->blob);
  *copy = (Copy){copy->pack, copy->part, blob, copy->version, .is_due = true};
}

// Returns whether any part has changed since its blob was made.
static bool find_changed(bool renews) {
  bool has_changed = false;
  array_each (state, pack_states_of(replica_player))
    for (PackPart part = 0; part < PACK_PART_COUNT; part++) {
      Copy *copy = copy_of(state->pack, part);
      if (copy->version == state->versions[part]) continue;
      has_changed = true;
      if (renews) renew(copy, state);
    }
  return has_changed;
}

// The one with the least left goes first, so that a Memo does not wait for a clipboard.
static Copy *next_due(void) {
  Copy *next = NULL;
  array_each (copy, &copies)
    if (copy->is_due && (!next || copy->blob.total - copy->offset < next->blob.total - next->offset)) next = copy;
  return next;
}

bool copies_have_changed(void) { return !is_waiting && find_changed(false); }
void copies_renew(void) { find_changed(true); }
bool copies_are_due(void) { return !is_waiting && next_due(); }

void copies_send(void) {
  Copy *copy = next_due();
  Bytes message = {0};
  is_waiting = blob_is_whole(&copy->blob);
  bytes_put_byte(&message, is_waiting ? UP_PART : UP_HAVE);
  bytes_put_string(&message, copy->pack->bytes);
  bytes_put_byte(&message, copy->part);
  if (is_waiting) {
    blob_put_piece(&copy->blob, copy->offset, copy->may_be_there ? 0 : piece_size, &message);
  } else {
    bytes_put_varint(&message, copy->blob.stamp);
    bytes_put_varint(&message, copy->blob.bytes.length);
    copy->is_due = false;
  }
  copy->may_be_there = false;
  sent_at = scheduler_now();
  channel_send(CHANNEL_PROGRAMS, &message, DELIVERY_IF_LINKED);
  bytes_free(&message);
}
