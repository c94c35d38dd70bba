#include "api/instances/calls.h"
#include "api/remotes/remotes.h"
#include "base/log.h"
#include "base/map.h"
#include "play/payload.h"
#include "process/firing.h"
#include "process/job.h"
#include "process/scheduler.h"
#include "process/signal.h"

// These are for one player and one direction.
enum {
  WAITING_PER_REMOTE = 256, // events that have no handler yet
  HELD_COST_LIMIT = 8192,   // of all those events; and again of the calls that have not been answered
  LEAST_CALL_COST = 16,
};

bool (*remote_send_away)(const RemoteMessage *message);

typedef struct {
  Id remote;
  Value arguments;
  double cost;
} Waiting;

// What passes in one direction between the server and one player.
typedef struct {
  Allowance sent, complaints;
  Array(uint64_t) awaiting; // tickets
  Array(Waiting) waiting;   // oldest first
  double waiting_cost, calls_cost;
} Lane;

typedef struct {
  Id instance;
  UserId user;
  Lane lanes[2]; // by Direction
} Peer;

typedef struct {
  Call call;
  RemoteMessage answer;
  Id peer;
  double cost;
} RemoteCall;

static Array(Peer *) peers; // the players who have used a remote
static Map peers_by_instance;
static Allowance sent_to_all;
static bool is_observing, is_release_queued;

static Direction opposite(Direction direction) { return direction == TO_SERVER ? TO_CLIENT : TO_SERVER; }

static Peer *find_peer(Id instance) { return map_get(&peers_by_instance, instance); }

static void fail_awaiting(Lane *lane, const char *why) {
  const Table *outcome = call_failure(why).table;
  array_each (ticket, &lane->awaiting) scheduler_wake(*ticket, outcome->items, (int)outcome->length);
  array_free(&lane->awaiting);
}

static void answer_call(Call *call, Value outcome);

static bool waits_for_callback(const Call *call, const void *peer) {
  return call->finish == answer_call && !call->has_begun &&
         ((const RemoteCall *)call)->peer == ((const Peer *)peer)->instance;
}

static void free_peer(Peer *peer) {
  calls_fail_where(waits_for_callback, peer, "the player has left");
  for (Lane *lane = peer->lanes; lane < peer->lanes + COUNT_OF(peer->lanes); lane++) {
    fail_awaiting(lane, "the player has left");
    array_each (waiting, &lane->waiting) value_release(waiting->arguments);
    array_free(&lane->waiting);
  }
  array_remove_value(&peers, peer);
  map_remove(&peers_by_instance, peer->instance);
  free(peer);
}

static void observe(const Change *change) {
  bool is_leaving = change->kind == CHANGE_DESTROY && change->instance->class == CLASS_PLAYER;
  Peer *peer = is_leaving ? find_peer(change->instance->id) : NULL;
  if (peer) free_peer(peer);
}

static Peer *peer_of(const Instance *player) {
  Peer *peer = find_peer(player->id);
  if (peer) return peer;
  if (!is_observing) world_observe_for(observe, ROUTINE_NONE);
  is_observing = true;
  peer = must_alloc(sizeof *peer);
  *peer = (Peer){player->id, .user = instance_property(player, PROP_USER_ID).integer};
  array_push(&peers, peer);
  map_put(&peers_by_instance, player->id, peer);
  return peer;
}

void remotes_close(void) {
  while (peers.count) free_peer(peers.items[0]);
  array_free(&peers);
  map_free(&peers_by_instance);
  if (is_observing) world_unobserve(observe);
  is_observing = is_release_queued = false;
  sent_to_all = (Allowance){0};
}

int remote_size_limit(const RemoteMessage *message) {
  return message->kind == REMOTE_UNRELIABLE ? 4 << 10 : message->direction == TO_SERVER ? 1 << 20 : 4 << 20;
}

double remote_cost(const RemoteMessage *message) {
  const Player *player = message->player ? player_find(message->player) : NULL;
  Table *values = message->values.table;
  Payload size = payload_measure(values->items, (int)values->length, player ? player->instance : NULL);
  return payload_fits(size, remote_size_limit(message)) ? 1 + floor(size.bytes / 1024) : INFINITY;
}

bool remote_may_send(const Instance *player, Direction direction, double cost) {
  double rate = direction == TO_SERVER ? TO_SERVER_RATE : TO_CLIENT_RATE;
  Allowance *sent = player ? &peer_of(player)->lanes[direction].sent : &sent_to_all;
  return allowance_take(sent, scheduler_now(), cost, rate, rate * REMOTE_BURST_SECONDS);
}

bool remote_send(const RemoteMessage *message) {
  if (remote_send_away) return remote_send_away(message);
  remote_receive(message);
  return true;
}

void remote_await_answer(const Instance *player, Direction direction, uint64_t ticket) {
  Lane *lane = &peer_of(player)->lanes[direction];
  if (lane->awaiting.count == lane->awaiting.capacity) array_keep(each, &lane->awaiting, job_parked(*each));
  array_push(&lane->awaiting, ticket);
}

void remote_fail_awaiting(const Instance *player, Direction direction, const char *why) {
  Peer *peer = find_peer(player->id);
  if (peer) fail_awaiting(&peer->lanes[direction], why);
}

// A player can answer only what that player was asked.
static void take_answer(Lane *lane, const RemoteMessage *answer) {
  size_t count = lane->awaiting.count;
  const Table *outcome = answer->values.table;
  if (outcome->length == 0) return;
  array_remove_value(&lane->awaiting, answer->ticket);
  if (lane->awaiting.count < count) scheduler_wake(answer->ticket, outcome->items, (int)outcome->length);
}

static void send_answer(RemoteMessage answer, Value outcome) {
  answer.values = outcome;
  if (isinf(remote_cost(&answer))) answer.values.table = call_failure("the answer is too large for a remote").table;
  remote_send(&answer);
}

// The side that has the callback hears of its error too, as the caller's side may be out of its author's sight.
static void answer_call(Call *call, Value outcome) {
  RemoteCall *remote_call = (RemoteCall *)call;
  const Value *error = outcome.table->items[0].boolean ? NULL : &outcome.table->items[1];
  Process *callee = process_current();
  if (error && error->type == VALUE_TEXT && callee && callee->serial == call->callee && !callee->stopped)
    process_print(callee, error->text->bytes, error->text->length, true);
  Peer *peer = find_peer(remote_call->peer);
  if (peer) peer->lanes[opposite(remote_call->answer.direction)].calls_cost -= remote_call->cost;
  send_answer(remote_call->answer, outcome);
  free(remote_call);
}

// The server's handlers get the player first.
static Value arguments_of(const RemoteMessage *message, const Peer *peer) {
  if (message->direction == TO_CLIENT) return message->values;
  const Table *values = message->values.table;
  Value list = value_table(values->length + 1, 0);
  list.table->items[0] = value_instance(peer->instance);
  for (uint32_t i = 0; i < values->length; i++) list.table->items[i + 1] = value_retain(values->items[i]);
  return list;
}

// A page may have been told of a remote's end along with the last messages that it carried.
static bool names_a(const RemoteMessage *message, const Peer *peer, ClassId class) {
  const Instance *remote = world_find(message->remote);
  return remote && remote->class == class && instance_reaches(remote, world_find(peer->instance)) &&
         (!remote->destroyed || message->direction == TO_CLIENT);
}

static UserId listener_of(const Peer *peer, Direction direction) { return direction == TO_CLIENT ? peer->user : 0; }

static void take_call(Peer *peer, const RemoteMessage *message) {
  Direction direction = message->direction;
  RemoteMessage answer = {REMOTE_ANSWER, opposite(direction), peer->user, .ticket = message->ticket,
                          .line = message->line};
  double cost = fmax(remote_cost(message), LEAST_CALL_COST), *held = &peer->lanes[direction].calls_cost;
  if (!names_a(message, peer, CLASS_REMOTE_FUNCTION) || world_find(message->remote)->destroyed) {
    send_answer(answer, call_failure("the other side does not have that RemoteFunction"));
  } else if (*held + cost > HELD_COST_LIMIT) {
    send_answer(answer, call_failure("too many calls of RemoteFunctions are waiting for their answers"));
  } else {
    Signal callback = {message->remote, direction == TO_SERVER ? EVENT_SERVER_INVOKED : EVENT_CLIENT_INVOKED, NULL};
    Call call = {callback, listener_of(peer, direction), arguments_of(message, peer), answer_call,
                 .copy = remote_copy_arguments};
    RemoteCall *remote_call = must_alloc(sizeof *remote_call);
    *remote_call = (RemoteCall){call, answer, peer->instance, cost};
    *held += cost;
    call_start(&remote_call->call);
  }
}

static Signal event_of(Id remote, Direction direction) {
  return (Signal){remote, direction == TO_SERVER ? EVENT_SERVER_EVENT : EVENT_CLIENT_EVENT, NULL};
}

// Returns false if there is no handler.
static bool fire(const Peer *peer, Direction direction, Id remote, const Table *arguments) {
  Signal signal = event_of(remote, direction);
  if (!connections_first_for(signal, listener_of(peer, direction))) return false;
  signal_fire_relayed(signal, arguments->items, (int)arguments->length)->firing->only_for =
      listener_of(peer, direction);
  return true;
}

// Returns whether the event has to go on waiting.
static bool keep_waiting(Peer *peer, Direction direction, const Waiting *waiting) {
  const Instance *remote = world_find(waiting->remote);
  if (remote && !fire(peer, direction, remote->id, waiting->arguments.table) && !remote->destroyed) return true;
  peer->lanes[direction].waiting_cost -= waiting->cost;
  value_release(waiting->arguments);
  return false;
}

static void release_waiting(void) {
  is_release_queued = false;
  array_each (peer, &peers)
    for (Direction direction = TO_SERVER; direction <= TO_CLIENT; direction++)
      array_keep(waiting, &(*peer)->lanes[direction].waiting, keep_waiting(*peer, direction, waiting));
}

static void run_release(Job *job) {
  job_free(job);
  release_waiting();
}

static void complain_of_no_handler(Peer *peer, const RemoteMessage *message) {
  if (!allowance_take(&peer->lanes[message->direction].complaints, scheduler_now(), 1, 1.0 / 60, 1)) return;
  char *text = must_format("%s is dropping messages: too many wait for a handler of its %s",
                           instance_full_name(world_find(message->remote))->bytes,
                           events[event_of(message->remote, message->direction).event].name);
  if (message->direction == TO_SERVER)
    log_event("%s", text);
  else
    player_notify(player_find(peer->user), (Notice){NOTICE_OUTPUT, .source = "Remotes", .text = text});
  free(text);
}

static void take_event(Peer *peer, const RemoteMessage *message) {
  bool is_reliable = message->kind == REMOTE_EVENT;
  if (!names_a(message, peer, is_reliable ? CLASS_REMOTE_EVENT : CLASS_UNRELIABLE_REMOTE_EVENT)) return;
  if (is_release_queued) release_waiting(); // Otherwise this message would overtake those.
  Value arguments = arguments_of(message, peer);
  if (fire(peer, message->direction, message->remote, arguments.table) || !is_reliable) return;
  Lane *lane = &peer->lanes[message->direction];
  int count = 0;
  array_keep(waiting, &lane->waiting, keep_waiting(peer, message->direction, waiting));
  array_each (waiting, &lane->waiting) count += waiting->remote == message->remote;
  double cost = remote_cost(message);
  if (count < WAITING_PER_REMOTE && lane->waiting_cost + cost <= HELD_COST_LIMIT) {
    array_push(&lane->waiting, (Waiting){message->remote, value_retain(arguments), cost});
    lane->waiting_cost += cost;
  } else {
    complain_of_no_handler(peer, message);
  }
}

static void take_message(const Player *player, const RemoteMessage *message) {
  if (!player || player->instance->destroyed) return;
  Peer *peer = peer_of(player->instance);
  peer->user = player->editor.id; // A restored world may know a page's player by another number.
  if (message->kind == REMOTE_ANSWER)
    take_answer(&peer->lanes[opposite(message->direction)], message);
  else
    (message->kind == REMOTE_CALL ? take_call : take_event)(peer, message);
}

void remote_receive(const RemoteMessage *message) {
  if (message->player)
    take_message(player_find(message->player), message);
  else
    array_each (player, &players) take_message(*player, message);
}

// The waiting events are released by a job, so that every handler that the script connects before it yields hears them.
void remotes_before_connecting(lua_State *L, Signal signal) {
  if (events[signal.event].class != CLASS_BASE_REMOTE_EVENT) return;
  bool is_client = player_of(process_current()) != NULL;
  if (is_client != (signal.event == EVENT_CLIENT_EVENT))
    luaL_error(L, "%s can only be used on the %s", events[signal.event].name, is_client ? "server" : "client");
  if (is_release_queued || peers.count == 0) return;
  is_release_queued = true;
  job_make_ready(job_new(NULL, run_release));
}
