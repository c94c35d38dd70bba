#include "cli/console/lua_line.h"
#include "cli/native.h"
#include "cli/options.h"
#include "cli/version.h"
#include "pack/pack.h"
#include "process/scripts.h"
#include "process/stop.h"
#include <editline/readline.h>
#include <locale.h>
#include <signal.h>
#include <unistd.h>

static HostOptions host = {.play_seconds = DEFAULT_PLAY_SECONDS};
static Process *running; // the process of the latest line
static bool over, interrupted;

static void note_end(Process *process) { over |= process == running; }

static void note_fault(Process *process, const Refusal *refusal, const char *traceback) {
  (void)refusal;
  if (traceback) note_end(process);
}

static void note_stop(Process *process) {
  if (process != running) return;
  running = NULL;
  over = true;
}

static void note_interrupt(int signal) {
  (void)signal;
  over = interrupted = true;
}

static void run_line(Program *program, const char *line) {
  over = interrupted = false;
  running = lua_line_start(program, line, note_end);
  host_run(&over);
  if (interrupted && running) process_stop(running);
  fflush(stdout);
}

// Returns NULL at the end of the input.
static char *read_line(const char *prompt) {
  char *line = NULL;
  if (isatty(STDIN_FILENO)) {
    line = readline(prompt);
    if (line && *line) add_history(line);
  } else if (getline(&line, &(size_t){0}, stdin) < 0) {
    free(line);
    return NULL;
  }
  if (line) line[strcspn(line, "\r\n")] = 0;
  return line;
}

static char *read_statement(void) {
  interrupted = false;
  char *text = read_line("> ");
  for (char *more; text && lua_line_is_unfinished(text) && (more = read_line(">> ")); free(more)) {
    char *joined = must_format("%s\n%s", text, more);
    free(text);
    text = joined;
  }
  if (!interrupted) return text;
  free(text);
  putchar('\n');
  return must_strdup("");
}

static int repl(const Words *operands) {
  (void)operands;
  static const ProcessWatcher watcher = {.refused = note_fault, .stopped = note_stop};
  Problem problem;
  if (!native_open(&host, &problem)) return command_failed(&problem);
  scripts_update(); // A place's Scripts start before the first line, as services do.
  if (isatty(STDIN_FILENO)) {
    // Ctrl+C discards the line that is being typed, or stops the one that is running.
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt}, NULL);
    setlocale(LC_CTYPE, ""); // Without this, libedit refuses accented letters.
    puts("Blockyard " BLOCKYARD_VERSION ". Type Lua, such as workspace.Baseplate.Size; Ctrl+D leaves.");
  }
  process_watch(&watcher);
  Program *program = pack_new_program(pack_for_operator("."), PROGRAM_MAIN, "prompt");
  for (char *text; (text = read_statement()); free(text)) run_line(program, text);
  process_unwatch(&watcher);
  pack_free(pack_of(program));
  return host_close(&problem) ? EXIT_SUCCESS : command_failed(&problem);
}

const Command repl_command = {
    "repl",
    "",
    "Type Lua at a prompt, with the API loaded",
    "Each line runs as a server script, and an expression's values are printed.\n"
    "Globals last from line to line; locals do not. The clock is virtual, and moves\n"
    "only while a line waits. With --world, changes are saved as they are made.",
    0,
    0,
    (const Option[]){
        OPTION_WORLD(&host.world),
        OPTION_PACK(&host.packs),
        OPTION_PLAY(&host.play_seconds),
        OPTION_BUDGET(&host.budget_ms),
        OPTION_MEMORY(&host.memory_mb),
        {0},
    },
    repl,
};
