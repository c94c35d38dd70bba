#include "world/names.h"
#include "base/bytes.h"
#include "world/value.h"
#include <utf8proc.h>

enum { NAME_LIMIT = 24, TYPED_NAME_LIMIT = 256 };

Text *name_fold(const char *name) {
  utf8proc_uint8_t *folded = utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name);
  if (!folded) return NULL;
  size_t length = 0;
  for (size_t i = 0; folded[i]; i++)
    if (folded[i] > ' ') folded[length++] = folded[i];
  Text *text = value_bytes((const char *)folded, length).text;
  free(folded);
  return text;
}

static bool is_letter_or_digit(utf8proc_category_t category) {
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

// Copies a name in composed form, with single spaces between its words and none around them.
static bool tidy(const utf8proc_uint8_t *typed, Bytes *name, Problem *problem) {
  int characters = 0, letters = 0;
  bool after_space = false;
  for (utf8proc_ssize_t size; *typed; typed += size) {
    utf8proc_int32_t point;
    size = utf8proc_iterate(typed, -1, &point);
    bool is_space = point <= ' ' || utf8proc_category(point) == UTF8PROC_CATEGORY_ZS;
    if (!is_space && !utf8proc_get_property(point)->ignorable) {
      bool is_letter = is_letter_or_digit(utf8proc_category(point));
      if (!is_letter && point != 0x2019 && !(point < 0x80 && strchr("._-'", point)))
        return fail(problem, "A name may hold only letters, digits, spaces and . _ - '");
      if (after_space && characters > 0) bytes_put_byte(name, ' ');
      characters += 1 + (after_space && characters > 0);
      letters += is_letter;
      bytes_put(name, typed, (size_t)size);
      after_space = false;
    }
    after_space |= is_space;
  }
  if (letters == 0) return fail(problem, "A name needs a letter or a digit");
  return characters <= NAME_LIMIT || fail(problem, "A name can have at most %d characters", NAME_LIMIT);
}

Text *name_tidy(const char *typed, Problem *problem) {
  bool too_long = strlen(typed) > TYPED_NAME_LIMIT;
  utf8proc_uint8_t *composed = too_long ? NULL : utf8proc_NFC((const utf8proc_uint8_t *)typed);
  if (!composed) problem_set(problem, "A name must be text of at most %d characters", NAME_LIMIT);
  Bytes name = {0};
  Text *text = composed && tidy(composed, &name, problem) ? value_bytes((char *)name.data, name.length).text : NULL;
  free(composed);
  bytes_free(&name);
  return text;
}
