// Reads whom or what a console command asks about.
#pragma once
#include "store/history.h"

// A player's name, or `pack:NAME`. The pack's name is a temporary.
bool topic_read_author(const char *typed, Author *author, Problem *problem);

// A path, a serial number, an author, or a place; if nothing is typed, what the asker has selected or points at.
bool topic_read(UserId asker, const char *typed, HistoryTopic *topic, Problem *problem);
// The caller frees it.
char *topic_describe(const HistoryTopic *topic);
