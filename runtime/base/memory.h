// Allocation that cannot fail, and growable arrays. Scripts are capped well below the machine's memory (account.h),
// so a failed malloc means that the machine itself is out, and the host aborts with its store intact.
#pragma once
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

void *must_alloc(size_t size); // zeroed
void *must_realloc(void *block, size_t size);
// Not zeroed. From 2 MB on it asks for huge pages, which spare a large table most of its TLB misses.
// `size` is a power of two, from 256.
void *must_alloc_pages(size_t size);
char *must_strdup(const char *string);
char *must_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

// A zeroed Array is empty. Pushing may move the items.
#define Array(Type)                                                                                                    \
  struct {                                                                                                             \
    Type *items;                                                                                                       \
    size_t count, capacity;                                                                                            \
  }

void *array_grown(void *items, size_t *capacity, size_t item_size);

#define array_push(array, ...)                                                                                         \
  do {                                                                                                                 \
    if ((array)->count == (array)->capacity)                                                                           \
      (array)->items = array_grown((array)->items, &(array)->capacity, sizeof(__typeof__(*(array)->items)));           \
    (array)->items[(array)->count] = (__VA_ARGS__);                                                                    \
    (array)->count++;                                                                                                  \
  } while (0)

// Points `item` at each element in turn. The body must not push to the array.
#define array_each(item, array)                                                                                        \
  for (__typeof__(*(array)->items) *item = (array)->items; item && item < (array)->items + (array)->count; item++)

// Keeps, in their order, the elements for which the condition on `item` holds.
#define array_keep(item, array, condition)                                                                             \
  do {                                                                                                                 \
    size_t kept = 0;                                                                                                   \
    array_each (item, array)                                                                                           \
      if (condition) (array)->items[kept++] = *item;                                                                   \
    (array)->count = kept;                                                                                             \
  } while (0)

// Puts a new element at that index, and keeps the others in order. The arguments are evaluated more than once.
#define array_insert(array, index, ...)                                                                                \
  do {                                                                                                                 \
    array_push(array, __VA_ARGS__);                                                                                    \
    memmove((void *)((array)->items + (index) + 1), (void *)((array)->items + (index)),                                \
            ((array)->count - 1 - (index)) * sizeof(__typeof__(*(array)->items)));                                     \
    (array)->items[index] = (__VA_ARGS__);                                                                             \
  } while (0)

// Removes the element that `item` points at, and keeps the others in order. `item` must not depend on the count.
#define array_remove(array, item)                                                                                      \
  memmove(item, (item) + 1, (size_t)((array)->items + --(array)->count - (item)) * sizeof(__typeof__(*(item))))

#define array_remove_value(array, unwanted) array_keep(element, array, *element != (unwanted))

#define array_free(array) (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)
