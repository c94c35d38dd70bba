#include "wire/events/deeds.h"
#include "play/controls/hotbar.h"
#include "wire/events/messages.h"
#include "wire/serials.h"
#include "wire/world/replica.h"

static uint64_t equips_sent;

bool deeds_read(DeedCounts *counts, Player *player, Reader *in) {
  uint8_t kind = reader_byte(in);
  Deed deed = {(DeedKind)kind, .tool = reader_varint(in)};
  reader_copy(in, &deed.target, sizeof deed.target);
  if (in->failed || !reader_is_empty(*in) || kind > DEED_DIE) return false;
  counts->equips_read += kind == DEED_EQUIP;
  counts->is_answered &= kind != DEED_EQUIP;
  hotbar_do(player, &deed);
  return true;
}

bool deeds_have_news(const DeedCounts *counts) { return !counts->is_answered; }

void deeds_put(DeedCounts *counts, const Player *player, Bytes *out) {
  if (!deeds_have_news(counts)) return;
  counts->is_answered = true;
  bytes_put_byte(out, NEWS_HAND);
  bytes_put_varint(out, counts->equips_read);
  bytes_put_varint(out, instance_id(hotbar_in_hand(player)));
}

// A late swing would surprise the player, so a deed that is done while the link is down is not kept.
static void report(const Deed *deed) {
  Bytes message = {0};
  equips_sent += deed->kind == DEED_EQUIP;
  bytes_put_byte(&message, ASK_DEED);
  bytes_put_byte(&message, (uint8_t)deed->kind);
  bytes_put_varint(&message, serials_to_serial(deed->tool));
  bytes_put(&message, &deed->target, sizeof deed->target);
  channel_send(CHANNEL_EVENTS, &message, DELIVERY_IF_LINKED);
  bytes_free(&message);
}

void deeds_open_link(void) {
  hotbar_reporter = report;
  equips_sent = 0;
}

// The server takes a Tool that a LocalScript made for an empty hand, so such a Tool stays.
void deeds_read_news(Reader *in) {
  uint64_t answered = reader_varint(in);
  Id tool = serials_to_local(reader_varint(in)), shown = instance_id(hotbar_in_hand(replica_player));
  if (!tool && shown && !serials_to_serial(shown)) tool = shown;
  if (!in->failed && answered == equips_sent) hotbar_end_prediction(replica_player, tool);
}
