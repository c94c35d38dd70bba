// Commands and their options. The same rows parse the command line and write --help, the man page and completion.
#pragma once
#include "base/memory.h"
#include "base/problem.h"

enum { EXIT_USAGE = 2 }; // beside EXIT_SUCCESS and EXIT_FAILURE

typedef Array(const char *) Words;

typedef enum {
  OPTION_FLAG,    // the target is a bool
  OPTION_TEXT,    // a const char *
  OPTION_LIST,    // an Array(const char *); the option may be repeated
  OPTION_INTEGER, // a double, which gets a whole number from `least` to `most`
  OPTION_NUMBER,  // a double, from `least` to `most`
} OptionKind;

// An option is written "--name VALUE" or "--name=VALUE", before or after the operands. The target's initial value is
// the default.
typedef struct {
  const char *name;        // without the dashes
  const char *placeholder; // "DIR", "FILE", "N"...; NULL for a flag
  const char *doc;
  OptionKind kind;
  void *target;
  double least, most;
  bool required;
} Option;

#define OPTION_WORLD(target)                                                                                           \
  { "world", "DIR", "Use and save this world, not a fresh one in memory", OPTION_TEXT, (target), 0, 0, false }
// This is two rows, because every command that takes --pack also takes --trust.
#define OPTION_PACK(list)                                                                                              \
  {"pack", "PATH", "Load this pack or .rbxl place too; may be repeated", OPTION_LIST, .target = (list)}, {             \
    "trust", NULL, "Let each --pack run services in a saved world, this once", OPTION_FLAG, .target = &option_trust    \
  }
extern bool option_trust;
#define OPTION_PLAY(target)                                                                                            \
  {                                                                                                                    \
    "play-seconds", "N", "Virtual time that installed services get (default 60)", OPTION_NUMBER, (target), 0, 1e10,    \
        false                                                                                                          \
  }
#define OPTION_BUDGET(target)                                                                                          \
  { "budget-ms", "N", "Longest run without yielding (default 10000)", OPTION_NUMBER, (target), 1, 1e9, false }
#define OPTION_MEMORY(target)                                                                                          \
  { "memory-mb", "N", "Most memory that the file may hold (default 1024)", OPTION_NUMBER, (target), 1, 1e6, false }

// A command that is written in C. To add one, define `const Command NAME_command` in cli/commands/NAME.c, and add its
// row to commands.def.
typedef struct {
  const char *name;
  const char *operands;               // as the usage line shows them: "FILE", "[PATH...]" or ""
  const char *summary;                // one line, with no full stop
  const char *details;                // paragraphs for --help and the man page, wrapped at 80 columns; may be NULL
  int least, most;                    // operands, counting all words after "--"; `most` is -1 for any number
  const Option *options;              // ends with a NULL name; may be NULL
  int (*main)(const Words *operands); // returns the exit status
} Command;

// Fills the options' targets and `operands` from the words after the command's name.
bool options_parse(const Command *command, int count, char **words, Words *operands, Problem *problem);

// These print "blockyard: ..." to stderr, escaped, for `return command_failed(&problem)`.
int command_failed(const Problem *problem);                                         // EXIT_FAILURE
int command_misused(const char *format, ...) __attribute__((format(printf, 1, 2))); // EXIT_USAGE
