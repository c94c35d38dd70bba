// What the operator has started or stopped by hand. A choice goes by the program's name, so it outlasts a reload.
#pragma once
#include "process/program.h"

typedef enum { CHOICE_NONE, CHOICE_STARTED, CHOICE_STOPPED } Choice;

// `editor` is the player for a tool, and NULL for a service.
Choice choice_of(const Program *program, const Editor *editor);
void choice_set(const Program *program, const Editor *editor, Choice choice);
void choices_clear(void);

// These turn all choices into text, and back. Writing is safe in a signal handler, and leaves out those that do not
// fit.
void choices_write(char *text, size_t size);
void choices_read(const char *text);
