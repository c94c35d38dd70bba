#include "pack/mentions.h"
#include "pack/files.h"

Mentions mentions_of(Reader source) {
  const char *at = (const char *)source.at, *end = (const char *)source.end;
  if (at < end && *at == '#')
    while (at < end && *at != '\n') at++;
  return (Mentions){.scanner = {.at = at, .end = end}};
}

// Copies the string up to its first escape, or to `stop`. Returns whether that was all of it.
static bool copy_string(const Token *token, char stop, Mention *mention) {
  size_t quote = 1;
  while (*token->text == '[' && token->text[quote++] == '=') continue;
  size_t length = token->length > 2 * quote ? token->length - 2 * quote : 0, copied = 0;
  const char *text = token->text + quote;
  while (copied < length && copied < MENTION_LIMIT - 1 && text[copied] != '\\' && text[copied] != stop) copied++;
  memcpy(mention->text, text, copied);
  mention->text[copied] = 0;
  return copied == length;
}

// Steps over the argument of a call, if it is one plain string.
static bool read_argument(Scanner *scanner, Mention *mention) {
  Scanner ahead = *scanner;
  Token token = scanner_next_visible(&ahead);
  bool has_brackets = token_is(&token, "(");
  if (has_brackets) token = scanner_next_visible(&ahead);
  if (token.kind != TOKEN_STRING || !copy_string(&token, 0, mention)) return false;
  if (has_brackets) token = scanner_next_visible(&ahead);
  if (has_brackets && !token_is(&token, ")")) return false;
  *scanner = ahead;
  return true;
}

static void read_loose_string(Mentions *mentions, const Token *token, Mention *mention) {
  Scanner ahead = mentions->scanner;
  Token next = scanner_next_visible(&ahead);
  bool is_whole = copy_string(token, '%', mention);
  size_t length = strlen(mention->text);
  mention->is_beginning = !is_whole || token_is(&next, "..") || (length && mention->text[length - 1] == '/');
  if (pack_is_relative(mention->text)) mentions->computes |= HOLDS_PATH;
}

bool mentions_next(Mentions *mentions, Mention *mention) {
  mention->is_beginning = false;
  for (Token token; (token = scanner_next_visible(&mentions->scanner)).kind != TOKEN_END;) {
    mention->call = token_is(&token, "require")      ? CALL_REQUIRE
                    : token_is(&token, "GetObjects") ? CALL_GET_OBJECTS
                                                     : CALL_NONE;
    if (token.kind == TOKEN_STRING) read_loose_string(mentions, &token, mention);
    if (token.kind == TOKEN_STRING || (mention->call && read_argument(&mentions->scanner, mention))) return true;
    if (mention->call) mentions->computes |= mention->call == CALL_REQUIRE ? COMPUTES_REQUIRE : COMPUTES_MODEL;
  }
  return false;
}

static bool holds(Reader source, const char *word) {
  return !reader_is_empty(source) && memmem(source.at, reader_length(source), word, strlen(word));
}

bool mentions_may_name_files(Reader source) {
  return holds(source, "GetObjects") || holds(source, "\"@") || holds(source, "'@") || holds(source, "[@");
}
