#include "wire/world/prediction.h"
#include "base/list.h"
#include "wire/world/divergence.h"

typedef struct Cover {
  Instance *instance; // held
  Field field;
  Value confirmed;
  uint64_t number; // of the last commit that changed the field
  bool was_created;
  struct Cover *next_of_instance;
  Link link;
} Cover;

static Map covers;                                                        // by id: the instance's first
static Link by_number = EMPTY_LIST(by_number), fresh = EMPTY_LIST(fresh); // `fresh` has those of the commit under way

static Cover *find(Id id, Field field) {
  Cover *cover = covers.count ? map_get(&covers, id) : NULL;
  while (cover && !field_equal(cover->field, field)) cover = cover->next_of_instance;
  return cover;
}

static bool is_move(const Cover *cover) { return cover->field.property == PROP_PARENT; }

static Cover *add(Instance *instance, Field field, Value confirmed) {
  Cover *cover = must_alloc(sizeof *cover);
  *cover = (Cover){instance, field, value_retain(confirmed), .next_of_instance = map_get(&covers, instance->id)};
  text_retain(field.name);
  world_hold(instance);
  map_put(&covers, instance->id, cover);
  list_init(&cover->link);
  return cover;
}

static void unlist(Cover *cover) {
  Cover *earlier = map_get(&covers, cover->instance->id);
  if (earlier == cover && cover->next_of_instance) map_put(&covers, cover->instance->id, cover->next_of_instance);
  if (earlier == cover && !cover->next_of_instance) map_remove(&covers, cover->instance->id);
  while (earlier && earlier->next_of_instance != cover) earlier = earlier->next_of_instance;
  if (earlier) earlier->next_of_instance = cover->next_of_instance;
}

static void free_cover(Cover *cover) {
  list_remove(&cover->link);
  text_release(cover->field.name);
  value_release(cover->confirmed);
  world_release(cover->instance);
  free(cover);
}

static void touch(Instance *instance, Field field, Value before) {
  Cover *cover = find(instance->id, field);
  if (!cover) cover = add(instance, field, divergence_end(instance, field, before));
  list_remove(&cover->link);
  list_append(&fresh, &cover->link);
}

static void observe(const Change *change) {
  Instance *instance = change->instance;
  if (!change->in_game || instance->local) return;
  if (change->kind == CHANGE_SET) touch(instance, change->field, change->before);
  if (change->kind == CHANGE_REMOVE) touch(instance, field_of(PROP_PARENT), value_instance(instance->parent->id));
  if (change->kind != CHANGE_ADD) return;
  touch(instance, field_of(PROP_PARENT), NIL);
  find(instance->id, field_of(PROP_PARENT))->was_created = true;
}

void prediction_begin(void) { world_observe(observe); }

bool prediction_is_pending(void) { return covers.count > 0; }
uint64_t prediction_newest(void) {
  return list_is_empty(&by_number) ? 0 : CONTAINER_OF(by_number.previous, Cover, link)->number;
}

bool prediction_covers(const Instance *instance, Field field) { return find(instance->id, field) != NULL; }

const Value *prediction_confirmed(const Instance *instance, Field field) {
  const Cover *cover = find(instance->id, field);
  return cover ? &cover->confirmed : NULL;
}

static void confirm(Cover *cover, Value value) {
  value_retain(value);
  value_release(cover->confirmed);
  cover->confirmed = value;
}

bool prediction_defer(const Instance *instance, Field field, Value value) {
  Cover *cover = find(instance->id, field);
  if (cover) confirm(cover, value);
  return cover != NULL;
}

void prediction_defer_move(Instance *instance, const Instance *parent) {
  Cover *cover = add(instance, field_of(PROP_PARENT), value_instance(parent->id));
  cover->number = prediction_newest();
  list_append(&by_number, &cover->link);
}

void prediction_each_covered(const Instance *instance, void (*visit)(Field field, void *context), void *context) {
  for (const Cover *cover = map_get(&covers, instance->id); cover; cover = cover->next_of_instance)
    visit(cover->field, context);
}

void prediction_each_removed(void (*visit)(const Instance *instance, void *context), void *context) {
  list_each (Cover, cover, &by_number, link)
    if (is_move(cover) && !instance_in_game(cover->instance)) visit(cover->instance, context);
}

void prediction_drop_below(uint32_t rank) {
  list_each (Cover, cover, &by_number, link)
    if (is_move(cover) && cover->instance->rank < rank) confirm(cover, NIL);
}

static void add_support(Numbers *numbers, const Cover *cover) {
  if (!cover || !cover->number) return;
  array_each (number, numbers)
    if (*number == cover->number) return;
  array_push(numbers, cover->number);
}

static void add_creator(Numbers *numbers, Id id) {
  const Cover *cover = find(id, field_of(PROP_PARENT));
  if (cover && cover->was_created) add_support(numbers, cover);
}

Numbers prediction_supports(const Plan *plan) {
  Numbers numbers = {0};
  if (!prediction_is_pending()) return numbers;
  array_each (edit, &plan->request->draft->edits) {
    add_support(&numbers, find((*edit)->id, (*edit)->field));
    add_creator(&numbers, (*edit)->id);
    if ((*edit)->after.type == VALUE_INSTANCE) add_creator(&numbers, (*edit)->after.id);
  }
  return numbers;
}

typedef Array(Cover *) Covers;

static Instance *confirmed_parent(const Cover *cover) {
  return cover->confirmed.type == VALUE_INSTANCE ? world_find(cover->confirmed.id) : NULL;
}

static void put_field_in_place(const Cover *cover) {
  if (!is_move(cover))
    world_set(cover->instance, cover->field, cover->confirmed);
  else if (cover->instance->parent != confirmed_parent(cover))
    world_set_parent(cover->instance, NULL); // All that move are taken out first, so that they make no cycle.
}

static void put_instance_in_place(const Cover *cover, Map *parents) {
  Instance *instance = cover->instance, *parent = confirmed_parent(cover);
  if (!parent) {
    prediction_destroy(instance);
  } else if (!instance_is_within(parent, instance)) {
    instance->destroyed = false;
    world_set_parent(instance, parent);
    map_put(parents, parent->id, parent);
  } else if (!list_is_empty(&by_number)) {
    prediction_defer_move(instance, parent);
  }
}

// What is still covered has been put there by a later commit, and so comes last.
static uint32_t order_of(const Instance *instance) {
  return prediction_covers(instance, field_of(PROP_PARENT)) ? UINT32_MAX : instance->rank;
}

static void put_in_place(const Covers *ended) {
  Map parents = {0};
  array_each (cover, ended) put_field_in_place(*cover);
  array_each (cover, ended)
    if (is_move(*cover)) put_instance_in_place(*cover, &parents);
  for (size_t i = 0; i < parents.capacity; i++)
    if (parents.entries[i].key) instance_sort_children(parents.entries[i].value, order_of);
  map_free(&parents);
}

static void end_covers(Link *list, uint64_t up_to) {
  Covers ended = {0};
  list_each (Cover, cover, list, link) {
    if (cover->number > up_to) break;
    unlist(cover);
    list_remove(&cover->link);
    array_push(&ended, cover);
  }
  const Actor *before = actor_switch(NULL);
  put_in_place(&ended);
  actor_switch(before);
  array_each (cover, &ended) free_cover(*cover);
  array_free(&ended);
}

void prediction_end(uint64_t number) {
  world_unobserve(observe);
  if (!number) end_covers(&fresh, UINT64_MAX);
  list_each (Cover, cover, &fresh, link) cover->number = number;
  list_splice(&by_number, &fresh);
}

void prediction_settle(uint64_t answered) { end_covers(&by_number, answered); }

void prediction_destroy(Instance *root) {
  for (Instance *item = prediction_is_pending() ? root->first_child : NULL, *next; item; item = next) {
    bool is_covered = prediction_covers(item, field_of(PROP_PARENT));
    next = is_covered ? instance_after(item, root) : instance_next(item, root);
    if (is_covered) world_set_parent(item, NULL);
  }
  root->destroyed = false; // The server may have put more into one that a commit had destroyed.
  // As on the server, handlers of PlayerRemoving and CharacterRemoving can still read what the player had.
  if (root->class == CLASS_PLAYER || (root->transient && instance_character(root) == root))
    world_destroy_whole(root);
  else
    world_destroy(root);
}
