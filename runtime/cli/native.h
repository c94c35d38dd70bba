// Opens the host with what only the command line has: a world's folder with its store, settings and installed packs,
// and a terminal for what scripts print.
#pragma once
#include "host/host.h"
#include <stdio.h>

// As host_open. Every command that runs a world opens it here, and closes it with host_close.
bool native_open(const HostOptions *options, Problem *problem);

// Writes a line that a script has printed, escaped if the stream is a terminal. It may be replaced.
extern void (*native_write_line)(FILE *stream, const char *text, size_t length);

// If set, it is given each pack of the options between its reading and its adding.
extern void (*native_prepare_pack)(Pack *pack);

// Loads the installed packs and those of --pack, except any that are loaded already. It starts nothing.
bool native_load_packs(Problem *problem);
