// Messages that wait to be sent to a page. Each is encoded once, and shared by the queues of all who get it.
#pragma once
#include "base/bytes.h"
#include "base/memory.h"

typedef struct {
  size_t references;
  double made_at;      // by scheduler_now
  uint64_t feed_place; // the feed's head at that time
  Bytes bytes;
} News;

// A zeroed NewsQueue is empty.
typedef struct {
  Array(News *) items; // oldest first, from `first` on
  size_t first, bytes;
} NewsQueue;

// It is empty, and has one reference.
News *news_new(void);
void news_release(News *news);

static inline size_t queue_length(const NewsQueue *queue) { return queue->items.count - queue->first; }
static inline const News *queue_at(const NewsQueue *queue, size_t i) { return queue->items.items[queue->first + i]; }
void queue_push(NewsQueue *queue, News *news);
void queue_drop_oldest(NewsQueue *queue);
void queue_free(NewsQueue *queue);
