// NumberSequence, ColorSequence and Font. They have no fixed size, so a Value keeps one packed into its `text`.
#pragma once
#include "world/value.h"

enum { KEYPOINT_LIMIT = 20, FONT_FAMILY_LIMIT = 200, UNKNOWN_FONT = 100 };

// The parts are a value, its envelope and a zero; or red, green and blue.
typedef struct {
  float time, parts[3];
} Keypoint;

typedef struct {
  int count; // may be past KEYPOINT_LIMIT, which is a flaw
  Keypoint keypoints[KEYPOINT_LIMIT];
} Sequence;

typedef struct {
  int weight, style; // values of Enum.FontWeight and Enum.FontStyle
  const char *family;
} Font;

// Which of Roblox's rules the sequence breaks, as words that follow its name; or NULL.
const char *sequence_flaw(const Sequence *sequence);

// These return a temporary, or nil if what they are given is not valid.
Value value_sequence(ValueType type, const Sequence *sequence);
Value value_font(Font font);
// From numbers with spaces between: "time value envelope" for each keypoint, or "time red green blue envelope".
Value value_sequence_parse(ValueType type, const char *numbers);

Sequence sequence_of(const Value *value);
// The family lasts as long as the value.
Font font_of(const Value *value);
// The face that an item of Enum.Font stands for. The family lasts until the next call.
Font font_of_enum(int item);
// The item that stands for the face, which may be Unknown.
int font_to_enum(Font font);

// Whether the functions above could have made the value. Check one that was read from bytes before it is used.
bool packed_is_valid(const Value *value);
