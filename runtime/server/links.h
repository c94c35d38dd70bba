// A world's secrets. They live in links.txt in its folder, which only its owner can read.
#pragma once
#include "base/problem.h"

enum { SECRET_LENGTH = 32 }; // hexadecimal digits

// Nobody is given SECRET_PERSONAL: every player's personal link is made from it.
typedef enum { SECRET_INVITE, SECRET_ADMIN, SECRET_METRICS, SECRET_PERSONAL, SECRET_COUNT } SecretKind;

typedef struct {
  char digits[SECRET_LENGTH + 1];
} Secret;

Secret secret_random(void);
// Compares in constant time, so that timing does not tell how much of a guess was right.
bool secret_matches(const Secret *secret, const char *offered);

extern const char *const secret_names[SECRET_COUNT];

// Reads the file, makes the secrets that it lacks, and writes it with links to `address`.
bool links_open(const char *world_folder, const char *address, Problem *problem);
void links_close(void);
const char *links_path(void);

// Returns the link with the secret in its fragment, or the bare secret if it has no link. The text lasts until the next
// call.
const char *links_get(SecretKind kind);
const Secret *links_secret(SecretKind kind);
bool links_match(SecretKind kind, const char *offered);
// If the file cannot be written, the old secret stays.
bool links_replace(SecretKind kind, Problem *problem);
