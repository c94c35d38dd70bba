#include "cli/trust.h"
#include "base/log.h"
#include "cli/folder.h"
#include "cli/installed.h"
#include "cli/options.h"
#include "host/host.h"
#include "pack/manifest.h"
#include <signal.h>
#include <strings.h>
#include <unistd.h>

bool trust_covers(const char *pack_folder) {
  if (!host_options->world || !pack_folder) return true;
  return (option_trust && host_was_given(pack_folder)) || installed_trusts(host_options->world, pack_folder);
}

// Returns the names of the pack's services, such as "Bell, Tower", or NULL if it has none. The caller frees them.
static char *list_services(const Pack *pack) {
  char *names = NULL;
  array_each (program, &pack->programs) {
    if ((*program)->kind != PROGRAM_SERVICE) continue;
    char *longer = must_format("%s%s%s", names ? names : "", names ? ", " : "", (*program)->name);
    free(names);
    names = longer;
  }
  return names;
}

void trust_explain(const Pack *pack) {
  char *services = pack->origin.trusted ? NULL : list_services(pack);
  if (!services) return;
  bool was_given = host_was_given(pack->folder);
  char *which = shell_quote(was_given ? pack->folder : strrchr(pack->folder, '/') + 1);
  char *world = shell_quote(host_options->world);
  log_event("the pack %s is not trusted, so these services did not start: %s. To let them run, %stype: "
            "blockyard pack trust %s --world %s",
            pack->origin.name->bytes, services, was_given ? "add --trust, or " : "", which, world);
  free(world);
  free(which);
  free(services);
}

// Only a job in the foreground counts, since the system stops a background job that reads from the terminal.
static bool has_terminal(void) { return isatty(STDERR_FILENO) && tcgetpgrp(STDIN_FILENO) == getpgrp(); }

// Reads without a buffer, because a buffer would take later lines that are meant for the command.
// Ctrl+C ends the command at once.
static bool answers_yes(void) {
  char line[256] = "", word[8] = "", more;
  struct sigaction on_interrupt, on_terminate, end = {.sa_handler = SIG_DFL};
  sigaction(SIGINT, &end, &on_interrupt);
  sigaction(SIGTERM, &end, &on_terminate);
  if (read(STDIN_FILENO, line, sizeof line - 1) <= 0) fputc('\n', stderr);
  sigaction(SIGINT, &on_interrupt, NULL);
  sigaction(SIGTERM, &on_terminate, NULL);
  return sscanf(line, "%7s %c", word, &more) == 1 && (strcasecmp(word, "y") == 0 || strcasecmp(word, "yes") == 0);
}

// A pack that cannot be read is not asked about: loading it says what is wrong.
static bool operator_agrees(const char *world, const char *folder) {
  Pack *pack = pack_read(folder, &(Problem){0});
  char *services = pack ? list_services(pack) : NULL;
  if (services) {
    log_event("the pack %s in %s has services: %s. A service can read and change anything in the world %s.",
              pack->origin.name->bytes, folder, services, world);
    fputs("Trust this folder from now on? [y/N] ", stderr);
  }
  bool granted = services && answers_yes();
  free(services);
  if (pack) pack_free(pack);
  return granted;
}

bool trust_ask(Problem *problem) {
  if (!has_terminal()) return true;
  array_each (folder, &host_options->packs) {
    if (trust_covers(*folder) || !operator_agrees(host_options->world, *folder)) continue;
    if (!folder_make(host_options->world, problem) || !installed_set_trust(host_options->world, *folder, true, problem))
      return false;
  }
  return true;
}
