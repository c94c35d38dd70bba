#include "world/lacking.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char HINT[] = "; Roblox has it, but Blockyard lacks it";

static bool has_word(const char *words, const char *word) {
  for (size_t length; *words; words += length + (words[length] != 0)) {
    length = strcspn(words, " ");
    if (strncmp(words, word, length) == 0 && !word[length]) return true;
  }
  return false;
}

static bool is_listed(const LackingNames *row, const char *owner, const char *name) {
  for (; row->owner; row++)
    if (strcmp(row->owner, owner) == 0) return has_word(row->names, name);
  return false;
}

bool lacking_has(const char *owner, const char *name) {
  return is_listed(lacking_common, owner, name) || is_listed(lacking_rare, owner, name);
}

const char *lacking_hint(const char *owner, const Suggestion *suggestion) {
  return lacking_has(owner, suggestion->typed) ? HINT : suggestion_hint(suggestion);
}

const char *lacking_member_hint(ClassId class, const Suggestion *suggestion) {
  char newer[80]; // Roblox's older names begin with a small letter.
  snprintf(newer, sizeof newer, "%s", suggestion->typed);
  newer[0] = (char)toupper((unsigned char)newer[0]);
  for (ClassId owner = class; owner; owner = classes[owner].base)
    if (lacking_has(classes[owner].name, suggestion->typed) || lacking_has(classes[owner].name, newer)) return HINT;
  return class == CLASS_DATA_MODEL ? lacking_hint(LACKING_SERVICES, suggestion) : suggestion_hint(suggestion);
}
