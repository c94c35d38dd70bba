// RemoteEvent, UnreliableRemoteEvent and RemoteFunction. A LocalScript or a tool is a client, and all else the server.
#include "api/remotes/remotes.h"
#include "api/api.h"
#include "api/instances/calls.h"
#include "lua/numeral.h"
#include "process/scheduler.h"

enum { CLIENT_ANSWER_SECONDS = 60 };

static Value key_as_text(Value key) {
  char numeral[NUMERAL_ROOM];
  if (key.type == VALUE_INTEGER || key.type == VALUE_NUMBER)
    return value_bytes(numeral, numeral_write(key.type == VALUE_NUMBER ? key.number : (double)key.integer, numeral));
  if (key.type == VALUE_BOOLEAN) return value_string(key.boolean ? "true" : "false");
  char *text = key.type == VALUE_INSTANCE ? must_format("<Instance> (%s)", world_find(key.id)->name->bytes)
                                          : must_format("<%s>", key.type ? value_type_name(key.type) : "function");
  Value value = value_string(text);
  free(text);
  return value;
}

static void spell_keys(Table *table) {
  for (size_t i = 0; i < table->length + 2 * (size_t)table->pairs; i++) {
    Value item = table->items[i];
    bool is_key = i >= table->length && (i - table->length) % 2 == 0;
    if (is_key && item.type != VALUE_TEXT) {
      table->items[i] = value_retain(key_as_text(item));
      value_release(item);
    } else if (item.type == VALUE_TABLE) {
      spell_keys(item.table);
    }
  }
}

Value remote_copy_arguments(lua_State *L, int first) {
  Value list = api_check_remote_arguments(L, first);
  spell_keys(list.table);
  return list;
}

static Player *check_side(lua_State *L, bool is_for_clients, const char *member) {
  Player *player = player_of(process_current());
  if ((player != NULL) != is_for_clients)
    luaL_error(L, "%s can only be used on the %s", member, is_for_clients ? "client" : "server");
  return player;
}

// Checks the call of a method, and makes a message of its arguments. `player` is set unless it is for every player.
static RemoteMessage check_message(lua_State *L, ClassId class, Direction direction, const Instance **player,
                                   const char *method) {
  const Instance *remote = api_self(L, class);
  const Player *sender = check_side(L, direction == TO_SERVER, method);
  RemoteMessage message = {REMOTE_CALL, direction, .remote = remote->id};
  if (class != CLASS_REMOTE_FUNCTION)
    message.kind = remote->class == CLASS_REMOTE_EVENT ? REMOTE_EVENT : REMOTE_UNRELIABLE;
  if (player) {
    *player = sender ? sender->instance : api_check_instance(L, 2, CLASS_PLAYER);
    message.player = sender ? sender->editor.id : instance_property(*player, PROP_USER_ID).integer;
  }
  message.values = remote_copy_arguments(L, player && !sender ? 3 : 2);
  return message;
}

static void warn(lua_State *L, const char *text) {
  luaL_where(L, 1);
  lua_pushstring(L, text);
  lua_concat(L, 2);
  process_print(process_current(), lua_tostring(L, -1), lua_rawlen(L, -1), true);
}

// Raises past a limit; but for an unreliable message it returns false.
static bool check_limits(lua_State *L, const RemoteMessage *message, const Instance *player) {
  double cost = remote_cost(message);
  if (isfinite(cost) && remote_may_send(player && player_for(player) ? player : NULL, message->direction, cost))
    return true;
  const char *name = world_find(message->remote)->name->bytes;
  const char *why = isinf(cost)
                        ? lua_pushfstring(L, "%s cannot carry more than %d KB, or 50,000 strings and objects", name,
                                          remote_size_limit(message) >> 10)
                        : lua_pushfstring(L, "%s is used too often: remotes carry %d messages or KB a second", name,
                                          message->direction == TO_SERVER ? TO_SERVER_RATE : TO_CLIENT_RATE);
  if (message->kind != REMOTE_UNRELIABLE) luaL_error(L, "%s", why);
  if (isinf(cost)) warn(L, why);
  return false;
}

static bool is_shared(const RemoteMessage *message, const Instance *player) {
  const Instance *remote = world_find(message->remote);
  return instance_reaches(remote, player) && !remote->destroyed;
}

// A player whose link has dropped may come back with the same page. After that, the new Player stands for that page.
static int fire(lua_State *L, const RemoteMessage *message, const Instance *player) {
  bool is_superseded = player && !player_for(player) && player_find(message->player);
  if (!check_limits(L, message, player) || !is_shared(message, player) || is_superseded) return 0;
  if (!remote_send(message) && message->kind == REMOTE_EVENT)
    warn(L, "a remote's message was dropped: too many are waiting for the link to the server");
  return 0;
}

static int fire_one(lua_State *L, Direction direction, const char *method) {
  const Instance *player;
  RemoteMessage message = check_message(L, CLASS_BASE_REMOTE_EVENT, direction, &player, method);
  return fire(L, &message, player);
}

static int l_fire_server(lua_State *L) { return fire_one(L, TO_SERVER, "FireServer"); }
static int l_fire_client(lua_State *L) { return fire_one(L, TO_CLIENT, "FireClient"); }

// A remote in a PlayerGui is that player's alone.
static int l_fire_all_clients(lua_State *L) {
  RemoteMessage message = check_message(L, CLASS_BASE_REMOTE_EVENT, TO_CLIENT, NULL, "FireAllClients");
  const Instance *remote = world_find(message.remote), *player = remote->personal ? instance_player(remote) : NULL;
  if (player) message.player = instance_property(player, PROP_USER_ID).integer;
  return remote->personal && !player ? 0 : fire(L, &message, player);
}

// The stack holds the function, and then the outcome, unless the time ran out.
static int after_invoke(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  if (lua_gettop(L) == 1) return luaL_error(L, "the player did not answer within %d seconds", CLIENT_ANSWER_SECONDS);
  return call_return(L, 2);
}

static int invoke(lua_State *L, Direction direction, const char *method) {
  const Instance *player;
  RemoteMessage message = check_message(L, CLASS_REMOTE_FUNCTION, direction, &player, method);
  if (!player_for(player) || player->destroyed) return luaL_error(L, "the player has left");
  if (!is_shared(&message, player)) return luaL_error(L, "the other side does not have that RemoteFunction");
  check_limits(L, &message, player);
  lua_settop(L, 1);
  message.ticket = scheduler_park(L, direction == TO_CLIENT ? CLIENT_ANSWER_SECONDS : INFINITY);
  remote_await_answer(player, direction, message.ticket);
  if (!remote_send(&message))
    scheduler_wake(message.ticket, call_failure("too many messages are waiting for the link").table->items, 2);
  return lua_yieldk(L, 0, 0, after_invoke);
}

static int l_invoke_server(lua_State *L) { return invoke(L, TO_SERVER, "InvokeServer"); }
static int l_invoke_client(lua_State *L) { return invoke(L, TO_CLIENT, "InvokeClient"); }

static int set_callback(lua_State *L, EventId event) {
  const Instance *function = api_self(L, CLASS_REMOTE_FUNCTION);
  const char *name = events[event].doc;
  const Player *player = check_side(L, event == EVENT_CLIENT_INVOKED, name);
  calls_set_callback(L, signal_of(function, event), player ? player->editor.id : 0, name);
  return 0;
}

static int set_on_server_invoke(lua_State *L) { return set_callback(L, EVENT_SERVER_INVOKED); }
static int set_on_client_invoke(lua_State *L) { return set_callback(L, EVENT_CLIENT_INVOKED); }

// clang-format off
const ApiType api_remote_event = {
    .name = "BaseRemoteEvent",
    .methods = (const ApiMember[]){
        {"FireServer", l_fire_server, "(...: any)", "From a LocalScript or a tool: fires OnServerEvent. Never yields."},
        {"FireClient", l_fire_client, "(player: Player, ...: any)", "From the server: fires OnClientEvent for that player."},
        {"FireAllClients", l_fire_all_clients, "(...: any)", "The same, for every player."},
        {0}},
};

const ApiType api_remote_function = {
    .name = "RemoteFunction",
    .setters = (const ApiMember[]){
        {"OnServerInvoke", set_on_server_invoke, "function?", "The server's callback, which gets the Player first. Check what else it gets."},
        {"OnClientInvoke", set_on_client_invoke, "function?", "This player's callback."},
        {0}},
    .methods = (const ApiMember[]){
        {"InvokeServer", l_invoke_server, "(...: any): any ...", "From a LocalScript or a tool: waits for the results of OnServerInvoke, or raises its error."},
        {"InvokeClient", l_invoke_client, "(player: Player, ...: any): any ...", "From the server: the same for that player's OnClientInvoke. Raises if the player leaves, or takes 60 seconds."},
        {0}},
};
// clang-format on
