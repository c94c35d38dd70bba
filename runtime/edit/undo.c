#include "edit/undo.h"
#include "edit/authorship.h"
#include "edit/commit.h"
#include "edit/plan.h"

// One message takes a whole step back, so a step may hold only so many times the edits of one commit.
enum { FULL_COMMITS_PER_STEP = 10 };

static double undo_steps = 500, undo_megabytes = 16;

const Setting undo_settings[] = {
    {"undo_steps", &undo_steps, 1, 1e5, "Steps that each player can undo."},
    {"undo_megabytes", &undo_megabytes, 1, 1024, "Memory for each player's undo history."},
    {0},
};

// Neighbours in a stack that have the same `step` are undone together.
typedef struct {
  Commit commit;
  uint64_t step;
  bool is_joinable; // its request had a `step_token`
} Entry;

typedef struct {
  Array(Entry) entries;
  size_t forgotten; // the first so many are freed, and wait to be moved over
  size_t steps, bytes;
} Stack;

// The step that was begun last.
typedef struct {
  uint64_t number, token;
  size_t commits, edits, bytes;
} LastStep;

typedef struct History {
  Stack done, undone;
  LastStep last;
  // If the request under way is an undo or a redo: where it is to be remembered, and what it takes back.
  Stack *receiver;
  const Entry *taken;
} History;

static size_t depth_of(const Stack *stack) { return stack->entries.count - stack->forgotten; }
static Entry *newest(const Stack *stack) { return &stack->entries.items[stack->entries.count - 1]; }
static Entry *oldest(const Stack *stack) { return &stack->entries.items[stack->forgotten]; }
static bool ends_in(const Stack *stack, uint64_t step) { return depth_of(stack) && newest(stack)->step == step; }

static void release(Stack *stack, Entry *entry) {
  stack->bytes -= entry->commit.changes.length;
  commit_free(&entry->commit);
}

static void drop_newest(Stack *stack) {
  Entry *entry = newest(stack);
  release(stack, entry);
  stack->entries.count--;
  stack->steps -= !ends_in(stack, entry->step);
}

static void drop_oldest_step(Stack *stack) {
  for (uint64_t step = oldest(stack)->step; depth_of(stack) && oldest(stack)->step == step; stack->forgotten++)
    release(stack, oldest(stack));
  stack->steps--;
  if (stack->forgotten < depth_of(stack) / 2) return;
  memmove(stack->entries.items, oldest(stack), depth_of(stack) * sizeof(Entry));
  stack->entries.count -= stack->forgotten;
  stack->forgotten = 0;
}

static void empty(Stack *stack) {
  while (depth_of(stack)) drop_newest(stack);
  array_free(&stack->entries);
  stack->forgotten = 0;
}

static bool exceeds_memory(size_t bytes) { return (double)bytes > undo_megabytes * (1 << 20); }

static void push(Stack *stack, Entry entry) {
  stack->steps += !ends_in(stack, entry.step);
  stack->bytes += entry.commit.changes.length;
  array_push(&stack->entries, entry);
  while ((double)stack->steps > undo_steps || (stack->steps > 1 && exceeds_memory(stack->bytes)))
    drop_oldest_step(stack);
}

static bool is_within_limits(const LastStep *step) {
  return (double)step->commits <= edit_limits.commit_burst &&
         step->edits <= FULL_COMMITS_PER_STEP * ladder_most_edits() && !exceeds_memory(step->bytes);
}

// Adds a new commit to the last step if it may join that, or else begins a step. Returns the step's number.
static uint64_t step_for(History *history, uint64_t token, size_t edits, size_t bytes) {
  LastStep *last = &history->last;
  LastStep joined = {last->number, token, last->commits + 1, last->edits + edits, last->bytes + bytes};
  bool joins = token && token == last->token && ends_in(&history->done, last->number) && is_within_limits(&joined);
  *last = joins ? joined : (LastStep){last->number + 1, token, 1, edits, bytes};
  return last->number;
}

void undo_begin_step(Editor *editor) {
  if (!editor->history) {
    editor->history = must_alloc(sizeof(History));
    authorship_retain();
  }
  commit_begin();
}

void undo_end_step(const Plan *plan) {
  const Request *request = plan->request;
  History *history = request->editor->history;
  Commit commit = commit_end(request);
  if (!commit.changes.length) {
    commit_free(&commit);
  } else if (history->receiver) {
    push(history->receiver, (Entry){commit, history->taken->step, history->taken->is_joinable});
  } else {
    empty(&history->undone);
    uint64_t step = step_for(history, request->step_token, plan->touched, commit.changes.length);
    push(&history->done, (Entry){commit, step, request->step_token != 0});
  }
}

size_t editor_history_bytes(const Editor *editor) {
  const History *history = editor->history;
  if (!history) return 0;
  size_t entries = history->done.entries.capacity + history->undone.entries.capacity;
  return history->done.bytes + history->undone.bytes + entries * sizeof(Entry);
}

void editor_close(Editor *editor) {
  if (!editor->history) return;
  empty(&editor->history->done);
  empty(&editor->history->undone);
  free(editor->history);
  editor->history = NULL;
  authorship_release();
}

// The ladder would otherwise stop a step of several commits halfway, for the rate alone.
static bool has_allowance(const Editor *editor, const Stack *from, double now, Refusal *refusal) {
  const Entry *last = newest(from), *first = last;
  while (first > oldest(from) && first[-1].step == last->step) first--;
  Allowance trial = editor->allowance;
  double commits = fmin((double)(last - first + 1), edit_limits.commit_burst);
  if (first == last || allowance_take(&trial, now, commits, edit_limits.commits_per_second, edit_limits.commit_burst))
    return true;
  refusal_begin(refusal, last->commit.program, RUNG_QUOTA);
  return fail(&refusal->problem, "Too fast: that step is %.0f commits. Try again in a moment", commits);
}

static bool take_back_newest(Editor *editor, Stack *from, Stack *to, double now, Refusal *refusal) {
  History *history = editor->history;
  history->receiver = to;
  history->taken = newest(from);
  bool passed = commit_take_back(&history->taken->commit, editor, now, refusal);
  history->receiver = NULL;
  return passed;
}

static UndoResult step(Editor *editor, Stack *from, Stack *to, double now, Refusal *refusal) {
  if (!depth_of(from)) return UNDO_NOTHING;
  if (!has_allowance(editor, from, now, refusal)) return UNDO_REFUSED;
  UndoResult result = UNDO_DONE;
  for (uint64_t number = newest(from)->step; ends_in(from, number); drop_newest(from)) {
    Refusal latest;
    if (take_back_newest(editor, from, to, now, &latest)) continue;
    *refusal = latest;
    result = UNDO_REFUSED;
    if (refusal->code % 16 == RUNG_QUOTA) break;
  }
  return result;
}

bool undo_next_is_joinable(const Editor *editor, bool is_redo) {
  const History *history = editor->history;
  const Stack *stack = !history ? NULL : is_redo ? &history->undone : &history->done;
  return stack && depth_of(stack) && newest(stack)->is_joinable;
}

UndoResult undo_step_back(Editor *editor, double now, Refusal *refusal) {
  History *history = editor->history;
  return history ? step(editor, &history->done, &history->undone, now, refusal) : UNDO_NOTHING;
}

UndoResult undo_step_forward(Editor *editor, double now, Refusal *refusal) {
  History *history = editor->history;
  return history ? step(editor, &history->undone, &history->done, now, refusal) : UNDO_NOTHING;
}
