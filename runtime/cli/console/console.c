#include "cli/console/console.h"
#include "base/log.h"
#include "base/suggest.h"
#include "process/scheduler.h"
#include "server/links.h"
#include "server/net.h"
#include "store/store.h"
#include "world/people.h"
#include <ctype.h>
#include <signal.h>
#include <stdarg.h>
#include <strings.h>
#include <unistd.h>

static void answer(UserId asker, bool is_error, const char *format, va_list arguments) {
  char text[NOTICE_TEXT_LIMIT];
  vsnprintf(text, sizeof text, format, arguments);
  if (asker == ASKER_OPERATOR) {
    Bytes line = {0};
    log_escape(&line, text, strlen(text), true);
    bytes_put_byte(&line, 0);
    console_write(stdout, (const char *)line.data);
    bytes_free(&line);
  } else if (player_find(asker)) {
    net_output(player_find(asker), "console", text, is_error);
  }
}

void console_say(UserId asker, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  answer(asker, false, format, arguments);
  va_end(arguments);
}

void console_complain(UserId asker, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  answer(asker, true, format, arguments);
  va_end(arguments);
}

void console_show_links(UserId asker) {
  if (asker == ASKER_OPERATOR && !isatty(STDOUT_FILENO)) {
    console_say(asker, "The invite and admin links are in %s", links_path());
  } else {
    console_say(asker, "Invite link:  %s", links_get(SECRET_INVITE));
    console_say(asker, "Admin link:   %s  (keep this one to yourself)", links_get(SECRET_ADMIN));
  }
}

static bool quit(UserId asker, char *rest, Problem *problem) {
  (void)asker, (void)rest, (void)problem;
  return raise(SIGTERM) == 0;
}

static bool help(UserId asker, char *rest, Problem *problem);

static const ConsoleCommand own_commands[] = {
    {"lua", "CODE", "Run Lua. So does any line that is not a command", console_lua},
    {"quit", "", "Save the world and stop the host", quit},
    {"help", "", "Show this list", help},
    {0},
};

static const ConsoleCommand *const groups[] = {console_people_commands, console_process_commands,
                                               console_history_commands, own_commands};

static bool help(UserId asker, char *rest, Problem *problem) {
  (void)rest, (void)problem;
  for (size_t i = 0; i < COUNT_OF(groups); i++)
    for (const ConsoleCommand *command = groups[i]; command->name; command++)
      console_say(asker, "%s %-*s %s", command->name, 31 - (int)strlen(command->name), command->arguments,
                  command->doc);
  return true;
}

static const ConsoleCommand *command_named(const char *word, Suggestion *suggestion) {
  for (size_t i = 0; i < COUNT_OF(groups); i++)
    for (const ConsoleCommand *command = groups[i]; command->name; command++) {
      if (strcasecmp(command->name, word) == 0) return command;
      suggestion_offer(suggestion, command->name);
    }
  return NULL;
}

static char *trim(char *text) {
  size_t length = strlen(text);
  while (length > 0 && isspace((unsigned char)text[length - 1])) text[--length] = 0;
  return text + strspn(text, " \t");
}

static bool dispatch(UserId asker, char *line, Problem *problem) {
  char word[32];
  int length = (int)strcspn(line, " \t");
  snprintf(word, sizeof word, "%.*s", length, line);
  char *rest = trim(line + length);
  Suggestion suggestion = {.typed = word};
  const ConsoleCommand *command = command_named(word, &suggestion);
  bool is_two_words = isalpha((unsigned char)*rest) && !strpbrk(line, "=(\"'{.:");
  if (!command && suggestion.best && is_two_words)
    return fail(problem, "There is no command %s%s", word, suggestion_hint(&suggestion));
  if (!command || *rest == '=') return console_lua(asker, line, problem);
  bool fits = *command->arguments == '[' || !*rest == !*command->arguments;
  return fits ? command->run(asker, rest, problem) : fail(problem, "Usage: %s %s", command->name, command->arguments);
}

// Whatever looks like a secret is starred out, in case a link was pasted.
static void log_typed(UserId asker, const char *line) {
  if (asker == ASKER_OPERATOR && isatty(STDERR_FILENO)) return;
  char *shown = must_strdup(line);
  for (char *at = shown; *at;) {
    size_t digits = strspn(at, "0123456789abcdef");
    if (digits >= SECRET_LENGTH) memset(at, '*', digits);
    at += digits ? digits : 1;
  }
  log_event("%s typed at the console: %s", people_name_of(asker == ASKER_OPERATOR ? OWNER_OPERATOR : asker), shown);
  free(shown);
}

static void run_line(UserId asker, const char *line) {
  char *copy = must_strdup(line), *trimmed = trim(copy);
  Problem problem;
  if (*trimmed) log_typed(asker, trimmed);
  if (*trimmed && !dispatch(asker, trimmed, &problem)) console_complain(asker, "%s", problem.message);
  free(copy);
}

typedef struct {
  UserId asker;
  char *text;
} Line;

static Array(Line) waiting;
static size_t next_waiting;

void console_run(UserId asker, const char *line) {
  if (console_history_is_busy() || waiting.count)
    array_push(&waiting, (Line){asker, must_strdup(line)});
  else
    run_line(asker, line);
}

static void run_waiting_line(void) {
  Line line = waiting.items[next_waiting++];
  const Player *player = player_find(line.asker);
  if (line.asker == ASKER_OPERATOR || (player && player->editor.admin)) run_line(line.asker, line.text);
  free(line.text);
  if (next_waiting < waiting.count) return;
  array_free(&waiting);
  next_waiting = 0;
}

bool console_work(void) {
  if (!console_history_is_busy() && !waiting.count) return false;
  scheduler_set_now(net_now());
  if (!console_history_is_busy())
    run_waiting_line();
  else if (console_history_step() == INQUIRY_WAITING)
    return false;
  scheduler_settle();
  net_want_tick();
  return true;
}

void console_finish(void) {
  while (console_history_is_busy() || waiting.count)
    if (!console_work()) store_sync(&(Problem){0});
}
