// Whatever records a page is sent, its tree stays a tree.
#include "wire/serials.h"
#include "wire/world/replica.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  world_open();
  replica_begin_snapshot();
  replica_apply(reader_of(bytes, length / 2));
  replica_end_snapshot();
  world_collect();
  replica_begin_snapshot();
  replica_apply(reader_of(bytes + length / 2, length - length / 2));
  replica_end_snapshot();
  size_t count = 0;
  instance_each_within (item, world_service(CLASS_DATA_MODEL))
    if (!instance_in_game(item) || item->destroyed || ++count > world_instance_count()) abort();
  world_close();
  serials_forget_all();
  replica_forget();
  return 0;
}
