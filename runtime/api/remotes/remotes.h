// The messages of remotes, and their delivery. Where one runtime holds both sides, a message is received as it is sent.
// Otherwise wire/events carries it between the same two functions.
#pragma once
#include "api/type.h"
#include "play/player.h"
#include "process/connection.h"

typedef enum { TO_SERVER, TO_CLIENT } Direction;
typedef enum { REMOTE_EVENT, REMOTE_UNRELIABLE, REMOTE_CALL, REMOTE_ANSWER, REMOTE_KIND_COUNT } RemoteKind;

typedef struct {
  RemoteKind kind;
  Direction direction;
  UserId player;   // who sends or gets it; 0 for every player
  Id remote;       // an answer may name one that is gone
  uint64_t ticket; // of the thread that waits for the answer to a call
  uint32_t line;   // for the wire. An answer has that of its call
  Value values;    // a list; in an answer, an outcome (instances/calls.h)
} RemoteMessage;

// A message costs 1, and 1 more for each whole kilobyte. Rates are costs a second, for one player.
enum { TO_SERVER_RATE = 500, TO_CLIENT_RATE = 5000, REMOTE_BURST_SECONDS = 5, REMOTE_VALUES_LIMIT = 200 };

// Makes nil of the instances that only one side can see, and returns the message's cost; INFINITY if it is too large.
double remote_cost(const RemoteMessage *message);
// In bytes.
int remote_size_limit(const RemoteMessage *message);

// Counts a cost against the rate of that Player instance, or of messages to all if it is NULL. False if it is too much.
bool remote_may_send(const Instance *player, Direction direction, double cost);
// Returns false if the link has no room for the message.
bool remote_send(const RemoteMessage *message);
// The wire sets this, to take the messages that remote_send is given.
extern bool (*remote_send_away)(const RemoteMessage *message);
// Queues what the message causes, and runs no Lua. It trusts nothing but the direction, the player and the size.
void remote_receive(const RemoteMessage *message);

// Notes that a parked thread waits for an answer to a call in that direction.
void remote_await_answer(const Instance *player, Direction direction, uint64_t ticket);
// Has all those threads raise an error.
void remote_fail_awaiting(const Instance *player, Direction direction, const char *why);

// Call it before a script connects to any signal. It raises if that is a remote's event of the other side, and has the
// messages that wait for a handler delivered.
void remotes_before_connecting(lua_State *L, Signal signal);
void remotes_close(void);

// As api_check_arguments, by the rules of remotes: what cannot be copied becomes nil, and keys become strings.
Value remote_copy_arguments(lua_State *L, int first);
