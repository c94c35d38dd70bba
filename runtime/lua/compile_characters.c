// Code that was copied from a web page or a word processor holds characters that only look like Lua's. Outside strings
// and comments, those that look like a space or like nothing count as a space, and the others are named.
#include "lua/compile_tokens.h"
#include "lua/own_lua.h"
#include <ctype.h>
#include <stdlib.h>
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
TokenKind compile_read_character(const Scanner *scanner, size_t *length) {
  utf8proc_int32_t point = decode(scanner->at, scanner->end, length);
  if (point < 0) return TOKEN_FOREIGN;
  unsigned char next = scanner->at + *length < scanner->end ? (unsigned char)scanner->at[*length] : 0;
  bool splits_word = scanner->at == scanner->word_end && (next >= 0x80 || next == '_' || isalnum(next));
  return is_space(point) || (is_invisible(point) && !splits_word) ? TOKEN_BLANK : TOKEN_FOREIGN;
}

void compile_describe_character(lua_State *L, const char *character) {
  utf8proc_int32_t point = decode(character, character + strlen(character), &(size_t){0});
  char *normal = (char *)utf8proc_NFKC((const uint8_t *)character);
  own_lua_set_boolean(L, "invisible", point >= 0 && is_invisible(point));
  own_lua_set_string(L, "normal", normal);
  free(normal);
}
