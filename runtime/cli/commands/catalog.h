// The whole Lua API as one list, gathered from the class table and the bindings' rows.
#pragma once
#include "base/memory.h"
#include "world/classes.h"
#include <stdio.h>
#include <string.h>

typedef enum { ENTRY_FUNCTION, ENTRY_CONSTANT, ENTRY_PROPERTY, ENTRY_METHOD, ENTRY_EVENT, ENTRY_OPERATOR } EntryKind;

typedef struct {
  EntryKind kind;
  const char *name, *doc;
  char *signature; // as in an ApiMember; for an event, its parameters
  bool read_only;
} Entry;

// A class, a value type or a library. Globals are the functions and constants of "_G".
typedef struct {
  const char *name, *doc;
  ClassId class;
  bool standard; // a library of Lua's own, of which only the additions are listed
  bool for_specs;
  Array(Entry) entries;
} Section;

typedef Array(Section) Catalog;

Catalog catalog_gather(void);
void catalog_free(Catalog *catalog);

static inline bool entry_is_static(const Entry *entry) { return entry->kind <= ENTRY_CONSTANT; }
// Whether a global table has its name.
bool section_is_global(const Section *section);
static inline bool section_is_globals(const Section *section) { return strcmp(section->name, "_G") == 0; }

void catalog_write_definitions(FILE *out); // LuaCATS, for lua-language-server
void catalog_write_markdown(FILE *out);
