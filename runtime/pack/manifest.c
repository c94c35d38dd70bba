// Reads a pack's tools.lua. It is a stranger's code, so it runs as a trial, and what it returns is checked key by key.
#include "base/suggest.h"
#include "lua/compile.h"
#include "process/inside.h"
#include <ctype.h>
#include <lauxlib.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>

enum { ROW_LIMIT = 256, NAME_LIMIT = 40, TEXT_LIMIT = 2000, PROGRAM_LIMIT = 0xFFFF };

typedef struct {
  lua_State *L;
  Pack *pack;
  char *label;
  Bytes source;
  char row[96];       // "tools[2] (Ruler): ", or ""
  const char *anchor; // a text that stands near the row in the source
} Manifest;

static int line_of(const Manifest *manifest, const char *word) {
  const char *source = (const char *)manifest->source.data;
  const char *from = manifest->anchor ? strstr(source, manifest->anchor) : NULL;
  if (!from) from = source;
  while (from > source && from[-1] != '\n') from--;
  const char *found = word ? strstr(from, word) : NULL;
  int line = 1;
  for (const char *at = source; at < (found ? found : from); at++) line += *at == '\n';
  return line;
}

// Raises, naming the line where `word` stands in the current row.
__attribute__((noreturn)) static void complain(const Manifest *manifest, const char *word, const char *format, ...) {
  lua_pushfstring(manifest->L, "%s:%d: %s", manifest->label, line_of(manifest, word), manifest->row);
  va_list arguments;
  va_start(arguments, format);
  lua_pushvfstring(manifest->L, format, arguments);
  va_end(arguments);
  lua_concat(manifest->L, 2);
  lua_error(manifest->L);
  abort();
}

// Pushes the key's value from the table on top, and says whether there is one.
static bool push_key(const Manifest *manifest, const char *key, int type) {
  lua_State *L = manifest->L;
  lua_pushstring(L, key);
  int found = lua_rawget(L, -2);
  if (found != LUA_TNIL && found != type)
    complain(manifest, key, "`%s` must be a %s, not a %s", key, lua_typename(L, type), lua_typename(L, found));
  return found != LUA_TNIL;
}

static void check_keys(const Manifest *manifest, const char *const *known) {
  lua_State *L = manifest->L;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING) complain(manifest, NULL, "every entry needs a name, as in `name = ...`");
    Suggestion suggestion = {.typed = lua_tostring(L, -2)};
    const char *const *key = known;
    for (; *key && strcmp(*key, suggestion.typed) != 0; key++) suggestion_offer(&suggestion, *key);
    if (!*key)
      complain(manifest, suggestion.typed, "`%s` is unknown%s", suggestion.typed, suggestion_hint(&suggestion));
  }
}

// The string on top, without the spaces around it.
static char *copy_trimmed(const Manifest *manifest, const char *key) {
  size_t length;
  const char *text = lua_tolstring(manifest->L, -1, &length);
  if (length > TEXT_LIMIT) complain(manifest, key, "`%s` is longer than %d bytes", key, TEXT_LIMIT);
  for (size_t i = 0; i < length; i++)
    if (iscntrl((unsigned char)text[i]) && !isspace((unsigned char)text[i]))
      complain(manifest, key, "`%s` holds a control character", key);
  while (length && isspace((unsigned char)text[length - 1])) length--;
  while (length && isspace((unsigned char)*text)) text++, length--;
  return must_format("%.*s", (int)length, text);
}

static void read_text(const Manifest *manifest, const char *key, char **out) {
  if (push_key(manifest, key, LUA_TSTRING)) *out = copy_trimmed(manifest, key);
  lua_pop(manifest->L, 1);
}

static bool read_boolean(const Manifest *manifest, const char *key, bool otherwise) {
  bool value = push_key(manifest, key, LUA_TBOOLEAN) ? lua_toboolean(manifest->L, -1) : otherwise;
  lua_pop(manifest->L, 1);
  return value;
}

static void check_name(const Manifest *manifest, const char *name, const char *punctuation) {
  if (!name || !*name) complain(manifest, NULL, "`name` is missing");
  bool fits = strlen(name) <= NAME_LIMIT;
  for (const unsigned char *at = (const unsigned char *)name; *at; at++)
    fits &= *at >= 0x80 || isalnum(*at) || strchr(punctuation, *at);
  if (!fits)
    complain(manifest, name, "the name \"%s\" must be at most %d bytes of letters, digits and \"%s\"", name, NAME_LIMIT,
             punctuation);
}

// Takes the path as Windows spells it too, and with a leading "./".
static void check_path(const Manifest *manifest, char *path) {
  for (char *at = path; (at = strchr(at, '\\'));) *at = '/';
  if (strncmp(path, "./", 2) == 0) memmove(path, path + 2, strlen(path) - 1);
  Bytes bytes = {0};
  Problem problem;
  bool readable = pack_read_file(manifest->pack, path, &bytes, &problem);
  bytes_free(&bytes);
  Suggestion suggestion = {.typed = path};
  if (!readable)
    array_each (source, &manifest->pack->sources) suggestion_offer(&suggestion, source->path);
  if (!readable) complain(manifest, path, "%s%s", problem.message, suggestion_hint(&suggestion));
}

static void read_key(const Manifest *manifest, Program *tool) {
  read_text(manifest, "key", &tool->key);
  if (!tool->key) return;
  const EnumType *keys = &enum_types[ENUM_KEY_CODE];
  Suggestion suggestion = {.typed = tool->key};
  for (size_t i = 0; i < keys->count; i++) {
    bool is_digit = isdigit((unsigned char)tool->key[0]) && !tool->key[1] && keys->items[i].value == tool->key[0];
    suggestion_offer(&suggestion, keys->items[i].name);
    if (!is_digit && strcasecmp(keys->items[i].name, tool->key) != 0) continue;
    free(tool->key);
    tool->key = must_strdup(keys->items[i].name);
    return;
  }
  complain(manifest, "key", "\"%s\" is not the name of an Enum.KeyCode item%s", tool->key,
           suggestion_hint(&suggestion));
}

static void grant(const Manifest *manifest, Rights *may, const char *word) {
  static const char *const verbs[] = {"create", "destroy", "attributes", "tags"};
  bool *const flags[] = {&may->create, &may->destroy, &may->attributes, &may->tags};
  Suggestion suggestion = {.typed = word};
  bool known = false;
  for (size_t i = 0; i < COUNT_OF(verbs); i++) {
    suggestion_offer(&suggestion, verbs[i]);
    if (strcasecmp(verbs[i], word) == 0) known = *flags[i] = true;
  }
  for (PropertyId id = 1; id < PROP_LIMIT; id++) {
    if (!properties[id].name || properties[id].flags & (PROPERTY_INTERNAL | PROPERTY_SECRET)) continue;
    suggestion_offer(&suggestion, properties[id].name);
    if (strcasecmp(properties[id].name, word) == 0) known = may->properties[id] = true;
  }
  if (!known)
    complain(manifest, word, "`may` lists \"%s\", which is no right or property%s", word, suggestion_hint(&suggestion));
}

static void read_rights(const Manifest *manifest, Rights *may) {
  lua_State *L = manifest->L;
  if (push_key(manifest, "may", LUA_TTABLE))
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
      if (lua_type(L, -1) != LUA_TSTRING) complain(manifest, "may", "`may` must be a list of strings");
      grant(manifest, may, lua_tostring(L, -1));
    }
  lua_pop(L, 1);
}

static void read_number(const Manifest *manifest, Program *tool) {
  if (push_key(manifest, "program", LUA_TNUMBER)) {
    lua_Integer number = lua_tointeger(manifest->L, -1);
    if (number < 1 || number > PROGRAM_LIMIT || number == SERVICE_PROGRAM)
      complain(manifest, "program", "`program` must be a whole number from 0x1 to 0xFFFF, and not 0x9");
    tool->number = (int)number;
  }
  lua_pop(manifest->L, 1);
}

static void read_tool(const Manifest *manifest, Program *tool) {
  read_number(manifest, tool);
  read_key(manifest, tool);
  read_rights(manifest, &tool->may);
  read_text(manifest, "icon", &tool->icon);
  read_text(manifest, "window", &tool->window);
  read_text(manifest, "group", &tool->group);
  if (!tool->group) tool->group = must_strdup("pointer");
  tool->selects = read_boolean(manifest, "selects", false);
}

static void read_program(Manifest *manifest, ProgramKind kind, const char *list, int index) {
  static const char *const service_keys[] = {"name", "script", "enabled", "description", NULL};
  static const char *const tool_keys[] = {"name", "script", "enabled", "description", "program", "key",
                                          "may",  "icon",   "window",  "group",       "selects", NULL};
  Program *program = must_alloc(sizeof *program);
  *program = (Program){.pack = manifest->pack, .kind = kind};
  array_push(&manifest->pack->programs, program);
  snprintf(manifest->row, sizeof manifest->row, "%s[%d]: ", list, index);
  if (!lua_istable(manifest->L, -1)) complain(manifest, list, "each row must be a table");
  read_text(manifest, "name", &program->name);
  manifest->anchor = program->name ? program->name : list;
  check_keys(manifest, kind == PROGRAM_TOOL ? tool_keys : service_keys);
  check_name(manifest, program->name, " _-");
  snprintf(manifest->row, sizeof manifest->row, "%s: ", program->name);
  read_text(manifest, "script", &program->path);
  if (!program->path) complain(manifest, NULL, "`script` is missing");
  check_path(manifest, program->path);
  read_text(manifest, "description", &program->description);
  program->enabled = read_boolean(manifest, "enabled", kind == PROGRAM_SERVICE);
  if (kind == PROGRAM_TOOL) read_tool(manifest, program);
}

static void read_programs(Manifest *manifest, ProgramKind kind, const char *list) {
  lua_State *L = manifest->L;
  if (push_key(manifest, list, LUA_TTABLE)) {
    lua_Unsigned rows = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) rows++;
    if (rows != lua_rawlen(L, -1) || rows > ROW_LIMIT)
      complain(manifest, list, "`%s` must be a list of at most %d rows, each in braces of its own", list, ROW_LIMIT);
    for (int index = 1; index <= (int)rows; index++, lua_pop(L, 1)) {
      lua_rawgeti(L, -1, index);
      read_program(manifest, kind, list, index);
    }
  }
  lua_pop(L, 1);
  manifest->row[0] = 0;
  manifest->anchor = NULL;
}

static int by_name(const void *a, const void *b) {
  return strcmp(((const PackModule *)a)->name, ((const PackModule *)b)->name);
}

static void read_modules(const Manifest *manifest) {
  lua_State *L = manifest->L;
  Pack *pack = manifest->pack;
  if (push_key(manifest, "modules", LUA_TTABLE))
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
      if (lua_type(L, -2) != LUA_TSTRING || lua_type(L, -1) != LUA_TSTRING || pack->modules.count >= ROW_LIMIT)
        complain(manifest, "modules", "`modules` must map at most %d names to files", ROW_LIMIT);
      char *path = copy_trimmed(manifest, "modules");
      array_push(&pack->modules, (PackModule){must_strdup(lua_tostring(L, -2)), path});
      check_path(manifest, path);
    }
  lua_pop(L, 1);
  if (pack->modules.count) qsort(pack->modules.items, pack->modules.count, sizeof(PackModule), by_name);
}

static void read_name(const Manifest *manifest) {
  char *name = NULL;
  read_text(manifest, "name", &name);
  manifest->pack->name = text_from(name ? name : "");
  free(name);
  check_name(manifest, manifest->pack->name->bytes, "_-");
  if (strcasecmp(manifest->pack->name->bytes, "operator") == 0)
    complain(manifest, "name", "that name is the host's own");
}

static int evaluate(lua_State *L) {
  static const char *const keys[] = {"name", "tools", "services", "modules", "description", "version", NULL};
  Manifest *manifest = lua_touserdata(L, 1);
  manifest->L = L;
  if (!compile_source(L, manifest->label, (const char *)manifest->source.data, manifest->source.length))
    return lua_error(L);
  lua_call(L, 0, 1);
  if (!lua_istable(L, -1))
    complain(manifest, "return", "it must return a table, such as { name = \"mine\", tools = {} }");
  check_keys(manifest, keys);
  read_name(manifest);
  read_programs(manifest, PROGRAM_TOOL, "tools");
  read_programs(manifest, PROGRAM_SERVICE, "services");
  read_modules(manifest);
  return 0;
}

Pack *pack_read(const char *folder, Problem *problem) {
  Pack *pack = pack_new(folder);
  Manifest manifest = {.pack = pack, .label = pack_file_label(pack, "tools.lua")};
  bool read = pack_read_sources(pack, problem);
  if (read && !pack_read_file(pack, "tools.lua", &manifest.source, problem))
    read = fail(problem, "%s is not a pack: it has no tools.lua", folder ? folder : "stock");
  read = read && trial_run(manifest.label, evaluate, &manifest, problem);
  free(manifest.label);
  bytes_free(&manifest.source);
  if (!read) pack_free(pack);
  return read ? pack : NULL;
}
