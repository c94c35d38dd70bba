#include "cli/commands/catalog.h"
#include "cli/help.h"

static int reference(const Words *operands) {
  const char *format = operands->items[0];
  if (strcmp(format, "lua") == 0)
    catalog_write_definitions(stdout);
  else if (strcmp(format, "markdown") == 0)
    catalog_write_markdown(stdout);
  else if (strcmp(format, "man") == 0)
    help_manual();
  else if (strcmp(format, "completion") == 0)
    help_completion();
  else
    return command_misused("the formats are lua, markdown, man and completion, not '%s'", format);
  return EXIT_SUCCESS;
}

const Command reference_command = {
    "reference",
    "FORMAT",
    "Print the API's reference or an editor's definitions",
    "FORMAT is 'markdown' for the API's reference, 'lua' for its LuaCATS definitions,\n"
    "'man' for the manual page, or 'completion' for bash.",
    1,
    1,
    NULL,
    reference,
};
