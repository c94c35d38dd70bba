// Whatever a socket sends is read or refused.
#include "wire/inbound.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  Inbound inbound;
  Problem problem;
  if (inbound_read(bytes, length, &inbound, &problem) && inbound.file.end != bytes + length) abort();
  value_drop_temporaries();
  return 0;
}
