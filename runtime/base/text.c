#include "base/text.h"
#include "base/account.h"
#include "base/memory.h"
#include "base/system.h"
#include <string.h>

static Text **buckets;
static size_t bucket_count, text_count;
static uint64_t seed; // secret, so that no script can pick names that collide

static uint32_t hash_of(const char *bytes, size_t length) {
  uint64_t hash = seed ^ length;
  for (size_t at = 0; at < length; at += 8) {
    uint64_t word = 0;
    memcpy(&word, bytes + at, length - at < 8 ? length - at : 8);
    __uint128_t product = (__uint128_t)(hash ^ word) * 0x9E3779B97F4A7C15U;
    hash = (uint64_t)product ^ (uint64_t)(product >> 64);
  }
  return (uint32_t)hash;
}

static Text **bucket_of(uint32_t hash) { return &buckets[hash & (bucket_count - 1)]; }

static void link_text(Text *text) {
  text->next_in_bucket = *bucket_of(text->hash);
  *bucket_of(text->hash) = text;
}

static void grow(void) {
  Text **old = buckets;
  size_t old_count = bucket_count;
  if (!old) system_random_bytes(&seed, sizeof seed);
  bucket_count = old ? old_count * 2 : 256;
  buckets = must_alloc(bucket_count * sizeof(Text *));
  for (size_t i = 0; old && i < old_count; i++)
    for (Text *text = old[i], *next; text; text = next) {
      next = text->next_in_bucket;
      link_text(text);
    }
  free(old);
}

static Text *find_hashed(const char *bytes, size_t length, uint32_t hash) {
  Text *text = *bucket_of(hash);
  while (text && (text->hash != hash || text->length != length || memcmp(text->bytes, bytes, length) != 0))
    text = text->next_in_bucket;
  return text;
}

Text *text_find(const char *bytes, size_t length) {
  return buckets ? find_hashed(bytes, length, hash_of(bytes, length)) : NULL;
}

Text *text_new(const char *bytes, size_t length) {
  if (text_count >= bucket_count) grow();
  uint32_t hash = hash_of(bytes, length);
  Text *text = find_hashed(bytes, length, hash);
  if (text) return text_retain(text);
  text = metered_alloc(sizeof *text + length + 1);
  *text = (Text){.references = 1, .length = (uint32_t)length, .hash = hash};
  memcpy(text->bytes, bytes, length);
  text->bytes[length] = 0; // The assignment above may have filled the padding in which short texts end.
  link_text(text);
  text_count++;
  return text;
}

Text *text_from(const char *string) { return text_new(string, strlen(string)); }

void text_release(Text *text) {
  if (!text || --text->references > 0) return;
  Text **link = bucket_of(text->hash);
  while (*link != text) link = &(*link)->next_in_bucket;
  *link = text->next_in_bucket;
  text_count--;
  metered_free(text, sizeof *text + text->length + 1);
}

void text_charge_to_host(Text *text) {
  if (text) metered_transfer(text, sizeof *text + text->length + 1, NULL);
}
