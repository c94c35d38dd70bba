#include "cli/command_table.h"
#include "base/suggest.h"
#include "cli/bindings/bindings.h"
#include "cli/options.h"
#include "lua/own_lua.h"
#include <string.h>

typedef struct {
  const char *name;
  const Command *in_c; // NULL if the command is written in Lua
  const char *module;  // NULL if it is written in C
} Row;

#define C_COMMAND(name) extern const Command name##_command;
#define LUA_COMMAND(name)
#include "cli/commands.def"
#undef C_COMMAND
#undef LUA_COMMAND

static const Row rows[] = {
#define C_COMMAND(name) {#name, &name##_command, NULL},
#define LUA_COMMAND(name) {#name, NULL, "runtime.cli.commands." #name},
#include "cli/commands.def"
    {0}};

// If there is no such command, this says so and returns NULL.
static const Row *find_row(const char *name) {
  Suggestion suggestion = {.typed = name};
  for (const Row *row = rows; row->name; row++) {
    if (strcmp(row->name, name) == 0) return row;
    suggestion_offer(&suggestion, row->name);
  }
  command_misused("there is no command '%s' (see 'blockyard --help')%s", name, suggestion_hint(&suggestion));
  return NULL;
}

static void require_command(lua_State *L, const Row *row) {
  lua_getglobal(L, "require");
  lua_pushstring(L, row->module);
  lua_call(L, 1, 1);
}

static void push_description(lua_State *L, const Command *command) {
  lua_newtable(L);
  own_lua_set_string(L, "operands", command->operands);
  own_lua_set_string(L, "summary", command->summary);
  own_lua_set_string(L, "details", command->details);
  lua_newtable(L);
  for (const Option *option = command->options; option && option->name; option++) {
    lua_newtable(L);
    own_lua_set_string(L, "name", option->name);
    own_lua_set_string(L, "placeholder", option->placeholder);
    own_lua_set_string(L, "doc", option->doc);
    own_lua_set_boolean(L, "required", option->required);
    own_lua_append(L);
  }
  lua_setfield(L, -2, "options");
}

static int l_list(lua_State *L) {
  lua_newtable(L);
  for (const Row *row = rows; row->name; row++) {
    if (row->in_c)
      push_description(L, row->in_c);
    else
      require_command(L, row);
    own_lua_set_string(L, "name", row->name);
    own_lua_append(L);
  }
  return 1;
}

static int l_misused(lua_State *L) {
  lua_pushinteger(L, command_misused("%s", luaL_checkstring(L, 1)));
  return 1;
}

static lua_State *open_state(void) {
  lua_State *L = bindings_open();
  own_lua_provide(L, "runtime.cli.command_table", (const luaL_Reg[]){{"list", l_list}, {"misused", l_misused}, {0}});
  return L;
}

static bool parse(const Command *command, int count, char **words, Words *operands) {
  Problem problem;
  if (options_parse(command, count, words, operands, &problem)) return true;
  command_misused("%s (see 'blockyard %s --help')", problem.message, command->name);
  return false;
}

// These two read a field of the table on top of the stack. The string lasts as long as that table does.
static const char *string_field(lua_State *L, const char *key) {
  lua_getfield(L, -1, key);
  const char *value = lua_tostring(L, -1);
  lua_pop(L, 1);
  return value;
}

static int integer_field(lua_State *L, const char *key) {
  lua_getfield(L, -1, key);
  int value = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return value;
}

static int run_in_lua(const Row *row, int count, char **words, Words *operands) {
  enum { OPTION_LIMIT = 16 };
  Option options[OPTION_LIMIT + 1] = {0};
  const char *values[OPTION_LIMIT] = {0};
  lua_State *L = open_state();
  require_command(L, row);
  Command command = {row->name, string_field(L, "operands"), .least = integer_field(L, "least"),
                     .most = integer_field(L, "most"), .options = options};
  lua_getfield(L, -1, "options");
  for (int at = 0; at < OPTION_LIMIT && lua_rawgeti(L, -1, at + 1) == LUA_TTABLE; at++) {
    options[at] =
        (Option){string_field(L, "name"), string_field(L, "placeholder"), .kind = OPTION_TEXT, .target = &values[at]};
    lua_pop(L, 1);
  }
  int status = EXIT_USAGE;
  if (parse(&command, count, words, operands)) {
    own_lua_push_list(L, operands->items, operands->count);
    lua_newtable(L);
    for (int at = 0; options[at].name; at++) own_lua_set_string(L, options[at].name, values[at]);
    Problem problem;
    status =
        own_lua_call(L, row->module, "main", 2, 1, &problem) ? (int)lua_tointeger(L, -1) : command_failed(&problem);
  }
  lua_close(L);
  return status;
}

int command_run(const char *name, int count, char **words) {
  const Row *row = find_row(name);
  if (!row) return EXIT_USAGE;
  Words operands = {0};
  int status = EXIT_USAGE;
  if (!row->in_c)
    status = run_in_lua(row, count, words, &operands);
  else if (parse(row->in_c, count, words, &operands))
    status = row->in_c->main(&operands);
  array_free(&operands);
  return status;
}

int command_help(const char *name) {
  if (name && !find_row(name)) return EXIT_USAGE;
  lua_State *L = open_state();
  lua_pushstring(L, name);
  Problem problem;
  bool printed = own_lua_call(L, "runtime.cli.help", name ? "command" : "overview", 1, 0, &problem);
  lua_close(L);
  return printed ? EXIT_SUCCESS : command_failed(&problem);
}
