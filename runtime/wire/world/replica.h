// The page's copy of the world, which is this runtime's one world. The server's records change it as any other change
// would, so observers and signals hear of them.
#pragma once
#include "base/bytes.h"
#include "play/player.h"

// The page's own player; NULL until the first join. It lasts over reconnects, and so does its Player instance.
extern Player *replica_player;

// Whether the replica has been whole at some time. Until then tools must not run.
bool replica_is_loaded(void);

// Applies a value that the server has. While an unanswered commit covers the field, the value is kept aside.
void replica_set(Instance *instance, Field field, Value value);

// Applies a section of records (encode.h).
void replica_apply(Reader records);
// The records from now on are of another run of the server, which may give unsaved serial numbers out again.
void replica_begin_run(void);
// Between these two calls the server sends the whole world. What it does not send again is then destroyed.
void replica_begin_snapshot(void);
void replica_end_snapshot(void);
// Makes the next world a page's first again, for tests that play many pages in one process.
void replica_forget(void);
