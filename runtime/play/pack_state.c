#include "play/pack_state.h"
#include "play/player_state.h"
#include "play/settings.h"

// This is an estimate for one instance, without its attributes, tags and text.
enum { BYTES_PER_INSTANCE = 256 };

static PackState *state_of(const Process *process) {
  PackStates *states = &player_of(process)->state->pack_states;
  Text *pack = process->program->origin->name;
  array_each (state, states)
    if (state->pack == pack) return state;
  array_push(states, (PackState){.pack = text_retain(pack)});
  return &states->items[states->count - 1];
}

Text *tool_memo(const Process *process) { return state_of(process)->memo; }

void tool_set_memo(const Process *process, Text *text) {
  PackState *state = state_of(process);
  text_retain(text);
  text_release(state->memo);
  state->memo = text;
}

static void empty_clipboard(PackState *state) {
  array_each (item, &state->clipboard) world_release(*item);
  array_free(&state->clipboard);
  state->clipboard_bytes = 0;
}

static bool may_copy(const Instance *original, void *process) {
  return class_has(original->class, CLASS_CREATABLE) && !instance_is_a(original, CLASS_SOURCE_CONTAINER) &&
         process_sees(process, original);
}

// Estimates the bytes of the trees, and stops counting once it is past the limit.
static size_t size_of(Instance *const *roots, size_t count, double limit) {
  size_t bytes = 0;
  for (size_t i = 0; i < count; i++)
    for (const Instance *item = roots[i]; item && (double)bytes <= limit; item = instance_next(item, roots[i]))
      bytes += BYTES_PER_INSTANCE + instance_weight(item);
  return bytes;
}

bool tool_set_clipboard(Process *process, Instance *const *originals, size_t count, Problem *problem) {
  double limit = clipboard_megabytes * (1 << 20);
  if ((double)size_of(originals, count, limit) > limit)
    return fail(problem, "That is too much to copy: the clipboard holds at most %g MB.", clipboard_megabytes);
  PackState *state = state_of(process);
  empty_clipboard(state);
  Lens lens = draft_lens(&process->draft);
  const Actor *caller = actor_switch(NULL);
  for (size_t i = 0; i < count; i++) {
    Instance *copy = model_clone(originals[i], &lens, may_copy, process);
    if (!copy) continue;
    instance_each_within (item, copy) world_give_to(item, NULL);
    world_hold(copy);
    array_push(&state->clipboard, copy);
  }
  actor_switch(caller);
  state->clipboard_bytes = size_of(state->clipboard.items, state->clipboard.count, INFINITY);
  return true;
}

size_t tool_clipboard_count(const Process *process) { return state_of(process)->clipboard.count; }

static bool take_all(const Instance *original, void *context) {
  (void)original;
  (void)context;
  return true;
}

Instance *tool_copy_from_clipboard(Process *process, size_t index) {
  Instance *copy = model_clone(state_of(process)->clipboard.items[index], NULL, take_all, NULL);
  process_adopt(process, copy);
  return copy;
}

size_t pack_states_bytes(const PackStates *states) {
  size_t bytes = 0;
  array_each (state, states) bytes += sizeof *state + state->clipboard_bytes + (state->memo ? state->memo->length : 0);
  return bytes;
}

void pack_states_free(PackStates *states) {
  array_each (state, states) {
    empty_clipboard(state);
    text_release(state->pack);
    text_release(state->memo);
  }
  array_free(states);
}
