// string.find, match, gmatch and gsub, on the interruptible matcher.
#include "lua/library_parts.h"
#include "lua/library_pattern.h"
#include <string.h>

// A pattern shorter than this keeps its items on the C stack.
enum { SHORT_PATTERN = 64 };

typedef struct {
  Matcher matcher;
  bool anchored;
  PatternItem items[SHORT_PATTERN];
} Search;

typedef struct {
  Matcher matcher;
  const char *from; // NULL if it started past the end
  Span last;        // the match before
  PatternItem items[];
} Iteration;

static inline size_t span_length(Span span) { return (size_t)(span.end - span.start); }

static inline Span check_span(lua_State *L, int index) {
  size_t length;
  const char *start = dialect_check_text(L, index, &length);
  return (Span){start, start + length};
}

// The place that an optional position argument names, or NULL if that is past the subject's end.
static inline const char *check_start(lua_State *L, int index, Span subject) {
  lua_Integer position = dialect_opt_integer(L, index, 1), length = (lua_Integer)span_length(subject);
  if (position > 0) return position - 1 > length ? NULL : subject.start + position - 1;
  return position == 0 || position < -length ? subject.start : subject.end + position;
}

static size_t items_size(lua_State *L, Span pattern) {
  if (span_length(pattern) > PATTERN_SIZE_LIMIT)
    luaL_error(L, "pattern is longer than the limit of %d bytes", PATTERN_SIZE_LIMIT);
  return (span_length(pattern) + 1) * sizeof(PatternItem);
}

// May push a userdata, which must stay on the stack.
static inline void search_begin(Search *search, lua_State *L, Span subject, Span pattern) {
  bool is_short = span_length(pattern) < SHORT_PATTERN;
  PatternItem *items = is_short ? search->items : lua_newuserdatauv(L, items_size(L, pattern), 0);
  search->anchored = *pattern.start == '^';
  pattern.start += search->anchored;
  pattern_begin(&search->matcher, L, subject, pattern, items);
}

static inline bool is_position(const Matcher *matcher, int capture) { return matcher->positions >> capture & 1; }

// In a pattern without captures, the whole match stands for the first.
static inline Span capture_span(const Matcher *matcher, int capture, Span whole) {
  if (matcher->unclosed >> capture & 1) luaL_error(matcher->L, "unfinished capture");
  return matcher->capture_count ? matcher->captures[capture] : whole;
}

static inline void push_capture(const Matcher *matcher, int capture, Span whole) {
  Span span = capture_span(matcher, capture, whole);
  if (is_position(matcher, capture))
    lua_pushinteger(matcher->L, span.start - matcher->subject.start + 1);
  else
    lua_pushlstring(matcher->L, span.start, span_length(span));
}

static int push_captures(const Matcher *matcher, Span whole) {
  int count = matcher->capture_count ? matcher->capture_count : 1;
  if (count > LUA_MINSTACK / 2) luaL_checkstack(matcher->L, count, "too many captures");
  for (int i = 0; i < count; i++) {
    budget_check(matcher->L);
    push_capture(matcher, i, whole);
  }
  return count;
}

static int push_bounds(lua_State *L, Span subject, Span found) {
  lua_pushinteger(L, found.start - subject.start + 1);
  lua_pushinteger(L, found.end - subject.start);
  return 2;
}

static int push_no_match(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

const char *library_find_plain(lua_State *L, const char *at, const char *end, const char *needle, size_t length) {
  if (length == 0) return at;
  for (; (size_t)(end - at) >= length; at++) {
    budget_check(L);
    at = memchr(at, *needle, (size_t)(end - at) - length + 1);
    if (!at || memcmp(at, needle, length) == 0) return at;
  }
  return NULL;
}

static bool is_plain(lua_State *L, Span pattern) {
  static const bool MAGIC[256] = {
      ['^'] = true, ['$'] = true, ['*'] = true, ['+'] = true, ['?'] = true,
      ['.'] = true, ['('] = true, ['['] = true, ['%'] = true, ['-'] = true,
  };
  for (const char *at = pattern.start; at < pattern.end; at++, budget_check(L))
    if (MAGIC[(uint8_t)*at]) return false;
  return true;
}

static int string_find(lua_State *L) {
  Span subject = check_span(L, 1), pattern = check_span(L, 2), found;
  const char *from = check_start(L, 3, subject);
  if (!from) return push_no_match(L);
  if (lua_toboolean(L, 4) || is_plain(L, pattern)) {
    const char *at = library_find_plain(L, from, subject.end, pattern.start, span_length(pattern));
    return at ? push_bounds(L, subject, (Span){at, at + span_length(pattern)}) : push_no_match(L);
  }
  Search search;
  search_begin(&search, L, subject, pattern);
  if (!pattern_search(&search.matcher, from, search.anchored, NULL, &found)) return push_no_match(L);
  int count = push_bounds(L, subject, found);
  return search.matcher.capture_count ? count + push_captures(&search.matcher, found) : count;
}

static int string_match(lua_State *L) {
  Span subject = check_span(L, 1), pattern = check_span(L, 2), found;
  const char *from = check_start(L, 3, subject);
  if (!from) return push_no_match(L);
  Search search;
  search_begin(&search, L, subject, pattern);
  if (!pattern_search(&search.matcher, from, search.anchored, NULL, &found)) return push_no_match(L);
  return push_captures(&search.matcher, found);
}

// Looks for the match after `last`, which is zeroed at first. Lua passes over an empty match at the end of the last
// one. Luau does so only if that one was empty too.
static inline bool search_on(Matcher *matcher, const char *from, bool anchored, Span last, Span *found) {
  if (!pattern_search(matcher, from, anchored, last.start == last.end ? last.end : NULL, found)) return false;
  if (found->end != last.end || dialect_of_caller(matcher->L) == DIALECT_ROBLOX) return true;
  return pattern_search(matcher, from, anchored, last.end, found);
}

static int next_match(lua_State *L) {
  Iteration *iteration = lua_touserdata(L, lua_upvalueindex(3));
  Span found;
  iteration->matcher.L = L;
  if (!iteration->from || !search_on(&iteration->matcher, iteration->from, false, iteration->last, &found)) return 0;
  iteration->from = found.end;
  iteration->last = found;
  return push_captures(&iteration->matcher, found);
}

static int string_gmatch(lua_State *L) {
  Span subject = check_span(L, 1), pattern = check_span(L, 2);
  const char *from = check_start(L, 3, subject);
  lua_settop(L, 2);
  Iteration *iteration = lua_newuserdatauv(L, sizeof *iteration + items_size(L, pattern), 0);
  iteration->from = from;
  iteration->last = (Span){0};
  pattern_begin(&iteration->matcher, L, subject, pattern, iteration->items);
  lua_pushcclosure(L, next_match, 3);
  return 1;
}

static inline void add_span(luaL_Buffer *out, Span span) {
  if (span.start < span.end) luaL_addlstring(out, span.start, span_length(span));
}

// Adds what % and `escape` stand for in a replacement string.
static void add_escape(luaL_Buffer *out, const Matcher *matcher, char escape, Span whole) {
  int capture = escape - '1';
  if (escape == '%') {
    luaL_addchar(out, '%');
  } else if (escape == '0') {
    add_span(out, whole);
  } else if (escape < '1' || escape > '9') {
    luaL_error(matcher->L, "invalid use of '%%' in replacement string");
  } else if (capture > 0 && capture >= matcher->capture_count) {
    luaL_error(matcher->L, "invalid capture index %%%d", capture + 1);
  } else if (is_position(matcher, capture)) {
    push_capture(matcher, capture, whole);
    luaL_addvalue(out);
  } else {
    add_span(out, capture_span(matcher, capture, whole));
  }
}

static void add_template(luaL_Buffer *out, const Matcher *matcher, Span template, Span whole) {
  for (const char *at = template.start; at < template.end; at++) {
    budget_check(matcher->L);
    if (*at == '%')
      add_escape(out, matcher, *++at, whole);
    else
      luaL_addchar(out, *at);
  }
}

// Adds what the function or table in argument 3 gives for a match.
static void add_answer(luaL_Buffer *out, const Matcher *matcher, bool is_function, Span whole) {
  lua_State *L = matcher->L;
  if (is_function) {
    lua_pushvalue(L, 3);
    lua_call(L, push_captures(matcher, whole), 1);
  } else {
    push_capture(matcher, 0, whole);
    lua_gettable(L, 3);
  }
  if (dialect_to_text(L, -1, NULL)) {
    luaL_addvalue(out);
    return;
  }
  if (lua_toboolean(L, -1)) luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
  lua_pop(L, 1);
  add_span(out, whole);
}

static int string_gsub(lua_State *L) {
  Span subject = check_span(L, 1), pattern = check_span(L, 2), found = {0};
  int type = lua_type(L, 3);
  lua_Integer most = dialect_opt_integer(L, 4, LUA_MAXINTEGER), count = 0;
  bool is_text = type == LUA_TSTRING || type == LUA_TNUMBER;
  luaL_argexpected(L, is_text || type == LUA_TFUNCTION || type == LUA_TTABLE, 3, "string/function/table");
  Span template = is_text ? check_span(L, 3) : (Span){0};
  Search search;
  search_begin(&search, L, subject, pattern);
  if (search.anchored && most > 1) most = 1;
  luaL_Buffer out;
  luaL_buffinit(L, &out);
  const char *from = subject.start;
  for (; count < most && search_on(&search.matcher, from, search.anchored, found, &found); count++) {
    budget_check(L);
    add_span(&out, (Span){from, found.start});
    if (is_text)
      add_template(&out, &search.matcher, template, found);
    else
      add_answer(&out, &search.matcher, type == LUA_TFUNCTION, found);
    from = found.end;
  }
  if (count) {
    add_span(&out, (Span){from, subject.end});
    luaL_pushresult(&out);
  } else {
    lua_pushvalue(L, 1);
  }
  lua_pushinteger(L, count);
  return 2;
}

void library_patch_search(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"find", string_find}, {"match", string_match}, {"gmatch", string_gmatch}, {"gsub", string_gsub}, {NULL, NULL}};
  luaL_setfuncs(L, FUNCTIONS, 0);
}
