#include "cli/commands/catalog.h"
#include "world/enums.h"
#include <ctype.h>

static const char *const operator_symbols[][2] = {
    {"__add", "a + b"}, {"__sub", "a - b"}, {"__mul", "a * b"}, {"__div", "a / b"}, {"__idiv", "a // b"},
    {"__unm", "-a"},    {"__eq", "a == b"}, {"__len", "#a"},    {"__call", "a"},    {"__tostring", "tostring"},
};

// Within a table's cell.
static void write_text(FILE *out, const char *text, size_t length) {
  for (size_t at = 0; at < length; at++) {
    if (text[at] == '|') fputc('\\', out);
    fputc(text[at] == '\n' ? ' ' : text[at], out);
  }
}

static const char *shown_name(const Entry *entry) {
  for (size_t at = 0; entry->kind == ENTRY_OPERATOR && at < COUNT_OF(operator_symbols); at++)
    if (strcmp(entry->name, operator_symbols[at][0]) == 0) return operator_symbols[at][1];
  return entry->name;
}

static void write_form(FILE *out, const Section *section, const Entry *entry, const char *form, size_t length) {
  fputs("`", out);
  if (entry_is_static(entry) && !section_is_globals(section)) fprintf(out, "%s.", section->name);
  fprintf(out, "%s%s", entry->kind == ENTRY_METHOD ? ":" : "", shown_name(entry));
  if (entry->kind == ENTRY_CONSTANT || entry->kind == ENTRY_PROPERTY) fputs(": ", out);
  if (entry->kind == ENTRY_OPERATOR) fputs(" ", out);
  if (entry->kind == ENTRY_EVENT) fputs("(", out);
  for (size_t at = 0; at < length; at++)
    if (form[at] != '`') write_text(out, form + at, 1);
  fputs(entry->kind == ENTRY_EVENT ? ")`" : "`", out);
}

static void write_entry(FILE *out, const Section *section, const Entry *entry) {
  fputs("| ", out);
  for (const char *form = entry->signature;; form += strcspn(form, "\n") + 1) {
    write_form(out, section, entry, form, strcspn(form, "\n"));
    if (!strchr(form, '\n')) break;
    fputs("<br>", out);
  }
  fputs(entry->kind == ENTRY_EVENT ? " | Signal. " : entry->read_only ? " | Read-only. " : " | ", out);
  if (entry->doc) write_text(out, entry->doc, strlen(entry->doc));
  fputs(" |\n", out);
}

static const char *title(const Section *section) { return section_is_globals(section) ? "Globals" : section->name; }

static void write_link(FILE *out, const char *name) {
  fprintf(out, "[%s](#", name);
  for (; *name; name++) fputc(tolower((unsigned char)*name), out);
  fputs(")", out);
}

static void write_class_facts(FILE *out, ClassId class) {
  if (classes[class].base) {
    fputs(" Inherits ", out);
    write_link(out, classes[classes[class].base].name);
    fputs(".", out);
  }
  if (class_has(class, CLASS_BUILDABLE))
    fputs(" `Instance.new` makes one, and a tool may commit it.", out);
  else if (class_has(class, CLASS_CREATABLE))
    fputs(" `Instance.new` makes one.", out);
}

static void write_section(FILE *out, const Section *section) {
  const char *doc = section->doc ? section->doc : "Functions that Luau adds to Lua.";
  fprintf(out, "\n## %s\n\n%s%s", title(section), doc, section->for_specs ? " Only in specs." : "");
  if (section->class) write_class_facts(out, section->class);
  fputs(section->entries.count ? "\n\n| Member | Meaning |\n|---|---|\n" : "\n", out);
  for (EntryKind kind = 0; kind <= ENTRY_OPERATOR; kind++)
    array_each (entry, &section->entries)
      if (entry->kind == kind) write_entry(out, section, entry);
}

static void write_enums(FILE *out) {
  fputs("\n## Items\n\nThe items of each enum.\n\n| Enum | Items |\n|---|---|\n", out);
  for (const EnumType *type = enum_types; type < enum_types + ENUM_COUNT; type++) {
    fprintf(out, "| `Enum.%s` | ", type->name);
    for (size_t at = 0; at < type->count; at++) fprintf(out, "%s%s", at ? ", " : "", type->items[at].name);
    fputs(" |\n", out);
  }
}

void catalog_write_markdown(FILE *out) {
  Catalog catalog = catalog_gather();
  fputs("# API reference\n\nEverything that Lua code can use beyond Lua's own libraries. `make docs` writes this page "
        "from the tables that\nbind the API, and `blockyard reference lua` gives the same to an editor.\n\n",
        out);
  array_each (section, &catalog) {
    write_link(out, title(section));
    fputs((section - catalog.items) % 4 == 3 ? ",\n" : ", ", out);
  }
  write_link(out, "Items");
  fputs("\n", out);
  array_each (section, &catalog) write_section(out, section);
  write_enums(out);
  catalog_free(&catalog);
}
