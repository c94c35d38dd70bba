// What the `serve` command hands to the server.
#pragma once
#include "play/player.h"

typedef struct {
  const char *world;  // its folder, for links.txt
  const char *listen; // an address or a host name
  int port;           // 0 for any that is free
  const char *url;    // where players reach the host, if not at its own address; else NULL

  // These answer the requests that are not game input. Only an admin's lines reach `console`.
  void (*console)(Player *admin, int64_t request, const char *line); // `request` is as in Inbound
  void (*upload)(Player *player, const char *name, const uint8_t *bytes, size_t length);
  // The API as JSON, for the page's editor; NULL if it cannot be had. It lasts as long as the program.
  const char *(*api_json)(void);

  // These are the store's functions of the same names.
  struct {
    uint64_t (*mark)(void), (*saved)(void);
    const char *(*failure)(void);
    size_t (*backlog)(void);
  } store;
} NetOptions;

// These are the options that net_listen was given.
extern const NetOptions *net_options;
