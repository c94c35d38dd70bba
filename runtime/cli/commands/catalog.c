#include "cli/commands/catalog.h"
#include "api/api.h"
#include "api/types.h"
#include "formats/bindings.h"
#include "lua/library.h"
#include "world/enums.h"

static const char *const type_names[VALUE_TYPE_COUNT] = {
    [VALUE_BOOLEAN] = "boolean", [VALUE_INTEGER] = "integer", [VALUE_NUMBER] = "number", [VALUE_TEXT] = "string",
    [VALUE_VECTOR3] = "Vector3", [VALUE_CFRAME] = "CFrame",   [VALUE_COLOR3] = "Color3", [VALUE_VECTOR2] = "Vector2",
    [VALUE_FACES] = "Faces",     [VALUE_AXES] = "Axes",
};

// Each process gets its own, so they have no rows among the bindings.
// clang-format off
static const ApiType process_globals = {
    .name = "_G",
    .doc = "What every script has, beside Lua's own functions.",
    .functions = (const ApiMember[]){
        {"require", NULL, "(module: string|Instance): any", "Runs `\"./file\"` of this pack, `\"@pack/module\"` or a ModuleScript once, and returns its value."},
        {0}},
    .constants = (const ApiMember[]){
        {"game", NULL, "DataModel", "The root of the tree."},
        {"workspace", NULL, "Workspace", "Everything that players see."},
        {"script", NULL, "LuaSourceContainer", "In a Script, LocalScript or ModuleScript: that instance."},
        {"tool", NULL, "Tool", "In a tool: this run of it."},
        {"service", NULL, "Service", "In a service or Script: this run of it."},
        {0}},
};
// clang-format on

// Valid until the next call.
static Section *section_named(Catalog *catalog, const char *name) {
  array_each (section, catalog)
    if (strcmp(section->name, name) == 0) return section;
  array_push(catalog, (Section){.name = name});
  return &catalog->items[catalog->count - 1];
}

static char *property_type(const Property *property) {
  if (property->type == VALUE_ENUM) return must_format("Enum.%s", enum_types[property->initial.item.type].name);
  if (property->type != VALUE_INSTANCE) return must_strdup(type_names[property->type]);
  return must_format("%s?", classes[property->refers_to ? property->refers_to : CLASS_INSTANCE].name);
}

static void add_class(Catalog *catalog, ClassId class) {
  Section *section = section_named(catalog, classes[class].name);
  section->class = class;
  section->doc = classes[class].doc;
  for (const Property *row = properties; row < properties + PROP_LIMIT; row++)
    if (row->name && row->class == class && !(row->flags & PROPERTY_INTERNAL))
      array_push(&section->entries,
                 (Entry){ENTRY_PROPERTY, row->name, row->doc, property_type(row), row->flags & PROPERTY_READ_ONLY});
  for (const Event *row = events; row < events + EVENT_COUNT; row++)
    if (row->name && row->class == class)
      array_push(&section->entries, (Entry){ENTRY_EVENT, row->name, row->doc, must_strdup(row->parameters), false});
}

static Entry *find_property(const Section *section, const char *name) {
  array_each (entry, &section->entries)
    if (entry->kind == ENTRY_PROPERTY && strcmp(entry->name, name) == 0) return entry;
  return NULL;
}

// A property may have a row in the class table, a getter and a setter, and is listed once.
static void add_members(Section *section, EntryKind kind, const ApiMember *members, bool read_only) {
  for (const ApiMember *row = members; row && row->name; row++) {
    Entry *listed = kind == ENTRY_PROPERTY ? find_property(section, row->name) : NULL;
    if (listed) listed->read_only &= read_only;
    if (!listed && row->signature)
      array_push(&section->entries, (Entry){kind, row->name, row->doc, must_strdup(row->signature), read_only});
  }
}

static void add_type(Catalog *catalog, const ApiType *type, bool for_specs) {
  Section *section = section_named(catalog, type->name);
  if (!section->doc) section->doc = type->doc;
  if (!section->entries.count) section->for_specs = for_specs;
  add_members(section, ENTRY_FUNCTION, type->functions, false);
  add_members(section, ENTRY_CONSTANT, type->constants, false);
  add_members(section, ENTRY_PROPERTY, type->getters, true);
  add_members(section, ENTRY_PROPERTY, type->setters, false);
  add_members(section, ENTRY_METHOD, type->methods, false);
  add_members(section, ENTRY_OPERATOR, type->operators, false);
}

static void add_addition(Catalog *catalog, const LibraryAddition *row) {
  Section *section = section_named(catalog, row->library);
  section->standard = strcmp(row->library, "bit32") != 0;
  array_push(&section->entries, (Entry){ENTRY_FUNCTION, row->name, row->doc, must_strdup(row->signature), false});
}

Catalog catalog_gather(void) {
  Catalog catalog = {0};
  add_type(&catalog, &process_globals, false);
  for (ClassId class = 1; class < CLASS_LIMIT; class ++)
    if (classes[class].name && !class_has(class, CLASS_INTERNAL)) add_class(&catalog, class);
  for (const ApiType *const *const *group = api_groups; *group; group++)
    for (const ApiType *const *type = *group; *type; type++) add_type(&catalog, *type, false);
  for (const ApiType *const *type = api_file_types; *type; type++) add_type(&catalog, *type, false);
  for (const ApiType *const *type = api_spec_types; *type; type++) add_type(&catalog, *type, true);
  for (const LibraryAddition *row = library_additions; row->name; row++) add_addition(&catalog, row);
  return catalog;
}

void catalog_free(Catalog *catalog) {
  array_each (section, catalog) {
    array_each (entry, &section->entries) free(entry->signature);
    array_free(&section->entries);
  }
  array_free(catalog);
}

bool section_is_global(const Section *section) {
  array_each (entry, &section->entries)
    if (entry_is_static(entry)) return !section_is_globals(section);
  return false;
}
