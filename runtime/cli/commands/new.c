#include "base/assets.h"
#include "base/file.h"
#include "cli/commands/catalog.h"
#include "cli/options.h"
#include "pack/pack.h"
#include <ctype.h>
#include <libgen.h>
#include <sys/stat.h>

enum { NAME_LIMIT = 40 };
#define PLAIN_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

// A file without a template holds the API's definitions.
static const struct {
  const char *path, *template;
} files[] = {
    {"tools.lua", "runtime/cli/commands/template/tools.lua.in"},
    {"tool.lua", "runtime/cli/commands/template/tool.lua.in"},
    {"spec/tool_spec.lua", "runtime/cli/commands/template/tool_spec.lua.in"},
    {".luarc.json", "runtime/cli/commands/template/luarc.json.in"},
    {".types/blockyard.lua", NULL},
};

// The pack and its tool share the name, so it must suit both.
static bool check_name(const char *name, Problem *problem) {
  if (!isalpha((unsigned char)*name) || name[strspn(name, PLAIN_LETTERS)] || strlen(name) > NAME_LIMIT)
    return fail(problem, "'%s' cannot name a pack: use a letter, then up to %d letters (A to Z), digits, _ or -", name,
                NAME_LIMIT - 1);
  if (strcasecmp(name, "operator") == 0) return fail(problem, "the name '%s' is the host's own", name);
  Pack *stock = pack_read(NULL, problem);
  if (!stock) return false;
  bool taken = strcasecmp(name, stock->name->bytes) == 0;
  array_each (program, &stock->programs) taken |= strcasecmp(name, (*program)->name) == 0;
  pack_free(stock);
  return !taken || fail(problem, "the stock pack already uses the name '%s'", name);
}

// In a template, @name@ stands for the name in lower case, and @Name@ for it with a capital.
static void write_template(FILE *out, const char *text, const char *name) {
  for (const char *mark; (mark = strchr(text, '@')); text = mark + strlen("@name@")) {
    fprintf(out, "%.*s", (int)(mark - text), text);
    for (const char *at = name; *at; at++) fputc(mark[1] == 'n' ? tolower(*at) : at == name ? toupper(*at) : *at, out);
  }
  fputs(text, out);
}

typedef struct {
  const char *template, *name;
} Content;

static void write_content(FILE *out, void *context) {
  const Content *content = context;
  if (content->template)
    write_template(out, asset_find(content->template)->bytes, content->name);
  else
    catalog_write_definitions(out);
}

static bool write_file(char *path, const char *template, const char *name, Problem *problem) {
  for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = 0;
    mkdir(path, 0777); // if this fails for any reason but that it exists, so does the write
  }
  return file_replace(path, FILE_SHARED, write_content, &(Content){template, name}, problem);
}

static bool make_pack(const char *folder, const char *name, Problem *problem) {
  struct stat status;
  if (lstat(folder, &status) == 0) return fail(problem, "%s already exists; choose another name", folder);
  bool made = check_name(name, problem);
  for (size_t at = 0; made && at < COUNT_OF(files); at++) {
    char *path = must_format("%s/%s", folder, files[at].path);
    made = write_file(path, files[at].template, name, problem);
    free(path);
    if (!made) file_remove_tree(folder);
  }
  return made;
}

static void print_next(const char *command, const char *folder, const char *purpose) {
  char *quoted = shell_quote(folder);
  printf("  blockyard %s %s   # %s\n", command, quoted, purpose);
  free(quoted);
}

static int new_pack(const Words *operands) {
  const char *folder = operands->items[0];
  char *copy = must_strdup(folder);
  Problem problem;
  bool made = make_pack(folder, basename(copy), &problem);
  free(copy);
  if (!made) return command_failed(&problem);
  printf("Made a pack with one tool, in tool.lua. Next:\n");
  print_next("spec", folder, "test it");
  print_next("serve --pack", folder, "try it: press L and click a block");
  return EXIT_SUCCESS;
}

const Command new_command = {
    "new",
    "NAME",
    "Make a pack with a tool, its spec and editor settings",
    "NAME is the new folder, and its last part names the pack and the tool.",
    1,
    1,
    NULL,
    new_pack,
};
