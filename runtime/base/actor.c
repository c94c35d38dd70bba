#include "base/actor.h"
#include "base/map.h"

static const Actor host;
const Actor *actor = &host;

static Map makers;

const Actor *actor_switch(const Actor *next) {
  const Actor *before = actor;
  actor = next ? next : &host;
  return before;
}

Actor actor_on_behalf_of(Author author) {
  Actor agent = *actor;
  agent.author = author;
  agent.maker = 0;
  agent.host_memory = NULL;
  return agent;
}

void actor_register(Actor *maker) {
  static MakerId last;
  do last++;
  while (last == 0 || actor_find(last));
  map_put(&makers, maker->maker = last, maker);
}

void actor_unregister(const Actor *maker) {
  map_remove(&makers, maker->maker);
  if (!makers.count) map_free(&makers);
}

const Actor *actor_find(MakerId id) { return id ? map_get(&makers, id) : NULL; }
