// Console commands that read history, or change the world by it.
#include "base/log.h"
#include "cli/console/console.h"
#include "cli/console/history_topic.h"
#include "world/people.h"

enum { ENTRIES_SHOWN = 20, MOST_CULPRITS = 64 };

// The one command that is being answered.
static struct {
  Inquiry *inquiry;
  void (*report)(const Findings *findings);
  UserId asker;
  char *name; // of the player or pack that it is about
  size_t shown;
  double minutes;
} asked;

static bool ask(UserId asker, const char *name, Inquiry *inquiry, void (*report)(const Findings *findings)) {
  asked.asker = asker;
  asked.name = must_strdup(name);
  asked.inquiry = inquiry;
  asked.report = report;
  return true;
}

InquiryState console_history_step(void) {
  if (!asked.inquiry) return INQUIRY_DONE;
  Problem problem;
  InquiryState state = inquiry_step(asked.inquiry, &problem);
  if (state == INQUIRY_WAITING || state == INQUIRY_GOING) return state;
  Findings findings = inquiry_end(asked.inquiry);
  if (state == INQUIRY_FAILED)
    console_complain(asked.asker, "%s", problem.message);
  else
    asked.report(&findings);
  free(asked.name);
  memset(&asked, 0, sizeof asked);
  return INQUIRY_DONE;
}

bool console_history_is_busy(void) { return asked.inquiry != NULL; }

static void show_entry(const HistoryEntry *entry, void *context) {
  (void)context;
  char *line = history_describe(entry);
  if (asked.shown++ == ENTRIES_SHOWN) console_say(asked.asker, "Older removals:");
  console_say(asked.asker, "%s", line);
  free(line);
}

static void report_history(const Findings *findings) {
  (void)findings;
  if (asked.shown == 0) console_say(asked.asker, "History holds no change to it");
}

static bool history(UserId asker, char *rest, Problem *problem) {
  HistoryTopic topic;
  if (!topic_read(asker, rest, &topic, problem)) return false;
  char *title = topic_describe(&topic);
  console_say(asker, "%s, newest first:", title);
  free(title);
  return ask(asker, rest, history_of(topic, ENTRIES_SHOWN, show_entry, NULL), report_history);
}

static void report_counts(RollbackCounts counts) {
  console_say(asked.asker, "%zu changes undone; %zu kept, because later work rests on them", counts.undone,
              counts.kept);
}

static void report_rollback(const Findings *findings) {
  RollbackCounts counts = findings->counts;
  log_event("rolled back %g minutes of %s: %zu changes undone", asked.minutes, asked.name, counts.undone);
  if (counts.undone + counts.kept == 0)
    console_say(asked.asker, "Nothing to undo: no change by %s is left from that time", asked.name);
  else
    report_counts(counts);
  if (findings->is_partial)
    console_complain(asked.asker, "History had no room for some older changes by %s, so those stay", asked.name);
}

// Commas part them, as no name holds one.
static bool read_culprits(const char *typed, Author *culprits, size_t *count, Problem *problem) {
  for (const char *at = typed; *(at += strspn(at, ", ")); at += strcspn(at, ",")) {
    int length = (int)strcspn(at, ",");
    while (at[length - 1] == ' ') length--;
    if (*count == MOST_CULPRITS) return fail(problem, "Name at most %d at once", MOST_CULPRITS);
    if (!topic_read_author(value_bytes(at, (size_t)length).text->bytes, &culprits[(*count)++], problem)) return false;
  }
  return *count || fail(problem, "Name a player or a pack, as in: rollback Ana 10");
}

static bool rollback(UserId asker, char *rest, Problem *problem) {
  char *space = strrchr(rest, ' '), *end = rest;
  double minutes = space ? strtod(space + 1, &end) : 0;
  if (!space || *end || !(minutes > 0)) return fail(problem, "End with a number of minutes, as in: rollback Ana 10");
  *space = 0;
  Author culprits[MOST_CULPRITS];
  size_t count = 0;
  if (!read_culprits(rest, culprits, &count, problem)) return false;
  Inquiry *inquiry = history_roll_back(culprits[0], minutes * 60);
  for (size_t i = 1; i < count; i++) history_add_culprit(inquiry, culprits[i]);
  asked.minutes = minutes;
  return ask(asker, rest, inquiry, report_rollback);
}

static void report_clear(const Findings *findings) {
  if (!findings->cleared) {
    console_say(asked.asker, "Nothing to clear: %s owns nothing", asked.name);
    return;
  }
  log_event("cleared all that %s built: %zu instances", asked.name, findings->cleared);
  console_say(asked.asker, "%zu instances of %s's are removed. To bring them back: unclear %s", findings->cleared,
              asked.name, asked.name);
}

static void report_unclear(const Findings *findings) {
  RollbackCounts counts = findings->counts;
  log_event("took back the clearing of %s: %zu changes undone", asked.name, counts.undone);
  if (counts.undone + counts.kept == 0)
    console_say(asked.asker, "Nothing to bring back: history holds no clearing of %s", asked.name);
  else
    report_counts(counts);
}

static bool ask_about_player(UserId asker, const char *name, Inquiry *(*begin)(UserId player),
                             void (*report)(const Findings *findings), Problem *problem) {
  const Instance *person = people_named(name);
  if (!person) return fail(problem, "Nobody called %s has joined this world", name);
  return ask(asker, person->name->bytes, begin(people_id(person)), report);
}

static bool clear(UserId asker, char *rest, Problem *problem) {
  return ask_about_player(asker, rest, history_clear, report_clear, problem);
}

static bool unclear(UserId asker, char *rest, Problem *problem) {
  return ask_about_player(asker, rest, history_unclear, report_unclear, problem);
}

const ConsoleCommand console_history_commands[] = {
    {"history", "[PATH|NAME|X Y Z]", "Who changed a part, a group, a player's work or a place, and when", history},
    {"rollback", "NAME[, NAME] MINUTES", "Undo the last minutes of players, or of pack:NAME", rollback},
    {"clear", "NAME", "Remove all that a player has built", clear},
    {"unclear", "NAME", "Bring back what the last clear of that player removed", unclear},
    {0},
};
