#include "edit/undo.h"
#include "edit/authorship.h"
#include "edit/commit.h"
#include "edit/plan.h"

static double undo_steps = 500, undo_megabytes = 16;

const Setting undo_settings[] = {
    {"undo_steps", &undo_steps, 1, 1e5, "Commits that each player can undo."},
    {"undo_megabytes", &undo_megabytes, 1, 1024, "Memory for each player's undo history."},
    {0},
};

typedef struct {
  Array(Commit) commits;
  size_t forgotten; // the first so many are freed, and wait to be moved over
  size_t bytes;
} Stack;

typedef struct History {
  Stack done, undone;
  Stack *receiver; // where the request under way is to be remembered, if it is an undo or a redo
} History;

static size_t depth_of(const Stack *stack) { return stack->commits.count - stack->forgotten; }

static void release(Stack *stack, Commit *commit) {
  stack->bytes -= commit->changes.length;
  commit_free(commit);
}

static void drop_newest(Stack *stack) { release(stack, &stack->commits.items[--stack->commits.count]); }

static void drop_oldest(Stack *stack) {
  release(stack, &stack->commits.items[stack->forgotten++]);
  if (stack->forgotten < depth_of(stack) / 8) return;
  memmove(stack->commits.items, stack->commits.items + stack->forgotten, depth_of(stack) * sizeof(Commit));
  stack->commits.count -= stack->forgotten;
  stack->forgotten = 0;
}

static void empty(Stack *stack) {
  while (depth_of(stack)) drop_newest(stack);
  array_free(&stack->commits);
  stack->forgotten = 0;
}

static bool is_overfull(const Stack *stack) {
  size_t count = depth_of(stack);
  return (double)count > undo_steps || (count > 1 && (double)stack->bytes > undo_megabytes * (1 << 20));
}

void undo_begin_step(Editor *editor) {
  if (!editor->history) {
    editor->history = must_alloc(sizeof(History));
    authorship_retain();
  }
  commit_begin();
}

void undo_end_step(const Request *request) {
  History *history = request->editor->history;
  Commit commit = commit_end(request);
  if (!commit.changes.length) {
    commit_free(&commit);
    return;
  }
  if (!history->receiver) empty(&history->undone);
  Stack *stack = history->receiver ? history->receiver : &history->done;
  array_push(&stack->commits, commit);
  stack->bytes += commit.changes.length;
  while (is_overfull(stack)) drop_oldest(stack);
}

size_t editor_history_bytes(const Editor *editor) {
  const History *history = editor->history;
  if (!history) return 0;
  size_t commits = history->done.commits.capacity + history->undone.commits.capacity;
  return history->done.bytes + history->undone.bytes + commits * sizeof(Commit);
}

void editor_close(Editor *editor) {
  if (!editor->history) return;
  empty(&editor->history->done);
  empty(&editor->history->undone);
  free(editor->history);
  editor->history = NULL;
  authorship_release();
}

static UndoResult step(Editor *editor, Stack *from, Stack *to, double now, Refusal *refusal) {
  if (!depth_of(from)) return UNDO_NOTHING;
  size_t last = from->commits.count - 1;
  editor->history->receiver = to;
  bool passed = commit_take_back(&from->commits.items[last], editor, now, refusal);
  editor->history->receiver = NULL;
  if (passed || refusal->code % 16 != RUNG_QUOTA) drop_newest(from);
  return passed ? UNDO_DONE : UNDO_REFUSED;
}

UndoResult undo_step_back(Editor *editor, double now, Refusal *refusal) {
  History *history = editor->history;
  return history ? step(editor, &history->done, &history->undone, now, refusal) : UNDO_NOTHING;
}

UndoResult undo_step_forward(Editor *editor, double now, Refusal *refusal) {
  History *history = editor->history;
  return history ? step(editor, &history->undone, &history->done, now, refusal) : UNDO_NOTHING;
}
