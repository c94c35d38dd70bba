#include "lua/translate/parser.h"
#include <lauxlib.h>
#include <stdarg.h>

// Lua's own parser refuses more than 200 levels, and counts at least as many as this one does.
enum { DEPTH_LIMIT = 200, QUOTED_LIMIT = 60 };

void parser_refuse(Parser *p, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  lua_pushvfstring(p->L, format, arguments);
  va_end(arguments);
  lua_error(p->L);
  __builtin_unreachable();
}

static const char *quoted(Parser *p, const Token *token) {
  if (token->kind == TOKEN_END) return "<eof>";
  if (token->kind < ' ' || token->kind == 127) return lua_pushfstring(p->L, "'<\\%d>'", token->kind);
  size_t length = token->length < QUOTED_LIMIT ? token->length : QUOTED_LIMIT;
  while (length < token->length && length > 0 && (token->text[length] & 0xC0) == 0x80) length--;
  return lua_pushfstring(p->L, "'%s%s'", lua_pushlstring(p->L, token->text, length),
                         length < token->length ? "..." : "");
}

void parser_refuse_token(Parser *p, const char *reason) {
  const Token *token = &p->token;
  if (sees(p, TOKEN_FOREIGN)) parser_refuse(p, "%s", compile_explain_character(p->L, token));
  if (sees(p, TOKEN_UNFINISHED) && (*token->text == '[' || *token->text == '-'))
    parser_refuse(p, "unfinished long %s (starting at line %d) near <eof>", *token->text == '[' ? "string" : "comment",
                  token->line);
  parser_refuse(p, "%s near %s", sees(p, TOKEN_UNFINISHED) ? "unfinished string" : reason, quoted(p, token));
}

void parser_descend(Parser *p) {
  if (++p->depth > DEPTH_LIMIT || p->translation->scanner.braces >> 60)
    parser_refuse(p, "the code is nested too deeply");
}

static inline void scan(Parser *p) {
  p->token = scanner_next(&p->translation->scanner);
  p->follows_blank = sees(p, TOKEN_BLANK);
  if (p->follows_blank) p->token = scanner_next_visible(&p->translation->scanner);
}

Span parser_take(Parser *p) {
  if (p->follows_blank) rewrite(p, (Span){after_last(p), before_next(p).at - p->read_to}, " ");
  Span span = {before_next(p), (uint32_t)p->token.length};
  p->read_to = span.start.at + span.length;
  scan(p);
  return span;
}

Token parser_peek(const Parser *p) {
  Scanner ahead = p->translation->scanner;
  return scanner_next_visible(&ahead);
}

static const char *spelled(Parser *p, int kind) {
  if (kind == TOKEN_NAME) return "<name>";
  if (kind == TOKEN_END) return "<eof>";
  if (kind < TOKEN_END) return lua_pushfstring(p->L, "'%c'", kind);
  return lua_pushfstring(p->L, "'%s'", kind == TOKEN_COLONS ? "::" : kind == TOKEN_ARROW ? "->" : token_keyword(kind));
}

Span parser_expect(Parser *p, int kind) {
  if (!sees(p, kind)) parser_refuse_token(p, lua_pushfstring(p->L, "%s expected", spelled(p, kind)));
  return parser_take(p);
}

Span parser_expect_closing(Parser *p, int kind, const Token *opener) {
  if (sees(p, kind) || opener->line == p->token.line) return parser_expect(p, kind);
  parser_refuse_token(p, lua_pushfstring(p->L, "%s expected (to close %s at line %d)", spelled(p, kind),
                                         quoted(p, opener), opener->line));
}

void parser_expect_angle(Parser *p, char symbol) {
  if (p->token.length == 2 && *p->token.text == symbol) {
    p->token = (Token){symbol, p->token.line, p->token.text, 1};
    p->translation->scanner.at--;
  }
  parser_expect(p, symbol);
}

static void read_source(Parser *p, Scanner start) {
  p->translation->scanner = start;
  p->translation->uses_helpers = false;
  p->edits.room.count = p->texts.room.count = p->locals.room.count = 0;
  p->last_edit = p->read_to = p->declared = 0;
  p->jumps = 0;
  p->function = NULL;
  store_push(p, &p->edits, (Edit){0});
  Function chunk;
  function_open(p, &chunk);
  locals_hide(p, 1); // for the preface
  scan(p);
  parse_block(p);
  if (p->translation->uses_helpers) rewrite_after(p, " end");
  parser_expect(p, TOKEN_END);
  p->function = NULL;
}

void translate(lua_State *L, Translation *translation) {
  Scanner start = translation->scanner;
  Parser parser = {.L = L,
                   .translation = translation,
                   .source = start.at,
                   .is_roblox = translation->dialect == DIALECT_ROBLOX},
         *p = &parser;
  Room *rooms[] = {&p->edits.room,  &p->texts.room,    &p->variables.room, &p->dependents.room,
                   &p->locals.room, &p->branches.room, &p->targets.room,   &p->work.room};
  int result = lua_gettop(L) + 1, count = sizeof rooms / sizeof *rooms;
  luaL_checkstack(L, count + LUA_MINSTACK, NULL);
  for (int i = 0; i < count; i++) rooms[i]->slot = result + i;
  lua_settop(L, result + count);
  // In both of these, item 0 stands for none.
  store_push(p, &p->variables, (Variable){.is_not_count = true, .is_not_constant = true});
  store_push(p, &p->dependents, (Dependent){0});
  read_source(p, start);
  p->is_second_reading = true;
  if (p->must_read_again) read_source(p, start);
  const char *opening = translation->uses_helpers ? "local " HELPER_NAMES "=...;return function(...)" : "";
  edits_apply(p, lua_pushfstring(L, "%s%s", opening, translation->preface), (size_t)(start.end - start.at));
  lua_replace(L, result);
  lua_settop(L, result);
}
