// The operator's console: at the terminal, and for admins in the page.
#pragma once
#include "play/player.h"
#include "store/history.h"
#include <event2/event.h>

// Whoever typed a line: an admin's UserId, or this for the standard input.
enum { ASKER_OPERATOR = 0 };

// Runs a command, or else Lua. Call scheduler_settle afterwards.
void console_run(UserId asker, const char *line);

// `history` and `rollback` take many steps, and later lines wait their turn. This does a few milliseconds of that work,
// and is false if there was none that could be done now.
bool console_work(void);
// Does all of it.
void console_finish(void);
bool console_history_is_busy(void);
InquiryState console_history_step(void);

// Answers go to the asker alone, and nowhere if she has left.
void console_say(UserId asker, const char *format, ...) __attribute__((format(printf, 2, 3)));
void console_complain(UserId asker, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Shows the links if they stay private there, and else says where they are.
void console_show_links(UserId asker);

// A row of `help`. `run` gets the rest of the line, trimmed, and may change it.
typedef struct {
  const char *name, *arguments, *doc; // `arguments` are required unless they start with [
  bool (*run)(UserId asker, char *rest, Problem *problem);
} ConsoleCommand;

// Each ends with a NULL name.
extern const ConsoleCommand console_process_commands[], console_people_commands[], console_history_commands[];

// As pack_find_program, but says what is wrong.
Program *console_find_program(const char *name, Problem *problem);

// Globals, threads and connections last from line to line.
bool console_lua(UserId asker, char *code, Problem *problem);
// Stops all that the console's Lua left running, and forgets its globals. False if it has run none.
bool console_lua_stop(void);

// Reads lines from the standard input until it ends, with line editing at a terminal.
void console_input_open(struct event_base *base, void (*on_line)(const char *line));
void console_input_close(void);
// Writes a line of escaped text above the line being edited.
void console_write(FILE *stream, const char *line);
