// The Lua state in which the files of this folder run. It is opened when it is first needed.
#pragma once
#include "lua/own_lua.h"
#include "play/player.h"

#define GUI_MODULE(name) "runtime.play.gui." name

// Begins a call for that viewer, or for the server. Push the arguments on the empty stack that it returns.
lua_State *gui_engine_begin(Player *viewer);
// Calls a function with the whole stack, and leaves its results there. A fault is logged, and leaves none.
void gui_engine_call(const char *module, const char *function);

bool gui_engine_is_open(void);
// Whether anything that was laid out has changed since the last call of this with `take`.
bool gui_engine_has_changes(bool take);
// Has everything laid out and drawn afresh.
void gui_engine_forget(void);
void gui_engine_observe(const Change *change);
void gui_engine_observe_side(const Change *change);
void gui_engine_close(void);

// A page sets this. It returns the width of the text at a TextSize of 1, or less than 0 if it cannot say.
extern double (*engine_measure)(const char *text, size_t length, const char *family, int weight, bool is_italic);
