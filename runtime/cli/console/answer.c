#include "cli/console/answer.h"
#include "base/log.h"
#include "cli/console/input.h"
#include "server/client.h"
#include "server/links.h"
#include <unistd.h>

void console_answer(UserId asker, bool is_error, const char *format, ...) {
  char text[NOTICE_TEXT_LIMIT];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  if (asker == ASKER_OPERATOR) {
    Bytes line = {0};
    log_escape(&line, text, strlen(text), true);
    bytes_put_byte(&line, 0);
    console_write(stdout, (const char *)line.data);
    bytes_free(&line);
  } else if (player_find(asker)) {
    client_output(player_find(asker), "console", text, is_error);
  }
}

bool console_is_private(UserId asker) { return asker != ASKER_OPERATOR || isatty(STDOUT_FILENO); }

void console_show_links(UserId asker) {
  if (console_is_private(asker)) {
    console_answer(asker, false, "Invite link:  %s", links_get(SECRET_INVITE));
    console_answer(asker, false, "Admin link:   %s  (keep this one to yourself)", links_get(SECRET_ADMIN));
  } else {
    console_answer(asker, false, "The invite and admin links are in %s", links_path());
  }
}
