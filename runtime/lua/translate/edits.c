// The list of changes that turn the source into Lua 5.4.
#include "lua/budget.h"
#include "lua/translate/parser.h"
#include <stdarg.h>
#include <stdio.h>

enum { FIRST_CAPACITY = 32, STORE_LIMIT = 128 << 20 };

void *store_grow(Parser *p, void *items, Room *room, size_t item_size, size_t more) {
  size_t capacity = room->capacity ? room->capacity : FIRST_CAPACITY;
  while (capacity - room->count < more) capacity *= 2;
  if (capacity > STORE_LIMIT / item_size)
    parser_refuse(p, "the file has too much Luau to translate; split it into modules");
  void *grown = lua_newuserdatauv(p->L, capacity * item_size, 0);
  if (room->count) memcpy(grown, items, room->count * item_size);
  lua_replace(p->L, room->slot);
  room->capacity = (uint32_t)capacity;
  return grown;
}

static void put(Parser *p, const char *bytes, size_t length) {
  store_reserve(p, &p->texts, length + 1);
  memcpy(p->texts.items + p->texts.room.count, bytes, length);
  p->texts.room.count += (uint32_t)length;
}

static void put_format(Parser *p, const char *format, va_list *arguments);

static void put_formatted(Parser *p, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  put_format(p, format, &arguments);
  va_end(arguments);
}

static void put_argument(Parser *p, char letter, va_list *arguments) {
  if (letter == 's') {
    const char *text = va_arg(*arguments, const char *);
    put(p, text, strlen(text));
  } else if (letter == 't') {
    Span span = va_arg(*arguments, Span);
    put(p, p->source + span.start.at, span.length);
  } else if (letter == 'd') {
    char digits[16];
    put(p, digits, (size_t)snprintf(digits, sizeof digits, "%d", va_arg(*arguments, int)));
  } else {
    const Expression *name = va_arg(*arguments, const Expression *);
    int block = 0;
    const char *spelling = variable_spelling(p, name, &block);
    if (block) put_formatted(p, OWN "_spilled%d", block);
    put_formatted(p, spelling ? spelling : "%t", span_of(name));
  }
}

static void put_format(Parser *p, const char *format, va_list *arguments) {
  for (const char *at = format;; at++) {
    if (*at && *at != '%') continue;
    put(p, format, (size_t)(at - format));
    if (!*at) return;
    put_argument(p, *++at, arguments);
    format = at + 1;
  }
}

// Links in an edit whose text runs from `text` to the end of Parser.texts. Returns the place after it.
static Mark link_edit(Parser *p, Span span, uint32_t text) {
  if (p->erasing) {
    p->texts.room.count = text;
    return span.start;
  }
  store_reserve(p, &p->edits, 1);
  Edit *edits = p->edits.items, *before = &edits[span.start.edit];
  // An insertion goes before others at its place, and a replacement after them.
  while (before->next && edits[before->next].at < span.start.at + (span.length > 0)) before = &edits[before->next];
  uint32_t added = p->edits.room.count++;
  edits[added] = (Edit){span.start.at, span.length, text, p->texts.room.count - text, before->next};
  if (!before->next) p->last_edit = added;
  before->next = added;
  return (Mark){added, span.start.at + span.length};
}

static Mark link_text(Parser *p, Mark mark, const char *text) {
  uint32_t start = p->texts.room.count;
  put(p, text, strlen(text));
  return link_edit(p, (Span){mark, 0}, start);
}

#define link_formatted(p, span, format)                                                                                \
  va_list arguments;                                                                                                   \
  va_start(arguments, format);                                                                                         \
  uint32_t text = (p)->texts.room.count;                                                                               \
  put_format(p, format, &arguments);                                                                                   \
  va_end(arguments);                                                                                                   \
  link_edit(p, span, text)

void rewrite_before(Parser *p, Mark mark, const char *format, ...) { link_formatted(p, ((Span){mark, 0}), format); }
void rewrite_after(Parser *p, const char *format, ...) { link_formatted(p, ((Span){after_last(p), 0}), format); }
void rewrite(Parser *p, Span span, const char *format, ...) { link_formatted(p, span, format); }

void rewrite_around(Parser *p, Expression *e, const char *open, const char *close) {
  if (*open) link_text(p, e->start, open);
  e->end = link_text(p, e->end, close);
}

Mark erase_begin(Parser *p) {
  p->erasing++;
  return after_last(p);
}

void erase_end(Parser *p, Mark start) {
  p->erasing--;
  rewrite(p, (Span){start, p->read_to - start.at}, " ");
}

static bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

// Writes no more than it reads. A space keeps a CR and an LF apart, if they were.
static char *copy_line_ends(char *out, const char *removed, size_t length) {
  for (size_t i = 0; i < length; i++)
    if (is_line_end(removed[i]))
      *out++ = removed[i];
    else if (i > 0 && is_line_end(removed[i - 1]))
      *out++ = ' ';
  return out;
}

static char *copy(char *out, const char *bytes, size_t length) { return (char *)memcpy(out, bytes, length) + length; }

void edits_apply(Parser *p, const char *header, size_t source_length) {
  char *text = lua_newuserdatauv(p->L, strlen(header) + source_length + p->texts.room.count, 0);
  char *out = copy(text, header, strlen(header));
  size_t copied = 0;
  for (const Edit *edit = p->edits.items; edit->next; copied = edit->at + edit->removed) {
    budget_check(p->L);
    edit = &p->edits.items[edit->next];
    out = copy(out, p->source + copied, edit->at - copied);
    out = copy(out, p->texts.items + edit->text, edit->length);
    out = copy_line_ends(out, p->source + edit->at, edit->removed);
  }
  p->translation->text = text;
  p->translation->length = (size_t)(copy(out, p->source + copied, source_length - copied) - text);
}
