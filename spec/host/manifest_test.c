// The checks of a manifest run in the Lua state that the manifest has just run in, and must not depend on it.
#include "check.h"
#include "pack/manifest.h"
#include <unistd.h>

static char folder[] = "/tmp/blockyard-manifest-XXXXXX";
static char *path;
static Problem problem;

// It replaces every global and library function, and gives `trap`, which makes each of a table's metamethods raise.
static const char SABOTAGE[] = "local error, pairs, setmetatable = error, pairs, setmetatable "
                               "local function raise() error('reached') end "
                               "local function trap(t) return setmetatable(t, {__index = raise, __len = raise, __pairs "
                               "= raise, __eq = raise}) end "
                               "for _, library in pairs({string, table, math, _ENV}) do for key in pairs(library) do "
                               "library[key] = raise end end ";

static Pack *read_sabotaged(const char *source) {
  FILE *file = fopen(path, "w");
  if (!file || fprintf(file, "%s%s", SABOTAGE, source) < 0 || fclose(file) != 0) abort();
  return pack_read(folder, &problem);
}

static bool is_refused(const char *source, const char *message) {
  return !read_sabotaged(source) && strstr(problem.message, message);
}

static void it_reads_a_manifest_that_has_sabotaged_its_state(void) {
  Pack *pack = read_sabotaged("return trap{name = 'p', tools = trap{trap{name = ' T ', script = './tools.lua', "
                              "key = '7', may = trap{'CREATE', 'size'}}}}");
  CHECK(pack && pack->programs.count == 1);
  const Program *tool = pack->programs.items[0];
  CHECK(strcmp(tool->name, "T") == 0 && strcmp(tool->path, "tools.lua") == 0 && strcmp(tool->key, "Seven") == 0);
  CHECK(tool->may.create && !tool->may.destroy && tool->may.properties[PROP_SIZE] && !tool->may.properties[PROP_NAME]);
  pack_free(pack);
}

static void it_grants_every_property_of_what_players_build_and_nothing_else(void) {
  Pack *pack =
      read_sabotaged("return {name = 'p', tools = {{name = 'T', script = 'tools.lua', may = {'Properties'}}}}");
  CHECK(pack && pack->programs.count == 1);
  const Rights *may = &pack->programs.items[0]->may;
  CHECK(may->properties[PROP_SIZE] && may->properties[PROP_SIGN_TEXT] && may->properties[PROP_SPAWN_ENABLED]);
  CHECK(!may->create && !may->destroy && !may->attributes && !may->tags);
  CHECK(!may->properties[PROP_WALK_SPEED] && !may->properties[PROP_CLOCK_TIME] &&
        !may->properties[PROP_SCRIPT_ENABLED]);
  for (PropertyId id = 1; id < PROP_LIMIT; id++)
    if (properties[id].flags & (PROPERTY_READ_ONLY | PROPERTY_SECRET | PROPERTY_INTERNAL)) CHECK(!may->properties[id]);
  pack_free(pack);
}

static void it_names_the_line_of_a_mistake(void) {
  CHECK(is_refused("return trap{name = 'p',\ntools = {{name = 'Ruler',\nscirpt = ''}}}",
                   "tools.lua:3: tools[1]: `scirpt` is unknown; did you mean script?"));
}

static void it_refuses_huge_and_cyclic_tables_and_runaway_code(void) {
  CHECK(is_refused("local t = {} for i = 1, 1e5 do t[i] = t end return {name = 'p', tools = t}", "at most 256 rows"));
  CHECK(is_refused("local t = {name = 'p'} t.tools = {t} return t", "`tools` is unknown"));
  CHECK(is_refused("while true do end", "was stopped: it ran for more than 200 ms"));
}

int main(void) {
  if (!mkdtemp(folder)) return 1;
  path = must_format("%s/tools.lua", folder);
  RUN(it_reads_a_manifest_that_has_sabotaged_its_state);
  RUN(it_grants_every_property_of_what_players_build_and_nothing_else);
  RUN(it_names_the_line_of_a_mistake);
  RUN(it_refuses_huge_and_cyclic_tables_and_runaway_code);
  unlink(path);
  rmdir(folder);
  return check_summary();
}
