#include "cli/trust.h"
#include "cli/bindings/bindings.h"
#include "cli/installed.h"
#include "cli/options.h"
#include "host/host.h"
#include "lua/own_lua.h"
#include "pack/manifest.h"
#include <signal.h>
#include <strings.h>
#include <unistd.h>

bool trust_covers(const char *pack_folder) {
  if (!host_options->world || !pack_folder) return true;
  return (option_trust && host_was_given(pack_folder)) || installed_trusts(host_options->world, pack_folder);
}

// Only a job in the foreground counts, since the system stops a background job that reads from the terminal.
static bool has_terminal(void) { return isatty(STDERR_FILENO) && tcgetpgrp(STDIN_FILENO) == getpgrp(); }

// Reads without a buffer, because a buffer would take later lines that are meant for the command.
// Ctrl+C ends the command at once.
bool trust_confirm(const char *question) {
  if (!has_terminal()) return false;
  fflush(stdout);
  fputs(question, stderr);
  char line[256] = "", word[8] = "", more;
  struct sigaction on_interrupt, on_terminate, end = {.sa_handler = SIG_DFL};
  sigaction(SIGINT, &end, &on_interrupt);
  sigaction(SIGTERM, &end, &on_terminate);
  if (read(STDIN_FILENO, line, sizeof line - 1) <= 0) fputc('\n', stderr);
  sigaction(SIGINT, &on_interrupt, NULL);
  sigaction(SIGTERM, &on_terminate, NULL);
  bool is_one_word = sscanf(line, "%7s %c", word, &more) == 1;
  return is_one_word && (strcasecmp(word, "y") == 0 || strcasecmp(word, "yes") == 0);
}

// Calls a function of trust.lua, unless the pack has no services and so needs no trust.
static bool call_if_needed(const char *function, const Pack *pack, const char *folder, Problem *problem) {
  Words services = {0};
  array_each (program, &pack->programs)
    if ((*program)->kind == PROGRAM_SERVICE) array_push(&services, (*program)->name);
  if (!services.count) return true;
  lua_State *L = bindings_open();
  lua_newtable(L);
  own_lua_set_string(L, "name", pack->origin.name->bytes);
  own_lua_set_string(L, "folder", folder);
  own_lua_set_string(L, "world", host_options->world);
  own_lua_set_boolean(L, "was_given", host_was_given(folder));
  own_lua_push_list(L, services.items, services.count);
  lua_setfield(L, -2, "services");
  bool called = own_lua_call(L, "runtime.cli.trust", function, 1, 0, problem);
  lua_close(L);
  array_free(&services);
  return called;
}

void trust_explain(const Pack *pack) {
  if (!pack->origin.trusted) call_if_needed("explain", pack, pack->folder, &(Problem){0});
}

// A pack that cannot be read is not asked about: loading it says what is wrong.
bool trust_ask(Problem *problem) {
  if (!has_terminal()) return true;
  array_each (folder, &host_options->packs) {
    Pack *pack = trust_covers(*folder) ? NULL : pack_read_to_load(*folder, false, &(Problem){0});
    if (!pack) continue;
    bool asked = call_if_needed("ask", pack, *folder, problem);
    pack_free(pack);
    if (!asked) return false;
  }
  return true;
}
