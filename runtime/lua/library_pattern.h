// Lua patterns, matched without recursion and with budget_check at every step back.
//
// A pattern is a straight line of items, with no alternatives and no loops over groups. So an item has at most one
// open choice at a time, which it holds itself, and each capture's number is known from the text alone. An item is
// read when the match first reaches it: that costs nothing for the part of a pattern that is never tried, and a fault
// in a pattern is reported just when Lua's own matcher would report it.
#pragma once
#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

enum { PATTERN_SIZE_LIMIT = 1 << 16, PATTERN_CAPTURE_LIMIT = 32 };

typedef struct {
  uint64_t bits[4];
} ByteSet;

typedef struct PatternItem {
  uint8_t kind;
  uint8_t capture;
  uint8_t opener, closer; // of %b
  ByteSet set;
  const char *at, *shortest;          // where its repetition ends now, and how far back that may go
  struct PatternItem *earlier_choice; // the item to backtrack to when this one has no other length left
} PatternItem;

typedef struct {
  const char *start, *end;
} Span;

typedef struct {
  lua_State *L;
  Span subject;
  Span unread; // of the pattern
  PatternItem *items;
  int capture_count;
  uint32_t unclosed, positions; // a bit for each capture
  Span captures[PATTERN_CAPTURE_LIMIT];
} Matcher;

// `items` needs room for one more than the pattern has bytes. A NUL must follow the pattern, as in a Lua string.
void pattern_begin(Matcher *matcher, lua_State *L, Span subject, Span pattern, PatternItem *items);

// Finds the first match that starts at or after `from` (only at it, if `anchored`), and does not end at `not_ending`.
// Raises for a malformed pattern.
bool pattern_search(Matcher *matcher, const char *from, bool anchored, const char *not_ending, Span *found);
