// Answers whoever typed a console line. An answer goes to that asker alone, and nowhere if the asker has left.
#pragma once
#include "play/player.h"

// An asker is an admin's UserId, or this for the standard input.
enum { ASKER_OPERATOR = 0 };

// The text may be a user's: it is cut to NOTICE_TEXT_LIMIT, and escaped for a terminal.
void console_answer(UserId asker, bool is_error, const char *format, ...) __attribute__((format(printf, 3, 4)));
// Whether a secret may be shown. It may not when the operator's answers go to a file or a pipe.
bool console_is_private(UserId asker);
// Shows the invite and admin links if that is private, and otherwise says where they are.
void console_show_links(UserId asker);
