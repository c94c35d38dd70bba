// Lets scripts save before they are stopped: with the server, by the operator, or by a reload.
#pragma once
#include "pack/pack.h"
#include <event2/event.h>

// Sends the players away, closes the network, and ticks until scripts have saved, or `*is_urgent` is set.
void stopping_server(struct event_base *base, const bool *is_urgent);
// Comes before a program is stopped, or with no program a whole pack.
void stopping_program(const Pack *pack, const Program *program);
// Comes before a program is started on a server that is running, or with no program a whole pack.
void starting_program(const Pack *pack, const Program *program);
