#include "base/assets.h"
#include "cli/commands/catalog.h"
#include "world/enums.h"
#include <ctype.h>

typedef struct {
  const char *text;
  int length;
} Span;

static bool is_word(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

// How far it is to one of `stops` outside all brackets, or to the end of the line.
static int until(const char *text, const char *stops) {
  int at = 0;
  for (int depth = 0; text[at] && text[at] != '\n' && (depth > 0 || !strchr(stops, text[at])); at++)
    depth += (strchr("(<[{", text[at]) != NULL) - (strchr(")>]}", text[at]) != NULL);
  return at;
}

static Span trimmed(const char *text, int length) {
  while (length > 0 && strchr(": ", *text)) text++, length--;
  return (Span){text, length};
}

// A type that the API hands out. Only the running script knows the class of an Instance, so it may be used as any.
static void write_given(FILE *out, Span type) {
  int word = (int)strlen("Instance");
  for (int at = 0; at < type.length; at++) {
    bool is_instance = at + word <= type.length && strncmp(type.text + at, "Instance", (size_t)word) == 0 &&
                       (at == 0 || !is_word(type.text[at - 1])) && !is_word(type.text[at + word]);
    if (is_instance) fputs("Some", out);
    fputc(type.text[at], out);
  }
}

static void write_doc(FILE *out, const char *doc) {
  for (; doc && *doc; doc += strspn(doc, "\n")) {
    fprintf(out, "---%.*s\n", (int)strcspn(doc, "\n"), doc);
    doc += strcspn(doc, "\n");
  }
}

static bool mentions_generic(Span form) {
  for (int at = 1; at < form.length; at++)
    if (form.text[at] == 'T' && !is_word(form.text[at - 1]) && !is_word(form.text[at + 1])) return true;
  return false;
}

// `list` follows an opening bracket. Writes either an annotation for each parameter, or their bare names.
static void write_parameters(FILE *out, const char *list, bool annotations) {
  for (const char *at = list; until(at, ",)") > 0; at += strspn(at, ", ")) {
    int length = until(at, ",)"), name = until(at, ":,)");
    Span type = name < length ? trimmed(at + name, length - name) : (Span){"any", 3};
    if (annotations)
      fprintf(out, "---@param %.*s %.*s\n", name, at, type.length, type.text);
    else
      fprintf(out, "%s%.*s", at == list ? "" : ", ", until(at, "?:,)"), at);
    at += length;
  }
}

static void write_function(FILE *out, const char *prefix, const Entry *entry, Span form) {
  const char *list = form.text + 1, *after = list + until(list, ")") + 1;
  write_doc(out, entry->doc);
  if (mentions_generic(form)) fputs("---@generic T\n", out);
  write_parameters(out, list, true);
  while (until(after, "") > 0) {
    fputs("---@return ", out);
    write_given(out, trimmed(after, until(after, ",")));
    fputs("\n", out);
    after += until(after, ",");
    after += *after == ',';
  }
  fprintf(out, "function %s%s(", strncmp(list, "self:", strlen("self:")) == 0 ? "class." : prefix, entry->name);
  write_parameters(out, list, false);
  fputs(") end\n\n", out);
}

// So that Instance.new("Part") is a Part to the editor.
static const char *signature_for_editors(const Entry *entry) {
  if (strcmp(entry->signature, "(): self") == 0) return "(self: T): T";
  if (strcmp(entry->name, "GetService") == 0) return "(className: `T`): T";
  if (strcmp(entry->name, "new") == 0 && strstr(entry->signature, "className"))
    return "(className: `T`, parent: Instance?): T";
  return entry->signature;
}

// Writes each overload of a function, a method or an operator.
static void write_forms(FILE *out, const char *prefix, const Entry *entry) {
  for (const char *form = signature_for_editors(entry); *form; form += strspn(form, "\n")) {
    Span line = {form, (int)strcspn(form, "\n")};
    if (entry->kind != ENTRY_OPERATOR)
      write_function(out, prefix, entry, line);
    else if (strstr("__add __sub __mul __div __idiv __unm __len", entry->name))
      fprintf(out, "---@operator %s%.*s\n", entry->name + 2, line.length, line.text);
    form += line.length;
  }
}

static Span whole(const char *text) { return (Span){text, (int)strlen(text)}; }

static void write_field(FILE *out, const Section *section, const Entry *entry) {
  write_doc(out, entry->doc);
  fprintf(out, "---@field %s ", entry->name);
  if (entry->kind == ENTRY_EVENT)
    fprintf(out, "%s.%s", section->name, entry->name);
  else
    write_given(out, whole(entry->signature));
  fputs("\n", out);
}

// Each event has a class of its own, so that a handler's parameters get their types.
static void write_event(FILE *out, const Section *section, const Entry *event) {
  fprintf(out, "---@class %s.%s: RBXScriptSignal\n", section->name, event->name);
  for (int once = 0; once < 2; once++) {
    fprintf(out, "---@field %s fun(self: RBXScriptSignal, handler: fun(", once ? "Once" : "Connect");
    write_given(out, whole(event->signature));
    fputs(")): RBXScriptConnection\n", out);
  }
  fputs("\n", out);
}

// Children are read like fields, in the classes that are there to hold them.
static bool holds_children(ClassId class) {
  return class == CLASS_MODEL || class == CLASS_FOLDER || class == CLASS_DATA_MODEL || class == CLASS_SERVER_STORAGE ||
         class == CLASS_REPLICATED_STORAGE || class == CLASS_SERVER_SCRIPT_SERVICE || class == CLASS_SOURCE_CONTAINER;
}

static void write_class(FILE *out, const Section *section) {
  ClassId base = classes[section->class].base;
  write_doc(out, section->doc);
  fprintf(out, "---@class %s%s%s\n", section->name, base ? ": " : "", base ? classes[base].name : "");
  if (holds_children(section->class)) fputs("---@field [string] SomeInstance\n", out);
  array_each (entry, &section->entries) {
    if (entry->kind == ENTRY_PROPERTY || entry->kind == ENTRY_EVENT) write_field(out, section, entry);
    if (entry->kind == ENTRY_OPERATOR) write_forms(out, "", entry);
  }
  fputs("local class = {}\n\n", out);
  array_each (entry, &section->entries) {
    if (entry->kind == ENTRY_METHOD) write_forms(out, "class:", entry);
    if (entry->kind == ENTRY_EVENT) write_event(out, section, entry);
  }
}

static void write_statics(FILE *out, const Section *section) {
  char *prefix = section_is_globals(section) ? must_strdup("") : must_format("%s.", section->name);
  if (section_is_global(section) && !section->standard) {
    write_doc(out, section->doc);
    fprintf(out, "---@class %slibrary\n%s = {}\n\n", prefix, section->name);
  }
  array_each (entry, &section->entries) {
    if (entry->kind == ENTRY_FUNCTION) write_forms(out, prefix, entry);
    if (entry->kind != ENTRY_CONSTANT) continue;
    write_doc(out, entry->doc);
    fprintf(out, "---@type %s\n%s%s = nil\n\n", entry->signature, prefix, entry->name);
  }
  free(prefix);
}

static bool has_values(const Section *section) {
  array_each (entry, &section->entries)
    if (!entry_is_static(entry)) return true;
  return section->class != CLASS_NONE;
}

static void write_enums(FILE *out) {
  for (const EnumType *type = enum_types; type < enum_types + ENUM_COUNT; type++) {
    fprintf(out, "---@class Enum.%s: EnumItem\n\n---@class Enum.%s.items: Enum\n", type->name, type->name);
    fprintf(out, "---@field GetEnumItems fun(self: Enum): Enum.%s[]\n", type->name);
    for (size_t at = 0; at < type->count; at++)
      fprintf(out, "---@field %s Enum.%s\n", type->items[at].name, type->name);
    fputs("\n", out);
  }
  fputs("---@class Enums\n", out);
  for (const EnumType *type = enum_types; type < enum_types + ENUM_COUNT; type++)
    fprintf(out, "---@field %s Enum.%s.items\n", type->name, type->name);
  fputs("Enum = {}\n", out);
}

void catalog_write_definitions(FILE *out) {
  Catalog catalog = catalog_gather();
  fprintf(out, "%s\n", asset_find("runtime/cli/commands/template/definitions.lua.in")->bytes);
  array_each (section, &catalog) {
    if (has_values(section)) fputs("do\n", out), write_class(out, section), fputs("end\n\n", out);
    write_statics(out, section);
  }
  write_enums(out);
  catalog_free(&catalog);
}
