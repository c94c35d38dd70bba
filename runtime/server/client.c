// Nothing is sent until clients_flush, so that a tick costs one write for each player. Only snapshots go in between.
#include "server/client.h"
#include "base/log.h"
#include "play/session.h"
#include "process/scheduler.h"
#include "server/clock.h"
#include "server/limits.h"
#include "server/lobby.h"
#include "server/metrics.h"
#include "server/options.h"
#include "wire/messages.h"
#include "wire/programs/programs.h"

enum {
  JOIN_LIMIT = 1 << 10,    // bytes of a message from someone who has not joined
  LOADING_BYTES = 1 << 15, // of a snapshot, in one turn
  CHANGES_BYTES = 1 << 18, // in one tick
  STRANGER_LINES = 20,     // logged each second about those who have not joined
};
#define LOADING_SECONDS 0.001 // spent on snapshots before other work gets a turn

static Link clients = EMPTY_LIST(clients);
static InboundHandler handle_inbound;
static struct event *loading, *heartbeat;
static bool wants_tick, are_loading;
static double pass_deadline;

void client_log_stranger(const Client *client, const char *verb, const char *reason) {
  static Allowance lines;
  if (allowance_take(&lines, clock_now(), 1, STRANGER_LINES, STRANGER_LINES))
    log_event("%s %s: %s", client->peer, verb, reason);
}

// The client is not freed until the next clients_flush, because this may be called from anywhere.
static void disconnect(Client *client) {
  if (client->socket) websocket_close(client->socket);
  client->socket = NULL;
  client->gone = wants_tick = true;
  event_del(client->watchdog);
}

static void drop(Client *client, const char *cause) {
  metrics.drops++;
  if (client->player)
    log_event("%s was dropped: %s", player_name(client->player), cause);
  else
    client_log_stranger(client, "was dropped", cause);
  disconnect(client);
}

static bool is_playing(const Client *client) { return client->outbound.stream && !client->gone; }

static void let_player_go(Client *client) {
  if (!client->player) return;
  log_event("%s left", player_name(client->player));
  UserId user = client->player->editor.id;
  player_leave(client->player);
  client->player = NULL;
  outbound_close(&client->outbound, user);
}

static void destroy(Client *client) {
  let_player_go(client);
  list_remove(&client->link);
  event_free(client->watchdog);
  free(client->peer);
  free(client);
}

void client_send_last_news(Client *client) {
  outbound_send_last(&client->outbound, client->socket);
  disconnect(client);
}

static void send_to(Client *client, size_t most) {
  outbound_send(&client->outbound, client->player, client->socket, most);
  if (websocket_backlog(client->socket) > megabytes(limits.backlog_mb)) drop(client, "too far behind in reading");
}

static bool is_ready(const Client *client) {
  return is_playing(client) && outbound_is_ready(&client->outbound, client->socket);
}

static bool is_loading(const Client *client) {
  return is_playing(client) && stream_is_loading(client->outbound.stream);
}

bool clients_are_loading(void) { return are_loading; }

bool clients_need_tick(void) {
  if (wants_tick) return true;
  list_each (Client, client, &clients, link)
    if (is_ready(client)) return true;
  return false;
}

void clients_ask_for_tick(void) { wants_tick = true; }

static void resume_loading(void) {
  are_loading = true;
  evtimer_add(loading, &(struct timeval){0});
}

static void flush(Client *client) {
  receipt_follow_store(&client->outbound.receipt, stream_handled(client->outbound.stream));
  send_to(client, is_loading(client) ? 0 : CHANGES_BYTES);
  if (is_loading(client)) resume_loading();
}

void clients_flush(void) {
  wants_tick = are_loading = false;
  list_each (Client, client, &clients, link) {
    wants_tick |= client->gone;
    if (client->gone)
      destroy(client);
    else if (is_playing(client))
      flush(client);
  }
}

static Client *next_to_load(void) {
  list_each (Client, client, &clients, link)
    if (is_loading(client) && is_ready(client)) return client;
  return NULL;
}

// Joining players take turns, and each is sent a little of the world in a turn.
static void on_loading(evutil_socket_t descriptor, short what, void *context) {
  (void)descriptor, (void)what, (void)context;
  double deadline = clock_now() + LOADING_SECONDS;
  for (Client *client; (client = next_to_load());) {
    list_remove(&client->link);
    list_append(&clients, &client->link);
    send_to(client, LOADING_BYTES);
    if (clock_now() < deadline) continue;
    resume_loading();
    return;
  }
}

static void on_room(void *owner) {
  if (is_loading(owner)) resume_loading();
}

void client_notify(Player *player, const Notice *notice) {
  Client *client = player->connection;
  wants_tick = true;
  if (notice->kind != NOTICE_KICK) {
    message_notice(&client->outbound.mailbox.sections, notice);
    return;
  }
  log_event("%s was put out: %s", player_name(player), notice->text);
  client->player = NULL;
  message_notice(&client->outbound.news, notice);
  if (!client->gone) client_send_last_news(client);
  outbound_close(&client->outbound, player->editor.id);
}

void client_start_loading(Client *client, const Inbound *join) {
  lobby_leave(client->connection);
  client->attempt = join->attempt;
  size_t upload_limit = megabytes(limits.upload_mb);
  websocket_set_limit(client->socket,
                      INBOUND_LIMIT + (upload_limit > RUNTIME_MESSAGE_LIMIT ? upload_limit : RUNTIME_MESSAGE_LIMIT));
  outbound_open(&client->outbound, client->player, join->bytes, join->place);
  send_to(client, 0);
  resume_loading();
  if (!evtimer_pending(heartbeat, NULL)) evtimer_add(heartbeat, &(struct timeval){.tv_sec = 1});
}

// A page that has been sent nothing gets an empty message within two beats, so that it can tell silence from quiet.
static void on_heartbeat(evutil_socket_t descriptor, short what, void *context) {
  (void)descriptor, (void)what, (void)context;
  list_each (Client, client, &clients, link)
    if (is_playing(client)) websocket_show_life(client->socket);
  if (list_is_empty(&clients)) evtimer_del(heartbeat);
}

bool clients_run_pass(double deadline, bool may_wait) {
  struct event_base *base = event_get_base(loading);
  pass_deadline = deadline;
  event_base_loop(base, may_wait ? EVLOOP_ONCE : EVLOOP_ONCE | EVLOOP_NONBLOCK);
  bool has_unread = websocket_take_has_unread();
  return !has_unread && !event_base_got_break(base) && !evtimer_pending(loading, NULL);
}

// Counts the time since `start` against the client's share, and ends a pass that has reached its deadline.
static void charge(Client *client, double start) {
  double now = clock_now(), pause = intake_charge(&client->intake, start, now);
  if (pause > 0 && !client->gone) websocket_pause(client->socket, clock_interval(pause));
  if (now >= pass_deadline) event_base_loopbreak(event_get_base(loading));
}

static bool handle_from_player(Client *client, const Inbound *inbound, Problem *problem) {
  if (inbound->number && !stream_admit(client->outbound.stream, inbound->number)) return true;
  uint64_t commits = client->player->editor.commits;
  if (!handle_inbound(client, inbound, problem)) return false;
  if (!client->player) return true; // An admin may kick anyone.
  commits = client->player->editor.commits - commits;
  metrics.commits += commits;
  bool is_for_ladder = inbound->kind == INBOUND_RUNTIME || inbound->kind == INBOUND_UPLOAD;
  if (inbound->number && is_for_ladder && commits == 0)
    receipt_note_uncommitted(&client->outbound.receipt, inbound->number);
  return true;
}

static bool handle(Client *client, Reader message, double now, Problem *problem) {
  Inbound inbound = {0};
  size_t length = reader_length(message);
  if (length > 0 && !inbound_read_on_server(message.at, length, &inbound, problem)) return false;
  if (inbound.number)
    intake_count_numbered(&client->intake, length, now);
  else if (!intake_count(&client->intake, length, now))
    return fail(problem, "too many messages");
  if (length == 0) return true;
  if ((inbound.kind == INBOUND_JOIN) != !client->player)
    return fail(problem, "the first message, and no other, must be \"join\"");
  metrics.inputs++;
  wants_tick = true;
  return (client->player ? handle_from_player : handle_inbound)(client, &inbound, problem);
}

static void on_message(void *owner, const uint8_t *bytes, size_t length) {
  Client *client = owner;
  double now = clock_now();
  if (length == 0 && outbound_acknowledge(&client->outbound, now)) {
    on_room(client);
    return;
  }
  Problem problem;
  scheduler_set_now(now);
  if (!handle(client, reader_of(bytes, length), now, &problem)) drop(client, problem.message);
  scheduler_settle();
  charge(client, now);
}

static void on_lost(void *owner, const char *cause) {
  Client *client = owner;
  client->socket = NULL;
  if (cause)
    drop(client, cause);
  else
    disconnect(client);
}

static void on_watchdog(evutil_socket_t descriptor, short what, void *owner) {
  (void)descriptor, (void)what;
  Client *client = owner;
  if (!client->player)
    drop(client, "did not join in time");
  else if (!websocket_probe(client->socket))
    drop(client, "no answer to a ping");
}

bool client_accept(struct evhttp_request *request) {
  static const WebSocketHandlers handlers = {on_message, on_room, on_lost};
  Client *client = must_alloc(sizeof *client);
  client->socket = websocket_accept(request, &handlers, client);
  if (!client->socket) {
    free(client);
    return false;
  }
  websocket_set_limit(client->socket, JOIN_LIMIT);
  client->connection = evhttp_request_get_connection(request);
  char *peer;
  evhttp_connection_get_peer(client->connection, &peer, &(ev_uint16_t){0});
  client->peer = must_strdup(peer);
  client->watchdog = event_new(event_get_base(loading), -1, EV_PERSIST, on_watchdog, client);
  struct timeval silence = clock_interval(limits.silence_seconds);
  event_add(client->watchdog, &silence);
  list_append(&clients, &client->link);
  return true;
}

void client_output(Player *player, const char *source, const char *text, bool is_error) {
  client_notify(player, &(Notice){NOTICE_OUTPUT, .source = source, .text = text, .is_error = is_error});
}

Bytes *client_news(Player *player) {
  wants_tick = true;
  return &((Client *)player->connection)->outbound.news;
}

void client_offer_file(Player *player, const char *name, const Bytes *file) {
  message_download(client_news(player), name, file);
}

const char *client_peer(const Player *player) { return ((const Client *)player->connection)->peer; }

void clients_open(struct event_base *base, InboundHandler handler) {
  handle_inbound = handler;
  loading = evtimer_new(base, on_loading, NULL);
  heartbeat = event_new(base, -1, EV_PERSIST, on_heartbeat, NULL);
  programs_store = (ProgramsStore){net_options->store.mark, net_options->store.saved};
  streams_start();
}

void clients_send_away(void) {
  streams_save();
  list_each (Client, client, &clients, link) {
    if (is_playing(client)) send_to(client, 0);
    disconnect(client);
    let_player_go(client);
  }
}

void clients_close(void) {
  if (!loading) return;
  clients_send_away();
  list_each (Client, client, &clients, link) destroy(client);
  websocket_free_all();
  outbounds_free();
  streams_stop();
  event_free(loading);
  event_free(heartbeat);
  loading = NULL;
}
