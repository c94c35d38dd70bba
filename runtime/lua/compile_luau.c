// Tells someone who wrote Luau how Lua 5.4 says the same. Each rule matches only tokens that Lua never accepts.
#include "lua/compile.h"
#include "lua/compile_tokens.h"
#include <fnmatch.h>

// A token with its neighbours.
typedef struct {
  Token before, token, next, after_next;
} Phrase;

// `texts` has a space before and after each.
static bool is_among(const Token *token, const char *texts) {
  if (token->kind == TOKEN_END || token->kind == TOKEN_STRING) return false;
  for (const char *at = texts; at[1]; at = strchr(at + 1, ' '))
    if (strcspn(at + 1, " ") == token->length && memcmp(at + 1, token->text, token->length) == 0) return true;
  return false;
}

static bool expects_expression(const Token *token) {
  return is_among(token, " = ( [ { , + - * / // % ^ .. == ~= < <= >= and or not return in if elseif while until ");
}

static bool is_compound_assignment(const Phrase *phrase) {
  return token_is(&phrase->next, "=") && is_among(&phrase->token, " + - * / // % ^ .. ");
}

static bool is_continue(const Phrase *phrase) {
  return token_is(&phrase->token, "continue") && is_among(&phrase->next, " end else elseif until ; ") &&
         !expects_expression(&phrase->before) && !is_among(&phrase->before, " goto local . > # ");
}

static bool is_if_expression(const Phrase *phrase) {
  return token_is(&phrase->token, "if") && expects_expression(&phrase->before);
}

// In Lua a colon starts a method's name, and its arguments follow. Without a space, it is a call that lacks them.
static bool is_annotation(const Phrase *phrase) {
  if (!token_is(&phrase->token, ":")) return false;
  if (phrase->next.kind != TOKEN_WORD) return is_among(&phrase->next, " { ( ");
  if (phrase->after_next.kind == TOKEN_STRING || is_among(&phrase->after_next, " ( { ")) return false;
  return phrase->next.text > phrase->token.text + 1 || is_among(&phrase->next, " number string boolean any ");
}

static bool is_generic(const Phrase *phrase) {
  return token_is(&phrase->token, "function") && (token_is(&phrase->next, "<") || token_is(&phrase->after_next, "<"));
}

static bool is_type_declaration(const Phrase *phrase) {
  return token_is(&phrase->token, "type") && phrase->next.kind == TOKEN_WORD &&
         phrase->next.line == phrase->token.line && is_among(&phrase->after_next, " = < ") &&
         !expects_expression(&phrase->before) && !is_among(&phrase->before, " local . ");
}

static bool is_cast(const Phrase *phrase) { return token_is(&phrase->token, "::"); }
static bool is_backtick(const Phrase *phrase) { return token_is(&phrase->token, "`"); }

static bool has_digit_separator(const Phrase *phrase) {
  return phrase->token.kind == TOKEN_NUMBER && memchr(phrase->token.text, '_', phrase->token.length);
}

static bool is_binary_numeral(const Phrase *phrase) {
  const Token *token = &phrase->token;
  return token->kind == TOKEN_NUMBER && token->length > 2 && token->text[0] == '0' && (token->text[1] | 0x20) == 'b';
}

static const struct {
  bool (*matches)(const Phrase *phrase);
  const char *explanation;
} RULES[] = {
    {is_continue, "'continue' is Luau; in Lua, write 'goto continue' and put '::continue::' before the loop's 'end'"},
    {is_if_expression, "an if-expression is Luau; in Lua, write 'condition and a or b', or use an if statement"},
    {is_annotation,
     "a type annotation is Luau; in Lua, leave out ': Type', or write '---@type Type' on the line above"},
    {is_generic, "a generic function is Luau; in Lua, leave out '<T>', or write '---@generic T' on the line above"},
    {is_type_declaration, "a type declaration is Luau; in Lua, write it as a comment: '---@alias Name Type'"},
    {is_cast, "a cast with '::' is Luau; in Lua, leave it out, or write '--[[@as Type]]'"},
    {is_backtick, "a `backtick {string}` is Luau; in Lua, write (\"text %s\"):format(value), or join with '..'"},
    {has_digit_separator, "'_' in a number is Luau; in Lua, write 1000 for 1_000"},
    {is_binary_numeral, "a binary number is Luau; in Lua, write 0x5 or tonumber(\"101\", 2) for 0b101"},
};

static bool push_explanation(lua_State *L, const Phrase *phrase) {
  if (compile_explain_character(L, &phrase->token)) return true;
  if (is_compound_assignment(phrase)) {
    const char *sign = lua_pushlstring(L, phrase->token.text, phrase->token.length);
    lua_pushfstring(L, "'%s=' is Luau; in Lua, write 'x = x %s y' for 'x %s= y'", sign, sign, sign);
    return true;
  }
  for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++)
    if (RULES[i].matches(phrase)) {
      lua_pushstring(L, RULES[i].explanation);
      return true;
    }
  return false;
}

static Token next_visible(Scanner *scanner) {
  Token token = scanner_next(scanner);
  while (token.kind == TOKEN_BLANK) token = scanner_next(scanner);
  return token;
}

int compile_explain_luau(Scanner scanner, int last_line) {
  Phrase phrase = {0};
  do {
    phrase = (Phrase){phrase.token, phrase.next, phrase.after_next, next_visible(&scanner)};
    if (phrase.token.line > last_line) break;
    if (push_explanation(scanner.L, &phrase)) return phrase.token.line;
  } while (phrase.token.kind != TOKEN_END || phrase.token.line == 0);
  return 0;
}

const char *compile_error_reason(const char *error_message) {
  const char *reason = error_message;
  for (const char *colon = strchr(error_message, ':'); colon; colon = strchr(colon + 1, ':')) {
    size_t digits = strspn(colon + 1, "0123456789");
    if (digits > 0 && strncmp(colon + 1 + digits, ": ", 2) == 0) reason = colon + digits + 3;
  }
  return reason;
}

// Each pattern must match the whole reason, so that a script's own message gets no hint for a few words in it.
const char *compile_luau_hint(const char *error_message) {
  static const char fraction[] = "Luau drops the fraction here; in Lua, use math.floor(x), or divide with '//'.";
  const char *reason = compile_error_reason(error_message);
  static const char *const HINTS[][2] = {
      {"attempt to call a table value (for iterator*",
       "Looping over a bare table is Luau; in Lua, write 'in pairs(t)' or 'in ipairs(t)'."},
      {"attempt to call a nil value (field 'freeze')",
       "table.freeze is Luau; Lua has no read-only tables, so leave the call out."},
      {"attempt to call a nil value (field 'getn')", "table.getn is Luau; in Lua, write '#t'."},
      {"number has no integer representation", fraction},
      {"number (*) has no integer representation", fraction},
      {"bad argument #* (number has no integer representation)", fraction},
  };
  for (size_t i = 0; i < sizeof HINTS / sizeof *HINTS; i++)
    if (fnmatch(HINTS[i][0], reason, 0) == 0) return HINTS[i][1];
  return NULL;
}
