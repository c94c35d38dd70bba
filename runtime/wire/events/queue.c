#include "wire/events/queue.h"
#include "process/scheduler.h"
#include "wire/world/feed.h"

News *news_new(void) {
  News *news = must_alloc(sizeof *news);
  *news = (News){1, scheduler_now(), .feed_place = feed_head()};
  return news;
}

void news_release(News *news) {
  if (--news->references > 0) return;
  bytes_free(&news->bytes);
  free(news);
}

void queue_push(NewsQueue *queue, News *news) {
  news->references++;
  queue->bytes += news->bytes.length;
  array_push(&queue->items, news);
}

void queue_drop_oldest(NewsQueue *queue) {
  News *news = queue->items.items[queue->first++];
  queue->bytes -= news->bytes.length;
  news_release(news);
  if (queue->first * 2 < queue->items.count) return;
  queue->items.count -= queue->first;
  memmove(queue->items.items, queue->items.items + queue->first, queue->items.count * sizeof(News *));
  queue->first = 0;
}

void queue_free(NewsQueue *queue) {
  while (queue_length(queue)) queue_drop_oldest(queue);
  array_free(&queue->items);
}
