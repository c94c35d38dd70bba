// Saved worlds and the WebSocket handshake rest on these sums, so every version of Nettle must give the same.
#include "base/digest.h"
#include "check.h"
#include <nettle/base16.h>
#include <string.h>

static bool is_in_hex(const uint8_t *sum, size_t length, const char *expected) {
  char digits[BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE) + 1] = {0};
  base16_encode_update(digits, length, sum);
  return strcmp(digits, expected) == 0;
}

static void sha1_gives_the_known_sum(void) {
  uint8_t sum[SHA1_DIGEST_SIZE];
  digest_sha1("abc", 3, sum);
  CHECK(is_in_hex(sum, sizeof sum, "a9993e364706816aba3e25717850c26c9cd0d89d"));
}

static void sha256_gives_the_known_sum(void) {
  uint8_t sum[SHA256_DIGEST_SIZE];
  digest_sha256("abc", 3, sum);
  CHECK(is_in_hex(sum, sizeof sum, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"));
}

int main(void) {
  RUN(sha1_gives_the_known_sum);
  RUN(sha256_gives_the_known_sum);
  return check_summary();
}
