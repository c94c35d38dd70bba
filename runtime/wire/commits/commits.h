// The channel of commits. Each message from the page is a CommitsKind, and the numbers of the unanswered messages that
// it rests on, as varints that end with a 0. A commit goes on with the names of its pack and its tool, each as a value,
// and its request (request.h). A joinable commit has its `step_token` before those, as a varint. The server sends the
// page's two leases, as four varints, and a byte.
//
// The server keeps the history for undo. The page keeps its newest steps too, so that an undo shows at once. The byte
// is 1 if the two may no longer agree, and the page then forgets its own.
#pragma once
#include <stdbool.h>

typedef enum { COMMITS_COMMIT, COMMITS_UNDO, COMMITS_REDO, COMMITS_JOINABLE } CommitsKind;

enum { COMMIT_BYTES_LIMIT = 15 << 20 };

// In the page: ends any drag, and asks the server to undo or redo.
void commits_ask_undo(bool is_redo);
// In the page: drops the leases, which were those of another visit.
void commits_forget_leases(void);
