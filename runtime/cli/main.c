#include "base/suggest.h"
#include "cli/help.h"
#include "cli/serve/restart.h"
#include "cli/version.h"
#include <signal.h>
#include <stdio.h>
#include <string.h>

static bool is_help(const char *word) { return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0; }

static bool asks_for_help(int count, char **words) {
  for (int at = 0; at < count && strcmp(words[at], "--") != 0; at++)
    if (is_help(words[at])) return true;
  return false;
}

static int parse_and_run(const Command *command, int count, char **words) {
  Words operands = {0};
  Problem problem;
  int status = options_parse(command, count, words, &operands, &problem)
                   ? command->main(&operands)
                   : command_misused("%s (see 'blockyard %s --help')", problem.message, command->name);
  array_free(&operands);
  return status;
}

static int dispatch(int count, char **words) {
  bool helps = count > 0 && (is_help(words[0]) || strcmp(words[0], "help") == 0);
  if (count == helps) return help_overview(), EXIT_SUCCESS;
  if (strcmp(words[0], "--version") == 0) return puts("blockyard " BLOCKYARD_VERSION), EXIT_SUCCESS;
  Suggestion suggestion = {.typed = words[helps]};
  for (const Command *const *command = commands; *command; command++) {
    suggestion_offer(&suggestion, (*command)->name);
    if (strcmp((*command)->name, words[helps]) != 0) continue;
    if (helps || asks_for_help(count, words)) return help_command(*command), EXIT_SUCCESS;
    return parse_and_run(*command, count - 1, words + 1);
  }
  return command_misused("there is no command '%s' (see 'blockyard --help')%s", words[helps],
                         suggestion_hint(&suggestion));
}

int main(int count, char **words) {
  signal(SIGXFSZ, SIG_IGN); // a write past the limit on file size then fails, as it does on a full disk
  restart_remember(words);
  int status = dispatch(count - 1, words + 1);
  if (fflush(stdout) == 0 && !ferror(stdout)) return status;
  return command_failed(&(Problem){"could not write all of the standard output"});
}
