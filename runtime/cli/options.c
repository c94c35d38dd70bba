#include "cli/options.h"
#include "base/log.h"
#include "base/suggest.h"
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

bool option_trust;

static const Option *find_option(const Command *command, const char *word, Problem *problem) {
  char name[64];
  int length = (int)strcspn(word, "="), dashes = (int)strspn(word, "-");
  snprintf(name, sizeof name, "%.*s", length - dashes, word + dashes);
  Suggestion suggestion = {.typed = name};
  for (const Option *option = command->options; option && option->name; option++) {
    if (dashes == 2 && strcmp(option->name, name) == 0) return option;
    suggestion_offer(&suggestion, option->name);
  }
  if (suggestion.best)
    problem_set(problem, "%s has no option %.*s; did you mean --%s?", command->name, length, word, suggestion.best);
  else
    problem_set(problem, "%s has no option %.*s", command->name, length, word);
  return NULL;
}

static bool set_number(const Option *option, const char *value, Problem *problem) {
  char *end;
  double number = strtod(value, &end);
  bool whole = option->kind == OPTION_INTEGER;
  if (*end || !(number >= option->least && number <= option->most) || (whole && number != floor(number)))
    return fail(problem, "--%s takes a %snumber from %.15g to %.15g, not '%s'", option->name, whole ? "whole " : "",
                option->least, option->most, value);
  *(double *)option->target = number;
  return true;
}

static bool set_option(const Option *option, const char *value, Problem *problem) {
  if (option->kind == OPTION_FLAG) {
    *(bool *)option->target = true;
    return !value || fail(problem, "--%s takes no value", option->name);
  }
  if (!value || !*value) return fail(problem, "--%s needs a value: %s", option->name, option->placeholder);
  switch (option->kind) {
  case OPTION_TEXT: *(const char **)option->target = value; return true;
  case OPTION_LIST: array_push((Words *)option->target, value); return true;
  default: return set_number(option, value, problem);
  }
}

// `given` has a bit for each option, by its place in the command's list.
static bool check_complete(const Command *command, uint64_t given, const Words *operands, Problem *problem) {
  if ((int)operands->count < command->least) return fail(problem, "%s needs %s", command->name, command->operands);
  if (command->most >= 0 && (int)operands->count > command->most)
    return fail(problem, "%s did not expect '%s'", command->name, operands->items[command->most]);
  for (const Option *option = command->options; option && option->name; option++, given >>= 1)
    if (option->required && !(given & 1))
      return fail(problem, "%s needs --%s %s", command->name, option->name, option->placeholder);
  return true;
}

bool options_parse(const Command *command, int count, char **words, Words *operands, Problem *problem) {
  uint64_t given = 0;
  bool only_operands = false;
  for (int at = 0; at < count; at++) {
    const char *word = words[at];
    if (only_operands || word[0] != '-' || !word[1]) {
      array_push(operands, word);
    } else if (strcmp(word, "--") == 0) {
      only_operands = true;
    } else {
      const Option *option = find_option(command, word, problem);
      if (!option) return false;
      const char *equals = strchr(word, '='), *value = equals ? equals + 1 : NULL;
      bool value_follows = at + 1 < count && strncmp(words[at + 1], "--", 2) != 0;
      if (!value && option->kind != OPTION_FLAG && value_follows) value = words[++at];
      if (!set_option(option, value, problem)) return false;
      given |= (uint64_t)1 << (option - command->options);
    }
  }
  return check_complete(command, given, operands, problem);
}

int command_failed(const Problem *problem) {
  fflush(stdout);
  log_event("blockyard: %s", problem->message);
  return EXIT_FAILURE;
}

int command_misused(const char *format, ...) {
  Problem problem;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(problem.message, sizeof problem.message, format, arguments);
  va_end(arguments);
  command_failed(&problem);
  return EXIT_USAGE;
}
