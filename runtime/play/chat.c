// What players and services say.
#include "play/inside.h"
#include "world/people.h"
#include <stdio.h>
#include <utf8proc.h>

enum { CHAT_CHARACTERS = 400, CHAT_BURST = 8, HEARD_PER_SECOND = 200, HEARD_BURST = 2000 };

static void deliver(Player *player, const char *speaker, const char *text) {
  Notice notice = {.kind = NOTICE_CHAT, .source = speaker, .text = text};
  if (player)
    player_notify(player, notice);
  else
    array_each (each, &players) player_notify(*each, notice);
}

void player_tell(Player *player, const char *text) { deliver(player, NULL, text); }

void player_say(Player *player, const char *text) {
  char line[NOTICE_TEXT_LIMIT + 1];
  snprintf(line, sizeof line, "%s", text);
  array_each (each, &players)
    if ((!player || player == *each) &&
        allowance_take(&(*each)->inside->heard, scheduler_now(), 1, HEARD_PER_SECOND, HEARD_BURST))
      player_tell(*each, line);
}

// Copies the text as one line with no spaces around it. Fails if it is too long, or is not UTF-8.
static bool tidy(const char *text, char line[static CHAT_CHARACTERS * 4 + 1]) {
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
  if (!tidy(text, line)) return fail(problem, "A line of chat is text of at most %d characters.", CHAT_CHARACTERS);
  return allowance_take(&player->inside->chats, scheduler_now(), 1, chat_lines_per_second, CHAT_BURST) ||
         fail(problem, "You are chatting too fast, so nobody saw that.");
}

void chat_input(Player *player, const char *text) {
  char line[CHAT_CHARACTERS * 4 + 1];
  Problem problem;
  if (!may_say(player, text, line, &problem)) {
    player_say(player, problem.message);
  } else if (*line) {
    Value said = value_string(line);
    deliver(NULL, player_name(player), line);
    signal_fire(signal_of(player->instance, EVENT_CHATTED), &said, 1);
  }
}
