#include "server/outbound.h"
#include "play/session.h"
#include "server/clock.h"
#include "server/limits.h"
#include "wire/messages.h"

enum { SERVER_LISTS = DIRTY_WINDOWS | DIRTY_PLAYERS | DIRTY_VISITS | DIRTY_PLACE, KEPT_CAPACITY = 1 << 20 };

static Bytes message, piece;

static double ladder_setting(const char *name) { return *setting_named(ladder_settings, name)->value; }

void outbound_open(Outbound *outbound, Player *player, Reader greeting, uint64_t place) {
  outbound->stream = stream_open(player, greeting);
  outbound->pacer = pacer_new(clock_now());
  mailbox_open(&outbound->mailbox, player->editor.id, place);
  message_welcome(&outbound->news, player,
                  (Welcome){megabytes(limits.upload_mb), stream_handled(outbound->stream),
                            stream_is_resumed(outbound->stream), ladder_setting("commits_per_second"),
                            ladder_setting("commit_burst")});
}

void outbound_close(Outbound *outbound, UserId user) {
  stream_close(outbound->stream);
  outbound->stream = NULL;
  mailbox_close(&outbound->mailbox, user, clock_now());
  receipt_free(&outbound->receipt);
  pacer_free(&outbound->pacer);
  bytes_free(&outbound->news);
}

static size_t room(const Outbound *outbound, const WebSocket *socket) {
  return websocket_backlog(socket) > 0 ? 0 : pacer_room(&outbound->pacer);
}

// While the link is overloaded, lists wait. The page is later sent only the last state of each.
static unsigned sendable_lists(const Outbound *outbound) {
  return outbound->dirty & (pacer_is_overloaded(&outbound->pacer) ? DIRTY_PLACE : SERVER_LISTS);
}

bool outbound_is_ready(const Outbound *outbound, const WebSocket *socket) {
  if (sendable_lists(outbound) || pacer_wants_mark(&outbound->pacer, 0, clock_now())) return true;
  return room(outbound, socket) > 0 && stream_has_news(outbound->stream);
}

static void begin_message(Outbound *outbound) {
  if (message.capacity > KEPT_CAPACITY) bytes_free(&message);
  message.length = 0;
  bytes_put(&message, outbound->news.data, outbound->news.length);
  bytes_free(&outbound->news);
}

// A browser hears nothing of a message until it has all of it, so on a slow link a long one would pass for silence. The
// page acknowledges every piece but the empty one, which ends the message.
static void send_in_pieces(Outbound *outbound, WebSocket *socket, uint64_t place_before) {
  size_t most = pacer_piece_size(&outbound->pacer);
  for (size_t at = 0, length = 1; length > 0; at += length) {
    length = message.length - at < most ? message.length - at : most;
    piece.length = 0;
    size_t start = section_begin(&piece, SECTION_PIECE);
    bytes_put(&piece, message.data + at, length);
    section_end(&piece, start);
    websocket_send(socket, &piece);
    pacer_count(&outbound->pacer, piece.length);
    if (length > 0) pacer_mark(&outbound->pacer, place_before, clock_now());
  }
}

static void finish_message(Outbound *outbound, WebSocket *socket, uint64_t place_before) {
  Pacer *pacer = &outbound->pacer;
  double now = clock_now();
  uint64_t place = mailbox_place(&outbound->mailbox);
  bool is_long = message.length > pacer_piece_size(pacer);
  bool asks = !is_long && pacer_wants_mark(pacer, message.length, now);
  receipt_put(&outbound->receipt, &message, stream_handled(outbound->stream), place, asks);
  if (is_long) {
    send_in_pieces(outbound, socket, place_before);
  } else if (message.length > 0) {
    websocket_send(socket, &message);
    pacer_count(pacer, message.length);
    if (asks) pacer_mark(pacer, place, now);
  }
}

static void put_lists(Outbound *outbound, Player *player) {
  outbound->dirty |= player_take_dirty(player) & SERVER_LISTS;
  unsigned lists = sendable_lists(outbound);
  outbound->dirty &= ~lists;
  if (lists & DIRTY_PLAYERS) outbound->listed = 0;
  if (lists & (DIRTY_PLAYERS | DIRTY_VISITS)) outbound->listed = message_players(&message, player, outbound->listed);
  message_lists(&message, player, lists);
}

void outbound_send(Outbound *outbound, Player *player, WebSocket *socket, size_t most) {
  uint64_t place_before = mailbox_place(&outbound->mailbox);
  begin_message(outbound);
  mailbox_put(&outbound->mailbox, &message);
  put_lists(outbound, player);
  outbound->pacer.is_loading = stream_is_loading(outbound->stream);
  size_t budget = room(outbound, socket) < most ? room(outbound, socket) : most;
  stream_put(outbound->stream, &message, budget > message.length ? budget - message.length : 0);
  finish_message(outbound, socket, place_before);
}

void outbound_send_last(Outbound *outbound, WebSocket *socket) {
  message.length = 0;
  mailbox_put(&outbound->mailbox, &message);
  bytes_put(&message, outbound->news.data, outbound->news.length);
  bytes_free(&outbound->news);
  websocket_send(socket, &message);
}

bool outbound_acknowledge(Outbound *outbound, double now) {
  uint64_t place;
  if (!outbound->stream || !pacer_acknowledge(&outbound->pacer, &place, now)) return false;
  mailbox_forget(&outbound->mailbox, place);
  return true;
}

void outbounds_free(void) {
  mailboxes_free();
  bytes_free(&message);
  bytes_free(&piece);
}
