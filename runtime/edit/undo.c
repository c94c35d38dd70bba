#include "edit/undo.h"
#include "edit/plan.h"
#include "world/record.h"

static double undo_steps = 500, undo_megabytes = 16;

const Setting undo_settings[] = {
    {"undo_steps", &undo_steps, 1, 1e5, "Commits that each player can undo."},
    {"undo_megabytes", &undo_megabytes, 1, 1024, "Memory for each player's undo history."},
    {0},
};

typedef struct {
  Bytes changes;
  int program;
  Text *pack;
  bool trusted;
} Commit;

typedef struct {
  Array(Commit) commits;
  size_t forgotten; // the first so many are freed, and wait to be moved over
  size_t bytes;
} Stack;

typedef struct History {
  Stack done, undone;
  Stack *receiver; // where the request under way is to be remembered, if it is an undo or a redo
} History;

static Bytes recording;

static void record(const Change *change) {
  bool is_hers = change->author.player && change->in_game && !change->instance->transient;
  if (is_hers && change->kind <= CHANGE_REMOVE) record_put_change(&recording, change);
}

static size_t depth_of(const Stack *stack) { return stack->commits.count - stack->forgotten; }

static void release(Stack *stack, Commit *commit) {
  stack->bytes -= commit->changes.length;
  bytes_free(&commit->changes);
  text_release(commit->pack);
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

void undo_begin_step(void) { world_observe(record); }

void undo_end_step(const Request *request) {
  world_unobserve(record);
  if (!recording.length) return;
  Editor *editor = request->editor;
  if (!editor->history) editor->history = must_alloc(sizeof(History));
  History *history = editor->history;
  if (!history->receiver) empty(&history->undone);
  Stack *stack = history->receiver ? history->receiver : &history->done;
  array_push(&stack->commits, (Commit){recording, request->program, text_retain(request->pack), request->trusted});
  stack->bytes += recording.length;
  recording = (Bytes){0};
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
}

// Brings a removed instance back as the request's own, ready to be created again.
static void draft_return(Draft *draft, const StoredChange *removal, Instances *returned) {
  Instance *instance = record_restore(removal->id, removal->record), *parent = world_find(removal->parent);
  if (!instance) { // a rollback has brought it back, so this edit conflicts
    draft_put(draft, removal->id, field_of(PROP_PARENT), NIL, NIL);
    return;
  }
  instance->transient = true;
  array_push(returned, instance);
  if (parent && plan_is_own(&(Request){0}, parent) && !parent->destroyed)
    world_set_parent(instance, parent);
  else
    draft_put(draft, instance->id, field_of(PROP_PARENT), NIL, value_instance(removal->parent));
}

static void draft_withdrawal(Draft *draft, const StoredChange *addition) {
  const Instance *instance = world_find(addition->id);
  // If anything about it differs, the edit expects a parent that no instance in the world has, and so conflicts.
  bool untouched =
      instance && plan_saved_parent(instance) == addition->parent && record_matches(instance, addition->record);
  draft_put(draft, addition->id, field_of(PROP_PARENT), untouched ? value_instance(instance_id(instance->parent)) : NIL,
            NIL);
}

static void draft_opposite(Draft *draft, const Bytes *changes, Instances *returned) {
  Array(StoredChange) removals = {0};
  StoredChange change;
  for (Reader in = reader_of(changes->data, changes->length); record_next_change(&in, &change);) {
    if (change.kind == CHANGE_REMOVE) array_push(&removals, change);
    if (change.kind == CHANGE_ADD) draft_withdrawal(draft, &change);
    if (change.kind != CHANGE_SET) continue;
    Field field = record_read_field(&change.field);
    draft_put(draft, change.id, field, record_read_value(&change.after), record_read_value(&change.before));
  }
  while (removals.count) draft_return(draft, &removals.items[--removals.count], returned);
  array_free(&removals);
}

static bool submit_opposite(Editor *editor, const Commit *commit, double now, Refusal *refusal) {
  Account *payer = account_current;
  account_current = NULL; // what returns is then the own of a request with no maker
  Draft draft = {0};
  Instances returned = {0};
  draft_opposite(&draft, &commit->changes, &returned);
  Request request = {.editor = editor,
                     .draft = &draft,
                     .program = commit->program,
                     .pack = commit->pack,
                     .trusted = commit->trusted,
                     .now = now,
                     .restores = true};
  bool passed = ladder_submit(&request, refusal);
  if (!passed)
    array_each (instance, &returned) world_destroy(*instance);
  array_free(&returned);
  draft_clear(&draft);
  account_current = payer;
  return passed;
}

static UndoResult step(Editor *editor, Stack *from, Stack *to, double now, Refusal *refusal) {
  if (!depth_of(from)) return UNDO_NOTHING;
  size_t last = from->commits.count - 1;
  editor->history->receiver = to;
  bool passed = submit_opposite(editor, &from->commits.items[last], now, refusal);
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
