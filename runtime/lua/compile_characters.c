// Code that was copied from a web page or a word processor holds characters that only look like Lua's. Outside strings
// and comments, those that look like a space or like nothing count as a space, and the others are named.
#include "base/memory.h"
#include "lua/compile_tokens.h"
#include <ctype.h>
#include <stdio.h>
#include <utf8proc.h>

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
int compile_read_character(const Scanner *scanner, size_t *length) {
  utf8proc_int32_t point = decode(scanner->at, scanner->end, length);
  if (point < 0) return TOKEN_FOREIGN;
  unsigned char next = scanner->at + *length < scanner->end ? (unsigned char)scanner->at[*length] : 0;
  bool splits_word = scanner->at == scanner->word_end && (next >= 0x80 || next == '_' || isalnum(next));
  return is_space(point) || (is_invisible(point) && !splits_word) ? TOKEN_BLANK : TOKEN_FOREIGN;
}

// What the character stands for in ASCII, or NULL. Unicode itself knows the wide forms and the ellipsis.
static const char *find_meant(const char *character, utf8proc_int32_t point, char room[8]) {
  static const char *const LOOK_ALIKES[][2] = {
      {"“”„‟″«»", "\""}, {"‘’‚‛′´", "'"}, {"−‐‑", "-"}, {"–—―", "- or --"}, {"×∗", "*"},
      {"÷⁄∕", "/"},      {"≠", "~="},     {"≤", "<="},  {"≥", ">="},        {"˜∼", "~"},
  };
  for (size_t i = 0; i < COUNT_OF(LOOK_ALIKES); i++)
    if (strstr(LOOK_ALIKES[i][0], character)) return LOOK_ALIKES[i][1];
  utf8proc_int32_t parts[7];
  utf8proc_ssize_t count =
      utf8proc_decompose_char(point, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, &(int){0});
  if (count < 1 || count > (utf8proc_ssize_t)COUNT_OF(parts)) return NULL;
  for (room[count] = 0; count-- > 0; room[count] = (char)parts[count])
    if (parts[count] >= 0x80) return NULL;
  return room;
}

const char *compile_explain_character(lua_State *L, const Token *token) {
  utf8proc_int32_t point = decode(token->text, token->text + token->length, &(size_t){0});
  if (point < 0) return lua_pushliteral(L, "this line holds a byte that is not UTF-8; save the file as UTF-8");
  char code[16], room[8];
  snprintf(code, sizeof code, "U+%04X", (unsigned)point);
  if (is_invisible(point))
    return lua_pushfstring(L, "a word here holds an invisible character (%s); type the word again", code);
  const char *character = lua_pushlstring(L, token->text, token->length), *meant = find_meant(character, point, room);
  if (meant) return lua_pushfstring(L, "%s (%s) only looks like Lua; type %s instead", character, code, meant);
  return lua_pushfstring(L, "%s (%s) can only be in a string or a comment; names take A to Z, digits and _", character,
                         code);
}
