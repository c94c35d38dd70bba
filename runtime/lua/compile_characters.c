// Code that was copied from a web page or a word processor holds characters that only look like Lua's. Outside strings
// and comments, those that look like a space or like nothing count as a space, and the others are named.
#include "base/memory.h"
#include "lua/compile_tokens.h"
#include <ctype.h>
#include <stdio.h>
#include <utf8proc.h>

static const struct {
  const char *characters, *meant;
} LOOK_ALIKES[] = {
    {"“”„‟″«»", "\""}, {"‘’‚‛′´", "'"}, {"−‐‑", "-"}, {"–—―", "- or --"}, {"×∗", "*"},
    {"÷⁄∕", "/"},      {"≠", "~="},     {"≤", "<="},  {"≥", ">="},        {"˜∼", "~"},
};

// Returns -1, with a length of 1, for a byte that is not UTF-8.
static utf8proc_int32_t decode(const char *at, const char *end, size_t *length) {
  utf8proc_int32_t point;
  utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)at, end - at, &point);
  *length = size > 0 ? (size_t)size : 1;
  return size > 0 ? point : -1;
}

static bool is_space(utf8proc_int32_t point) {
  utf8proc_category_t category = utf8proc_category(point);
  return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

static bool is_invisible(utf8proc_int32_t point) {
  return utf8proc_get_property(point)->ignorable || utf8proc_category(point) == UTF8PROC_CATEGORY_CF;
}

// Inside a name or a number, a space would silently make two of it.
TokenKind compile_read_character(const Scanner *scanner, size_t *length) {
  utf8proc_int32_t point = decode(scanner->at, scanner->end, length);
  if (point < 0) return TOKEN_FOREIGN;
  unsigned char next = scanner->at + *length < scanner->end ? (unsigned char)scanner->at[*length] : 0;
  bool splits_word = scanner->at == scanner->word_end && (next >= 0x80 || next == '_' || isalnum(next));
  return is_space(point) || (is_invisible(point) && !splits_word) ? TOKEN_BLANK : TOKEN_FOREIGN;
}

// Pushes the ASCII that the character stands for, if there is any. Unicode itself knows the wide forms and the
// ellipsis.
static const char *push_meant(lua_State *L, const char *character) {
  for (size_t i = 0; i < COUNT_OF(LOOK_ALIKES); i++)
    if (strstr(LOOK_ALIKES[i].characters, character)) return lua_pushstring(L, LOOK_ALIKES[i].meant);
  char plain[8] = "", *normal = (char *)utf8proc_NFKC((const uint8_t *)character);
  if (normal) snprintf(plain, sizeof plain, "%s", normal);
  free(normal);
  for (const char *at = plain; *at; at++)
    if (*at & 0x80) return NULL;
  return *plain ? lua_pushstring(L, plain) : NULL;
}

bool compile_explain_character(lua_State *L, const Token *token) {
  if (token->kind != TOKEN_FOREIGN) return false;
  utf8proc_int32_t point = decode(token->text, token->text + token->length, &(size_t){0});
  char code[16];
  snprintf(code, sizeof code, "U+%04X", (unsigned)point);
  const char *character = lua_pushlstring(L, token->text, token->length), *meant;
  if (point < 0)
    lua_pushstring(L, "this line holds a byte that is not UTF-8; save the file as UTF-8");
  else if (is_invisible(point))
    lua_pushfstring(L, "a word here holds an invisible character (%s); type the word again", code);
  else if ((meant = push_meant(L, character)))
    lua_pushfstring(L, "%s (%s) only looks like Lua; type %s instead", character, code, meant);
  else
    lua_pushfstring(L, "%s (%s) can only be in a string or a comment; names take A to Z, digits and _", character,
                    code);
  return true;
}
