#include "server/recall.h"
#include "server/browsers.h"
#include <string.h>

static bool is_first_half(const char *half, const Text *hash) {
  return *half && strlen(half) * 2 == hash->length && memcmp(half, hash->bytes, hash->length / 2) == 0;
}

Recalled recall_halves(const char *link_half, const char *identity_half) {
  Recalled recalled = {0};
  for (SecretKind kind = SECRET_INVITE; kind <= SECRET_ADMIN; kind++) {
    const Text *hash = browsers_hash(links_secret(kind)->digits);
    if (is_first_half(link_half, hash)) recalled.link = hash;
  }
  people_each (person) {
    if (!is_first_half(identity_half, browsers_first(person))) continue;
    recalled.identity = browsers_first(person);
    if (!browsers_is_released(person)) array_push(&recalled.people, person);
  }
  return recalled;
}
