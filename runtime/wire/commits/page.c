#include "edit/undo.h"
#include "play/tool.h"
#include "process/scheduler.h"
#include "wire/channel.h"
#include "wire/commits/commits.h"
#include "wire/commits/request.h"
#include "wire/serials.h"
#include "wire/visit.h"
#include "wire/world/prediction.h"
#include "wire/world/replica.h"
#include "world/record.h"

static Lease leases[2];
static Id next_serial;
static CommitsKind step_kind; // of the undo or redo that is being applied
static uint64_t sent_number;  // of the commit that is being applied; 0 if it was refused

void commits_forget_leases(void) {
  leases[0] = leases[1] = (Lease){0};
  next_serial = 0;
}

static void read_news(Reader in) {
  for (int i = 0; i < 2; i++) {
    leases[i].first = reader_varint(&in);
    leases[i].end = reader_varint(&in);
  }
  if (reader_byte(&in)) editor_close(&replica_player->editor);
}

static Id first_free(Lease lease) { return next_serial > lease.first ? next_serial : lease.first; }
static Id room_in(Lease lease) { return lease.end > first_free(lease) ? lease.end - first_free(lease) : 0; }

static bool give_serials(const Plan *plan) {
  if (plan->created.count > room_in(leases[0]) + room_in(leases[1])) return false;
  array_each (created, &plan->created) {
    next_serial = first_free(leases[room_in(leases[0]) ? 0 : 1]);
    serials_pair(next_serial++, (*created)->id);
  }
  return true;
}

static void put_name(Bytes *out, const char *name) {
  Value value = value_string(name);
  record_put_value(out, &value);
}

static void put_head(Bytes *out, CommitsKind kind, const Plan *plan) {
  bytes_put_byte(out, (uint8_t)kind);
  Numbers supports = prediction_supports(plan);
  array_each (number, &supports) bytes_put_varint(out, *number);
  array_free(&supports);
  bytes_put_byte(out, 0);
}

static bool send_and_free(Bytes *message, Problem *problem) {
  if (message->length <= COMMIT_BYTES_LIMIT) sent_number = channel_send(CHANNEL_COMMITS, message, DELIVERY_EDIT);
  bytes_free(message);
  return sent_number || fail(problem, "Too much is waiting to be sent");
}

static bool send_commit(const Plan *plan, Problem *problem) {
  const Program *tool = process_current()->program;
  Id first_serial = next_serial;
  if (!give_serials(plan)) return fail(problem, "Too many new blocks are waiting to be sent");
  Bytes message = {0};
  uint64_t token = plan->request->step_token;
  put_head(&message, token ? COMMITS_JOINABLE : COMMITS_COMMIT, plan);
  if (token) bytes_put_varint(&message, token);
  put_name(&message, tool->origin->name->bytes);
  put_name(&message, tool->name);
  request_put(&message, plan);
  if (send_and_free(&message, problem)) return true;
  array_each (created, &plan->created) serials_forget((*created)->id);
  next_serial = first_serial;
  return false;
}

// The server works an undo out for itself.
static bool send_request(const Plan *plan, Problem *problem) {
  if (!plan->request->restores) return send_commit(plan, problem);
  Bytes message = {0};
  put_head(&message, step_kind, plan);
  return send_and_free(&message, problem);
}

static void begin_commit(void) {
  sent_number = 0;
  prediction_begin();
}

static void end_commit(void) { prediction_end(sent_number); }

static void start(void) {
  static const LadderRelay relay = {begin_commit, send_request, end_commit};
  ladder_relay(&relay);
}

// It rests on the last unanswered commit, so that it does not take back the one before if that is refused.
static void send_unseen_step(void) {
  Bytes message = {0};
  bytes_put_byte(&message, (uint8_t)step_kind);
  if (prediction_newest()) bytes_put_varint(&message, prediction_newest());
  bytes_put_byte(&message, 0);
  send_and_free(&message, &(Problem){0});
}

// A step that the page does not have, or cannot take, is left to the server, which knows who has changed what.
// So is one of several commits, as the page may have forgotten the first of them.
void commits_ask_undo(bool is_redo) {
  if (!player_has_tools(replica_player)) return;
  tools_cancel(replica_player);
  step_kind = is_redo ? COMMITS_REDO : COMMITS_UNDO;
  Refusal refusal;
  if (undo_next_is_joinable(&replica_player->editor, is_redo)) editor_close(&replica_player->editor);
  UndoResult result =
      (is_redo ? undo_step_forward : undo_step_back)(&replica_player->editor, scheduler_now(), &refusal);
  if (result == UNDO_REFUSED && refusal.code % 16 == RUNG_QUOTA) {
    player_refuse(replica_player, &refusal);
  } else if (result != UNDO_DONE) {
    editor_close(&replica_player->editor);
    send_unseen_step();
  }
}

const PageChannel commits_page = {.start = start, .read = read_news};
