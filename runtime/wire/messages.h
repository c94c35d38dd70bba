// Each of these appends control sections: the `HostMessage`s of client/wire/messages.ts.
#pragma once
#include "base/bytes.h"
#include "play/player.h"
#include "world/people.h"

// The answer to a page that asks whether its secrets belong to this world.
typedef struct {
  const Text *link, *identity; // the whole hashes, or NULL for a secret that is not this world's
  People people;               // the names that the identity holds
} Recalled;

// What a page needs to show its player's links.
typedef struct {
  const char *address;        // of the page
  const char *personal;       // the fragment of the personal link
  const char *media;          // the key to packs' sounds and pictures
  const char *invite, *admin; // the world's secrets, or NULL unless the player is an admin
} ProfileLinks;

// What a page learns about its link when it is let in.
typedef struct {
  size_t upload_limit; // bytes
  uint64_t handled;    // the number of the page's last message that the server has dealt with
  bool is_resumed;     // whether the page's last visit goes on
  double commits_per_second, commit_burst;
} Welcome;

void message_welcome(Bytes *out, const Player *player, Welcome welcome);
// `ask` is "name", "link" or NULL.
void message_denied(Bytes *out, const char *reason, const char *ask);
void message_recalled(Bytes *out, const Recalled *recalled);
// `problem` says why the player's last request was refused, or is NULL.
void message_profile(Bytes *out, const Player *player, const ProfileLinks *links, const char *problem);
void message_loading(Bytes *out, size_t loaded, size_t total);
void message_notice(Bytes *out, const Notice *notice);
void message_download(Bytes *out, const char *name, const Bytes *file);
// Appends the lists that `dirty` names, except the overlay and the players.
void message_lists(Bytes *out, const Player *player, unsigned dirty);
// `listed` is what this last returned for the page, or 0. The players whom it listed then are sent as their ids alone.
Id message_players(Bytes *out, const Player *player, Id listed);
