#include "base/digest.h"

void digest_sha1(const void *bytes, size_t length, uint8_t sum[SHA1_DIGEST_SIZE]) {
  struct sha1_ctx hash;
  sha1_init(&hash);
  sha1_update(&hash, length, bytes);
  sha1_digest(&hash, SHA1_DIGEST_SIZE, sum);
}

void digest_sha256(const void *bytes, size_t length, uint8_t sum[SHA256_DIGEST_SIZE]) {
  struct sha256_ctx hash;
  sha256_init(&hash);
  sha256_update(&hash, length, bytes);
  sha256_digest(&hash, SHA256_DIGEST_SIZE, sum);
}
