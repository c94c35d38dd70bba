// The thread that writes. It owns the connection from writer_start to writer_stop, and sees only bytes.
#pragma once
#include "store/shares.h"

// What goes with the bytes that are handed over.
typedef struct {
  uint64_t mark, next_id;
  bool ends_batch; // until one does, nothing counts as saved and nothing is folded
  double interval; // the least seconds between two transactions
  int64_t journal; // bytes of it to keep, before its changes go to the archive
  ShareLimits archive;
} WriterSettings;

typedef struct {
  uint64_t saved;       // the mark of the last batch on disk
  size_t backlog;       // bytes of segments that are not
  bool failing;         // the last attempt failed, and another will follow
  bool fold_failing;    // the last attempt to fold the journal failed
  bool has_checkpoint;  // one is waiting, or is being written
  bool lost_checkpoint; // the last one could not be written
  PlayerSet over_share; // those whose changes to other people's work the archive has no more room for
  Problem problem;
} WriterStatus;

bool writer_start(Database *database, uint64_t mark, Problem *problem);
// Folds the journal if all was written, and ends the thread.
void writer_stop(void);

// Empties the segments, and returns the backlog.
size_t writer_append(Bytes *segments, WriterSettings settings);

// Takes over changes that go straight to the rows, after the batch that has just ended. They replace a checkpoint
// that is still waiting, and are dropped if they cannot be written.
void writer_checkpoint(Bytes *poses, WriterSettings settings);

// Waits until all is written, or a fresh attempt has failed.
void writer_wait(void);
// Leaves `status` as it is unless there is a change.
void writer_read_status(WriterStatus *status);
int writer_wake_fd(void);
