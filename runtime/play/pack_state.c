#include "play/pack_state.h"
#include "edit/copies.h"
#include "play/player_state.h"
#include "play/settings.h"

// This is an estimate for one instance, without its attributes, tags and text.
enum { BYTES_PER_INSTANCE = 256 };

const PackStates *pack_states_of(const Player *player) { return &player->state->pack_states; }

PackState *pack_state_of(const Player *player, Text *pack) {
  PackStates *states = &player->state->pack_states;
  array_each (state, states)
    if (state->pack == pack) return state;
  array_push(states, (PackState){.pack = text_retain(pack)});
  return &states->items[states->count - 1];
}

static PackState *state_of(const Process *process) {
  return pack_state_of(player_of(process), process->program->origin->name);
}

Text *tool_memo(const Process *process) { return state_of(process)->memo; }

void pack_state_set_memo(PackState *state, Text *text) {
  text_retain(text);
  text_release(state->memo);
  state->memo = text;
  state->versions[PART_MEMO]++;
}

void tool_set_memo(const Process *process, Text *text) { pack_state_set_memo(state_of(process), text); }

static void empty_clipboard(PackState *state) {
  array_each (item, &state->clipboard) world_release(*item);
  array_free(&state->clipboard);
  state->clipboard_bytes = 0;
}

bool tool_may_copy(const Instance *original, void *process) {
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

void pack_state_set_clipboard(PackState *state, Instance *const *items, size_t count) {
  empty_clipboard(state);
  for (size_t i = 0; i < count; i++) {
    instance_each_within (item, items[i]) world_give_to(item, NULL);
    world_hold(items[i]);
    array_push(&state->clipboard, items[i]);
  }
  state->clipboard_bytes = size_of(items, count, INFINITY);
  state->versions[PART_CLIPBOARD]++;
}

bool tool_set_clipboard(Process *process, Instance *const *originals, size_t count, Problem *problem) {
  double limit = clipboard_megabytes * (1 << 20);
  if ((double)size_of(originals, count, limit) > limit)
    return fail(problem, "That is too much to copy: the clipboard holds at most %g MB.", clipboard_megabytes);
  Array(Instance *) copies = {0};
  Lens lens = draft_lens(&process->draft);
  Request request = process_request(process);
  const Actor *caller = actor_switch(NULL);
  while (copies.count < count) array_push(&copies, NULL);
  model_clone_all(originals, count, &lens, tool_may_copy, process, copies.items);
  for (size_t i = 0; i < count; i++)
    if (copies.items[i]) copies_fit_clone(&request, originals[i], copies.items[i]);
  array_keep(copy, &copies, *copy);
  pack_state_set_clipboard(state_of(process), copies.items, copies.count);
  actor_switch(caller);
  array_free(&copies);
  return true;
}

size_t tool_clipboard_count(const Process *process) { return state_of(process)->clipboard.count; }

static bool take_all(const Instance *original, void *context) {
  (void)original;
  (void)context;
  return true;
}

void tool_copy_clipboard(Process *process, Instance **copies) {
  size_t count = tool_clipboard_count(process);
  model_clone_all(state_of(process)->clipboard.items, count, NULL, take_all, NULL, copies);
  for (size_t i = 0; i < count; i++)
    if (copies[i]) process_adopt(process, copies[i]);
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
