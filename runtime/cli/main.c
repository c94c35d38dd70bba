#include "cli/command_table.h"
#include "cli/options.h"
#include "cli/serve/restart.h"
#include "cli/version.h"
#include "formats/place.h"
#include <signal.h>
#include <stdio.h>
#include <string.h>

static bool is_help(const char *word) { return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0; }

static bool asks_for_help(int count, char **words) {
  for (int at = 0; at < count && strcmp(words[at], "--") != 0; at++)
    if (is_help(words[at])) return true;
  return false;
}

static int dispatch(int count, char **words) {
  if (count == 0) return command_help(NULL);
  if (is_help(words[0]) || strcmp(words[0], "help") == 0) return command_help(count > 1 ? words[1] : NULL);
  if (strcmp(words[0], "--version") == 0) {
    puts("blockyard " BLOCKYARD_VERSION);
    return EXIT_SUCCESS;
  }
  return asks_for_help(count, words) ? command_help(words[0]) : command_run(words[0], count - 1, words + 1);
}

int main(int count, char **words) {
  // With this signal ignored, a write past the limit on file size fails as it does on a full disk.
  signal(SIGXFSZ, SIG_IGN);
  restart_remember(words);
  places_enable();
  int status = dispatch(count - 1, words + 1);
  if (fflush(stdout) == 0 && !ferror(stdout)) return status;
  return command_failed(&(Problem){"could not write all of the standard output"});
}
