#include "wire/events/relay.h"
#include "base/system.h"
#include "process/firing.h"
#include "process/scheduler.h"
#include "process/signal.h"
#include "wire/events/queue.h"
#include "wire/values.h"

enum { WAITING_BYTES_LIMIT = 1 << 20 }; // for one page. Past it the oldest firings go, but never the newest
#define LONGEST_WAIT 2.0                // seconds

struct Relay {
  Link subscriptions;
  size_t subscription_count;
  NewsQueue waiting;
  bool has_overflowed;
};

typedef struct Subscription {
  Signal signal;
  Relay *relay;
  Link of_relay;
  struct Subscription *next; // with the same key
} Subscription;

static Map subscriptions;
static uint64_t salt; // so that a page cannot choose keys that collide

static uint64_t key_of(Signal signal) {
  return ((signal.instance << 8 | signal.event) * salt + (uintptr_t)signal.name) << 1 | 1;
}

static bool is_same(Signal a, Signal b) { return a.instance == b.instance && a.event == b.event && a.name == b.name; }

static Subscription *find(const Relay *relay, Signal signal) {
  Subscription *each = map_get(&subscriptions, key_of(signal));
  while (each && !(each->relay == relay && is_same(each->signal, signal))) each = each->next;
  return each;
}

static void subscribe(Relay *relay, Signal signal) {
  Subscription *subscription = must_alloc(sizeof *subscription);
  *subscription = (Subscription){signal, relay, .next = map_get(&subscriptions, key_of(signal))};
  text_retain(signal.name);
  map_put(&subscriptions, key_of(signal), subscription);
  list_append(&relay->subscriptions, &subscription->of_relay);
  relay->subscription_count++;
}

static void unsubscribe(Subscription *subscription) {
  uint64_t key = key_of(subscription->signal);
  Subscription *first = map_remove(&subscriptions, key), **link = &first;
  while (*link != subscription) link = &(*link)->next;
  *link = subscription->next;
  if (first) map_put(&subscriptions, key, first);
  list_remove(&subscription->of_relay);
  subscription->relay->subscription_count--;
  text_release(subscription->signal.name);
  free(subscription);
}

// Who may hear an instance is decided at each firing, since a page may name one that it has yet to commit.
bool relay_read(Relay *relay, Reader *in, Problem *problem) {
  if (reader_length(*in) > LISTEN_BYTES_LIMIT) return fail(problem, "it listens to too much in one message");
  while (!reader_is_empty(*in)) {
    bool begins = reader_byte(in);
    Signal signal = events_read_signal(in);
    if (in->failed || signal.instance >> 56) return fail(problem, "it listens to something that is no event");
    Subscription *subscription = find(relay, signal);
    if (subscription && !begins) unsubscribe(subscription);
    if (subscription || !begins) continue;
    if (relay->subscription_count == RELAYED_LIMIT)
      return fail(problem, "it listens to more than %d events", RELAYED_LIMIT);
    subscribe(relay, signal);
  }
  return true;
}

static void enqueue(Relay *relay, News *news) {
  while (relay_has_news(relay) && relay->waiting.bytes + news->bytes.length > WAITING_BYTES_LIMIT) {
    queue_drop_oldest(&relay->waiting);
    relay->has_overflowed = true;
  }
  queue_push(&relay->waiting, news);
}

// This is the rule by which process/signal.c skips a tool's handler.
static bool may_tools_hear(Signal signal, const Value *arguments, int count) {
  const Instance *source = world_find(signal.instance), *subject = count ? firing_instance(arguments) : NULL;
  return source && source->public && !source->destroyed && (!subject || subject->public);
}

static News *encode(Signal signal, const Value *arguments, int count) {
  News *news = news_new();
  bytes_put_byte(&news->bytes, NEWS_SIGNAL);
  events_put_signal(&news->bytes, signal.instance, signal);
  values_put(&news->bytes, arguments, count);
  return news;
}

static void pass_on(Signal signal, const Value *arguments, int count) {
  const Subscription *each = map_get(&subscriptions, key_of(signal));
  if (!each || !may_tools_hear(signal, arguments, count)) return;
  News *news = NULL;
  for (; each; each = each->next) {
    if (!is_same(each->signal, signal)) continue;
    if (!news) news = encode(signal, arguments, count);
    enqueue(each->relay, news);
  }
  if (news) news_release(news);
}

void relays_start(void) {
  salt = system_random() | 1;
  signal_relay = pass_on;
}

void relays_stop(void) {
  signal_relay = NULL;
  if (subscriptions.count == 0) map_free(&subscriptions);
}

Relay *relay_open(void) {
  Relay *relay = must_alloc(sizeof *relay);
  list_init(&relay->subscriptions);
  return relay;
}

void relay_close(Relay *relay) {
  list_each (Subscription, subscription, &relay->subscriptions, of_relay) unsubscribe(subscription);
  queue_free(&relay->waiting);
  free(relay);
}

bool relay_has_news(const Relay *relay) { return queue_length(&relay->waiting) > 0; }

void relay_put(Relay *relay, Bytes *out, size_t budget, bool is_current) {
  for (size_t start = out->length; relay_has_news(relay) && out->length - start < budget;) {
    const News *news = queue_at(&relay->waiting, 0);
    if (!is_current && scheduler_now() < news->made_at + LONGEST_WAIT) return;
    bytes_put(out, news->bytes.data, news->bytes.length);
    queue_drop_oldest(&relay->waiting);
  }
}

bool relay_take_overflow(Relay *relay) {
  bool has_overflowed = relay->has_overflowed;
  relay->has_overflowed = false;
  return has_overflowed;
}
