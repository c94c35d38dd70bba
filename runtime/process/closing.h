// Runs what services and Scripts have given to game:BindToClose, and knows whether their last work is done.
#pragma once
#include "process/signal.h"

// A server that is stopping waits this long for that work, as Roblox's does.
enum { CLOSING_SECONDS = 30 };

// What the current process connects to. Its name is a temporary.
Signal closing_signal(void);

// Work that a stopping server waits for lies between these two calls. It also ends when its process stops.
void closing_work_began(void);
void closing_work_ended(void);
bool closing_has_work(void);

// Queues the bound functions of every process.
void closing_begin(void);

// For a program that is about to be stopped, or with no program for a whole pack, while the server goes on. It runs
// their bound functions, and then `next` if that is given, each as far as it gets without waiting. A place's Scripts
// close with it. No Lua may be running.
void closing_run_now(const Origin *origin, const Program *program, void (*next)(void));
// True during closing_run_now, when a thread that waited would never go on.
bool closing_cannot_wait(void);
