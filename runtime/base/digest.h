// Cryptographic hashes, from Nettle.
#pragma once
#include <nettle/sha1.h>
#include <nettle/sha2.h>

void digest_sha1(const void *bytes, size_t length, uint8_t sum[SHA1_DIGEST_SIZE]);
void digest_sha256(const void *bytes, size_t length, uint8_t sum[SHA256_DIGEST_SIZE]);
