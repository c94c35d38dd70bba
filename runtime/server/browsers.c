#include "server/browsers.h"
#include "base/bytes.h"
#include "base/digest.h"
#include "server/limits.h"
#include <nettle/base16.h>

enum { HASH_LENGTH = BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE) };

// Every secret is long and random, so a fast hash is enough.
Text *browsers_hash(const char *secret) {
  uint8_t digest[SHA256_DIGEST_SIZE];
  char digits[HASH_LENGTH];
  digest_sha256(secret, strlen(secret), digest);
  base16_encode_update(digits, sizeof digest, digest);
  return value_bytes(digits, sizeof digits).text;
}

static Text *text_of(const Instance *person, PropertyId property) { return instance_property(person, property).text; }

const Text *browsers_first(const Instance *person) { return text_of(person, PROP_SECRET_HASH); }

bool browsers_are_linked(const Instance *person, const Text *browser) {
  const Text *linked = text_of(person, PROP_LINKED_HASHES);
  for (size_t at = 0; at + HASH_LENGTH <= linked->length; at += HASH_LENGTH)
    if (memcmp(linked->bytes + at, browser->bytes, HASH_LENGTH) == 0) return true;
  return false;
}

bool browsers_is_released(const Instance *person) {
  return browsers_first(person)->length == 0 || instance_is_on(person, PROP_RELEASED);
}

bool browsers_include(const Instance *person, const Text *browser) {
  return !browsers_is_released(person) && (browsers_first(person) == browser || browsers_are_linked(person, browser));
}

bool browsers_share_first(const Instance *a, const Instance *b) {
  return a == b || (browsers_first(a) == browsers_first(b) && browsers_first(a)->length > 0);
}

bool browsers_visits_from(const Instance *visitor, const Instance *other) {
  return text_of(visitor, PROP_VISITING_HASH) == browsers_first(other);
}

static void unlink_all(Instance *person) {
  world_set_property(person, PROP_LINKED_HASHES, value_string(""));
  world_set_property(person, PROP_LINK_SALT, value_string(secret_random().digits));
}

void browsers_claim(Instance *person, Text *browser) {
  unlink_all(person);
  world_set_property(person, PROP_SECRET_HASH, value_text(browser));
  world_set_property(person, PROP_RELEASED, value_boolean(false));
  browsers_note_visit(person, browser);
}

// The browser goes to the end of the list, and those at the front make room for it.
static void link_browser(Instance *person, const Text *browser) {
  const Text *linked = text_of(person, PROP_LINKED_HASHES);
  Bytes hashes = {0};
  for (size_t at = 0; at + HASH_LENGTH <= linked->length; at += HASH_LENGTH)
    if (memcmp(linked->bytes + at, browser->bytes, HASH_LENGTH) != 0)
      bytes_put(&hashes, linked->bytes + at, HASH_LENGTH);
  bytes_put(&hashes, browser->bytes, HASH_LENGTH);
  size_t most = (size_t)limits.linked_browsers * HASH_LENGTH, kept = hashes.length < most ? hashes.length : most;
  world_set_property(person, PROP_LINKED_HASHES, value_bytes((char *)hashes.data + hashes.length - kept, kept));
  bytes_free(&hashes);
}

void browsers_note_visit(Instance *person, Text *browser) {
  world_set_property(person, PROP_VISITING_HASH, value_text(browser));
  if (browser != browsers_first(person)) link_browser(person, browser);
}

void browsers_release(Instance *person) {
  world_set_property(person, PROP_RELEASED, value_boolean(true));
  if (instance_is_on(person, PROP_BANNED)) return;
  unlink_all(person);
  world_set_property(person, PROP_SECRET_HASH, value_string(""));
}

static Secret link_key(const Instance *person) {
  char *source = must_format("%s %d %s %s", links_secret(SECRET_PERSONAL)->digits, people_id(person),
                             browsers_first(person)->bytes, text_of(person, PROP_LINK_SALT)->bytes);
  Secret key = {0};
  memcpy(key.digits, browsers_hash(source)->bytes, SECRET_LENGTH);
  free(source);
  return key;
}

Text *browsers_link_fragment(const Instance *person) {
  char *fragment = must_format(PERSONAL_PREFIX "%d-%s", people_id(person), link_key(person).digits);
  Text *text = value_string(fragment).text;
  free(fragment);
  return text;
}

bool browsers_link_matches(const Instance *person, const char *key) {
  Secret wanted = link_key(person);
  return !browsers_is_released(person) && secret_matches(&wanted, key);
}

void browsers_replace_link(Instance *person) {
  unlink_all(person);
  browsers_note_visit(person, text_of(person, PROP_VISITING_HASH));
}
