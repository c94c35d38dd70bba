// A circular doubly linked list whose links live inside its items. The list itself is a Link too.
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct Link {
  struct Link *previous, *next;
} Link;

#define CONTAINER_OF(pointer, Type, member) ((Type *)((char *)(pointer)-offsetof(Type, member)))

// The initial value of a static list.
#define EMPTY_LIST(list)                                                                                               \
  { &(list), &(list) }

// Points `item` at each Type whose `member` is in the list. The body may remove or free that item, but no other.
#define list_each(Type, item, list, member)                                                                            \
  for (Type *item = list_item((list), (list)->next, offsetof(Type, member)), *item##_next;                             \
       item && (item##_next = list_item((list), item->member.next, offsetof(Type, member)), true); item = item##_next)

static inline void *list_item(const Link *list, Link *link, size_t offset) {
  return link == list ? NULL : (char *)link - offset;
}

static inline void list_init(Link *list) { list->previous = list->next = list; }
static inline bool list_is_empty(const Link *list) { return list->next == list; }

static inline void list_append(Link *list, Link *link) {
  *link = (Link){list->previous, list};
  list->previous->next = link;
  list->previous = link;
}

// Harmless for a link that is in no list, once it has been through list_init.
static inline void list_remove(Link *link) {
  link->previous->next = link->next;
  link->next->previous = link->previous;
  list_init(link);
}

// Moves all of `from` to the end of `list`.
static inline void list_splice(Link *list, Link *from) {
  if (list_is_empty(from)) return;
  from->next->previous = list->previous;
  from->previous->next = list;
  list->previous->next = from->next;
  list->previous = from->previous;
  list_init(from);
}
