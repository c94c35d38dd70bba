#include "play/chat.h"
#include "play/player_state.h"
#include "play/settings.h"
#include "process/scheduler.h"
#include "process/signal.h"
#include "world/people.h"
#include <utf8proc.h>

enum { CHAT_CHARACTERS = 400, CHAT_BURST = 8 };

// Copies the text as one line with no spaces around it. Fails if it is too long, or is not UTF-8.
static bool to_one_line(const char *text, char line[static CHAT_CHARACTERS * 4 + 1]) {
  size_t length = 0, visible_length = 0;
  for (int count = 0; *text; count++) {
    utf8proc_int32_t point;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &point);
    if (size < 0 || count == CHAT_CHARACTERS) return false;
    text += size;
    utf8proc_category_t category = utf8proc_category(point);
    bool is_blank = category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CC;
    if (is_blank && length == 0) continue;
    length += (size_t)utf8proc_encode_char(is_blank ? ' ' : point, (utf8proc_uint8_t *)line + length);
    if (!is_blank) visible_length = length;
  }
  line[visible_length] = '\0';
  return true;
}

static bool may_say(Player *player, const char *text, char line[static CHAT_CHARACTERS * 4 + 1], Problem *problem) {
  const Instance *person = people_find(player->editor.id);
  if (person && instance_is_on(person, PROP_MUTED)) return fail(problem, "You are muted, so nobody saw that.");
  if (!to_one_line(text, line))
    return fail(problem, "A line of chat is text of at most %d characters.", CHAT_CHARACTERS);
  return allowance_take(&player->state->chats, scheduler_now(), 1, chat_lines_per_second, CHAT_BURST) ||
         fail(problem, "You are chatting too fast, so nobody saw that.");
}

void chat_input(Player *player, const char *text) {
  char line[CHAT_CHARACTERS * 4 + 1];
  Problem problem;
  if (!may_say(player, text, line, &problem)) {
    player_say(player, problem.message);
  } else if (*line) {
    Value said = value_string(line);
    player_notify(NULL, (Notice){NOTICE_CHAT, .source = player_name(player), .text = line});
    signal_fire(signal_of(player->instance, EVENT_CHATTED), &said, 1);
  }
}
