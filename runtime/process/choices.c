#include "process/choices.h"
#include <string.h>

typedef struct {
  char *key; // "pack/program/player", where the player is a number: 0 for a service
  Choice choice;
} Entry;

static Array(Entry) entries;

static char *key_of(const Program *program, const Editor *editor) {
  return must_format("%s/%s/%d", program->origin->name->bytes, program->name, editor ? editor->id : 0);
}

static Entry *find(const Program *program, const Editor *editor) {
  if (!entries.count) return NULL;
  char *key = key_of(program, editor);
  Entry *found = NULL;
  array_each (entry, &entries)
    if (strcmp(entry->key, key) == 0) found = entry;
  free(key);
  return found;
}

Choice choice_of(const Program *program, const Editor *editor) {
  const Entry *entry = find(program, editor);
  return entry ? entry->choice : CHOICE_NONE;
}

void choice_set(const Program *program, const Editor *editor, Choice choice) {
  Entry *entry = find(program, editor);
  if (entry)
    entry->choice = choice;
  else
    array_push(&entries, (Entry){key_of(program, editor), choice});
}

void choices_clear(void) {
  array_each (entry, &entries) free(entry->key);
  array_free(&entries);
}

// Each choice is a line: + for started or - for stopped, and then the key.
void choices_write(char *text, size_t size) {
  const char *end = text + size;
  *text = 0;
  array_each (entry, &entries)
    if (entry->choice && strlen(entry->key) + sizeof "+\n" <= (size_t)(end - text))
      text = stpcpy(stpcpy(stpcpy(text, entry->choice == CHOICE_STARTED ? "+" : "-"), entry->key), "\n");
}

void choices_read(const char *text) {
  for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
    char *key = must_format("%.*s", (int)(end - text - 1), text + 1);
    array_push(&entries, (Entry){key, *text == '+' ? CHOICE_STARTED : CHOICE_STOPPED});
  }
}
