// `blockyard pack`: it changes the world's folder, never its database, so a running host does not stand in its way.
#include "base/log.h"
#include "cli/folder.h"
#include "cli/installed.h"
#include "cli/options.h"
#include <stdarg.h>

enum { PACK_SIZE_LIMIT = 256 << 20 };

static const char *world = "world";

// A pack's words reach the terminal as text.
__attribute__((format(printf, 1, 2))) static void say(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *line = log_format(format, arguments);
  va_end(arguments);
  puts(line);
  free(line);
}

static void list_word(Words *words, const char *word) {
  array_each (listed, words)
    if (strcmp(*listed, word) == 0) return;
  array_push(words, word);
}

// "a, b and c". Frees the list.
static char *join_words(Words *words) {
  char *joined = must_strdup("");
  for (size_t i = 0; i < words->count; i++) {
    char *longer = must_format("%s%s%s", joined, i == 0 ? "" : i + 1 == words->count ? " and " : ", ", words->items[i]);
    free(joined);
    joined = longer;
  }
  array_free(words);
  return joined;
}

static char *describe_changes(const Rights *may) {
  Words fields = {0};
  for (PropertyId id = 1; id < PROP_LIMIT; id++)
    if (may->properties[id]) list_word(&fields, properties[id].name);
  if (may->attributes) list_word(&fields, "attributes");
  if (may->tags) list_word(&fields, "tags");
  char *names = join_words(&fields), *phrase = *names ? must_format("change their %s", names) : NULL;
  free(names);
  return phrase;
}

static void describe_tool(const Program *tool) {
  Words deeds = {0};
  char *changes = describe_changes(&tool->may);
  list_word(&deeds, "look at blocks");
  if (tool->may.create) list_word(&deeds, "make new ones");
  if (tool->may.destroy) list_word(&deeds, "delete them");
  if (changes) list_word(&deeds, changes);
  bool only_looks = deeds.count == 1;
  char *list = join_words(&deeds);
  say("  The tool %s may %s%s.", tool->name, list, only_looks ? ", and can change nothing" : "");
  free(list);
  free(changes);
}

static void describe(const Pack *pack) {
  array_each (program, &pack->programs) {
    if ((*program)->kind == PROGRAM_TOOL)
      describe_tool(*program);
    else
      say("  The service %s may read and change anything in the world%s.", (*program)->name,
          pack->trusted ? "" : ", so it stays off until you trust the pack");
  }
}

static bool has_services(const Pack *pack) {
  array_each (program, &pack->programs)
    if ((*program)->kind == PROGRAM_SERVICE) return true;
  return false;
}

static bool is_plain_name(const char *name) { return *name && *name != '.' && !strchr(name, '/'); }
static char *home_of(const char *name) { return must_format("%s/packs/%s", world, name); }

// Loads what the pack would run beside, so that pack_add finds any clash now.
static bool fits_in(Pack *pack, Problem *problem) {
  Pack *stock = pack_read(NULL, problem);
  return stock && pack_add(stock, problem) && installed_load(world, problem) && pack_add(pack, problem);
}

static bool copy_pack(const char *draft, const void *source, Problem *problem) {
  return folder_copy(source, draft, PACK_SIZE_LIMIT, problem);
}

static bool install(Pack *pack, const char *source, const char *home, Problem *problem) {
  if (!is_plain_name(pack->name->bytes)) return fail(problem, "'%s' cannot name a folder", pack->name->bytes);
  if (folder_exists(home))
    return fail(problem, "the pack %s is already installed; to replace it, remove it first", pack->name->bytes);
  char *root = home_of("");
  bool ready = fits_in(pack, problem) && folder_make(world, problem) && folder_make(root, problem);
  free(root);
  // A folder of that name may have been trusted once, and then deleted by hand.
  return ready && folder_build(home, copy_pack, source, problem) && installed_set_trust(world, home, false, problem);
}

static bool add(const char *source, Problem *problem) {
  Pack *pack = pack_read(source, problem);
  if (!pack) return false;
  char *home = home_of(pack->name->bytes);
  pack->trusted = false;
  bool added = install(pack, source, home, problem);
  if (added) {
    say("Added the pack %s as %s. If the world is being served, type `reload` at its console.", pack->name->bytes,
        home);
    describe(pack);
    say("A tool acts only on blocks that its player is allowed to change.");
    char *name = shell_quote(pack->name->bytes), *folder = shell_quote(world);
    if (has_services(pack)) say("To run its services: blockyard pack trust %s --world %s", name, folder);
    free(folder);
    free(name);
  }
  free(home);
  pack_free(pack);
  return added;
}

static void show(const char *folder) {
  Problem problem;
  Pack *pack = pack_read(folder, &problem);
  if (!pack) {
    say("%s cannot be loaded: %s", folder, problem.message);
    return;
  }
  pack->trusted = installed_trusts(world, folder);
  say("%s (%s) in %s", pack->name->bytes, pack->trusted ? "trusted" : "not trusted", folder);
  describe(pack);
  pack_free(pack);
}

static bool world_exists(Problem *problem) {
  return folder_exists(world) || fail(problem, "there is no world at %s", world);
}

static bool list(const char *nothing, Problem *problem) {
  (void)nothing;
  Paths folders = {0};
  bool listed = world_exists(problem) && installed_folders(world, &folders, problem);
  if (listed && !folders.count) say("No packs are installed in %s.", world);
  installed_trusted_elsewhere(world, &folders);
  array_each (folder, &folders) show(*folder);
  paths_free(&folders);
  return listed;
}

// The folder of the installed pack of that name, or NULL.
static char *find_installed(const char *name) {
  char *home = home_of(name);
  if (is_plain_name(name) && folder_exists(home)) return home;
  free(home);
  return NULL;
}

static bool remove_pack(const char *name, Problem *problem) {
  char *home = find_installed(name);
  if (!home) return fail(problem, "no pack named %s is installed in %s", name, world);
  bool removed = installed_set_trust(world, home, false, problem) && folder_remove(home, problem);
  if (removed) say("Removed the pack %s. What it built stays in the world.", name);
  free(home);
  return removed;
}

static bool set_trust(const char *which, bool trusted, Problem *problem) {
  char *home = find_installed(which);
  const char *folder = home ? home : which;
  if (!folder_exists(folder)) return fail(problem, "%s is neither a pack installed in %s nor a folder", which, world);
  Pack *pack = trusted ? pack_read(folder, problem) : NULL;
  bool set = (pack || !trusted) && folder_make(world, problem) && installed_set_trust(world, folder, trusted, problem);
  if (pack) pack_free(pack);
  if (set) show(folder);
  if (set) say("If the world is being served, type `reload` at its console.");
  free(home);
  return set;
}

static bool trust(const char *which, Problem *problem) { return set_trust(which, true, problem); }
static bool untrust(const char *which, Problem *problem) { return set_trust(which, false, problem); }

static const struct {
  const char *name, *operand;
  bool (*act)(const char *operand, Problem *problem);
} actions[] = {
    {"add", "a folder", add},
    {"list", NULL, list},
    {"remove", "a pack's name", remove_pack},
    {"trust", "a pack's name or a folder", trust},
    {"untrust", "a pack's name or a folder", untrust},
};

static int pack(const Words *operands) {
  for (size_t i = 0; i < COUNT_OF(actions); i++) {
    if (strcmp(operands->items[0], actions[i].name) != 0) continue;
    const char *wanted = actions[i].operand;
    if (operands->count != (wanted ? 2 : 1))
      return command_misused("pack %s takes %s", actions[i].name, wanted ? wanted : "nothing more");
    Problem problem;
    bool done = actions[i].act(wanted ? operands->items[1] : NULL, &problem);
    while (packs.count) pack_free(packs.items[packs.count - 1]);
    return done ? EXIT_SUCCESS : command_failed(&problem);
  }
  return command_misused("pack can add, list, remove, trust or untrust, but not '%s'", operands->items[0]);
}

const Command pack_command = {
    "pack",
    "ACTION [PACK]",
    "Add, list, remove, trust or untrust a world's packs",
    "pack add DIR        Copies the pack into the world and says what it may do.\n"
    "pack list           Shows the installed and the trusted packs.\n"
    "pack remove NAME    Deletes the world's copy.\n"
    "pack trust NAME     Lets its services run. They can change anything.\n"
    "pack trust DIR      The same for a folder that you give to --pack.\n"
    "pack untrust NAME   Takes that back; it also takes a DIR.",
    1,
    2,
    (const Option[]){{"world", "DIR", "The world (default ./world)", OPTION_TEXT, .target = &world}, {0}},
    pack,
};
