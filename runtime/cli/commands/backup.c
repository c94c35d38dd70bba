#include "cli/folder.h"
#include "cli/options.h"
#include "store/copy.h"
#include "world/world.h"

static const char *world = "world";

static bool fill(const char *draft, const void *context, Problem *problem) {
  (void)context;
  world_open();
  bool copied = store_copy(world, draft, problem);
  world_close();
  return copied && folder_copy(world, draft, SIZE_MAX, problem);
}

static int backup(const Words *operands) {
  const char *target = operands->items[0];
  Problem problem;
  bool is_free = !folder_exists(target) || fail(&problem, "%s already exists; name a new folder", target);
  if (!is_free || !folder_make_parents(target, &problem) || !folder_build(target, fill, NULL, &problem))
    return command_failed(&problem);
  puts("Copied. To go back to it, serve the copy with --world.");
  return EXIT_SUCCESS;
}

const Command backup_command = {
    "backup",
    "DIR",
    "Copy a world, even while it is being served",
    "DIR must not exist yet. It becomes a whole world as of one moment, with its\n"
    "history, settings, packs and links, readable by you alone. The copy is checked,\n"
    "and a damaged world is refused.",
    1,
    1,
    (const Option[]){{"world", "DIR", "The world to copy (default ./world)", OPTION_TEXT, .target = &world}, {0}},
    backup,
};
