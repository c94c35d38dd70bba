// The console's end of the standard input and output.
#pragma once
#include <event2/event.h>
#include <stdio.h>

// Reads lines from the standard input until it ends, with line editing at a terminal.
void console_input_open(struct event_base *base, void (*on_line)(const char *line));
void console_input_close(void);
// Writes a line of escaped text above the line that is being edited.
void console_write(FILE *stream, const char *line);
