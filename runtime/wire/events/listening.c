#include "wire/events/listening.h"
#include "process/firing.h"
#include "process/job.h"
#include "process/signal.h"
#include "wire/serials.h"
#include "wire/values.h"

enum { ARGUMENT_ROOM = 200 };

typedef struct {
  Signal signal;
  Id serial;
} Announced;

static Array(Announced) announced;
static uint64_t changes_seen;
static bool has_new_serials;
static Bytes message;
static Link causes = EMPTY_LIST(causes); // the jobs of this section that must run ahead of the others

// An instance that a tool listens to gets a serial number when it is committed.
static void observe(const Change *change) {
  has_new_serials |= change->kind == CHANGE_ADD && change->instance->watched;
}

void listening_start(void) { world_observe_for(observe, ROUTINE_PRESENCE); }

static void send_message(void) {
  if (message.length) channel_send(CHANNEL_EVENTS, &message, DELIVERY_IF_LINKED);
  message.length = 0;
}

static void tell_server(const Announced *what, bool begins) {
  if (message.length == 0) bytes_put_byte(&message, ASK_LISTEN);
  bytes_put_byte(&message, begins);
  events_put_signal(&message, what->serial, what->signal);
  if (message.length > LISTEN_BYTES_LIMIT / 2) send_message();
}

// A thread that waits in a loop ends its topic and makes another, which the server need not know.
static bool keep_or_withdraw(const Announced *what) {
  Topic *topic = connections_topic(what->signal);
  bool is_kept = topic && serials_to_serial(what->signal.instance) == what->serial;
  if (topic) topic->is_announced = is_kept;
  if (is_kept) return true;
  tell_server(what, false);
  text_release(what->signal.name);
  return false;
}

static void announce(Topic *topic) {
  Announced what = {topic->signal, serials_to_serial(topic->signal.instance)};
  const Text *name = what.signal.name;
  if (!what.serial || (name && name->length > FIELD_NAME_LIMIT)) return; // no timer or tag has so long a name
  topic->is_announced = true;
  text_retain(what.signal.name);
  array_push(&announced, what);
  tell_server(&what, true);
}

void listening_flush(void) {
  if (changes_seen == connections_relayed_changes && !has_new_serials) return;
  changes_seen = connections_relayed_changes;
  has_new_serials = false;
  array_keep(what, &announced, keep_or_withdraw(what));
  list_each (Topic, topic, &connections_relayed, of_relayed)
    if (!topic->is_announced) announce(topic);
  send_message();
}

void listening_renew(void) {
  array_each (what, &announced) text_release(what->signal.name);
  announced.count = 0;
  list_each (Topic, topic, &connections_relayed, of_relayed) topic->is_announced = false;
  has_new_serials = true;
  listening_flush();
}

// A touch, a click or a timer usually causes the changes that arrive with it, so its handlers run ahead of theirs. A
// script usually fires a BindableEvent after its changes.
void listening_read(Reader *in) {
  static Value arguments[ARGUMENT_ROOM];
  Signal signal = events_read_signal(in);
  signal.instance = serials_to_local(signal.instance);
  int count = values_read(in, arguments, ARGUMENT_ROOM);
  bool is_cause = signal.event != EVENT_EVENT;
  bool lacks_subject = count && arguments[0].type != VALUE_TEXT && !firing_instance(arguments);
  Job *job = in->failed || (is_cause && lacks_subject) ? NULL : signal_fire_relayed(signal, arguments, count);
  if (!job || !is_cause) return;
  list_remove(&job->queue);
  list_append(&causes, &job->queue);
}

void listening_end_section(void) { list_splice(jobs_ready.next, &causes); }
