// Who is acting: whom changes are put down to, who makes new instances, and who pays for memory. Main thread only.
#pragma once
#include "base/account.h"
#include "base/text.h"
#include <stdint.h>

// A player's number in this world, from 1.
typedef int32_t UserId;
enum { OWNER_NOBODY = 0, OWNER_OPERATOR = -1 };

// Whom history names for a change.
typedef struct {
  UserId player; // OWNER_OPERATOR for the operator's commands and Lua; 0 for other scripts and for the host
  Text *pack;    // NULL for the host and the operator
} Author;

// What an instance remembers of the actor that made it. The host is 0.
typedef uint32_t MakerId;

// A zeroed Actor is the host, which pays nothing.
typedef struct {
  Author author;
  MakerId maker;
  UserId side; // the player on whose side of the world it is, as that player's LocalScripts are; else 0
  Account *host_memory, *lua_memory;
  struct RandomState *random; // what math.random draws from
  struct Process *process;    // whose code is running
} Actor;

// Never NULL. Only actor_switch changes it.
extern const Actor *actor;

// Makes `next` the actor, or the host if it is NULL, and returns the one to switch back to. `next` must last until
// then, so no Lua error may be raised in between.
const Actor *actor_switch(const Actor *next);

// The current actor as it does the host's work for `author`: it neither makes nor pays for anything.
Actor actor_on_behalf_of(Author author);

// Gives the actor a `maker` that no other has, by which it can be found until it is unregistered.
void actor_register(Actor *maker);
void actor_unregister(const Actor *maker);
const Actor *actor_find(MakerId id);
