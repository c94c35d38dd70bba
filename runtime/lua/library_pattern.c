#include "lua/library_pattern.h"
#include "lua/budget.h"
#include <lauxlib.h>
#include <string.h>

enum {
  ITEM_UNREAD,
  ITEM_MATCHED,
  ITEM_ONE,
  ITEM_SOME,     // +
  ITEM_ANY,      // *
  ITEM_OPTIONAL, // ?
  ITEM_FEWEST,   // -
  ITEM_OPEN,
  ITEM_CLOSE,
  ITEM_REPEAT_CAPTURE,
  ITEM_BALANCED,
  ITEM_FRONTIER,
  ITEM_SUBJECT_END,
};

// Bits `first` to `last` of the word that holds both.
#define BITS(first, last) ((UINT64_MAX << ((first)&63)) & (UINT64_MAX >> (63 - ((last)&63))))
#define DIGITS BITS('0', '9')
#define LETTERS (BITS('A', 'Z') | BITS('a', 'z'))

// By class letter: the members below 64, then those from 64 to 127. No class holds a higher byte, in any locale.
static const uint64_t CLASSES['z' - 'a' + 1][2] = {
    ['a' - 'a'] = {0, LETTERS},
    ['c' - 'a'] = {BITS(0, 31), BITS(127, 127)},
    ['d' - 'a'] = {DIGITS, 0},
    ['g' - 'a'] = {BITS('!', '?'), BITS('@', '~')},
    ['l' - 'a'] = {0, BITS('a', 'z')},
    ['p' - 'a'] = {BITS('!', '?') & ~DIGITS, BITS('@', '~') & ~LETTERS},
    ['s' - 'a'] = {BITS('\t', '\r') | BITS(' ', ' '), 0},
    ['u' - 'a'] = {0, BITS('A', 'Z')},
    ['w' - 'a'] = {DIGITS, LETTERS},
    ['x' - 'a'] = {DIGITS, BITS('A', 'F') | BITS('a', 'f')},
    ['z' - 'a'] = {BITS(0, 0), 0},
};

static inline bool set_has(const ByteSet *set, uint8_t byte) { return set->bits[byte >> 6] >> (byte & 63) & 1; }
static inline void set_add(ByteSet *set, uint8_t byte) { set->bits[byte >> 6] |= (uint64_t)1 << (byte & 63); }

static void set_add_range(ByteSet *set, unsigned first, unsigned last) {
  for (; first <= last; first = (first | 63) + 1) set->bits[first >> 6] |= BITS(first, last < (first | 63) ? last : 63);
}

static inline void set_invert(ByteSet *set) {
  for (int i = 0; i < 4; i++) set->bits[i] = ~set->bits[i];
}

// What follows a %: a class, its opposite in upper case, or else the byte itself.
static inline void set_add_escape(ByteSet *set, uint8_t byte) {
  unsigned letter = (unsigned)(byte | 0x20) - 'a';
  if (letter > 'z' - 'a' || !(CLASSES[letter][0] | CLASSES[letter][1])) {
    set_add(set, byte);
    return;
  }
  uint64_t opposite = byte & 0x20 ? 0 : UINT64_MAX;
  set->bits[0] |= CLASSES[letter][0] ^ opposite;
  set->bits[1] |= CLASSES[letter][1] ^ opposite;
  set->bits[2] |= opposite;
  set->bits[3] |= opposite;
}

// The first member of a set is never its closing bracket.
static const char *closing_bracket(const Matcher *matcher, const char *first) {
  for (const char *at = first; at < matcher->unread.end; at += *at == '%' ? 2 : 1)
    if (*at == ']' && at > first) return at;
  luaL_error(matcher->L, "malformed pattern (missing ']')");
  return first;
}

// Each reader takes the text at which its part starts, and returns the text after it.
static const char *read_brackets(const Matcher *matcher, ByteSet *set, const char *text) {
  bool inverted = text[1] == '^';
  const char *at = text + 1 + inverted, *closing = closing_bracket(matcher, at);
  while (at < closing) {
    if (*at == '%') {
      set_add_escape(set, (uint8_t)at[1]);
      at += 2;
    } else if (at[1] == '-' && at + 2 < closing) {
      set_add_range(set, (uint8_t)at[0], (uint8_t)at[2]);
      at += 3;
    } else {
      set_add(set, (uint8_t)*at++);
    }
  }
  if (inverted) set_invert(set);
  return closing + 1;
}

static inline const char *read_repetition(PatternItem *item, const char *text) {
  static const uint8_t KINDS[256] = {['+'] = ITEM_SOME, ['*'] = ITEM_ANY, ['?'] = ITEM_OPTIONAL, ['-'] = ITEM_FEWEST};
  uint8_t kind = KINDS[(uint8_t)*text];
  item->kind = kind ? kind : ITEM_ONE;
  return kind ? text + 1 : text;
}

static const char *read_open(Matcher *matcher, PatternItem *item, const char *text) {
  if (matcher->capture_count == PATTERN_CAPTURE_LIMIT) {
    luaL_error(matcher->L, "too many captures");
    return text;
  }
  bool is_position = text[1] == ')';
  item->kind = ITEM_OPEN;
  item->capture = (uint8_t)matcher->capture_count++;
  *(is_position ? &matcher->positions : &matcher->unclosed) |= 1U << item->capture;
  return text + 1 + is_position;
}

static const char *read_close(Matcher *matcher, PatternItem *item, const char *text) {
  if (!matcher->unclosed) luaL_error(matcher->L, "invalid pattern capture");
  item->kind = ITEM_CLOSE;
  item->capture = (uint8_t)(31 - __builtin_clz(matcher->unclosed));
  matcher->unclosed &= ~(1U << item->capture);
  return text + 1;
}

static const char *read_repeat_capture(const Matcher *matcher, PatternItem *item, const char *text) {
  int number = text[1] - '0';
  if (number < 1 || number > matcher->capture_count || matcher->unclosed >> (number - 1) & 1)
    luaL_error(matcher->L, "invalid capture index %%%d", number);
  item->capture = (uint8_t)(number - 1);
  // A position equals no text, so it stands as an empty set.
  item->kind = matcher->positions >> item->capture & 1 ? ITEM_ONE : ITEM_REPEAT_CAPTURE;
  return text + 2;
}

static const char *read_escape(const Matcher *matcher, PatternItem *item, const char *text) {
  ptrdiff_t left = matcher->unread.end - text;
  if (left < 2) luaL_error(matcher->L, "malformed pattern (ends with '%%')");
  if (text[1] >= '0' && text[1] <= '9') return read_repeat_capture(matcher, item, text);
  if (text[1] == 'b') {
    if (left < 4) luaL_error(matcher->L, "malformed pattern (missing arguments to '%%b')");
    item->kind = ITEM_BALANCED;
    item->opener = (uint8_t)text[2];
    item->closer = (uint8_t)text[3];
    return text + 4;
  }
  if (text[1] == 'f') {
    if (text[2] != '[') luaL_error(matcher->L, "missing '[' after '%%f' in pattern");
    const char *after = read_brackets(matcher, &item->set, text + 2);
    item->kind = ITEM_FRONTIER;
    return after;
  }
  set_add_escape(&item->set, (uint8_t)text[1]);
  return read_repetition(item, text + 2);
}

// An item stays unread if this raises, so a gmatch iterator that is called again raises again.
static inline const char *read_item(Matcher *matcher, PatternItem *item, const char *text) {
  if (text == matcher->unread.end) {
    item->kind = ITEM_MATCHED;
    return text;
  }
  item[1].kind = ITEM_UNREAD;
  item->set = (ByteSet){{0}};
  switch (*text) {
  case '(': return read_open(matcher, item, text);
  case ')': return read_close(matcher, item, text);
  case '%': return read_escape(matcher, item, text);
  case '[': return read_repetition(item, read_brackets(matcher, &item->set, text));
  case '.': set_invert(&item->set); return read_repetition(item, text + 1);
  default: break;
  }
  if (*text == '$' && text + 1 == matcher->unread.end) {
    item->kind = ITEM_SUBJECT_END;
    return text + 1;
  }
  set_add(&item->set, (uint8_t)*text);
  return read_repetition(item, text + 1);
}

static inline bool takes(const Matcher *matcher, const PatternItem *item, const char *at) {
  return at < matcher->subject.end && set_has(&item->set, (uint8_t)*at);
}

// The first place from `at` on whose byte's membership differs from `member`, or the subject's end.
static inline const char *skip(const Matcher *matcher, const PatternItem *item, const char *at, bool member) {
  for (const char *end = matcher->subject.end; at < end && set_has(&item->set, (uint8_t)*at) == member; at++)
    budget_check(matcher->L);
  return at;
}

static inline const char *offer_choice(PatternItem **choice, PatternItem *item, const char *shortest, const char *at) {
  if (at == shortest) return at;
  item->shortest = shortest;
  item->at = at;
  item->earlier_choice = *choice;
  *choice = item;
  return at;
}

static const char *pass_balanced(const Matcher *matcher, const PatternItem *item, const char *at) {
  if (at == matcher->subject.end || (uint8_t)*at != item->opener) return NULL;
  for (size_t depth = 1; ++at < matcher->subject.end; budget_check(matcher->L)) {
    if ((uint8_t)*at != item->closer)
      depth += (uint8_t)*at == item->opener;
    else if (--depth == 0)
      return at + 1;
  }
  return NULL;
}

static const char *pass_frontier(const Matcher *matcher, const PatternItem *item, const char *at) {
  uint8_t before = at > matcher->subject.start ? (uint8_t)at[-1] : 0;
  uint8_t after = at < matcher->subject.end ? (uint8_t)*at : 0;
  return !set_has(&item->set, before) && set_has(&item->set, after) ? at : NULL;
}

static const char *pass_capture(const Matcher *matcher, const PatternItem *item, const char *at) {
  Span capture = matcher->captures[item->capture];
  ptrdiff_t length = capture.end - capture.start;
  return matcher->subject.end - at >= length && memcmp(at, capture.start, (size_t)length) == 0 ? at + length : NULL;
}

// Where the subject stands after the item's first choice, or NULL if it does not match at `at`.
static inline const char *pass(Matcher *matcher, PatternItem *item, const char *at, PatternItem **choice) {
  switch (item->kind) {
  case ITEM_ONE: return takes(matcher, item, at) ? at + 1 : NULL;
  case ITEM_SOME:
    return takes(matcher, item, at) ? offer_choice(choice, item, at + 1, skip(matcher, item, at + 1, true)) : NULL;
  case ITEM_ANY: return offer_choice(choice, item, at, skip(matcher, item, at, true));
  case ITEM_OPTIONAL: return offer_choice(choice, item, at, at + takes(matcher, item, at));
  case ITEM_FEWEST: return offer_choice(choice, item, NULL, at);
  case ITEM_OPEN: return matcher->captures[item->capture].start = at;
  case ITEM_CLOSE: return matcher->captures[item->capture].end = at;
  case ITEM_REPEAT_CAPTURE: return pass_capture(matcher, item, at);
  case ITEM_BALANCED: return pass_balanced(matcher, item, at);
  case ITEM_FRONTIER: return pass_frontier(matcher, item, at);
  default: return at == matcher->subject.end ? at : NULL;
  }
}

// Gives the latest open choice its next length and returns its item, or NULL when every choice is spent.
static inline PatternItem *backtrack(const Matcher *matcher, PatternItem **choice) {
  budget_check(matcher->L);
  for (PatternItem *item = *choice; item; item = *choice = item->earlier_choice) {
    if (item->kind != ITEM_FEWEST) {
      if (--item->at == item->shortest) *choice = item->earlier_choice;
      return item;
    }
    if (takes(matcher, item, item->at)) {
      item->at++;
      return item;
    }
  }
  return NULL;
}

// The end of the match that starts at `at`, or NULL.
static inline const char *match_at(Matcher *matcher, const char *at) {
  PatternItem *choice = NULL;
  for (PatternItem *item = matcher->items;; item++) {
    if (item->kind == ITEM_UNREAD) matcher->unread.start = read_item(matcher, item, matcher->unread.start);
    if (item->kind == ITEM_MATCHED) return at;
    at = pass(matcher, item, at, &choice);
    if (at) continue;
    item = backtrack(matcher, &choice);
    if (!item) return NULL;
    at = item->at;
  }
}

// Passes over bytes that no match can start with.
static inline const char *next_start(const Matcher *matcher, const char *at) {
  const PatternItem *first = matcher->items;
  while (first->kind == ITEM_OPEN) first++;
  return first->kind == ITEM_ONE || first->kind == ITEM_SOME ? skip(matcher, first, at, false) : at;
}

void pattern_begin(Matcher *matcher, lua_State *L, Span subject, Span pattern, PatternItem *items) {
  matcher->L = L;
  matcher->subject = subject;
  matcher->unread = pattern;
  matcher->items = items;
  matcher->capture_count = 0;
  matcher->unclosed = matcher->positions = 0;
  items->kind = ITEM_UNREAD;
}

bool pattern_search(Matcher *matcher, const char *from, bool anchored, const char *not_ending, Span *found) {
  for (;; from = next_start(matcher, from + 1)) {
    const char *end = match_at(matcher, from);
    if (end && end != not_ending) {
      *found = (Span){from, end};
      return true;
    }
    if (anchored || from == matcher->subject.end) return false;
  }
}
